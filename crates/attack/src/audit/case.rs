//! A subject on one grid, made ready for the attackers.

use std::ops::Range;

use fitprint_core::{Cohort, Seed, Series};
use fitprint_eval::Tally;
use fitprint_features::DayFeatures;
use fitprint_windowing::{Window, Windows};
use rand::seq::index;

use super::{Attack, Attacker, Audit, Scope, Subject, Unit};
use crate::Result;

/// The worn days of a cohort.
pub(super) struct Side<'a> {
    pub(super) cohort: &'a Cohort<Series>,
    pub(super) days: Windows<'a>,
    /// The rows of each of the days' ids.
    pub(super) rows: Vec<Range<usize>>,
}

impl<'a> Side<'a> {
    pub(super) fn of(cohort: &'a Cohort<Series>) -> Self {
        let days = Windows::days(cohort).filter(Window::is_worn);
        let rows = days.people().counts().into_iter().scan(0, |end, count| {
            *end += count;
            Some(*end - count..*end)
        });
        Self { cohort, rows: rows.collect(), days }
    }

    /// One id's days, in order.
    pub(super) fn days_of(&self, id: usize) -> &[Window<'a>] {
        &self.days.as_slice()[self.rows[id].clone()]
    }

    /// The id that a row belongs to.
    pub(super) fn owner(&self, row: usize) -> usize {
        self.days.people()[row]
    }
}

pub(super) struct Case<'a> {
    pub(super) original: Side<'a>,
    pub(super) release: Side<'a>,
    pub(super) held_out: Option<Side<'a>>,
    pub(super) is_finished: bool,
    /// The people behind each released id, ascending.
    pub(super) behind: Vec<Vec<usize>>,
    /// The people who are attacked, ascending.
    pub(super) targets: Vec<usize>,
    /// The most days of one target that an attacker tries.
    pub(super) days_each: usize,
    /// What the two sides have in common.
    pub(super) features: DayFeatures,
}

impl<'a> Case<'a> {
    pub(super) fn new(subject: &Subject<'a, Series>, audit: &Audit, seed: Seed) -> Self {
        let (original, release) =
            rayon::join(|| Side::of(subject.original), || Side::of(subject.published()));
        let place = |person| original.days.ids().binary_search(person).ok();
        let behind = release.days.ids().iter().map(|id| subject.behind(id));
        let behind: Vec<Vec<usize>> =
            behind.map(|people| people.into_iter().filter_map(place).collect()).collect();

        // People who were left out of the release would only water the risk down.
        let mut released = behind.concat();
        if released.is_empty() {
            released.extend(0..original.rows.len());
        }
        released.sort_unstable();
        released.dedup();
        let targets: Vec<usize> =
            sample(0..released.len(), audit.targets, seed).iter().map(|&at| released[at]).collect();

        let [known, shown] =
            [&original, &release].map(|side| DayFeatures::of(side.cohort.values()));
        Self {
            held_out: subject.held_out.map(Side::of),
            is_finished: subject.release.is_some(),
            days_each: audit.days.div_ceil(targets.len().max(1)),
            features: known.shared_with(&shown),
            original,
            release,
            behind,
            targets,
        }
    }

    /// Whether there is anything to compare.
    pub(super) fn is_empty(&self) -> bool {
        self.original.days.is_empty()
            || self.release.days.is_empty()
            || self.features.channels.is_empty()
    }

    /// Whether the key gives any released id a real person.
    pub(super) fn has_real_ids(&self) -> bool {
        self.behind.iter().any(|people| !people.is_empty())
    }

    /// What picking one of the released `ids` at random earns against `person`.
    pub(super) fn credit(&self, ids: impl IntoIterator<Item = usize>, person: usize) -> f64 {
        mean(ids.into_iter().map(|id| share(&self.behind[id], person)))
    }

    pub(super) fn chance(&self) -> f64 {
        (self.original.rows.len() as f64).recip()
    }

    /// The result of trials whose people are the original's.
    pub(super) fn attack(&self, attacker: Attacker, unit: Unit, tally: &Tally) -> Result<Attack> {
        let ids = self.original.days.ids();
        let by_person = tally.rates().map(|(person, risk)| (ids[person].clone(), risk)).collect();
        Ok(Attack { attacker, unit, risk: tally.averaged(self.chance())?, by_person })
    }

    /// Widens a scope, which may come from a finer grid, to hold this case.
    pub(super) fn describe(&self, scope: &mut Scope) {
        scope.finished_release = self.is_finished;
        let synthetic = self.behind.iter().filter(|people| people.is_empty()).count();
        for (most, count) in [
            (&mut scope.people, self.original.rows.len()),
            (&mut scope.days, self.original.days.len()),
            (&mut scope.targets, self.targets.len()),
            (&mut scope.ids, self.release.rows.len()),
            (&mut scope.released_days, self.release.days.len()),
        ] {
            *most = count.max(*most);
        }
        scope.synthetic_ids = synthetic;
        for (&channel, &interval) in &self.features.channels {
            scope.channels.entry(channel).or_insert(interval);
        }
    }
}

/// The share of a record that is `person`'s, given the ascending people behind it.
pub(super) fn share(people: &[usize], person: usize) -> f64 {
    people.binary_search(&person).map_or(0.0, |_| (people.len() as f64).recip())
}

/// The mean; 0 of nothing.
pub(super) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    if count > 0.0 { sum / count } else { 0.0 }
}

/// Every item that ties for the greatest score.
pub(super) fn best<T>(scored: impl Iterator<Item = (T, f64)>) -> Vec<T> {
    let (mut tied, mut greatest) = (Vec::new(), f64::NEG_INFINITY);
    for (item, score) in scored {
        if score > greatest {
            tied.clear();
            greatest = score;
        }
        if score == greatest {
            tied.push(item);
        }
    }
    tied
}

/// At most `most` of the numbers, drawn at random and ascending.
pub(super) fn sample(numbers: Range<usize>, most: usize, seed: Seed) -> Vec<usize> {
    let drawn = index::sample(&mut seed.generator(), numbers.len(), most.min(numbers.len()));
    let mut drawn: Vec<usize> = drawn.into_iter().map(|at| numbers.start + at).collect();
    drawn.sort_unstable();
    drawn
}
