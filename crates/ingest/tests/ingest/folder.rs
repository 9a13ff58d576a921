//! A temporary folder of fixtures, and short ways to say what was read.

use std::{
    fs,
    io::{Cursor, Write},
    path::PathBuf,
};

use fitprint_core::{Channel, Interval, Samples, WallTime};
use fitprint_ingest::{Import, Importer, Result, Tz};
use tempfile::TempDir;
use zip::{ZipWriter, write::FileOptions};

/// Its name, and so the id of an export in it, is `me`.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, contents) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), contents).unwrap();
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("me").join(name)
    }

    pub(crate) fn read_with(&self, importer: &Importer) -> Result<Import> {
        importer.read([self.path("")])
    }

    #[track_caller]
    pub(crate) fn read(&self) -> Import {
        self.read_with(&Importer::default()).unwrap()
    }

    #[track_caller]
    pub(crate) fn read_in(&self, zone: Tz) -> Import {
        self.read_with(&Importer { time_zone: Some(zone), ..Importer::default() }).unwrap()
    }

    #[track_caller]
    pub(crate) fn error(&self) -> String {
        self.read_with(&Importer::default()).unwrap_err().to_string()
    }
}

/// Reads one file, asked for by name.
pub(crate) fn read_file(name: &str, contents: impl AsRef<[u8]>) -> Result<Import> {
    fitprint_ingest::read(Folder::with(&[(name, contents)]).path(name))
}

pub(crate) fn zip<C: AsRef<[u8]>>(files: &[(&str, C)], options: FileOptions<()>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, options).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn at(time: &str) -> WallTime {
    time.parse().unwrap()
}

pub(crate) trait Look {
    /// A channel of the first person, at its finest.
    fn finest(&self, channel: Channel) -> &Samples;
    fn ids(&self) -> Vec<&str>;
    /// The count of the note that says this, or 0.
    fn noted(&self, what: &str) -> u64;

    /// Such as `03-01T07:00=820 03-01T08:00=15`.
    #[track_caller]
    fn by(&self, interval: Interval, channel: Channel) -> String {
        let bins = self.finest(channel).binned(interval);
        let bins = bins.map(|bin| format!("{}={}", &bin.start.to_string()[5..16], bin.value));
        bins.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn hourly(&self, channel: Channel) -> String {
        self.by(Interval::HOUR, channel)
    }

    #[track_caller]
    fn total(&self, channel: Channel) -> f32 {
        self.finest(channel).values().iter().sum()
    }
}

impl Look for Import {
    #[track_caller]
    fn finest(&self, channel: Channel) -> &Samples {
        self.cohort.values()[0].samples(channel).last().expect("the channel was read")
    }

    fn ids(&self) -> Vec<&str> {
        self.cohort.ids().iter().map(|id| id.as_str()).collect()
    }

    fn noted(&self, what: &str) -> u64 {
        self.account
            .notes
            .iter()
            .filter(|note| note.what.contains(what))
            .map(|note| note.count)
            .sum()
    }
}
