use fitprint_core::{Error, Model, Result, Seed, Table};
use ndarray::Array2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Sample;
use crate::{
    predict,
    tree::{Descent, Shares, Tree},
};

/// Fitted randomised trees. A class's probability is its mean share of the leaves that a row reaches.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Forest {
    pub(super) classes: usize,
    pub(super) importance: Vec<f64>,
    pub(super) bags: Bags,
    pub(super) trees: Vec<Tree<Shares>>,
}

/// Enough to draw each tree's sample again, which is smaller than keeping it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Bags {
    pub(super) sample: Sample,
    pub(super) rows: usize,
    pub(super) seed: Seed,
}

impl Bags {
    /// How many times the tree drew each row.
    pub(super) fn draw(&self, tree: usize) -> Vec<u32> {
        self.sample.draw(self.rows, self.seed.derive(tree))
    }
}

impl Forest {
    /// Each column's share of the information that all splits gained. The shares sum to 1.
    pub fn importance(&self) -> &[f64] {
        &self.importance
    }

    /// The probabilities of each `training` row, from only the trees that did not see it.
    ///
    /// They estimate the error on new rows without holding any out. A row that every tree saw
    /// gets equal probabilities.
    ///
    /// # Errors
    /// If the trees saw all rows, or the table is not the shape of the training table.
    pub fn out_of_bag(&self, training: &Table) -> Result<Array2<f64>> {
        let leaves_rows_out = !matches!(self.bags.sample, Sample::All | Sample::Share(1.0));
        Error::check_setting(leaves_rows_out, "sample", "less than all rows, to score out of bag")?;
        Error::check_length("rows, as in training", self.bags.rows, training.rows())?;
        let unseen = |tree| self.bags.draw(tree).iter().map(|&times| times == 0).collect();
        let unseen: Vec<Vec<bool>> = (0..self.trees.len()).into_par_iter().map(unseen).collect();
        self.vote(training, |tree, row| unseen[tree][row])
    }

    fn vote(
        &self,
        table: &Table,
        votes_on: impl Fn(usize, usize) -> bool + Sync,
    ) -> Result<Array2<f64>> {
        table.check_columns(self.importance.len())?;
        table.check_finite_or_missing()?;
        Ok(predict::by_block(table.rows(), self.classes, predict::BLOCK, |rows, weights| {
            let at_root: Vec<_> = rows
                .enumerate()
                .map(|(tag, row)| (row, Descent::new(tag, table.row(row))))
                .collect();
            let mut descending = Vec::with_capacity(at_root.len());
            for (index, tree) in self.trees.iter().enumerate() {
                descending.extend(
                    at_root
                        .iter()
                        .filter(|(row, _)| votes_on(index, *row))
                        .map(|&(_, descent)| descent),
                );
                tree.route(&mut descending, |tag, leaf| {
                    leaf.add_to(&mut weights[tag * self.classes..]);
                });
            }
        }))
    }
}

impl Model for Forest {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        self.vote(table, |_, _| true)
    }
}
