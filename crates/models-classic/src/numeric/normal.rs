//! The standard normal distribution.

/// The probability of exceeding `z`.
fn tail(z: f64) -> f64 {
    0.5 * libm::erfc(z * std::f64::consts::FRAC_1_SQRT_2)
}

/// The probability of an interval of the given `width` around a `centre` of zero or more.
pub(crate) fn mass(centre: f64, width: f64) -> f64 {
    if (centre + 2.0) * width < 1.0 {
        // Where the density hardly bends, its series is quicker, and good to five digits or more.
        let (z2, w2) = (centre * centre, width * width);
        let bend = w2 * (z2 - 1.0) / 24.0 + w2 * w2 * (z2 * z2 - 6.0 * z2 + 3.0) / 1920.0;
        return width * (1.0 + bend) * (-0.5 * z2).exp() / std::f64::consts::TAU.sqrt();
    }
    let beyond = if centre * width > 40.0 { 0.0 } else { tail(centre + width / 2.0) };
    tail(centre - width / 2.0) - beyond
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
    use super::*;

    #[test]
    fn the_shortcuts_agree_with_the_difference_of_tails() {
        for (centre, width) in [(0.0, 0.49), (1.0, 0.3), (10.0, 0.08), (3.0, 1e-3), (7.0, 6.0)] {
            let exact = tail(centre - width / 2.0) - tail(centre + width / 2.0);
            approx::assert_relative_eq!(
                mass(centre, width),
                exact,
                epsilon = 0.0,
                max_relative = 1e-5
            );
        }
    }

    #[test]
    fn the_quartile_is_that_of_the_tables() {
        approx::assert_abs_diff_eq!(exceeded_with(0.25), 0.674_489_750_2, epsilon = 1e-9);
    }
}
