//! The one training loop, for either network on either engine.

use fitprint_core::{Context, Generator, Labels, Result, Table, folds::Fold};
use ndarray::Array2;
use rand::{RngExt, seq::SliceRandom};

use crate::{
    Encoding, Epoch, Error, Network, Training,
    adam::Adam,
    architecture::Architecture,
    encoding::Encoder,
    engine::{Batch, Passes},
    loss,
    network::Description,
    weights::Weights,
};

/// In the average, step `t` weighs as `t` to this power, so about the last tenth of them counts.
const RECENCY: f32 = 8.0;

/// What either learner's settings come down to.
pub(crate) struct Plan<'a> {
    /// The LSTM's units, if there is one.
    pub(crate) units: Option<usize>,
    pub(crate) dropout: f32,
    pub(crate) hidden: &'a [usize],
    pub(crate) encoding: Encoding,
    pub(crate) training: Training,
}

/// Encoded rows with their classes.
struct Rows {
    inputs: Array2<f32>,
    labels: Labels,
}

impl Plan<'_> {
    pub(crate) fn fit(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<Network> {
        let Training { length, batch_size, early_stopping, engine, .. } = self.training;
        self.training.check()?;
        labels.check_trainable(table)?;
        table.check_finite_or_missing()?;
        let sequence = self.units.map(|_| table.sequence().ok_or(Error::NoSequence)).transpose()?;
        let split = match early_stopping {
            Some(stopping) => stopping.split(labels, context.seed().derive(0))?,
            None => Fold::testing(table.rows(), |_| false),
        };

        let encoder = Encoder::fit(self.encoding, &table.select(&split.train), sequence)?;
        let [training, held_out] = [split.train, split.test].map(|rows| Rows {
            inputs: encoder.apply(&table.select(&rows)),
            labels: labels.select(&rows),
        });
        let (units, hidden, classes) = (self.units, self.hidden.to_vec(), labels.classes());
        let mut description = Description { encoder, units, hidden, classes, history: Vec::new() };
        let architecture = description.architecture();
        let mut trainer = Trainer::new(self, &architecture, context.seed().derive(1).generator());

        let batches = training.labels.len().div_ceil(batch_size);
        let epochs = length.epochs(batches);
        let progress = context.start("training", epochs);
        let mut best: Option<(f32, usize, Weights)> = None;
        for epoch in 1..=epochs {
            let training_loss = trainer.pass(&training, epoch)?;
            let validation_loss =
                early_stopping.map(|_| trainer.loss(&held_out, epoch)).transpose()?;
            description.history.push(Epoch { training_loss, validation_loss });
            progress.advance();
            let Some((loss, stopping)) = validation_loss.zip(early_stopping) else { continue };
            let patience = stopping.patience.epochs(batches);
            match best {
                Some((least, at, _)) if loss >= least && epoch - at >= patience => break,
                Some((least, ..)) if loss >= least => {}
                _ => best = Some((loss, epoch, trainer.result().clone())),
            }
        }
        let weights = best.map_or_else(|| trainer.result().clone(), |(.., weights)| weights);
        Ok(Network { description, weights, engine })
    }
}

/// The state of one run.
struct Trainer<'a> {
    plan: &'a Plan<'a>,
    passes: Box<dyn Passes + 'a>,
    generator: Generator,
    adam: Adam,
    weights: Weights,
    average: Option<Weights>,
    steps: usize,
}

impl<'a> Trainer<'a> {
    fn new(plan: &'a Plan<'a>, architecture: &'a Architecture, mut generator: Generator) -> Self {
        let weights = Weights::initial(architecture, &mut generator);
        Self {
            plan,
            passes: plan.training.engine.start(architecture),
            generator,
            adam: Adam::new(architecture, plan.training.learning_rate),
            average: plan.training.average_weights.then(|| weights.clone()),
            weights,
            steps: 0,
        }
    }

    /// The weights that training would give if it stopped now.
    fn result(&self) -> &Weights {
        self.average.as_ref().unwrap_or(&self.weights)
    }

    /// Takes a step for each batch of the shuffled rows, and returns their mean loss.
    fn pass(&mut self, rows: &Rows, epoch: usize) -> Result<f32, Error> {
        let Plan { units, dropout, training, .. } = self.plan;
        let mut order: Vec<usize> = (0..rows.labels.len()).collect();
        order.shuffle(&mut self.generator);
        let mut total = 0.0;
        for chosen in order.chunks(training.batch_size) {
            let (inputs, labels) = (select(&rows.inputs, chosen), rows.labels.select(chosen));
            let kept = Array2::from_shape_simple_fn((chosen.len(), units.unwrap_or(0)), || {
                if self.generator.random::<f32>() < *dropout { 0.0 } else { 1.0 / (1.0 - dropout) }
            });
            let batch =
                Batch { inputs: inputs.view(), classes: labels.as_slice(), kept: kept.view() };
            let (loss, gradient) = self.passes.gradient(&self.weights, batch)?;
            total += finite(loss, epoch)?;

            let mean = (chosen.len() as f32).recip();
            let scale = training.clip_norm.map_or(mean, |limit| mean.min(limit / gradient.norm()));
            self.adam.step(&mut self.weights, gradient, scale);
            self.steps += 1;
            if let Some(average) = &mut self.average {
                let share = (RECENCY + 1.0) / (self.steps as f32 + RECENCY);
                average.combine(&self.weights, |mean, weight| *mean += share * (weight - *mean));
            }
        }
        // A bad step shows in the next batch's loss, and the last one has none after it.
        finite(self.weights.norm(), epoch)?;
        Ok(total / order.len() as f32)
    }

    /// The mean loss of the [`result`](Self::result) on other rows.
    fn loss(&mut self, rows: &Rows, epoch: usize) -> Result<f32, Error> {
        let weights = self.average.as_ref().unwrap_or(&self.weights);
        let mut scores = self.passes.scores(weights, rows.inputs.view())?;
        let loss = loss::cross_entropy(&mut scores, rows.labels.as_slice());
        finite(loss / rows.labels.len() as f32, epoch)
    }
}

/// The chosen rows. For narrow ones, ndarray's own `select` takes as long as a small layer.
fn select(matrix: &Array2<f32>, rows: &[usize]) -> Array2<f32> {
    Array2::from_shape_fn((rows.len(), matrix.ncols()), |(at, column)| matrix[[rows[at], column]])
}

fn finite(value: f32, epoch: usize) -> Result<f32, Error> {
    if value.is_finite() { Ok(value) } else { Err(Error::NonFiniteLoss { epoch }) }
}
