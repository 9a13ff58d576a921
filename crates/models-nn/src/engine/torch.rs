//! The engine on libtorch, with libtorch's own LSTM and automatic differentiation.

use ndarray::{Array2, ArrayBase, ArrayView2, Data, Dimension};
use tch::{Device, Kind, Reduction, Tensor};

use super::{Batch, Passes};
use crate::{
    Result,
    architecture::{Architecture, Recurrent},
    weights::Weights,
};

/// The rows that are scored at once, which bounds the device's memory.
const ROWS_AT_ONCE: i64 = 1_024;

pub(super) struct Torch<'a> {
    architecture: &'a Architecture,
    device: Device,
    gradient: Weights,
}

impl<'a> Torch<'a> {
    pub(super) fn new(architecture: &'a Architecture) -> Self {
        let gradient = Weights::zeros(architecture);
        Self { architecture, device: Device::cuda_if_available(), gradient }
    }

    fn upload<D: Dimension>(&self, array: &ArrayBase<impl Data<Elem = f32>, D>) -> Result<Tensor> {
        let shape: Vec<i64> = array.shape().iter().map(|&length| length as i64).collect();
        let array = array.as_standard_layout();
        let values = Tensor::f_from_slice(array.as_slice().expect("the layout is standard"))?;
        Ok(values.f_view(&*shape)?.f_to_device(self.device)?)
    }

    /// Each layer's kernel and bias.
    fn parameters(&self, weights: &Weights) -> Result<Vec<[Tensor; 2]>> {
        let layers = weights.layers.iter();
        layers.map(|it| Ok([self.upload(&it.kernel)?, self.upload(&it.bias)?])).collect()
    }

    fn forward(
        &self,
        parameters: &[[Tensor; 2]],
        inputs: &Tensor,
        kept: Option<&Tensor>,
    ) -> Result<Tensor> {
        let (mut values, mut dense) = (inputs.shallow_clone(), parameters);
        if let Some(lstm) = self.architecture.recurrent {
            let (columns, direct) = (lstm.sequence.columns() as i64, self.architecture.direct);
            let sequence = inputs.f_narrow(1, 0, columns)?;
            let mut states = last_states(lstm, &parameters[0], &sequence)?.f_relu()?;
            if let Some(kept) = kept {
                states = states.f_mul(kept)?;
            }
            values = Tensor::f_cat(&[states, inputs.f_narrow(1, columns, direct as i64)?], 1)?;
            dense = &parameters[1..];
        }
        for (at, [kernel, bias]) in dense.iter().enumerate() {
            let inputs = if at == 0 { values } else { values.f_relu()? };
            values = bias.f_addmm(&inputs, kernel)?;
        }
        Ok(values)
    }
}

fn last_states(lstm: Recurrent, [kernel, bias]: &[Tensor; 2], inputs: &Tensor) -> Result<Tensor> {
    let [units, steps, channels] =
        [lstm.units, lstm.sequence.steps, lstm.sequence.channels].map(|size| size as i64);
    let inputs = inputs.f_reshape([-1, steps, channels])?;
    let start = Tensor::f_zeros([1, inputs.size()[0], units], (Kind::Float, inputs.device()))?;
    let rows = |first, count| kernel.f_narrow(0, first, count)?.f_t_copy();
    // libtorch has a second bias, which is only ever added to the first.
    let parameters = [&rows(units, channels)?, &rows(0, units)?, bias, &bias.f_zeros_like()?];
    let (biased, layers, dropout, both_ways, rows_first) = (true, 1, 0.0, false, true);
    let training = kernel.requires_grad();
    let (_, last, _) = inputs.f_lstm(
        &[&start, &start],
        &parameters,
        biased,
        layers,
        dropout,
        training,
        both_ways,
        rows_first,
    )?;
    Ok(last.f_squeeze_dim(0)?)
}

fn download(tensor: &Tensor, values: &mut [f32]) -> Result<()> {
    Ok(tensor.f_contiguous()?.f_copy_data(values, values.len())?)
}

impl Passes for Torch<'_> {
    fn scores(&mut self, weights: &Weights, inputs: ArrayView2<'_, f32>) -> Result<Array2<f32>> {
        let parameters = self.parameters(weights)?;
        let parts = self.upload(&inputs)?.f_split(ROWS_AT_ONCE, 0)?;
        let parts = parts.iter().map(|part| self.forward(&parameters, part, None));
        let all = Tensor::f_cat(&parts.collect::<Result<Vec<_>>>()?, 0)?;
        let mut scores = Array2::zeros((inputs.nrows(), self.architecture.classes));
        download(&all, scores.as_slice_mut().expect("a new array is contiguous"))?;
        Ok(scores)
    }

    fn gradient(&mut self, weights: &Weights, batch: Batch<'_>) -> Result<(f32, &Weights)> {
        let parameters = self.parameters(weights)?;
        let leaves = parameters.as_flattened().iter().map(|it| it.f_set_requires_grad(true));
        let leaves = leaves.collect::<Result<Vec<_>, _>>()?;
        let (inputs, kept) = (self.upload(&batch.inputs)?, self.upload(&batch.kept)?);
        let classes: Vec<i64> = batch.classes.iter().map(|&class| class as i64).collect();
        let classes = Tensor::f_from_slice(&classes)?.f_to_device(self.device)?;

        let scores = self.forward(&parameters, &inputs, Some(&kept))?;
        let loss =
            scores.f_cross_entropy_loss::<Tensor>(&classes, None, Reduction::Sum, -1, 0.0)?;
        loss.f_backward()?;
        for (leaf, gradient) in leaves.iter().zip(self.gradient.tensors_mut()) {
            download(&leaf.f_grad()?, gradient)?;
        }
        Ok((loss.f_double_value(&[])? as f32, &self.gradient))
    }
}
