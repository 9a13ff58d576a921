//! Earlier days that an attacker learns from, and later released days to try them on.

use std::collections::BTreeMap;

use fitprint_core::{Context, Labels, Learner, Seed, Table};
use fitprint_eval::{Rank, Tally};
use fitprint_features::{DayFeatures, Featuriser};
use fitprint_models_classic::{Posterior, TemplateMatcher};
use fitprint_windowing::Window;

use super::case::{Case, best, mean, sample, share};
use crate::Result;

/// Released days of one id, as rows of the later table.
struct Probe {
    id: usize,
    /// The real people behind it.
    people: Vec<usize>,
    rows: Vec<usize>,
    /// The targets that it is a trial for.
    targets: Vec<usize>,
}

pub(super) struct Lineup<'a> {
    /// The real people of each class that the attacker learns, ascending.
    classes: Vec<Vec<usize>>,
    earlier: Vec<Window<'a>>,
    /// Each class's number of earlier days.
    counts: Vec<usize>,
    later: Vec<Window<'a>>,
    probes: Vec<Probe>,
    /// Whether every later day of the release that has a real person is tried.
    pub(super) is_complete: bool,
}

/// A lineup's days as features.
pub(super) struct Tables {
    earlier: Table,
    later: Table,
}

/// What an attacker made of each day and of each probe.
pub(super) struct Answers {
    days: Vec<Posterior>,
    probes: Vec<Posterior>,
}

impl<'a> Lineup<'a> {
    /// The attacker learns the earlier half of each person's true days.
    pub(super) fn of_true_days(case: &Case<'a>, seed: Seed) -> Self {
        let earlier = |person| {
            let days = case.original.days_of(person);
            (vec![person], days[..days.len().div_ceil(2)].to_vec())
        };
        let later = |id| {
            // An id of one day is all that a daily pseudonym has to show.
            let days = case.release.days_of(id);
            let known = if case.is_finished { days.len() / 2 } else { days.len().div_ceil(2) };
            days[known..].to_vec()
        };
        let classes = (0..case.original.rows.len()).map(earlier).collect();
        Self::new(case, classes, &Vec::from_iter((0..case.behind.len()).map(later)), seed)
    }

    /// The attacker learns the earlier half of the released days of each person, or set of people.
    pub(super) fn of_released_days(case: &Case<'a>, seed: Seed) -> Self {
        let mut by_people: BTreeMap<&[usize], Vec<(usize, Window<'a>)>> = BTreeMap::new();
        for (id, people) in case.behind.iter().enumerate().filter(|(_, people)| !people.is_empty())
        {
            let days = case.release.days_of(id).iter().map(|&day| (id, day));
            by_people.entry(people).or_default().extend(days);
        }
        let (mut classes, mut later) = (Vec::new(), vec![Vec::new(); case.behind.len()]);
        for (people, mut days) in by_people {
            days.sort_by_key(|(_, day)| day.start());
            let (known, sought) = days.split_at(days.len().div_ceil(2));
            classes.push((people.to_vec(), known.iter().map(|&(_, day)| day).collect()));
            sought.iter().for_each(|&(id, day)| later[id].push(day));
        }
        Self::new(case, classes, &later, seed)
    }

    /// Samples the targets' later days, given those of each released id.
    fn new(
        case: &Case<'a>,
        classes: Vec<(Vec<usize>, Vec<Window<'a>>)>,
        later_of_id: &[Vec<Window<'a>>],
        seed: Seed,
    ) -> Self {
        let mut ids_of = vec![Vec::new(); case.original.rows.len()];
        let mut released = 0;
        for (id, (people, days)) in case.behind.iter().zip(later_of_id).enumerate() {
            people.iter().filter(|_| !days.is_empty()).for_each(|&person| ids_of[person].push(id));
            released += if people.is_empty() { 0 } else { days.len() };
        }
        // Each chosen id, with how many of its days to try and for whom.
        let mut chosen: BTreeMap<usize, (usize, Vec<usize>)> = BTreeMap::new();
        for &target in &case.targets {
            let own = sample(0..ids_of[target].len(), case.days_each, seed.derive(target));
            for &at in &own {
                let (days, targets) = chosen.entry(ids_of[target][at]).or_default();
                *days = case.days_each.div_ceil(own.len()).max(*days);
                targets.push(target);
            }
        }
        let (mut later, mut probes) = (Vec::new(), Vec::new());
        for (id, (most, targets)) in chosen {
            let (days, first) = (&later_of_id[id], later.len());
            later.extend(sample(0..days.len(), most, seed.derive(id)).iter().map(|&at| days[at]));
            let (people, rows) = (case.behind[id].clone(), (first..later.len()).collect());
            probes.push(Probe { id, people, rows, targets });
        }
        let (classes, earlier): (_, Vec<Vec<_>>) = classes.into_iter().unzip();
        let counts = earlier.iter().map(Vec::len).collect();
        let is_complete = later.len() == released;
        Self { classes, earlier: earlier.concat(), counts, later, probes, is_complete }
    }

    /// Whether there are two classes to tell apart, and a day to try.
    pub(super) fn is_usable(&self) -> bool {
        self.classes.len() >= 2 && !self.probes.is_empty()
    }

    /// The most earlier days of any class.
    pub(super) fn most_known(&self) -> usize {
        self.counts.iter().copied().max().unwrap_or(0)
    }

    pub(super) fn tables(&self, features: &DayFeatures) -> Result<Tables> {
        Ok(Tables { earlier: features.table(&self.earlier)?, later: features.table(&self.later)? })
    }

    /// Learns the latest `known` earlier days of each class, and tries the later ones.
    pub(super) fn answer(
        &self,
        tables: &Tables,
        known: usize,
        matcher: &TemplateMatcher,
        context: Context<'_>,
    ) -> Result<Answers> {
        let (mut rows, mut labels, mut end) = (Vec::new(), Vec::new(), 0);
        for (class, &count) in self.counts.iter().enumerate() {
            end += count;
            rows.extend(end - count.min(known)..end);
            labels.resize(rows.len(), class);
        }
        let fewer = (rows.len() < end).then(|| tables.earlier.select(&rows));
        let table = fewer.as_ref().unwrap_or(&tables.earlier);
        let templates = matcher.fit_with(table, &Labels::from(labels), context.quiet())?;

        let days = (0..self.later.len()).map(|row| vec![row]);
        let asked: Vec<Vec<usize>> =
            days.chain(self.probes.iter().map(|p| p.rows.clone())).collect();
        let mut days = templates.identify(&tables.later, &asked, 0.0)?;
        Ok(Answers { probes: days.split_off(self.later.len()), days })
    }

    /// What an answer earns against each person behind a probe. Naming one of k earns 1/k of all.
    fn credit(&self, answer: &Posterior, probe: &Probe) -> f64 {
        let picks = best(answer.candidates.iter().map(|found| (found.class, found.score)));
        let shares =
            |class: usize| probe.people.iter().map(move |&it| share(&self.classes[class], it));
        mean(picks.into_iter().flat_map(shares))
    }

    /// Each later day's row and probe, with each target that it is a trial for.
    fn day_trials(&self) -> impl Iterator<Item = (usize, &Probe, usize)> {
        let rows =
            self.probes.iter().flat_map(|probe| probe.rows.iter().map(move |&row| (row, probe)));
        rows.flat_map(|(row, probe)| probe.targets.iter().map(move |&person| (row, probe, person)))
    }

    /// Whose is this day?
    pub(super) fn by_day(&self, answers: &Answers) -> Tally {
        self.day_trials()
            .map(|(row, probe, person)| (person, self.credit(&answers.days[row], probe)))
            .collect()
    }

    /// Whose is this id?
    pub(super) fn by_id(&self, answers: &Answers) -> Tally {
        let trials = self.probes.iter().zip(&answers.probes).flat_map(|(probe, answer)| {
            probe.targets.iter().map(|&person| (person, self.credit(answer, probe)))
        });
        trials.collect()
    }

    /// Which one day is this person's? The classes must be single people.
    pub(super) fn by_search(&self, case: &Case<'_>, answers: &Answers) -> Tally {
        let mut scored = vec![Vec::new(); self.classes.len()];
        for probe in &self.probes {
            for found in probe.rows.iter().flat_map(|&row| &answers.days[row].candidates) {
                scored[found.class].push((probe.id, found.probability));
            }
        }
        let mut sought: Vec<usize> = self.day_trials().map(|(.., person)| person).collect();
        sought.sort_unstable();
        sought.dedup();
        let trial =
            |person: usize| (person, case.credit(best(scored[person].iter().copied()), person));
        sought.into_iter().map(trial).collect()
    }

    /// Where each day's target ranks, if they were looked at. The classes must be single people.
    pub(super) fn ranks(&self, answers: &Answers) -> Vec<(usize, Option<Rank>)> {
        let rank = |(row, _, person): (usize, _, usize)| {
            let candidates = &answers.days[row].candidates;
            let scores: Vec<f64> = candidates.iter().map(|found| found.score).collect();
            let place = candidates.iter().position(|found| found.class == person);
            (person, place.map(|place| Rank::of(&scores, place)))
        };
        self.day_trials().map(rank).collect()
    }
}
