//! Dates and numbers as people and programs spell them.

mod date;
mod number;
mod scanner;

pub use date::DateOrder;
pub(crate) use date::{LastDate, Spelled, When};
pub(crate) use number::{Mark, is_missing};
