//! Classification by model trees (Frank, Wang, Inglis, Holmes and Witten 1998).

use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Scaler, Table};
use ndarray::Array2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::m5::M5;
use crate::{
    numeric::{Design, vector::dot},
    predict,
    split::Example,
    training,
    tree::Tree,
};

/// An M5′ regression tree for each class, fitted to 1 on its rows and 0 on the others.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ViaRegression {
    /// The fewest rows in a node that is split: 4.
    pub min_rows: usize,
    /// How many rows a parent's model is worth when it is blended into its child's: 15.
    pub smoothing: f64,
}

impl Default for ViaRegression {
    fn default() -> Self {
        Self { min_rows: 4, smoothing: 15.0 }
    }
}

impl Learner for ViaRegression {
    type Model = RegressionTrees;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<RegressionTrees> {
        training::check_complete(table, labels)?;
        Error::check_setting(
            (0.0..f64::INFINITY).contains(&self.smoothing),
            "smoothing",
            "finite, and 0 or more",
        )?;
        let scaler = Scaler::standard(table.values());
        let m5 = M5::new(table, Design::new(table, Some(&scaler)), self.min_rows, self.smoothing);
        let fit = |class| {
            m5.fit(
                (0..labels.len())
                    .map(|row| Example::new(row, usize::from(labels[row] == class), 1))
                    .collect(),
            )
        };
        Ok(RegressionTrees {
            scaler,
            trees: (0..labels.classes()).into_par_iter().map(fit).collect(),
        })
    }
}

/// A fitted model tree for each class. Their outputs, clipped to 0..1, are scaled to sum to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RegressionTrees {
    scaler: Scaler,
    trees: Vec<Tree<Vec<f64>>>,
}

impl Model for RegressionTrees {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.scaler.columns())?;
        let design = Design::new(table, Some(&self.scaler));
        Ok(predict::by_row(table.rows(), self.trees.len(), |row, weights| {
            for (weight, tree) in weights.iter_mut().zip(&self.trees) {
                *weight = dot(tree.leaf(table.row(row)), design.row(row)).clamp(0.0, 1.0);
            }
        }))
    }
}
