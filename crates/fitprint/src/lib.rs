//! Measures what fitness-tracker data reveals about its wearer.
//!
//! This crate is the one dependency to add. The shared types and the one-call jobs stand at its
//! root, and each stage is a module.

mod audit;
mod error;
mod profile;
mod protect;
mod study;

pub use audit::{Audited, audit};
pub use error::{Error, Result};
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
