//! The `fitprint` binary, run as a user would run it.

mod audit;
mod authenticate;
mod files;
mod link;
mod profile;
mod sandbox;
mod simulate;
