//! The attacks, on cohorts made by hand.

mod attribute;
mod routine;
