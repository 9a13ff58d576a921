//! Softmax cross-entropy. With two classes it equals the paper's binary cross-entropy.

use ndarray::Array2;

/// The loss summed over the rows. Each score is replaced by the loss's derivative in it.
pub(crate) fn cross_entropy(scores: &mut Array2<f32>, classes: &[usize]) -> f32 {
    let mut loss = 0.0;
    for (mut row, &class) in scores.rows_mut().into_iter().zip(classes) {
        let greatest = row.fold(f32::NEG_INFINITY, |greatest, &score| greatest.max(score));
        let shortfall = greatest - row[class];
        row.mapv_inplace(|score| (score - greatest).exp());
        let sum = row.sum();
        row /= sum;
        row[class] -= 1.0;
        loss += shortfall + sum.ln();
    }
    loss
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn loss_and_slopes_match_a_hand_calculation_even_for_huge_scores() {
        let mut scores = array![[0.0, 3f32.ln()], [500.0, 0.0]];
        assert_abs_diff_eq!(cross_entropy(&mut scores, &[0, 1]), 4f32.ln() + 500.0);
        assert_abs_diff_eq!(scores.as_slice().unwrap(), &[-0.75, 0.75, 1.0, -1.0][..]);
    }
}
