use std::sync::Arc;

use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Says that a table's first `steps × channels` columns are a sequence, one step after another.
/// Any further columns describe the whole row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequence {
    /// The number of steps.
    pub steps: usize,
    /// The number of values at each step.
    pub channels: usize,
}

impl Sequence {
    /// The number of columns that the sequence takes.
    pub fn columns(self) -> usize {
        self.steps * self.channels
    }
}

/// Named numeric columns, with a row for each example. NaN is a missing value.
///
/// ```
/// use fitprint_core::{Table, ndarray::array};
///
/// let table = Table::new(["steps", "stride_m"], array![[8_200.0, 0.74], [3_100.0, 0.68]])?;
/// assert_eq!(table.select(&[1]).row(0), [3_100.0, 0.68]);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    names: Arc<[String]>,
    /// Row after row in memory.
    values: Array2<f64>,
    sequence: Option<Sequence>,
}

impl Table {
    /// A table with the given column names.
    ///
    /// # Errors
    /// [`Error::Length`] unless there is one name for each column.
    pub fn new(
        names: impl IntoIterator<Item = impl Into<String>>,
        values: Array2<f64>,
    ) -> Result<Self> {
        let names: Arc<[String]> = names.into_iter().map(Into::into).collect();
        Error::check_length("column names", values.ncols(), names.len())?;
        Ok(Self { names, values: row_major(values), sequence: None })
    }

    /// Declares the leading columns a sequence, for learners that read one.
    ///
    /// # Errors
    /// [`Error::TooFew`] if the table has fewer columns than the sequence takes.
    pub fn with_sequence(self, sequence: Sequence) -> Result<Self> {
        Error::check_enough("columns", sequence.columns(), self.columns())?;
        Ok(Self { sequence: Some(sequence), ..self })
    }

    /// The columns' names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The values, rows by columns.
    pub fn values(&self) -> ArrayView2<'_, f64> {
        self.values.view()
    }

    /// The layout of the leading columns, if they are a sequence.
    pub fn sequence(&self) -> Option<Sequence> {
        self.sequence
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.values.nrows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.values.ncols()
    }

    /// One row's values.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> &[f64] {
        self.values.row(row).to_slice().expect("tables are stored row after row")
    }

    /// A table of the given rows, in that order.
    ///
    /// # Panics
    /// If there is no such row.
    #[must_use]
    pub fn select(&self, rows: &[usize]) -> Self {
        let values = row_major(self.values.select(Axis(0), rows));
        Self { names: self.names.clone(), values, sequence: self.sequence }
    }

    /// Checks that no value is missing or infinite.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for the first that is.
    pub fn check_finite(&self) -> Result<()> {
        self.refuse(|value| !value.is_finite())
    }

    /// Checks that no value is infinite, for learners that allow missing ones.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for the first that is.
    pub fn check_finite_or_missing(&self) -> Result<()> {
        self.refuse(f64::is_infinite)
    }

    /// Checks that the table is as wide as the one that a model was fitted to.
    ///
    /// # Errors
    /// [`Error::Length`] if it is not.
    pub fn check_columns(&self, fitted: usize) -> Result<()> {
        Error::check_length("columns, as in training", fitted, self.columns())
    }

    fn refuse(&self, is_bad: impl Fn(f64) -> bool) -> Result<()> {
        let Some(at) = self.values.iter().position(|&value| is_bad(value)) else {
            return Ok(());
        };
        let (row, column) = (at / self.columns(), at % self.columns());
        let value = self.values[[row, column]];
        Err(Error::NotFinite { column: self.names[column].clone(), row, value })
    }
}

fn row_major(values: Array2<f64>) -> Array2<f64> {
    if values.is_standard_layout() { values } else { values.as_standard_layout().into_owned() }
}

/// Names the columns `x0`, `x1` and so on.
impl From<Array2<f64>> for Table {
    fn from(values: Array2<f64>) -> Self {
        let names = (0..values.ncols()).map(|column| format!("x{column}")).collect();
        Self { names, values: row_major(values), sequence: None }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn rows_are_slices_whatever_the_array_s_layout() {
        let table = Table::from(array![[1.0, 2.0], [3.0, 4.0]].reversed_axes());
        assert_eq!(table.row(0), [1.0, 3.0]);
    }

    #[test]
    fn a_missing_value_is_named_by_column_and_row() {
        let table = Table::new(["a", "b"], array![[1.0, 2.0], [3.0, f64::NAN]]).unwrap();
        let message = table.check_finite().unwrap_err().to_string();
        assert!(message.starts_with("column `b` has NaN in row 1"), "{message}");
        assert!(table.check_finite_or_missing().is_ok());
    }
}
