//! The crate as its users meet it.

mod forest;
mod tables;
