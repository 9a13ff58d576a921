//! The protocol behind every figure: earlier days are known, and later ones released under fresh ids.

use std::fmt;

use fitprint::{
    Channel, Cohort, Estimate, Interval, PersonId, Recording, Samples, Seed, Series,
    attack::link::{Candidate, Link, Linkage},
    eval::Tally,
    resample::Grid,
    windowing::{self, Window},
};
use rand::seq::SliceRandom;

/// Someone with fewer usable days takes no part.
const MIN_DAYS: usize = 14;

#[derive(Debug, Clone, Copy)]
pub(super) struct Study {
    pub(super) grid: Grid,
    pub(super) channels: &'static [Channel],
    /// Whether a day counts only with every hour, or with any steps.
    pub(super) whole_days: bool,
    /// How many of a person's first half of days are known.
    pub(super) known_days: usize,
    /// How many days each released id has.
    pub(super) released_days: usize,
    /// Every third person from this one on is left out of the known people.
    pub(super) strangers_from: Option<usize>,
}

pub(super) struct Sides {
    pub(super) known: Cohort<Recording>,
    pub(super) release: Cohort<Recording>,
    /// The person behind each released id.
    pub(super) truth: Cohort<(usize, PersonId)>,
}

impl Study {
    pub(super) const fn new(grid: Grid, channels: &'static [Channel]) -> Self {
        Self {
            grid,
            channels,
            whole_days: true,
            known_days: usize::MAX,
            released_days: 1,
            strangers_from: None,
        }
    }

    pub(super) fn sides(&self, cohort: &Cohort<Recording>) -> Sides {
        let series =
            self.grid.apply(&cohort.map(|recording| recording.only(self.channels))).unwrap();
        let people = series
            .iter()
            .map(|(id, series)| (id, self.days(series)))
            .filter(|(_, days)| days.len() >= MIN_DAYS);
        let (mut known, mut released) = (Vec::new(), Vec::new());
        for (place, (id, days)) in people.enumerate() {
            let (earlier, later) = days.split_at(days.len() / 2);
            if self.strangers_from != Some(place % 3) {
                known.push((
                    id.clone(),
                    self.recording(&earlier[..earlier.len().min(self.known_days)]),
                ));
            }
            released.extend(
                later
                    .chunks_exact(self.released_days)
                    .map(|days| ((place, id.clone()), self.recording(days))),
            );
        }
        released.shuffle(&mut Seed(1).generator());
        let fresh = |number: usize| PersonId::from(format!("r{number}"));
        let truth = released
            .iter()
            .enumerate()
            .map(|(number, (who, _))| (fresh(number), who.clone()))
            .collect();
        let release = released
            .into_iter()
            .enumerate()
            .map(|(number, (_, days))| (fresh(number), days))
            .collect();
        Sides { known: known.into_iter().collect(), release, truth }
    }

    pub(super) fn run(&self, cohort: &Cohort<Recording>) -> Outcome {
        let sides = self.sides(cohort);
        sides.score(&Link::default().run(&sides.known, &sides.release).unwrap())
    }

    fn days<'a>(&self, series: &'a Series) -> Vec<Window<'a>> {
        let has_all = |day: &Window<'_>| {
            self.channels.iter().all(|&channel| day.present(channel).next().is_some())
        };
        let counts = |day: &Window<'_>| {
            if self.whole_days {
                day.is_complete_day(self.channels)
            } else {
                has_all(day) && day.is_worn()
            }
        };
        windowing::days(series).filter(counts).collect()
    }

    fn recording(&self, days: &[Window<'_>]) -> Recording {
        let interval: Interval = self.grid.interval;
        let samples = |&channel: &Channel| {
            let cells = days.iter().flat_map(|day| day.cells().map(|cell| (day.series(), cell)));
            let measured = cells.filter_map(|(series, cell)| {
                Some((series.time(cell), series.column(channel)?.measured(cell)?))
            });
            Samples::every(interval, channel, measured).unwrap()
        };
        self.channels.iter().map(samples).collect()
    }
}

impl Sides {
    pub(super) fn score(&self, linkage: &Linkage) -> Outcome {
        let (mut tally, mut best) = (Tally::default(), Vec::new());
        for found in &linkage.matches {
            let (place, person) = self.truth.get(&found.person).unwrap();
            let is_right = found.candidates[0].person == *person;
            if self.known.get(person).is_some() {
                tally.add(*place, is_right.into());
            }
            best.push(Best { person: person.clone(), first: found.candidates[0].clone() });
        }
        Outcome { top1: tally.pooled(1.0 / self.known.len() as f64).unwrap(), best }
    }
}

pub(super) struct Outcome {
    /// Over the ids of known people.
    pub(super) top1: Estimate,
    pub(super) best: Vec<Best>,
}

/// Who is behind an id, and its first candidate.
pub(super) struct Best {
    pub(super) person: PersonId,
    pub(super) first: Candidate,
}

/// How many first candidates have a probability of 0.9 or more, and the share of them that is right.
pub(super) fn confident(
    best: &[Best],
    is_same: impl Fn(&PersonId, &PersonId) -> bool,
) -> (usize, f64) {
    let sure: Vec<_> = best.iter().filter(|best| best.first.probability >= 0.9).collect();
    let right = sure.iter().filter(|best| is_same(&best.person, &best.first.person)).count();
    (sure.len(), right as f64 / sure.len() as f64)
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} for {} ids of {} people", self.top1, self.top1.trials, self.top1.people)
    }
}
