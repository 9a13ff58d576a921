//! M5′ model trees (Quinlan 1992; Wang and Witten 1997), for a target of 0 or 1.
//!
//! As in WEKA and unlike the papers, a split reduces the fifth root of the variance, and leaves
//! at least a fifth of the rows on each side.

use std::ops::Range;

use fitprint_core::Table;

use super::least_squares::Regression;
use crate::{
    numeric::{Design, vector::add_scaled},
    split::{Example, Ranked, Sorter, Split, Tally, best_cut},
    tree::{Draft, Growth, Tree},
};

/// A node is not split if its deviation is below this share of the root's.
const LEAST_DEVIATION: f64 = 0.05;

/// What the trees of all classes share.
pub(super) struct M5<'a> {
    table: &'a Table,
    design: Design,
    columns: Vec<Ranked>,
    /// The fifth root of each count.
    roots: Vec<f64>,
    min_rows: usize,
    smoothing: f64,
}

impl<'a> M5<'a> {
    pub(super) fn new(table: &'a Table, design: Design, min_rows: usize, smoothing: f64) -> Self {
        let roots = (0..=table.rows()).map(|count| (count as f64).powf(0.2)).collect();
        Self { table, design, columns: Ranked::columns(table), roots, min_rows, smoothing }
    }

    /// A tree that predicts the examples' classes, with each leaf's weights for the design.
    pub(super) fn fit(&self, mut examples: Vec<Example>) -> Tree<Vec<f64>> {
        let (least_variance, mut sorter) =
            (variance(&examples) * LEAST_DEVIATION.powi(2), Sorter::default());
        let (mut draft, parts) = Draft::split(self.table, &mut examples, |part| {
            let may_split = part.len() >= self.min_rows && variance(part) > least_variance;
            may_split.then(|| self.choose(part, &mut sorter)).flatten()
        });
        let models = self.prune(&mut draft, &examples, &parts);
        self.smooth(&draft, &models, &parts)
    }

    fn choose(&self, examples: &[Example], sorter: &mut Sorter) -> Option<Split> {
        let ones = examples.iter().filter(|example| example.class == 1).count();
        let tally = Spread { roots: &self.roots, examples, ones, left: 0, left_ones: 0 };
        let (mut best, mut best_score) = (None, -tally.of(examples.len(), ones));
        for (column, ranked) in self.columns.iter().enumerate() {
            let sorted = sorter.sort(ranked, examples);
            if let Some(cut) = best_cut(sorted, tally).filter(|cut| cut.score > best_score) {
                (best, best_score) =
                    (Some(Split::new(column, cut.threshold(ranked, sorted))), cut.score);
            }
        }
        best
    }

    /// Fits each node a model on the columns tested below it, and keeps only the subtrees that beat it.
    fn prune(
        &self,
        draft: &mut Draft,
        examples: &[Example],
        parts: &[Range<usize>],
    ) -> Vec<Regression> {
        let mut models = vec![Regression::default(); draft.len()];
        let mut tested: Vec<Vec<usize>> = vec![Vec::new(); draft.len()];
        // Each pruned subtree's squared error and number of parameters.
        let mut subtrees = vec![(0.0, 0); draft.len()];
        for (node, part) in parts.iter().enumerate().rev() {
            let fork = draft.fork(node);
            if let Some((split, [left, right])) = fork {
                tested[node] =
                    [&tested[left][..], &tested[right], &[split.column as usize]].concat();
                tested[node].sort_unstable();
                tested[node].dedup();
            }
            models[node] = Regression::fit(&self.design, &examples[part.clone()], &tested[node]);
            let as_leaf = (models[node].squared_error, models[node].parameters);
            let as_fork = fork.map(|(_, [left, right])| {
                (subtrees[left].0 + subtrees[right].0, subtrees[left].1 + subtrees[right].1 + 1)
            });
            subtrees[node] = match as_fork {
                Some(as_fork)
                    if expected_error(as_fork, part.len())
                        < expected_error(as_leaf, part.len()) - 1e-6 =>
                {
                    as_fork
                }
                _ => {
                    draft.make_leaf(node);
                    as_leaf
                }
            };
        }
        models
    }

    /// Blends each leaf's model with those above it, the more so the fewer rows it has.
    fn smooth(
        &self,
        draft: &Draft,
        models: &[Regression],
        parts: &[Range<usize>],
    ) -> Tree<Vec<f64>> {
        // A node gets its ancestors' blend, and the share that is left for itself and those below.
        Tree::grow((0, vec![0.0; self.design.width()], 1.0), |(node, above, share)| {
            let with_own = |own_share: f64| {
                let mut blend = above.clone();
                add_scaled(&mut blend, own_share, &models[node].weights);
                blend
            };
            let Some((split, children)) = draft.fork(node) else {
                return Growth::Leaf(with_own(share));
            };
            let pass_down = |child: usize| {
                let rows = parts[child].len() as f64;
                let below = share * rows / (rows + self.smoothing);
                (child, with_own(share - below), below)
            };
            Growth::Fork(split, children.map(pass_down))
        })
    }
}

fn variance(examples: &[Example]) -> f64 {
    let mean =
        examples.iter().filter(|example| example.class == 1).count() as f64 / examples.len() as f64;
    mean * (1.0 - mean)
}

/// The root of a squared error on training rows, inflated for the parameters fitted to them.
fn expected_error((squared_error, parameters): (f64, usize), rows: usize) -> f64 {
    let inflation = if rows > parameters {
        (rows + 2 * parameters) as f64 / (rows - parameters) as f64
    } else {
        10.0
    };
    squared_error.sqrt() * inflation
}

/// Scores cuts by how little spread they leave.
#[derive(Clone, Copy)]
struct Spread<'a> {
    roots: &'a [f64],
    examples: &'a [Example],
    ones: usize,
    left: usize,
    left_ones: usize,
}

impl Spread<'_> {
    /// The rows times the fifth root of their variance, which is `ones × zeros / rows²`.
    fn of(&self, rows: usize, ones: usize) -> f64 {
        self.roots[ones] * self.roots[rows - ones] * self.roots[rows].powi(3)
    }
}

impl Tally for Spread<'_> {
    fn move_left(&mut self, place: usize) {
        self.left += 1;
        self.left_ones += self.examples[place].class as usize;
    }

    fn score(&self) -> Option<f64> {
        let right = self.examples.len() - self.left;
        (self.left.min(right) >= self.examples.len() / 5).then(|| {
            -self.of(self.left, self.left_ones) - self.of(right, self.ones - self.left_ones)
        })
    }
}
