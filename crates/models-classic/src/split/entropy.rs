//! Information gain, at a constant cost for each example however many classes there are.

use super::{Census, Example, Tally};

/// A table of `n log2 n` in fixed point, so that sums are exact and equal gains tie.
#[derive(Debug)]
pub(crate) struct Bits(Vec<i64>);

impl Bits {
    /// One bit.
    const ONE: f64 = (1 << 24) as f64;

    /// Gains up to this many bits are rounding errors.
    pub(crate) const NEGLIGIBLE: f64 = 1e-4;

    pub(crate) fn up_to(weight: usize) -> Self {
        let term = |n: f64| (n * n.max(1.0).log2() * Self::ONE).round() as i64;
        Self((0..=weight).map(|n| term(n as f64)).collect())
    }

    /// A sum of terms, in bits.
    pub(crate) fn from_fixed(terms: i64) -> f64 {
        terms as f64 / Self::ONE
    }

    /// The sum of the terms for the weights on two sides.
    #[inline(always)]
    pub(crate) fn terms(&self, [left, right]: [u32; 2]) -> i64 {
        self.term(left) + self.term(right)
    }

    #[inline(always)]
    fn term(&self, weight: u32) -> i64 {
        self.0[weight as usize]
    }

    /// The bits that it takes to say in which group each example is, given the groups' weights.
    pub(crate) fn to_group(&self, weights: impl IntoIterator<Item = u32>) -> f64 {
        let add = |(total, terms), weight| (total + weight, terms + self.term(weight));
        let (total, terms) = weights.into_iter().fold((0, 0), add);
        Self::from_fixed(self.term(total) - terms)
    }

    /// The bits that it takes to give every example's class: their number times the entropy.
    pub(crate) fn to_tell(&self, census: &Census) -> f64 {
        self.to_group(census.present().iter().map(|&class| census.of(class)))
    }
}

/// Scores cuts by the bits that they save: information gain times the node's weight.
#[derive(Debug)]
pub(crate) struct Information<'a> {
    bits: &'a Bits,
    examples: &'a [Example],
    /// Each class's weight on the left and on the right.
    by_class: &'a mut [[u32; 2]],
    sides: [u32; 2],
    /// The gain, less the terms of the two sides' weights.
    partial_gain: i64,
    least_side: u32,
}

impl<'a> Information<'a> {
    /// A tally of `examples`, counted in `census`, that leaves each side at least `least_side`.
    pub(crate) fn new(
        bits: &'a Bits,
        examples: &'a [Example],
        census: &Census,
        least_side: u32,
        by_class: &'a mut Vec<[u32; 2]>,
    ) -> Self {
        by_class.resize(census.classes(), [0; 2]);
        for &class in census.present() {
            by_class[class as usize] = [0, census.of(class)];
        }
        let (sides, partial_gain) = ([0, census.total()], bits.term(census.total()));
        Self { bits, examples, by_class, sides, partial_gain, least_side }
    }
}

impl Tally for Information<'_> {
    #[inline(always)]
    fn move_left(&mut self, place: usize) {
        let Example { class, weight, .. } = self.examples[place];
        let shift = |[left, right]: [u32; 2]| [left + weight, right - weight];
        let before = self.by_class[class as usize];
        self.by_class[class as usize] = shift(before);
        self.partial_gain += self.bits.terms(shift(before)) - self.bits.terms(before);
        self.sides = shift(self.sides);
    }

    #[inline(always)]
    fn score(&self) -> Option<f64> {
        let gain = Bits::from_fixed(self.partial_gain - self.bits.terms(self.sides));
        (self.sides[0].min(self.sides[1]) >= self.least_side).then_some(gain)
    }

    /// A millionth of a bit for each row, with which trees and rules come out as WEKA's do.
    fn margin(&self) -> f64 {
        1e-6 * f64::from(self.sides[0] + self.sides[1])
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;
    use crate::split::{Ranked, Sorter, best_cut};

    #[test]
    fn the_best_cut_saves_the_bits_worked_by_hand() {
        let column = Ranked::new(array![1.0, 2.0, 3.0, 4.0].view());
        let examples: Vec<_> =
            (0..).zip([0, 0, 0, 1]).map(|(row, class)| Example::new(row, class, 1)).collect();
        let (bits, mut census, mut sorter) = (Bits::up_to(4), Census::new(2), Sorter::default());
        let sorted = sorter.sort(&column, &examples);
        let whole = 8.0 - 3.0 * 3f64.log2();
        assert_abs_diff_eq!(bits.to_tell(census.count(&examples)), whole, epsilon = 1e-6);
        for (least_side, threshold, gain) in [(1, 3.5, whole), (2, 2.5, whole - 2.0)] {
            let mut buffer = Vec::new();
            let tally = Information::new(&bits, &examples, &census, least_side, &mut buffer);
            let cut = best_cut(sorted, tally).unwrap();
            assert_eq!(cut.threshold(&column, sorted), threshold);
            assert_abs_diff_eq!(cut.score, gain, epsilon = 1e-6);
        }
    }
}
