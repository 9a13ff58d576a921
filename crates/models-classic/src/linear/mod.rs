//! Classifiers whose boundaries are flat.

mod linear_svm;
mod logistic;
mod simple_logistic;
mod smo;

use fitprint_core::{Labels, Model, Result, Scaler, Table, stats};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

pub use linear_svm::LinearSvm;
pub use logistic::Logistic;
pub use simple_logistic::SimpleLogistic;
pub use smo::Smo;

use crate::{
    numeric::{Design, Linear},
    predict, training,
};

/// Fitted linear functions of the columns, and a way to turn their values into probabilities.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LinearModel {
    columns: usize,
    classes: usize,
    /// The classes that had training rows. The functions know only of these.
    trained: Vec<usize>,
    scaler: Option<Scaler>,
    functions: Linear,
    decision: Decision,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Decision {
    /// A function for each class gives its log odds.
    Softmax,
    /// A function for each class; the greatest takes all.
    Winner,
    /// A function for each of the [`pairs`] votes for the second class if it is positive.
    Votes,
}

/// Every two of so many classes.
fn pairs(classes: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..classes).flat_map(move |first| (first + 1..classes).map(move |second| [first, second]))
}

impl LinearModel {
    /// Checks and scales the input, and lets `solve` find the functions for the classes that occur.
    fn fit(
        table: &Table,
        labels: &Labels,
        scaler: Option<Scaler>,
        decision: Decision,
        solve: impl FnOnce(&Design, &Labels) -> Result<Linear>,
    ) -> Result<Self> {
        training::check_complete(table, labels)?;
        let (occurring, trained) = Labels::encode(labels.as_slice());
        let functions = solve(&Design::new(table, scaler.as_ref()), &occurring)?;
        Ok(Self {
            columns: table.columns(),
            classes: labels.classes(),
            trained,
            scaler,
            functions,
            decision,
        })
    }
}

impl Model for LinearModel {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.columns)?;
        let design = Design::new(table, self.scaler.as_ref());
        Ok(predict::by_row(table.rows(), self.classes, |row, weights| {
            let values = self.functions.at(design.row(row));
            match self.decision {
                Decision::Softmax => {
                    weights.fill(f64::NEG_INFINITY);
                    self.trained
                        .iter()
                        .zip(values)
                        .for_each(|(&class, value)| weights[class] = value);
                    stats::softmax(weights);
                }
                Decision::Winner => weights[self.trained[stats::arg_max(values)]] = 1.0,
                Decision::Votes => {
                    for (pair, value) in pairs(self.trained.len()).zip(values) {
                        weights[self.trained[pair[usize::from(value > 0.0)]]] += 1.0;
                    }
                }
            }
        }))
    }
}
