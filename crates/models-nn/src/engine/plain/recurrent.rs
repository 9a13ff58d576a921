//! An LSTM through time, forwards and backwards.

use ndarray::{Array2, Array3, ArrayView2, ArrayViewMut1, Axis, s};

use super::{
    activation::{sigmoid, tanh},
    affine::{self, Affine},
    product::Packed,
};
use crate::{
    architecture::{GATES, Recurrent},
    vectorise::vectorised,
    weights::Layer,
};

/// What the forward pass leaves for the backward pass. Each array is steps by rows by values.
#[derive(Default)]
pub(super) struct Tape {
    /// The state before each step, then the step's inputs. The last state stands alone at the end.
    joined: Array3<f32>,
    /// The cells before each step, and after the last.
    cells: Array3<f32>,
    /// Each step's gates, until the backward pass puts the loss's slopes in their place.
    gates: Array3<f32>,
}

impl Tape {
    /// Reads each row's sequence, and returns the last states.
    pub(super) fn forward(
        &mut self,
        lstm: Recurrent,
        layer: &Affine,
        inputs: ArrayView2<'_, f32>,
    ) -> ArrayView2<'_, f32> {
        let (steps, rows, units) = (lstm.sequence.steps, inputs.nrows(), lstm.units);
        if self.gates.dim() != (steps, rows, GATES * units) {
            self.joined = Array3::zeros((steps + 1, rows, lstm.joined()));
            self.cells = Array3::zeros((steps + 1, rows, units));
            self.gates = Array3::zeros((steps, rows, GATES * units));
        }
        let inputs = inputs.axis_chunks_iter(Axis(1), lstm.sequence.channels);
        for (step, inputs) in (0..steps).zip(inputs) {
            let mut joined = self.joined.index_axis_mut(Axis(0), step);
            joined.slice_mut(s![.., units..]).assign(&inputs);
            layer.forward(joined.view(), self.gates.index_axis_mut(Axis(0), step));
            for row in 0..rows {
                let (before, after) = (s![step, row, ..], s![step + 1, row, ..]);
                let (old, new) = self.cells.multi_slice_mut((before, after));
                let (gates, state) = (self.gates.slice_mut(before), self.joined.slice_mut(after));
                advance(values(gates), values(old), values(new), values(state));
            }
        }
        self.joined.slice(s![steps, .., ..units])
    }

    /// Sets the layer's gradient, given the loss's slopes in the last states.
    pub(super) fn backward(
        &mut self,
        layer: &Affine,
        mut state_slopes: Array2<f32>,
        gradient: &mut Layer,
        scratch: &mut Packed,
    ) {
        let (steps, rows, _) = self.gates.dim();
        let mut cell_slopes = Array2::zeros(state_slopes.dim());
        for step in (0..steps).rev() {
            for row in 0..rows {
                let (before, after) = (s![step, row, ..], s![step + 1, row, ..]);
                let (old, new) = self.cells.multi_slice_mut((before, after));
                let (state, cell) = (state_slopes.row_mut(row), cell_slopes.row_mut(row));
                let gates = values(self.gates.slice_mut(before));
                retreat(gates, values(old), values(new), values(state), values(cell));
            }
            if step > 0 {
                layer.backward(self.gates.index_axis(Axis(0), step), state_slopes.view_mut());
            }
        }
        affine::set_gradient(
            gradient,
            stack(&self.joined, steps),
            stack(&self.gates, steps),
            scratch,
        );
    }
}

/// One step of one row: squashes the gates in place, and writes the new cells and state.
fn advance(gates: &mut [f32], old: &[f32], new: &mut [f32], state: &mut [f32]) {
    vectorised(
        #[inline(always)]
        move || {
            let [input, forget, candidate, output] = split(gates);
            for gate in [&mut *input, forget, output] {
                gate.iter_mut().for_each(|gate| *gate = sigmoid(*gate));
            }
            candidate.iter_mut().for_each(|candidate| *candidate = tanh(*candidate));
            let (old, new, state) =
                (&old[..input.len()], &mut new[..input.len()], &mut state[..input.len()]);
            for unit in 0..input.len() {
                new[unit] = forget[unit] * old[unit] + input[unit] * candidate[unit];
                state[unit] = output[unit] * tanh(new[unit]);
            }
        },
    );
}

/// The reverse of [`advance`]: replaces the gates by the loss's slopes in them before squashing,
/// and the slopes in the new cells by those in the old.
fn retreat(
    gates: &mut [f32],
    old: &[f32],
    new: &[f32],
    state_slopes: &[f32],
    cell_slopes: &mut [f32],
) {
    vectorised(
        #[inline(always)]
        move || {
            let [input, forget, candidate, output] = split(gates);
            for unit in 0..input.len() {
                let (i, f, g, o) = (input[unit], forget[unit], candidate[unit], output[unit]);
                let (squashed, state) = (tanh(new[unit]), state_slopes[unit]);
                let cell = cell_slopes[unit] + state * o * (1.0 - squashed * squashed);
                input[unit] = cell * g * i * (1.0 - i);
                forget[unit] = cell * old[unit] * f * (1.0 - f);
                candidate[unit] = cell * i * (1.0 - g * g);
                output[unit] = state * squashed * o * (1.0 - o);
                cell_slopes[unit] = cell * f;
            }
        },
    );
}

#[inline(always)]
fn split(gates: &mut [f32]) -> [&mut [f32]; GATES] {
    let mut parts = gates.chunks_exact_mut(gates.len() / GATES);
    std::array::from_fn(|_| parts.next().expect("there is a part for each gate"))
}

fn values(row: ArrayViewMut1<'_, f32>) -> &mut [f32] {
    row.into_slice().expect("rows are contiguous")
}

/// The first `steps` steps' rows, as one matrix.
fn stack(array: &Array3<f32>, steps: usize) -> ArrayView2<'_, f32> {
    let (_, rows, columns) = array.dim();
    let part = array.slice(s![..steps, .., ..]);
    part.into_shape_with_order((steps * rows, columns)).expect("steps are contiguous")
}
