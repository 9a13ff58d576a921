//! Arithmetic that several learners share.

mod cholesky;
mod design;
mod lbfgs;
pub(crate) mod normal;
mod scores;
pub(crate) mod vector;

pub(crate) use cholesky::solve_symmetric;
pub(crate) use design::{Design, Linear, bounded};
pub(crate) use lbfgs::minimise;
pub(crate) use scores::Scores;
