//! Checks and folds that many learners need.

use fitprint_core::{Labels, Result, Seed, Table, folds, folds::Fold};

/// Checks the input of a learner that cannot use missing values.
pub(crate) fn check_complete(table: &Table, labels: &Labels) -> Result<()> {
    labels.check_trainable(table)?;
    table.check_finite()
}

/// Stratified folds for a learner's own validation; fewer than `count` if the rows are fewer.
pub(crate) fn folds(labels: &Labels, count: usize, seed: Seed) -> Result<Vec<Fold>> {
    folds::stratified(labels, count.min(labels.len()), seed)
}
