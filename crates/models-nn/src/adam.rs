//! The Adam optimiser (Kingma and Ba 2015), with their default constants.

use crate::{architecture::Architecture, vectorise::vectorised, weights::Weights};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;

pub(crate) struct Adam {
    learning_rate: f32,
    /// The moving average of the gradient.
    means: Weights,
    /// The moving average of its square.
    squares: Weights,
    steps: i32,
}

impl Adam {
    pub(crate) fn new(architecture: &Architecture, learning_rate: f32) -> Self {
        let zeros = Weights::zeros(architecture);
        Self { learning_rate, means: zeros.clone(), squares: zeros, steps: 0 }
    }

    /// Takes a step against `scale × gradient`.
    pub(crate) fn step(&mut self, weights: &mut Weights, gradient: &Weights, scale: f32) {
        self.steps = self.steps.saturating_add(1);
        let rate = self.learning_rate / (1.0 - MEAN_DECAY.powi(self.steps));
        let unbias = (1.0 - SQUARE_DECAY.powi(self.steps)).recip();
        let moments = self.means.tensors_mut().zip(self.squares.tensors_mut());
        for ((weights, gradient), (means, squares)) in
            weights.tensors_mut().zip(gradient.tensors()).zip(moments)
        {
            vectorised(
                #[inline(always)]
                move || {
                    let moments = means.iter_mut().zip(squares);
                    for ((weight, slope), (mean, square)) in
                        weights.iter_mut().zip(gradient).zip(moments)
                    {
                        let slope = slope * scale;
                        *mean = blend(*mean, slope, MEAN_DECAY);
                        *square = blend(*square, slope * slope, SQUARE_DECAY);
                        *weight -= rate * *mean / ((*square * unbias).sqrt() + EPSILON);
                    }
                },
            );
        }
    }
}

/// The next moving average. An idle unit's would sink into subnormal numbers, which are slow.
#[inline(always)]
fn blend(average: f32, value: f32, decay: f32) -> f32 {
    let average = decay * average + (1.0 - decay) * value;
    if average.abs() < 1e-30 { 0.0 } else { average }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn two_steps_match_a_hand_calculation() {
        let one = Architecture { recurrent: None, direct: 1, hidden: vec![], classes: 1 };
        let (mut weights, mut gradient) = (Weights::zeros(&one), Weights::zeros(&one));
        let mut adam = Adam::new(&one, 0.1);
        gradient.layers[0].bias[0] = 2.0;
        adam.step(&mut weights, &gradient, 1.0);
        assert_abs_diff_eq!(weights.layers[0].bias[0], -0.1, epsilon = 1e-5);
        // A slope of -1 next: the mean is 0.08 / 0.19, and the square 0.004996 / 0.001999.
        adam.step(&mut weights, &gradient, -0.5);
        assert_abs_diff_eq!(weights.layers[0].bias[0], -0.126_634, epsilon = 1e-5);
        assert_eq!(weights.layers[0].kernel[[0, 0]], 0.0);
    }
}
