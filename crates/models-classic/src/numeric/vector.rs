//! Loops over slices, written so that the compiler turns them into vector instructions.
//!
//! None fuses or reorders operations, so every processor gets the same bits.

/// Runs `work` compiled for the widest instructions of this processor, which applies to
/// whatever is inlined into it.
#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Separate running sums, so that one addition need not wait for the last.
const LANES: usize = 8;

/// Adds up each of the `SUMS` terms that `terms` makes of the slices' values at one place.
#[inline(always)]
pub(crate) fn sums<const SLICES: usize, const SUMS: usize>(
    slices: [&[f64]; SLICES],
    terms: impl Fn([f64; SLICES]) -> [f64; SUMS],
) -> [f64; SUMS] {
    let length = slices[0].len();
    let chunks = slices.map(|slice| &slice.as_chunks::<LANES>().0[..length / LANES]);
    let mut lanes = [[0.0; LANES]; SUMS];
    for chunk in 0..length / LANES {
        let values = chunks.map(|chunks| &chunks[chunk]);
        for lane in 0..LANES {
            let terms = terms(values.map(|values| values[lane]));
            lanes.iter_mut().zip(terms).for_each(|(lanes, term)| lanes[lane] += term);
        }
    }
    if SUMS > 1 {
        // Left to itself, the compiler fills a register from several sums, and not from one's lanes.
        lanes = std::hint::black_box(lanes);
    }
    let mut sums = lanes.map(|[a, b, c, d, e, f, g, h]| ((a + e) + (c + g)) + ((b + f) + (d + h)));
    for place in length - length % LANES..length {
        let terms = terms(slices.map(|slice| slice[place]));
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }
    sums
}

#[inline(always)]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    sums([a, b], |[a, b]| [a * b])[0]
}

/// Adds `factor` times `values` to `totals`.
#[inline(always)]
pub(crate) fn add_scaled(totals: &mut [f64], factor: f64, values: &[f64]) {
    for (total, value) in totals.iter_mut().zip(values) {
        *total += factor * value;
    }
}

/// The exponential to 14 digits, without the call that would keep a loop from being vectorised.
///
/// It saturates at e^±300, so that products of two results stay normal numbers.
#[inline(always)]
pub(crate) fn exp(x: f64) -> f64 {
    /// Adding this leaves the nearest whole number in a float's lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let x = x.clamp(-300.0, 300.0);
    let shifted = x * std::f64::consts::LOG2_E + ROUNDER;
    let r = x - (shifted - ROUNDER) * std::f64::consts::LN_2;
    // Taylor's series, in Estrin's arrangement for a short chain of dependent operations.
    let pair = |factorial: f64, next: f64| factorial.recip() + r * (factorial * next).recip();
    let (r2, r4) = (r * r, (r * r) * (r * r));
    let low = pair(1.0, 1.0) + r2 * pair(2.0, 3.0);
    let middle = pair(24.0, 5.0) + r2 * pair(720.0, 7.0);
    let high = pair(40_320.0, 9.0) + r2 * pair(3_628_800.0, 11.0);
    let power_of_two = f64::from_bits(shifted.to_bits().wrapping_add(1023) << 52);
    (low + r4 * middle + (r4 * r4) * high) * power_of_two
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn the_exponential_matches_the_standard_library_s() {
        for x in (-2_999..3_000).map(|step| f64::from(step) * 0.1) {
            assert_relative_eq!(exp(x), x.exp(), epsilon = 0.0, max_relative = 1e-13);
        }
        assert_eq!((exp(0.0), exp(f64::NEG_INFINITY)), (1.0, exp(-300.0)));
    }

    #[test]
    fn sums_take_in_the_values_past_the_last_full_chunk() {
        let values: Vec<f64> = (1..=19).map(f64::from).collect();
        assert_eq!(sums([&values], |[value]| [value, value * value]), [190.0, 2_470.0]);
    }
}
