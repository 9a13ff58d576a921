/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a one-call job failed: the error of the stage that did.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    Ingest(#[from] fitprint_ingest::Error),
    /// Recordings could not be put on a grid.
    #[error(transparent)]
    Resample(#[from] fitprint_resample::Error),
    /// An attack could not be run.
    #[error(transparent)]
    Attack(#[from] fitprint_attack::Error),
    /// A defence could not be applied.
    #[error(transparent)]
    Defence(#[from] fitprint_defence::Error),
    /// A release was asked for, but no defence met the limits.
    #[error("there is no release to save: no defence met the limits")]
    NoRelease,
    /// There is too little data, or a setting is out of range.
    #[error(transparent)]
    Core(#[from] fitprint_core::Error),
}
