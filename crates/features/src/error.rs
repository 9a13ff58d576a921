use fitprint_core::{Channel, Interval};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why windows could not be turned into a table.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No window has a channel that the features need.
    #[error("the data has no {0}; choose other channels")]
    MissingChannel(Channel),
    /// The grid is too coarse for the features.
    #[error("these features need cells that make up {needed}, but the grid has cells of {found}")]
    TooCoarse {
        /// What the cells must add up to.
        needed: Interval,
        /// The length of a cell.
        found: Interval,
    },
    /// The table could not be built.
    #[error(transparent)]
    Core(#[from] fitprint_core::Error),
}
