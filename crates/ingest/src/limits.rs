use crate::Cause;

/// Bounds on the input, so that a damaged or hostile file is refused before it exhausts memory.
///
/// The defaults lie well above any real export. There is no bound on the size of a file that is
/// streamed: memory follows the samples kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// Samples in all; each takes 12 bytes. Default: 500 million.
    pub samples: u64,
    /// Files in one path. Default: a million.
    pub files: u64,
    /// Bytes in one line of a table, or one element of streamed JSON or XML. Default: 4 MiB.
    pub line: u64,
    /// Bytes in a file that is parsed whole: a workbook unpacked, a row group of Parquet, a
    /// sleep log, a Web API response. Default: 1 GiB.
    pub document: u64,
    /// How many times its own size a zip may unpack to, once past 64 MiB. Default: 200.
    pub expansion: u64,
    /// Zips within zips. Default: 3.
    pub nesting: u64,
    /// Years between a sample and the middle of its wearer's data. Samples further off come from
    /// an unset clock; they are skipped and reported. Default: 15.
    pub years: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            samples: 500_000_000,
            files: 1_000_000,
            line: 4 << 20,
            document: 1 << 30,
            expansion: 200,
            nesting: 3,
            years: 15,
        }
    }
}

impl Limits {
    /// The limit whose field has this name.
    pub fn by_name(&mut self, name: &str) -> Option<&mut u64> {
        Some(match name {
            "samples" => &mut self.samples,
            "files" => &mut self.files,
            "line" => &mut self.line,
            "document" => &mut self.document,
            "expansion" => &mut self.expansion,
            "nesting" => &mut self.nesting,
            "years" => &mut self.years,
            _ => return None,
        })
    }

    pub(crate) fn check_samples(&self, found: u64) -> Result<(), Cause> {
        check(found, self.samples, "samples", "samples")
    }

    pub(crate) fn check_files(&self, found: usize) -> Result<(), Cause> {
        check(found as u64, self.files, "files", "files")
    }

    pub(crate) fn check_line(&self, bytes: usize) -> Result<(), Cause> {
        check(bytes as u64, self.line, "line", "bytes in one line or element")
    }

    pub(crate) fn check_document(&self, bytes: u64) -> Result<(), Cause> {
        check(bytes, self.document, "document", "bytes in a file that is parsed whole")
    }

    pub(crate) fn check_expansion(&self, packed: u64, unpacked: u64) -> Result<(), Cause> {
        let times = if unpacked > 64 << 20 { unpacked.div_ceil(packed.max(1)) } else { 0 };
        check(times, self.expansion, "expansion", "times a zip's size when unpacked")
    }

    pub(crate) fn check_nesting(&self, depth: u64) -> Result<(), Cause> {
        check(depth, self.nesting, "nesting", "zips within zips")
    }
}

fn check(found: u64, limit: u64, name: &'static str, what: &'static str) -> Result<(), Cause> {
    if found <= limit { Ok(()) } else { Err(Cause::Limit { name, limit, what }) }
}
