//! Logistic regression by boosting (Landwehr, Hall and Frank 2005).

use fitprint_core::{Context, Labels, Learner, Result, Scaler, Table};
use serde::{Deserialize, Serialize};

use super::{Decision, LinearModel};
use crate::{
    boosting::{Booster, Lines, Validation},
    numeric::{Linear, Scores},
    split::Example,
};

/// LogitBoost on lines in one column each, stopped by cross-validation. Columns that it has no
/// use for are left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimpleLogistic {
    /// The most rounds to try: 500.
    pub most_rounds: usize,
    /// The number of folds: 5.
    pub folds: usize,
    /// The search stops after this many rounds without fewer errors: 50.
    pub patience: usize,
}

impl Default for SimpleLogistic {
    fn default() -> Self {
        Self { most_rounds: 500, folds: 5, patience: 50 }
    }
}

impl Learner for SimpleLogistic {
    type Model = LinearModel;

    fn fit_with(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<LinearModel> {
        let Self { most_rounds, folds, patience } = *self;
        let validation = Validation { folds, most_rounds, patience, loss: Scores::errors };
        let scaler = Some(Scaler::standard(table.values()));
        LinearModel::fit(table, labels, scaler, Decision::Softmax, |design, labels| {
            let rounds = validation.best_rounds::<Lines>(design, labels, context.seed())?;
            let examples = Example::all(labels);
            let scores = Scores::new(design.columns(&examples), &examples, labels.classes());
            let mut functions = Linear::zero(labels.classes(), design.width());
            Booster::new(scores).extend(&mut functions, rounds);
            Ok(functions)
        })
    }
}
