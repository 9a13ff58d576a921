//! C4.5 (Quinlan 1993), for numeric columns without missing values.

use std::ops::Range;

use fitprint_core::{Context, Error, Labels, Learner, Result, Table};
use serde::{Deserialize, Serialize};

use super::{DecisionTree, Pessimism};
use crate::{
    split::{Bits, Census, Example, Ranked, Splitter},
    training,
    tree::Draft,
};

/// The C4.5 decision tree: split by gain ratio, pruned by a pessimistic estimate of its errors.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct J48 {
    /// The confidence of the estimate, up to 0.5; less prunes more: 0.25.
    pub confidence: f64,
    /// The fewest rows in a leaf: 2.
    pub min_leaf: u32,
}

impl Default for J48 {
    fn default() -> Self {
        Self { confidence: 0.25, min_leaf: 2 }
    }
}

impl Learner for J48 {
    type Model = DecisionTree;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<DecisionTree> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.min_leaf > 0, "min_leaf", "at least 1")?;
        let pessimism = Pessimism::new(self.confidence)?;
        let (columns, bits) = (Ranked::columns(table), Bits::up_to(table.rows()));
        let mut splitter = Splitter::new(&columns, &bits, labels.classes(), self.min_leaf);
        let (mut examples, mut census) = (Example::all(labels), Census::new(labels.classes()));
        let (mut draft, parts) =
            Draft::split(table, &mut examples, |part| splitter.by_gain_ratio(part));

        // Collapse the subtrees that get no more training rows right than a leaf would.
        let errors: Vec<u32> =
            parts.into_iter().map(|part| census.count(&examples[part]).errors()).collect();
        draft.prune(|node| f64::from(errors[node]));

        let expected = vec![0.0; draft.len()];
        Pruner { table, draft: &mut draft, pessimism, examples, census, expected }.run();
        Ok(DecisionTree::new(&draft, table, labels))
    }
}

/// Replaces each subtree, from the bottom up, by a leaf or by its larger branch if that is no worse.
struct Pruner<'a> {
    table: &'a Table,
    draft: &'a mut Draft,
    pessimism: Pessimism,
    examples: Vec<Example>,
    census: Census,
    /// The errors expected of each subtree that is done.
    expected: Vec<f64>,
}

enum Step {
    /// Prune the children first.
    Descend,
    /// The children are done.
    Judge { children: [usize; 2], larger: usize },
}

impl Pruner<'_> {
    fn run(mut self) {
        let (mut steps, mut spare) = (vec![(Step::Descend, 0, 0..self.examples.len())], Vec::new());
        while let Some((step, node, part)) = steps.pop() {
            match (step, self.draft.fork(node)) {
                (Step::Descend, None) => self.expected[node] = self.as_leaf(part),
                (Step::Descend, Some((split, children))) => {
                    let sides =
                        split.divide_part(self.table, &mut self.examples, part.clone(), &mut spare);
                    let larger = children[usize::from(sides[1].len() > sides[0].len())];
                    steps.push((Step::Judge { children, larger }, node, part));
                    steps.extend(
                        children
                            .into_iter()
                            .zip(sides)
                            .map(|(child, side)| (Step::Descend, child, side)),
                    );
                }
                (Step::Judge { children: [left, right], larger }, _) => {
                    let as_is = self.expected[left] + self.expected[right];
                    let (as_leaf, as_branch) =
                        (self.as_leaf(part.clone()), self.as_subtree(larger, part.clone()));
                    if as_leaf <= as_is.min(as_branch) + Pessimism::SLACK {
                        self.draft.make_leaf(node);
                        self.expected[node] = as_leaf;
                    } else if as_branch <= as_is + Pessimism::SLACK {
                        // The branch now takes its sibling's rows too, so it is pruned afresh.
                        self.draft.raise(larger, node);
                        steps.push((Step::Descend, node, part));
                    } else {
                        self.expected[node] = as_is;
                    }
                }
            }
        }
    }

    fn as_leaf(&mut self, part: Range<usize>) -> f64 {
        self.pessimism.errors(self.census.count(&self.examples[part]))
    }

    /// The errors expected if all of `part` went down the subtree at `top`.
    fn as_subtree(&mut self, top: usize, part: Range<usize>) -> f64 {
        let mut errors = 0.0;
        self.draft.walk(top, self.table, &mut self.examples[part], |node, examples| {
            if self.draft.fork(node).is_none() {
                errors += self.pessimism.errors(self.census.count(examples));
            }
        });
        errors
    }
}
