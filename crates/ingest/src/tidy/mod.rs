//! Writes the tidy table: a row for each person and interval, a column for each channel.
//!
//! Only measured values are written. An empty cell is missing, and a row with no value is left
//! out. Reading the table back gives the same values.
//!
//! ```
//! use fitprint_core::{Channel, Cohort, Interval, Series};
//!
//! let mut series = Series::new("2020-03-01T07:00:00".parse()?, Interval::HOUR, 1);
//! series.insert(Channel::Steps, vec![820.0])?;
//! let mut csv = Vec::new();
//! fitprint_ingest::tidy::write_csv(&Cohort::from_iter([("p01".into(), series)]), &mut csv)?;
//! assert_eq!(csv, b"person,time,interval_min,steps\np01,2020-03-01T07:00:00,60,820\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod key;
#[cfg(feature = "parquet")]
mod parquet;
mod text;

use std::{ops::Range, path::Path};

use fitprint_core::{Channel, Cohort, PersonId, Series};

pub use self::key::{read_key, write_key};
#[cfg(feature = "parquet")]
pub use self::parquet::write_parquet;
pub use self::text::{escape, unescape, write_csv, write_profiles};
use crate::{Cause, Result};

/// [Saves](crate::save) a tidy table: as Parquet if `path` ends in `.parquet`, with tabs if it
/// ends in `.tsv`, and otherwise as CSV.
///
/// # Errors
/// As [`save`](crate::save), and for the name of a format that is not written.
pub fn save(
    cohort: &Cohort<Series>,
    path: impl AsRef<Path>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let path = path.as_ref();
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        #[cfg(feature = "parquet")]
        "parquet" => crate::save(path, inputs, |file| write_parquet(cohort, file)),
        #[cfg(not(feature = "parquet"))]
        "parquet" => Err(Cause::NeedsFeature("parquet").in_file(path, None)),
        "xlsx" | "xls" | "json" | "zip" | "gz" => {
            Err(Cause::malformed("a table is written as .csv, .tsv or .parquet")
                .in_file(path, None))
        }
        "tsv" => crate::save(path, inputs, |file| text::write(cohort, b'\t', file)),
        _ => crate::save(path, inputs, |file| write_csv(cohort, file)),
    }
}

/// The channels that anyone has.
fn channels(cohort: &Cohort<Series>) -> Vec<Channel> {
    let is_used = |&channel: &Channel| cohort.values().iter().any(|s| s.column(channel).is_some());
    Channel::ALL.into_iter().filter(is_used).collect()
}

/// Some cells of one person's series.
struct Run<'a> {
    id: &'a PersonId,
    series: &'a Series,
    cells: Range<usize>,
}

impl Run<'_> {
    /// The cells in which something was measured.
    fn measured(&self) -> impl Iterator<Item = usize> {
        let columns: Vec<_> = self.series.columns().map(|(_, column)| column).collect();
        self.cells.clone().filter(move |&cell| columns.iter().any(|c| c.measured(cell).is_some()))
    }
}

/// The cohort in batches of `size` cells, so that threads share one long series or many short ones.
fn batches(cohort: &Cohort<Series>, size: usize) -> Vec<Vec<Run<'_>>> {
    let (mut batches, mut batch, mut room) = (Vec::new(), Vec::new(), size);
    for (id, series) in cohort {
        let mut from = 0;
        while from < series.len() {
            let cells = from..series.len().min(from + room);
            (from, room) = (cells.end, room - cells.len());
            batch.push(Run { id, series, cells });
            if room == 0 {
                batches.push(std::mem::take(&mut batch));
                room = size;
            }
        }
    }
    batches.extend((!batch.is_empty()).then_some(batch));
    batches
}
