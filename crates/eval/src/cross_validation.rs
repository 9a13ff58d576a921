use fitprint_core::{Context, Error, Learner, Model, Result, folds::Fold};
use ndarray::Array2;
use rayon::prelude::*;

use crate::{Examples, Predictions, Split};

/// Fits a model on each fold's training rows, and pools what it says of the fold's test rows.
///
/// # Errors
/// If the examples cannot be split so, or the learner fails on a fold.
pub fn cross_validate(
    learner: &impl Learner,
    examples: &Examples<'_>,
    split: Split,
) -> Result<Predictions> {
    cross_validate_with(learner, examples, split, Context::default())
}

/// [`cross_validate`] with a seed and an observer. One seed gives every learner the same folds.
///
/// # Errors
/// As [`cross_validate`].
pub fn cross_validate_with(
    learner: &impl Learner,
    examples: &Examples<'_>,
    split: Split,
    context: Context<'_>,
) -> Result<Predictions> {
    let folds = examples.folds(split, context.seed())?;
    let Examples { table, labels, people, .. } = examples;
    let progress = context.start("folds", folds.len());
    // Folds run side by side, so their own reports would interleave.
    let fitting = if folds.len() > 1 { context.quiet() } else { context };
    let predict = |(index, Fold { train, test }): (usize, &Fold)| {
        let model =
            learner.fit_with(&table.select(train), &labels.select(train), fitting.derive(index))?;
        let probabilities = model.probabilities(&table.select(test))?;
        Error::check_length("rows of probabilities", test.len(), probabilities.nrows())?;
        Error::check_length("probabilities a row", labels.classes(), probabilities.ncols())?;
        progress.advance();
        Ok(probabilities)
    };
    let by_fold: Vec<Result<Array2<f64>>> = folds.par_iter().enumerate().map(predict).collect();

    let mut rows: Vec<usize> = folds.iter().flat_map(|fold| fold.test.iter().copied()).collect();
    rows.sort_unstable();
    let mut pooled = Array2::zeros((rows.len(), labels.classes()));
    for (fold, probabilities) in folds.iter().zip(by_fold) {
        for (row, values) in fold.test.iter().zip(probabilities?.rows()) {
            pooled.row_mut(rows.partition_point(|other| other < row)).assign(&values);
        }
    }
    Ok(Predictions::new(pooled, labels.select(&rows), people.select(&rows))?.of_rows(rows))
}
