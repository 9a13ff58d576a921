//! Gives synthetic days' totals the statistics of the true ones.
//!
//! A copula keeps those only on its own scale, and only on average: with fifteen people it misses
//! the share of variance between them by a tenth. So each is corrected in turn.

use super::marginal::{Marginal, scale_to_totals};
use crate::days::{Day, Days, mean};
use crate::pattern::{Pattern, correlation, deviations, second_days, variance};

/// Each correction upsets the others a little, so all are made this many times.
const ROUNDS: usize = 3;

/// What each channel's daily totals should be like.
#[derive(Debug)]
pub(super) struct Targets(Vec<Target>);

#[derive(Debug)]
struct Target {
    worn: Marginal,
    unworn: Marginal,
    pattern: Pattern,
    /// With each earlier channel.
    correlations: Vec<f64>,
}

impl Targets {
    /// The distributions come from `blurred`, where a day on the shelf is nobody's resting rate.
    pub(super) fn of(true_days: &Days, blurred: &Days) -> Self {
        let totals: Vec<_> = true_days.places().map(|at| split(true_days, at).0).collect();
        let target = |place: usize| {
            let ((worn, unworn), own) = (split(blurred, place), &totals[place]);
            let earlier = totals[..place].iter();
            Target {
                worn: Marginal::of(worn[..].into()),
                unworn: Marginal::of(unworn[..].into()),
                pattern: Pattern::of(&true_days.rows, own),
                correlations: earlier.map(|other| correlation(other.iter().zip(own))).collect(),
            }
        };
        Self(true_days.places().map(target).collect())
    }

    /// Scales the days of each channel up to `last`, so that their totals meet the targets.
    pub(super) fn impose(&self, days: &mut Days, last: usize) {
        let mut earlier: Vec<Vec<f32>> = Vec::new();
        for (place, target) in self.0[..=last].iter().enumerate() {
            let (mut worn, mut unworn) = split(days, place);
            for _ in 0..ROUNDS {
                correct_pattern(&mut worn, &days.rows, target.pattern);
                for (other, &wanted) in earlier.iter().zip(&target.correlations) {
                    correct_correlation(&mut worn, other, wanted);
                }
                target.worn.impose(worn[..].as_mut().into());
            }
            target.unworn.impose(unworn[..].as_mut().into());
            let either: Vec<f32> = worn.iter().zip(&unworn).map(|(a, &b)| a.max(b)).collect();
            scale_to_totals(days, place, either[..].into());
            earlier.push(worn);
        }
    }
}

/// A channel's totals on the worn days and on the others, each with NaN for the rest.
fn split(days: &Days, place: usize) -> (Vec<f32>, Vec<f32>) {
    let pair = |(day, total): (&Day, f32)| match day.worn {
        true => (total, f32::NAN),
        false => (f32::NAN, total),
    };
    days.rows.iter().zip(days.totals(place)).map(pair).unzip()
}

fn correct_pattern(totals: &mut [f32], days: &[Day], wanted: Pattern) {
    let (found, overall) = (Pattern::of(days, totals), mean(&*totals) as f32);
    let mut within = deviations(days, totals);
    let between: Vec<f32> = totals.iter().zip(&within).map(|(t, w)| t - w - overall).collect();

    let carried = or(wanted.persistence - found.persistence, 0.0);
    for row in second_days(days).rev() {
        within[row] += or((carried * within[row - 1]).into(), 0.0);
    }
    let shares = [wanted.between, found.between].map(|share| share.clamp(0.02, 0.98));
    let of_between = or((shares[0] / shares[1]).sqrt(), 1.0);
    let of_within = or(((1.0 - shares[0]) / (1.0 - shares[1])).sqrt(), 1.0);
    for (row, (total, day)) in totals.iter_mut().zip(days).enumerate() {
        let by_weekday = or(wanted.weekdays[day.weekday()] - found.weekdays[day.weekday()], 0.0);
        *total = overall * (1.0 + by_weekday) + of_between * between[row] + of_within * within[row];
    }
}

fn correct_correlation(totals: &mut [f32], other: &[f32], wanted: f64) {
    let lacking = wanted - correlation(other.iter().zip(&*totals));
    let (slope, centre) = (lacking * (variance(totals) / variance(other)).sqrt(), mean(other));
    for (total, &other) in totals.iter_mut().zip(other) {
        *total += or(slope * (f64::from(other) - centre), 0.0);
    }
}

/// A correction, or else `neutral` where the data could not give one.
fn or(correction: f64, neutral: f32) -> f32 {
    if correction.is_finite() { correction as f32 } else { neutral }
}
