use std::borrow::Cow;

use fitprint_core::{Channel, PersonId, WallTime};
use unicode_normalization::UnicodeNormalization;

use super::{Header, Table};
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
    #[cfg(feature = "parquet")]
    Uuid(&'a [u8; 16]),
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
        let next = self.table.header.keys.get(self.cells.len());
        next.is_some_and(|key| !key.is_empty()) && self.table.body.separator().is_some()
    }

    /// Refuses a row with more values than the header has names, as an unquoted comma makes.
    #[inline]
    pub(crate) fn check_width(&self) -> Result<()> {
        let width = self.table.header.keys.len();
        if self.cells.iter().skip(width).all(Cell::is_blank)
            || self.table.body.separator().is_none()
        {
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
        let text = if self.table.body.escapes_formulas() { tidy::unescape(text) } else { text };
        match text.trim() {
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

    /// A channel's value. Only a heart rate may be negative, as one way to say "no reading".
    #[inline]
    pub(crate) fn sample(&self, column: usize, channel: Channel) -> Result<Option<f64>> {
        match channel {
            Channel::HeartRate => self.number(column),
            _ => self.amount(column, channel == Channel::Steps),
        }
    }

    /// A number of minutes: none if the cell is empty or the table lacks the column.
    pub(crate) fn minutes(&self, column: Option<usize>) -> Result<f32> {
        let minutes = column.map(|column| self.amount(column, true)).transpose()?;
        Ok(minutes.flatten().unwrap_or(0.0) as f32)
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
            _ => None,
        };
        number.map(Some).ok_or_else(|| self.bad(column, "a number, spelled like the others"))
    }

    #[inline]
    fn mark_for(&self, text: &[u8], is_count: bool) -> Result<Mark> {
        if let Some(&Some(mark)) = self.table.mark.get() {
            return Ok(mark);
        }
        let Some(at) = memchr::memchr2(b'.', b',', text) else { return Ok(Mark::Point) };
        let usual = self.table.body.separator() != Some(b';');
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
            #[cfg(feature = "parquet")]
            Cell::Uuid(_) => None,
        };
        when.ok_or_else(|| self.bad_time(column))
    }

    /// A date and time as written.
    pub(crate) fn time(&self, column: usize) -> Result<WallTime> {
        self.when(column)?.written().ok_or_else(|| self.bad_time(column))
    }

    /// A time in UTC, which one without a zone is taken to be.
    pub(crate) fn utc(&self, column: usize) -> Result<WallTime> {
        self.when(column)?.utc().ok_or_else(|| self.bad_time(column))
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
        let name = self.table.header.names.get(column);
        let field =
            name.map_or(format!("column {}", column + 1), |name| format!("column `{name}`"));
        self.error(Cause::bad_value(&field, self.bytes(column), expected))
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

    pub(crate) fn as_header(&self) -> Header {
        super::header_of(self.cells)
    }
}
