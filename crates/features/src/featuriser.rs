use fitprint_core::{Sequence, Table};
use fitprint_windowing::Window;
use ndarray::Array2;
use rayon::prelude::*;

use crate::Result;

/// Describes a window by a row of numbers.
///
/// A row depends on its own window alone. Anything learned from many rows belongs in a learner,
/// where cross-validation keeps it from seeing test rows.
pub trait Featuriser: Sync {
    /// The columns' names.
    fn names(&self) -> Vec<String>;

    /// Writes a window's values to `row`, which has a NaN for each column to begin with.
    fn describe(&self, window: &Window<'_>, row: &mut [f64]);

    /// The layout of the leading columns, if they are a sequence.
    fn sequence(&self) -> Option<Sequence> {
        None
    }

    /// Checks that the windows can be described.
    ///
    /// # Errors
    /// If they lack a channel, or their grid is too coarse.
    fn check(&self, _windows: &[Window<'_>]) -> Result<()> {
        Ok(())
    }

    /// A table with a row for each window.
    ///
    /// # Errors
    /// As [`check`](Self::check), and if there is no column.
    fn table(&self, windows: &[Window<'_>]) -> Result<Table> {
        self.check(windows)?;
        let table = tabulate(self.names(), windows, |window, row| self.describe(window, row))?;
        match self.sequence() {
            Some(sequence) => Ok(table.with_sequence(sequence)?),
            None => Ok(table),
        }
    }
}

/// A table with a row for each item, written in parallel.
pub(crate) fn tabulate<T: Sync>(
    names: Vec<String>,
    items: &[T],
    describe: impl Fn(&T, &mut [f64]) + Sync,
) -> Result<Table> {
    fitprint_core::Error::check_enough("features", 1, names.len())?;
    let mut values = Array2::zeros((items.len(), names.len()));
    let cells = values.as_slice_mut().expect("a new array is contiguous");
    cells.par_chunks_mut(names.len()).zip(items).for_each(|(row, item)| {
        row.fill(f64::NAN);
        describe(item, row);
    });
    Ok(Table::new(names, values)?)
}
