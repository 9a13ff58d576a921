/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a one-call job failed: the error of the stage that did.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    Ingest(#[from] fitprint_ingest::Error),
    /// An attack could not be run.
    #[error(transparent)]
    Attack(#[from] fitprint_attack::Error),
    /// There is too little data, or a setting is out of range.
    #[error(transparent)]
    Core(#[from] fitprint_core::Error),
}
