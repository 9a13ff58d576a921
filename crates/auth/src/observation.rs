//! From a recording to the counts of one window.

use std::{ops::Range, sync::LazyLock};

use fitprint_core::{Channel, Interval, Recording, Samples, Series, WallTime};
use fitprint_features::cues::{self, Cue};
use fitprint_models_classic::histograms::{Counts, Layout, Shape};
use fitprint_resample::{Grid, Wear};
use fitprint_windowing::Window;

use crate::Undecided;

/// The share of a window for which the tracker must be worn.
const LEAST_WORN: f64 = 0.15;
/// The share of a window that must have steps, a pulse or sleep. Wear alone is not enough, as a
/// step every hour makes for wear.
const LEAST_SENSED: f64 = 0.015;
/// Means of the pulse over no more than this are as good as readings.
const LONGEST_READING: Interval = Interval::from_minutes(15).unwrap();
/// The pulse is taken once in this much time. More readings tell wearers apart no better, and
/// would let the sampling rate show.
pub(crate) const PULSE_SLOT: Interval = Interval::from_minutes(5).unwrap();

/// The cells of all cues.
pub(crate) static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let shape = |cue: &Cue| Shape {
        contexts: cue.contexts,
        bins: cue.bins(),
        blur: cue.blur,
        weight: cue.weight,
    };
    Layout::new(cues::all().map(shape)).expect("the cues are valid shapes")
});

/// What one window shows of its wearer.
#[derive(Debug, Clone)]
pub(crate) struct Observation {
    /// From its first sample to its last.
    pub(crate) span: Range<WallTime>,
    pub(crate) counts: Counts,
}

impl Observation {
    /// The window that ends with the recording.
    pub(crate) fn latest(recording: &Recording, window: Interval) -> Result<Self, Undecided> {
        let end = span(recording).ok_or(Undecided::NoSamples)?.end;
        Self::during(recording, &(end - window..end))
    }

    pub(crate) fn during(
        recording: &Recording,
        range: &Range<WallTime>,
    ) -> Result<Self, Undecided> {
        let recording = excerpt(recording, range);
        let Range { start, end } = span(&recording).ok_or(Undecided::NoSamples)?;
        let span = start..end.min(range.end);
        let [minutes, hours] = [Grid::minutely(), Grid::hourly()]
            .map(|grid| grid.series(&recording).expect("a window is within a grid's limits"));

        let mut coarse = hours.clone();
        minutes.channels().for_each(|channel| drop(coarse.remove(channel)));
        let length = (range.end - range.start) as f64 / 60.0;
        let worn = worn_minutes(&minutes).max(worn_minutes(&coarse));
        let sensed = sensed_minutes(&minutes) + sensed_minutes(&coarse);
        if worn < LEAST_WORN * length || sensed < LEAST_SENSED * length {
            return Err(Undecided::TooLittleWear { worn_minutes: worn.round() as u32 });
        }

        let whole_hours = span.start..span.end - Interval::HOUR + 1;
        let counts = cues::count(Window::new(&minutes, &span), Window::new(&hours, &whole_hours));
        Ok(Self { span, counts: Counts::from_dense(&counts) })
    }
}

/// The samples that speak of the wearer, by the hour or finer. Distance and calories are worked
/// out from the tracker's settings, which a thief inherits.
pub(crate) fn usable(recording: &Recording) -> impl Iterator<Item = &Samples> {
    recording.iter().filter(|samples| {
        let channel = samples.channel();
        let is_sensed =
            matches!(channel, Channel::Steps | Channel::HeartRate) || channel.is_sleep();
        is_sensed && samples.fits(Interval::HOUR)
    })
}

/// The whole minutes from the first [`usable`] sample to the last. Minutes without sleep do not
/// count: some sources list them all, whether or not the tracker was there.
pub(crate) fn span(recording: &Recording) -> Option<Range<WallTime>> {
    let span = |samples: &Samples| {
        if samples.channel().is_sleep() { sensed_span(samples) } else { samples.span() }
    };
    covering(usable(recording).filter_map(span))
}

/// The end of the last [`usable`] sample that is not zero.
pub(crate) fn end_of_wear(recording: &Recording) -> Option<WallTime> {
    Some(covering(usable(recording).filter_map(sensed_span))?.end)
}

/// The windows `stride` seconds apart that lie within `history` before `end`, oldest first.
pub(crate) fn windows(
    end: WallTime,
    length: Interval,
    stride: i64,
    history: Interval,
) -> impl Iterator<Item = Range<WallTime>> {
    let ends = (0..=(history.seconds() - length.seconds()) / stride)
        .rev()
        .map(move |back| end + -back * stride);
    ends.map(move |end| end - length..end)
}

/// The samples that are not zero.
fn sensed(samples: &Samples) -> impl DoubleEndedIterator<Item = (WallTime, f32)> {
    samples.iter().filter(|&(_, value)| value > 0.0)
}

fn sensed_span(samples: &Samples) -> Option<Range<WallTime>> {
    let ((first, _), (last, _)) = (sensed(samples).next()?, sensed(samples).next_back()?);
    Some(first..last + samples.length().map_or(1, Interval::seconds))
}

/// The whole minutes that cover some spans.
fn covering(spans: impl Iterator<Item = Range<WallTime>>) -> Option<Range<WallTime>> {
    let Range { start, end } = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
    Some(start.floor(Interval::MINUTE)..(end + 59).floor(Interval::MINUTE))
}

/// The usable samples in a range. Of the pulse there is one for each [`PULSE_SLOT`], the mean of
/// its first minute, and of sleep only the minutes that have some.
fn excerpt(recording: &Recording, range: &Range<WallTime>) -> Recording {
    let mut excerpt = Recording::default();
    let mut pulse = Vec::new();
    for samples in usable(recording).map(|samples| samples.during(range)) {
        match (samples.channel(), samples.length()) {
            (Channel::HeartRate, length) if length <= Some(LONGEST_READING) => {
                pulse.extend(samples.binned(Interval::MINUTE).map(|bin| (bin.start, bin.value)));
            }
            (stage, Some(length)) if stage.is_sleep() => {
                excerpt.insert(valid(length, stage, sensed(&samples)));
            }
            _ => excerpt.insert(samples),
        }
    }
    pulse.sort_by_key(|&(time, _)| time);
    pulse.dedup_by_key(|(time, _)| time.floor(PULSE_SLOT));
    excerpt.insert(valid(Interval::MINUTE, Channel::HeartRate, pulse));
    excerpt
}

fn valid(
    length: Interval,
    channel: Channel,
    values: impl IntoIterator<Item = (WallTime, f32)>,
) -> Samples {
    Samples::every(length, channel, values).expect("valid samples have valid values and means")
}

fn worn_minutes(series: &Series) -> f64 {
    Wear::of(series).share(0..series.len()) * series.len() as f64 * series.interval().minutes()
}

fn sensed_minutes(series: &Series) -> f64 {
    let cells = series.columns().flat_map(|(_, column)| column.values());
    cells.filter(|&&value| value > 0.0).count() as f64 * series.interval().minutes()
}
