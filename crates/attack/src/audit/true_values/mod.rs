//! The attacker who holds the true values of released days, and looks for the nearest record.
//!
//! A key says only who is behind an id. Real days dealt out among new ids would pass by it, so
//! released days and ids are also traced back: a near copy of a true one is that person's.

mod constants;
mod gaps;
mod membership;
mod nearest;
mod view;

use std::collections::{BTreeMap, BTreeSet};

use fitprint_core::Context;
use fitprint_eval::Tally;
use ndarray::{Array2, Array3, s};

use self::{
    gaps::Gaps,
    membership::{Member, Test},
    nearest::{Neighbours, Points},
    view::{Layout, View},
};
use super::case::{Case, Side, best, mean, sample};
use super::{Attacker, Membership, Unit, exposure::Record};
use crate::Result;

/// Fewer days of each target are tried as the release grows, to keep near this many pairs...
const PAIRS_A_DAY: usize = 3_000;
/// ...but never fewer than this.
const LEAST_DAYS_EACH: usize = 3;
/// A mean day has a finer grain than a day has.
const GRAIN_OF_MEAN: f64 = 1e-3;

pub(super) fn attack(case: &Case<'_>, record: &mut Record, context: Context<'_>) -> Result<()> {
    let hunt = Hunt::new(case, context);
    let (mut of_days, mut of_people) = (Vec::new(), Vec::new());
    for view in hunt.layout.views() {
        let seen = hunt.look(view);
        let (by_day, by_votes, tests) = hunt.days(&seen);
        of_days.extend(tests);
        let (by_means, tests) = hunt.people(&seen);
        of_people.extend(tests);
        let is_full = [&by_day, &by_means].iter().all(|tally| tally.rates().all(|(_, r)| r == 1.0));
        let mut tallies = vec![(Unit::Day, by_day), (Unit::Id, by_votes), (Unit::Id, by_means)];
        if case.is_finished && !is_full {
            let traced = hunt.trace(&seen);
            // Sure of the days that have a copy, the attacker guesses at the rest.
            let placed = traced[0].1.iter().map(|&(person, copy)| (person, copy.midpoint(1.0)));
            let day = placed.collect::<Tally>().pooled(0.5).ok();
            record.membership.raise(Membership { day, person: None });
            // Whitening brings out one contributor to an average, whom the key credits with a share.
            if view != View::Whitened || !case.has_real_ids() {
                let copied = traced.into_iter().filter(|(_, copies)| !copies.is_empty());
                tallies.extend(copied.map(|(unit, copies)| (unit, Tally::from_iter(copies))));
            }
        }
        for (unit, tally) in tallies {
            record.add(case.attack(Attacker::TrueValues, unit, &tally)?);
        }
        // No other view can improve on finding everyone, nor on the first if nothing was altered.
        if is_full || !case.is_finished {
            break;
        }
    }
    let [day, person] = [of_days, of_people].map(|tests| membership::strongest(&tests));
    record.membership.raise(Membership { day, person });
    // Apart from the others, since a few people are too few to choose among many tests.
    let person = membership::strongest(&constants::tests(case, &hunt.absent_people)?);
    record.membership.raise(Membership { day: None, person });
    Ok(())
}

/// The days of each side, and which of them are tried.
struct Hunt<'a> {
    case: &'a Case<'a>,
    layout: Layout,
    /// The original, the release and what was held out.
    days: [Array3<f32>; 3],
    /// Rows of the original: each target's in turn.
    sought: Vec<usize>,
    /// Rows of the release.
    traced: Vec<usize>,
    /// Held-out rows of people who are in the original.
    absent_days: Vec<usize>,
    /// Held-out ids that are not.
    absent_people: Vec<usize>,
}

/// Each side's points in one view.
struct Seen {
    original: Array2<f32>,
    release: Array2<f32>,
    held_out: Array2<f32>,
    /// The mean day of each person of the original, and of each released id.
    original_means: Array2<f32>,
    release_means: Array2<f32>,
    resolution: f64,
}

impl<'a> Hunt<'a> {
    fn new(case: &'a Case<'a>, context: Context<'_>) -> Self {
        let (layout, original) = Layout::fit(&case.features, case.original.days.as_slice());
        let held_out = case.held_out.as_ref();
        let [release, absent] = [Some(&case.release), held_out]
            .map(|side| layout.apply(side.map_or(&[], |side| side.days.as_slice())));

        let larger = case.original.days.len().max(case.release.days.len());
        let each = (case.days_each * PAIRS_A_DAY / larger).max(LEAST_DAYS_EACH).min(case.days_each);
        let (most, seed) = (each * case.targets.len(), context.seed());
        let of_target =
            |&person: &usize| sample(case.original.rows[person].clone(), each, seed.derive(person));
        let some_of = |all: Vec<usize>, most| {
            sample(0..all.len(), most, seed).iter().map(|&at| all[at]).collect()
        };

        let (mut absent_days, mut absent_people) = (Vec::new(), Vec::new());
        for (id, (name, rows)) in
            held_out.into_iter().flat_map(|side| side.days.ids().iter().zip(&side.rows)).enumerate()
        {
            match case.original.cohort.get(name) {
                Some(_) => absent_days.extend(rows.clone()),
                None => absent_people.push(id),
            }
        }
        Self {
            sought: case.targets.iter().flat_map(of_target).collect(),
            traced: sample(0..case.release.days.len(), most, seed),
            absent_days: some_of(absent_days, most),
            absent_people: some_of(absent_people, case.targets.len()),
            days: [original, release, absent],
            layout,
            case,
        }
    }

    fn look(&self, view: View) -> Seen {
        let [original, release, held_out] = view.of_sides(&self.days);
        Seen {
            original_means: mean_days(&original, &self.case.original),
            release_means: mean_days(&release, &self.case.release),
            original,
            release,
            held_out,
            resolution: self.layout.resolution(view, self.days[0].view()),
        }
    }

    /// Finds the nearest released day to each sought one, and the id that a target's days vote for.
    fn days(&self, seen: &Seen) -> (Tally, Tally, Vec<Test>) {
        let Case { original, release, .. } = self.case;
        let points = Points::new(seen.release.view());
        let found = points.search(seen.original.view(), &self.sought);
        let people: Vec<usize> = self.sought.iter().map(|&row| original.owner(row)).collect();
        let trials: Vec<(usize, &Neighbours)> = people.iter().copied().zip(&found).collect();

        let (mut by_day, mut by_votes) = (Tally::default(), Tally::default());
        for own in trials.chunk_by(|a, b| a.0 == b.0) {
            let (person, mut votes) = (own[0].0, BTreeMap::new());
            for (_, found) in own {
                let ids = points.nearest_rows(found).map(|row| release.owner(row));
                let vote = (ids.clone().count() as f64).recip();
                ids.clone().for_each(|id| *votes.entry(id).or_default() += vote);
                by_day.add(person, self.case.credit(ids, person));
            }
            by_votes.add(person, self.case.credit(best(votes.into_iter()), person));
        }
        let absent = points.search(seen.held_out.view(), &self.absent_days);
        let common = nearest::common(seen.original.view(), &self.sought, |row| original.owner(row));
        let members = Member::all(&people, found, common);
        (by_day, by_votes, Test::all(&members, &absent, seen.resolution))
    }

    /// Finds the released id whose mean day is nearest to each target's.
    fn people(&self, seen: &Seen) -> (Tally, Vec<Test>) {
        let Case { held_out, targets, .. } = self.case;
        let points = Points::new(seen.release_means.view());
        let found = points.search(seen.original_means.view(), targets);
        let absent = held_out.as_ref().map_or_else(Vec::new, |side| {
            points.search(mean_days(&seen.held_out, side).view(), &self.absent_people)
        });
        let trial =
            |(&person, found)| (person, self.case.credit(points.nearest_rows(found), person));
        let tally = targets.iter().zip(&found).map(trial).collect();
        let common = nearest::common(seen.original_means.view(), targets, |id| id);
        let members = Member::all(targets, found, common);
        (tally, Test::all(&members, &absent, seen.resolution * GRAIN_OF_MEAN))
    }

    /// The [`copies`] among released days, and among the ids that the key calls synthetic.
    fn trace(&self, seen: &Seen) -> [(Unit, Vec<(usize, f64)>); 2] {
        let Case { original, behind, targets, .. } = self.case;
        let points = Points::new(seen.original.view());
        let found = points.search(seen.release.view(), &self.traced);
        let days = copies(&points, found, seen.resolution, |row| original.owner(row));

        // Pseudonyms are in no order that matters, so the first few are a fair sample.
        let synthetic = (0..behind.len()).filter(|&id| behind[id].is_empty());
        let synthetic: Vec<usize> = synthetic.take(4 * targets.len()).collect();
        let points = Points::new(seen.original_means.view());
        let found = points.search(seen.release_means.view(), &synthetic);
        let ids = copies(&points, found, seen.resolution * GRAIN_OF_MEAN, |person| person);
        [(Unit::Day, days.unwrap_or_default()), (Unit::Id, ids.unwrap_or_default())]
    }
}

/// For released points, the nearest true point's person, and the chance that it is their copy.
/// `None` if no more of them look like copies than would by chance.
fn copies(
    true_points: &Points,
    mut found: Vec<Neighbours>,
    resolution: f64,
    owner: impl Fn(usize) -> usize + Copy,
) -> Option<Vec<(usize, f64)>> {
    // Points that crowd around one true point share their gaps, and are one piece of evidence.
    let mut taken = BTreeSet::new();
    found.retain(|found| taken.insert(true_points.nearest_rows(found).next()));
    let gaps: Option<Vec<Gaps>> = found.iter().map(|found| Gaps::of(found, resolution)).collect();
    let trial = |(found, copy): (&Neighbours, f64)| {
        let people = true_points.nearest_rows(found).map(owner);
        let person = people.clone().next()?;
        Some((person, copy * mean(people.map(|other| (other == person).into()))))
    };
    found.iter().zip(gaps::copies(&gaps?)?).map(trial).collect()
}

/// The mean of each id's points.
fn mean_days(points: &Array2<f32>, side: &Side<'_>) -> Array2<f32> {
    let mut means = Array2::zeros((side.rows.len(), points.ncols()));
    for (mut mean, rows) in means.outer_iter_mut().zip(&side.rows) {
        points.slice(s![rows.clone(), ..]).outer_iter().for_each(|point| mean += &point);
        mean /= rows.len() as f32;
    }
    means
}
