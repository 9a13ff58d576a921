//! Makes tracker data safer to publish, attacks the result, and measures what it cost.
//!
//! A [`Defence`] is a list of [`Transform`]s. Most of them only look safe, so [`Protect`] tries
//! many, audits each, and keeps the release of the greatest [`Utility`] that meets the limits.
//!
//! ```
//! use fitprint_defence::Protect;
//! use fitprint_ingest::Simulator;
//! use fitprint_resample::Grid;
//!
//! let simulated = Simulator { people: 20, days: 40, ..Simulator::default() }.run()?;
//! let hourly = Grid::hourly().apply(&simulated.cohort)?;
//!
//! let protection = Protect::default().run(&hourly)?;
//! match protection.chosen {
//!     Some(chosen) => println!("{}: {} ids", chosen.description, chosen.release.cohort.len()),
//!     None => println!("none of {} defences met the limits", protection.tried.len()),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod days;
mod defence;
mod error;
mod pattern;
mod protect;
#[cfg(test)]
mod tests;
mod transform;
mod utility;

pub use defence::{Defence, Epsilon, Randomness};
pub use error::{Error, Result};
pub use fitprint_attack::audit::{Key, Release};
pub use protect::{Chosen, Judgement, Limits, Protect, Protection, Status, Trial};
pub use transform::Transform;
pub use utility::{Analysis, Measure, Utility};
