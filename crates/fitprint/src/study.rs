//! A study's data, with where it came from.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use fitprint_core::{Cohort, Profile, Recording};
use fitprint_ingest::{Cause, Import, Importer, Simulator};
use fitprint_report::Origin;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::Result;

/// The data that is [audited](Self::audit) or [protected](Self::protect).
///
/// A cohort in memory converts to one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Study {
    /// Everyone's recordings.
    pub cohort: Cohort<Recording>,
    /// What is known of their bodies. It is used only for scoring, and never released.
    pub profiles: Cohort<Profile>,
    /// Where the data came from, as reports state it.
    pub origin: Origin,
    /// The paths that no output may overwrite.
    pub paths: Vec<PathBuf>,
}

impl Study {
    /// Reads files, folders or zips with the default settings.
    ///
    /// # Errors
    /// As [`Importer::read`].
    pub fn read(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        Self::imported(Importer::default().read(&paths)?, paths)
    }

    /// What an [`Importer`] read from `paths`.
    ///
    /// # Errors
    /// If a file cannot be read again for its hash.
    pub fn imported(import: Import, paths: Vec<PathBuf>) -> Result<Self> {
        Ok(Self {
            cohort: import.cohort,
            profiles: import.profiles,
            origin: origin(&paths)?,
            paths,
        })
    }

    /// A simulated cohort, which reports mark as such.
    ///
    /// # Errors
    /// As [`Simulator::run`].
    pub fn simulated(simulator: Simulator) -> Result<Self> {
        let simulation = simulator.run()?;
        Ok(Self {
            profiles: simulation.profiles,
            origin: Origin::Simulated,
            ..simulation.cohort.into()
        })
    }
}

impl From<Cohort<Recording>> for Study {
    fn from(cohort: Cohort<Recording>) -> Self {
        Self { cohort, ..Self::default() }
    }
}

fn origin(paths: &[PathBuf]) -> Result<Origin> {
    let entries = paths.iter().flat_map(|path| WalkDir::new(path).follow_links(true)).flatten();
    let mut hashes = Vec::new();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let name = |error| Cause::Io(error).in_file(file.path(), None);
        hashes.push(File::open(file.path()).and_then(sha256).map_err(name)?);
    }
    hashes.sort_unstable();
    Ok(match &hashes[..] {
        [] => Origin::Memory,
        [only] => Origin::Files { sha256: only.clone() },
        _ => Origin::Files { sha256: hex(&Sha256::digest(hashes.join("\n") + "\n")) },
    })
}

fn sha256(file: File) -> io::Result<String> {
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, file), Sha256::new());
    while let chunk @ [_, ..] = reader.fill_buf()? {
        let length = chunk.len();
        hasher.update(chunk);
        reader.consume(length);
    }
    Ok(hex(&hasher.finalize()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
