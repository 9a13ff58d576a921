use std::ops::Range;

use fitprint_core::{Channel, Interval, Series, WallTime};

/// A stretch of one person's series.
#[derive(Debug, Clone, Copy)]
pub struct Window<'a> {
    series: &'a Series,
    first: usize,
    len: usize,
}

impl<'a> Window<'a> {
    /// The cells of `series` that start within `range`.
    pub fn new(series: &'a Series, range: &Range<WallTime>) -> Self {
        let cells = series.cells(range);
        Self { series, first: cells.start, len: cells.len() }
    }

    /// The series that the window is part of.
    pub fn series(&self) -> &'a Series {
        self.series
    }

    /// Its cells within that series.
    pub fn cells(&self) -> Range<usize> {
        self.first..self.first + self.len
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The length of a cell.
    pub fn interval(&self) -> Interval {
        self.series.interval()
    }

    /// The start of the first cell.
    pub fn start(&self) -> WallTime {
        self.series.time(self.first)
    }

    /// The end of the last cell.
    pub fn end(&self) -> WallTime {
        self.series.time(self.first + self.len)
    }

    /// Whether it starts on a Saturday or a Sunday.
    pub fn is_weekend(&self) -> bool {
        self.start().is_weekend()
    }

    /// A channel's cells, NaN where missing, if the series has the channel.
    pub fn values(&self, channel: Channel) -> Option<&'a [f32]> {
        Some(&self.series.column(channel)?.values()[self.cells()])
    }

    /// A channel's values, measured or filled, without the missing ones.
    pub fn present(&self, channel: Channel) -> impl Iterator<Item = f64> + Clone + use<'a> {
        let values = self.values(channel).unwrap_or_default();
        values.iter().filter(|value| !value.is_nan()).map(|&value| f64::from(value))
    }

    /// The share of the cells in which the tracker reported a channel. Filled cells do not count.
    pub fn coverage(&self, channel: Channel) -> f64 {
        let Some(column) = self.series.column(channel) else { return 0.0 };
        let measured = self.cells().filter(|&cell| column.measured(cell).is_some()).count();
        measured as f64 / self.len.max(1) as f64
    }

    /// Whether any channel has any value.
    pub fn has_values(&self) -> bool {
        self.series.channels().any(|channel| self.present(channel).next().is_some())
    }

    /// Whether the tracker was worn at some time: it counted a step, a pulse or some sleep.
    ///
    /// Calories go on while a tracker lies on a shelf, so they count only in a series that has
    /// nothing else, and only if they vary.
    pub fn is_worn(&self) -> bool {
        let mut sensed =
            self.series.channels().filter(|&channel| channel != Channel::Calories).peekable();
        if sensed.peek().is_some() {
            return sensed.any(|channel| self.present(channel).any(|value| value > 0.0));
        }
        let mut calories = self.present(Channel::Calories);
        calories.next().is_some_and(|first| self.len == 1 || calories.any(|value| value != first))
    }

    /// Whether this is a worn, whole day with a value of each of `channels` in every cell.
    ///
    /// Heart rate and sleep have gaps on any day, so one value of those is enough.
    pub fn is_complete_day(&self, channels: &[Channel]) -> bool {
        let is_complete = |&channel: &Channel| {
            let has_gaps = channel == Channel::HeartRate || channel.is_sleep();
            self.present(channel).count() >= if has_gaps { 1 } else { self.len }
        };
        self.end() - self.start() == Interval::DAY.seconds()
            && self.is_worn()
            && channels.iter().all(is_complete)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::days;

    #[test]
    fn calories_alone_do_not_show_wear() {
        let mut series = Series::new(WallTime::from_seconds(0), "12h".parse().unwrap(), 6);
        series
            .insert(Channel::Calories, vec![800.0, 800.0, 800.0, 950.0, 800.0, f32::NAN])
            .unwrap();
        let worn = |series: &Series| days(series).map(|day| day.is_worn()).collect::<Vec<_>>();
        assert_eq!(worn(&series), [false, true, false]);

        series.insert(Channel::Steps, vec![0.0, 0.0, 0.0, 9.0, 9.0, 0.0]).unwrap();
        assert_eq!(worn(&series), [false, true, true]);
        let complete = days(&series).map(|day| day.is_complete_day(&[Channel::Calories]));
        assert!(complete.eq([false, true, false]));
        assert!(days(&series).map(|day| day.coverage(Channel::Calories)).eq([1.0, 1.0, 0.5]));
    }
}
