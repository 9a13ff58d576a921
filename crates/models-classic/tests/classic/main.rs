//! The crate as its users meet it.

mod all_twenty;
mod forest;
mod tables;
