//! Reduced-error pruning (Quinlan 1987).

use fitprint_core::{Context, Error, Labels, Learner, Result, Table};
use serde::{Deserialize, Serialize};

use super::DecisionTree;
use crate::{
    split::{Bits, Census, Example, Ranked, Splitter},
    training,
    tree::Draft,
};

/// A tree split by information gain, and pruned to its least error on rows held out from growth.
///
/// The held-out rows then count towards the leaves' probabilities.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepTree {
    /// One of this many stratified folds is held out: 3.
    pub folds: usize,
    /// The fewest rows in a leaf: 2.
    pub min_leaf: u32,
}

impl Default for RepTree {
    fn default() -> Self {
        Self { folds: 3, min_leaf: 2 }
    }
}

impl Learner for RepTree {
    type Model = DecisionTree;

    fn fit_with(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<DecisionTree> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.min_leaf > 0, "min_leaf", "at least 1")?;
        let fold = training::folds(labels, self.folds, context.seed())?.swap_remove(0);
        let [mut growing, mut held_out] =
            [fold.train, fold.test].map(|rows| Example::of_rows(labels, rows));
        let (columns, bits) = (Ranked::columns(table), Bits::up_to(growing.len()));
        let mut splitter = Splitter::new(&columns, &bits, labels.classes(), self.min_leaf);
        let (mut draft, parts) = Draft::split(table, &mut growing, |part| splitter.by_gain(part));

        let (mut errors, mut census) = (vec![0; draft.len()], Census::new(labels.classes()));
        draft.walk(0, table, &mut held_out, |node, examples| {
            let answer = census.count(&growing[parts[node].clone()]).majority();
            errors[node] = examples.iter().filter(|example| example.class != answer).count();
        });
        draft.prune(|node| errors[node] as f64);
        Ok(DecisionTree::new(&draft, table, labels))
    }
}
