//! Ways to turn a day into a point, each of which sees through another kind of alteration.

use fitprint_core::{Aggregation, Channel, Interval};
use fitprint_features::DayFeatures;
use fitprint_windowing::Window;
use linfa_linalg::eigh::EighInto;
use ndarray::{Array1, Array2, Array3, ArrayView2, ArrayView3, ArrayViewMut1, Axis, Zip, s};
use rayon::prelude::*;

/// Finer cells are merged: quarters of an hour tell days apart nearly as well as minutes do.
const MOST_CELLS: usize = 96;
/// The fewest cells that have a shape.
const LEAST_SHAPE: usize = 6;
/// Enough days to learn how they vary.
const SAMPLE_DAYS: usize = 8_192;

/// Lays days out by row, channel and cell, with each channel in units of its own spread.
pub(super) struct Layout {
    channels: Vec<Channel>,
    cells: usize,
    /// For each channel, what stands in for a gap, and the spread.
    scales: Vec<(f32, f32)>,
    /// For each channel, the least difference that the data records, in units of the spread.
    grains: Vec<f32>,
}

impl Layout {
    /// Takes the scales from true days, and returns those days laid out.
    pub(super) fn fit(features: &DayFeatures, days: &[Window<'_>]) -> (Self, Array3<f32>) {
        let coarsest = features.channels.values().max().copied().unwrap_or(Interval::DAY);
        let cells = coarsest.count_in(Interval::DAY).unwrap_or(1).min(MOST_CELLS);
        let channels: Vec<Channel> = features.channels.keys().copied().collect();
        let mut layout = Self { channels, cells, scales: Vec::new(), grains: Vec::new() };
        let mut values = layout.read(days);
        for (channel, own) in layout.channels.iter().zip(values.axis_iter(Axis(1))) {
            let present = || own.iter().filter(|value| !value.is_nan());
            let mean = super::mean(present().map(|&value| value.into()));
            let variance = super::mean(present().map(|&value| (f64::from(value) - mean).powi(2)));
            let spread = if variance > 0.0 { variance.sqrt() as f32 } else { 1.0 };
            let gap = if channel.aggregation() == Aggregation::Mean { mean as f32 } else { 0.0 };
            let grain = if present().all(|value| value.fract() == 0.0) { 1.0 } else { 0.01 };
            layout.scales.push((gap, spread));
            layout.grains.push(grain / spread);
        }
        layout.scale(&mut values);
        (layout, values)
    }

    pub(super) fn apply(&self, days: &[Window<'_>]) -> Array3<f32> {
        let mut values = self.read(days);
        self.scale(&mut values);
        values
    }

    fn read(&self, days: &[Window<'_>]) -> Array3<f32> {
        let mut values = Array3::from_elem((days.len(), self.channels.len(), self.cells), f32::NAN);
        Zip::from(values.outer_iter_mut()).and(days).par_for_each(|mut row, day| {
            let (first, step) = (day.start().second_of_day(), day.interval().seconds() as usize);
            for (&channel, mut cells) in self.channels.iter().zip(row.outer_iter_mut()) {
                let mut counts = [0.0; MOST_CELLS];
                let timed =
                    (first as usize..).step_by(step).zip(day.values(channel).unwrap_or_default());
                for (second, &value) in timed.filter(|(_, value)| !value.is_nan()) {
                    let cell = second * self.cells / Interval::DAY.seconds() as usize;
                    counts[cell] += 1.0;
                    cells[cell] = match channel.aggregation() {
                        _ if counts[cell] == 1.0 => value,
                        Aggregation::Sum => cells[cell] + value,
                        Aggregation::Mean => cells[cell] + (value - cells[cell]) / counts[cell],
                    };
                }
            }
        });
        values
    }

    fn scale(&self, values: &mut Array3<f32>) {
        for (mut own, &(gap, spread)) in values.axis_iter_mut(Axis(1)).zip(&self.scales) {
            own.par_mapv_inplace(|value| {
                (if value.is_nan() { gap } else { value }).max(0.0) / spread
            });
        }
    }

    /// The views that these channels and cells allow, the likeliest to succeed first.
    pub(super) fn views(&self) -> Vec<View> {
        let mut views = vec![View::Roots, View::Centred];
        let alone = (0..self.channels.len()).filter(|&place| !self.channels[place].is_sleep());
        if self.cells >= LEAST_SHAPE {
            views.extend(alone.map(View::Shape));
        } else if self.channels.len() > 1 {
            views.extend(alone.map(View::Alone));
        }
        if self.cells > 1 {
            views.extend([View::Direction, View::Whitened, View::Sorted, View::Totals]);
        }
        views
    }

    /// The squared distance below which a view cannot tell days apart. Without it, two days with
    /// the same whole number of steps would look infinitely closer than chance.
    pub(super) fn resolution(&self, view: View, days: ArrayView3<'_, f32>) -> f64 {
        let some = days.slice(s![..;days.len_of(Axis(0)).div_ceil(64), .., ..]);
        let mut nudged = some.to_owned();
        for (mut own, grain) in nudged.axis_iter_mut(Axis(1)).zip(&self.grains) {
            own.mapv_inplace(|value| if value > 0.0 { value + grain / 4.0 } else { value });
        }
        let squares = (view.points(some) - view.points(nudged.view())).pow2().sum();
        (f64::from(squares) / some.len_of(Axis(0)) as f64).max(1e-20)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    /// Square roots, which suit jitter that grows with the value.
    Roots,
    /// Values less their own side's means, which suits added noise and the bias of clipping it.
    Centred,
    /// Which way a day departs from its side's mean, however far. Under heavy noise, the nearest
    /// day would always be a quiet one.
    Direction,
    /// The same with more weight on the ways in which days seldom vary, which averaging keeps.
    Whitened,
    /// One channel's ups and downs, whatever it was scaled by and whatever befell the others.
    Shape(usize),
    /// One channel, where days have too few cells for a shape.
    Alone(usize),
    /// Each channel's values in order of size, for cells that were moved within the day.
    Sorted,
    /// Daily totals, for cells that were made up to fit them.
    Totals,
}

impl View {
    /// The points of the original, the release and what was held out.
    pub(super) fn of_sides(self, sides: &[Array3<f32>; 3]) -> [Array2<f32>; 3] {
        let mut sides = sides.each_ref().map(|days| self.points(days.view()));
        if matches!(self, Self::Centred | Self::Direction | Self::Whitened) {
            let [true_mean, released_mean] = [0, 1].map(|side| mean_point(&sides[side]));
            for (points, mean) in sides.iter_mut().zip([&true_mean, &released_mean, &true_mean]) {
                *points -= mean;
            }
        }
        if matches!(self, Self::Direction | Self::Whitened) {
            let whitening = (self == Self::Whitened).then(|| whitening([&sides[0], &sides[2]]));
            for points in &mut sides {
                points.axis_chunks_iter_mut(Axis(0), 1_024).into_par_iter().for_each(|mut some| {
                    if let Some(whitening) = &whitening {
                        some.assign(&some.dot(whitening));
                    }
                    some.outer_iter_mut().for_each(to_unit_length);
                });
            }
        }
        sides
    }

    /// A row for each day, yet to be centred.
    fn points(self, days: ArrayView3<'_, f32>) -> Array2<f32> {
        let (rows, channels, cells) = days.dim();
        let width = match self {
            Self::Shape(_) | Self::Alone(_) => cells,
            Self::Totals => channels,
            _ => channels * cells,
        };
        let mut points = Array2::zeros((rows, width));
        Zip::from(points.outer_iter_mut())
            .and(days.outer_iter())
            .par_for_each(|point, day| self.write(day, point));
        points
    }

    fn write(self, day: ArrayView2<'_, f32>, mut point: ArrayViewMut1<'_, f32>) {
        match self {
            Self::Shape(place) | Self::Alone(place) => point.assign(&day.row(place)),
            Self::Totals => point.assign(&day.sum_axis(Axis(1))),
            _ => point.assign(&day.flatten()),
        }
        if !matches!(self, Self::Centred | Self::Direction) {
            point.mapv_inplace(f32::sqrt);
        }
        match self {
            Self::Shape(_) => {
                point -= point.sum() / point.len() as f32;
                to_unit_length(point);
            }
            Self::Sorted => {
                let values = point.as_slice_mut().expect("a row of a new array is contiguous");
                values
                    .chunks_mut(day.ncols())
                    .for_each(|own| own.sort_unstable_by_key(|v| v.to_bits()));
            }
            _ => {}
        }
    }
}

fn mean_point(points: &Array2<f32>) -> Array1<f32> {
    points.sum_axis(Axis(0)) / points.nrows().max(1) as f32
}

fn to_unit_length(mut point: ArrayViewMut1<'_, f32>) {
    point /= point.dot(&point).sqrt().max(1e-3);
}

/// The matrix that gives centred points about the same spread in every direction.
fn whitening(sides: [&Array2<f32>; 2]) -> Array2<f32> {
    let step = (sides[0].nrows() + sides[1].nrows()).div_ceil(SAMPLE_DAYS);
    let [some, more] = sides.map(|points| points.slice(s![..;step, ..]));
    let count = (some.nrows() + more.nrows()) as f64;
    let covariance = (some.t().dot(&some) + more.t().dot(&more)).mapv(f64::from) / count;
    let spreads = (covariance.diag().sqrt() + 0.01).insert_axis(Axis(1));
    let correlations = covariance / &spreads / spreads.t();
    let (variances, axes) = correlations.eigh_into().expect("a covariance matrix is square");
    (axes / spreads / (variances + 0.02).sqrt()).mapv(|weight| weight as f32)
}
