//! The engine in plain Rust.
//!
//! A batch is cut into shards of a fixed size. Each goes through the whole network on one thread,
//! and their gradients are summed in order, so the thread count never changes a result.

mod activation;
mod affine;
mod product;
mod recurrent;

use ndarray::{Array2, ArrayView2, Axis, Zip, s};
use rayon::prelude::*;

use self::{affine::Affine, product::Packed, recurrent::Tape};
use super::{Batch, Passes};
use crate::{Result, architecture::Architecture, loss, weights::Weights};

pub(super) struct Plain<'a> {
    network: Loaded<'a>,
    shards: Vec<Shard>,
}

/// What the shards share.
struct Loaded<'a> {
    architecture: &'a Architecture,
    layers: Vec<Affine>,
}

/// The memory that one part of a batch needs, kept from batch to batch.
struct Shard {
    tape: Tape,
    scratch: Packed,
    loss: f32,
    gradient: Weights,
}

impl<'a> Plain<'a> {
    pub(super) fn new(architecture: &'a Architecture) -> Self {
        let layers = architecture.layers().map(|_| Affine::default()).collect();
        Self { network: Loaded { architecture, layers }, shards: Vec::new() }
    }

    /// The rows of a shard. Dense layers alone take less time than waking a thread for a few.
    fn shard_rows(&self) -> usize {
        if self.network.architecture.recurrent.is_some() { 16 } else { 256 }
    }
}

impl Passes for Plain<'_> {
    fn scores(&mut self, weights: &Weights, inputs: ArrayView2<'_, f32>) -> Result<Array2<f32>> {
        self.network.load(weights);
        let (network, rows) = (&self.network, self.shard_rows());
        let mut scores = Array2::zeros((inputs.nrows(), network.architecture.classes));
        let outputs = scores.axis_chunks_iter_mut(Axis(0), rows);
        let shards: Vec<_> = inputs.axis_chunks_iter(Axis(0), rows).zip(outputs).collect();
        shards.into_par_iter().for_each_init(Tape::default, |tape, (inputs, mut scores)| {
            scores.assign(&network.forward(tape, inputs, None).1);
        });
        Ok(scores)
    }

    fn gradient(&mut self, weights: &Weights, batch: Batch<'_>) -> Result<(f32, &Weights)> {
        self.network.load(weights);
        self.network.load_transposes(weights);
        let (network, rows) = (&self.network, self.shard_rows());
        let count = batch.classes.len().div_ceil(rows);
        self.shards.resize_with(count.max(self.shards.len()), || Shard {
            tape: Tape::default(),
            scratch: Packed::default(),
            loss: 0.0,
            gradient: Weights::zeros(network.architecture),
        });
        let shards = &mut self.shards[..count];
        shards.par_iter_mut().zip(batch.classes.par_chunks(rows)).enumerate().for_each(
            |(at, (shard, classes))| {
                let part = s![at * rows..at * rows + classes.len(), ..];
                let (inputs, kept) = (batch.inputs.slice(part), batch.kept.slice(part));
                network.differentiate(shard, Batch { inputs, classes, kept });
            },
        );
        let (total, rest) = shards.split_first_mut().expect("a batch has rows");
        for shard in rest {
            total.loss += shard.loss;
            total.gradient.combine(&shard.gradient, |sum, part| *sum += part);
        }
        Ok((total.loss, &total.gradient))
    }
}

impl Loaded<'_> {
    fn load(&mut self, weights: &Weights) {
        self.layers.iter_mut().zip(&weights.layers).for_each(|(own, layer)| own.load(layer));
    }

    fn load_transposes(&mut self, weights: &Weights) {
        let Self { architecture, layers } = self;
        for (at, (own, layer)) in layers.iter_mut().zip(&weights.layers).enumerate() {
            match learned_inputs(architecture, at) {
                0 => {}
                inputs => own.load_transpose(layer, inputs),
            }
        }
    }

    /// Each dense layer's inputs, and the scores.
    fn forward(
        &self,
        tape: &mut Tape,
        inputs: ArrayView2<'_, f32>,
        kept: Option<ArrayView2<'_, f32>>,
    ) -> (Vec<Array2<f32>>, Array2<f32>) {
        let Architecture { recurrent, direct, hidden, classes } = self.architecture;
        let (rows, units) = (inputs.nrows(), self.architecture.units());
        let (sequence, rest) = inputs.split_at(Axis(1), inputs.ncols() - direct);
        let mut values = Array2::zeros((rows, units + direct));
        values.slice_mut(s![.., units..]).assign(&rest);
        if let Some(lstm) = recurrent {
            let mut states = values.slice_mut(s![.., ..units]);
            states.assign(&tape.forward(*lstm, &self.layers[0], sequence).mapv(relu));
            kept.inspect(|kept| states *= kept);
        }

        let mut seen = Vec::new();
        let dense = &self.layers[usize::from(recurrent.is_some())..];
        for (layer, &width) in dense.iter().zip(hidden.iter().chain([classes])) {
            if !seen.is_empty() {
                values.mapv_inplace(relu);
            }
            let mut outputs = Array2::zeros((rows, width));
            layer.forward(values.view(), outputs.view_mut());
            seen.push(std::mem::replace(&mut values, outputs));
        }
        (seen, values)
    }

    /// Sets a shard's loss and gradient.
    fn differentiate(&self, shard: &mut Shard, batch: Batch<'_>) {
        let Shard { tape, scratch, loss, gradient } = shard;
        let (seen, mut slopes) = self.forward(tape, batch.inputs, Some(batch.kept));
        *loss = loss::cross_entropy(&mut slopes, batch.classes);

        for (at, inputs) in (0..self.layers.len()).rev().zip(seen.iter().rev()) {
            affine::set_gradient(&mut gradient.layers[at], inputs.view(), slopes.view(), scratch);
            let learned = learned_inputs(self.architecture, at);
            if learned == 0 {
                return;
            }
            let mut earlier = Array2::zeros((inputs.nrows(), learned));
            self.layers[at].backward(slopes.view(), earlier.view_mut());
            Zip::from(&mut earlier).and(inputs.slice(s![.., ..learned])).for_each(
                |slope, &input| {
                    *slope = if input > 0.0 { *slope } else { 0.0 };
                },
            );
            slopes = earlier;
        }
        tape.backward(&self.layers[0], slopes * batch.kept, &mut gradient.layers[0], scratch);
    }
}

/// How many of a layer's leading inputs depend on weights, and so need the loss's slope.
fn learned_inputs(architecture: &Architecture, layer: usize) -> usize {
    let first_dense = usize::from(architecture.recurrent.is_some());
    match layer.checked_sub(first_dense + 1) {
        Some(before) => architecture.hidden[before],
        None => architecture.units(),
    }
}

/// Unlike `max`, this keeps NaN, so that an overflow is noticed.
fn relu(value: f32) -> f32 {
    if value < 0.0 { 0.0 } else { value }
}
