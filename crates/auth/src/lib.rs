//! Tells who wears a tracker from their heart rate, steps and sleep.
//!
//! [`paper`] is the experiment of Khan et al. (2020).

mod error;
pub mod paper;

pub use error::{Error, Result};
