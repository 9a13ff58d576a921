//! What every model does around its own arithmetic: checks, threads and normalising.

use std::ops::Range;

use fitprint_core::{Result, Table, stats};
use ndarray::Array2;
use rayon::prelude::*;

/// Rows for one thread to score at a time: enough to pay for waking it, and few enough to stay in cache.
pub(crate) const BLOCK: usize = 256;

/// Checks the input of a model that was fitted to so many `columns`, and cannot use missing values.
pub(crate) fn check_complete(table: &Table, columns: usize) -> Result<()> {
    table.check_columns(columns)?;
    table.check_finite()
}

/// Lets `weigh` add up class weights for each `block` of rows, and scales each row to sum to 1.
pub(crate) fn by_block(
    rows: usize,
    classes: usize,
    block: usize,
    weigh: impl Fn(Range<usize>, &mut [f64]) + Sync,
) -> Array2<f64> {
    let mut weights = vec![0.0; rows * classes];
    weights.par_chunks_mut(block * classes).enumerate().for_each(|(index, weights)| {
        let first = index * block;
        weigh(first..first + weights.len() / classes, weights);
        weights.chunks_mut(classes).for_each(stats::normalise);
    });
    Array2::from_shape_vec((rows, classes), weights).expect("there is a weight for each cell")
}

/// As [`by_block`], for models that weigh one row at a time.
pub(crate) fn by_row(
    rows: usize,
    classes: usize,
    weigh: impl Fn(usize, &mut [f64]) + Sync,
) -> Array2<f64> {
    by_block(rows, classes, BLOCK, |rows, weights| {
        rows.zip(weights.chunks_mut(classes)).for_each(|(row, weights)| weigh(row, weights));
    })
}
