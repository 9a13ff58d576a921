//! Checks, folds and loops that many learners need.

use fitprint_core::{Labels, Result, Seed, Table, folds, folds::Fold};
use ndarray::ArrayView1;
use rayon::prelude::*;

/// Checks the input of a learner that cannot use missing values.
pub(crate) fn check_complete(table: &Table, labels: &Labels) -> Result<()> {
    labels.check_trainable(table)?;
    table.check_finite()
}

/// Stratified folds for a learner's own validation; fewer than `count` if the rows are fewer.
pub(crate) fn folds(labels: &Labels, count: usize, seed: Seed) -> Result<Vec<Fold>> {
    folds::stratified(labels, count.min(labels.len()), seed)
}

/// The fewest passes over so many `rows` that are worth waking a thread for.
pub(crate) fn passes_per_job(rows: usize) -> usize {
    8_192usize.div_ceil(rows.max(1))
}

/// What `work` makes of each column, on several threads if that pays.
pub(crate) fn by_column<T: Send>(
    table: &Table,
    work: impl Fn(ArrayView1<'_, f64>) -> T + Sync,
) -> Vec<T> {
    let values = table.values();
    let columns = (0..table.columns()).into_par_iter().with_min_len(passes_per_job(table.rows()));
    columns.map(|column| work(values.column(column))).collect()
}
