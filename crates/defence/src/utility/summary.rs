//! The statistics of a cohort that an analyst might want.

use std::collections::BTreeMap;

use fitprint_core::{Channel, stats};
use ndarray::{Axis, s};

use crate::days::{Days, mean, present, sum};
use crate::pattern::{Pattern, correlation};

/// What a cohort's worn days show. A statistic is NaN where the data cannot give it.
#[derive(Debug)]
pub(super) struct Summary {
    pub(super) channels: BTreeMap<Channel, OfChannel>,
    /// For each pair of channels, the correlation of daily totals and that of cells.
    pub(super) correlations: BTreeMap<(Channel, Channel), [f64; 2]>,
}

#[derive(Debug)]
pub(super) struct OfChannel {
    /// The daily totals, ascending.
    pub(super) totals: Vec<f64>,
    /// The mean in each hour. A coarser cell gives its mean to all of its hours.
    pub(super) hours: Vec<f64>,
    pub(super) pattern: Pattern,
}

impl Summary {
    pub(super) fn of(days: &Days) -> Self {
        let days = days.worn();
        let places = days.places();
        let totals: Vec<Vec<f32>> = places.clone().map(|place| days.totals(place)).collect();
        let cells = |place| days.values.index_axis(Axis(1), place);
        let pairs = places.clone().flat_map(|b| (0..b).map(move |a| (a, b)));
        let correlations = pairs.map(|(a, b)| {
            let daily = correlation(totals[a].iter().zip(&totals[b]));
            let by_cell =
                (days.cells() > 1).then(|| correlation(cells(a).into_iter().zip(cells(b))));
            ((days.channels[a], days.channels[b]), [daily, by_cell.unwrap_or(f64::NAN)])
        });
        let channels = places.map(|at| (days.channels[at], OfChannel::of(&days, at, &totals[at])));
        Self { channels: channels.collect(), correlations: correlations.collect() }
    }
}

impl OfChannel {
    fn of(days: &Days, place: usize, totals: &[f32]) -> Self {
        let mut sorted: Vec<f64> = present(totals).collect();
        stats::sort(&mut sorted);
        let of_hour = |hour: usize| {
            let first = hour * days.cells() / 24;
            let cells = first..((hour + 1) * days.cells() / 24).max(first + 1);
            let values = days.values.slice(s![.., place, cells]);
            // Sleep has no cell while its wearer is up, so a rare nap would pass for the rule.
            match days.channels[place].is_sleep() {
                true => sum(values).0 / values.len() as f64,
                false => mean(values),
            }
        };
        Self {
            totals: sorted,
            hours: (0..24).map(of_hour).collect(),
            pattern: Pattern::of(&days.rows, totals),
        }
    }
}
