use std::{
    io::{self, Write},
    sync::Arc,
};

use fitprint_core::{Channel, Cohort, Series};
use parquet::{
    basic::Compression,
    data_type::{ByteArray, ByteArrayType, DataType, DoubleType, FloatType, Int64Type},
    errors::{ParquetError, Result},
    file::{
        properties::WriterProperties,
        writer::{SerializedFileWriter, SerializedRowGroupWriter},
    },
    schema::parser::parse_message_type,
};

/// About as many rows as make a row group, so that readers can share the file among threads.
const GROUP: usize = 1 << 18;

/// Writes the tidy table as Parquet. `time` is a timestamp without a zone, and missing is null.
///
/// # Errors
/// Those of `out`.
pub fn write_parquet(cohort: &Cohort<Series>, out: impl Write + Send) -> io::Result<()> {
    write(cohort, out).map_err(io::Error::other)
}

/// One person's rows: the id, the series and the cells to write.
type Run<'a> = (ByteArray, &'a Series, Vec<usize>);

fn write(cohort: &Cohort<Series>, out: impl Write + Send) -> Result<()> {
    let channels = super::channels(cohort);
    let values: String =
        channels.iter().map(|c| format!("optional float {};", c.column())).collect();
    let schema = parse_message_type(&format!(
        "message tidy {{
            required binary person (STRING);
            required int64 time (TIMESTAMP(MICROS, false));
            required double interval_min;
            {values}
        }}"
    ))?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?;

    let (mut runs, mut rows) = (Vec::new(), 0);
    for (at, (id, series)) in cohort.iter().enumerate() {
        let cells: Vec<_> = super::measured_cells(series).collect();
        rows += cells.len();
        runs.push((ByteArray::from(id.as_str()), series, cells));
        if rows >= GROUP || rows > 0 && at + 1 == cohort.len() {
            write_group(file.next_row_group()?, &runs, &channels)?;
            (runs, rows) = (Vec::new(), 0);
        }
    }
    file.close().map(drop)
}

fn write_group<W: Write + Send>(
    mut group: SerializedRowGroupWriter<W>,
    runs: &[Run],
    channels: &[Channel],
) -> Result<()> {
    column::<ByteArrayType, W>(&mut group, runs, |(id, _, cells)| {
        vec![Some(id.clone()); cells.len()]
    })?;
    column::<Int64Type, W>(&mut group, runs, |(_, series, cells)| {
        cells.iter().map(|&cell| Some(series.time(cell).seconds() * 1_000_000)).collect()
    })?;
    column::<DoubleType, W>(&mut group, runs, |(_, series, cells)| {
        vec![Some(series.interval().minutes()); cells.len()]
    })?;
    for &channel in channels {
        column::<FloatType, W>(&mut group, runs, |(_, series, cells)| {
            let column = series.column(channel);
            cells.iter().map(|&cell| column?.measured(cell)).collect()
        })?;
    }
    group.close().map(drop)
}

fn column<T: DataType, W: Write + Send>(
    group: &mut SerializedRowGroupWriter<W>,
    runs: &[Run],
    cells: impl Fn(&Run) -> Vec<Option<T::T>>,
) -> Result<()> {
    let missing = || ParquetError::General("the schema has too few columns".into());
    let mut writer = group.next_column()?.ok_or_else(missing)?;
    for cells in runs.iter().map(cells) {
        let levels: Vec<_> = cells.iter().map(|cell| i16::from(cell.is_some())).collect();
        writer.typed::<T>().write_batch(
            &Vec::from_iter(cells.into_iter().flatten()),
            Some(&levels),
            None,
        )?;
    }
    writer.close()
}
