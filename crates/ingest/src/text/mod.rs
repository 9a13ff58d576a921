//! Dates and numbers as people and programs spell them.

mod date;
mod number;

pub use date::DateOrder;
pub(crate) use date::{Spelled, When};
pub(crate) use number::{Mark, is_missing};
