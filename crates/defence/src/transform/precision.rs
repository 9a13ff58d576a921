//! Less detail in time or in value.

use fitprint_core::{Channel, Interval};
use ndarray::{Array3, Axis, s};

use crate::Result;
use crate::days::{Days, cells_in, combine};

pub(super) fn coarsen(days: Days, interval: Interval) -> Result<Days> {
    let merged = cells_in(days.interval, interval)?;
    let shape = (days.rows.len(), days.channels.len(), cells_in(interval, Interval::DAY)?);
    let values = Array3::from_shape_fn(shape, |(row, place, cell)| {
        let cells = days.values.slice(s![row, place, cell * merged..(cell + 1) * merged]);
        combine(days.channels[place], cells)
    });
    Ok(Days { interval, values, ..days })
}

pub(super) fn round(mut days: Days, channel: Channel, unit: f32) -> Days {
    if let Some(place) = days.place(channel) {
        let mut values = days.values.index_axis_mut(Axis(1), place);
        values.mapv_inplace(|value| (value / unit).round() * unit);
    }
    days
}
