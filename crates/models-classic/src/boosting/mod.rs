//! The one LogitBoost (Friedman, Hastie and Tibshirani 2000), on stumps or on straight lines.

mod line;
mod logit_boost;
mod stump;
mod validation;

pub(crate) use line::Lines;
pub use logit_boost::{BoostedStumps, IterativeOptimizer, LogitBoost};
pub(crate) use validation::Validation;

use crate::numeric::{Scores, vector::widest};

/// The cap on a row's working response, which is the reciprocal of a probability.
const GREATEST_RESPONSE: f64 = 3.0;

/// A fitted function of one column.
pub(crate) trait Term: Copy + Send {
    fn column(&self) -> usize;

    fn at(&self, value: f64) -> f64;

    fn scaled(self, factor: f64) -> Self;

    fn add_to(&self, scores: &mut Scores, class: usize) {
        let term = *self;
        scores.add(class, self.column(), move |value| term.at(value));
    }
}

/// Fits terms by weighted least squares.
pub(crate) trait Regressor: Send {
    type Term: Term;

    /// Prepares to fit on these columns, again and again.
    fn new(columns: &[Vec<f64>]) -> Self;

    /// The best term for responses of `residuals` over `weights`.
    fn fit(&self, columns: &[Vec<f64>], residuals: &[f64], weights: &[f64]) -> Self::Term;
}

/// Boosting in progress.
pub(crate) struct Booster<R> {
    pub(crate) scores: Scores,
    regressor: R,
    weights: Vec<f64>,
}

impl<R: Regressor> Booster<R> {
    pub(crate) fn new(scores: Scores) -> Self {
        Self { regressor: R::new(scores.columns()), scores, weights: Vec::new() }
    }

    /// Takes one Newton step, and gives each class's new term.
    ///
    /// Of two classes only the first gets one, as the second's would mirror it. The paper also
    /// centres the terms on their mean, which changes no probability.
    pub(crate) fn round(&mut self) -> Vec<R::Term> {
        self.scores.refresh();
        let (residuals, factor) = match self.scores.residuals() {
            [first, _] => (std::slice::from_ref(first), 1.0),
            all => (all, 1.0 - (all.len() as f64).recip()),
        };
        let fit = |residuals: &Vec<f64>| {
            self.weights.resize(residuals.len(), 0.0);
            widest(
                #[inline(always)]
                || {
                    for (weight, residual) in self.weights.iter_mut().zip(residuals) {
                        *weight =
                            residual.abs() * (1.0 - residual.abs()).max(GREATEST_RESPONSE.recip());
                    }
                },
            );
            self.regressor.fit(self.scores.columns(), residuals, &self.weights).scaled(factor)
        };
        let terms: Vec<R::Term> = residuals.iter().map(fit).collect();
        terms.iter().enumerate().for_each(|(class, term)| term.add_to(&mut self.scores, class));
        terms
    }
}
