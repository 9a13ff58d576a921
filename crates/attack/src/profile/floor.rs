//! The resting rate: the calories that a tracker credits when its wearer does nothing.
//!
//! Hours of sleep show it directly, and so do days off the wrist. Failing both, it is what is
//! left of the quietest days once their steps are paid for.

use fitprint_core::stats;

use super::{
    clue::{Constant, Sign},
    cluster::densest,
    ledger::{Entry, Ledger},
};

/// The resting rates of adults, in kilocalories a day. Active calories alone come to less.
const POSSIBLE: std::ops::Range<f64> = 850.0..3_600.0;

/// The cost of steps, relative to [`usual_activity`], on a Fitbit. Other makers credit about half.
const FITBIT_COST: std::ops::Range<f64> = 0.6..2.0;

/// The calories that a Fitbit adds for a day's steps, as a share of the resting rate.
fn usual_activity(day: &Entry) -> f64 {
    0.64 * (day.steps / 10_000.0).powf(0.84)
}

/// The resting rate in kilocalories a day, and whether activity adds to it as on a Fitbit.
pub(super) fn read(ledger: &Ledger) -> (Sign, Option<bool>) {
    let mut worn: Vec<_> =
        ledger.days.iter().filter(|day| day.is_worn() && day.kcal > 0.0).collect();
    worn.sort_by(|a, b| a.steps.total_cmp(&b.steps).then(a.kcal.total_cmp(&b.kcal)));
    let rough = from_quiet_days(&worn);
    let believed = Some(rough.value).filter(|_| worn.len() >= 3);

    if let Some(mut floor) = from_hours(ledger).or_else(|| from_idle_days(ledger, believed)) {
        floor.spread = floor.spread.hypot(rounding(ledger) / floor.value);
        let costs = worn.iter().map(|day| (day.kcal / floor.value - 1.0) / usual_activity(day));
        return (
            Sign::Sharp(floor),
            (!worn.is_empty()).then(|| FITBIT_COST.contains(&median(costs))),
        );
    }
    let sign = match worn.len() {
        0 => Sign::Missing,
        _ if !POSSIBLE.contains(&rough.value) => return (Sign::Impossible, Some(false)),
        1 | 2 => Sign::TooFew,
        _ => Sign::Loose(rough),
    };
    (sign, (worn.len() >= 6).then(|| FITBIT_COST.contains(&(slope(&worn) / rough.value))))
}

/// The calories that nine days in ten exceed.
pub(super) fn quiet_day(ledger: &Ledger) -> Option<f64> {
    let mut kcal = Vec::from_iter(ledger.days.iter().map(|day| day.kcal).filter(|&it| it > 0.0));
    stats::sort(&mut kcal);
    (!kcal.is_empty()).then(|| stats::quantile(&kcal, 0.1))
}

/// The deviation that coarse rounding adds to a day at rest, whose hours all err the same way.
fn rounding(ledger: &Ledger) -> f64 {
    let cells = if ledger.hours.is_empty() { 1.0 } else { 24.0 };
    cells * ledger.grain(|entry| entry.kcal).unwrap_or(0.0) / 12_f64.sqrt()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    stats::median(&mut values.collect::<Vec<_>>())
}

/// The usual day's lowest hour, if most days come back to theirs.
fn from_hours(ledger: &Ledger) -> Option<Constant> {
    // Before a tracker is first worn, it may run on a default profile.
    let has_steps = |hours: &&[Entry]| hours.iter().any(|hour| hour.steps > 0.0);
    let days = ledger.hours.chunks(24);
    let ever_worn = days.clone().any(|hours| has_steps(&hours));
    let (floors, gaps): (Vec<f64>, Vec<f64>) =
        days.filter(|hours| !ever_worn || has_steps(hours)).filter_map(lowest_hours).unzip();

    let (value, gap) = (24.0 * median(floors.into_iter()), median(gaps.into_iter()));
    // The least spread is that of typed weights and of rounding; noise adds to it.
    let floor = Constant { value, spread: f64::hypot(0.01, 2.0 * gap) };
    (gap < 0.025 && POSSIBLE.contains(&value)).then_some(floor)
}

/// A day's lowest calories in an hour, and the share by which the third lowest is above that.
fn lowest_hours(hours: &[Entry]) -> Option<(f64, f64)> {
    let mut kcal: Vec<_> = hours.iter().map(|hour| hour.kcal).filter(|&kcal| kcal > 0.0).collect();
    stats::sort(&mut kcal);
    (kcal.len() >= 12).then(|| (kcal[0], kcal[2] / kcal[0] - 1.0))
}

/// The calories of the days off the wrist, if they agree with the `rough` rate or each other.
fn from_idle_days(ledger: &Ledger, rough: Option<f64>) -> Option<Constant> {
    let first_worn = ledger.days.iter().position(Entry::is_worn).unwrap_or(0);
    let idle =
        ledger.days[first_worn..].iter().filter(|day| day.steps.is_nan() || day.steps < 20.0);
    let agrees = |kcal: &f64| rough.is_none_or(|rough| (kcal / rough - 1.0).abs() < 0.15);
    let mut kcal: Vec<_> =
        idle.map(|day| day.kcal).filter(|kcal| POSSIBLE.contains(kcal) && agrees(kcal)).collect();
    stats::sort(&mut kcal);

    let same = densest(&kcal, 0.001);
    let spread = match same.len() {
        3.. if 5 * same.len() >= kcal.len() => 0.012,
        1.. if rough.is_some() && 3 * same.len() >= kcal.len() => 0.03,
        _ => return None,
    };
    Some(Constant { value: same[0], spread })
}

/// What is left of the quietest quarter of the days, which come first, without their steps.
fn from_quiet_days(worn: &[&Entry]) -> Constant {
    let quiet = worn.iter().take((worn.len() / 4).max(3));
    let value = median(quiet.clone().map(|day| day.kcal / (1.0 + usual_activity(day))));
    // The cost of a step differs by a fifth between people, and the quieter the less it matters.
    let active_share = median(quiet.map(|day| 1.0 - (1.0 + usual_activity(day)).recip()));
    Constant { value, spread: f64::hypot(0.03, 0.2 * active_share) }
}

/// Kilocalories for each unit of [`usual_activity`], by pairing the quiet half with the busy half.
fn slope(worn: &[&Entry]) -> f64 {
    let pairs = worn.iter().zip(&worn[worn.len().div_ceil(2)..]);
    median(pairs.filter(|(quiet, busy)| busy.steps > quiet.steps).map(|(quiet, busy)| {
        (busy.kcal - quiet.kcal) / (usual_activity(busy) - usual_activity(quiet))
    }))
}
