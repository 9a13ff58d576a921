//! Rows under a header, from delimited text, a workbook, Parquet or a database.

#[cfg(feature = "gadgetbridge")]
mod database;
mod delimited;
mod numbers;
#[cfg(feature = "parquet")]
mod parquet;
mod row;
mod times;
#[cfg(feature = "xlsx")]
mod workbook;

use std::{
    ops::ControlFlow::{self, Continue},
    sync::OnceLock,
};

use unicode_normalization::UnicodeNormalization;

#[cfg(feature = "gadgetbridge")]
pub(crate) use self::database::Database;
pub(crate) use self::{
    delimited::EarlyRows,
    row::{Cell, Row},
};
use crate::{Cause, DateOrder, File, Result, source::Apart, text::Mark};

/// How far down a header is looked for.
const TITLE_ROWS: usize = 50;

/// Each row counts as a sample against the limit, this many at a time.
const COUNTED_ROWS: u64 = 1 << 14;

/// Takes a row's number and cells.
type Visitor<'a> = Box<dyn FnMut(u64, &[Cell]) -> Result<ControlFlow<()>> + Send + 'a>;

/// The rows below a header.
trait Body: Sync {
    /// Hands each row to one of the visitors, in order if there is only one.
    fn visit(&self, file: &File, visitors: &mut [Visitor]) -> Result<()>;

    /// The byte between cells, if the table is text.
    fn separator(&self) -> Option<u8> {
        None
    }

    /// Whether a spreadsheet may have opened it, so that ids were [escaped](crate::tidy::escape).
    fn escapes_formulas(&self) -> bool {
        true
    }
}

/// The names of a table's columns.
#[derive(Debug, Clone, Default)]
pub(crate) struct Header {
    /// As written.
    pub(crate) names: Vec<String>,
    /// As [`key`] gives them.
    pub(crate) keys: Vec<String>,
}

/// A name without its case, spaces and punctuation: `Distance (km)` is `distancekm`.
pub(crate) fn key(name: &str) -> String {
    if name.is_ascii() {
        return name
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|c| c.to_ascii_lowercase())
            .collect();
    }
    name.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Header {
    pub(crate) fn new(names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| name.as_ref().trim().to_owned()).collect();
        Self { keys: names.iter().map(|name| key(name)).collect(), names }
    }

    /// The column with this key.
    pub(crate) fn find(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|held| held == key)
    }

    /// The column of the earliest of these keys that there is.
    pub(crate) fn find_any(&self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|key| self.find(key))
    }

    pub(crate) fn has_all(&self, keys: &[&str]) -> bool {
        keys.iter().all(|key| self.find(key).is_some())
    }

    /// Whether a line near the top of a text file passes the test.
    pub(crate) fn is_in_head(file: &File, wanted: impl Fn(&Self) -> bool) -> bool {
        EarlyRows::in_head(file).find(&wanted).is_some()
    }
}

/// A table, and the habits of spelling that its rows share.
pub(crate) struct Table<'a> {
    pub(crate) file: &'a File<'a>,
    pub(crate) header: Header,
    body: Box<dyn Body>,
    /// The order of day and month that the format has, unless the dates show another.
    pub(crate) usual_order: Option<DateOrder>,
    /// The decimal mark that the format has, unless the numbers show another.
    pub(crate) usual_mark: Option<Mark>,
    date_order: OnceLock<Option<DateOrder>>,
    mark: OnceLock<Option<Mark>>,
}

/// The kinds of file that hold tables.
enum Container {
    Text,
    Workbook,
    Parquet,
    Database,
}

/// Whether the file is SQLite's.
pub(crate) fn is_database(file: &File) -> bool {
    file.head().starts_with(b"SQLite format 3\0")
}

impl Container {
    fn of(file: &File) -> Option<Self> {
        match file.stem_and_extension().1.as_str() {
            _ if file.head().starts_with(b"PAR1") => Some(Self::Parquet),
            _ if is_database(file) => Some(Self::Database),
            "xlsx" | "xlsm" => Some(Self::Workbook),
            _ => delimited::is_table(file).then_some(Self::Text),
        }
    }
}

impl<'a> Table<'a> {
    pub(crate) fn is_in(file: &File) -> bool {
        Container::of(file).is_some()
    }

    /// The file's tables whose header passes the test: one, or each of a workbook or database.
    pub(crate) fn all(file: &'a File, wanted: impl Fn(&Header) -> bool) -> Result<Vec<Self>> {
        let found = match Container::of(file).ok_or_else(|| file.error(Cause::UnknownFormat))? {
            Container::Text => delimited::open(file, &wanted)?,
            #[cfg(feature = "xlsx")]
            Container::Workbook => workbook::open(file, &wanted)?,
            #[cfg(not(feature = "xlsx"))]
            Container::Workbook => return Err(file.error(Cause::NeedsFeature("xlsx"))),
            #[cfg(feature = "parquet")]
            Container::Parquet => parquet::open(file, &wanted)?,
            #[cfg(not(feature = "parquet"))]
            Container::Parquet => return Err(file.error(Cause::NeedsFeature("parquet"))),
            #[cfg(feature = "gadgetbridge")]
            Container::Database => database::open(file, &wanted)?,
            #[cfg(not(feature = "gadgetbridge"))]
            Container::Database => return Err(file.error(Cause::NeedsFeature("gadgetbridge"))),
        };
        let table = |(header, body)| Self {
            file,
            header,
            body,
            usual_order: None,
            usual_mark: None,
            date_order: OnceLock::new(),
            mark: OnceLock::new(),
        };
        Ok(found.into_iter().map(table).collect())
    }

    /// The first table whose header passes the test.
    pub(crate) fn open(file: &'a File, wanted: impl Fn(&Header) -> bool) -> Result<Self> {
        Ok(Self::all(file, wanted)?.swap_remove(0))
    }

    /// The column with this key, which the format must have.
    pub(crate) fn column(&self, key: &str) -> Result<usize> {
        self.header.find(key).ok_or_else(|| self.file.error(Cause::MissingColumn(key.into())))
    }

    /// Goes through the rows on several threads, each with a state of its own.
    pub(crate) fn fold<T: Send>(
        &self,
        new: impl FnMut() -> T,
        each: impl Fn(&mut T, &Row) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let mut states = self.file.workers(new);
        let each = &each;
        let visitors =
            states.iter_mut().map(|Apart(s)| self.visitor(move |row| each(s, row).map(Continue)));
        self.body.visit(self.file, &mut Vec::from_iter(visitors))?;
        Ok(states.into_iter().map(|Apart(state)| state).collect())
    }

    /// Goes through the rows in order.
    pub(crate) fn for_each(&self, mut each: impl FnMut(&Row) -> Result<()> + Send) -> Result<()> {
        self.body.visit(self.file, &mut [self.visitor(|row| each(row).map(Continue))])
    }

    /// Passes over blank rows, totals, and the header again where files were joined end to end.
    fn visitor<'v>(
        &'v self,
        mut each: impl FnMut(&Row) -> Result<ControlFlow<()>> + Send + 'v,
    ) -> Visitor<'v> {
        let mut state = Apart((std::cell::Cell::default(), 0_u64));
        Box::new(move |line, cells| {
            let (last_date, rows) = state.get();
            if cells.iter().all(Cell::is_blank) {
                return Ok(Continue(()));
            }
            *rows += 1;
            if rows.is_multiple_of(COUNTED_ROWS) {
                self.file.count_samples(COUNTED_ROWS)?;
            }
            let row = Row { table: self, line, cells, last_date };
            each(&row).or_else(|error| {
                if row.is_total() {
                    self.file.rows_of_totals().insert(line);
                } else if row.as_header().keys != self.header.keys {
                    return Err(error);
                }
                Ok(Continue(()))
            })
        })
    }

    /// Looks at rows until `look` has seen enough. Their faults are left for the real pass.
    fn survey(&self, mut look: impl FnMut(&[Cell]) -> ControlFlow<()> + Send) {
        let visitor: Visitor = Box::new(|_, cells| Ok(look(cells)));
        self.body.visit(self.file, &mut [visitor]).ok();
    }
}

/// The error for a file in which no header passed, given its fullest early row.
fn no_header(file: &File, row: Option<Header>) -> crate::Error {
    let names = row.unwrap_or_default().names.into_iter().filter(|name| !name.is_empty());
    let found = names.take(12).map(|name| crate::error::excerpt(name.as_bytes())).collect();
    file.error(Cause::NoUsableColumn { found })
}

fn header_of(cells: &[Cell]) -> Header {
    Header::new(cells.iter().map(|cell| String::from_utf8_lossy(&cell.to_text()).into_owned()))
}

/// The first of the rows with the most cells, which is probably meant as the header.
fn fullest(rows: impl Iterator<Item = Header>) -> Option<Header> {
    rows.min_by_key(|row| std::cmp::Reverse(row.keys.iter().filter(|key| !key.is_empty()).count()))
}
