use fitprint_core::{Context, Estimate, Labels, Learner, Model, Result, Table};
use ndarray::Array2;

use crate::{
    Examples, Predictions, Rank, Scorecard, Split, Tally, Verification, cross_validate_with,
    metrics::Decisions, tally::Weighting,
};

/// The cross-validated answers of a yes-or-no classifier for each class.
///
/// Where the classes are people, each has a classifier of genuine against impostor. All use the
/// folds that [`cross_validate`](crate::cross_validate) would.
#[derive(Debug, Clone, PartialEq)]
pub struct OneAgainstRest {
    /// A column for each classifier's probability of yes, so rows need not sum to 1.
    scores: Predictions,
}

impl OneAgainstRest {
    /// Cross-validates a classifier for each class. A class without training rows always says no.
    ///
    /// # Errors
    /// As [`cross_validate`](crate::cross_validate).
    pub fn run(learner: &impl Learner, examples: &Examples<'_>, split: Split) -> Result<Self> {
        Self::run_with(learner, examples, split, Context::default())
    }

    /// [`run`](Self::run) with a seed and an observer.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(
        learner: &impl Learner,
        examples: &Examples<'_>,
        split: Split,
        context: Context<'_>,
    ) -> Result<Self> {
        Ok(Self { scores: cross_validate_with(&PerClass(learner), examples, split, context)? })
    }

    /// The share of all the classifiers' answers that are right.
    ///
    /// Most rows are not of a given class, so the chance level, of always saying no, is high.
    pub fn accuracy(&self) -> Estimate {
        let (truth, people) = (self.scores.truth(), self.scores.people());
        let credit = |((row, class), &score)| {
            let yes = says_yes(score);
            (people[row], if truth[row] == class { yes } else { 1.0 - yes })
        };
        let tally: Tally = self.scores.probabilities().indexed_iter().map(credit).collect();
        tally.jackknife(Weighting::ByTrials).estimate(1.0 - 1.0 / truth.classes() as f64)
    }

    /// Each classifier's metrics for its own class, and their weighted means.
    ///
    /// # Errors
    /// If fewer than two classes have test rows.
    pub fn scorecard(&self) -> Result<Scorecard> {
        let (truth, scores) = (self.scores.truth(), self.scores.probabilities());
        Scorecard::new(truth, |class| {
            let yes = |row: usize| says_yes(scores[[row, class]]);
            let right = (0..truth.len()).filter(|&row| truth[row] == class).map(yes).sum();
            let all = (0..truth.len()).map(yes).sum();
            Ok((Decisions { right, all }, self.scores.roc(class)?))
        })
    }

    /// Where the classes are people, every row as a claim put to each one's classifier.
    ///
    /// # Errors
    /// If there is one class only.
    pub fn verification(&self) -> Result<Verification> {
        self.scores.verification()
    }
}

/// 1 above a probability of a half, 0 below, and a half at it.
fn says_yes(probability: f64) -> f64 {
    Rank::of(&[0.5, probability], 1).credit(1)
}

/// Fits a learner once for each class. It stays private, as its scores are not a distribution.
struct PerClass<'a, L>(&'a L);

/// A model for each class that had training rows.
struct ClassModels<M>(Vec<Option<M>>);

impl<L: Learner> Learner for PerClass<'_, L> {
    type Model = ClassModels<L::Model>;

    fn fit_with(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<Self::Model> {
        labels.check_trainable(table)?;
        let fit = |class: usize| {
            let is_class = labels.as_slice().iter().map(|&own| usize::from(own == class));
            self.0.fit_with(
                table,
                &Labels::new(is_class.collect(), 2)?,
                context.derive(class).quiet(),
            )
        };
        let counts = labels.counts().into_iter().enumerate();
        let models = counts.map(|(class, rows)| (rows > 0).then(|| fit(class)).transpose());
        models.collect::<Result<_>>().map(ClassModels)
    }
}

impl<M: Model> Model for ClassModels<M> {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        let mut scores = Array2::zeros((table.rows(), self.0.len()));
        for (mut column, model) in scores.columns_mut().into_iter().zip(&self.0) {
            if let Some(model) = model {
                column.assign(&model.probabilities(table)?.column(1));
            }
        }
        Ok(scores)
    }
}
