//! Reads bytes as a file. The fuzzer watches for panics, hangs and runaway memory.

use fitprint_ingest::{Importer, Limits, Tz};

/// Reads `bytes` under this file name, with a zone given or, for half the inputs, recovered.
pub fn read(name: &str, bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).expect("room for the input");
    let importer = Importer {
        time_zone: bytes.len().is_multiple_of(2).then_some(Tz::Europe__Oslo),
        limits: Limits { samples: 1_000_000, ..Limits::default() },
        ..Importer::default()
    };
    match importer.read([path]) {
        Ok(import) => assert!(import.overview().people.len() >= import.cohort.len()),
        // A sample that core refuses should have been refused by its reader, with its line.
        Err(error) => assert!(!matches!(error, fitprint_ingest::Error::Core(_)), "{error}"),
    }
}
