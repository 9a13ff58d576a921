//! Small descriptive statistics. The input holds no NaN; too little of it gives NaN.

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample standard deviation, which divides by one less than the count.
pub fn standard_deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (squares / values.len().saturating_sub(1) as f64).sqrt()
}

/// The least and the greatest value.
pub fn range(values: &[f64]) -> (f64, f64) {
    values
        .iter()
        .fold((f64::NAN, f64::NAN), |(low, high), &value| (low.min(value), high.max(value)))
}

/// Sorts ascending, as [`quantile`] needs.
pub fn sort(values: &mut [f64]) {
    values.sort_unstable_by(f64::total_cmp);
}

/// The quantile at `share` (0 to 1) of ascending values, interpolated as NumPy does by default.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let place = share.clamp(0.0, 1.0) * last as f64;
    let below = place as usize;
    let (low, high) = (sorted[below], sorted[last.min(below + 1)]);
    low + (high - low) * (place - below as f64)
}

/// The median. The values are left in another order.
pub fn median(values: &mut [f64]) -> f64 {
    let count = values.len();
    if count == 0 {
        return f64::NAN;
    }
    let (lower, &mut upper, _) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
    if count % 2 == 1 { upper } else { range(lower).1.midpoint(upper) }
}

/// Pearson's correlation of paired values; NaN if either side is constant.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a), mean(b));
    let (ab, aa, bb) = a.iter().zip(b).fold((0.0, 0.0, 0.0), |(ab, aa, bb), (a, b)| {
        let (a, b) = (a - mean_a, b - mean_b);
        (ab + a * b, aa + a * a, bb + b * b)
    });
    ab / (aa * bb).sqrt()
}

/// The place of the first greatest value, or 0 if there is none.
pub fn arg_max(values: impl IntoIterator<Item = f64>) -> usize {
    let keep_greater =
        |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    values.into_iter().enumerate().fold((0, f64::NEG_INFINITY), keep_greater).0
}

/// The logarithm of the sum of exponentials, without overflow.
pub fn log_sum_exp(logs: &[f64]) -> f64 {
    let greatest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if greatest.is_infinite() {
        return greatest;
    }
    greatest + logs.iter().map(|log| (log - greatest).exp()).sum::<f64>().ln()
}

/// Turns log weights into probabilities. The greatest share equally, even if they are infinite.
pub fn softmax(logs: &mut [f64]) {
    let greatest = range(logs).1;
    for log in logs.iter_mut() {
        *log = if *log == greatest { 1.0 } else { (*log - greatest).exp() };
    }
    normalise(logs);
}

/// Scales weights to sum to 1. If they are all zero, they become equal.
pub fn normalise(weights: &mut [f64]) {
    let sum: f64 = weights.iter().sum();
    if sum > 0.0 {
        weights.iter_mut().for_each(|weight| *weight /= sum);
    } else {
        weights.fill((weights.len() as f64).recip());
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn summaries_match_hand_calculations() {
        let mut values = [4.0, 1.0, 7.0, 2.0];
        assert_eq!((mean(&values), range(&values), arg_max(values)), (3.5, (1.0, 7.0), 2));
        assert_abs_diff_eq!(standard_deviation(&values), 7f64.sqrt());
        assert_eq!(median(&mut values), 3.0);
        sort(&mut values);
        assert_eq!([0.0, 0.25, 1.0].map(|share| quantile(&values, share)), [1.0, 1.75, 7.0]);
        assert_abs_diff_eq!(correlation(&[1.0, 2.0, 3.0], &[1.0, 3.0, 2.0]), 0.5);
    }

    #[test]
    fn too_little_input_gives_nan() {
        let results =
            [mean(&[]), standard_deviation(&[]), standard_deviation(&[1.0]), median(&mut [])];
        assert!(results.iter().all(|result| result.is_nan()));
    }

    #[test]
    fn extreme_log_weights_still_give_probabilities() {
        let mut far = [-2000.0, -2000.0 + 3f64.ln()];
        assert_abs_diff_eq!(log_sum_exp(&far), -2000.0 + 4f64.ln(), epsilon = 1e-9);
        softmax(&mut far);
        assert_abs_diff_eq!(far[1], 0.75, epsilon = 1e-9);
        let mut impossible = [f64::NEG_INFINITY; 2];
        softmax(&mut impossible);
        assert_eq!(impossible, [0.5, 0.5]);
    }
}
