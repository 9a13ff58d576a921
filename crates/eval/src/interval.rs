//! The one interval behind every estimate.
//!
//! Resampling people gives a rate's variance, and so the number of independent trials that the
//! data is worth (Kish 1965; Korn and Graubard 1998). Wilson's interval for that number stays
//! within 0 and 1 and never has zero width, where percentiles of the resamples collapse on a
//! perfect score and are too narrow for a dozen people.

use fitprint_core::Estimate;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A rate, with what resampling people found out about it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Resampled {
    pub(crate) value: f64,
    /// NaN if there were too few people to resample.
    pub(crate) variance: f64,
    pub(crate) people: usize,
    pub(crate) trials: usize,
    /// What the data is worth if each person's trials all turn out alike.
    pub(crate) least_worth: f64,
    /// What it is worth if the trials are independent.
    pub(crate) most_worth: f64,
}

impl Resampled {
    pub(crate) fn estimate(self, chance: f64) -> Estimate {
        let Self { people, trials, .. } = self;
        let value = self.value.clamp(0.0, 1.0);
        let (low, high) = wilson(value, self.worth());
        Estimate { value, low, high, chance, people, trials }
    }

    /// The number of independent trials that would pin the rate down as well.
    fn worth(self) -> f64 {
        let spread = self.value * (1.0 - self.value);
        // A perfect score cannot show how much people differ, so assume that they differ most.
        if spread < 1e-12 || self.variance.is_nan() {
            return self.least_worth;
        }
        let for_few_people = (Z / student_t(self.people - 1)).powi(2);
        (spread / self.variance * for_few_people).min(self.most_worth).max(self.least_worth)
    }
}

/// How many equal weights are as precise as these unequal ones.
pub(crate) fn effective_count(weights: impl Iterator<Item = f64>) -> f64 {
    let (sum, squares) = weights.fold((0.0, 0.0), |(sum, squares), w| (sum + w, squares + w * w));
    sum * sum / squares
}

fn wilson(rate: f64, trials: f64) -> (f64, f64) {
    let pull = Z * Z / trials;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let reach = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    ((centre - reach).clamp(0.0, rate), (centre + reach).clamp(rate, 1.0))
}

/// The 97.5th percentile of Student's t, by Fisher's expansion where that is within 0.001.
fn student_t(degrees: usize) -> f64 {
    match degrees {
        0 => f64::INFINITY,
        1 => 12.7062,
        2 => 4.3027,
        3 => 3.1824,
        _ => {
            let terms = [Z, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
            terms.iter().rev().fold(0.0, |sum, term| sum / degrees as f64 + term)
        }
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn student_t_matches_the_tables() {
        for (degrees, tabled) in [(4, 2.7764), (6, 2.4469), (14, 2.1448), (1_000, 1.9623)] {
            assert_abs_diff_eq!(student_t(degrees), tabled, epsilon = 1e-3);
        }
    }

    #[test]
    fn wilson_matches_newcombe_s_worked_example() {
        let (low, high) = wilson(81.0 / 263.0, 263.0);
        assert_abs_diff_eq!(low, 0.2553, epsilon = 1e-4);
        assert_abs_diff_eq!(high, 0.3662, epsilon = 1e-4);
    }
}
