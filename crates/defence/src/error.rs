use fitprint_core::Interval;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a defence could not be applied or judged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Cells do not add up to a longer interval, or that interval to a day.
    #[error("cells of {cell} do not make up {whole}; choose an interval that divides it")]
    Uneven {
        /// The shorter interval.
        cell: Interval,
        /// The longer one.
        whole: Interval,
    },
    /// People are on different grids.
    #[error("some series have cells of {0} and others of {1}; put everyone on one grid")]
    MixedGrids(Interval, Interval),
    /// A transform models whole days, and these have too many cells.
    #[error("cells of {0} are too fine to model whole days; coarsen them to 15m or more first")]
    TooFine(Interval),
    /// The system has no secure random numbers to give.
    #[error("the system's secure generator failed")]
    Entropy(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// A release could not be attacked.
    #[error(transparent)]
    Attack(#[from] fitprint_attack::Error),
    /// There is too little data, or a setting is out of range.
    #[error(transparent)]
    Core(#[from] fitprint_core::Error),
}
