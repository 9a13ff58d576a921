//! Attacks that measure what tracker data reveals about its wearers.
//!
//! | Module | Asks |
//! |---|---|
//! | [`audit`] | Under every attack that the data allows, who can be found, and why? |
//! | [`link`] | Given some known days of each person, who is who in a release? |
//! | [`profile`] | What are each wearer's height, weight and gender, and who fits a description? |
//! | [`routine`] | How often does a given learner name the wearer of one day? |
//! | [`attribute`] | Is each wearer male, overweight or tall, and does that single them out? |
//!
//! They take recordings or series, and never read files. Ids and dates never help a match.

pub mod attribute;
pub mod audit;
mod error;
pub mod link;
pub mod profile;
pub mod routine;

pub use error::{Error, Result};
