//! The linear part of a layer, forwards and backwards.

use ndarray::{ArrayView2, ArrayViewMut2, s};

use super::product::Packed;
use crate::{vectorise::vectorised, weights::Layer};

/// A [`Layer`] that is ready to multiply by.
#[derive(Default)]
pub(super) struct Affine {
    kernel: Packed,
    bias: Vec<f32>,
    /// The transpose of the kernel's rows for those inputs that an earlier layer or step gave.
    transpose: Packed,
}

impl Affine {
    /// Takes on a layer's values, for passing forwards.
    pub(super) fn load(&mut self, layer: &Layer) {
        self.kernel.fill(layer.kernel.view());
        self.bias = layer.bias.to_vec();
    }

    /// Takes on a layer's values, for passing back to its first `inputs` inputs.
    pub(super) fn load_transpose(&mut self, layer: &Layer, inputs: usize) {
        self.transpose.fill(layer.kernel.slice(s![..inputs, ..]).t());
    }

    pub(super) fn forward(&self, inputs: ArrayView2<'_, f32>, outputs: ArrayViewMut2<'_, f32>) {
        self.kernel.multiply(inputs, &self.bias, outputs);
    }

    /// From the loss's slopes in the outputs to its slopes in the inputs.
    pub(super) fn backward(&self, slopes: ArrayView2<'_, f32>, inputs: ArrayViewMut2<'_, f32>) {
        self.transpose.multiply(slopes, &[], inputs);
    }
}

/// Sets a layer's gradient, given its inputs and the loss's slopes in its outputs.
pub(super) fn set_gradient(
    gradient: &mut Layer,
    inputs: ArrayView2<'_, f32>,
    slopes: ArrayView2<'_, f32>,
    scratch: &mut Packed,
) {
    scratch.fill(slopes);
    scratch.multiply(inputs.t(), &[], gradient.kernel.view_mut());
    gradient.bias.fill(0.0);
    let (sums, slopes) =
        gradient.bias.as_slice_mut().zip(slopes.as_slice()).expect("both are contiguous");
    vectorised(
        #[inline(always)]
        move || {
            for row in slopes.chunks_exact(sums.len()) {
                sums.iter_mut().zip(row).for_each(|(sum, slope)| *sum += slope);
            }
        },
    );
}
