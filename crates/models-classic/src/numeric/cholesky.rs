use super::vector::{add_scaled, dot, widest};

/// A variable is collinear if those before it leave no more than this share of its square.
const COLLINEAR: f64 = 1e-12;

/// Solves normal equations by Cholesky's method, reading the matrix's lower triangle from `entry`.
///
/// A variable that is collinear with earlier ones is dropped: its answer is zero.
pub(crate) fn solve_symmetric(
    entry: impl Fn(usize, usize) -> f64,
    mut right: Vec<f64>,
) -> Vec<f64> {
    let size = right.len();
    // The diagonal holds reciprocals, so that a zero there drops the variable.
    let mut lower = vec![0.0; size * size];
    widest(
        #[inline(always)]
        || {
            for i in 0..size {
                let (above, row) = lower.split_at_mut(i * size);
                for (j, earlier) in above.chunks_exact(size).enumerate() {
                    row[j] = (entry(i, j) - dot(&row[..j], &earlier[..j])) * earlier[j];
                }
                let pivot = entry(i, i) - dot(&row[..i], &row[..i]);
                row[i] = if pivot > COLLINEAR * entry(i, i) { pivot.sqrt().recip() } else { 0.0 };
                right[i] = (right[i] - dot(&row[..i], &right[..i])) * row[i];
            }
        },
    );
    for i in (0..size).rev() {
        let row = &lower[i * size..][..=i];
        right[i] *= row[i];
        let answer = right[i];
        add_scaled(&mut right[..i], -answer, row);
    }
    right
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_variable_is_dropped() {
        let matrix = [[4.0, 4.0, 2.0], [4.0, 4.0, 2.0], [2.0, 2.0, 5.0]];
        assert_eq!(solve_symmetric(|i, j| matrix[i][j], vec![10.0, 10.0, 17.0]), [1.0, 0.0, 3.0]);
    }
}
