//! What a release is still good for.

mod summary;

use fitprint_core::{Channel, Cohort, Series, stats};
use serde::Serialize;

use self::summary::{OfChannel, Summary};
use crate::{Result, days::Days};

/// An error of this many tolerances leaves nothing of an analysis.
const WORTHLESS: f64 = 5.0;

/// Something that an analyst might want from the data. All are taken over worn days.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Analysis {
    /// The mean daily total. The error is relative.
    Mean,
    /// The standard deviation of daily totals. The error is relative.
    Spread,
    /// The distribution of daily totals. The error is the Kolmogorov-Smirnov distance.
    Distribution,
    /// The mean in each hour. The error is 1 less the two profiles' correlation.
    TimeOfDay,
    /// Each weekday's mean over that of all days. The error is the greatest difference.
    Weekday,
    /// The correlation of two channels. The error is the greater of that by day and by cell.
    Correlation,
    /// The share of the variance of daily totals that lies between people.
    BetweenPeople,
    /// The correlation of a person's day with their next.
    Persistence,
}

impl Analysis {
    /// Every analysis.
    pub const ALL: [Self; 8] = [
        Self::Mean,
        Self::Spread,
        Self::Distribution,
        Self::TimeOfDay,
        Self::Weekday,
        Self::Correlation,
        Self::BetweenPeople,
        Self::Persistence,
    ];

    /// The greatest error at which the analysis counts as valid.
    pub fn tolerance(self) -> f64 {
        match self {
            Self::TimeOfDay => 0.01,
            Self::Mean => 0.02,
            Self::Distribution | Self::Weekday | Self::Correlation => 0.05,
            Self::Spread | Self::BetweenPeople | Self::Persistence => 0.1,
        }
    }

    /// Its name in plain words.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Mean => "Daily means",
            Self::Spread => "Spread of daily totals",
            Self::Distribution => "Distribution of daily totals",
            Self::TimeOfDay => "Time-of-day profile",
            Self::Weekday => "Weekday profile",
            Self::Correlation => "Correlations between channels",
            Self::BetweenPeople => "Differences between people",
            Self::Persistence => "Day-to-day persistence",
        }
    }

    /// The error for one channel; NaN if a side cannot give the statistic.
    fn error(self, original: &OfChannel, released: &OfChannel) -> f64 {
        let relative =
            |of: fn(&[f64]) -> f64| (of(&released.totals) / of(&original.totals) - 1.0).abs();
        let (theirs, ours) = (original.pattern, released.pattern);
        match self {
            Self::Mean => relative(stats::mean),
            Self::Spread => relative(stats::standard_deviation),
            Self::Distribution => greatest_gap(&original.totals, &released.totals),
            Self::TimeOfDay => {
                let both = original.hours.iter().zip(&released.hours);
                let (a, b): (Vec<f64>, Vec<f64>) = both.filter(|(a, _)| !a.is_nan()).unzip();
                let (low, high) = stats::range(&b);
                if low < high { (1.0 - stats::correlation(&a, &b)).abs() } else { f64::NAN }
            }
            Self::Weekday => greatest_difference(&theirs.weekdays, &ours.weekdays),
            Self::BetweenPeople => (theirs.between - ours.between).abs(),
            Self::Persistence => (theirs.persistence - ours.persistence).abs(),
            Self::Correlation => f64::NAN,
        }
    }
}

/// How far one analysis of one channel, or pair of channels, is off.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Measure {
    /// What was compared.
    pub analysis: Analysis,
    /// Of which channels.
    pub channels: Vec<Channel>,
    /// The error, or `None` if the release does not allow the analysis at all.
    pub error: Option<f64>,
    /// Whether the error is within the analysis's [`tolerance`](Analysis::tolerance).
    pub valid: bool,
}

impl Measure {
    fn new(analysis: Analysis, channels: Vec<Channel>, error: Option<f64>) -> Self {
        let error = error.filter(|error| error.is_finite());
        Self { analysis, channels, error, valid: error.is_some_and(|e| e <= analysis.tolerance()) }
    }

    /// From 1 for no error down to 0 at five times the tolerance.
    pub fn score(&self) -> f64 {
        let lost = |error: f64| error / (WORTHLESS * self.analysis.tolerance());
        self.error.map_or(0.0, |error| (1.0 - lost(error)).max(0.0))
    }
}

/// A release compared with its original. It holds errors only, and none of the data's values.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Utility {
    /// From 0 to 1: the mean over the analyses of their measures' mean [`score`](Measure::score).
    pub score: f64,
    /// Every analysis that the original allows.
    pub measures: Vec<Measure>,
}

impl Utility {
    /// Compares a release with its original.
    ///
    /// # Errors
    /// If either has no values, or is not on one grid that divides a day.
    pub fn of(original: &Cohort<Series>, release: &Cohort<Series>) -> Result<Self> {
        Ok(Self::between(&Days::of(original)?, &Days::of(release)?))
    }

    pub(crate) fn between(original: &Days, release: &Days) -> Self {
        let (original, release) = rayon::join(|| Summary::of(original), || Summary::of(release));
        let mut measures = Vec::new();
        for analysis in Analysis::ALL {
            for (&channel, own) in &original.channels {
                if analysis.error(own, own).is_finite() {
                    let error = release.channels.get(&channel).map(|new| analysis.error(own, new));
                    measures.push(Measure::new(analysis, vec![channel], error));
                }
            }
        }
        for (pair, own) in original.correlations.iter().filter(|(_, own)| own[0].is_finite()) {
            let error = release.correlations.get(pair).map(|new| greatest_difference(own, new));
            measures.push(Measure::new(Analysis::Correlation, vec![pair.0, pair.1], error));
        }
        let of_analysis =
            |alike: &[Measure]| alike.iter().map(Measure::score).sum::<f64>() / alike.len() as f64;
        let scores: Vec<f64> =
            measures.chunk_by(|a, b| a.analysis == b.analysis).map(of_analysis).collect();
        Self { score: stats::mean(&scores).max(0.0), measures }
    }

    /// The measures of one analysis.
    pub fn measures_of(&self, analysis: Analysis) -> impl Iterator<Item = &Measure> + Clone {
        self.measures.iter().filter(move |measure| measure.analysis == analysis)
    }
}

/// The greatest difference where the original has a number; infinite if the release has none there.
fn greatest_difference(original: &[f64], released: &[f64]) -> f64 {
    let known = original.iter().zip(released).filter(|(original, _)| !original.is_nan());
    known.map(|(a, b)| (a - b).abs().min(f64::INFINITY)).fold(f64::NAN, f64::max)
}

/// The Kolmogorov-Smirnov distance between two ascending samples.
fn greatest_gap(a: &[f64], b: &[f64]) -> f64 {
    let up_to = |sample: &[f64], value| {
        sample.partition_point(|&held| held <= value) as f64 / sample.len() as f64
    };
    a.iter()
        .chain(b)
        .map(|&value| (up_to(a, value) - up_to(b, value)).abs())
        .fold(f64::NAN, f64::max)
}
