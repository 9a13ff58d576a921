//! The search for a window length of Khan et al. (2020), equations 1 to 5.
//!
//! Where the paper is at odds with itself, this follows its Table 1, in which the merit is
//! `m = d − min CV` and the greatest wins; equation 5 prints the reverse. Equation 2 lacks its
//! `1/n`, which changes nothing, since equation 3 cancels any common factor.

use fitprint_core::{Aggregation, Cohort, Interval, Series, stats};
use rayon::prelude::*;
use serde::Serialize;

use crate::Window;

/// Ranks window lengths by how steady the steadiest person is, and how much people differ in that.
///
/// Each channel of a series is one feature: its mean in a window if it is a rate, else its total.
/// The search never asks whether people can be told apart, so check its choice by validation.
///
/// ```
/// use fitprint_windowing::LengthSearch;
///
/// let lengths = LengthSearch::default().lengths(fitprint_core::Interval::MINUTE);
/// assert_eq!((lengths.len(), lengths[27].to_string()), (48, "14h".into()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LengthSearch {
    /// The shortest length, and the step between lengths. By default 30 minutes.
    pub step: Interval,
    /// The longest length. By default a day.
    pub longest: Interval,
}

/// How people vary at one window length: a row of the paper's Table 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Variation {
    /// The length of a window.
    pub length: Interval,
    /// The least of the people's combined coefficients of variation, `min CV`. It is 1 or more.
    pub least: f64,
    /// The greatest less the least, `d`.
    pub spread: f64,
    /// The spread less the least, `m`.
    pub merit: f64,
}

impl Default for LengthSearch {
    fn default() -> Self {
        const HALF_HOUR: Interval = Interval::from_minutes(30).unwrap();
        Self { step: HALF_HOUR, longest: Interval::DAY }
    }
}

impl LengthSearch {
    /// The lengths to try, ascending: those that are whole numbers of `cell`s.
    pub fn lengths(&self, cell: Interval) -> Vec<Interval> {
        (self.step.seconds()..=self.longest.seconds())
            .step_by(self.step.seconds() as usize)
            .filter_map(|seconds| Interval::from_seconds(seconds as u32))
            .filter(|&length| cell.count_in(length).is_some())
            .collect()
    }

    /// Ranks the lengths, best first, on the back-to-back windows that `keep` accepts. It is given
    /// each window with its person's place in the cohort.
    ///
    /// A person counts at a length if they have two windows, and two channels that vary unequally.
    /// A length at which fewer than two people count is left out.
    pub fn run(
        &self,
        cohort: &Cohort<Series>,
        keep: impl Fn(usize, &Window<'_>) -> bool + Sync,
    ) -> Vec<Variation> {
        let of_person = |(person, series)| self.combined(series, |window| keep(person, window));
        let mut combined: Vec<(Interval, f64)> =
            cohort.values().par_iter().enumerate().flat_map_iter(of_person).collect();
        combined.sort_by_key(|&(length, _)| length);

        let compare = |people: &[(Interval, f64)]| {
            let (least, greatest) = stats::range(&Vec::from_iter(people.iter().map(|own| own.1)));
            let spread = greatest - least;
            Variation { length: people[0].0, least, spread, merit: spread - least }
        };
        let by_length = combined.chunk_by(|a, b| a.0 == b.0).filter(|people| people.len() >= 2);
        let mut ranked: Vec<Variation> = by_length.map(compare).collect();
        ranked.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        ranked
    }

    /// One person's combined coefficient of variation at each length where they have one.
    fn combined(
        &self,
        series: &Series,
        keep: impl Fn(&Window<'_>) -> bool,
    ) -> Vec<(Interval, f64)> {
        let lengths = self.lengths(series.interval());
        let Some(&block) = lengths.first() else { return Vec::new() };
        let cells = (block.seconds() / series.interval().seconds()) as usize;
        let channels: Vec<Blocks> = series
            .columns()
            .map(|(channel, column)| Blocks::new(column.values(), cells, channel.aggregation()))
            .collect();

        // The lengths are the multiples of the first.
        let at_length = |(length, blocks): (Interval, usize)| {
            let start = |first: usize| series.time(first * cells);
            let firsts: Vec<usize> = (0..series.len() / cells / blocks)
                .map(|window| window * blocks)
                .filter(|&first| keep(&Window::new(series, &(start(first)..start(first) + length))))
                .collect();
            let coefficients = channels.iter().filter_map(|channel| {
                let features = firsts.iter().filter_map(|&first| channel.feature(first, blocks));
                coefficient_of_variation(&features.collect::<Vec<_>>())
            });
            Some((length, normalised_sum(&coefficients.collect::<Vec<_>>())?))
        };
        lengths.into_iter().zip(1..).filter_map(at_length).collect()
    }
}

/// A channel added up over the shortest windows, so that its cells are read once, not 48 times.
struct Blocks {
    sums_and_counts: Vec<(f64, u32)>,
    aggregation: Aggregation,
}

impl Blocks {
    fn new(values: &[f32], cells: usize, aggregation: Aggregation) -> Self {
        let add_up = |block: &[f32]| {
            let present = block.iter().filter(|value| !value.is_nan());
            present.fold((0.0, 0), |(sum, count), &value| (sum + f64::from(value), count + 1))
        };
        Self { sums_and_counts: values.chunks_exact(cells).map(add_up).collect(), aggregation }
    }

    /// The total or the mean of some blocks. No values have a total, but no mean.
    fn feature(&self, first: usize, blocks: usize) -> Option<f64> {
        let window = self.sums_and_counts[first..first + blocks].iter();
        let (sum, count) = window.fold((0.0, 0), |all, block| (all.0 + block.0, all.1 + block.1));
        match self.aggregation {
            Aggregation::Sum => Some(sum),
            Aggregation::Mean => (count > 0).then(|| sum / f64::from(count)),
        }
    }
}

/// Equations 1 and 2. A feature that is never above zero has none.
fn coefficient_of_variation(values: &[f64]) -> Option<f64> {
    let mean = stats::mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (values.len() >= 2 && mean > 0.0).then(|| (squares / values.len() as f64).sqrt() / mean)
}

/// Equations 3 and 4.
fn normalised_sum(coefficients: &[f64]) -> Option<f64> {
    let (least, greatest) = stats::range(coefficients);
    let normalised = coefficients.iter().map(|value| (value - least) / (greatest - least));
    (greatest > least).then(|| normalised.sum())
}

#[cfg(test)]
mod tests {
    use fitprint_core::{Channel, WallTime};

    use super::*;

    const UP_TO_TWO_HOURS: LengthSearch =
        LengthSearch { step: Interval::HOUR, longest: Interval::from_minutes(120).unwrap() };

    /// Two people with a steady pulse, the same steps and no deep sleep, who differ in light sleep.
    fn cohort() -> Cohort<Series> {
        let person = |id: &str, light: [f32; 4]| {
            let mut series = Series::new(WallTime::from_seconds(0), Interval::HOUR, 4);
            series.insert(Channel::HeartRate, vec![60.0, f32::NAN, 60.0, 60.0]).unwrap();
            series.insert(Channel::Steps, vec![0.0, f32::NAN, 8.0, 8.0]).unwrap();
            series.insert(Channel::SleepDeep, vec![0.0; 4]).unwrap();
            series.insert(Channel::SleepLight, light.to_vec()).unwrap();
            (id.into(), series)
        };
        Cohort::from_iter([person("a", [1.0, 3.0, 1.0, 3.0]), person("b", [1.0, 1.0, 7.0, 7.0])])
    }

    #[test]
    fn a_small_table_matches_the_equations_worked_by_hand() {
        // Pulse and steps have CVs of 0 and 1. Light sleep has 0.75 for b; for a it has 0.5 by
        // the hour, and 0 by two hours.
        let rows = UP_TO_TWO_HOURS.run(&cohort(), |_, _| true);
        let rows = rows.iter().map(|row| (row.length.minutes(), row.least, row.spread, row.merit));
        assert!(rows.eq([(120.0, 1.0, 0.75, -0.25), (60.0, 1.5, 0.25, -1.25)]));
    }

    #[test]
    fn a_length_needs_two_people_with_two_windows() {
        let first_three_hours = UP_TO_TWO_HOURS.run(&cohort(), |_, window| window.cells().end <= 3);
        assert!(first_three_hours.iter().map(|row| row.length).eq([Interval::HOUR]));
        assert_eq!(UP_TO_TWO_HOURS.run(&cohort(), |person, _| person == 0), []);
    }

    #[test]
    fn an_hourly_grid_is_searched_by_whole_hours() {
        let lengths = LengthSearch::default().lengths(Interval::HOUR);
        assert!(
            lengths.iter().map(|length| length.minutes()).eq((1..=24).map(|h| f64::from(60 * h)))
        );
    }
}
