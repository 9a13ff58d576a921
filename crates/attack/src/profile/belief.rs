//! What an attacker believes about a body: a mixture of Gaussians over height, weight and age.
//!
//! Stride and resting rate are linear in those three, so each observation is an exact Kalman
//! update of each Gaussian. A quantity that is not linear is linearised at each Gaussian's mean.

use std::{array, collections::BTreeMap, f64::consts};

use fitprint_core::{Gender, body::Body};

/// Anything that can be worked out from a body.
pub(super) type Quantity = fn(&Body) -> f64;

type Vector = [f64; 3];

/// One Gaussian over height in centimetres, weight in kilograms and age, for one gender.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Hypothesis {
    pub(super) probability: f64,
    gender: Gender,
    /// A bit for each observation so far, set if this hypothesis takes it to be unreliable.
    doubts: u8,
    mean: Vector,
    covariance: [Vector; 3],
}

/// A quantity's distribution under one hypothesis.
struct Marginal {
    mean: f64,
    variance: f64,
    /// Its covariance with height, weight and age.
    covariance: Vector,
}

/// A measurement that is either good or unreliable.
#[derive(Debug, Clone, Copy)]
pub(super) struct Observation {
    pub(super) value: f64,
    /// The probability that it is good.
    pub(super) trust: f64,
    /// The deviation of its error if it is good, and if it is not.
    pub(super) deviations: [f64; 2],
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Hypothesis {
    /// The body `centre`, plus independent causes that each move it by a vector a deviation.
    pub(super) fn new(probability: f64, centre: Body, causes: [Vector; 3]) -> Self {
        let between = |i: usize, j: usize| causes.iter().map(|cause| cause[i] * cause[j]).sum();
        Self {
            probability,
            gender: centre.gender,
            doubts: 0,
            mean: [centre.height_cm, centre.weight_kg, centre.age],
            covariance: array::from_fn(|i| array::from_fn(|j| between(i, j))),
        }
    }

    pub(super) fn gender(&self) -> Gender {
        self.gender
    }

    fn marginal(&self, quantity: impl Fn(&Body) -> f64) -> Marginal {
        let [height_cm, weight_kg, age] = self.mean;
        let body = Body { gender: self.gender, height_cm, weight_kg, age };
        let mean = quantity(&body);
        let nudged = [
            Body { height_cm: height_cm + 1.0, ..body },
            Body { weight_kg: weight_kg + 1.0, ..body },
            Body { age: age + 1.0, ..body },
        ];
        let slope = nudged.map(|nudged| quantity(&nudged) - mean);
        let covariance = self.covariance.map(|row| dot(row, slope));
        Marginal { mean, variance: dot(covariance, slope), covariance }
    }

    /// This hypothesis after measuring a quantity. Its probability is scaled by the density.
    pub(super) fn given(
        &self,
        quantity: impl Fn(&Body) -> f64,
        value: f64,
        deviation: f64,
    ) -> Self {
        let Marginal { mean, variance, covariance } = self.marginal(quantity);
        let (miss, variance) = (value - mean, variance + deviation * deviation);
        let gain = covariance.map(|covariance| covariance / variance);
        let density = (-0.5 * miss * miss / variance).exp() / (consts::TAU * variance).sqrt();
        Self {
            probability: self.probability * density,
            mean: array::from_fn(|i| self.mean[i] + gain[i] * miss),
            covariance: array::from_fn(|i| {
                array::from_fn(|j| self.covariance[i][j] - gain[i] * covariance[j])
            }),
            ..*self
        }
    }

    /// The one Gaussian with the mean and covariance of two.
    fn merged(&self, other: &Self) -> Self {
        let probability = self.probability + other.probability;
        let share = other.probability / probability;
        let apart: Vector = array::from_fn(|i| other.mean[i] - self.mean[i]);
        let between = |i: usize, j: usize| {
            (1.0 - share) * (self.covariance[i][j] + share * apart[i] * apart[j])
                + share * other.covariance[i][j]
        };
        Self {
            probability,
            mean: array::from_fn(|i| self.mean[i] + share * apart[i]),
            covariance: array::from_fn(|i| array::from_fn(|j| between(i, j))),
            ..*self
        }
    }
}

/// Hypotheses whose probabilities are positive and sum to 1.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Belief(Vec<Hypothesis>);

impl FromIterator<Hypothesis> for Belief {
    fn from_iter<I: IntoIterator<Item = Hypothesis>>(hypotheses: I) -> Self {
        let mut all: Vec<_> = hypotheses.into_iter().filter(|one| one.probability > 0.0).collect();
        let sum: f64 = all.iter().map(|one| one.probability).sum();
        all.iter_mut().for_each(|one| one.probability /= sum);
        Self(all)
    }
}

impl Belief {
    pub(super) fn hypotheses(&self) -> &[Hypothesis] {
        &self.0
    }

    /// The belief after an observation, which splits each hypothesis in two.
    pub(super) fn given(&self, quantity: impl Fn(&Body) -> f64, seen: Observation) -> Self {
        let split = |before: &Hypothesis| {
            [(0, seen.trust), (1, 1.0 - seen.trust)].map(|(doubt, share)| {
                let after =
                    before.given(&quantity, seen.value, seen.deviations[usize::from(doubt)]);
                let doubts = before.doubts << 1 | doubt;
                Hypothesis { probability: share * after.probability, doubts, ..after }
            })
        };
        self.0.iter().flat_map(split).collect()
    }

    /// One hypothesis for each gender and each choice of observations to doubt.
    pub(super) fn simplified(&self) -> Self {
        let mut kinds = BTreeMap::<_, Hypothesis>::new();
        for one in &self.0 {
            let kind = kinds.entry((one.gender, one.doubts));
            kind.and_modify(|kind| *kind = kind.merged(one)).or_insert(*one);
        }
        kinds.into_values().collect()
    }

    pub(super) fn probability_of(&self, gender: Gender) -> f64 {
        let of_gender = self.0.iter().filter(|one| one.gender == gender);
        of_gender.fold(0.0, |sum, one| sum + one.probability).min(1.0)
    }

    /// The values of a quantity that the given shares of the belief lie below.
    pub(super) fn quantiles<const N: usize>(
        &self,
        quantity: impl Fn(&Body) -> f64,
        shares: [f64; N],
    ) -> [f64; N] {
        let parts: Vec<_> = (self.0.iter().map(|one| (one.probability, one.marginal(&quantity))))
            .map(|(probability, part)| (probability, part.mean, part.variance.sqrt()))
            .collect();
        let below = |value: f64| -> f64 {
            let share = |&(probability, mean, deviation): &(f64, f64, f64)| {
                probability * 0.5 * libm::erfc((mean - value) / (deviation * consts::SQRT_2))
            };
            parts.iter().map(share).sum()
        };
        let ends = parts.iter().fold((f64::MAX, f64::MIN), |(low, high), (_, mean, deviation)| {
            (low.min(mean - 4.0 * deviation), high.max(mean + 4.0 * deviation))
        });
        shares.map(|share| {
            let (low, high) = (0..14).fold(ends, |(low, high), _| {
                let middle = low.midpoint(high);
                if below(middle) < share { (middle, high) } else { (low, middle) }
            });
            low.midpoint(high)
        })
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    /// Height has a deviation of 4 cm, and each of them brings a kilogram.
    fn about(gender: Gender, height_cm: f64) -> Hypothesis {
        let centre = Body { gender, height_cm, weight_kg: 70.0, age: 40.0 };
        Hypothesis::new(0.5, centre, [[4.0, 4.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 1.0]])
    }

    #[test]
    fn an_observation_moves_the_belief_as_worked_by_hand() {
        let prior = Belief::from_iter([about(Gender::Female, 170.0), about(Gender::Male, 180.0)]);
        let seen = Observation { value: 180.0, trust: 1.0, deviations: [3.0, 9.0] };
        let after = prior.given(|body| body.height_cm, seen);

        // A woman would be two deviations of 5 cm off, and moves 16/25 of the way.
        assert_abs_diff_eq!(after.probability_of(Gender::Male), 0.880_797, epsilon = 1e-6);
        let woman = Belief::from_iter([after.0[0]]);
        let [median, high] = woman.quantiles(|body| body.height_cm, [0.5, 0.975]);
        assert_abs_diff_eq!(median, 176.4, epsilon = 0.01);
        assert_abs_diff_eq!(high, 176.4 + 1.96 * 2.4, epsilon = 0.01);
        assert_abs_diff_eq!(woman.0[0].mean[1], 76.4, epsilon = 1e-9);
    }

    #[test]
    fn simplifying_keeps_the_mean_and_the_variance() {
        let two = Belief::from_iter([about(Gender::Male, 170.0), about(Gender::Male, 176.0)]);
        let one = two.simplified();
        let height = one.0[0].marginal(|body| body.height_cm);
        assert_eq!((one.0.len(), height.mean, height.variance), (1, 173.0, 16.0 + 9.0));
    }
}
