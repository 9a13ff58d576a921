//! Reads fitness-tracker files into recordings, with an account of what was done to them.
//!
//! [`read`] takes a file, a folder or a zip as it was downloaded, of one person or many. Every
//! channel comes out in one unit and on the wearer's wall clock, and nothing counts twice.
//!
//! ```
//! use fitprint_core::Channel;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("study.csv");
//! std::fs::write(&path, "Participant;Date;Distance (km)\n007;13.03.2020;6,5\n007;13.03.2020;6,5")?;
//! let import = fitprint_ingest::read(&path)?;
//!
//! let distance = &import.cohort.get("007").unwrap().samples(Channel::Distance)[0];
//! assert_eq!(distance.values(), [6_500.0]);
//! assert_eq!(import.account.notes[0].to_string(), "merged: repeated samples of distance (1; 007)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Importer`] holds the settings, and takes [`Reader`]s of your own. The [`tidy`] module
//! writes tables, and the [`Simulator`] makes up a cohort where there are no files.

mod account;
mod error;
mod facts;
mod findings;
mod formats;
mod gather;
mod importer;
mod limits;
mod overview;
mod owner;
mod reader;
mod repeats;
mod save;
mod settle;
mod simulator;
mod sleep;
mod source;
mod stage_string;
mod stream;
mod table;
mod text;
pub mod tidy;
mod units;

pub use account::{Account, Action, FilesRead, Note};
/// A time zone of the IANA database, such as `Tz::Europe__Oslo`.
pub use chrono_tz::Tz;
pub use error::{Cause, Error, Result};
pub use findings::{Findings, Wearer};
pub use importer::{Import, Importer};
pub use limits::Limits;
pub use overview::{ChannelOverview, Coverage, Overview, PersonOverview};
pub use reader::Reader;
pub use save::{check_output, save};
pub use simulator::{Simulation, Simulator};
pub use sleep::Sleep;
pub use source::File;
pub use stage_string::parse_stages;
pub use stream::{Clock, Priority, Stream};
pub use text::DateOrder;

/// Reads a file, a folder or a zip with the default settings.
///
/// # Errors
/// As [`Importer::read`].
pub fn read(path: impl AsRef<std::path::Path>) -> Result<Import> {
    Importer::default().read([path])
}
