//! Arithmetic that several learners share.

mod bfgs;
mod cholesky;
mod design;
pub(crate) mod normal;
mod scores;
pub(crate) mod vector;

pub(crate) use bfgs::minimise;
pub(crate) use cholesky::solve_symmetric;
pub(crate) use design::{Design, Linear, bounded};
pub(crate) use scores::Scores;
