//! The real data sets.

use std::path::PathBuf;

use fitprint::ingest::{self, Import};

/// A file within the folder that `FITPRINT_DATA` names.
pub(crate) fn path(name: &str) -> PathBuf {
    let folder = std::env::var_os("FITPRINT_DATA").expect("FITPRINT_DATA names the data folder");
    PathBuf::from(folder).join(name)
}

/// What that file holds.
pub(crate) fn read(name: &str) -> Import {
    ingest::read(path(name)).unwrap()
}
