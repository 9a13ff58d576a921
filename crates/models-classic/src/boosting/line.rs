use super::{Booster, Regressor, Term};
use crate::numeric::{
    Linear,
    vector::{sums, widest},
};

/// A straight line in one column.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line {
    column: usize,
    slope: f64,
    intercept: f64,
}

impl Term for Line {
    fn column(&self) -> usize {
        self.column
    }

    fn at(&self, value: f64) -> f64 {
        self.intercept + self.slope * value
    }

    fn scaled(self, factor: f64) -> Self {
        Self { slope: self.slope * factor, intercept: self.intercept * factor, ..self }
    }
}

/// Simple linear regression on whichever column fits best.
#[derive(Debug)]
pub(crate) struct Lines;

impl Regressor for Lines {
    type Term = Line;

    fn new(_: &[Vec<f64>]) -> Self {
        Self
    }

    fn fit(&self, columns: &[Vec<f64>], residuals: &[f64], weights: &[f64]) -> Line {
        widest(
            #[inline(always)]
            || {
                let [residual, weight] = sums([residuals, weights], |terms| terms);
                let per_weight = weight.max(f64::MIN_POSITIVE).recip();
                let mean = residual * per_weight;
                let (mut best, mut best_gain) =
                    (Line { column: 0, slope: 0.0, intercept: mean }, 0.0);
                for (column, values) in columns.iter().enumerate() {
                    let [sum, squares, products] =
                        sums([values, residuals, weights], |[x, r, w]| [w * x, w * x * x, r * x]);
                    let centre = sum * per_weight;
                    let (variance, covariance) =
                        (squares - sum * centre, products - residual * centre);
                    let varies = variance > 1e-10 * squares;
                    if varies && covariance * covariance > best_gain * variance {
                        let slope = covariance / variance;
                        best = Line { column, slope, intercept: mean - slope * centre };
                        best_gain = slope * covariance;
                    }
                }
                best
            },
        )
    }
}

impl Booster<Lines> {
    /// Boosts for so many `rounds`, and adds the lines to each class's function.
    pub(crate) fn extend(&mut self, functions: &mut Linear, rounds: usize) {
        let intercept = self.scores.columns().len();
        for _ in 0..rounds {
            for (line, weights) in self.round().into_iter().zip(&mut functions.0) {
                weights[line.column] += line.slope;
                weights[intercept] += line.intercept;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_column_that_explains_the_responses_is_found() {
        // The responses are 1 + 2x in the second column, and the residuals are those times the weights.
        let columns = [vec![1.0, 0.0, 1.0], vec![0.0, 1.0, 2.0]];
        let line = Lines.fit(&columns, &[1.0, 6.0, 5.0], &[1.0, 2.0, 1.0]);
        assert_eq!((line.column, line.slope, line.intercept), (1, 2.0, 1.0));
    }
}
