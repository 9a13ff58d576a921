use std::ops::Range;

use fitprint_core::{Interval, Recording, Seed, WallTime};
use fitprint_models_classic::histograms::{Counts, Smoothed};

use crate::{
    Error, Result, Settings, Undecided,
    format::{self, Envelope, TemplateRecord},
    observation::{self, LAYOUT, Observation},
};

/// The most windows that are kept for rehearsing their owner as a stranger.
const REHEARSAL_WINDOWS: usize = 24;

/// One person's habits, as histograms. It holds no samples, and depends on nobody else.
///
/// It is personal data all the same: it tells when they sleep, and their usual pulse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Template(pub(crate) TemplateRecord);

impl Template {
    /// Learns from the last [`Settings::history`] of a recording.
    ///
    /// # Errors
    /// [`Error::NothingToEnrol`] if no window of it could be judged, and for a setting out of range.
    pub fn new(recording: &Recording, settings: &Settings) -> Result<Self> {
        settings.check()?;
        let &Settings { window, history, .. } = settings;
        let no_wear = || match observation::span(recording) {
            Some(_) => Error::NothingToEnrol(Undecided::TooLittleWear { worn_minutes: 0 }),
            None => Error::NothingToEnrol(Undecided::NoSamples),
        };
        let end = observation::end_of_wear(recording).ok_or_else(no_wear)?;
        let recorded = observation::span(recording).ok_or_else(no_wear)?;

        // Habits are counted in windows, as a probe's are. Those overlap by half, so that what one
        // cuts in two lies whole in another.
        let observe = |range| Observation::during(recording, &range);
        let windows = observation::windows(end, window, window.seconds() / 2, history);
        let observed: Vec<Observation> = windows.filter_map(|range| observe(range).ok()).collect();
        let (Some(first), Some(last)) = (observed.first(), observed.last()) else {
            return Err(observe(end - window..end)
                .err()
                .map_or_else(no_wear, Error::NothingToEnrol));
        };

        let mut sums = vec![0.0; LAYOUT.cells()];
        observed.iter().for_each(|observation| observation.counts.add_to(&mut sums, 0.5));
        let habits = Counts::from_dense(&sums);
        let stir =
            |seed: Seed, (cell, count): (usize, f32)| seed.derive(cell ^ count.to_bits() as usize);
        Ok(Self(TemplateRecord {
            window: format::seconds(window),
            recorded_from: recorded.start.seconds(),
            span: first.span.start.seconds()..last.span.end.seconds(),
            minutes: (observed.len() as f64 * window.minutes() / 2.0) as u32,
            lot: habits.iter().fold(Seed::default(), stir).0,
            habits,
            windows: spread_out(observed),
        }))
    }

    /// The length of the windows that it is made for.
    pub fn window(&self) -> Interval {
        Interval::from_seconds(self.0.window).expect("it was checked")
    }

    /// The hours of windows that it rests on. With less than a week, its owner is often rejected.
    pub fn hours(&self) -> u32 {
        self.0.minutes / 60
    }

    /// From the first sample that it has learned from to the last.
    pub fn span(&self) -> Range<WallTime> {
        WallTime::from_seconds(self.0.span.start)..WallTime::from_seconds(self.0.span.end)
    }

    /// The template in a versioned form with a checksum, for a database.
    pub fn to_bytes(&self) -> Vec<u8> {
        Envelope::TEMPLATE.seal(&self.0)
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    ///
    /// # Errors
    /// [`Error::Unreadable`] if the bytes are not a template, are damaged, or are of a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::checked(Envelope::TEMPLATE.open(bytes)?)
    }

    pub(crate) fn checked(record: TemplateRecord) -> Result<Self> {
        let TemplateRecord { window, span, habits, windows, .. } = &record;
        let is_sound = windows.iter().chain([habits]).all(|counts| LAYOUT.admits(counts))
            && windows.len() <= REHEARSAL_WINDOWS
            && *window > 0
            && !span.is_empty();
        if is_sound { Ok(Self(record)) } else { Err(Envelope::TEMPLATE.damaged()) }
    }

    /// Its habits, in which a day counts as one independent sample.
    pub(crate) fn smoothed(&self) -> Smoothed {
        LAYOUT.smooth(&self.0.habits, (f64::from(self.0.minutes) / Interval::DAY.minutes()) as f32)
    }

    /// Refuses a window that shares any time with the enrolment, even a part too old to learn from.
    pub(crate) fn check_replay(&self, observation: &Observation) -> Result<(), Undecided> {
        let (start, end) = (WallTime::from_seconds(self.0.recorded_from), self.span().end);
        if observation.span.start < end && start < observation.span.end {
            return Err(Undecided::Replay { enrolled_until: end });
        }
        Ok(())
    }

    /// Learns from a later window, and lets the older ones fade over `history`.
    pub(crate) fn absorbing(mut self, observation: Observation, history: Interval) -> Self {
        let window = self.window().minutes();
        let kept = 1.0 - window / history.minutes();
        let TemplateRecord { span, minutes, habits, windows, .. } = &mut self.0;
        let mut sums = vec![0.0; LAYOUT.cells()];
        habits.add_to(&mut sums, kept as f32);
        observation.counts.add_to(&mut sums, 1.0);
        *habits = Counts::from_dense(&sums);
        *minutes = (f64::from(*minutes) * kept + window).round() as u32;
        span.end = observation.span.end.seconds();
        windows.push(observation.counts);
        windows.drain(..windows.len().saturating_sub(REHEARSAL_WINDOWS));
        self
    }
}

/// Up to [`REHEARSAL_WINDOWS`] windows that do not overlap, from all over the history.
fn spread_out(mut observed: Vec<Observation>) -> Vec<Counts> {
    observed.dedup_by(|later, kept| later.span.start < kept.span.end);
    let count = observed.len().min(REHEARSAL_WINDOWS);
    (0..count).map(|at| observed[at * observed.len() / count].counts.clone()).collect()
}
