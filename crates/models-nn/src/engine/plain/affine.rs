//! The linear part of a layer, forwards and backwards.

use ndarray::{Array1, ArrayView2, ArrayViewMut2, s};

use super::product::Packed;
use crate::weights::Layer;

/// A [`Layer`] that is ready to multiply by.
#[derive(Default)]
pub(super) struct Affine {
    kernel: Packed,
    bias: Array1<f32>,
    /// The transpose of the kernel's rows for those inputs that an earlier layer or step gave.
    transpose: Packed,
}

impl Affine {
    /// Takes on a layer's values, for passing forwards.
    pub(super) fn load(&mut self, layer: &Layer) {
        self.kernel.fill(layer.kernel.view());
        self.bias.clone_from(&layer.bias);
    }

    /// Takes on a layer's values, for passing back to its first `inputs` inputs.
    pub(super) fn load_transpose(&mut self, layer: &Layer, inputs: usize) {
        self.transpose.fill(layer.kernel.slice(s![..inputs, ..]).t());
    }

    pub(super) fn forward(&self, inputs: ArrayView2<'_, f32>, mut outputs: ArrayViewMut2<'_, f32>) {
        outputs.rows_mut().into_iter().for_each(|mut row| row.assign(&self.bias));
        self.kernel.add_product(inputs, outputs);
    }

    /// From the loss's slopes in the outputs to its slopes in the inputs.
    pub(super) fn backward(&self, slopes: ArrayView2<'_, f32>, mut inputs: ArrayViewMut2<'_, f32>) {
        inputs.fill(0.0);
        self.transpose.add_product(slopes, inputs);
    }
}

/// Sets a layer's gradient, given its inputs and the loss's slopes in its outputs.
pub(super) fn set_gradient(
    gradient: &mut Layer,
    inputs: ArrayView2<'_, f32>,
    slopes: ArrayView2<'_, f32>,
    scratch: &mut Packed,
) {
    gradient.kernel.fill(0.0);
    scratch.fill(slopes);
    scratch.add_product(inputs.t(), gradient.kernel.view_mut());
    gradient.bias.fill(0.0);
    slopes.rows().into_iter().for_each(|row| gradient.bias += &row);
}
