use std::fmt::Arguments;

use fitprint_core::stats;

use crate::slots::Slots;

/// Takes each feature's name or its value, so that one piece of code defines both.
pub(super) enum Row<'a> {
    Names(&'a mut Vec<String>),
    Values(std::slice::IterMut<'a, f64>),
}

impl<'a> Row<'a> {
    pub(super) fn values(row: &'a mut [f64]) -> Self {
        Self::Values(row.iter_mut())
    }

    pub(super) fn wants_names(&self) -> bool {
        matches!(self, Self::Names(_))
    }

    /// The next feature. An infinite value, such as the logarithm of zero, is missing.
    pub(super) fn put(&mut self, name: Arguments<'_>, value: f64) {
        match self {
            Self::Names(names) => names.push(name.to_string()),
            Self::Values(cells) => {
                let cell = cells.next().expect("the channels alone decide the columns");
                *cell = if value.is_finite() { value } else { f64::NAN };
            }
        }
    }

    /// A feature for each slot of the day, named by the hour at which it starts.
    pub(super) fn put_slots(&mut self, name: &str, slots: &Slots) {
        for (slot, &value) in slots.iter().enumerate() {
            self.put(format_args!("{name}_{:02}", slot * 24 / slots.len()), value);
        }
    }

    /// A feature for each of the given percentiles of ascending values.
    pub(super) fn put_percentiles(&mut self, name: &str, sorted: &[f64], percents: &[u8]) {
        for &percent in percents {
            self.put(
                format_args!("{name}_p{percent}"),
                stats::quantile(sorted, f64::from(percent) / 100.0),
            );
        }
    }

    /// A feature for how many values lie between each edge and the next, on a square-root scale
    /// that evens out the variance of counts.
    pub(super) fn put_counts(&mut self, name: &str, sorted: &[f64], edges: &[f64]) {
        let below = |edge: f64| sorted.partition_point(|&value| value < edge);
        for (place, &low) in edges.iter().enumerate() {
            let count = edges.get(place + 1).map_or(sorted.len(), |&high| below(high)) - below(low);
            let value = if sorted.is_empty() { f64::NAN } else { (count as f64 + 0.375).sqrt() };
            self.put(format_args!("{name}_from_{low}"), value);
        }
    }
}
