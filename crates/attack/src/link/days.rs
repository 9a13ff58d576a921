//! From recordings of any mix of resolutions to a row for each day.

use std::collections::BTreeSet;

use fitprint_core::{Channel, Cohort, Interval, PersonId, Recording, Samples, Series, Table};
use fitprint_features::DayFeatures;
use fitprint_resample::Grid;
use fitprint_windowing::Window;
use rayon::prelude::*;

use crate::Result;

/// Readings of an instant make a minute grid worth having if they are this close on average.
const DENSE_SECONDS: i64 = 15 * 60;

/// A cohort's days.
pub(super) struct Days {
    pub(super) table: Table,
    /// Each person's rows, in time order.
    pub(super) rows: Vec<Vec<usize>>,
}

impl Days {
    pub(super) fn of(cohort: &Cohort<Recording>, features: &DayFeatures) -> Result<Self> {
        let people = cohort.ids().par_iter().zip(cohort.values());
        let grids: Vec<_> = people
            .map(|(id, recording)| on_each_grid(id, recording, features))
            .collect::<Result<_>>()?;
        let (mut days, mut rows) = (Vec::new(), Vec::new());
        for series in &grids {
            let first = days.len();
            let views = |day: Window<'_>| {
                series.iter().map(|series| Window::new(series, &(day.start()..day.end()))).collect()
            };
            days.extend(fitprint_windowing::days(&series[0]).map(views));
            rows.push((first..days.len()).collect());
        }
        Ok(Self { table: features.table_of_views(&days)?, rows })
    }
}

/// The features that a cohort's finest samples allow.
pub(super) fn available(cohort: &Cohort<Recording>) -> DayFeatures {
    let all = cohort.values().iter().flat_map(Recording::iter);
    DayFeatures::finest(
        all.filter_map(|samples| Some((samples.channel(), finest_useful_grid(samples)?))),
    )
}

fn finest_useful_grid(samples: &Samples) -> Option<Interval> {
    let span = samples.span()?;
    let is_dense =
        samples.length().is_some() || samples.len() as i64 * DENSE_SECONDS >= span.end - span.start;
    let has_minute_features = matches!(samples.channel(), Channel::Steps | Channel::HeartRate);
    let minute = (is_dense && has_minute_features).then_some(Interval::MINUTE);
    let own = samples.length().filter(|length| length.count_in(Interval::DAY).is_some());
    [minute, Some(Interval::HOUR), own].into_iter().flatten().find(|&grid| samples.fits(grid))
}

/// A recording on each grid that the features use, daily first.
fn on_each_grid(
    person: &PersonId,
    recording: &Recording,
    features: &DayFeatures,
) -> Result<Vec<Series>> {
    let finest = features.channels.values().copied();
    let intervals: BTreeSet<_> =
        finest.flat_map(|finest| [finest, finest.max(Interval::HOUR), Interval::DAY]).collect();
    let resample = |interval: Interval| {
        let channels: Vec<_> = features
            .channels
            .iter()
            .filter(|&(_, &finest)| finest <= interval)
            .map(|(&channel, _)| channel)
            .collect();
        let name = |cause| fitprint_resample::Error::Person {
            person: person.clone(),
            cause: Box::new(cause),
        };
        Ok(Grid::every(interval).series(&recording.only(&channels)).map_err(name)?)
    };
    intervals.into_iter().rev().map(resample).collect()
}
