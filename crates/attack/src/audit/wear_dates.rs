//! The attacker who knows only when the target wore a tracker. No other may use dates.

use std::ops::Range;

use fitprint_core::Interval;
use fitprint_eval::Tally;
use fitprint_windowing::Window;
use rayon::prelude::*;

use super::case::{Case, Side, best};
use super::{Attacker, Unit, exposure::Record, known_days::NO_REAL_IDS};
use crate::Result;

/// A set of dates that is not empty, as ascending runs of day numbers.
struct Calendar {
    runs: Vec<Range<i64>>,
    days: i64,
}

impl Calendar {
    fn of<'a>(days: impl IntoIterator<Item = Window<'a>>) -> Self {
        let mut runs: Vec<Range<i64>> = Vec::new();
        for day in days {
            let number = day.start().seconds().div_euclid(Interval::DAY.seconds());
            match runs.last_mut() {
                Some(run) if run.end == number => run.end += 1,
                _ => runs.push(number..number + 1),
            }
        }
        Self { days: runs.iter().map(|run| run.end - run.start).sum(), runs }
    }

    fn span(&self) -> Range<i64> {
        self.runs[0].start..self.runs[self.runs.len() - 1].end
    }

    /// Jaccard's index with `other` moved by `shift` days.
    fn overlap(&self, other: &Self, shift: i64) -> f64 {
        let (mut ours, mut theirs, mut shared) = (&self.runs[..], &other.runs[..], 0);
        while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
            shared += (a.end.min(b.end + shift) - a.start.max(b.start + shift)).max(0);
            if a.end < b.end + shift { ours = our_rest } else { theirs = their_rest }
        }
        shared as f64 / (self.days + other.days - shared) as f64
    }
}

/// Ways to say how alike two calendars are: as they stand, with their ends aligned, and by size.
const LIKENESSES: [fn(&Calendar, &Calendar) -> f64; 3] = [
    |known, shown| known.overlap(shown, 0),
    |known, shown| {
        let (a, b) = (known.span(), shown.span());
        known.overlap(shown, a.start - b.start).max(known.overlap(shown, a.end - b.end))
    },
    |known, shown| -(known.days - shown.days).abs() as f64,
];

/// An id's calendar by the days worn, and by the days that have any row. Noise hides only the first.
const CALENDARS: [fn(&Side<'_>, usize) -> Calendar; 2] = [
    |side, id| Calendar::of(side.days_of(id).iter().copied()),
    |side, id| Calendar::of(fitprint_windowing::days(side.days_of(id)[0].series())),
];

pub(super) fn attack(case: &Case<'_>, record: &mut Record) -> Result<()> {
    if !case.has_real_ids() {
        record.skip(Attacker::WearDates, NO_REAL_IDS);
        return Ok(());
    }
    for calendar in CALENDARS {
        let ids = (0..case.behind.len()).into_par_iter();
        let shown: Vec<Calendar> = ids.map(|id| calendar(&case.release, id)).collect();
        for likeness in LIKENESSES {
            let trials = case.targets.par_iter().map(|&person| {
                let known = calendar(&case.original, person);
                let picks = best(shown.iter().map(|shown| likeness(&known, shown)).enumerate());
                (person, case.credit(picks, person))
            });
            let tally = Tally::from_iter(trials.collect::<Vec<_>>());
            record.add(case.attack(Attacker::WearDates, Unit::Id, &tally)?);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_hides_a_calendar_only_from_who_does_not_align_it() {
        let known = Calendar { runs: vec![0..3, 5..9], days: 7 };
        let shown = Calendar { runs: vec![7..10, 12..16], days: 7 };
        // Unaligned, they share days 7 and 8 of twelve in all.
        assert_eq!(LIKENESSES.map(|likeness| likeness(&known, &shown)), [2.0 / 12.0, 1.0, 0.0]);
    }
}
