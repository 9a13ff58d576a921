//! The types that the fitprint crates pass along.
//!
//! Data goes one way. A [`Cohort`] of [`Recording`]s holds what trackers reported. Resampling
//! turns each into a regular [`Series`], whose windows become the rows of a [`Table`]. A
//! [`Learner`] fits a [`Model`] to the table, and the model's score is an [`Estimate`].
//!
//! A recording needs no file:
//!
//! ```
//! use fitprint_core::{Channel, Cohort, Interval, Recording, Samples, WallTime};
//!
//! let seven: WallTime = "2020-03-01T07:00:00".parse()?;
//! let steps = [(seven, 820.0), (seven + Interval::HOUR, 1_350.0)];
//! let recording = Recording::from_iter([Samples::every(Interval::HOUR, Channel::Steps, steps)?]);
//! let cohort = Cohort::from_iter([("p01".into(), recording)]);
//!
//! let daily: Vec<_> = cohort.get("p01").unwrap().samples(Channel::Steps)[0]
//!     .binned(Interval::DAY)
//!     .collect();
//! assert_eq!(daily[0].value, 2_170.0);
//! # Ok::<(), fitprint_core::Error>(())
//! ```

pub mod body;
mod channel;
mod cohort;
mod context;
mod error;
mod estimate;
pub mod folds;
mod labels;
mod learner;
mod profile;
mod recording;
mod samples;
mod scaler;
mod seed;
mod series;
mod stages;
pub mod stats;
mod table;
mod time;

pub use channel::{Aggregation, Channel};
pub use cohort::{Cohort, PersonId};
pub use context::{Context, Observer, Progress};
pub use error::{Error, Result};
pub use estimate::Estimate;
pub use labels::Labels;
pub use learner::{AnyLearner, Learner, Model};
pub use profile::{Band, Gender, Profile};
pub use recording::Recording;
pub use samples::{Absent, Bin, Samples};
pub use scaler::Scaler;
pub use seed::{Generator, Seed};
pub use series::{Column, Series};
pub use table::{Sequence, Table};
pub use time::{Interval, WallTime};

/// The date and array libraries whose types appear in this crate's API.
pub use {chrono, ndarray};
