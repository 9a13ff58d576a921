/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why wearers could not be studied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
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
