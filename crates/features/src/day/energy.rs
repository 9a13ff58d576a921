//! How far calories rise above the floor, when, and for how many steps.

use fitprint_core::{Channel, stats};

use super::{Day, Part, Row, constants};
use crate::slots::Slots;

const STEPS_AN_HOUR: [f64; 6] = [1.0, 60.0, 250.0, 800.0, 2000.0, f64::INFINITY];

pub(super) fn describe(day: &Day<'_>, part: Part, row: &mut Row<'_>) {
    // A total mixes behaviour with the resting rate.
    if let (Some(total), Part::All) = (day.total(Channel::Calories), part) {
        row.put(format_args!("calories"), total);
        row.put(format_args!("calories_log"), total.ln());
        row.put(
            format_args!("calories_less_steps"),
            constants::daily_rest(day).map_or(f64::NAN, f64::ln),
        );
    }
    let Some(calories) = day.slots(Channel::Calories) else { return };
    let excess = constants::excess(&calories);
    let effort = excess.map(|excess| (excess + 0.05).ln());
    row.put_slots("effort", &effort);
    row.put_percentiles("effort", &effort.sorted(), &[10, 25, 50, 75, 90, 100]);
    row.put(format_args!("hours_at_floor"), excess.count(|excess| excess < 1e-6));
    row.put(format_args!("hours_near_floor"), excess.count(|excess| excess < 0.06));

    let Some(steps) = day.activity() else { return };
    let still = excess.at(&steps, |steps| steps == 0.0).sorted();
    row.put(format_args!("effort_still"), (stats::mean(&still) + 0.005).ln());
    row.put_counts("still_hours", &still, &[0.0, 0.005, 0.04, 0.1, 0.2, 0.4]);
    for band in STEPS_AN_HOUR.windows(2) {
        let mean_in_band = |values: &Slots| {
            stats::mean(&values.at(&steps, |steps| (band[0]..band[1]).contains(&steps)))
        };
        let cost = (mean_in_band(&excess) + 0.005) / mean_in_band(&steps);
        row.put(format_args!("step_cost_from_{}", band[0]), cost.ln());
    }
    let few = steps.map(|steps| if steps < 100.0 { steps } else { f64::NAN });
    let stirring = excess.with(&few, |excess, steps| (excess + 0.01).ln() - 0.6 * steps.ln());
    row.put_percentiles("stirring_cost", &stirring.sorted(), &[10, 50, 90]);
    let costs = constants::step_costs(&calories, &steps);
    row.put_percentiles("step_cost", &costs, &[0, 25, 75, 100]);
    row.put(format_args!("step_cost_scatter"), (stats::standard_deviation(&costs) + 0.02).ln());
}
