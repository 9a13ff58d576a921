//! A network's parameters, and how they start.

use fitprint_core::Generator;
use ndarray::{Array1, Array2, s};
use rand::RngExt;

use crate::architecture::Architecture;

/// The map `inputs · kernel + bias`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Layer {
    /// Inputs by outputs, row after row in memory.
    pub(crate) kernel: Array2<f32>,
    pub(crate) bias: Array1<f32>,
}

/// A number for each parameter of a network: its value, or its gradient.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Weights {
    /// In the order of [`Architecture::layers`].
    pub(crate) layers: Vec<Layer>,
}

impl Weights {
    pub(crate) fn zeros(architecture: &Architecture) -> Self {
        let layer = |(_, [inputs, outputs]): (String, [usize; 2])| Layer {
            kernel: Array2::zeros((inputs, outputs)),
            bias: Array1::zeros(outputs),
        };
        Self { layers: architecture.layers().map(layer).collect() }
    }

    /// Uniform kernels, scaled as by Glorot and Bengio (2010).
    ///
    /// An LSTM's units start out remembering for anything from one step to the whole sequence
    /// (Tallec and Ollivier 2018), so that the first steps have a gradient from the start.
    pub(crate) fn initial(architecture: &Architecture, generator: &mut Generator) -> Self {
        let mut weights = Self::zeros(architecture);
        for Layer { kernel, .. } in &mut weights.layers {
            let limit = (6.0 / (kernel.nrows() + kernel.ncols()) as f32).sqrt();
            kernel.map_inplace(|weight| *weight = generator.random_range(-limit..limit));
        }
        if let Some(lstm) = architecture.recurrent {
            let mut forget = weights.layers[0].bias.slice_mut(s![lstm.units..2 * lstm.units]);
            let longest = lstm.sequence.steps as f32;
            forget.map_inplace(|bias| *bias = generator.random_range(1.0..=longest).ln());
        }
        weights
    }

    /// Each kernel and bias in turn.
    pub(crate) fn tensors(&self) -> impl Iterator<Item = &[f32]> {
        let tensors = self.layers.iter().map(|it| [it.kernel.as_slice(), it.bias.as_slice()]);
        tensors.flatten().map(|tensor| tensor.expect("weights are contiguous"))
    }

    /// As [`tensors`](Self::tensors), to be changed in place.
    pub(crate) fn tensors_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let layers = self.layers.iter_mut();
        let tensors = layers.map(|it| [it.kernel.as_slice_mut(), it.bias.as_slice_mut()]);
        tensors.flatten().map(|tensor| tensor.expect("weights are contiguous"))
    }

    /// Changes each number, given the matching number of `other`.
    pub(crate) fn combine(&mut self, other: &Self, change: impl Fn(&mut f32, f32)) {
        for (own, other) in self.tensors_mut().zip(other.tensors()) {
            own.iter_mut().zip(other).for_each(|(own, &other)| change(own, other));
        }
    }

    /// The Euclidean length of all the numbers together.
    pub(crate) fn norm(&self) -> f32 {
        self.tensors().map(ndarray::aview1).map(|tensor| tensor.dot(&tensor)).sum::<f32>().sqrt()
    }
}
