//! Ridge logistic regression (le Cessie and van Houwelingen 1992).

use fitprint_core::{Context, Error, Labels, Learner, Result, Scaler, Table};
use serde::{Deserialize, Serialize};

use super::{Decision, LinearModel};
use crate::{
    numeric::{
        Design, Linear, Scores, minimise,
        vector::{dot, sums, widest},
    },
    split::Example,
};

/// Multinomial logistic regression on standardised columns, with the last class as the reference.
///
/// Where the training rows can be parted without error, so small a ridge leaves the optimum all but
/// flat, and the answer depends on the way there. A ridge near 1 is then more accurate.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Logistic {
    /// The penalty on the squared weights: 1e-8.
    pub ridge: f64,
    /// The most quasi-Newton steps, should the fit not converge sooner: 10,000.
    pub most_steps: usize,
}

impl Default for Logistic {
    fn default() -> Self {
        Self { ridge: 1e-8, most_steps: 10_000 }
    }
}

impl Learner for Logistic {
    type Model = LinearModel;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<LinearModel> {
        Error::check_setting(
            (0.0..f64::INFINITY).contains(&self.ridge),
            "ridge",
            "finite, and 0 or more",
        )?;
        let scaler = Some(Scaler::standard(table.values()));
        LinearModel::fit(table, labels, scaler, Decision::Softmax, |design, labels| {
            Ok(self.solve(design, labels))
        })
    }
}

impl Logistic {
    fn solve(&self, design: &Design, labels: &Labels) -> Linear {
        let (width, examples) = (design.width(), Example::all(labels));
        let mut scores = Scores::new(design.columns(&examples), &examples, labels.classes());
        let start = vec![0.0; (labels.classes() - 1) * width];
        let mut weights = minimise(start, self.most_steps, |weights, gradient| {
            weights
                .chunks(width)
                .enumerate()
                .for_each(|(class, weights)| scores.set_linear(class, weights));
            scores.refresh();
            let classes =
                weights.chunks(width).zip(gradient.chunks_mut(width)).zip(scores.residuals());
            let penalties = classes.map(|((weights, gradient), residuals)| {
                self.slopes(scores.columns(), residuals, weights, gradient);
                self.ridge * dot(&weights[..width - 1], weights)
            });
            penalties.sum::<f64>() + scores.log_loss()
        });
        weights.resize(labels.classes() * width, 0.0);
        Linear(weights.chunks(width).map(<[f64]>::to_vec).collect())
    }

    /// Writes the gradient for one class's weights. The intercept bears no penalty.
    fn slopes(
        &self,
        columns: &[Vec<f64>],
        residuals: &[f64],
        weights: &[f64],
        gradient: &mut [f64],
    ) {
        widest(
            #[inline(always)]
            || {
                for ((slope, column), weight) in gradient.iter_mut().zip(columns).zip(weights) {
                    *slope = 2.0 * self.ridge * weight - dot(residuals, column);
                }
                gradient[columns.len()] = -sums([residuals], |terms| terms)[0];
            },
        );
    }
}
