use std::collections::BTreeMap;

use fitprint_core::{Absent, Channel, Cohort, Interval, Recording, Samples, Series, WallTime};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Error, Result};

/// A regular grid to put recordings on. It fills nothing in.
///
/// A cell holds the sum, or for heart rate the mean, of the samples that start in it. Where a
/// channel comes at several resolutions, each cell is taken from the coarsest one that fits the
/// grid and has samples there: the tracker's own total, if it gave one. Samples longer than a cell
/// are never spread; see [`left_out`](Self::left_out).
///
/// A source that leaves out zeros ([`Absent::Zero`]) gets them back on each day on which it has a
/// sample. For that, the sleep channels count as one source.
///
/// A series runs from the midnight before a person's first sample to the one after their last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    /// The length of a cell.
    pub interval: Interval,
    /// The longest recording allowed, so that one wrong date cannot ask for gigabytes.
    pub max_years: u32,
    /// The most values allowed in all, at four bytes each.
    pub max_values: usize,
}

/// A channel that some people have only in samples too coarse for a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct LeftOut {
    /// The channel.
    pub channel: Channel,
    /// The length of its finest samples.
    pub length: Interval,
    /// How many people lose it.
    pub people: usize,
}

impl Grid {
    /// A grid of any interval, for up to 30 years a person and a billion values.
    pub const fn every(interval: Interval) -> Self {
        Self { interval, max_years: 30, max_values: 1_000_000_000 }
    }

    /// A grid of minutes.
    pub const fn minutely() -> Self {
        Self::every(Interval::MINUTE)
    }

    /// A grid of hours.
    pub const fn hourly() -> Self {
        Self::every(Interval::HOUR)
    }

    /// A grid of calendar days.
    pub const fn daily() -> Self {
        Self::every(Interval::DAY)
    }

    /// Everyone's series. Someone with no channel that fits the grid gets an empty one.
    ///
    /// # Errors
    /// If a recording or the whole is over the grid's limits.
    pub fn apply(&self, cohort: &Cohort<Recording>) -> Result<Cohort<Series>> {
        let mut values = 0;
        for (person, recording) in cohort {
            let name = |cause| Error::Person { person: person.clone(), cause: Box::new(cause) };
            values += self.frame(recording).map_err(name)?.len() * self.channels(recording).count();
        }
        self.check_size(values)?;
        let series = cohort.values().par_iter().map(|recording| self.series(recording));
        Ok(cohort.ids().iter().cloned().zip(series.collect::<Result<Vec<_>>>()?).collect())
    }

    /// One person's series.
    ///
    /// # Errors
    /// If the recording is over the grid's limits.
    pub fn series(&self, recording: &Recording) -> Result<Series> {
        let mut series = self.frame(recording)?;
        self.check_size(series.len() * self.channels(recording).count())?;
        for channel in self.channels(recording) {
            let mut values = vec![f32::NAN; series.len()];
            restore_zeros(&mut values, &series, recording, channel);
            for samples in self.fitting(recording.samples(channel)).rev() {
                for bin in samples.binned(self.interval) {
                    values[((bin.start - series.start()) / self.interval.seconds()) as usize] =
                        bin.value;
                }
            }
            series.insert(channel, values)?;
        }
        Ok(series)
    }

    /// The channels that [`apply`](Self::apply) leaves out as too coarse.
    pub fn left_out(&self, cohort: &Cohort<Recording>) -> Vec<LeftOut> {
        let mut people = BTreeMap::new();
        for recording in cohort.values() {
            for channel in recording.channels() {
                let all = recording.samples(channel);
                if self.fitting(all).next().is_none()
                    && let Some(length) = all.last().and_then(Samples::length)
                {
                    *people.entry((channel, length)).or_default() += 1;
                }
            }
        }
        people
            .into_iter()
            .map(|((channel, length), people)| LeftOut { channel, length, people })
            .collect()
    }

    /// The channels of a recording that fit this grid.
    pub fn channels(&self, recording: &Recording) -> impl Iterator<Item = Channel> {
        recording
            .channels()
            .filter(|&channel| self.fitting(recording.samples(channel)).next().is_some())
    }

    fn fitting<'a>(&self, all: &'a [Samples]) -> impl DoubleEndedIterator<Item = &'a Samples> {
        all.iter().filter(|samples| samples.fits(self.interval))
    }

    /// The recording's cells, with no channel yet.
    fn frame(&self, recording: &Recording) -> Result<Series> {
        let spans = self.fitting(recording.iter().as_slice()).filter_map(Samples::span);
        let Some(span) = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else {
            return Ok(Series::new(WallTime::from_seconds(0), self.interval, 0));
        };
        if span.end - span.start > Interval::DAY * (366 * self.max_years as usize) {
            return Err(Error::Span { first: span.start, last: span.end, limit: self.max_years });
        }
        let start = span.start.floor(Interval::DAY).floor(self.interval);
        let end = (span.end + -1).floor(Interval::DAY) + Interval::DAY;
        let cells = ((end - start) as u64).div_ceil(self.interval.seconds() as u64);
        Ok(Series::new(start, self.interval, cells as usize))
    }

    fn check_size(&self, values: usize) -> Result<()> {
        if values > self.max_values {
            return Err(Error::TooLarge {
                interval: self.interval,
                values,
                limit: self.max_values,
            });
        }
        Ok(())
    }
}

/// Writes the zeros that a channel's source left out, up to the recording's end.
fn restore_zeros(values: &mut [f32], frame: &Series, recording: &Recording, channel: Channel) {
    let omits_zeros =
        |samples: &&Samples| samples.absent() == Absent::Zero && samples.fits(frame.interval());
    let Some(span) = recording.span() else { return };
    if !recording.samples(channel).iter().any(|samples| omits_zeros(&samples)) {
        return;
    }
    let same_source = |other: Channel| other == channel || other.is_sleep() && channel.is_sleep();
    for samples in
        recording.iter().filter(omits_zeros).filter(|samples| same_source(samples.channel()))
    {
        for day in samples.binned(Interval::DAY) {
            values[frame.cells(&(day.start..span.end.min(day.start + Interval::DAY)))].fill(0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(length: Interval, channel: Channel, rows: &[(&str, f32)]) -> Samples {
        let timed = rows.iter().map(|&(time, value)| (time.parse().unwrap(), value));
        Samples::every(length, channel, timed).unwrap()
    }

    fn two_resolutions() -> Recording {
        let hours = [
            ("2020-03-01T07:00:00", 10.0),
            ("2020-03-02T07:00:00", 20.0),
            ("2020-03-02T09:00:00", 5.0),
        ];
        Recording::from_iter([
            samples(Interval::HOUR, Channel::Steps, &hours),
            samples(Interval::DAY, Channel::Steps, &[("2020-03-01", 12.0)]),
            samples(Interval::DAY, Channel::Distance, &[("2020-03-01", 9.0)]),
        ])
    }

    #[test]
    fn a_channel_at_two_resolutions_counts_once() {
        let daily = Grid::daily().series(&two_resolutions()).unwrap();
        assert_eq!(daily.column(Channel::Steps).unwrap().values(), [12.0, 25.0]);
    }

    #[test]
    fn coarse_samples_are_reported_and_not_spread() {
        let cohort = Cohort::from_iter([("a".into(), two_resolutions())]);
        let hourly = Grid::hourly().apply(&cohort).unwrap();
        let steps = hourly.values()[0].column(Channel::Steps).unwrap();
        assert_eq!((steps.get(0), steps.get(7), steps.get(33)), (None, Some(10.0), Some(5.0)));
        assert!(hourly.values()[0].channels().eq([Channel::Steps]));
        let distance = LeftOut { channel: Channel::Distance, length: Interval::DAY, people: 1 };
        assert_eq!(Grid::hourly().left_out(&cohort), [distance]);
    }

    #[test]
    fn omitted_zeros_return_only_on_days_with_samples() {
        let sparse = |channel, time| {
            samples(Interval::MINUTE, channel, &[(time, 1.0)]).with_absent(Absent::Zero)
        };
        let recording = Recording::from_iter([
            sparse(Channel::SleepLight, "2020-03-01T02:00:00"),
            sparse(Channel::SleepDeep, "2020-03-03T02:00:00"),
        ]);
        let hourly = Grid::hourly().series(&recording).unwrap();
        let light = hourly.column(Channel::SleepLight).unwrap();
        let cells = [2, 3, 26, 50, 51].map(|cell| light.get(cell));
        assert_eq!(cells, [Some(1.0), Some(0.0), None, Some(0.0), None]);
    }

    #[test]
    fn a_stray_date_is_refused_by_name() {
        let stray =
            samples(Interval::MINUTE, Channel::Steps, &[("1970-01-01", 1.0), ("2020-03-01", 1.0)]);
        let cohort = Cohort::from_iter([("p7".into(), Recording::from_iter([stray]))]);
        let message = Grid::minutely().apply(&cohort).unwrap_err().to_string();
        assert!(message.starts_with("person `p7`: the samples run from 1970-01-01"), "{message}");
    }

    #[test]
    fn too_many_values_are_refused() {
        let small = Grid { max_values: 47, ..Grid::hourly() };
        assert!(matches!(
            small.series(&two_resolutions()),
            Err(Error::TooLarge { values: 48, .. })
        ));
    }
}
