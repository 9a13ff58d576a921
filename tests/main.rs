//! Tests across crates, through the public API alone.
//!
//! Those on real data are ignored unless asked for: `FITPRINT_DATA=... cargo test -- --ignored`.

mod audit;
mod auth;
mod data;
mod ingest;
mod kazlouski;
mod khan;
mod link;
mod profile;
