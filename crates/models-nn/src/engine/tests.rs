use approx::assert_abs_diff_eq;
use fitprint_core::{Seed, Sequence};
use ndarray::array;
use rand::RngExt;

use super::*;
use crate::{architecture::Recurrent, weights::Layer};

/// Random weights, and a batch that does not fill its last shard.
struct Case {
    architecture: Architecture,
    weights: Weights,
    inputs: Array2<f32>,
    classes: Vec<usize>,
    kept: Array2<f32>,
}

impl Case {
    fn new(architecture: Architecture, rows: usize) -> Self {
        let mut generator = Seed(1).generator();
        let sequence = architecture.recurrent.map_or(0, |lstm| lstm.sequence.columns());
        let mut weights = Weights::initial(&architecture, &mut generator);
        let mut draw = || generator.random_range(-1.0..1.0f32);
        weights.tensors_mut().flatten().for_each(|weight| *weight += 0.05 * draw());
        let inputs =
            Array2::from_shape_simple_fn((rows, sequence + architecture.direct), &mut draw);
        let keep = || if draw() < -0.6 { 0.0 } else { 1.25 };
        let kept = Array2::from_shape_simple_fn((rows, architecture.units()), keep);
        let classes = (0..rows).map(|row| row % architecture.classes).collect();
        Self { architecture, weights, inputs, classes, kept }
    }

    fn gradient(&self, engine: Engine, weights: &Weights) -> (f32, Weights) {
        let (inputs, kept) = (self.inputs.view(), self.kept.view());
        let mut passes = engine.start(&self.architecture);
        let batch = Batch { inputs, classes: &self.classes, kept };
        // The second pass finds whatever the first left behind.
        passes.gradient(weights, batch).unwrap();
        let (loss, gradient) = passes.gradient(weights, batch).unwrap();
        (loss, gradient.clone())
    }
}

fn dense(hidden: &[usize]) -> Architecture {
    Architecture { recurrent: None, direct: 3, hidden: hidden.into(), classes: 2 }
}

fn lstm(steps: usize, channels: usize, units: usize) -> Architecture {
    let recurrent = Some(Recurrent { sequence: Sequence { steps, channels }, units });
    Architecture { recurrent, direct: 2, hidden: vec![], classes: 15 }
}

#[test]
fn a_one_unit_lstm_matches_a_hand_calculation() {
    let architecture = Architecture { direct: 0, classes: 1, ..lstm(2, 1, 1) };
    // Every gate is half open, and the candidate is tanh(state + 2 × input).
    let kernel = array![[0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 2.0, 0.0]];
    let gates = Layer { kernel, bias: array![0.0, 0.0, 0.0, 0.0] };
    let weights =
        Weights { layers: vec![gates, Layer { kernel: array![[10.0]], bias: array![1.0] }] };
    let inputs = array![[0.5, 0.25], [-0.5, -0.25]];
    let scores = Engine::Plain.start(&architecture).scores(&weights, inputs.view()).unwrap();
    // Cell 0.38080 and state 0.18170, then cell 0.48671 and state 0.22580; the ReLU stops its negative.
    assert_abs_diff_eq!(scores[[0, 0]], 3.258, epsilon = 1e-3);
    assert_eq!(scores[[1, 0]], 1.0);
}

#[test]
fn each_tensor_s_gradient_is_the_slope_of_the_loss() {
    for case in [Case::new(dense(&[9, 5]), 7), Case::new(lstm(5, 3, 7), 37)] {
        let (_, gradient) = case.gradient(Engine::Plain, &case.weights);
        for (at, slopes) in gradient.tensors().enumerate() {
            let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let loss_after = |step: f32| {
                let mut weights = case.weights.clone();
                let tensor = weights.tensors_mut().nth(at).unwrap();
                tensor.iter_mut().zip(slopes).for_each(|(it, slope)| *it += step * slope / length);
                case.gradient(Engine::Plain, &weights).0
            };
            let measured = (loss_after(0.004) - loss_after(-0.004)) / 0.008;
            assert_abs_diff_eq!(measured / length, 1.0, epsilon = 0.02);
        }
    }
}

#[cfg(feature = "tch")]
#[test]
fn from_equal_weights_the_engines_agree_on_outputs_and_gradients() {
    fn assert_close(plain: &[f32], torch: &[f32]) {
        let greatest = torch.iter().fold(0.0, |greatest: f32, value| greatest.max(value.abs()));
        assert!(greatest > 0.0);
        assert_abs_diff_eq!(plain, torch, epsilon = 2e-5 * greatest);
    }

    let paper = [Case::new(dense(&[120, 60]), 300), Case::new(lstm(24, 4, 256), 64)];
    for case in paper.into_iter().chain([Case::new(lstm(5, 3, 7), 37)]) {
        let [plain, torch] = [Engine::Plain, Engine::Torch].map(|engine| {
            let scores = engine.start(&case.architecture).scores(&case.weights, case.inputs.view());
            let (loss, gradient) = case.gradient(engine, &case.weights);
            (scores.unwrap(), loss, gradient)
        });
        assert_close(plain.0.as_slice().unwrap(), torch.0.as_slice().unwrap());
        assert_close(&[plain.1], &[torch.1]);
        plain.2.tensors().zip(torch.2.tensors()).for_each(|(a, b)| assert_close(a, b));
    }
}
