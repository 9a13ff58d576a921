//! CSV and its kin.

use std::{
    io::{self, Read},
    ops::ControlFlow::{self, Break, Continue},
};

use super::{Body, Cell, Header, TITLE_ROWS, Visitor};
use crate::{
    Cause, File, Result,
    source::{Block, Blocks},
};

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";

/// The rows of a text file that follow its header.
#[derive(Debug, Clone, Copy)]
pub(super) struct Delimited {
    separator: u8,
    newline: u8,
    /// The bytes and the lines before them.
    offset: usize,
    lines: u64,
}

pub(super) fn is_table(file: &File) -> bool {
    let is_other = matches!(file.head().trim_ascii_start(), [] | [b'{' | b'[' | b'<', ..]);
    let named =
        matches!(file.stem_and_extension().1.as_str(), "csv" | "tsv" | "tab" | "txt" | "dat" | "");
    named && !is_other && !file.head().iter().take(16).any(|&byte| byte == 0)
}

pub(super) fn open(
    file: &File,
    wanted: &dyn Fn(&Header) -> bool,
) -> Result<Vec<(Header, Box<dyn Body>)>> {
    let is_whole = |(_, body): &(_, Delimited)| body.offset < file.head().len();
    let (header, body) = match EarlyRows::in_head(file).find(wanted).filter(is_whole) {
        Some(found) => found,
        None => {
            let limits = file.importer().limits;
            let start = file.start(limits.line.saturating_add(1))?;
            let first_line = memchr::memchr2(b'\n', b'\r', &start).unwrap_or(start.len());
            limits.check_line(first_line).map_err(|cause| file.error_at(1, cause))?;
            let rows = EarlyRows::of(&start);
            let Some(found) = rows.find(wanted) else {
                return Err(super::no_header(
                    file,
                    super::fullest(rows.0.into_iter().map(|(row, _)| row)),
                ));
            };
            found
        }
    };
    Ok(vec![(header, Box::new(body))])
}

/// The lines that may be a header, each split at each separator that it has.
#[derive(Debug, Default)]
pub(crate) struct EarlyRows(Vec<(Header, Delimited)>);

impl EarlyRows {
    /// Every reader asks, so the file keeps the answer.
    pub(super) fn in_head<'a>(file: &'a File) -> &'a Self {
        file.early_rows
            .get_or_init(|| if is_table(file) { Self::of(file.head()) } else { Self::default() })
    }

    fn of(text: &[u8]) -> Self {
        let newline = if text.contains(&b'\n') || !text.contains(&b'\r') { b'\n' } else { b'\r' };
        let (mut rows, mut offset) = (Vec::new(), 0);
        for (lines, line) in
            (1..).zip(text.split_inclusive(|&byte| byte == newline).take(TITLE_ROWS))
        {
            offset += line.len();
            for separator in SEPARATORS.into_iter().filter(|separator| line.contains(separator)) {
                let body = Delimited { separator, newline, offset, lines };
                let header = if line.contains(&b'"') {
                    let record = body.reader(line).into_byte_records().flatten().next();
                    Header::new(record.unwrap_or_default().iter().map(String::from_utf8_lossy))
                } else {
                    Header::new(line.split(|&byte| byte == separator).map(String::from_utf8_lossy))
                };
                rows.push((header, body));
            }
        }
        Self(rows)
    }

    pub(super) fn find(&self, wanted: &dyn Fn(&Header) -> bool) -> Option<(Header, Delimited)> {
        self.0.iter().find(|(row, _)| wanted(row)).cloned()
    }
}

impl Body for Delimited {
    fn visit(&self, file: &File, visitors: &mut [Visitor]) -> Result<()> {
        file.with_text(|text| {
            let skipped = io::copy(&mut text.take(self.offset as u64), &mut io::sink());
            skipped.map_err(|error| file.error(error))?;
            let blocks = Blocks::new(file, text, |bytes| self.scan_quotes(bytes).0);
            blocks.counting_from(self.lines + 1, self.newline).visit(visitors, |visitor, block| {
                match memchr::memchr(b'"', &block.bytes) {
                    None => self.split_plain(block, visitor),
                    Some(_) => self.split_quoted(file, block, visitor),
                }
            })
        })
    }

    fn separator(&self) -> Option<u8> {
        Some(self.separator)
    }
}

impl Delimited {
    fn reader<'a>(&self, bytes: &'a [u8]) -> csv::Reader<&'a [u8]> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator).from_reader(bytes)
    }

    /// The end of the last line that ends outside quotes, and where an unclosed quote opens.
    fn scan_quotes(&self, bytes: &[u8]) -> (Option<usize>, Option<usize>) {
        let (mut open, mut closed, mut row_start) = (None, None, 0);
        for at in memchr::memchr_iter(b'"', bytes) {
            let before = at.checked_sub(1).map(|before| bytes[before]);
            let starts_cell = before.is_none_or(|b| b == self.separator || b == self.newline);
            if open.take().is_some() {
                closed = Some(at);
            } else if starts_cell || closed.is_some_and(|closed| closed + 1 == at) {
                let outside = closed.unwrap_or(0);
                let newline = memchr::memrchr(self.newline, &bytes[outside..at]);
                row_start = newline.map_or(row_start, |newline| outside + newline + 1);
                open = Some(at);
            }
        }
        let outside = if open.is_some() { bytes.len() } else { closed.unwrap_or(0) };
        let newline = memchr::memrchr(self.newline, &bytes[outside..]);
        (Some(newline.map_or(row_start, |newline| outside + newline + 1)), open)
    }

    fn split_quoted(
        &self,
        file: &File,
        block: &Block,
        visit: &mut Visitor,
    ) -> Result<ControlFlow<()>> {
        let newlines = |bytes| memchr::memchr_iter(self.newline, bytes).count() as u64;
        if let Some(open) = block.is_last.then(|| self.scan_quotes(&block.bytes).1).flatten() {
            let line = block.line + newlines(&block.bytes[..open]);
            return Err(file.error_at(line, Cause::malformed("a quote is opened and never closed")));
        }
        let (mut reader, mut record) = (self.reader(&block.bytes), csv::ByteRecord::new());
        let (mut line, mut counted) = (block.line, 0);
        while reader.read_byte_record(&mut record).map_err(|e| file.error(Cause::malformed(e)))? {
            // The reader's own count of lines leaves out blank ones, and lags after CRLF.
            let last_byte = reader.position().byte() as usize - 1;
            line += newlines(&block.bytes[counted..last_byte]);
            counted = last_byte;
            let cells: Vec<_> = record.iter().map(|cell| Cell::Text(cell.trim_ascii())).collect();
            if visit(line, &cells)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// Without quotes, every separator ends a cell. They are found 64 bytes at a time, which on
    /// cells of a few bytes is several times as fast as the `csv` crate's state machine.
    fn split_plain(&self, block: &mut Block, visit: &mut Visitor) -> Result<ControlFlow<()>> {
        block.bytes.push(self.newline);
        block.bytes.resize(block.bytes.len().next_multiple_of(64), b' ');
        let bytes = &block.bytes;
        let (mut cells, mut start, mut line) = (Vec::new(), 0, block.line);
        for (at, chunk) in bytes.as_chunks::<64>().0.iter().enumerate() {
            let mut ends = positions(chunk, self.separator, self.newline);
            while ends != 0 {
                let end = at * 64 + ends.trailing_zeros() as usize;
                cells.push(Cell::Text(bytes[start..end].trim_ascii()));
                (start, ends) = (end + 1, ends & (ends - 1));
                if bytes[end] == self.newline {
                    if visit(line, &cells)?.is_break() {
                        return Ok(Break(()));
                    }
                    cells.clear();
                    line += 1;
                }
            }
        }
        Ok(Continue(()))
    }
}

/// A bit for each byte that is `a` or `b`.
#[inline]
fn positions(chunk: &[u8; 64], a: u8, b: u8) -> u64 {
    let hits = chunk.map(|byte| u8::from(byte == a || byte == b));
    // The product gathers the lowest bit of each of eight bytes in its highest byte.
    let gather =
        |word: &[u8; 8]| u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    hits.as_chunks().0.iter().rev().fold(0, |bits, word| bits << 8 | gather(word))
}
