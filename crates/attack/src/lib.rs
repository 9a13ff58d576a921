//! Attacks that measure what tracker data reveals about its wearers.
//!
//! | Module | Asks |
//! |---|---|
//! | [`link`] | Given some known days of each person, who is who in a release? |
//!
//! They take recordings or series, and never read files. Ids and dates never help a match.

mod error;
pub mod link;

pub use error::{Error, Result};
