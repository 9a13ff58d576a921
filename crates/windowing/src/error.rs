use fitprint_core::Interval;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a series could not be cut.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A length is not a whole number of the series' cells.
    #[error("{length} is not a whole number of {cell} cells; use a finer grid or another length")]
    Uneven {
        /// The length asked for.
        length: Interval,
        /// The length of a cell.
        cell: Interval,
    },
}
