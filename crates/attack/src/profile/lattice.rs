//! Whether a release's strides are those of heights in whole centimetres or inches.
//!
//! People type their height in whole units, so a Fitbit's strides lie 4 or 10 mm apart, and they
//! are read to within 1 mm. Another formula, or a factor for each person, fills the gaps between.

use std::f64::consts::TAU;

use fitprint_core::{Gender, body, stats};

/// A centimetre and an inch.
const UNITS_CM: [f64; 2] = [1.0, 2.54];

/// The shares of a release's people who may have typed inches.
const INCH_SHARES: [f64; 3] = [0.0, 0.5, 1.0];

/// Trackers of different years round differently, which moves all strides alike. In millimetres.
const SHIFTS_MM: [f64; 9] = [-1.0, -0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75, 1.0];

/// The deviation of a stride as it is read, in metres.
const DEVIATION: f64 = 0.0006;

/// The share of a Fitbit's strides that may lie anywhere: set by hand, or badly read.
const STRAYS: f64 = 0.15;

/// The log of how much likelier the strides are with whole heights than with any heights.
pub(super) fn evidence(strides: &[f64]) -> f64 {
    let logs = SHIFTS_MM.map(|shift| {
        let mut sums = [0.0; INCH_SHARES.len()];
        for stride in strides {
            let [metric, imperial] = UNITS_CM.map(|unit| fit(stride + shift / 1_000.0, unit));
            for (sum, share) in sums.iter_mut().zip(INCH_SHARES) {
                *sum += (STRAYS + (1.0 - STRAYS) * (metric + share * (imperial - metric))).ln();
            }
        }
        sums
    });
    let logs = logs.as_flattened();
    stats::log_sum_exp(logs) - (logs.len() as f64).ln()
}

/// The density of a stride if heights are multiples of a unit, over its density if they are not.
fn fit(stride: f64, unit_cm: f64) -> f64 {
    stats::mean(&[Gender::Female, Gender::Male].map(|gender| {
        let gap = body::stride_m(unit_cm, gender);
        let miss = (stride - gap * (stride / gap).round()) / DEVIATION;
        (-0.5 * miss * miss).exp() * gap / (DEVIATION * TAU.sqrt())
    }))
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn a_stride_drawn_anywhere_fits_once_on_average() {
        for unit in UNITS_CM {
            let fits = (0..20_000).map(|step| fit(0.6 + 1e-5 * f64::from(step), unit));
            assert_abs_diff_eq!(stats::mean(&Vec::from_iter(fits)), 1.0, epsilon = 0.03);
        }
    }

    #[test]
    fn whole_heights_count_for_a_fitbit_s_factor_and_against_another() {
        let of = |heights: std::ops::Range<i32>, factor: f64| {
            evidence(&Vec::from_iter(heights.map(|height| factor * f64::from(height))))
        };
        assert!(of(165..190, 0.00415) > 10.0 && of(60..75, 2.54 * 0.00413) > 10.0);
        assert!(of(165..190, 0.0045) < -3.0);
        assert_abs_diff_eq!(evidence(&[]), 0.0, epsilon = 1e-12);
    }
}
