//! Parquet files with flat columns, as DuckDB, Polars, pandas and Spark write them.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicUsize, Ordering},
};

use fitprint_core::WallTime;
use parquet::{
    basic::{ConvertedType, LogicalType, TimeUnit},
    column::reader::{ColumnReader, ColumnReaderImpl},
    data_type::DataType,
    errors::ParquetError,
    file::reader::{FileReader, SerializedFileReader},
    schema::types::ColumnDescriptor,
};

use super::{Body, Cell, Header, Visitor};
use crate::{Cause, File, Result, source::share_out, text::When};

/// Rows whose cells stay in a core's nearest caches between being decoded and being read.
const BATCH: usize = 512;

/// The rows of the file. Each thread opens it anew, as clones of one handle share a position.
struct Parquet;

pub(super) fn open(
    file: &File,
    wanted: &dyn Fn(&Header) -> bool,
) -> Result<Vec<(Header, Box<dyn Body>)>> {
    let reader = reader(file)?;
    let columns = reader.metadata().file_metadata().schema_descr().columns();
    let header = Header::new(columns.iter().map(|column| column.path().string()));
    if !wanted(&header) {
        return Err(super::no_header(file, Some(header)));
    }
    Ok(vec![(header, Box::new(Parquet))])
}

fn reader(file: &File) -> Result<SerializedFileReader<std::fs::File>> {
    let handle = file.seekable()?;
    guarded(file, || SerializedFileReader::new(handle))
}

/// The `parquet` crate panics on some damaged pages.
fn guarded<T>(file: &File, decode: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    let outcome = catch_unwind(AssertUnwindSafe(decode));
    let outcome =
        outcome.unwrap_or_else(|_| Err(ParquetError::General("a page is damaged".into())));
    outcome.map_err(|error| file.error(Cause::malformed(error)))
}

impl Body for Parquet {
    fn visit(&self, file: &File, visitors: &mut [Visitor]) -> Result<()> {
        let next = AtomicUsize::new(0);
        share_out(visitors, |visit| {
            let reader = reader(file)?;
            let groups = reader.metadata().row_groups();
            let schema = reader.metadata().file_metadata().schema_descr();
            while let at = next.fetch_add(1, Ordering::Relaxed)
                && let Some(group) = groups.get(at)
            {
                let size = file.importer().limits.check_document(group.total_byte_size() as u64);
                size.map_err(|cause| file.error(cause))?;
                let mut columns = guarded(file, || {
                    let group = reader.get_row_group(at)?;
                    let column =
                        |at| Ok(Column::new(group.get_column_reader(at)?, &schema.column(at)));
                    (0..schema.num_columns()).map(column).collect::<Result<Vec<_>, _>>()
                })?;
                let mut line = groups[..at]
                    .iter()
                    .fold(0_u64, |rows, g| rows.saturating_add(g.num_rows() as u64));
                loop {
                    let read = |rows: usize, column: &mut Column| Ok(rows.max(column.advance()?));
                    let rows = guarded(file, || columns.iter_mut().try_fold(0, read))?;
                    let mut cells = vec![Cell::EMPTY; rows * columns.len()];
                    for (at, column) in columns.iter().enumerate().filter(|_| rows > 0) {
                        column.write(&mut cells[at..], columns.len());
                    }
                    for row in cells.chunks(columns.len().max(1)) {
                        line = line.saturating_add(1);
                        if visit(line, row)?.is_break() {
                            return Ok(());
                        }
                    }
                    if rows == 0 {
                        break;
                    }
                }
            }
            Ok(())
        })
    }

    fn escapes_formulas(&self) -> bool {
        false
    }
}

/// What a column's integers stand for.
#[derive(Debug, Clone, Copy)]
enum Meaning {
    Plain,
    /// Tenths, hundredths and so on.
    Decimal(f64),
    Date,
    /// With the ticks in a second.
    TimeOfDay(i64),
    Local(i64),
    Utc(i64),
    Uuid,
}

impl Meaning {
    fn of(column: &ColumnDescriptor) -> Self {
        let ticks = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => 1_000_000_000,
        };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(stamp)), _) if stamp.is_adjusted_to_u_t_c => {
                Self::Utc(ticks(&stamp.unit))
            }
            (Some(LogicalType::Timestamp(stamp)), _) => Self::Local(ticks(&stamp.unit)),
            (Some(LogicalType::Time(time)), _) => Self::TimeOfDay(ticks(&time.unit)),
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (_, ConvertedType::TIMESTAMP_MILLIS) => Self::Utc(1_000),
            (_, ConvertedType::TIMESTAMP_MICROS) => Self::Utc(1_000_000),
            (_, ConvertedType::DATE) => Self::Date,
            (_, ConvertedType::DECIMAL) => Self::Decimal(10_f64.powi(column.type_scale())),
            _ => Self::Plain,
        }
    }

    #[inline]
    fn integer(self, number: i64) -> Cell<'static> {
        let time = |seconds: i64| WallTime::from_seconds(seconds.clamp(-1 << 37, 1 << 37));
        match self {
            Self::Plain | Self::Uuid => Cell::Integer(number),
            Self::Decimal(parts) => Cell::Number(number as f64 / parts),
            Self::Date => Cell::When(When::Date(time(number.saturating_mul(86_400)))),
            Self::TimeOfDay(ticks) => Cell::When(When::TimeOfDay(number / ticks % 86_400)),
            Self::Local(ticks) => Cell::When(When::Local(time(number.div_euclid(ticks)))),
            Self::Utc(ticks) => Cell::When(When::Zoned(time(number.div_euclid(ticks)), 0)),
        }
    }

    fn bytes(self, bytes: &[u8]) -> Cell<'_> {
        match self {
            Self::Decimal(parts) => {
                let sign = if bytes.first().is_some_and(|&byte| byte >= 0x80) { -1 } else { 0 };
                let number =
                    bytes.iter().fold(sign, |number: i128, &byte| number << 8 | i128::from(byte));
                Cell::Number(number as f64 / parts)
            }
            Self::Uuid => bytes.try_into().map_or(Cell::EMPTY, Cell::Uuid),
            _ => Cell::Text(bytes.trim_ascii()),
        }
    }
}

/// One column's next batch of values, and which rows have one.
struct Column {
    values: Option<Box<dyn Values>>,
    meaning: Meaning,
    /// The level of a row that has a value; 0 if all do.
    defined: i16,
    levels: Vec<i16>,
}

trait Values {
    fn advance(&mut self, levels: &mut Vec<i16>) -> Result<usize, ParquetError>;

    /// Puts the batch in every `width`th cell of the rows that have a value.
    fn write<'a>(&'a self, column: &Column, cells: &mut [Cell<'a>], width: usize);
}

struct Typed<T: DataType, F> {
    reader: ColumnReaderImpl<T>,
    batch: Vec<T::T>,
    cell: F,
}

impl<T: DataType, F: Fn(&T::T, Meaning) -> Cell<'_>> Values for Typed<T, F> {
    fn advance(&mut self, levels: &mut Vec<i16>) -> Result<usize, ParquetError> {
        self.batch.clear();
        Ok(self.reader.read_records(BATCH, Some(levels), None, &mut self.batch)?.0)
    }

    fn write<'a>(&'a self, column: &Column, cells: &mut [Cell<'a>], width: usize) {
        let mut values = self.batch.iter();
        for (row, cell) in cells.iter_mut().step_by(width).enumerate() {
            if (column.defined == 0 || column.levels.get(row) == Some(&column.defined))
                && let Some(value) = values.next()
            {
                *cell = (self.cell)(value, column.meaning);
            }
        }
    }
}

fn typed<T: DataType>(
    reader: ColumnReaderImpl<T>,
    cell: impl Fn(&T::T, Meaning) -> Cell<'_> + 'static,
) -> Box<dyn Values> {
    Box::new(Typed { reader, batch: Vec::new(), cell })
}

impl Column {
    /// A column of lists reads as empty.
    fn new(reader: ColumnReader, column: &ColumnDescriptor) -> Self {
        let values = match reader {
            ColumnReader::BoolColumnReader(r) => typed(r, |&value, _| Cell::Integer(value.into())),
            ColumnReader::Int32ColumnReader(r) => {
                typed(r, |&value, means| means.integer(value.into()))
            }
            ColumnReader::Int64ColumnReader(r) => typed(r, |&value, means| means.integer(value)),
            ColumnReader::Int96ColumnReader(r) => {
                typed(r, |value, _| Meaning::Utc(1).integer(value.to_seconds()))
            }
            ColumnReader::FloatColumnReader(r) => typed(r, |&value, _| Cell::Number(value.into())),
            ColumnReader::DoubleColumnReader(r) => typed(r, |&value, _| Cell::Number(value)),
            ColumnReader::ByteArrayColumnReader(r) => {
                typed(r, |value, means| means.bytes(value.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(r) => {
                typed(r, |value, means| means.bytes(value.data()))
            }
        };
        let values = (column.max_rep_level() == 0).then_some(values);
        Self {
            values,
            meaning: Meaning::of(column),
            defined: column.max_def_level(),
            levels: Vec::new(),
        }
    }

    /// Reads the next batch, and counts its rows.
    fn advance(&mut self) -> Result<usize, ParquetError> {
        self.levels.clear();
        self.values.as_mut().map_or(Ok(0), |values| values.advance(&mut self.levels))
    }

    fn write<'a>(&'a self, cells: &mut [Cell<'a>], width: usize) {
        self.values.iter().for_each(|values| values.write(self, cells, width));
    }
}
