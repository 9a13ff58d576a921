//! The standard normal distribution.

/// The probability of exceeding `z`.
pub(crate) fn tail(z: f64) -> f64 {
    0.5 * libm::erfc(z * std::f64::consts::FRAC_1_SQRT_2)
}

/// The value that is exceeded with the given probability of at most a half.
pub(crate) fn exceeded_with(probability: f64) -> f64 {
    let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
        middle if tail(middle) > probability => (middle, high),
        middle => (low, middle),
    };
    (0..50).fold((0.0, 40.0), halve).0
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_quartile_is_that_of_the_tables() {
        approx::assert_abs_diff_eq!(super::exceeded_with(0.25), 0.674_489_750_2, epsilon = 1e-9);
    }
}
