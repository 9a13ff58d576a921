use std::fmt;

use serde::Serialize;

/// The version of fitprint that made a report.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Where a report's data came from. It holds no file name, as one may be a person's id.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Origin {
    /// From files.
    Files {
        /// The SHA-256 of the one file, or of all the files' sorted hashes with a line for each.
        sha256: String,
    },
    /// From the simulator.
    Simulated,
    /// From a program or a pipe.
    #[default]
    Memory,
}

impl Origin {
    /// The words that a verdict on simulated data starts with.
    pub(crate) fn caveat(&self) -> Option<String> {
        (*self == Self::Simulated).then(|| "These are simulated people, not real ones.".into())
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Files { sha256 } => write!(f, "SHA-256 {sha256}"),
            Self::Simulated => f.write_str("Simulated"),
            Self::Memory => f.write_str("Not read from files, so it has no hash"),
        }
    }
}
