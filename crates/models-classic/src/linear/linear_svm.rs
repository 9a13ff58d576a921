//! LIBLINEAR's default machine (Fan et al. 2008): the squared hinge loss with an L2 penalty.
//!
//! LIBLINEAR descends on the dual, which on unscaled columns seldom converges in the passes
//! allowed. This finds the same optimum by the finite Newton method (Keerthi and DeCoste 2005).

use fitprint_core::{Context, Error, Labels, Learner, Result, Table};
use ndarray::{Array1, Axis};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Decision, LinearModel};
use crate::numeric::{Design, Linear, solve_symmetric};

/// The method ends by itself, mostly within twenty steps. This guards against rounding.
const MOST_STEPS: usize = 200;

/// A linear support vector machine for each class against the rest, on unscaled columns.
///
/// The class with the greatest margin gets probability 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LinearSvm {
    /// The cost C of a row inside the margin: 1.
    pub cost: f64,
}

impl Default for LinearSvm {
    fn default() -> Self {
        Self { cost: 1.0 }
    }
}

impl Learner for LinearSvm {
    type Model = LinearModel;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<LinearModel> {
        Error::check_setting(
            self.cost > 0.0 && self.cost.is_finite(),
            "cost",
            "finite and above 0",
        )?;
        LinearModel::fit(table, labels, None, Decision::Winner, |design, labels| {
            let against_rest = |class| {
                let sign = |&label| if label == class { 1.0 } else { -1.0 };
                self.solve(design, &labels.as_slice().iter().map(sign).collect()).to_vec()
            };
            if labels.classes() == 2 {
                let first = against_rest(0);
                let second = first.iter().map(|weight| -weight).collect();
                return Ok(Linear(vec![first, second]));
            }
            Ok(Linear((0..labels.classes()).into_par_iter().map(against_rest).collect()))
        })
    }
}

impl LinearSvm {
    fn solve(&self, design: &Design, signs: &Array1<f64>) -> Array1<f64> {
        let (values, ridge) = (design.values(), 0.5 / self.cost);
        let mut weights = Array1::zeros(design.width());
        // How far inside the margin each row lies, or outside if negative.
        let mut slacks = Array1::ones(signs.len());
        for _ in 0..MOST_STEPS {
            // With the rows inside the margin held fixed, the problem is ridge regression.
            let inside: Vec<usize> = (0..signs.len()).filter(|&row| slacks[row] > 0.0).collect();
            let rows = values.select(Axis(0), &inside);
            let mut gram = rows.t().dot(&rows);
            gram.diag_mut().mapv_inplace(|square| square + ridge);
            let products = signs.select(Axis(0), &inside).dot(&rows).to_vec();
            let step = Array1::from(solve_symmetric(|i, j| gram[[i, j]], products)) - &weights;
            let gains = values.dot(&step) * signs;

            let penalty = [weights.dot(&step), step.dot(&step)].map(|product| ridge * product);
            let length = best_length(&slacks, &gains, penalty);
            weights.scaled_add(length, &step);
            slacks.scaled_add(-length, &gains);
            let is_still_inside = (0..signs.len()).filter(|&row| slacks[row] > 0.0).eq(inside);
            if is_still_inside {
                break;
            }
        }
        weights
    }
}

/// The step length of least objective, which is quadratic between the points where a row crosses
/// the margin. `penalty` is the slope and the curvature of its other part.
fn best_length(slacks: &Array1<f64>, gains: &Array1<f64>, penalty: [f64; 2]) -> f64 {
    let mut length = 1.0;
    for _ in 0..20 {
        let [mut slope, mut curvature] = penalty;
        for (slack, gain) in slacks.iter().zip(gains) {
            let gain_inside = if *slack > length * gain { *gain } else { 0.0 };
            slope -= gain_inside * slack;
            curvature += gain_inside * gain;
        }
        let next = -slope / curvature;
        if !next.is_finite() || next == length {
            break;
        }
        length = next;
    }
    length
}
