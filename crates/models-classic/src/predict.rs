//! What every model does around its own arithmetic: checks, threads and normalising.

use std::ops::Range;

use fitprint_core::stats;
use ndarray::Array2;
use rayon::prelude::*;

/// Rows that are scored together: enough to pay for a thread, and few enough to stay in cache.
const BLOCK: usize = 256;

/// Lets `weigh` add up class weights for blocks of rows, and scales each row to sum to 1.
pub(crate) fn by_block(
    rows: usize,
    classes: usize,
    weigh: impl Fn(Range<usize>, &mut [f64]) + Sync,
) -> Array2<f64> {
    let mut weights = vec![0.0; rows * classes];
    weights.par_chunks_mut(BLOCK * classes).enumerate().for_each(|(block, weights)| {
        let first = block * BLOCK;
        weigh(first..first + weights.len() / classes, weights);
        weights.chunks_mut(classes).for_each(stats::normalise);
    });
    Array2::from_shape_vec((rows, classes), weights).expect("there is a weight for each cell")
}
