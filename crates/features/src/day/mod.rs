//! Everything that one day says about its wearer.

mod activity;
mod constants;
mod energy;
mod heart;
mod row;
mod sleep;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeMap;

use fitprint_core::{Channel, Interval, Series, Table};
use fitprint_windowing::Window;

pub use self::constants::Constant;
use self::{row::Row, view::Day};
use crate::{Featuriser, Result, featuriser::tabulate};

/// Which features to keep, to learn what gives people away.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Part {
    /// Everything.
    #[default]
    All,
    /// Only the [`Constant`]s that the tracker computes from its wearer's profile.
    Constants,
    /// Only what the wearer did. Calories are taken relative to their floor.
    Behaviour,
}

/// The features for linking days to people, for any channels at any resolution.
///
/// The columns are the tracker's [`Constant`]s, then [`WEEKEND`](Self::WEEKEND), then behaviour:
/// totals, the spread of values over the day, each hour's value and, given minutes, cadence. On a
/// day when the tracker was not worn, behaviour is missing and only the constants remain.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DayFeatures {
    /// The channels to use, each with the finest resolution to use it at.
    pub channels: BTreeMap<Channel, Interval>,
    /// Which features to keep.
    pub part: Part,
}

impl DayFeatures {
    /// The column that is 1 on Saturdays and Sundays, and 0 on other days.
    pub const WEEKEND: &str = "weekend";

    /// The features of the given channels on one grid.
    pub fn new(interval: Interval, channels: impl IntoIterator<Item = Channel>) -> Self {
        Self {
            channels: channels.into_iter().map(|channel| (channel, interval)).collect(),
            part: Part::All,
        }
    }

    /// The features of every channel that any of the series has.
    pub fn of<'a>(series: impl IntoIterator<Item = &'a Series>) -> Self {
        let channels =
            |series: &'a Series| series.channels().map(|channel| (channel, series.interval()));
        Self::finest(series.into_iter().flat_map(channels))
    }

    /// The features of each channel at the finest of the resolutions listed for it.
    pub fn finest(resolutions: impl IntoIterator<Item = (Channel, Interval)>) -> Self {
        let mut channels = BTreeMap::new();
        for (channel, interval) in resolutions {
            let finest = channels.entry(channel).or_insert(interval);
            *finest = interval.min(*finest);
        }
        Self { channels, part: Part::All }
    }

    /// The features that both allow: the shared channels, each at the coarser resolution.
    #[must_use]
    pub fn shared_with(&self, other: &Self) -> Self {
        let coarser = |(&channel, &ours): (&Channel, &Interval)| {
            Some((channel, ours.max(*other.channels.get(&channel)?)))
        };
        Self { channels: self.channels.iter().filter_map(coarser).collect(), part: self.part }
    }

    /// Keeps one part of the features.
    #[must_use]
    pub fn only(self, part: Part) -> Self {
        Self { part, ..self }
    }

    /// A table with a row for each day, where a day is seen on several grids at once.
    ///
    /// This serves recordings whose channels differ in resolution, such as hourly steps beside
    /// daily distance. Each day's windows go from the coarsest grid to the finest.
    ///
    /// # Errors
    /// If the channels and the part leave no feature.
    pub fn table_of_views(&self, days: &[Vec<Window<'_>>]) -> Result<Table> {
        tabulate(self.names(), days, |views, row| self.write(views, &mut Row::values(row)))
    }

    fn write(&self, views: &[Window<'_>], row: &mut Row<'_>) {
        let day = Day::new(&self.channels, views);
        if self.part != Part::Behaviour {
            constants::describe(&day, row);
        }
        if self.part != Part::Constants {
            row.put(format_args!("{}", Self::WEEKEND), day.is_weekend().into());
            if row.wants_names() || day.is_worn() {
                activity::describe(&day, row);
                energy::describe(&day, self.part, row);
                heart::describe(&day, row);
                sleep::describe(&day, row);
            }
        }
    }
}

impl Featuriser for DayFeatures {
    fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.write(&[], &mut Row::Names(&mut names));
        names
    }

    fn describe(&self, day: &Window<'_>, row: &mut [f64]) {
        self.write(&[*day], &mut Row::values(row));
    }
}
