//! Who takes part, and with which windows.

use std::{fmt, ops::Range};

use fitprint_core::{Channel, Cohort, Interval, PersonId, Recording, Samples, WallTime};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Authenticator, Error, Result, Settings, Template,
    observation::{self, Observation},
};

/// The windows that count which a person needs in all.
const FEWEST_WINDOWS: usize = 4;

/// What a window must hold to count. One that counts and cannot be judged is a miss.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Coverage {
    /// A pulse for 30% of its time, where a reading covers its five minutes on the clock.
    Pulse,
    /// Steps in 2% of its minutes.
    Steps,
}

impl Coverage {
    /// The back-to-back windows of some time that count.
    fn windows(
        self,
        recording: &Recording,
        time: Range<WallTime>,
        length: Interval,
    ) -> impl Iterator<Item = Range<WallTime>> {
        std::iter::successors(Some(time.start), move |&start| Some(start + length))
            .map(move |start| start..start + length)
            .take_while(move |window| window.end <= time.end)
            .filter(move |window| self.counts(recording, window))
    }

    fn counts(self, recording: &Recording, window: &Range<WallTime>) -> bool {
        let (channel, slot, least) = match self {
            Self::Pulse => (Channel::HeartRate, observation::PULSE_SLOT, 0.3),
            Self::Steps => (Channel::Steps, Interval::MINUTE, 0.02),
        };
        let seconds = |samples: &Samples| {
            let slot = slot.max(samples.length().unwrap_or(slot));
            slot * samples.during(window).binned(slot).filter(|bin| bin.value > 0.0).count()
        };
        let finest =
            observation::usable(recording).filter(|samples| samples.channel() == channel).last();
        finest.map_or(0, seconds) as f64 >= least * (window.end - window.start) as f64
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pulse => "a pulse for 30% of the time",
            Self::Steps => "steps in 2% of the minutes",
        })
    }
}

/// A person with enough windows that count, and the times that hold each half of those.
pub(super) struct Participant<'a> {
    id: &'a PersonId,
    recording: &'a Recording,
    earlier: Range<WallTime>,
    later: Range<WallTime>,
}

impl<'a> Participant<'a> {
    pub(super) fn all(
        cohort: &'a Cohort<Recording>,
        coverage: Coverage,
        window: Interval,
    ) -> Vec<Self> {
        let participant = |(id, recording)| {
            let Range { start, end } = observation::span(recording)?;
            let first = start.floor(Interval::DAY);
            let windows: Vec<_> = coverage.windows(recording, first..end, window).collect();
            let middle =
                windows.get(windows.len() / 2).filter(|_| windows.len() >= FEWEST_WINDOWS)?.start;
            Some(Self { id, recording, earlier: first..middle, later: middle..end })
        };
        cohort.iter().filter_map(participant).collect()
    }
}

/// One later window.
pub(super) struct Trial {
    /// Its wearer's place among [`Enrolled::people`].
    pub(super) wearer: usize,
    /// Whole days from the end of the enrolment to its start.
    pub(super) days_later: u32,
    /// The window with its score for each person, if it can be judged.
    pub(super) judged: Option<(Observation, Vec<f64>)>,
}

/// Participants, enrolled on their earlier halves and probed with their later.
pub(super) struct Enrolled {
    pub(super) authenticator: Authenticator,
    /// Ascending. Those whose earlier half has no window to enrol from are left out.
    pub(super) people: Vec<PersonId>,
    pub(super) trials: Vec<Trial>,
}

impl Enrolled {
    pub(super) fn new(
        people: &[Participant],
        coverage: Coverage,
        settings: Settings,
    ) -> Result<Self> {
        let mut authenticator = Authenticator::new(settings)?;
        let template = |person: &Participant| {
            Template::new(&person.recording.during(&person.earlier), &settings).ok()
        };
        let (people, templates): (Vec<&Participant>, Vec<Template>) =
            people.par_iter().filter_map(|person| Some((person, template(person)?))).unzip();
        if people.len() < 2 {
            return Err(Error::TooFewProbes);
        }
        for (person, template) in people.iter().zip(templates) {
            authenticator.insert(person.id.clone(), template)?;
        }

        let trials = people.par_iter().enumerate().flat_map_iter(|(wearer, person)| {
            let authenticator = &authenticator;
            coverage.windows(person.recording, person.later.clone(), settings.window).map(
                move |range| {
                    let window = Observation::during(person.recording, &range).ok();
                    let scores = window.as_ref().map(|window| authenticator.scores(window));
                    let days_later = (range.start - person.later.start) / Interval::DAY.seconds();
                    Trial { wearer, days_later: days_later as u32, judged: window.zip(scores) }
                },
            )
        });
        let trials = trials.collect();
        Ok(Self {
            people: people.iter().map(|person| person.id.clone()).collect(),
            trials,
            authenticator,
        })
    }
}
