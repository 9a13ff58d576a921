//! How the evidence of several rows adds up.

/// The correlation between the evidence of two days of one person. Both are matched against the
/// same template, so they share its errors.
const CORRELATION: f64 = 0.3;

/// How many independent rows are worth as much as `rows` correlated ones (Kish 1965).
pub(super) fn effective(rows: usize) -> f64 {
    rows as f64 / (1.0 + CORRELATION * (rows as f64 - 1.0))
}

/// The evidence of `rows` rows together, given the `sum` of each one's.
pub(super) fn pooled(sum: f64, rows: usize) -> f64 {
    sum * effective(rows) / rows.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn further_rows_add_less_and_less() {
        assert_eq!([pooled(0.0, 0), pooled(2.0, 1)], [0.0, 2.0]);
        approx::assert_abs_diff_eq!(pooled(14.0, 7), 5.0, epsilon = 1e-12);
        assert!(effective(1_000_000) < 1.0 / CORRELATION);
    }
}
