use std::{collections::BTreeMap, ops::Range};

use crate::{Channel, Error, Interval, Recording, Result, Samples, WallTime};

/// One channel of a [`Series`]: a value for each cell, NaN where it is missing.
#[derive(Debug, Clone)]
pub struct Column {
    values: Vec<f32>,
    /// Empty until a cell is filled.
    filled: Vec<bool>,
}

impl Column {
    /// Each cell's value, measured or filled. Missing is NaN, never zero.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// A cell's value, unless it is missing or past the end.
    pub fn get(&self, cell: usize) -> Option<f32> {
        self.values.get(cell).copied().filter(|value| !value.is_nan())
    }

    /// A cell's value, if the tracker reported it.
    pub fn measured(&self, cell: usize) -> Option<f32> {
        self.get(cell).filter(|_| !self.is_filled(cell))
    }

    /// Whether a cell's value was made up by a gap policy.
    pub fn is_filled(&self, cell: usize) -> bool {
        self.filled.get(cell) == Some(&true)
    }

    /// Gives a cell a made-up value, and marks it so.
    ///
    /// # Panics
    /// If the cell is past the end.
    pub fn fill(&mut self, cell: usize, value: f32) {
        self.filled.resize(self.values.len(), false);
        self.values[cell] = value;
        self.filled[cell] = true;
    }
}

/// Measured values, NaN where missing.
impl From<Vec<f32>> for Column {
    fn from(values: Vec<f32>) -> Self {
        Self { values, filled: Vec::new() }
    }
}

/// Missing cells are equal to each other.
impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        let same = |at| self.get(at) == other.get(at) && self.is_filled(at) == other.is_filled(at);
        self.values.len() == other.values.len() && (0..self.values.len()).all(same)
    }
}

/// One person's channels on a regular grid of cells.
///
/// ```
/// use fitprint_core::{Channel, Interval, Series};
///
/// let mut series = Series::new("2020-03-01".parse()?, Interval::HOUR, 3);
/// series.insert(Channel::Steps, vec![0.0, f32::NAN, 42.0])?;
/// let steps = series.column(Channel::Steps).unwrap();
/// assert_eq!((steps.get(0), steps.get(1)), (Some(0.0), None));
/// assert_eq!(series.time(2).to_string(), "2020-03-01T02:00:00");
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Series {
    start: WallTime,
    interval: Interval,
    len: usize,
    columns: BTreeMap<Channel, Column>,
}

impl Series {
    /// A grid of `len` cells from `start` on, with no channels yet.
    pub fn new(start: WallTime, interval: Interval, len: usize) -> Self {
        Self { start, interval, len, columns: BTreeMap::new() }
    }

    /// Adds or replaces a channel.
    ///
    /// # Errors
    /// [`Error::Length`] unless there is one value for each cell.
    pub fn insert(&mut self, channel: Channel, column: impl Into<Column>) -> Result<()> {
        let column = column.into();
        Error::check_length("values, one for each cell", self.len, column.values.len())?;
        self.columns.insert(channel, column);
        Ok(())
    }

    /// Takes a channel out.
    pub fn remove(&mut self, channel: Channel) -> Option<Column> {
        self.columns.remove(&channel)
    }

    /// The start of the first cell.
    pub fn start(&self) -> WallTime {
        self.start
    }

    /// The end of the last cell.
    pub fn end(&self) -> WallTime {
        self.time(self.len)
    }

    /// The length of a cell.
    pub fn interval(&self) -> Interval {
        self.interval
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The start of a cell.
    pub fn time(&self, cell: usize) -> WallTime {
        self.start + self.interval * cell
    }

    /// The cells that start within `range`.
    pub fn cells(&self, range: &Range<WallTime>) -> Range<usize> {
        let first_from = |time: WallTime| {
            let seconds = (time - self.start).max(0) as u64;
            seconds.div_ceil(self.interval.seconds() as u64).min(self.len as u64) as usize
        };
        first_from(range.start)..first_from(range.end.max(range.start))
    }

    /// A channel's cells, if the series has it.
    pub fn column(&self, channel: Channel) -> Option<&Column> {
        self.columns.get(&channel)
    }

    /// Each channel with its cells.
    pub fn columns(&self) -> impl Iterator<Item = (Channel, &Column)> {
        self.columns.iter().map(|(&channel, column)| (channel, column))
    }

    /// The channels that the series has.
    pub fn channels(&self) -> impl Iterator<Item = Channel> {
        self.columns.keys().copied()
    }

    /// A copy of the cells that start within `range`.
    #[must_use]
    pub fn during(&self, range: &Range<WallTime>) -> Self {
        let cells = self.cells(range);
        let cut = |column: &Column| Column {
            values: column.values[cells.clone()].to_vec(),
            filled: column.filled.get(cells.clone()).unwrap_or_default().to_vec(),
        };
        Self {
            start: self.time(cells.start),
            interval: self.interval,
            len: cells.len(),
            columns: self.columns().map(|(channel, column)| (channel, cut(column))).collect(),
        }
    }

    /// The measured cells as samples, to be put on another grid.
    ///
    /// # Errors
    /// [`Error::BadSample`] for a negative or infinite cell.
    pub fn to_recording(&self) -> Result<Recording> {
        self.columns()
            .map(|(channel, column)| {
                let sample = |cell| Some((self.time(cell), column.measured(cell)?));
                Samples::every(self.interval, channel, (0..self.len).filter_map(sample))
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filled_value_stays_known_as_filled() {
        let mut column = Column::from(vec![60.0, f32::NAN, 64.0, f32::NAN]);
        column.fill(1, 62.0);
        let start = WallTime::from_seconds(0);
        let mut series = Series::new(start, Interval::MINUTE, 4);
        series.insert(Channel::HeartRate, column).unwrap();

        let later = series.during(&(start + 1..start + Interval::DAY));
        let pulse = later.column(Channel::HeartRate).unwrap();
        assert_eq!((later.start(), later.len()), (start + Interval::MINUTE, 3));
        assert_eq!((pulse.get(0), pulse.measured(0)), (Some(62.0), None));
        assert_eq!(later.to_recording().unwrap().samples(Channel::HeartRate)[0].values(), [64.0]);
    }
}
