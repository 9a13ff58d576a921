use fitprint_core::{Interval, Recording, WallTime};

use crate::{Undecided, observation::Observation};

/// A recording whose latest window is to be judged. A `&Recording` converts to one of any age.
#[derive(Debug, Clone, Copy)]
pub struct Probe<'a> {
    recording: &'a Recording,
    freshness: Option<(Interval, WallTime)>,
}

impl<'a> Probe<'a> {
    /// A probe that must end no more than `max_age` before `now`, on the wearer's wall clock.
    pub fn no_older_than(recording: &'a Recording, max_age: Interval, now: WallTime) -> Self {
        Self { recording, freshness: Some((max_age, now)) }
    }

    pub(crate) fn observe(self, window: Interval) -> Result<Observation, Undecided> {
        let observation = Observation::latest(self.recording, window)?;
        let ended = observation.span.end;
        match self.freshness {
            Some((max_age, now)) if ended < now - max_age => Err(Undecided::TooOld { ended }),
            // An hourly sample ends up to an hour after it is written.
            Some((_, now)) if ended > now + Interval::HOUR => Err(Undecided::InTheFuture { ended }),
            _ => Ok(observation),
        }
    }
}

impl<'a> From<&'a Recording> for Probe<'a> {
    fn from(recording: &'a Recording) -> Self {
        Self { recording, freshness: None }
    }
}
