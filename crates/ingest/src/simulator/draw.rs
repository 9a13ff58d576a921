//! The few distributions that the simulator draws from.

use std::ops::Range;

use fitprint_core::{Generator, Seed};
use rand::{Rng, RngExt};
use rand_distr::{Exp1, StandardNormal};

/// One person's stream of random numbers.
pub(super) struct Draws(Generator);

impl Draws {
    pub(super) fn new(seed: Seed) -> Self {
        Self(seed.generator())
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    pub(super) fn uniform(&mut self, range: Range<f32>) -> f32 {
        self.0.random_range(range)
    }

    /// Normal, but never more than three deviations out, so that every body is a possible one.
    pub(super) fn normal(&mut self, mean: f32, deviation: f32) -> f32 {
        mean + deviation * self.0.sample::<f32, _>(StandardNormal).clamp(-3.0, 3.0)
    }

    /// Log-normal: `spread` is the deviation of the logarithm.
    pub(super) fn around(&mut self, median: f32, spread: f32) -> f32 {
        median * self.normal(0.0, spread).exp()
    }

    pub(super) fn exponential(&mut self, mean: f32) -> f32 {
        mean * self.0.sample::<f32, _>(Exp1)
    }

    /// Two bell-shaped numbers of mean 0 and deviation 1, cheap enough to draw every minute.
    pub(super) fn jitter(&mut self) -> [f32; 2] {
        let [a, b, c, d, e, f, g, h] = self.0.next_u64().to_le_bytes().map(u16::from);
        [a + b + c + d, e + f + g + h].map(|sum| (f32::from(sum) - 510.0) * (1.0 / 147.8))
    }
}

/// A quantity that strays from zero and is pulled back: a first-order autoregression.
pub(super) struct Drift {
    value: f32,
    memory: f32,
    step: f32,
}

impl Drift {
    /// Has the given `deviation` in the long run, and keeps the share `memory` at each step.
    pub(super) fn new(deviation: f32, memory: f32, draws: &mut Draws) -> Self {
        let step = deviation * (1.0 - memory * memory).sqrt();
        Self { value: draws.normal(0.0, deviation), memory, step }
    }

    /// Takes a step, given a draw of mean 0 and deviation 1.
    pub(super) fn advance(&mut self, noise: f32) -> f32 {
        self.value = self.memory * self.value + self.step * noise;
        self.value
    }
}
