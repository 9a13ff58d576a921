//! A Gaussian copula with three levels: the person, the weekday, and the day.
//!
//! Draws are adjusted to have exactly the model's covariances. Otherwise a cohort of fifteen would
//! miss its own correlations by a tenth, by chance alone.

use ndarray::{Array2, ArrayViewMut1, Axis, s};
use rand::{RngExt, rngs::StdRng};
use rand_distr::StandardNormal;
use rayon::prelude::*;

use super::marginal::{Marginal, by_rank};
use crate::days::{Day, mean};

/// How variables move together. All matrices have a row for each variable.
#[derive(Debug)]
pub(super) struct Copula {
    marginals: Vec<Marginal>,
    /// The Cholesky factor of the covariance between people.
    between: Array2<f32>,
    /// The same for a person's days.
    within: Array2<f32>,
    weekdays: Array2<f32>,
    /// Each variable's correlation from one day to the next.
    persistence: Vec<f32>,
}

impl Copula {
    /// Fits variables that have a column for each of `days`. NaN is unobserved.
    pub(super) fn fit(mut variables: Array2<f32>, days: &[Day]) -> Self {
        let marginals = variables.outer_iter().into_par_iter().map(Marginal::of).collect();
        variables.outer_iter_mut().into_par_iter().for_each(normal_scores);

        let ids: Vec<usize> = days.iter().map(|day| day.id).collect();
        let mut people = take_out_means(&mut variables, &ids);
        let mut weights = vec![0.0; people.ncols()];
        ids.iter().for_each(|&id| weights[id] += (people.ncols() as f32) / days.len() as f32);
        people *= &ndarray::Array1::from(weights).sqrt();
        let weekdays: Vec<usize> = days.iter().map(|day| day.weekday()).collect();
        let weekdays = take_out_means(&mut variables, &weekdays);

        let next_day = |pair: &[Day]| {
            pair[0].id == pair[1].id
                && pair[1].midnight == pair[0].midnight + fitprint_core::Interval::DAY
        };
        let pairs: Vec<usize> =
            (1..days.len()).filter(|&at| next_day(&days[at - 1..=at])).collect();
        let persistence = variables.outer_iter().map(|scores| {
            let lagged: f32 = pairs.iter().map(|&at| scores[at - 1] * scores[at]).sum();
            let spread: f32 = pairs.iter().map(|&at| scores[at].powi(2)).sum();
            (lagged / spread.max(1e-6)).clamp(-0.95, 0.95)
        });
        Self {
            marginals,
            between: covariance_factor(&people),
            within: covariance_factor(&variables),
            weekdays,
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
        let own = with_covariance(&self.between, own);

        for (mut scores, &carried) in daily.outer_iter_mut().zip(&self.persistence) {
            let fresh = (1.0 - carried * carried).sqrt();
            for column in (0..scores.len()).filter(|column| column % length > 0) {
                scores[column] = carried * scores[column - 1] + fresh * scores[column];
            }
        }
        let ids: Vec<usize> = (0..people * length).map(|column| column / length).collect();
        take_out_means(&mut daily, &ids);
        let mut drawn = with_covariance(&self.within, daily);

        drawn.outer_iter_mut().into_par_iter().enumerate().for_each(|(variable, mut scores)| {
            for (column, score) in scores.iter_mut().enumerate() {
                let weekday = self.weekdays.get([variable, column % length % 7]).unwrap_or(&0.0);
                *score += own[[variable, column / length]] + weekday;
            }
            self.marginals[variable].impose(scores);
        });
        drawn
    }
}

/// Replaces values with normal scores of mean 0, and gaps with 0.
fn normal_scores(mut values: ArrayViewMut1<'_, f32>) {
    // Tukey's lambda distribution, which is within 0.01 of the normal quantile up to 2.5.
    by_rank(values.view_mut(), |share| 4.91 * (share.powf(0.14) - (1.0 - share).powf(0.14)));
    let centre = mean(&values) as f32;
    values.mapv_inplace(|score| if score.is_nan() { 0.0 } else { score - centre });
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

/// The Cholesky factor of centred variables' covariance. A variable that those before it
/// determine gets a column of zeros, as happens whenever there are more variables than people.
fn covariance_factor(variables: &Array2<f32>) -> Array2<f32> {
    let covariance = variables.dot(&variables.t()).mapv(f64::from) / variables.ncols() as f64;
    let mut factor = Array2::<f64>::zeros(covariance.raw_dim());
    for j in 0..factor.ncols() {
        let explained = factor.slice(s![j.., ..j]).dot(&factor.slice(s![j, ..j]));
        let left = &covariance.slice(s![j.., j]) - &explained;
        if left[0] > 1e-3 * covariance[[j, j]].max(1e-3) {
            factor.slice_mut(s![j.., j]).assign(&(&left / left[0].sqrt()));
        }
    }
    factor.mapv(|value| value as f32)
}

/// Mixes centred draws so that their covariance has the Cholesky factor `target`.
fn with_covariance(target: &Array2<f32>, draws: Array2<f32>) -> Array2<f32> {
    let used: Vec<usize> = (0..target.ncols()).filter(|&j| target[[j, j]] > 0.0).collect();
    let draws = if used.len() == draws.nrows() { draws } else { draws.select(Axis(0), &used) };
    let own = covariance_factor(&draws);
    // Solves `mixing × own = target` by back substitution.
    let mut mixing = target.select(Axis(1), &used);
    for j in (0..used.len()).rev() {
        let later = mixing.slice(s![.., j + 1..]).dot(&own.slice(s![j + 1.., j]));
        let scale = if own[[j, j]] > 0.0 { own[[j, j]].recip() } else { 0.0 };
        mixing.column_mut(j).zip_mut_with(&later, |value, later| *value = (*value - later) * scale);
    }
    mixing.dot(&draws)
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn draws_take_on_a_singular_covariance_exactly() {
        let source = array![[2.0, -2.0, 0.0, 0.0], [4.0, -4.0, 0.0, 0.0], [1.0, 0.0, 2.0, -3.0]];
        let draws = array![[1.0, 2.0, -4.0, 1.0], [0.0, 1.0, 0.0, -1.0], [3.0, -1.0, -1.0, -1.0]];
        let mixed = with_covariance(&covariance_factor(&source), draws);
        for (got, wanted) in mixed.dot(&mixed.t()).iter().zip(&source.dot(&source.t())) {
            assert_abs_diff_eq!(got, wanted, epsilon = 1e-3);
        }
    }
}
