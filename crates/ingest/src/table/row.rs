use std::borrow::Cow;

use fitprint_core::{PersonId, WallTime};
use unicode_normalization::UnicodeNormalization;

use super::Table;
use crate::{
    Cause, DateOrder, Error, Result,
    error::excerpt,
    text::{Mark, Spelled, When, is_missing},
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
}

impl<'a> Cell<'a> {
    pub(crate) const EMPTY: Self = Self::Text(b"");

    pub(super) fn is_blank(&self) -> bool {
        matches!(self, Self::Text([]))
    }

    pub(super) fn as_text(&self) -> Option<&'a [u8]> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    #[inline]
    pub(super) fn to_text(self) -> Cow<'a, [u8]> {
        let spelled = match self {
            Self::Text(text) => return text.into(),
            Self::Integer(number) => number.to_string(),
            Self::Number(number) => number.to_string(),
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
}

impl<'a> Row<'a> {
    #[inline]
    fn cell(&self, column: usize) -> Cell<'a> {
        self.cells.get(column).copied().unwrap_or(Cell::EMPTY)
    }

    #[inline]
    pub(crate) fn bytes(&self, column: usize) -> Cow<'a, [u8]> {
        self.cell(column).to_text()
    }

    pub(crate) fn text(&self, column: usize) -> String {
        String::from_utf8_lossy(&self.bytes(column)).into_owned()
    }

    pub(crate) fn is_missing(&self, column: usize) -> bool {
        self.cell(column).as_text().is_some_and(is_missing)
    }

    /// Whether the row stops before the header does.
    pub(crate) fn is_short(&self) -> bool {
        self.table.header.keys.get(self.cells.len()).is_some_and(|key| !key.is_empty())
    }

    /// Refuses a row with more values than the header has names, as an unquoted comma makes.
    #[inline]
    pub(crate) fn check_width(&self) -> Result<()> {
        let width = self.table.header.keys.len();
        if self.cells.iter().skip(width).all(Cell::is_blank) {
            return Ok(());
        }
        let found = self.cells.len();
        Err(self.error(Cause::Malformed(format!(
            "the row has {found} cells, but the header has {width}; \
             put quotes around a value that holds the separator"
        ))))
    }

    /// An id: text in composed form, so that an accent is one letter on every system.
    pub(crate) fn id(&self, column: usize) -> Result<PersonId> {
        let bytes = self.bytes(column);
        let text = str::from_utf8(&bytes).map_err(|_| self.bad(column, "text in UTF-8"))?;
        match tidy::unescape(text.trim()) {
            "" => Err(self.bad(column, "a person's id")),
            id if id.is_ascii() => Ok(id.into()),
            id => Ok(id.nfc().collect::<String>().into()),
        }
    }

    /// A number, unless the cell is empty.
    #[inline]
    pub(crate) fn number(&self, column: usize) -> Result<Option<f64>> {
        self.parse_number(column, false)
    }

    /// A number that is not negative. If it `is_count`, `1.234` is not taken for a fraction.
    #[inline]
    pub(crate) fn amount(&self, column: usize, is_count: bool) -> Result<Option<f64>> {
        match self.parse_number(column, is_count)? {
            Some(..0.0) => Err(self.bad(column, "zero or more, not negative")),
            Some(1e12..) => Err(self.bad(column, "a number that a tracker can report")),
            amount => Ok(amount),
        }
    }

    #[inline]
    fn parse_number(&self, column: usize, is_count: bool) -> Result<Option<f64>> {
        let number = match self.cell(column) {
            Cell::Text([]) => return Ok(None),
            Cell::Text(text) if text.len() < 16 && text.iter().all(u8::is_ascii_digit) => {
                Some(text.iter().fold(0, |n, digit| n * 10 + i64::from(digit - b'0')) as f64)
            }
            Cell::Text(text) => match self.mark_for(text, is_count)?.parse(text) {
                None if is_missing(text) => return Ok(None),
                number => number,
            },
            Cell::Integer(number) => Some(number as f64),
            Cell::Number(number) if number.is_nan() => return Ok(None),
            Cell::Number(number) => Some(number).filter(|number| number.is_finite()),
            Cell::When(_) => None,
        };
        number.map(Some).ok_or_else(|| self.bad(column, "a number, spelled like the others"))
    }

    #[inline]
    fn mark_for(&self, text: &[u8], is_count: bool) -> Result<Mark> {
        if let Some(&Some(mark)) = self.table.mark.get() {
            return Ok(mark);
        }
        let Some(at) = memchr::memchr2(b'.', b',', text) else { return Ok(Mark::Point) };
        let usual = self.table.body.is_comma_separated();
        match (self.table.mark(), text[at], is_count) {
            (Some(mark), ..) => Ok(mark),
            _ if Mark::Comma.parse(text).is_none() => Ok(Mark::Point),
            (None, b',', true) => Ok(Mark::Point),
            (None, b'.', true) if !usual => Ok(Mark::Comma),
            (None, b'.', false) if usual => Ok(Mark::Point),
            _ => Err(self.error(Cause::AmbiguousNumber(excerpt(text)))),
        }
    }

    /// A date, a time of day, or both.
    #[inline]
    pub(crate) fn when(&self, column: usize) -> Result<When> {
        let when = match self.cell(column) {
            Cell::Text(text) => match Spelled::parse(text) {
                Some(spelled) if spelled.is_open() => {
                    let ambiguous = || self.error(Cause::AmbiguousDate(excerpt(text)));
                    spelled.resolve(self.table.date_order(column).ok_or_else(ambiguous)?)
                }
                Some(spelled) => spelled.resolve(DateOrder::MonthFirst),
                None => {
                    Mark::Point.parse(text).or(Mark::Comma.parse(text)).and_then(When::from_number)
                }
            },
            Cell::Integer(number) => When::from_number(number as f64),
            Cell::Number(number) => When::from_number(number),
            Cell::When(when) => Some(when),
        };
        when.ok_or_else(|| self.bad_time(column))
    }

    /// A date and time as written.
    pub(crate) fn time(&self, column: usize) -> Result<WallTime> {
        self.when(column)?.written().ok_or_else(|| self.bad_time(column))
    }

    #[cold]
    pub(crate) fn bad_time(&self, column: usize) -> Error {
        self.bad(
            column,
            "a real date or time, such as 2020-03-01T07:00:00, spelled like the others",
        )
    }

    #[cold]
    pub(crate) fn bad(&self, column: usize, expected: &'static str) -> Error {
        let name = self.table.header.names.get(column).map_or("", String::as_str);
        self.error(Cause::bad_value(&format!("column `{name}`"), self.bytes(column), expected))
    }

    #[cold]
    pub(crate) fn error(&self, cause: Cause) -> Error {
        self.table.file.error_at(self.line, cause)
    }

    /// Whether this is a spreadsheet's row of totals.
    pub(crate) fn is_total(&self) -> bool {
        let first = self.cells.iter().position(|cell| !cell.is_blank());
        let label = super::key(&self.text(first.unwrap_or(0)));
        ["total", "totals", "grandtotal", "sum", "average", "mean"].contains(&label.as_str())
    }

    pub(super) fn is_header(&self) -> bool {
        let mut keys = self.table.header.keys.iter().enumerate();
        keys.all(|(column, key)| super::key(&self.text(column)) == *key)
    }
}
