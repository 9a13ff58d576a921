use std::{io, path::PathBuf};

use fitprint_core::{Interval, PersonId};

use crate::Undecided;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why wearers could not be enrolled, stored or studied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A recording has no window that could be judged.
    #[error("nothing to enrol from: {0}")]
    NothingToEnrol(Undecided),
    /// There is no template under an id.
    #[error("`{0}` is not enrolled")]
    NotEnrolled(PersonId),
    /// A template is for windows of another length than the authenticator's.
    #[error(
        "a template is made for windows of {template}, not {wanted}; another length needs a new enrolment of everyone"
    )]
    OtherWindow {
        /// The length that the template is made for.
        template: Interval,
        /// The length in the settings.
        wanted: Interval,
    },
    /// Bytes are not a template or store that can be read.
    #[error("cannot read a {what}: {flaw}")]
    Unreadable {
        /// What they should be.
        what: &'static str,
        /// What is wrong with them.
        flaw: Flaw,
    },
    /// The file of a store could not be read or replaced.
    #[error("{path}: {cause}")]
    Store {
        /// The file.
        path: PathBuf,
        /// Why: [`Error::Io`] or [`Error::Unreadable`].
        cause: Box<Error>,
    },
    /// The system refused a read or write.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Too few people have enough data for an [`Evaluation`](crate::evaluation::Evaluation).
    #[error("the evaluation needs two people with four windows of steps or heart rate each")]
    TooFewProbes,
    /// Too few people have enough data for the paper's experiment.
    #[error(
        "the experiment needs two people with steps or heart rate on {days} days each, by the hour or finer, and found {found}"
    )]
    TooFewWearers {
        /// The days asked of each person.
        days: usize,
        /// How many people have them.
        found: usize,
    },
    /// One of the paper's classifiers failed.
    #[error("{classifier}: {cause}")]
    Classifier {
        /// Its name.
        classifier: &'static str,
        /// Why.
        cause: fitprint_core::Error,
    },
    /// A recording could not be put on a grid.
    #[error(transparent)]
    Resample(#[from] fitprint_resample::Error),
    /// A series could not be cut into windows.
    #[error(transparent)]
    Windowing(#[from] fitprint_windowing::Error),
    /// Windows could not be described.
    #[error(transparent)]
    Features(#[from] fitprint_features::Error),
    /// A setting is out of range, or a model could not be fitted or scored.
    #[error(transparent)]
    Core(#[from] fitprint_core::Error),
}

/// What is wrong with the bytes of a template or store.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// They are something else.
    #[error("this is not one")]
    Foreign,
    /// They were cut short or changed.
    #[error("it is truncated or altered; restore it from a backup")]
    Damaged,
    /// A later release wrote them.
    #[error("its format, {format}, is newer than this release knows; upgrade fitprint")]
    Newer {
        /// The number of their format.
        format: u32,
    },
}
