use std::{
    io::{self, Write},
    sync::Arc,
};

use bytes::Bytes;
use fitprint_core::{Channel, Cohort, Series};
use parquet::{
    basic::Compression,
    column::writer::{ColumnCloseResult, ColumnWriterImpl},
    data_type::{ByteArray, ByteArrayType, DataType, DoubleType, FloatType, Int64Type},
    errors::Result,
    file::{
        properties::{WriterProperties, WriterPropertiesPtr},
        writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite},
    },
    schema::{parser::parse_message_type, types::SchemaDescriptor},
};
use rayon::prelude::*;

use super::Run;

/// The most rows in a row group. Threads share the groups, in writing and in reading.
const GROUP: usize = 1 << 17;

/// Writes the tidy table as Parquet. `time` is a timestamp without a zone, and missing is null.
///
/// # Errors
/// Those of `out`.
pub fn write_parquet(cohort: &Cohort<Series>, out: impl Write + Send) -> io::Result<()> {
    write(cohort, out).map_err(io::Error::other)
}

fn write(cohort: &Cohort<Series>, out: impl Write + Send) -> Result<()> {
    let channels = super::channels(cohort);
    let values: String =
        channels.iter().map(|c| format!("optional float {};", c.column())).collect();
    let schema = Arc::new(parse_message_type(&format!(
        "message tidy {{
            required binary person (STRING);
            required int64 time (TIMESTAMP(MICROS, false));
            required double interval_min;
            {values}
        }}"
    ))?);
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
    let properties = Arc::new(properties.build());
    let mut file = SerializedFileWriter::new(out, schema.clone(), properties.clone())?;

    let encoder = Encoder { schema: SchemaDescriptor::new(schema), properties, channels };
    for batches in super::batches(cohort, GROUP).chunks(4 * rayon::current_num_threads()) {
        let groups: Vec<_> = batches.par_iter().map(|runs| encoder.group(runs)).collect();
        for chunks in groups.into_iter().filter_map(Result::transpose) {
            let mut group = file.next_row_group()?;
            chunks?
                .into_iter()
                .try_for_each(|(bytes, facts)| group.append_column(&bytes, facts))?;
            group.close()?;
        }
    }
    file.close().map(drop)
}

/// One column of one row group, encoded in memory.
type Chunk = (Bytes, ColumnCloseResult);

/// A run, and those of its cells that make a row.
type Rows<'a> = (&'a Run<'a>, Vec<usize>);

struct Encoder {
    schema: SchemaDescriptor,
    properties: WriterPropertiesPtr,
    channels: Vec<Channel>,
}

impl Encoder {
    /// The columns of a row group, unless it would be empty.
    fn group(&self, runs: &[Run]) -> Result<Option<Vec<Chunk>>> {
        let mut runs: Vec<Rows> = runs.iter().map(|run| (run, run.measured().collect())).collect();
        runs.retain(|(_, cells)| !cells.is_empty());
        let mut chunks = vec![
            self.chunk::<ByteArrayType, _>(0, &runs, |run| {
                let id = ByteArray::from(run.id.as_str());
                move |_| Some(id.clone())
            })?,
            self.chunk::<Int64Type, _>(1, &runs, |run| {
                |cell| Some(run.series.time(cell).seconds() * 1_000_000)
            })?,
            self.chunk::<DoubleType, _>(2, &runs, |run| |_| Some(run.series.interval().minutes()))?,
        ];
        for &channel in &self.channels {
            chunks.push(self.chunk::<FloatType, _>(chunks.len(), &runs, |run| {
                let column = run.series.column(channel);
                move |cell| column?.measured(cell)
            })?);
        }
        Ok((!runs.is_empty()).then_some(chunks))
    }

    /// Encodes a column. For each run, `values` gives the value of any of its cells.
    fn chunk<'a, T: DataType, F: Fn(usize) -> Option<T::T>>(
        &self,
        column: usize,
        runs: &[Rows<'a>],
        values: impl Fn(&'a Run) -> F,
    ) -> Result<Chunk> {
        let (mut present, mut levels) = (Vec::new(), Vec::new());
        for (run, cells) in runs {
            for value in cells.iter().copied().map(values(run)) {
                levels.push(i16::from(value.is_some()));
                present.extend(value);
            }
        }
        let mut bytes = TrackedWrite::new(Vec::new());
        let pages = Box::new(SerializedPageWriter::new(&mut bytes));
        let mut writer =
            ColumnWriterImpl::<T>::new(self.schema.column(column), self.properties.clone(), pages);
        writer.write_batch(&present, Some(&levels), None)?;
        let facts = writer.close()?;
        Ok((bytes.into_inner()?.into(), facts))
    }
}
