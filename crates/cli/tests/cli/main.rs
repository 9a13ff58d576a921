//! The `fitprint` binary, run as a user would run it.

mod files;
mod link;
mod sandbox;
