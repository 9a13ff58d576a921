//! The multilayer perceptron, trained by back-propagation (Rumelhart, Hinton and Williams 1986).

use std::array;

use fitprint_core::{Context, Error, Generator, Labels, Learner, Model, Result, Scaler, Table};
use ndarray::Array2;
use rand::{RngExt, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use crate::{
    numeric::{
        Design,
        vector::{exp, widest},
    },
    predict, training,
};

/// One hidden layer of sigmoids, and a sigmoid for each class, on columns scaled to -1..1.
///
/// The squared error is descended one row at a time, in an order shuffled once.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mlp {
    /// The number of hidden units: by default, half the number of columns and classes.
    pub hidden: Option<usize>,
    /// The learning rate: 0.3.
    pub rate: f64,
    /// The share of each weight's last change that is made again: 0.2.
    pub momentum: f64,
    /// The number of passes over the rows: 500.
    pub epochs: usize,
}

impl Default for Mlp {
    fn default() -> Self {
        Self { hidden: None, rate: 0.3, momentum: 0.2, epochs: 500 }
    }
}

impl Learner for Mlp {
    type Model = Perceptron;

    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<Perceptron> {
        training::check_complete(table, labels)?;
        let (columns, classes) = (table.columns(), labels.classes());
        let hidden = self.hidden.unwrap_or((columns + classes) / 2);
        Error::check_setting(hidden > 0, "hidden", "at least 1")?;
        Error::check_setting(self.rate > 0.0 && self.rate <= 1.0, "rate", "above 0 and at most 1")?;
        Error::check_setting(
            (0.0..1.0).contains(&self.momentum),
            "momentum",
            "at least 0 and below 1",
        )?;
        let mut generator = context.seed().generator();
        let mut order: Vec<usize> = (0..table.rows()).collect();
        order.shuffle(&mut generator);
        let scaler = Scaler::unit_range(table.values());
        let (rows, labels) = (inputs(&table.select(&order), &scaler), labels.select(&order));

        let mut layers = [
            Layer::new(columns, hidden, &mut generator),
            Layer::new(hidden, classes, &mut generator),
        ];
        let mut states = layers.each_ref().map(State::new);
        let progress = context.start("epochs", self.epochs);
        for _ in 0..self.epochs {
            widest(
                #[inline(always)]
                || {
                    for (row, &class) in rows.chunks_exact(columns).zip(labels.as_slice()) {
                        self.learn(&mut layers, &mut states, row, class);
                    }
                },
            );
            progress.advance();
        }
        Ok(Perceptron { scaler, layers })
    }
}

/// The table's rows, one after another, scaled to -1..1.
fn inputs(table: &Table, scaler: &Scaler) -> Vec<f64> {
    let design = Design::new(table, Some(scaler));
    let values = (0..table.rows()).flat_map(|row| &design.row(row)[..table.columns()]);
    values.map(|value| 2.0 * value - 1.0).collect()
}

impl Mlp {
    #[inline(always)]
    fn learn(
        &self,
        [first, second]: &mut [Layer; 2],
        [hidden, output]: &mut [State; 2],
        row: &[f64],
        class: usize,
    ) {
        first.forward(row, &mut hidden.outputs);
        let hidden_outputs = &hidden.outputs.as_flattened()[..first.units];
        second.forward(hidden_outputs, &mut output.outputs);

        for (group, (errors, outputs)) in output.errors.iter_mut().zip(&output.outputs).enumerate()
        {
            *errors = array::from_fn(|lane| {
                let (unit, value) = (group * LANES + lane, outputs[lane]);
                let miss = if unit < second.units { f64::from(unit == class) - value } else { 0.0 };
                self.rate * miss * value * (1.0 - value)
            });
        }
        second.backward(&output.errors, hidden.errors.as_flattened_mut());
        for (errors, outputs) in hidden.errors.iter_mut().zip(&hidden.outputs) {
            *errors = array::from_fn(|lane| errors[lane] * outputs[lane] * (1.0 - outputs[lane]));
        }
        second.update(hidden_outputs, &output.errors, &mut output.changes, self.momentum);
        first.update(row, &hidden.errors, &mut hidden.changes, self.momentum);
    }
}

/// Units are worked in groups that fill a vector register. The last group is padded.
const LANES: usize = 4;
type Group = [f64; LANES];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Layer {
    inputs: usize,
    units: usize,
    /// For each group of units, the weights of each input, then the biases.
    weights: Vec<Group>,
}

/// What a layer needs while it learns.
struct State {
    outputs: Vec<Group>,
    /// The error's slope by each unit's sum, times the learning rate.
    errors: Vec<Group>,
    /// Each weight's last change.
    changes: Vec<Group>,
}

impl State {
    fn new(layer: &Layer) -> Self {
        Self {
            outputs: layer.zeros(),
            errors: layer.zeros(),
            changes: vec![[0.0; LANES]; layer.weights.len()],
        }
    }
}

impl Layer {
    fn new(inputs: usize, units: usize, generator: &mut Generator) -> Self {
        let draw = |_| array::from_fn(|_| generator.random_range(-0.05..0.05));
        Self {
            inputs,
            units,
            weights: (0..units.div_ceil(LANES) * (inputs + 1)).map(draw).collect(),
        }
    }

    fn zeros(&self) -> Vec<Group> {
        vec![[0.0; LANES]; self.units.div_ceil(LANES)]
    }

    #[inline(always)]
    fn forward(&self, inputs: &[f64], outputs: &mut [Group]) {
        for (group, sums) in outputs.iter_mut().enumerate() {
            let weights = &self.weights[group * (self.inputs + 1)..][..=self.inputs];
            let mut total = weights[self.inputs];
            for (weights, input) in weights.iter().zip(inputs) {
                total = array::from_fn(|lane| total[lane] + weights[lane] * input);
            }
            *sums = total;
        }
        for sums in outputs {
            for sum in sums {
                *sum = (1.0 + exp(-*sum)).recip();
            }
        }
    }

    /// Passes the units' errors back to the inputs.
    #[inline(always)]
    fn backward(&self, errors: &[Group], to_inputs: &mut [f64]) {
        for (input, total) in to_inputs[..self.inputs].iter_mut().enumerate() {
            let mut sums = [0.0; LANES];
            for (group, errors) in errors.iter().enumerate() {
                let weights = self.weights[group * (self.inputs + 1) + input];
                sums = array::from_fn(|lane| sums[lane] + weights[lane] * errors[lane]);
            }
            *total = (sums[0] + sums[2]) + (sums[1] + sums[3]);
        }
    }

    #[inline(always)]
    fn update(&mut self, inputs: &[f64], errors: &[Group], changes: &mut [Group], momentum: f64) {
        for (group, &errors) in errors.iter().enumerate() {
            let first = group * (self.inputs + 1);
            let (weights, changes) =
                (&mut self.weights[first..][..=self.inputs], &mut changes[first..][..=self.inputs]);
            let adjust = |weights: &mut Group, changes: &mut Group, input: f64| {
                *changes = array::from_fn(|lane| errors[lane] * input + momentum * changes[lane]);
                *weights = array::from_fn(|lane| weights[lane] + changes[lane]);
            };
            for ((weights, changes), &input) in weights.iter_mut().zip(&mut *changes).zip(inputs) {
                adjust(weights, changes, input);
            }
            adjust(&mut weights[self.inputs], &mut changes[self.inputs], 1.0);
        }
    }
}

/// A fitted multilayer perceptron. Its outputs are scaled to sum to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Perceptron {
    scaler: Scaler,
    layers: [Layer; 2],
}

impl Model for Perceptron {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        let [first, second] = &self.layers;
        predict::check_complete(table, first.inputs)?;
        let rows = inputs(table, &self.scaler);
        Ok(predict::by_row(table.rows(), second.units, |row, weights| {
            let (mut hidden, mut outputs) = (first.zeros(), second.zeros());
            first.forward(&rows[row * first.inputs..][..first.inputs], &mut hidden);
            second.forward(&hidden.as_flattened()[..first.units], &mut outputs);
            weights.copy_from_slice(&outputs.as_flattened()[..second.units]);
        }))
    }
}
