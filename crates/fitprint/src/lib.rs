//! Measures what fitness-tracker data reveals about its wearer.
//!
//! This crate is the one dependency to add. It works on files that you hold, or on data in memory,
//! and never uses the network.
//!
//! ```
//! use fitprint::{Study, attack::audit::Verdict, ingest::Simulator};
//!
//! // For real data: Study::read(["study.zip"])?
//! let study = Study::simulated(Simulator { days: 28, ..Simulator::default() })?;
//! assert_eq!(study.audit()?.verdict(), Verdict::OverLimit);
//!
//! let protected = study.protect()?;
//! println!("{}", protected.report);
//! # Ok::<(), fitprint::Error>(())
//! ```
//!
//! | To | Call | For settings and data in memory |
//! |---|---|---|
//! | Learn who can be found in a data set | [`audit()`] | [`Study::audit_with`] |
//! | Make it safer to publish | [`protect()`] | [`Study::protect_with`], [`defence`] |
//! | Say who is who in a release | [`link()`] | [`attack::link`] |
//! | Read height and weight off the records | [`profile()`] | [`ProfileJob`] |
//! | Check who wears a tracker | | [`auth::Authenticator`] |
//!
//! The shared types stand at the root, and each stage is a module that is also a crate of its own.
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | `xlsx`, `parquet`, `gadgetbridge` | Those file formats |
//! | `linfa`, `smartcore` | Bridges between those libraries' classifiers and ours |
//! | `tch` | The networks on libtorch |

mod audit;
mod error;
mod link;
mod profile;
mod protect;
mod study;

pub use audit::{Audited, audit};
pub use error::{Error, Result};
pub use link::link;
pub use profile::{ProfileJob, Profiling, profile};
pub use protect::{Protected, check_outputs, protect};
pub use study::Study;

#[doc(inline)]
pub use {
    fitprint_attack as attack, fitprint_auth as auth, fitprint_core as core,
    fitprint_defence as defence, fitprint_eval as eval, fitprint_features as features,
    fitprint_ingest as ingest, fitprint_models_classic as classic, fitprint_models_nn as nn,
    fitprint_report as report, fitprint_resample as resample, fitprint_windowing as windowing,
};

pub use fitprint_core::{
    Channel, Cohort, Context, Estimate, Gender, Interval, Labels, Learner, Model, PersonId,
    Profile, Recording, Samples, Seed, Series, Table, WallTime,
};
