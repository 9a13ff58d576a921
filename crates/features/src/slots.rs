use std::ops::Deref;

use fitprint_core::{Aggregation, Channel, Interval};
use fitprint_windowing::Window;

/// Up to 24 numbers that describe one day, kept off the heap.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slots {
    values: [f64; 24],
    len: usize,
}

impl Slots {
    /// A channel by time of day, in `count` equal slots. A slot with no value is NaN.
    pub(crate) fn of(window: &Window<'_>, channel: Channel, count: usize) -> Self {
        let (mut sums, mut counts) = ([0.0; 24], [0_u32; 24]);
        let slot_seconds = Interval::DAY.seconds() as u32 / count as u32;
        let (first, step) = (window.start().second_of_day(), window.interval().seconds() as usize);
        let seconds = (first..Interval::DAY.seconds() as u32).step_by(step);
        for (second, &value) in seconds.zip(window.values(channel).unwrap_or_default()) {
            if !value.is_nan() {
                let slot = (second / slot_seconds) as usize;
                sums[slot] += f64::from(value);
                counts[slot] += 1;
            }
        }
        let combine = |slot: usize| match (counts[slot], channel.aggregation()) {
            (0, _) => f64::NAN,
            (_, Aggregation::Sum) => sums[slot],
            (cells, Aggregation::Mean) => sums[slot] / f64::from(cells),
        };
        (0..count).map(combine).collect()
    }

    /// Each number, changed.
    pub(crate) fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        self.iter().map(|&value| change(value)).collect()
    }

    /// Each number combined with its counterpart.
    pub(crate) fn with(&self, other: &Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        self.iter().zip(other.iter()).map(|(&a, &b)| combine(a, b)).collect()
    }

    /// The numbers whose counterpart passes a test.
    pub(crate) fn at(&self, other: &Self, keep: impl Fn(f64) -> bool) -> Self {
        self.with(other, |value, other| if keep(other) { value } else { f64::NAN }).present()
    }

    /// The finite numbers.
    pub(crate) fn present(&self) -> Self {
        self.iter().copied().filter(|value| value.is_finite()).collect()
    }

    /// The finite numbers, ascending.
    pub(crate) fn sorted(&self) -> Self {
        let mut present = self.present();
        fitprint_core::stats::sort(&mut present.values[..present.len]);
        present
    }

    /// How many numbers pass a test.
    pub(crate) fn count(&self, test: impl Fn(f64) -> bool) -> f64 {
        self.iter().filter(|&&value| test(value)).count() as f64
    }
}

impl FromIterator<f64> for Slots {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        let mut values = [f64::NAN; 24];
        let len = values.iter_mut().zip(numbers).map(|(slot, number)| *slot = number).count();
        Self { values, len }
    }
}

impl Deref for Slots {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.values[..self.len]
    }
}
