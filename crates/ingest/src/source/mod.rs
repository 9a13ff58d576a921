//! Where bytes come from: files, folders and zips.

mod archive;
mod blocks;
mod walk;

use std::{
    collections::BTreeSet,
    fmt, fs,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

use encoding_rs_io::DecodeReaderBytesBuilder;

#[cfg(feature = "parquet")]
pub(crate) use self::blocks::share_out;
pub(crate) use self::{
    blocks::{Apart, Block, Blocks},
    walk::walk,
};
use crate::{Cause, Error, Importer, Result, table::EarlyRows};

/// A file found under one of the paths given.
#[derive(Debug)]
pub(crate) struct Entry {
    /// For messages.
    pub(crate) path: PathBuf,
    /// The folders and zips between the path given and the file.
    pub(crate) folders: Vec<String>,
    pub(crate) name: String,
    size: u64,
    member: Option<archive::Member>,
}

/// A file on disk or in a zip, as a [`Reader`](crate::Reader) sees it.
pub struct File<'a> {
    entry: &'a Entry,
    importer: &'a Importer,
    /// The samples of all files so far.
    samples: &'a AtomicU64,
    /// This file's part of them.
    counted: AtomicU64,
    head: Vec<u8>,
    pub(crate) early_rows: OnceLock<EarlyRows>,
    rows_of_totals: Mutex<BTreeSet<u64>>,
}

impl<'a> File<'a> {
    const HEAD: u64 = 16 << 10;

    pub(crate) fn new(
        entry: &'a Entry,
        importer: &'a Importer,
        samples: &'a AtomicU64,
    ) -> Result<Self> {
        let mut file = Self {
            entry,
            importer,
            samples,
            counted: 0.into(),
            head: Vec::new(),
            early_rows: OnceLock::new(),
            rows_of_totals: Mutex::default(),
        };
        file.head = file.start(Self::HEAD)?;
        Ok(file)
    }

    /// The file's name, without its folders.
    pub fn name(&self) -> &str {
        &self.entry.name
    }

    /// Where the file is. For a member of a zip, the zip's path and then the member's.
    pub fn path(&self) -> &Path {
        &self.entry.path
    }

    /// The first 16 KiB of its [text](Self::with_text).
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The settings under which it is being read.
    pub fn importer(&self) -> &Importer {
        self.importer
    }

    /// Streams the file's bytes through `read`. It may be called more than once.
    ///
    /// # Errors
    /// If the file cannot be opened, and those of `read`.
    pub fn with_bytes<T>(
        &self,
        read: impl FnOnce(&mut (dyn Read + Send)) -> Result<T>,
    ) -> Result<T> {
        let opened = match &self.entry.member {
            Some(member) => member.open(self.importer.password.as_deref(), read),
            None => {
                fs::File::open(self.path()).map(|mut file| read(&mut file)).map_err(Cause::from)
            }
        };
        opened.map_err(|cause| self.error(cause))?
    }

    /// As [`with_bytes`](Self::with_bytes), but a byte-order mark is obeyed and removed.
    ///
    /// # Errors
    /// As [`with_bytes`](Self::with_bytes).
    pub fn with_text<T>(
        &self,
        read: impl FnOnce(&mut (dyn Read + Send)) -> Result<T>,
    ) -> Result<T> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        self.with_bytes(|bytes| read(&mut decoder.utf8_passthru(true).strip_bom(true).build(bytes)))
    }

    /// The whole of its [text](Self::with_text).
    ///
    /// # Errors
    /// If it cannot be read, or is longer than [`Limits::document`](crate::Limits::document).
    pub fn contents(&self) -> Result<Vec<u8>> {
        self.importer.limits.check_document(self.size()).map_err(|cause| self.error(cause))?;
        self.start(u64::MAX)
    }

    /// Streams the lines of its [text](Self::with_text) that are not blank, without the space
    /// around them.
    ///
    /// # Errors
    /// Those of `each`, with their line; and for a line that is not UTF-8, or is longer than
    /// [`Limits::line`](crate::Limits::line).
    pub fn for_each_line(&self, each: impl FnMut(&str) -> Result<(), Cause> + Send) -> Result<()> {
        let last_line = |bytes: &[u8]| memchr::memrchr(b'\n', bytes).map(|at| at + 1);
        self.with_text(|text| {
            Blocks::new(self, text, last_line).visit(&mut [each], |each, block| {
                for (number, line) in (block.line..).zip(block.bytes.split(|&byte| byte == b'\n')) {
                    let outcome = match str::from_utf8(line).map(str::trim) {
                        Ok("") => Ok(()),
                        Ok(line) => each(line),
                        Err(_) => Err(Cause::bad_value("the line", line, "text in UTF-8")),
                    };
                    outcome.map_err(|cause| self.error_at(number, cause))?;
                }
                Ok(std::ops::ControlFlow::Continue(()))
            })
        })
    }

    /// An error about the file as a whole.
    pub fn error(&self, cause: impl Into<Cause>) -> Error {
        cause.into().in_file(self.path(), None)
    }

    /// An error about a line, counted from 1.
    pub fn error_at(&self, line: u64, cause: Cause) -> Error {
        cause.in_file(self.path(), Some(line))
    }

    /// Counts samples against [`Limits::samples`](crate::Limits::samples) before they are stored.
    ///
    /// # Errors
    /// Once all files together have too many.
    pub fn count_samples(&self, more: u64) -> Result<()> {
        self.counted.fetch_add(more, Ordering::Relaxed);
        let total = self.samples.fetch_add(more, Ordering::Relaxed).saturating_add(more);
        self.importer.limits.check_samples(total).map_err(|cause| self.error(cause))
    }

    /// Counts those of the file's `total` samples that its reader has not.
    pub(crate) fn count_rest(&self, total: u64) -> Result<()> {
        self.count_samples(total.saturating_sub(self.counted.load(Ordering::Relaxed)))
    }

    /// The lines that were skipped as a spreadsheet's totals. A table may be read more than once.
    pub(crate) fn rows_of_totals(&self) -> MutexGuard<'_, BTreeSet<u64>> {
        self.rows_of_totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn size(&self) -> u64 {
        self.entry.size
    }

    /// The name in lower case, split at its last dot.
    pub(crate) fn stem_and_extension(&self) -> (String, String) {
        let name = self.name().to_lowercase();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        (stem.to_owned(), extension.to_owned())
    }

    /// Whether the head holds `text`.
    pub(crate) fn mentions(&self, text: &str) -> bool {
        memchr::memmem::find(&self.head, text.as_bytes()).is_some()
    }

    /// The first `limit` bytes of text.
    pub(crate) fn start(&self, limit: u64) -> Result<Vec<u8>> {
        let mut start = Vec::with_capacity(limit.min(self.size()) as usize + 1);
        self.with_text(|text| text.take(limit).read_to_end(&mut start).map_err(|e| self.error(e)))?;
        Ok(start)
    }

    /// Checks the limits on a document that is a zip, before a library unpacks it unchecked.
    #[cfg(feature = "xlsx")]
    pub(crate) fn check_packed_document(&self) -> Result<()> {
        let handle = self.seekable()?;
        let check = || {
            let members = archive::members(handle)?;
            let size = members.iter().fold(0_u64, |sum, member| sum.saturating_add(member.size));
            self.importer.limits.check_document(size)?;
            self.importer.limits.check_expansion(self.size(), size)?;
            for member in members {
                member.open(None, |bytes| io::copy(bytes, &mut io::sink()))??;
            }
            Ok(())
        };
        check().map_err(|cause: Cause| self.error(cause))
    }

    /// The file itself or, from a zip, a nameless temporary copy.
    #[cfg(any(feature = "xlsx", feature = "parquet"))]
    pub(crate) fn seekable(&self) -> Result<fs::File> {
        if self.entry.member.is_none() {
            return fs::File::open(self.path()).map_err(|error| self.error(error));
        }
        self.with_bytes(|bytes| spool(bytes).map_err(|error| self.error(error)))
    }
}

/// Copies a stream to a file that has no name, and goes when it is closed.
fn spool(bytes: &mut dyn Read) -> io::Result<fs::File> {
    let mut copy = tempfile::tempfile()?;
    io::copy(bytes, &mut copy)?;
    copy.rewind()?;
    Ok(copy)
}

impl fmt::Debug for File<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("File").field("path", &self.path()).finish_non_exhaustive()
    }
}
