//! Naive Bayes with Gaussians (John and Langley 1995).

use fitprint_core::{Context, Labels, Learner, Model, Result, Table, stats};
use ndarray::{Array2, ArrayView1};
use serde::{Deserialize, Serialize};

use crate::{
    numeric::{bounded, normal},
    predict,
    split::Ranked,
    training,
};

/// No single column can make a class less likely than this.
const LEAST_LIKELIHOOD: f64 = 1e-75;

/// Rounded values recur, so the likelihoods of this many are kept while a column is scored.
const REMEMBERED: usize = 128;

/// One Gaussian for each column and class, the columns taken as independent.
///
/// Values are rounded to the mean gap between a column's distinct values, and a likelihood is the
/// mass of that gap, so a column that is mostly zero does not drown the others. Missing values are
/// passed over.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NaiveBayes;

impl Learner for NaiveBayes {
    type Model = Gaussians;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<Gaussians> {
        labels.check_trainable(table)?;
        table.check_finite_or_missing()?;
        let columns = training::by_column(table, |column| Column::fit(column, labels));
        Ok(Gaussians { counts: labels.counts(), columns })
    }
}

/// A fitted naive Bayes model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Gaussians {
    counts: Vec<usize>,
    /// A column that was constant says nothing, and has no entry.
    columns: Vec<Option<Column>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Column {
    precision: f64,
    by_class: Vec<Gaussian>,
}

/// In units of the column's precision.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Gaussian {
    mean: f64,
    deviation: f64,
}

impl Column {
    fn fit(values: ArrayView1<'_, f64>, labels: &Labels) -> Option<Self> {
        let ranked = Ranked::new(values);
        let &[first, .., last] = ranked.distinct() else { return None };
        let precision = (bounded(last) - bounded(first)) / (ranked.distinct().len() - 1) as f64;
        if !precision.is_normal() {
            return None;
        }
        let mut by_class = vec![Vec::new(); labels.classes()];
        let present = values.iter().zip(labels.as_slice()).filter(|(value, _)| !value.is_nan());
        present.for_each(|(&value, &class)| by_class[class].push(steps(value, precision)));
        // A class with no value here is taken to be like all rows.
        let fit = |steps: &Vec<f64>| {
            if steps.is_empty() { Gaussian::fit(&by_class.concat()) } else { Gaussian::fit(steps) }
        };
        Some(Self { precision, by_class: by_class.iter().map(fit).collect() })
    }

    /// Multiplies each row's class `weights` by the likelihoods of its value.
    fn weigh(&self, values: impl Iterator<Item = f64>, weights: &mut [f64], memory: &mut [f64]) {
        let (classes, mut remembered) = (self.by_class.len(), [f64::NAN; REMEMBERED]);
        let rows = values.zip(weights.chunks_exact_mut(classes));
        for (value, weights) in rows.filter(|(value, _)| !value.is_nan()) {
            let steps = steps(value, self.precision);
            let slot = steps as i64 as usize % REMEMBERED;
            let likelihoods = &mut memory[slot * classes..][..classes];
            if std::mem::replace(&mut remembered[slot], steps) != steps {
                for (likelihood, gaussian) in likelihoods.iter_mut().zip(&self.by_class) {
                    *likelihood = gaussian.mass(steps).max(LEAST_LIKELIHOOD);
                }
            }
            weights.iter_mut().zip(likelihoods).for_each(|(weight, factor)| *weight *= *factor);
            if weights.iter().sum::<f64>() < LEAST_LIKELIHOOD {
                stats::normalise(weights);
            }
        }
    }
}

/// A value as a whole number of steps of `precision`.
fn steps(value: f64, precision: f64) -> f64 {
    (bounded(value) / precision).round_ties_even()
}

impl Gaussian {
    fn fit(steps: &[f64]) -> Self {
        let mean = stats::mean(steps);
        let variance =
            steps.iter().map(|step| (step - mean).powi(2)).sum::<f64>() / steps.len() as f64;
        Self { mean, deviation: variance.sqrt().max(1.0 / 6.0) }
    }

    /// The mass within half a step of `steps`.
    fn mass(self, steps: f64) -> f64 {
        normal::mass((steps - self.mean).abs() / self.deviation, self.deviation.recip())
    }
}

impl Model for Gaussians {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        table.check_columns(self.columns.len())?;
        table.check_finite_or_missing()?;
        let classes = self.counts.len();
        Ok(predict::by_block(table.rows(), classes, predict::BLOCK, |rows, weights| {
            for (weight, &count) in weights.iter_mut().zip(self.counts.iter().cycle()) {
                *weight = if count == 0 { 0.0 } else { (count + 1) as f64 };
            }
            let mut likelihoods = vec![0.0; REMEMBERED * classes];
            for (place, column) in self.columns.iter().enumerate() {
                if let Some(column) = column {
                    let values = rows.clone().map(|row| table.row(row)[place]);
                    column.weigh(values, weights, &mut likelihoods);
                }
            }
        }))
    }
}
