//! The gates' functions, written without branches or library calls so that loops over them
//! compile to vector instructions.

use std::f32::consts::{LN_2, LOG2_E};

#[inline(always)]
pub(super) fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline(always)]
pub(super) fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

/// `2^whole × e^rest`, with the second factor from its Taylor series. It saturates at `2^±40`.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest whole number in the low bits of the mantissa.
    const ROUNDER: f32 = (3 << 22) as f32;
    let power = (x * LOG2_E).clamp(-40.0, 40.0);
    let rounded = power + ROUNDER;
    let rest = (power - (rounded - ROUNDER)) * LN_2;
    let terms = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let series = terms.iter().fold(1.0 / 720.0, |sum, term| sum * rest + term);
    series * f32::from_bits((rounded.to_bits() << 23).wrapping_add(1f32.to_bits()))
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn both_match_the_standard_library_and_keep_nan() {
        for x in (-9_000..9_000).map(|step| step as f32 / 199.0).chain([-1e30, 1e30]) {
            assert_abs_diff_eq!(tanh(x), x.tanh(), epsilon = 4e-7);
            assert_abs_diff_eq!(sigmoid(x), 1.0 / (1.0 + (-x).exp()), epsilon = 2e-7);
        }
        assert!(tanh(f32::NAN).is_nan());
    }
}
