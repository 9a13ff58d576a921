//! Tells who wears a tracker from their heart rate, steps and sleep.
//!
//! An [`Authenticator`] enrols people from their history. It verifies a claim or identifies the
//! wearer from the latest window of a recording. Each person is a [`Template`], which turns into
//! bytes for your database; a [`Store`] keeps them all in a file instead. [`batch`] does the same
//! for a whole cohort.
//!
//! The errors are those of a second factor, not of a password: [`evaluation`] measures them on a
//! cohort of yours. [`paper`] is the experiment of Khan et al. (2020).
//!
//! ```
//! use fitprint_auth::{Authenticator, Undecided, Verdict};
//! use fitprint_core::{Channel, Interval, Recording, Samples, WallTime};
//!
//! // Ten minutes' walk in every hour, at the wearer's own cadence and pulse.
//! let worn = |cadence: f32, pulse: f32, days: std::ops::Range<usize>| {
//!     let minutes = |channel, walking, resting| {
//!         let minutes = (1_440 * days.start..1_440 * days.end).map(|minute| {
//!             let time = WallTime::from_seconds(Interval::MINUTE * minute);
//!             (time, if minute % 60 < 10 { walking } else { resting })
//!         });
//!         Samples::every(Interval::MINUTE, channel, minutes).unwrap()
//!     };
//!     let steps = minutes(Channel::Steps, cadence, 0.0);
//!     Recording::from_iter([steps, minutes(Channel::HeartRate, 1.6 * pulse, pulse)])
//! };
//!
//! let mut auth = Authenticator::default();
//! auth.enroll("p1", &worn(98.0, 54.0, 0..14))?;
//! auth.enroll("p2", &worn(121.0, 76.0, 0..14))?;
//!
//! let later = worn(98.0, 54.0, 14..15);
//! assert!(auth.verify("p1", &later)?.is_accepted());
//! assert!(!auth.verify("p2", &later)?.is_accepted());
//! assert_eq!(auth.identify(&later).person().unwrap().as_str(), "p1");
//!
//! let replayed = auth.verify("p1", &worn(98.0, 54.0, 13..14))?;
//! assert!(matches!(replayed, Verdict::CannotTell(Undecided::Replay { .. })));
//! # Ok::<(), fitprint_auth::Error>(())
//! ```

mod authenticator;
pub mod batch;
mod error;
pub mod evaluation;
mod format;
mod observation;
mod panel;
pub mod paper;
mod population;
mod probe;
mod roster;
mod settings;
mod store;
mod template;
mod threshold;
mod verdict;

pub use authenticator::Authenticator;
pub use error::{Error, Flaw, Result};
pub use probe::Probe;
pub use settings::Settings;
pub use store::Store;
pub use template::Template;
pub use threshold::{Support, Threshold};
pub use verdict::{Candidate, Refresh, Search, Undecided, Verdict};
