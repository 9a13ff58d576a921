use std::{io, path::PathBuf};

use fitprint_core::{PersonId, WallTime};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why files could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something is wrong with one file.
    #[error("{}{}: {cause}", path.display(), line.map_or(String::new(), |n| format!(", line {n}")))]
    File {
        /// The file. For a member of a zip, the zip's path and then the member's.
        path: PathBuf,
        /// The line or row, from 1, where the fault has one.
        line: Option<u64>,
        /// What is wrong.
        cause: Box<Cause>,
    },
    /// Samples are stamped in UTC, and nothing tells the wearer's zone.
    #[error(
        "the samples of `{person}` are stamped in UTC, and the files do not tell the wearer's \
         time zone; name it with --time-zone, such as --time-zone Europe/Oslo"
    )]
    UnknownZone {
        /// Whose samples they are.
        person: PersonId,
    },
    /// A column was assigned to a name that fitprint does not have.
    #[error(
        "--column {ours}=...: `{ours}` is not one of fitprint's columns, which include person, \
         time, date, hour, steps, distance_m, calories_kcal, heart_rate_bpm, channel and value"
    )]
    UnknownColumn {
        /// The name given.
        ours: String,
    },
    /// Distances have no unit, and the wearer's steps do not show it.
    #[error(
        "the distances of `{person}` have no unit, and no steps show it; \
         name it, such as with --column distance_km=distance"
    )]
    UnknownUnit {
        /// Whose distances they are.
        person: PersonId,
    },
    /// A string of sleep stages is malformed.
    #[error("at character {position} of the stages, expected {expected}")]
    Stages {
        /// The character, from 1.
        position: usize,
        /// What should stand there.
        expected: &'static str,
    },
    /// A value or setting is not valid.
    #[error(transparent)]
    Core(#[from] fitprint_core::Error),
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not read or write it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// No reader knows its format.
    #[error(
        "not a known format; fitprint reads tables (CSV, TSV, xlsx, Parquet) and exports of \
         Fitbit, Fitabase, Mi Fit, Zepp, Mi Fitness, Gadgetbridge and Apple Health"
    )]
    UnknownFormat,
    /// Its format needs a Cargo feature that this build lacks.
    #[error("reading or writing this format needs the Cargo feature `{0}`")]
    NeedsFeature(&'static str),
    /// It holds no samples and no profile.
    #[error("no samples or profiles were found{}", reason.as_ref().map_or(String::new(), |r| format!("; skipped: {r}")))]
    Empty {
        /// What was skipped instead, if anything.
        reason: Option<String>,
    },
    /// A table lacks the columns that would make it of use.
    #[error(
        "no usable columns among `{}`; a table needs a time and one of steps, distance, calories, \
         heart rate or sleep, or else a person and one of gender, height, weight, bmi or age; \
         name yours with --column, such as --column steps=Schritte",
        found.join("`, `")
    )]
    NoUsableColumn {
        /// The first row's cells.
        found: Vec<String>,
    },
    /// A column that must be there is not.
    #[error("there is no column `{0}`")]
    MissingColumn(String),
    /// A value is not of the kind that its column or field holds.
    #[error("{field} is {}, but must be {expected}", if text.is_empty() { "empty".into() } else { format!("`{}`", text.escape_debug()) })]
    BadValue {
        /// The column or field.
        field: String,
        /// The value as written, cut short if it is long.
        text: String,
        /// What it should be.
        expected: &'static str,
    },
    /// No date in a table shows whether the day or the month comes first.
    #[error(
        "day and month cannot be told apart in `{0}`, nor in any other row; \
         write dates as 2020-03-01, or pass --date-order day-first or month-first"
    )]
    AmbiguousDate(String),
    /// No number in a table shows whether a mark parts decimals or thousands.
    #[error(
        "`{0}` is ambiguous: no other number shows whether its mark is a decimal or a thousands \
         separator; save the table without thousands separators"
    )]
    AmbiguousNumber(String),
    /// Many rows give different values for one person and time.
    #[error(
        "this row and many others repeat a time ({0}) with other values; if a column tells the \
         rows apart, name it with --column person=... or --column hour=..."
    )]
    ConflictingRows(WallTime),
    /// An export without ids takes the name of someone whose steps are other than its own.
    #[error(
        "its wearer would be `{0}`, but other files give `{0}` other steps at the same times; \
         rename it, or pass a folder that holds a folder for each person"
    )]
    Namesake(PersonId),
    /// It breaks the rules of its format.
    #[error("{0}")]
    Malformed(String),
    /// It is encrypted, and no password was given.
    #[error("the zip is encrypted; give its password with --password")]
    NeedsPassword,
    /// The password does not open it.
    #[error("the password is wrong")]
    WrongPassword,
    /// It goes past one of the [`Limits`](crate::Limits).
    #[error(
        "past the limit of {limit} {what}; if the file is sound, raise it with --limit {name}=N"
    )]
    Limit {
        /// The limit's field name.
        name: &'static str,
        /// Its value.
        limit: u64,
        /// What it counts.
        what: &'static str,
    },
    /// Writing it would destroy an input.
    #[error("this is one of the inputs, and is never overwritten; choose another output")]
    OverwritesInput,
}

impl Cause {
    /// A [`Cause::Malformed`] in the words of a parser's own error.
    pub fn malformed(error: impl std::fmt::Display) -> Self {
        Self::Malformed(error.to_string())
    }

    /// A [`Cause::BadValue`].
    pub fn bad_value(field: &str, text: impl AsRef<[u8]>, expected: &'static str) -> Self {
        Self::BadValue { field: field.to_owned(), text: excerpt(text.as_ref()), expected }
    }

    /// The error that this causes in a file.
    pub fn in_file(self, path: impl Into<PathBuf>, line: Option<u64>) -> Error {
        Error::File { path: path.into(), line, cause: Box::new(self) }
    }
}

impl Error {
    /// What is wrong, if the error is about one file.
    pub fn cause(&self) -> Option<&Cause> {
        match self {
            Self::File { cause, .. } => Some(cause),
            _ => None,
        }
    }

    pub(crate) fn line(&self) -> Option<u64> {
        match self {
            Self::File { line, .. } => *line,
            _ => None,
        }
    }
}

/// As much of a value as a message should quote.
pub(crate) fn excerpt(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(60)]).into_owned()
}
