//! Cuts a stream into blocks of whole records, which threads parse side by side.

use std::{
    io::Read,
    ops::ControlFlow,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use super::File;
use crate::{Error, Result};

/// Small enough to stay in a core's cache between being read and being parsed.
const BLOCK: u64 = 256 << 10;

/// Whole records.
#[derive(Debug, Default)]
pub(crate) struct Block {
    pub(crate) bytes: Vec<u8>,
    /// The line on which it starts.
    pub(crate) line: u64,
    pub(crate) is_first: bool,
    pub(crate) is_last: bool,
}

impl Block {
    /// The line that holds the byte at `offset`.
    pub(crate) fn line_at(&self, offset: usize) -> u64 {
        self.line + count(b'\n', &self.bytes[..offset.min(self.bytes.len())])
    }
}

fn count(byte: u8, bytes: &[u8]) -> u64 {
    memchr::memchr_iter(byte, bytes).count() as u64
}

/// The blocks of a stream. `cut` says where the last whole record in some bytes ends.
pub(crate) struct Blocks<'a, Cut> {
    file: &'a File<'a>,
    input: &'a mut (dyn Read + Send),
    cut: Cut,
    newline: u8,
    line: u64,
    /// What followed the last cut.
    rest: Vec<u8>,
    started: bool,
    ended: bool,
}

impl<'a, Cut: Fn(&[u8]) -> Option<usize> + Send> Blocks<'a, Cut> {
    pub(crate) fn new(file: &'a File<'a>, input: &'a mut (dyn Read + Send), cut: Cut) -> Self {
        let rest = Vec::new();
        Self { file, input, cut, newline: b'\n', line: 1, rest, started: false, ended: false }
    }

    /// Numbers the lines from `line` on, each ended by `newline`.
    pub(crate) fn counting_from(self, line: u64, newline: u8) -> Self {
        Self { line, newline, ..self }
    }

    /// Hands each block to one of the `workers`, until one of them breaks off or fails.
    pub(crate) fn visit<W: Send>(
        self,
        workers: &mut [W],
        parse: impl Fn(&mut W, &mut Block) -> Result<ControlFlow<()>> + Sync,
    ) -> Result<()> {
        let shared = Mutex::new(self);
        let blocks = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        share_out(workers, |worker| {
            let mut block = Block::default();
            let mut work = || {
                while { blocks().fill(&mut block)? } && parse(worker, &mut block)?.is_continue() {}
                Ok(())
            };
            let outcome = work();
            blocks().ended = true;
            outcome
        })
    }

    /// Reads the next block, if there is one.
    fn fill(&mut self, block: &mut Block) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let bytes = &mut block.bytes;
        bytes.clear();
        bytes.append(&mut self.rest);
        let end = loop {
            bytes.reserve(BLOCK.min(self.file.size()) as usize + 64);
            let read = (&mut self.input).take(BLOCK).read_to_end(bytes);
            if (read.map_err(|error| self.file.error(error))? as u64) < BLOCK {
                self.ended = true;
                break bytes.len();
            }
            if let Some(end) = (self.cut)(bytes).filter(|&end| end > 0) {
                break end;
            }
            let fits = self.file.importer().limits.check_line(bytes.len());
            fits.map_err(|cause| self.file.error_at(self.line, cause))?;
        };
        self.rest.extend_from_slice(&bytes[end..]);
        bytes.truncate(end);
        (block.line, block.is_first, block.is_last) = (self.line, !self.started, self.ended);
        self.line += count(self.newline, &block.bytes);
        self.started = true;
        Ok(true)
    }
}

/// A thread's own state, on cache lines of its own. Two that share one take half as long again.
#[repr(align(128))]
pub(crate) struct Apart<T>(pub(crate) T);

impl<T> Apart<T> {
    /// A closure that calls this holds the whole, where one that names the field would not.
    pub(crate) fn get(&mut self) -> &mut T {
        &mut self.0
    }
}

impl File<'_> {
    /// As many workers as the file can keep busy.
    pub(crate) fn workers<W>(&self, new: impl FnMut() -> W) -> Vec<Apart<W>> {
        let count = (self.size() / BLOCK + 1).min(rayon::current_num_threads() as u64);
        std::iter::repeat_with(new).take(count as usize).map(Apart).collect()
    }
}

/// Runs every worker, a lone one on this thread. Of several errors, the earliest line's is kept,
/// so that the message does not depend on the threads.
pub(crate) fn share_out<W: Send>(
    workers: &mut [W],
    work: impl Fn(&mut W) -> Result<()> + Sync,
) -> Result<()> {
    if let [only] = workers {
        return work(only);
    }
    let errors = workers.par_iter_mut().filter_map(|worker| work(worker).err());
    errors.min_by_key(Error::line).map_or(Ok(()), Err)
}
