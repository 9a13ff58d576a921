//! Triangular factors of a covariance matrix.

use ndarray::{Array2, ArrayView2, s};

/// The Cholesky factor of the covariance of centred variables, which are rows, with only the links
/// that `keep` accepts.
///
/// Each variable in turn is regressed out of the later ones. `keep` is given the later one's place,
/// the variance that this would explain of it, and the variance that it would leave. A variable
/// that those before it determine gets a column of zeros.
pub(super) fn covariance_factor(
    variables: ArrayView2<'_, f32>,
    ridge: f64,
    keep: impl Fn(usize, f64, f64) -> bool,
) -> Array2<f32> {
    let mut left = variables.dot(&variables.t()).mapv(f64::from) / variables.ncols() as f64;
    left.diag_mut().mapv_inplace(|variance| variance + ridge);
    let mut factor = Array2::zeros(left.raw_dim());
    for j in 0..factor.ncols() {
        let pivot = left[[j, j]];
        if pivot < 1e-5 {
            continue;
        }
        factor[[j, j]] = pivot.sqrt() as f32;
        for i in j + 1..factor.nrows() {
            let slope = left[[i, j]] / pivot;
            let explained = slope * slope * pivot;
            if keep(i, explained, left[[i, i]] - explained) {
                factor[[i, j]] = (slope * pivot.sqrt()) as f32;
                for view in [[s![i, j..], s![j, j..]], [s![j.., i], s![j.., j]]] {
                    let (mut later, earlier) = left.multi_slice_mut((view[0], view[1]));
                    later.scaled_add(-slope, &earlier);
                }
            }
        }
    }
    factor
}

/// Solves `factor × answer = points` in place. The factor has no zero on its diagonal.
pub(super) fn whiten(factor: &Array2<f32>, points: &mut Array2<f32>) {
    for i in 0..factor.nrows() {
        let (earlier, mut row) = points.multi_slice_mut((s![..i, ..], s![i, ..]));
        for (&weight, earlier) in factor.row(i).iter().zip(earlier.outer_iter()) {
            row.scaled_add(-weight, &earlier);
        }
        row /= factor[[i, i]];
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    fn variables() -> Array2<f32> {
        array![[2.0, -2.0, 0.0, 0.0], [4.0, -4.0, 0.0, 0.0], [1.0, 0.0, 2.0, -3.0]]
    }

    #[test]
    fn with_every_link_it_gives_back_even_a_singular_covariance() {
        let factor = covariance_factor(variables().view(), 0.0, |_, _, _| true);
        let covariance = variables().dot(&variables().t()) / 4.0;
        for (got, wanted) in factor.dot(&factor.t()).iter().zip(&covariance) {
            assert_abs_diff_eq!(got, wanted, epsilon = 1e-5);
        }
    }

    #[test]
    fn a_weak_link_is_dropped_and_the_variance_kept() {
        let factor =
            covariance_factor(variables().view(), 0.0, |_, explained, left| explained > left);
        let wanted = [2.0, 4.0, 0.0, 4.0, 8.0, 0.0, 0.0, 0.0, 3.5];
        for (got, wanted) in factor.dot(&factor.t()).iter().zip(&wanted) {
            assert_abs_diff_eq!(got, wanted, epsilon = 1e-5);
        }
    }

    #[test]
    fn whitening_undoes_the_factor() {
        let factor = covariance_factor(variables().view(), 0.5, |_, _, _| true);
        let mut points = factor.dot(&variables());
        whiten(&factor, &mut points);
        for (got, wanted) in points.iter().zip(&variables()) {
            assert_abs_diff_eq!(got, wanted, epsilon = 1e-4);
        }
    }
}
