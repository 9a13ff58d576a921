//! The `fitprint` binary, run as a user would run it.

mod link;
mod sandbox;
