use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use crate::stats;

/// Shifts and scales each column, as learned from training rows.
///
/// Missing values are ignored in fitting and stay missing. A column that was constant in training
/// says nothing, and becomes zero.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scaler {
    /// Each column's origin, and the reciprocal of its unit.
    columns: Vec<(f64, f64)>,
}

impl Scaler {
    /// To a mean of 0 and a sample standard deviation of 1.
    pub fn standard(training: ArrayView2<'_, f64>) -> Self {
        Self::fit(training, |values| (stats::mean(values), stats::standard_deviation(values)))
    }

    /// To a least value of 0 and a greatest of 1.
    pub fn unit_range(training: ArrayView2<'_, f64>) -> Self {
        Self::fit(training, |values| {
            let (least, greatest) = stats::range(values);
            (least, greatest - least)
        })
    }

    fn fit(training: ArrayView2<'_, f64>, origin_and_unit: impl Fn(&[f64]) -> (f64, f64)) -> Self {
        let columns = training.columns().into_iter().map(|column| {
            let values: Vec<f64> = column.iter().copied().filter(|value| !value.is_nan()).collect();
            let (origin, unit) = origin_and_unit(&values);
            // Rounding can leave a constant column with a tiny deviation.
            let varies = values.iter().any(|&value| value != values[0]);
            if varies && unit.is_normal() { (origin, unit.recip()) } else { (0.0, 0.0) }
        });
        Self { columns: columns.collect() }
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns.len()
    }

    /// One value of a column, scaled.
    ///
    /// # Panics
    /// If there is no such column.
    pub fn scale(&self, column: usize, value: f64) -> f64 {
        let (origin, factor) = self.columns[column];
        (value - origin) * factor
    }

    /// A scaled copy of `values`.
    ///
    /// # Panics
    /// If there are more columns than in training.
    pub fn apply(&self, values: ArrayView2<'_, f64>) -> Array2<f64> {
        Array2::from_shape_fn(values.dim(), |at| self.scale(at.1, values[at]))
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn training_rows_decide_the_scale() {
        let training = array![[1.0, 0.1], [3.0, 0.1], [5.0, 0.1], [f64::NAN, f64::NAN]];
        let later = array![[7.0, 9.0]];
        assert_eq!(Scaler::standard(training.view()).apply(later.view()), array![[2.0, 0.0]]);
        assert_eq!(Scaler::unit_range(training.view()).apply(later.view()), array![[1.5, 0.0]]);
    }
}
