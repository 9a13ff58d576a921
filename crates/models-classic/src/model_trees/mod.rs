//! Trees whose leaves hold linear functions.

mod cost_complexity;
mod least_squares;
mod lmt;
mod m5;
mod via_regression;

pub use lmt::{Lmt, LogisticTree};
pub use via_regression::{RegressionTrees, ViaRegression};
