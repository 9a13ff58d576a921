use super::vector::{add_scaled, exp, widest};
use crate::split::Example;

/// Each class's score for some training rows, whose softmax is the class's probability.
///
/// Everything is held column after column, so that every loop runs along the rows.
#[derive(Debug)]
pub(crate) struct Scores {
    columns: Vec<Vec<f64>>,
    /// Each row's true class, as a float because it is compared among floats.
    truth: Vec<f64>,
    by_class: Vec<Vec<f64>>,
    /// For each class and row, 1 if it is the true class, less its probability.
    residuals: Vec<Vec<f64>>,
    /// For each row, its greatest score, and the probability of the class that has it.
    greatest: Vec<f64>,
    likeliest: Vec<f64>,
}

impl Scores {
    /// Scores of zero for `examples`, whose values are in `columns`.
    pub(crate) fn new(columns: Vec<Vec<f64>>, examples: &[Example], classes: usize) -> Self {
        let zeros = vec![0.0; examples.len()];
        Self {
            columns,
            truth: examples.iter().map(|example| f64::from(example.class)).collect(),
            by_class: vec![zeros.clone(); classes],
            residuals: vec![zeros.clone(); classes],
            greatest: zeros.clone(),
            likeliest: zeros,
        }
    }

    pub(crate) fn columns(&self) -> &[Vec<f64>] {
        &self.columns
    }

    /// Each class's residuals, as of the last [`refresh`](Self::refresh).
    pub(crate) fn residuals(&self) -> &[Vec<f64>] {
        &self.residuals
    }

    /// Adds a function of one column to a class's scores.
    pub(crate) fn add(&mut self, class: usize, column: usize, function: impl Fn(f64) -> f64) {
        let pairs = self.by_class[class].iter_mut().zip(&self.columns[column]);
        widest(
            #[inline(always)]
            || pairs.for_each(|(score, &value)| *score += function(value)),
        );
    }

    /// Makes a class's scores a linear function of the columns, whose last weight is the intercept.
    pub(crate) fn set_linear(&mut self, class: usize, weights: &[f64]) {
        let scores = &mut self.by_class[class];
        scores.fill(weights[self.columns.len()]);
        widest(
            #[inline(always)]
            || {
                for (column, &weight) in
                    self.columns.iter().zip(weights).filter(|term| *term.1 != 0.0)
                {
                    add_scaled(scores, weight, column);
                }
            },
        );
    }

    /// Brings the residuals up to date with the scores.
    pub(crate) fn refresh(&mut self) {
        widest(
            #[inline(always)]
            || {
                self.find_greatest();
                let totals = &mut self.likeliest;
                totals.fill(0.0);
                for (scores, powers) in self.by_class.iter().zip(&mut self.residuals) {
                    let rows = scores.iter().zip(&self.greatest).zip(powers).zip(&mut *totals);
                    for (((score, greatest), power), total) in rows {
                        *power = exp(score - greatest);
                        *total += *power;
                    }
                }
                totals.iter_mut().for_each(|total| *total = total.recip());
                for (residuals, class) in self.residuals.iter_mut().zip(0u32..) {
                    let rows = residuals.iter_mut().zip(&self.likeliest).zip(&self.truth);
                    for ((residual, likeliest), &truth) in rows {
                        *residual = f64::from(truth == f64::from(class)) - *residual * likeliest;
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn find_greatest(&mut self) {
        self.greatest.fill(f64::NEG_INFINITY);
        for scores in &self.by_class {
            for (greatest, &score) in self.greatest.iter_mut().zip(scores) {
                *greatest = greatest.max(score);
            }
        }
    }

    /// For each row, how far its true class's score falls short of the greatest.
    fn shortfalls(&self) -> impl Iterator<Item = f64> {
        let rows = self.truth.iter().zip(&self.greatest).enumerate();
        rows.map(|(row, (&truth, greatest))| greatest - self.by_class[truth as usize][row])
    }

    /// The negative log likelihood, as of the last [`refresh`](Self::refresh).
    pub(crate) fn log_loss(&self) -> f64 {
        // None is below one over the number of classes, so sixteen can share one logarithm.
        let logs = self.likeliest.chunks(16).map(|shares| shares.iter().product::<f64>().ln());
        self.shortfalls().sum::<f64>() - logs.sum::<f64>()
    }

    /// The number of rows for which another class outscores the true one.
    pub(crate) fn errors(&mut self) -> f64 {
        widest(
            #[inline(always)]
            || self.find_greatest(),
        );
        self.shortfalls().filter(|&shortfall| shortfall > 0.0).count() as f64
    }

    /// The root of the mean squared error of the probabilities.
    pub(crate) fn root_mean_square(&mut self) -> f64 {
        self.refresh();
        let squares: f64 =
            self.residuals.iter().flatten().map(|residual| residual * residual).sum();
        (squares / (self.truth.len() * self.residuals.len()) as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn losses_match_a_hand_calculation() {
        // Both rows give the first class odds of three to one, and one of them is wrong.
        let examples = [Example::new(0, 0, 1), Example::new(1, 1, 1)];
        let mut scores = Scores::new(vec![vec![1.0, 1.0]], &examples, 2);
        scores.set_linear(0, &[3f64.ln() - 1.0, 1.0]);
        assert_abs_diff_eq!(scores.root_mean_square(), (10f64 / 32.0).sqrt(), epsilon = 1e-12);
        assert_abs_diff_eq!(scores.log_loss(), (16f64 / 3.0).ln(), epsilon = 1e-12);
        assert_eq!(scores.errors(), 1.0);
    }
}
