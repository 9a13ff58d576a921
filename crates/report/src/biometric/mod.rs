//! The tables and figures of Khan et al. (2020), and the authenticator's errors beside them.

mod authenticator;
mod figures;
mod tables;

pub use authenticator::{authenticator_errors, side_by_side};
pub use figures::{figures, one_day, window_features};
pub use tables::Summary;
