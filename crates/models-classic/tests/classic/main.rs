//! The crate as its users meet it.

mod all_twenty;
mod bridges;
mod by_hand;
mod forest;
mod stored;
mod tables;
