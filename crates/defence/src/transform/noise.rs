//! The Laplace mechanism (Dwork, McSherry, Nissim and Smith 2006), with a day as the unit.
//!
//! The bounds are fixed, since bounds read from the data would spend privacy of their own. The
//! channels share ε equally. It covers a day's values, not its date nor which cells are missing.

use fitprint_core::Channel;
use ndarray::{ArrayViewMut1, Axis};
use rand::{RngExt, rngs::StdRng};
use rand_distr::Exp1;

use crate::days::{Days, sum};

/// What a day of one channel is clipped to.
#[derive(Debug, Clone, Copy)]
enum Bounds {
    /// The day's cells sum to this at most.
    Total(f32),
    /// Each cell lies in this range.
    Cell(f32, f32),
}

impl Bounds {
    fn of(channel: Channel) -> Self {
        match channel {
            Channel::Steps => Self::Total(30_000.0),
            Channel::Distance => Self::Total(25_000.0),
            Channel::Calories => Self::Total(5_000.0),
            Channel::HeartRate => Self::Cell(40.0, 180.0),
            _ => Self::Total(600.0),
        }
    }

    fn clip(self, mut day: ArrayViewMut1<'_, f32>) {
        match self {
            Self::Total(most) => day *= (most / sum(&day).0 as f32).min(1.0),
            Self::Cell(low, high) => day.mapv_inplace(|value| value.clamp(low, high)),
        }
    }

    /// The greatest L1 distance between two clipped days.
    fn sensitivity(self, cells: usize) -> f64 {
        match self {
            // Two days can spend their totals in different cells, if there are two.
            Self::Total(most) => f64::from(most) * cells.min(2) as f64,
            Self::Cell(low, high) => f64::from(high - low) * cells as f64,
        }
    }
}

pub(super) fn laplace(mut days: Days, epsilon: f64, generator: &mut StdRng) -> Days {
    let (cells, share) = (days.cells(), epsilon / days.channels.len() as f64);
    for (&channel, mut values) in days.channels.iter().zip(days.values.axis_iter_mut(Axis(1))) {
        let bounds = Bounds::of(channel);
        values.outer_iter_mut().for_each(|day| bounds.clip(day));
        let scale = bounds.sensitivity(cells) / share;
        for value in &mut values {
            let noise = generator.sample::<f64, _>(Exp1) - generator.sample::<f64, _>(Exp1);
            *value += (scale * noise) as f32;
        }
        let (low, high) = match bounds {
            Bounds::Total(most) => (0.0, most),
            Bounds::Cell(low, high) => (low, high),
        };
        values.mapv_inplace(|value| value.clamp(low, high));
    }
    days.settle()
}
