//! A Gaussian copula with three levels: the person, the weekend, and the day.
//!
//! A covariance fitted in full remembers its days: an attacker can tell them by how well they fit
//! it. So beyond a few leading variables, only the links that stand out from chance are kept.

use ndarray::{Array1, Array2, ArrayViewMut1, s};
use rand::{RngExt, rngs::StdRng};
use rand_distr::StandardNormal;
use rayon::prelude::*;

use super::factor::covariance_factor;
use super::marginal::{Marginal, by_rank};
use crate::days::{Day, mean};
use crate::pattern::second_days;

/// How many standard errors from zero a link must lie.
const SIGNIFICANT: f64 = 4.0;

/// How variables move together. All matrices have a row for each variable.
#[derive(Debug)]
pub(super) struct Copula {
    marginals: Vec<Marginal>,
    /// The number of first variables whose covariances are kept exactly.
    leading: usize,
    /// A factor of the covariance between people.
    between: Array2<f32>,
    /// The same for a person's days.
    within: Array2<f32>,
    /// The means on working days, and on weekends if there were any.
    weekend: Array2<f32>,
    /// Each variable's correlation from one day to the next.
    persistence: Vec<f32>,
}

impl Copula {
    /// Fits variables that have a column for each of `days`. NaN is unobserved.
    pub(super) fn fit(mut variables: Array2<f32>, leading: usize, days: &[Day]) -> Self {
        let marginals = variables.outer_iter().into_par_iter().map(Marginal::of).collect();
        // A variable that few days have gives few samples, however many days there are.
        let observed = |values: ndarray::ArrayView1<'_, f32>| {
            values.iter().filter(|value| !value.is_nan()).count() as f64 / days.len() as f64
        };
        let observed: Vec<f64> = variables.outer_iter().map(observed).collect();
        variables.outer_iter_mut().into_par_iter().for_each(normal_scores);

        let ids: Vec<usize> = days.iter().map(|day| day.id).collect();
        let mut people = take_out_means(&mut variables, &ids);
        let mut weights = Array1::<f32>::zeros(people.ncols());
        ids.iter().for_each(|&id| weights[id] += (people.ncols() as f32) / days.len() as f32);
        people *= &weights.sqrt();
        let weekends: Vec<usize> = days.iter().map(|day| is_weekend(day.weekday())).collect();
        let weekend = take_out_means(&mut variables, &weekends);

        let pairs: Vec<usize> = second_days(days).collect();
        let persistence = variables.outer_iter().map(|scores| {
            let lagged: f32 = pairs.iter().map(|&at| scores[at - 1] * scores[at]).sum();
            let spread: f32 = pairs.iter().map(|&at| scores[at].powi(2)).sum();
            (lagged / spread.max(1e-6)).clamp(-0.95, 0.95)
        });
        let factor = |variables: &Array2<f32>| {
            covariance_factor(variables.view(), 0.0, |variable, explained, left| {
                let samples = observed[variable] * variables.ncols() as f64;
                variable < leading || explained * (samples - 2.0) > SIGNIFICANT.powi(2) * left
            })
        };
        Self {
            marginals,
            leading,
            between: factor(&people),
            within: factor(&variables),
            weekend,
            persistence: persistence.collect(),
        }
    }

    /// Draws `length` days from a Monday on for each of `people`, as columns.
    pub(super) fn draw(&self, people: usize, length: usize, generator: &mut StdRng) -> Array2<f32> {
        let mut normal = |columns| {
            let shape = (self.marginals.len(), columns);
            Array2::<f32>::from_shape_simple_fn(shape, || generator.sample(StandardNormal))
        };
        let (mut own, mut daily) = (normal(people), normal(people * length));
        take_out_means(&mut own, &vec![0; people]);
        let own = self.between.dot(&decorrelated(own, self.leading));

        for (mut scores, &carried) in daily.outer_iter_mut().zip(&self.persistence) {
            let fresh = (1.0 - carried * carried).sqrt();
            for column in (0..scores.len()).filter(|column| column % length > 0) {
                scores[column] = carried * scores[column - 1] + fresh * scores[column];
            }
        }
        let ids: Vec<usize> = (0..people * length).map(|column| column / length).collect();
        take_out_means(&mut daily, &ids);
        let mut drawn = self.within.dot(&decorrelated(daily, self.leading));

        drawn.outer_iter_mut().into_par_iter().enumerate().for_each(|(variable, mut scores)| {
            for (column, score) in scores.iter_mut().enumerate() {
                let weekend = self.weekend.get([variable, is_weekend(column % length % 7)]);
                *score += own[[variable, column / length]] + weekend.unwrap_or(&0.0);
            }
            self.marginals[variable].impose(scores);
        });
        drawn
    }
}

fn is_weekend(weekday: usize) -> usize {
    (weekday >= 5).into()
}

/// Replaces values with normal scores of mean 0, and gaps with 0.
pub(super) fn normal_scores(mut values: ArrayViewMut1<'_, f32>) {
    // Tukey's lambda distribution, which is within 0.01 of the normal quantile up to 2.5.
    let quantile = |share: f32| 4.91 * (share.powf(0.14) - (1.0 - share).powf(0.14));
    by_rank(values.view_mut(), |share| quantile(share as f32).into());
    let centre = mean(&values) as f32;
    values.mapv_inplace(|score| if score.is_nan() { 0.0 } else { score - centre });
    to_unit_spread(values);
}

fn to_unit_spread(mut values: ArrayViewMut1<'_, f32>) {
    let spread = (values.dot(&values) / values.len() as f32).sqrt();
    values /= spread.max(1e-3);
}

/// Subtracts from each column the mean of its group, and returns the means as columns.
fn take_out_means(variables: &mut Array2<f32>, groups: &[usize]) -> Array2<f32> {
    let mut counts = vec![0.0f32; groups.iter().max().map_or(0, |last| last + 1)];
    groups.iter().for_each(|&group| counts[group] += 1.0);
    let mut means = Array2::zeros((variables.nrows(), counts.len()));
    for (mut scores, mut means) in variables.outer_iter_mut().zip(means.outer_iter_mut()) {
        scores.iter().zip(groups).for_each(|(score, &group)| means[group] += score / counts[group]);
        scores.iter_mut().zip(groups).for_each(|(score, &group)| *score -= means[group]);
    }
    means
}

/// Gives centred draws a spread of exactly 1, and the `leading` ones no correlation. Otherwise a
/// cohort of fifteen would miss its own correlations by a tenth, by chance alone.
fn decorrelated(mut draws: Array2<f32>, leading: usize) -> Array2<f32> {
    let count = draws.ncols();
    for variable in 0..draws.nrows() {
        let (earlier, mut own) = draws.multi_slice_mut((s![..variable, ..], s![variable, ..]));
        if variable < leading.min(count - 1) {
            for other in earlier.outer_iter() {
                own.scaled_add(-own.dot(&other) / count as f32, &other);
            }
        }
        to_unit_spread(own);
    }
    draws
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn leading_draws_become_orthonormal() {
        let draws = array![[1.0, 2.0, -4.0, 1.0], [0.0, 1.0, 0.0, -1.0], [3.0, -1.0, -1.0, -1.0]];
        let draws = decorrelated(draws, 3);
        for (got, wanted) in draws.dot(&draws.t()).iter().zip(&(Array2::<f32>::eye(3) * 4.0)) {
            assert_abs_diff_eq!(got, wanted, epsilon = 1e-4);
        }
    }
}
