//! The form in which transforms work on a cohort.

use std::{collections::BTreeSet, ops::Range};

use fitprint_core::{Aggregation, Channel, Cohort, Interval, Series, WallTime};
use fitprint_windowing::Windows;
use ndarray::{Array3, ArrayView1, Axis, s};

use crate::{Error, Result};

/// Whose a day is, and when.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Day {
    pub(crate) id: usize,
    pub(crate) midnight: WallTime,
    pub(crate) worn: bool,
}

impl Day {
    /// From 0 for Monday.
    pub(crate) fn weekday(self) -> usize {
        self.midnight.weekday().num_days_from_monday() as usize
    }

    /// A worn day on the made-up calendar, whose day 0 is Monday 1 January 2001.
    pub(crate) fn undated(id: usize, day: usize) -> Self {
        const FIRST_MONDAY: WallTime = WallTime::from_seconds(978_307_200);
        Self { id, midnight: FIRST_MONDAY + Interval::DAY * day, worn: true }
    }
}

/// Every day that has a value, id after id and in order of date.
#[derive(Debug, Clone)]
pub(crate) struct Days {
    pub(crate) interval: Interval,
    pub(crate) channels: Vec<Channel>,
    pub(crate) rows: Vec<Day>,
    /// By row, channel and cell. NaN is missing.
    pub(crate) values: Array3<f32>,
    /// The real people behind each id, as places in the original cohort.
    pub(crate) behind: Vec<Vec<usize>>,
}

impl Days {
    /// The measured values of a cohort, in which each person is their own id.
    pub(crate) fn of(cohort: &Cohort<Series>) -> Result<Self> {
        let windows = Windows::days(cohort);
        fitprint_core::Error::check_enough("days with values", 1, windows.len())?;
        let interval = windows.as_slice()[0].interval();
        if let Some(other) = windows.as_slice().iter().find(|day| day.interval() != interval) {
            return Err(Error::MixedGrids(interval, other.interval()));
        }
        let cells = cells_in(interval, Interval::DAY)?;
        let channels = BTreeSet::from_iter(cohort.values().iter().flat_map(Series::channels));
        let channels = Vec::from_iter(channels);

        let mut values = Array3::from_elem((windows.len(), channels.len(), cells), f32::NAN);
        let mut rows = Vec::with_capacity(windows.len());
        let owners = windows.people().as_slice();
        for ((day, &id), mut row) in
            windows.as_slice().iter().zip(owners).zip(values.outer_iter_mut())
        {
            let first = (i64::from(day.start().second_of_day()) / interval.seconds()) as usize;
            for (&channel, mut own) in channels.iter().zip(row.outer_iter_mut()) {
                let Some(column) = day.series().column(channel) else { continue };
                for (value, cell) in own.iter_mut().skip(first).zip(day.cells()) {
                    *value = column.measured(cell).unwrap_or(f32::NAN);
                }
            }
            rows.push(Day { id, midnight: day.start().floor(Interval::DAY), worn: day.is_worn() });
        }
        let behind = windows.ids().iter().map(|id| Vec::from_iter(cohort.position(id))).collect();
        Ok(Self { interval, channels, rows, values, behind })
    }

    /// The number of cells in a day.
    pub(crate) fn cells(&self) -> usize {
        self.values.len_of(Axis(2))
    }

    /// The places of all the channels.
    pub(crate) fn places(&self) -> Range<usize> {
        0..self.channels.len()
    }

    /// A channel's place among the [`channels`](Self::channels).
    pub(crate) fn place(&self, channel: Channel) -> Option<usize> {
        self.channels.iter().position(|&held| held == channel)
    }

    /// The rows of each id that has any.
    pub(crate) fn by_id(&self) -> impl Iterator<Item = Range<usize>> {
        by_id(&self.rows)
    }

    /// Each row's total, or mean, of the channel at `place`.
    pub(crate) fn totals(&self, place: usize) -> Vec<f32> {
        let of_channel = self.values.index_axis(Axis(1), place);
        of_channel.outer_iter().map(|cells| combine(self.channels[place], cells)).collect()
    }

    /// These days with only the given rows, in that order.
    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        Self {
            interval: self.interval,
            channels: self.channels.clone(),
            rows: rows.iter().map(|&row| self.rows[row]).collect(),
            values: self.values.select(Axis(0), rows),
            behind: self.behind.clone(),
        }
    }

    /// These days with only the channels that pass a test.
    pub(crate) fn keep_channels(self, keep: impl Fn(&Self, usize) -> bool) -> Self {
        let kept: Vec<usize> = self.places().filter(|&at| keep(&self, at)).collect();
        let values = self.values.select(Axis(1), &kept);
        Self { channels: kept.iter().map(|&at| self.channels[at]).collect(), values, ..self }
    }

    /// The days on which the tracker was worn.
    pub(crate) fn worn(&self) -> Self {
        let worn: Vec<usize> = (0..self.rows.len()).filter(|&row| self.rows[row].worn).collect();
        self.select(&worn)
    }

    /// Marks as unworn the days on which the tracker sensed nothing. Calories go on regardless.
    pub(crate) fn mark_worn(&mut self) {
        let sensed: Vec<usize> =
            self.places().filter(|&at| self.channels[at] != Channel::Calories).collect();
        for (day, values) in self.rows.iter_mut().zip(self.values.outer_iter()) {
            let has_any = |&place: &usize| values.row(place).iter().any(|&value| value > 0.0);
            day.worn = sensed.is_empty() || sensed.iter().any(has_any);
        }
    }

    /// Makes computed values into ones that a tracker could report: none negative, whole steps,
    /// two decimals otherwise, and no more sleep than a cell has minutes.
    pub(crate) fn settle(mut self) -> Self {
        if let Some(first) = self.channels.iter().position(|channel| channel.is_sleep()) {
            let minutes = self.interval.minutes() as f32;
            for mut stages in self.values.slice_mut(s![.., first.., ..]).lanes_mut(Axis(1)) {
                let slept: f32 = stages.iter().filter(|&&stage| stage > 0.0).sum();
                stages *= (minutes / slept).min(1.0);
            }
        }
        for (&channel, mut values) in self.channels.iter().zip(self.values.axis_iter_mut(Axis(1))) {
            let parts = if channel == Channel::Steps { 1.0 } else { 100.0 };
            values.mapv_inplace(|v| if v <= 0.0 { 0.0 } else { (v * parts).round() / parts });
        }
        self
    }

    /// The series of one id, given its rows.
    pub(crate) fn series(&self, rows: Range<usize>) -> Result<Series> {
        let start = self.rows[rows.start].midnight;
        let first_cell = |day: Day| ((day.midnight - start) / self.interval.seconds()) as usize;
        let len = first_cell(self.rows[rows.end - 1]) + self.cells();
        let mut series = Series::new(start, self.interval, len);
        for (place, &channel) in self.channels.iter().enumerate() {
            let mut column = vec![f32::NAN; len];
            for row in rows.clone() {
                let cells = column[first_cell(self.rows[row])..].iter_mut();
                cells.zip(self.values.slice(s![row, place, ..])).for_each(|(to, &from)| *to = from);
            }
            if column.iter().any(|value| !value.is_nan()) {
                series.insert(channel, column)?;
            }
        }
        Ok(series)
    }
}

/// The rows of each id among `days`.
pub(crate) fn by_id(days: &[Day]) -> impl Iterator<Item = Range<usize>> {
    days.chunk_by(|a, b| a.id == b.id).scan(0, |next, own| {
        *next += own.len();
        Some(*next - own.len()..*next)
    })
}

/// How many cells make up `whole`.
pub(crate) fn cells_in(cell: Interval, whole: Interval) -> Result<usize> {
    cell.count_in(whole).ok_or(Error::Uneven { cell, whole })
}

/// The values that are not missing.
pub(crate) fn present<'a>(values: impl IntoIterator<Item = &'a f32>) -> impl Iterator<Item = f64> {
    values.into_iter().filter(|value| !value.is_nan()).map(|&value| f64::from(value))
}

/// The sum of the values that are not missing, and how many they are.
pub(crate) fn sum<'a>(values: impl IntoIterator<Item = &'a f32>) -> (f64, usize) {
    present(values).fold((0.0, 0), |(sum, count), value| (sum + value, count + 1))
}

/// The mean of the values that are not missing; NaN if all are.
pub(crate) fn mean<'a>(values: impl IntoIterator<Item = &'a f32>) -> f64 {
    let (sum, count) = sum(values);
    sum / count as f64
}

/// Several cells of a channel as one; missing if all of them are.
pub(crate) fn combine(channel: Channel, cells: ArrayView1<'_, f32>) -> f32 {
    match (sum(cells), channel.aggregation()) {
        ((_, 0), _) => f32::NAN,
        ((sum, _), Aggregation::Sum) => sum as f32,
        ((sum, count), Aggregation::Mean) => (sum / count as f64) as f32,
    }
}
