//! How long the wearer sleeps, in which stages, and when.

use fitprint_core::Channel;

use super::{Day, Row};

pub(super) fn describe(day: &Day<'_>, row: &mut Row<'_>) {
    for stage in Channel::SLEEP {
        if let Some(minutes) = day.total(stage) {
            row.put(format_args!("{stage}_root"), minutes.sqrt());
        }
    }
    let add = |a: f64, b: f64| if a.is_nan() { b } else { a + b.max(0.0) };
    let stages = Channel::SLEEP.into_iter().filter_map(|stage| day.slots(stage));
    if let Some(in_bed) = stages.reduce(|sum, stage| sum.with(&stage, add)) {
        row.put_slots("in_bed", &in_bed);
    }
}
