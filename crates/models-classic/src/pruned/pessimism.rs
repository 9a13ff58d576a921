use fitprint_core::{Error, Result};

use crate::{numeric::normal, split::Census};

/// C4.5's estimate of a leaf's errors on new rows: an upper confidence limit on those it made.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pessimism {
    confidence: f64,
    z: f64,
}

impl Pessimism {
    /// The simpler of two trees is preferred unless it is expected to make this many more errors.
    pub(crate) const SLACK: f64 = 0.1;

    pub(crate) fn new(confidence: f64) -> Result<Self> {
        let valid = confidence > 0.0 && confidence <= 0.5;
        Error::check_setting(valid, "confidence", "above 0 and at most 0.5")?;
        Ok(Self { confidence, z: normal::exceeded_with(confidence) })
    }

    /// The errors to expect of a leaf with these rows.
    pub(crate) fn errors(self, census: &Census) -> f64 {
        self.limit(f64::from(census.errors()), f64::from(census.total()))
    }

    fn limit(self, errors: f64, rows: f64) -> f64 {
        if errors == 0.0 {
            return rows * (1.0 - self.confidence.powf(rows.recip()));
        }
        // Wilson's limit, with a correction for continuity.
        let (errors, z2) = (errors + 0.5, self.z * self.z);
        let margin = self.z * (errors * (1.0 - errors / rows) + z2 / 4.0).sqrt();
        rows * (errors + z2 / 2.0 + margin) / (rows + z2)
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn limits_are_near_the_exact_binomial_ones() {
        let rate = |errors, rows| Pessimism::new(0.25).unwrap().limit(errors, rows) / rows;
        assert_abs_diff_eq!(rate(0.0, 6.0), 0.206, epsilon = 1e-3);
        assert_abs_diff_eq!(rate(0.0, 1.0), 0.750, epsilon = 1e-3);
        assert_abs_diff_eq!(rate(1.0, 16.0), 0.160, epsilon = 6e-3);
    }
}
