//! How one channel's daily totals vary: by weekday, between people, and from day to day.

use fitprint_core::Interval;

use crate::days::{Day, by_id, mean, present};

/// Each statistic is NaN where the totals cannot give it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pattern {
    /// The mean on each weekday, over the mean of all days.
    pub(crate) weekdays: [f64; 7],
    /// The share of the variance that lies between ids.
    pub(crate) between: f64,
    /// The correlation of a day with the next, each less its id's mean.
    pub(crate) persistence: f64,
}

impl Pattern {
    /// `totals` has a value for each of `days`, and NaN for those to leave out.
    pub(crate) fn of(days: &[Day], totals: &[f32]) -> Self {
        let overall = mean(totals);
        let of_weekday = |weekday| {
            let on_it = days.iter().zip(totals).filter(|(day, _)| day.weekday() == weekday);
            mean(on_it.map(|(_, total)| total)) / overall
        };
        let deviations = deviations(days, totals);
        let ids = by_id(days).filter(|rows| present(&totals[rows.clone()]).next().is_some());
        let freedom = present(totals).count() - ids.count();
        let within = present(&deviations).map(|d| d * d).sum::<f64>() / freedom as f64;
        let pairs = second_days(days).map(|row| (&deviations[row - 1], &deviations[row]));
        Self {
            weekdays: std::array::from_fn(of_weekday),
            between: 1.0 - within / variance(totals),
            persistence: correlation(pairs),
        }
    }
}

/// Each total less its id's mean.
pub(crate) fn deviations(days: &[Day], totals: &[f32]) -> Vec<f32> {
    let mut deviations = totals.to_vec();
    for rows in by_id(days) {
        let own = mean(&totals[rows.clone()]) as f32;
        deviations[rows].iter_mut().for_each(|total| *total -= own);
    }
    deviations
}

/// The rows that come a day after the row before them, under the same id.
pub(crate) fn second_days(days: &[Day]) -> impl DoubleEndedIterator<Item = usize> {
    (1..days.len()).filter(|&row| {
        let (before, day) = (days[row - 1], days[row]);
        before.id == day.id && before.midnight + Interval::DAY == day.midnight
    })
}

/// The sample variance of the values that are not missing.
pub(crate) fn variance(values: &[f32]) -> f64 {
    let (centre, count) = (mean(values), present(values).count() as f64);
    present(values).map(|value| (value - centre).powi(2)).sum::<f64>() / (count - 1.0)
}

/// Pearson's correlation over the pairs with no gap, in one pass and with no copy.
pub(crate) fn correlation<'a>(pairs: impl Iterator<Item = (&'a f32, &'a f32)>) -> f64 {
    let [a, b, aa, bb, ab] = moments(pairs);
    let correlation = (ab - a * b) / ((aa - a * a) * (bb - b * b)).sqrt();
    if correlation.is_finite() { correlation } else { f64::NAN }
}

/// The means of a, b, a², b² and ab over the pairs with no gap.
pub(crate) fn moments<'a>(pairs: impl Iterator<Item = (&'a f32, &'a f32)>) -> [f64; 5] {
    let (mut sums, mut count) = ([0.0; 5], 0.0);
    for (a, b) in pairs.map(|(&a, &b)| (f64::from(a), f64::from(b))) {
        if !(a + b).is_nan() {
            sums.iter_mut().zip([a, b, a * a, b * b, a * b]).for_each(|(sum, term)| *sum += term);
            count += 1.0;
        }
    }
    sums.map(|sum| sum / count)
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn two_people_give_the_pattern_worked_by_hand() {
        let days = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(id, day)| Day::undated(id, day));
        let pattern = Pattern::of(&days, &[1.0, 3.0, 5.0, 7.0]);
        assert_eq!(pattern.weekdays[..2], [0.75, 1.25]);
        // The variance is 2 within each person, and 20/3 over all.
        assert_abs_diff_eq!(pattern.between, 0.7, epsilon = 1e-12);
        assert!(pattern.weekdays[2].is_nan() && pattern.persistence.is_nan());
    }
}
