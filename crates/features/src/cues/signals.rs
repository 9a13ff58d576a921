//! A window's channels in the forms that the cues read.

use std::ops::Range;

use fitprint_core::{Channel, Interval, WallTime};
use fitprint_windowing::Window;

use super::{
    hourly::{self, Hour},
    pulse::{self, Reading},
    scale::level,
    sleep::{self, Sleep},
};

/// The number of parts that [`Signals::part_of_week`] tells apart.
pub(super) const PARTS_OF_WEEK: usize = 7;

/// Times are minutes from the window's start.
#[derive(Debug)]
pub(super) struct Signals {
    start: WallTime,
    /// The minute of the day at the start.
    first_minute: usize,
    /// The steps seen in each minute. Empty unless the window has steps by the minute.
    pub(super) steps: Vec<f32>,
    /// The minutes that have steps.
    pub(super) moving: Vec<usize>,
    /// The longest runs of minutes that have steps.
    pub(super) bouts: Vec<Range<usize>>,
    /// The runs of minutes before, between and after the bouts.
    pub(super) pauses: Vec<Range<usize>>,
    pub(super) readings: Vec<Reading>,
    pub(super) sleeps: Vec<Sleep>,
    pub(super) hours: Vec<Hour>,
}

impl Signals {
    pub(super) fn new(minutes: Window, hours: Window) -> Self {
        assert_eq!((minutes.interval(), hours.interval()), (Interval::MINUTE, Interval::HOUR));
        let start = if minutes.is_empty() { hours.start() } else { minutes.start() };
        let steps = steps_seen(minutes);
        let sleeps = sleep::sleeps(minutes);
        Self {
            start,
            first_minute: start.second_of_day() as usize / 60,
            moving: (0..steps.len()).filter(|&minute| steps[minute] > 0.0).collect(),
            bouts: runs(&steps, |&steps| steps > 0.0).collect(),
            pauses: runs(&steps, |&steps| steps == 0.0).collect(),
            readings: pulse::readings(minutes, &steps, &sleeps),
            hours: hourly::hours(hours),
            sleeps,
            steps,
        }
    }

    pub(super) fn time(&self, minute: usize) -> WallTime {
        self.start + Interval::MINUTE * minute
    }

    pub(super) fn same_hour(&self, a: usize, b: usize) -> bool {
        (self.first_minute + a) / 60 == (self.first_minute + b) / 60
    }

    /// 1 on a weekend, and otherwise 0.
    pub(super) fn weekend(&self, minute: usize) -> usize {
        self.time(minute).is_weekend().into()
    }

    /// Minutes since midnight.
    pub(super) fn clock(&self, minute: usize) -> f32 {
        ((self.first_minute + minute) % 1_440) as f32
    }

    /// Whether the coming morning is a weekend's, and the minutes since noon.
    pub(super) fn evening_clock(&self, minute: usize) -> (usize, f32) {
        (self.weekend(minute + 720), self.clock(minute + 720))
    }

    pub(super) fn part_of_week(&self, minute: usize) -> usize {
        part_of_week(self.time(minute))
    }

    /// Each minute that has steps, with the steps of the minute before, its own and the next.
    pub(super) fn strides(&self) -> impl Iterator<Item = (usize, [f32; 3])> {
        let around = |minute: usize| self.steps.get(minute.checked_sub(1)?..)?.first_chunk();
        self.moving.iter().filter_map(move |&minute| Some((minute, *around(minute)?)))
    }

    /// Whether the window holds both ends of a run of [`steps`](Self::steps).
    pub(super) fn is_whole(&self, run: &Range<usize>) -> bool {
        run.start > 0 && run.end < self.steps.len()
    }
}

/// Four parts of a weekday, then three of a weekend day.
pub(super) fn part_of_week(time: WallTime) -> usize {
    let hour = time.hour() as f32;
    if time.is_weekend() { 4 + level(hour, &[12.0, 17.0]) } else { level(hour, &[9.0, 16.0, 20.0]) }
}

/// A window's steps with none missing, or nothing if they are all missing.
pub(super) fn steps_seen(window: Window) -> Vec<f32> {
    let reported = |steps: &&[f32]| steps.iter().any(|steps| !steps.is_nan());
    let steps = window.values(Channel::Steps).filter(reported).unwrap_or_default();
    steps.iter().map(|steps| steps.max(0.0)).collect()
}

/// The longest runs of `values` for which a condition holds.
pub(super) fn runs<T>(
    values: &[T],
    holds: impl Fn(&T) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + values[end..].iter().position(&holds)?;
        end = start + values[start..].iter().take_while(|value| holds(value)).count();
        Some(start..end)
    })
}
