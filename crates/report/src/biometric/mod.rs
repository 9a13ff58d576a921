//! The tables and figures of Khan et al. (2020), from an experiment's findings.

mod figures;
mod tables;

pub use figures::{figures, one_day, window_features};
pub use tables::Summary;
