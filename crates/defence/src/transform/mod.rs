//! The steps that a [`Defence`](crate::Defence) is made of.

mod average;
mod calendar;
mod constants;
mod copula;
mod factor;
mod imprint;
mod marginal;
mod noise;
mod precision;
mod synthesis;
mod totals;

use std::{fmt, str::FromStr};

use fitprint_core::{Channel, Error as CoreError, Interval};
use rand::rngs::StdRng;

pub(crate) use self::imprint::imprint;
use crate::{Error, Result, days::Days};

/// A model of whole days takes quarters of an hour at the finest.
const MOST_MODELLED_CELLS: usize = 96;

/// One change to a cohort.
///
/// `Display` and `FromStr` use the spelling that each variant's description starts with.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Transform {
    /// `drop=calories`: leaves a channel out.
    Drop(Channel),
    /// `common-stride`: distance becomes steps times the cohort's mean stride.
    CommonStride,
    /// `common-resting-rate`: scales each id's calories to the cohort's mean resting rate.
    CommonRestingRate,
    /// `coarsen=1d`: merges cells into longer ones.
    Coarsen(Interval),
    /// `round=steps:100`: rounds a channel to multiples of a unit.
    Round(Channel, f32),
    /// `hide-dates`: gives every id the same whole weeks of a made-up calendar. Weekdays are kept.
    /// Days beyond those weeks, and ids with too few, are left out.
    HideDates,
    /// `laplace=50`: clips each day to fixed bounds and adds Laplace noise, at this ε for a day.
    Laplace(f64),
    /// `average-people=5`: averages groups of at least this many people, pairing their days at random
    /// by weekday. A cell with fewer real contributors is left out.
    AveragePeople(usize),
    /// `average-days=10`: averages similar days of this many different people, then restores the
    /// spread that averaging lost. Each average has an id of its own.
    AverageDays(usize),
    /// `synthesise`: replaces everyone with people drawn from a model of the cohort.
    Synthesise,
}

impl Transform {
    /// What the transform does, in plain words that start in lower case.
    pub fn describe(self) -> String {
        let words = |channel: Channel| channel.name().replace('_', " ");
        match self {
            Self::Drop(channel) => format!("no {}", words(channel)),
            Self::CommonStride => "one stride for all".into(),
            Self::CommonRestingRate => "one resting rate for all".into(),
            Self::Coarsen(Interval::DAY) => "daily totals".into(),
            Self::Coarsen(interval) => format!("one value every {interval}"),
            Self::Round(channel, unit) => format!("{} rounded to {unit}", words(channel)),
            Self::HideDates => "dates hidden".into(),
            Self::Laplace(epsilon) => format!("Laplace noise at ε = {epsilon} a day"),
            Self::AveragePeople(k) => format!("averages of {k} people"),
            Self::AverageDays(k) => format!("averages of {k} similar days"),
            Self::Synthesise => "synthetic people".into(),
        }
    }

    /// Whether the values that it gives depend on random draws.
    pub fn is_random(self) -> bool {
        matches!(
            self,
            Self::Laplace(_) | Self::AveragePeople(_) | Self::AverageDays(_) | Self::Synthesise
        )
    }

    pub(crate) fn check(self) -> Result<(), CoreError> {
        let positive = |name, value: f64| {
            CoreError::check_setting(value.is_normal() && value > 0.0, name, "a number above 0")
        };
        match self {
            Self::Round(_, unit) => positive("round", unit.into()),
            Self::Laplace(epsilon) => positive("laplace", epsilon),
            Self::AveragePeople(k) | Self::AverageDays(k) => {
                CoreError::check_setting(k >= 2, "average", "of 2 or more")
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn apply(self, days: Days, generator: &mut StdRng) -> Result<Days> {
        self.check()?;
        let days = match self {
            Self::Drop(channel) => days.keep_channels(|days, at| days.channels[at] != channel),
            Self::CommonStride => constants::common_stride(days),
            Self::CommonRestingRate => constants::common_resting_rate(days),
            Self::Coarsen(interval) => precision::coarsen(days, interval)?,
            Self::Round(channel, unit) => precision::round(days, channel, unit),
            Self::HideDates => calendar::hide_dates(&days)?,
            Self::Laplace(epsilon) => noise::laplace(days, epsilon, generator),
            Self::AveragePeople(k) => average::people(&days, k, generator)?,
            Self::AverageDays(k) => average::similar_days(&modelled(days)?, k, generator)?,
            Self::Synthesise => synthesis::synthesise(modelled(days)?, generator)?,
        };
        let left = days.values.iter().any(|value| !value.is_nan());
        CoreError::check_enough("values left to release", 1, left.into())?;
        Ok(days)
    }
}

/// Refuses days with more cells than a model of whole days can handle.
fn modelled(days: Days) -> Result<Days> {
    if days.cells() > MOST_MODELLED_CELLS { Err(Error::TooFine(days.interval)) } else { Ok(days) }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drop(channel) => write!(f, "drop={channel}"),
            Self::CommonStride => f.write_str("common-stride"),
            Self::CommonRestingRate => f.write_str("common-resting-rate"),
            Self::Coarsen(interval) => write!(f, "coarsen={interval}"),
            Self::Round(channel, unit) => write!(f, "round={channel}:{unit}"),
            Self::HideDates => f.write_str("hide-dates"),
            Self::Laplace(epsilon) => write!(f, "laplace={epsilon}"),
            Self::AveragePeople(k) => write!(f, "average-people={k}"),
            Self::AverageDays(k) => write!(f, "average-days={k}"),
            Self::Synthesise => f.write_str("synthesise"),
        }
    }
}

impl FromStr for Transform {
    type Err = CoreError;

    fn from_str(text: &str) -> Result<Self, CoreError> {
        let unknown = || CoreError::Parse {
            text: text.into(),
            expected: "a transform: drop=CHANNEL, common-stride, common-resting-rate, coarsen=1d, \
                round=CHANNEL:UNIT, hide-dates, laplace=EPSILON, average-people=K, \
                average-days=K or synthesise",
        };
        let transform = match text.trim().split(['=', ':']).collect::<Vec<_>>()[..] {
            ["drop", channel] => Self::Drop(channel.parse()?),
            ["common-stride"] => Self::CommonStride,
            ["common-resting-rate"] => Self::CommonRestingRate,
            ["coarsen", interval] => Self::Coarsen(interval.parse()?),
            ["round", channel, unit] => {
                Self::Round(channel.parse()?, unit.parse().map_err(|_| unknown())?)
            }
            ["hide-dates"] => Self::HideDates,
            ["laplace", epsilon] => Self::Laplace(epsilon.parse().map_err(|_| unknown())?),
            ["average-people", k] => Self::AveragePeople(k.parse().map_err(|_| unknown())?),
            ["average-days", k] => Self::AverageDays(k.parse().map_err(|_| unknown())?),
            ["synthesise" | "synthesize"] => Self::Synthesise,
            _ => return Err(unknown()),
        };
        transform.check()?;
        Ok(transform)
    }
}
