//! The distribution of one variable, smoothed so that it holds nobody's own value.

use fitprint_core::stats;
use ndarray::{ArrayView1, ArrayViewMut1, Axis};
use rayon::prelude::*;

use crate::days::{Days, combine, present};

/// The fewest values behind a knot, so that no extreme day is given back as it was.
const LEAST_BIN: usize = 10;
const MOST_KNOTS: usize = 500;

/// The means of equally full bins of the sorted values.
#[derive(Debug)]
pub(super) struct Marginal(Vec<f64>);

impl Marginal {
    pub(super) fn of(values: ArrayView1<'_, f32>) -> Self {
        let mut sorted: Vec<f64> = present(values).collect();
        stats::sort(&mut sorted);
        let knots = (sorted.len() / LEAST_BIN).clamp(1, MOST_KNOTS);
        let edge = |knot: usize| knot * sorted.len() / knots;
        Self((0..knots).map(|knot| stats::mean(&sorted[edge(knot)..edge(knot + 1)])).collect())
    }

    /// Gives values this distribution, keeping their order, their ties and their gaps. If it was
    /// made of no values, they all become gaps.
    pub(super) fn impose(&self, values: ArrayViewMut1<'_, f32>) {
        let knots = self.0.len() as f64;
        // A knot stands for the middle of its bin.
        let stretch = |share: f64| (share * knots - 0.5) / (knots - 1.0).max(1.0);
        by_rank(values, |share| stats::quantile(&self.0, stretch(share)));
    }
}

/// Replaces each value with a function of the share of values below it, counting ties half.
pub(super) fn by_rank(mut values: ArrayViewMut1<'_, f32>, of_share: impl Fn(f64) -> f64) {
    let numbered = values.iter().copied().zip(0u32..);
    let mut sorted: Vec<(f32, u32)> = numbered.filter(|(value, _)| !value.is_nan()).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut below = 0.0;
    for tied in sorted.chunk_by(|a, b| a.0 == b.0) {
        let count = tied.len() as f64;
        let value = of_share((below + count / 2.0) / sorted.len() as f64) as f32;
        tied.iter().for_each(|&(_, at)| values[at as usize] = value);
        below += count;
    }
}

/// For each channel, the distribution of its daily totals and of each of its cells.
#[derive(Debug)]
pub(super) struct Marginals(Vec<(Marginal, Vec<Marginal>)>);

impl Marginals {
    pub(super) fn of(days: &Days) -> Self {
        let of_channel = |place| {
            let values = days.values.index_axis(Axis(1), place);
            let cells = values.axis_iter(Axis(1)).into_par_iter().map(Marginal::of);
            (Marginal::of(days.totals(place)[..].into()), cells.collect())
        };
        Self(days.places().map(of_channel).collect())
    }

    /// Gives one channel's cells their distributions, and then its daily totals theirs.
    pub(super) fn restore(&self, days: &mut Days, place: usize) {
        let (of_totals, of_cells) = &self.0[place];
        let mut totals = days.totals(place);
        of_totals.impose(totals[..].as_mut().into());
        let mut values = days.values.index_axis_mut(Axis(1), place);
        let cells = values.axis_iter_mut(Axis(1)).into_par_iter();
        cells.zip(of_cells).for_each(|(cell, marginal)| marginal.impose(cell));
        scale_to_totals(days, place, totals[..].into());
    }
}

/// Scales each day of the channel at `place` to its total.
pub(super) fn scale_to_totals(days: &mut Days, place: usize, totals: ArrayView1<'_, f32>) {
    let mut values = days.values.index_axis_mut(Axis(1), place);
    for (mut day, total) in values.outer_iter_mut().zip(totals) {
        let own = combine(days.channels[place], day.view());
        day *= total / own.max(1e-6);
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array1, array};

    use super::*;

    #[test]
    fn the_extremes_are_never_given_back() {
        // Two bins, with means of 4.5 and 14.5 at shares of a quarter and three quarters.
        let marginal = Marginal::of(Array1::range(0.0, 20.0, 1.0).view());
        let mut values = array![9.0, -3.0, f32::NAN, 2.0, 2.0];
        marginal.impose(values.view_mut());
        assert_eq!(format!("{values}"), "[14.5, 4.5, NaN, 9.5, 9.5]");
    }
}
