//! The forward and backward pass. Weights, batches and dropout all come from the trainer, so
//! that every engine does the same sums.

mod plain;
#[cfg(test)]
mod tests;
#[cfg(feature = "tch")]
mod torch;

use ndarray::{Array2, ArrayView2};

use crate::{Result, architecture::Architecture, weights::Weights};

/// What does a network's arithmetic. A network trained by one engine runs on any other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Plain Rust on rayon's threads, with the widest vector instructions that the processor has.
    #[default]
    Plain,
    /// libtorch, on the first CUDA device if there is one.
    #[cfg(feature = "tch")]
    Torch,
}

impl Engine {
    /// Whether it has found a GPU to run on.
    pub fn uses_gpu(self) -> bool {
        match self {
            Self::Plain => false,
            #[cfg(feature = "tch")]
            Self::Torch => tch::Cuda::is_available(),
        }
    }

    pub(crate) fn start(self, architecture: &Architecture) -> Box<dyn Passes + '_> {
        match self {
            Self::Plain => Box::new(plain::Plain::new(architecture)),
            #[cfg(feature = "tch")]
            Self::Torch => Box::new(torch::Torch::new(architecture)),
        }
    }
}

/// Training rows.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(crate) inputs: ArrayView2<'a, f32>,
    pub(crate) classes: &'a [usize],
    /// Dropout: a factor for each row and LSTM unit.
    pub(crate) kept: ArrayView2<'a, f32>,
}

/// An engine at work on one architecture.
pub(crate) trait Passes {
    /// Each row's score for each class, before the softmax.
    fn scores(&mut self, weights: &Weights, inputs: ArrayView2<'_, f32>) -> Result<Array2<f32>>;

    /// The loss summed over the batch, and its gradient.
    fn gradient(&mut self, weights: &Weights, batch: Batch<'_>) -> Result<(f32, &Weights)>;
}
