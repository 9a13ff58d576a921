//! The answers of an [`Authenticator`](crate::Authenticator).

use fitprint_core::{PersonId, WallTime};
use serde::Serialize;

/// The answer to a claim of identity.
///
/// A score is a log likelihood ratio of the claimed person against anyone else, made cautious. It
/// means the same for everyone in one authenticator, and higher is more alike.
#[derive(Debug, Clone, Copy, PartialEq)]
#[must_use]
pub enum Verdict {
    /// The score reaches the threshold.
    Accepted {
        /// How alike the window is.
        score: f64,
    },
    /// It does not.
    Rejected {
        /// How alike the window is.
        score: f64,
    },
    /// The window cannot be judged. This is never an accept.
    CannotTell(Undecided),
}

impl Verdict {
    /// Whether the claim is accepted.
    pub fn is_accepted(self) -> bool {
        matches!(self, Self::Accepted { .. })
    }

    /// The score, if the window could be judged.
    pub fn score(self) -> Option<f64> {
        match self {
            Self::Accepted { score } | Self::Rejected { score } => Some(score),
            Self::CannotTell(_) => None,
        }
    }
}

/// The answer to a search among everyone enrolled.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub enum Search {
    /// The first candidate is the wearer.
    Found(Vec<Candidate>),
    /// No candidate is alike enough.
    Nobody(Vec<Candidate>),
    /// The window cannot be judged.
    CannotTell(Undecided),
}

impl Search {
    /// The wearer, if one was found.
    pub fn person(&self) -> Option<&PersonId> {
        match self {
            Self::Found(candidates) => candidates.first().map(|best| &best.person),
            Self::Nobody(_) | Self::CannotTell(_) => None,
        }
    }

    /// Everyone enrolled, most alike first. Nobody if the window could not be judged.
    pub fn candidates(&self) -> &[Candidate] {
        match self {
            Self::Found(candidates) | Self::Nobody(candidates) => candidates,
            Self::CannotTell(_) => &[],
        }
    }
}

/// How a window compares with one enrolled person.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Candidate {
    /// The enrolled person.
    pub person: PersonId,
    /// The score of a claim to be them.
    pub score: f64,
    /// Whether that claim would be accepted.
    pub accepted: bool,
}

/// Why a window cannot be judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecided {
    /// There are only daily totals, or only distance and calories.
    #[error("no steps, heart rate or sleep by the hour or finer")]
    NoSamples,
    /// The tracker was worn for under 15% of the window, or sensed next to nothing.
    #[error("too little wear ({worn_minutes} minutes), or too few samples")]
    TooLittleWear {
        /// For how long it was worn.
        worn_minutes: u32,
    },
    /// The window is older than the [`Probe`](crate::Probe) allows.
    #[error("too old: the window ended at {ended}")]
    TooOld {
        /// When it ended.
        ended: WallTime,
    },
    /// The window ends after the time that the [`Probe`](crate::Probe) gives as now.
    #[error("in the future: the window ends at {ended}")]
    InTheFuture {
        /// When it ends.
        ended: WallTime,
    },
    /// The window overlaps the time from the start of the enrolled recording to the latest refresh.
    #[error("a replay: the window overlaps the enrolment, which runs until {enrolled_until}")]
    Replay {
        /// The end of that data.
        enrolled_until: WallTime,
    },
    /// The window shows nothing that the template knows, such as a pulse against steps.
    #[error("the window and the enrolment have no channel in common")]
    NothingInCommon,
}

/// As its message.
impl Serialize for Undecided {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What a [refresh](crate::Authenticator::refresh) did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Refresh {
    /// The windows after the enrolment that could be judged.
    pub windows: usize,
    /// Those that the template has learned from.
    pub learned: usize,
}
