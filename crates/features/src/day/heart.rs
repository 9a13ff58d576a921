//! The pulse over the day, at rest and on the move.

use fitprint_core::{Channel, stats};

use super::{Day, Row};

pub(super) fn describe(day: &Day<'_>, row: &mut Row<'_>) {
    let Some(mean) = day.total(Channel::HeartRate) else { return };
    row.put(format_args!("pulse"), mean);
    let Some(pulse) = day.slots(Channel::HeartRate) else { return };
    row.put_slots("pulse", &pulse);
    row.put_percentiles("pulse", &pulse.sorted(), &[0, 10, 25, 50, 75, 90, 100]);
    if let Some(steps) = day.activity() {
        for (state, pace) in
            [("still", 0.0..20.0), ("stirring", 20.0..400.0), ("walking", 400.0..f64::INFINITY)]
        {
            row.put(
                format_args!("pulse_{state}"),
                stats::mean(&pulse.at(&steps, |steps| pace.contains(&steps))),
            );
        }
    }
    if let Some(minutes) = day.minutes(Channel::HeartRate) {
        let mut beats: Vec<f64> =
            minutes.iter().filter(|bpm| !bpm.is_nan()).map(|&bpm| bpm.into()).collect();
        let mut changes: Vec<f64> =
            beats.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
        stats::sort(&mut beats);
        stats::sort(&mut changes);
        row.put_percentiles("minute_pulse", &beats, &[2, 98]);
        row.put_percentiles("pulse_change", &changes, &[50, 90]);
    }
}
