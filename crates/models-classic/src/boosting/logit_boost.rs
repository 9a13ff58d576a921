use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Table, stats};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{
    Booster, Term, Validation,
    stump::{Stump, Stumps},
};
use crate::{
    numeric::{Design, Scores},
    predict,
    split::Example,
    training,
};

/// Additive logistic regression: each round adds one regression stump to each class's score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogitBoost {
    /// The number of rounds: 10.
    pub rounds: usize,
}

impl Default for LogitBoost {
    fn default() -> Self {
        Self { rounds: 10 }
    }
}

impl Learner for LogitBoost {
    type Model = BoostedStumps;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<BoostedStumps> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.rounds > 0, "rounds", "at least 1")?;
        let columns = table.values().columns().into_iter().map(|column| column.to_vec()).collect();
        let mut booster =
            Booster::<Stumps>::new(Scores::new(columns, &Example::all(labels), labels.classes()));
        let rounds = (0..self.rounds).map(|_| booster.round()).collect();
        Ok(BoostedStumps { columns: table.columns(), classes: labels.classes(), rounds })
    }
}

/// [`LogitBoost`] for as many rounds as give the least cross-validated error in its probabilities.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct IterativeOptimizer {
    /// The most rounds to try: 10.
    pub most_rounds: usize,
    /// The number of folds: 10.
    pub folds: usize,
    /// The search stops after this many rounds without gain: 50.
    pub patience: usize,
}

impl Default for IterativeOptimizer {
    fn default() -> Self {
        Self { most_rounds: LogitBoost::default().rounds, folds: 10, patience: 50 }
    }
}

impl Learner for IterativeOptimizer {
    type Model = BoostedStumps;

    fn fit_with(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<BoostedStumps> {
        training::check_complete(table, labels)?;
        let Self { most_rounds, folds, patience } = *self;
        let validation =
            Validation { folds, most_rounds, patience, loss: Scores::root_mean_square };
        let rounds =
            validation.best_rounds::<Stumps>(&Design::new(table, None), labels, context.seed())?;
        LogitBoost { rounds }.fit_with(table, labels, context)
    }
}

/// Fitted stumps. The probabilities are the softmax of each class's sum of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BoostedStumps {
    columns: usize,
    classes: usize,
    rounds: Vec<Vec<Stump>>,
}

impl BoostedStumps {
    /// The number of rounds that were fitted.
    pub fn rounds(&self) -> usize {
        self.rounds.len()
    }
}

impl Model for BoostedStumps {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.columns)?;
        Ok(predict::by_row(table.rows(), self.classes, |row, scores| {
            let row = table.row(row);
            for round in &self.rounds {
                scores
                    .iter_mut()
                    .zip(round)
                    .for_each(|(score, stump)| *score += stump.at(row[stump.column()]));
            }
            stats::softmax(scores);
        }))
    }
}
