//! How much the wearer moves, when, and at what pace.

use fitprint_core::{Channel, stats};

use super::{Day, Row, constants};
use crate::slots::Slots;

const STEPS_AN_HOUR: [f64; 11] =
    [0.0, 1.0, 10.0, 25.0, 60.0, 150.0, 300.0, 600.0, 1200.0, 2500.0, 5000.0];
const STEPS_A_MINUTE: [f64; 12] =
    [1.0, 6.0, 9.0, 14.0, 25.0, 45.0, 75.0, 95.0, 105.0, 115.0, 125.0, 140.0];

/// An hour with this many steps was not spent in bed.
const UP_AND_ABOUT: f64 = 60.0;

pub(super) fn describe(day: &Day<'_>, row: &mut Row<'_>) {
    let Some(total) = day.total_activity() else { return };
    row.put(format_args!("steps"), total);
    row.put(format_args!("steps_root"), total.sqrt());
    row.put(format_args!("steps_log"), (total + 200.0).ln());
    if let Some(steps) = day.activity() {
        spread(&steps, row);
        rhythm(&steps, row);
    }
    if let (Some(strides), Some(usual)) = (constants::strides(day), constants::stride(day)) {
        let departures = strides.map(|stride| stride / usual - 1.0);
        row.put(format_args!("stride_stretch"), stats::mean(&departures));
        row.put(
            format_args!("stride_scatter"),
            (stats::mean(&departures.map(f64::abs)) + 1e-4).ln(),
        );
    }
    if let Some(minutes) = day.minutes(Channel::Steps) {
        cadence(minutes, row);
    }
}

fn level(steps: f64) -> f64 {
    (1.0 + steps / 10.0).ln()
}

fn spread(steps: &Slots, row: &mut Row<'_>) {
    let sorted = steps.sorted();
    row.put_percentiles("steps", &sorted.map(level), &[25, 40, 50, 60, 70, 80, 90, 95, 100]);
    row.put_counts("hours", &sorted, &STEPS_AN_HOUR);
    row.put(format_args!("hours_missing"), steps.count(f64::is_nan).sqrt());
    row.put(
        format_args!("steps_fewest"),
        stats::range(&sorted.at(&sorted, |steps| steps > 0.0)).0.ln(),
    );
}

fn rhythm(steps: &Slots, row: &mut Row<'_>) {
    let levels = steps.map(level);
    row.put_slots("steps", &levels);
    row.put_slots(
        "walk",
        &steps.map(|steps| if steps < 400.0 { 0.0 } else { (steps - 400.0).sqrt() }),
    );
    row.put_slots("moved", &steps.map(|steps| (steps > 0.0).into()));

    let known = levels.map(|level| level.max(0.0));
    let next: Slots = known.iter().skip(1).copied().collect();
    let changes = known.with(&next, |a, b| (a - b).abs());
    row.put(format_args!("steps_change"), stats::mean(&changes));
    let both = known.with(&next, f64::min);
    row.put(
        format_args!("steps_change_moving"),
        stats::mean(&changes.at(&both, |level| level > 0.0)),
    );
    let flips = known.with(&next, |a, b| ((a > 0.0) != (b > 0.0)).into());
    row.put(format_args!("starts_and_stops"), flips.iter().sum());

    let hours: Slots = (0..steps.len()).map(|slot| (slot * 24 / steps.len()) as f64).collect();
    let stirring = hours.at(steps, |steps| steps > 0.0 && steps < 40.0);
    row.put(format_args!("night_stirring"), stirring.count(|hour| hour < 8.0).sqrt());
    let up = hours.at(steps, |steps| steps >= UP_AND_ABOUT);
    let (first, last) = stats::range(&up.at(&up, |hour| hour >= 4.0));
    row.put(format_args!("first_up"), first);
    row.put(format_args!("last_up"), last);
}

fn cadence(minutes: &[f32], row: &mut Row<'_>) {
    let sorted = |mut values: Vec<f64>| {
        stats::sort(&mut values);
        values
    };
    let moving = minutes.iter().filter(|&&steps| steps > 0.0).map(|&steps| steps.into());
    row.put_counts("minutes", &sorted(moving.collect()), &STEPS_A_MINUTE);

    // Only a minute between two like it was walked or run throughout.
    for (gait, pace) in [("walking", 75.0..135.0), ("running", 135.0..220.0)] {
        let sustained =
            minutes.windows(3).filter(|three| three.iter().all(|steps| pace.contains(steps)));
        row.put_percentiles(
            gait,
            &sorted(sustained.map(|three| three[1].into()).collect()),
            &[50, 85],
        );
    }
}
