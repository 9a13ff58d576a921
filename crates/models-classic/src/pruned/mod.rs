//! Single decision trees, grown in full and then pruned.

mod j48;
mod pessimism;
mod rep_tree;

use fitprint_core::{Labels, Model, Result, Table};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

pub use j48::J48;
pub(crate) use pessimism::Pessimism;
pub use rep_tree::RepTree;

use crate::{
    predict,
    split::{Census, Example},
    tree::{Draft, Shares, Tree},
};

/// A fitted decision tree. A class's probability is its share of the leaf that a row reaches.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DecisionTree {
    columns: usize,
    classes: usize,
    tree: Tree<Shares>,
}

impl DecisionTree {
    /// Fills the draft's leaves from all training rows.
    fn new(draft: &Draft, table: &Table, labels: &Labels) -> Self {
        let (mut shares, mut census) = (vec![None; draft.len()], Census::new(labels.classes()));
        draft.walk(0, table, &mut Example::all(labels), |node, examples| {
            shares[node] = draft.fork(node).is_none().then(|| Shares::from(census.count(examples)));
        });
        let tree = draft.finish(|node| shares[node].take().expect("the walk visits every leaf"));
        Self { columns: table.columns(), classes: labels.classes(), tree }
    }

    /// The number of leaves.
    pub fn leaves(&self) -> usize {
        self.tree.leaves()
    }
}

impl Model for DecisionTree {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.columns)?;
        Ok(predict::by_row(table.rows(), self.classes, |row, weights| {
            self.tree.leaf(table.row(row)).add_to(weights);
        }))
    }
}
