//! The experiment of Khan, Parkinson, Liu and Grant, "Low-cost fitness and activity trackers for
//! biometric authentication" (Journal of Cybersecurity, 2020).
//!
//! [`Experiment`] runs all of it. Its stages also stand alone: a [`Study`] holds the prepared
//! series, and cuts them into a [`WindowTable`], which scores any learner.
//!
//! ```
//! use fitprint_auth::paper::Study;
//! use fitprint_core::{Channel, Cohort, Context, Interval, Recording, Samples, WallTime};
//! use fitprint_eval::Split;
//! use fitprint_models_classic::RandomForest;
//! use fitprint_resample::GapPolicy;
//!
//! let monday: WallTime = "2020-03-02".parse()?;
//! let wearer = |id: &str, pulse| {
//!     let hours = (0..14 * 24).map(|hour| (monday + Interval::HOUR * hour, pulse));
//!     let pulse = Samples::every(Interval::HOUR, Channel::HeartRate, hours).unwrap();
//!     (id.into(), Recording::from_iter([pulse]))
//! };
//! let cohort = Cohort::from_iter([wearer("a", 58.0), wearer("b", 74.0)]);
//!
//! let windows = Study::new(&cohort, GapPolicy::default())?.windows("14h".parse()?)?;
//! let forest = RandomForest::default();
//! let later = windows.multi_class(&forest, Split::LATER_HALF, Context::default())?;
//! assert_eq!((later.accuracy.value, later.accuracy.trials), (1.0, 24));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod experiment;
mod lengths;
mod participants;
mod study;
mod window_table;

pub use experiment::{Experiment, Findings, Row};
pub use lengths::{LengthChoice, Scored};
pub use study::Study;
pub use window_table::{ForestInsight, Reading, WindowTable};
