//! Classifiers that keep the training rows, and compare each new row with all of them.

mod ibk;
mod kstar;

pub use ibk::{IBk, Neighbours};
pub use kstar::{KStar, KStarModel};

/// Each row is costly, so few make a job for a thread.
const BLOCK: usize = 16;
