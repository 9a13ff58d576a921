//! Logistic model trees (Landwehr, Hall and Frank 2005).

use fitprint_core::{
    Context, Error, Labels, Learner, Model, Result, Scaler, Table, folds::Fold, stats,
};
use ndarray::Array2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cost_complexity::Graded;
use crate::{
    boosting::{Booster, Lines, Validation},
    numeric::{Design, Linear, Scores},
    predict,
    split::{Bits, Example, Ranked, Splitter},
    training,
    tree::{Draft, Tree},
};

/// Nodes with fewer rows keep their parent's model.
const LEAST_TO_BOOST: usize = 5;

/// A C4.5 tree in which each node refines its parent's logistic model by LogitBoost.
///
/// One cross-validation chooses the rounds for all nodes, and another how far to prune.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lmt {
    /// The fewest rows on each side of a split: 15.
    pub min_leaf: u32,
    /// The most rounds to try: 200.
    pub most_rounds: usize,
    /// The number of folds: 5.
    pub folds: usize,
}

impl Default for Lmt {
    fn default() -> Self {
        Self { min_leaf: 15, most_rounds: 200, folds: 5 }
    }
}

impl Learner for Lmt {
    type Model = LogisticTree;

    fn fit_with(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<LogisticTree> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.min_leaf > 0, "min_leaf", "at least 1")?;
        let Self { min_leaf, most_rounds, folds } = *self;
        let scaler = Scaler::standard(table.values());
        let design = Design::new(table, Some(&scaler));
        let validation = Validation { folds, most_rounds, patience: 50, loss: Scores::errors };
        let rounds = validation.best_rounds::<Lines>(&design, labels, context.seed().derive(0))?;
        let (columns, bits) = (Ranked::columns(table), Bits::up_to(table.rows()));
        let grower = Grower { table, labels, design, columns, bits, min_leaf, rounds };

        let folds = training::folds(labels, folds, context.seed().derive(1))?;
        let ((whole, models), folds) = rayon::join(
            || grower.grow(Fold::testing(table.rows(), |_| false)),
            || folds.into_par_iter().map(|fold| grower.grow(fold).0).collect::<Vec<_>>(),
        );
        let tree = whole.validated(&folds).finish(|node| models[node].clone());
        Ok(LogisticTree { classes: labels.classes(), scaler, tree })
    }
}

struct Grower<'a> {
    table: &'a Table,
    labels: &'a Labels,
    design: Design,
    columns: Vec<Ranked>,
    bits: Bits,
    min_leaf: u32,
    rounds: usize,
}

impl Grower<'_> {
    /// An unpruned tree on the fold's training rows, and each node's model.
    fn grow(&self, fold: Fold) -> (Graded, Vec<Linear>) {
        let classes = self.labels.classes();
        let [mut growing, mut held_out] =
            [fold.train, fold.test].map(|rows| Example::of_rows(self.labels, rows));
        let mut splitter = Splitter::new(&self.columns, &self.bits, classes, self.min_leaf);
        let (draft, parts) =
            Draft::split(self.table, &mut growing, |part| splitter.by_gain_ratio(part));

        let mut models = vec![Linear::zero(classes, self.design.width()); draft.len()];
        let mut training_errors = Vec::with_capacity(draft.len());
        for (node, part) in parts.into_iter().enumerate() {
            let rounds = if node == 0 || part.len() >= LEAST_TO_BOOST { self.rounds } else { 0 };
            let mut booster = Booster::new(self.scores(&models[node], &growing[part]));
            booster.extend(&mut models[node], rounds);
            training_errors.push(booster.scores.errors() / growing.len() as f64);
            for child in draft.fork(node).into_iter().flat_map(|(_, children)| children) {
                models[child] = models[node].clone();
            }
        }
        let mut held_out_errors = vec![0.0; draft.len()];
        draft.walk(0, self.table, &mut held_out, |node, examples| {
            held_out_errors[node] = self.scores(&models[node], examples).errors();
        });
        (Graded { draft, training_errors, held_out_errors }, models)
    }

    fn scores(&self, model: &Linear, examples: &[Example]) -> Scores {
        let mut scores =
            Scores::new(self.design.columns(examples), examples, self.labels.classes());
        model.0.iter().enumerate().for_each(|(class, weights)| scores.set_linear(class, weights));
        scores
    }
}

/// A fitted tree with a logistic model in each leaf.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LogisticTree {
    classes: usize,
    scaler: Scaler,
    tree: Tree<Linear>,
}

impl LogisticTree {
    /// The number of leaves.
    pub fn leaves(&self) -> usize {
        self.tree.leaves()
    }
}

impl Model for LogisticTree {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.scaler.columns())?;
        let design = Design::new(table, Some(&self.scaler));
        Ok(predict::by_row(table.rows(), self.classes, |row, scores| {
            let values = self.tree.leaf(table.row(row)).at(design.row(row));
            scores.iter_mut().zip(values).for_each(|(score, value)| *score = value);
            stats::softmax(scores);
        }))
    }
}
