use fitprint_core::{Scaler, Table};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::vector::dot;
use crate::split::Example;

/// Holds a far outlier to where sums of squares cannot overflow.
pub(crate) fn bounded(value: f64) -> f64 {
    value.clamp(-1e100, 1e100)
}

/// A table as linear functions take it: scaled, [`bounded`], and with a last column of ones.
#[derive(Debug)]
pub(crate) struct Design(Array2<f64>);

impl Design {
    pub(crate) fn new(table: &Table, scaler: Option<&Scaler>) -> Self {
        let mut values = Array2::ones((table.rows(), table.columns() + 1));
        for (row, mut cells) in values.rows_mut().into_iter().enumerate() {
            for (column, (cell, &value)) in cells.iter_mut().zip(table.row(row)).enumerate() {
                *cell = bounded(scaler.map_or(value, |scaler| scaler.scale(column, value)));
            }
        }
        Self(values)
    }

    /// The number of columns, the ones included.
    pub(crate) fn width(&self) -> usize {
        self.0.ncols()
    }

    pub(crate) fn values(&self) -> &Array2<f64> {
        &self.0
    }

    pub(crate) fn row(&self, row: usize) -> &[f64] {
        self.0.row(row).to_slice().expect("the array was made row after row")
    }

    /// The examples' values in one column.
    pub(crate) fn column(&self, column: usize, examples: &[Example]) -> Vec<f64> {
        let column = self.0.column(column);
        examples.iter().map(|example| column[example.row()]).collect()
    }

    /// The examples' values in each column but the ones.
    pub(crate) fn columns(&self, examples: &[Example]) -> Vec<Vec<f64>> {
        (0..self.width() - 1).map(|column| self.column(column, examples)).collect()
    }
}

/// Linear functions of a row of a [`Design`]: for each, a weight for each column, then an intercept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Linear(pub(crate) Vec<Vec<f64>>);

impl Linear {
    pub(crate) fn zero(functions: usize, width: usize) -> Self {
        Self(vec![vec![0.0; width]; functions])
    }

    /// Each function's value.
    pub(crate) fn at(&self, row: &[f64]) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |weights| dot(weights, row))
    }
}
