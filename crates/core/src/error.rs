use crate::{Channel, WallTime};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a value could not be built, or a model fitted or applied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text does not spell the kind of value asked for.
    #[error("`{text}` is not {expected}")]
    Parse {
        /// The text given.
        text: String,
        /// What it should have been, with an example.
        expected: &'static str,
    },
    /// A sample is negative, infinite or NaN.
    #[error("{channel} at {time} is {value}; a sample must be a finite number, zero or more")]
    BadSample {
        /// The sample's channel.
        channel: Channel,
        /// When it starts.
        time: WallTime,
        /// Its value.
        value: f32,
    },
    /// Two things that must be equally long are not.
    #[error("expected {expected} {what}, found {found}")]
    Length {
        /// What was counted.
        what: &'static str,
        /// How many there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// A label names a class that does not exist.
    #[error("row {row} has class {class}, but there are only {classes} classes")]
    UnknownClass {
        /// The row, from 0.
        row: usize,
        /// Its label.
        class: usize,
        /// The number of classes.
        classes: usize,
    },
    /// There is too little of something to go on.
    #[error("at least {needed} {what} are needed, found {found}")]
    TooFew {
        /// What was counted.
        what: &'static str,
        /// The least that will do.
        needed: usize,
        /// How many there are.
        found: usize,
    },
    /// A table holds a value that the learner cannot use.
    #[error("column `{column}` has {value} in row {row}; fill or drop such values first")]
    NotFinite {
        /// The column's name.
        column: String,
        /// The row, from 0.
        row: usize,
        /// NaN or an infinity.
        value: f64,
    },
    /// A setting is outside its range.
    #[error("the setting `{name}` must be {must_be}")]
    Setting {
        /// The setting's name.
        name: &'static str,
        /// What it may be.
        must_be: &'static str,
    },
    /// A learner or model failed for a reason of its own, which can be downcast to its type.
    #[error(transparent)]
    Learner(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps the error of a [`Learner`](crate::Learner) or [`Model`](crate::Model) from another crate.
    pub fn learner(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Learner(error.into())
    }

    /// Checks that a count is as expected.
    ///
    /// # Errors
    /// [`Error::Length`] if it is not.
    pub fn check_length(what: &'static str, expected: usize, found: usize) -> Result<()> {
        if expected == found {
            return Ok(());
        }
        Err(Self::Length { what, expected, found })
    }

    /// Checks that a count is large enough.
    ///
    /// # Errors
    /// [`Error::TooFew`] if it is not.
    pub fn check_enough(what: &'static str, needed: usize, found: usize) -> Result<()> {
        if found >= needed {
            return Ok(());
        }
        Err(Self::TooFew { what, needed, found })
    }

    /// Checks a setting, given whether it is `valid`.
    ///
    /// # Errors
    /// [`Error::Setting`] if it is not.
    pub fn check_setting(valid: bool, name: &'static str, must_be: &'static str) -> Result<()> {
        if valid {
            return Ok(());
        }
        Err(Self::Setting { name, must_be })
    }

    pub(crate) fn parse(text: &str, expected: &'static str) -> Self {
        Self::Parse { text: text.to_owned(), expected }
    }
}
