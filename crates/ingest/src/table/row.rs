use std::borrow::Cow;

use fitprint_core::PersonId;
use unicode_normalization::UnicodeNormalization;

use super::{Header, Table, delimited::SEPARATORS};
use crate::{
    Cause, Error, Result,
    text::{LastDate, When, is_missing},
    tidy,
};

/// A value in a table.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(not(any(feature = "xlsx", feature = "parquet")), expect(dead_code))]
pub(crate) enum Cell<'a> {
    /// Text, with no space around it.
    Text(&'a [u8]),
    /// Exact however large, as an id must be.
    Integer(i64),
    Number(f64),
    When(When),
    #[cfg(feature = "parquet")]
    Uuid(&'a [u8; 16]),
}

impl<'a> Cell<'a> {
    pub(crate) const EMPTY: Self = Self::Text(b"");

    #[inline]
    pub(super) fn is_blank(&self) -> bool {
        matches!(self, Self::Text([]))
    }

    #[inline]
    pub(super) fn as_text(&self) -> Option<&'a [u8]> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn to_text(self) -> Cow<'a, [u8]> {
        let spelled = match self {
            Self::Text(text) => return text.into(),
            Self::Integer(number) => number.to_string(),
            Self::Number(number) => number.to_string(),
            #[cfg(feature = "parquet")]
            Self::Uuid(bytes) => {
                let hex = format!("{:032x}", u128::from_be_bytes(*bytes));
                [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
            }
            Self::When(when) => when.written().map_or(String::new(), |time| time.to_string()),
        };
        spelled.into_bytes().into()
    }
}

/// One row, whose cells are read in the spelling of their table.
pub(crate) struct Row<'a> {
    pub(super) table: &'a Table<'a>,
    pub(super) line: u64,
    pub(super) cells: &'a [Cell<'a>],
    pub(super) last_date: &'a std::cell::Cell<LastDate>,
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub(super) fn cell(&self, column: usize) -> Cell<'a> {
        self.cells.get(column).copied().unwrap_or(Cell::EMPTY)
    }

    #[inline(always)]
    pub(crate) fn bytes(&self, column: usize) -> Cow<'a, [u8]> {
        let cell = self.cell(column);
        cell.as_text().map_or_else(|| cell.to_text(), Cow::Borrowed)
    }

    /// Whether the cell is text that holds this byte.
    #[inline]
    pub(crate) fn has(&self, column: usize, byte: u8) -> bool {
        self.cell(column).as_text().is_some_and(|text| text.contains(&byte))
    }

    pub(crate) fn text(&self, column: usize) -> String {
        String::from_utf8_lossy(&self.bytes(column)).into_owned()
    }

    pub(crate) fn is_missing(&self, column: usize) -> bool {
        self.cell(column).as_text().is_some_and(is_missing)
    }

    /// Whether the row stops before the header does.
    #[inline]
    pub(crate) fn is_short(&self) -> bool {
        let next = self.table.header.keys.get(self.cells.len());
        next.is_some_and(|key| !key.is_empty()) && self.table.body.separator().is_some()
    }

    /// Refuses a row with more values than the header has names, as an unquoted comma makes, or
    /// with all of them in one cell.
    #[inline(always)]
    pub(crate) fn check_width(&self) -> Result<()> {
        if self.cells.len() == self.table.header.keys.len() {
            Ok(())
        } else {
            self.check_other_width()
        }
    }

    fn check_other_width(&self) -> Result<()> {
        let (width, found) = (self.table.header.keys.len(), self.cells.len());
        if let [Cell::Text(line)] = self.cells
            && SEPARATORS.iter().any(|&at| memchr::memchr_iter(at, line).count() + 1 == width)
            && line.last().is_some_and(u8::is_ascii_digit)
        {
            return Err(self.bad(0, "one value; separate this row's cells as the header's are"));
        }
        let mut surplus = self.cells.iter().skip(width);
        if surplus.all(Cell::is_blank) || self.table.body.separator().is_none() {
            return Ok(());
        }
        Err(self.error(Cause::Malformed(format!(
            "the row has {found} cells, but the header has {width}; \
             put quotes around a value that holds the separator"
        ))))
    }

    /// An id: text in composed form, so that an accent is one letter on every system.
    pub(crate) fn id(&self, column: usize) -> Result<PersonId> {
        let bytes = self.bytes(column);
        let text = str::from_utf8(&bytes).map_err(|_| self.bad(column, "text in UTF-8"))?;
        let text = if self.table.body.escapes_formulas() { tidy::unescape(text) } else { text };
        let is_unseen =
            |c: char| c.is_whitespace() || c.is_control() || "\u{200b}\u{feff}".contains(c);
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let id = text.trim_matches(is_unseen);
        // pandas turns a column of whole numbers into floats, and a spreadsheet rounds long ones.
        match id.strip_suffix(".0").filter(|whole| is_digits(whole)).unwrap_or(id) {
            "" => Err(self.bad(column, "a person's id")),
            id if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() => {
                Err(self.bad(column, "a whole id, which a spreadsheet keeps in a column of text"))
            }
            id if id.is_ascii() => Ok(id.into()),
            id => Ok(id.nfc().collect::<String>().into()),
        }
    }

    #[cold]
    pub(crate) fn bad(&self, column: usize, expected: &'static str) -> Error {
        let name = self.table.header.names.get(column);
        let field =
            name.map_or(format!("column {}", column + 1), |name| format!("column `{name}`"));
        self.error(Cause::bad_value(&field, self.bytes(column), expected))
    }

    #[cold]
    pub(crate) fn error(&self, cause: Cause) -> Error {
        self.table.file.error_at(self.line, cause)
    }

    /// Refuses a row of totals that would pass for a person's, so that the table skips it.
    pub(crate) fn check_not_total(&self) -> Result<()> {
        if self.is_total() { Err(self.bad(0, "a person's id")) } else { Ok(()) }
    }

    /// Whether this is a spreadsheet's row of totals.
    pub(super) fn is_total(&self) -> bool {
        let first = self.cells.iter().position(|cell| !cell.is_blank());
        let label = super::key(&self.text(first.unwrap_or(0)));
        ["total", "totals", "grandtotal", "sum", "average", "mean"].contains(&label.as_str())
    }

    pub(crate) fn as_header(&self) -> Header {
        super::header_of(self.cells)
    }
}
