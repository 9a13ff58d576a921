//! The statistics of a cohort that an analyst might want.

use std::collections::BTreeMap;

use fitprint_core::{Channel, Interval, stats};
use ndarray::{Axis, s};

use crate::days::{Days, mean, present};

/// What a cohort's worn days show. A statistic is NaN where the data cannot give it.
#[derive(Debug)]
pub(crate) struct Summary {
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
    /// The mean on each weekday, over the mean of all days.
    pub(super) weekdays: Vec<f64>,
    /// The share of the totals' variance that lies between ids.
    pub(super) between: f64,
    /// The correlation of a day with the next, each less its id's mean.
    pub(super) persistence: f64,
}

impl Summary {
    pub(crate) fn of(days: &Days) -> Self {
        let days = days.worn();
        let places = 0..days.channels.len();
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
        let overall = stats::mean(&sorted);

        let of_hour = |hour: usize| {
            let first = hour * days.cells() / 24;
            let cells = first..((hour + 1) * days.cells() / 24).max(first + 1);
            mean(days.values.slice(s![.., place, cells]))
        };
        let of_weekday = |weekday| {
            let on_it = days.rows.iter().zip(totals).filter(|(day, _)| day.weekday() == weekday);
            mean(on_it.map(|(_, total)| total)) / overall
        };

        let (mut deviations, mut ids) = (totals.to_vec(), 0);
        for rows in days.by_id() {
            let own = mean(&totals[rows.clone()]) as f32;
            deviations[rows].iter_mut().for_each(|total| *total -= own);
            ids += usize::from(!own.is_nan());
        }
        let within = present(&deviations).map(|d| d * d).sum::<f64>() / (sorted.len() - ids) as f64;
        let follows = |&row: &usize| {
            let (before, day) = (days.rows[row - 1], days.rows[row]);
            before.id == day.id && before.midnight + Interval::DAY == day.midnight
        };
        let next_days = (1..totals.len()).filter(follows);
        Self {
            hours: (0..24).map(of_hour).collect(),
            weekdays: (0..7).map(of_weekday).collect(),
            between: 1.0 - within / stats::standard_deviation(&sorted).powi(2),
            persistence: correlation(next_days.map(|row| (&deviations[row - 1], &deviations[row]))),
            totals: sorted,
        }
    }
}

/// Pearson's correlation over the pairs with no gap, in one pass and with no copy.
fn correlation<'a>(pairs: impl Iterator<Item = (&'a f32, &'a f32)>) -> f64 {
    let mut sums = [0.0; 6];
    for (a, b) in
        pairs.map(|(&a, &b)| (f64::from(a), f64::from(b))).filter(|(a, b)| !(a + b).is_nan())
    {
        sums.iter_mut().zip([1.0, a, b, a * a, b * b, a * b]).for_each(|(sum, term)| *sum += term);
    }
    let [n, a, b, aa, bb, ab] = sums;
    let correlation = (n * ab - a * b) / ((n * aa - a * a) * (n * bb - b * b)).sqrt();
    if correlation.is_finite() { correlation } else { f64::NAN }
}
