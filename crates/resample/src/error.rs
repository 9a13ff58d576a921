use fitprint_core::{Interval, PersonId, WallTime};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why recordings could not be put on a grid.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A recording spans more years than the grid allows.
    #[error(
        "the samples run from {first} to {last}, over the limit of {limit} years; check for a wrong date"
    )]
    Span {
        /// The start of the first sample.
        first: WallTime,
        /// The end of the last.
        last: WallTime,
        /// The grid's [`max_years`](crate::Grid::max_years).
        limit: u32,
    },
    /// The series would hold more values than the grid allows.
    #[error(
        "a grid of {interval} would hold {values} values, over the limit of {limit}; use a coarser grid or fewer people"
    )]
    TooLarge {
        /// The length of a cell.
        interval: Interval,
        /// The number of cells times the number of channels.
        values: usize,
        /// The grid's [`max_values`](crate::Grid::max_values).
        limit: usize,
    },
    /// One person of a cohort could not be resampled.
    #[error("person `{person}`: {cause}")]
    Person {
        /// Who.
        person: PersonId,
        /// Why not.
        cause: Box<Error>,
    },
    /// A series could not be built.
    #[error(transparent)]
    Core(#[from] fitprint_core::Error),
}
