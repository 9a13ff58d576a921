use fitprint_core::{
    Error, Labels, Result, Seed,
    folds::{self, Fold},
};
use serde::{Deserialize, Serialize};

use crate::Engine;

/// How a network is trained: by Adam on shuffled batches, to lower the cross-entropy.
///
/// ```
/// use fitprint_models_nn::{Length, Lstm};
///
/// let mut lstm = Lstm::default();
/// lstm.training.length = Length::Epochs(5);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Training {
    /// How long it goes on, unless it stops early.
    pub length: Length,
    /// The rows behind each step.
    pub batch_size: usize,
    /// Adam's step size.
    pub learning_rate: f32,
    /// A batch's mean gradient is shortened to this length, if it is longer.
    pub clip_norm: Option<f32>,
    /// Whether the result is an average of the later steps' weights, which is less noisy than the
    /// last step's (Shamir and Zhang 2013).
    pub average_weights: bool,
    /// When to stop short of the length.
    pub early_stopping: Option<EarlyStopping>,
    /// What does the arithmetic.
    pub engine: Engine,
}

/// A number of passes over the training rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// This many.
    Epochs(usize),
    /// Enough for both counts, since a small table gives few steps in a pass.
    AtLeast {
        /// The number of passes.
        epochs: usize,
        /// The number of batches in all of them together.
        steps: usize,
    },
}

impl Length {
    /// The number of passes, if each has this many batches.
    pub(crate) fn epochs(self, batches: usize) -> usize {
        match self {
            Self::Epochs(epochs) => epochs,
            Self::AtLeast { epochs, steps } => epochs.max(steps.div_ceil(batches)),
        }
    }
}

/// Holds some training rows out, stops once their loss no longer falls, and keeps the best weights.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EarlyStopping {
    /// One row in this many of each class is held out.
    pub one_in: usize,
    /// How long training may go on without a new least loss.
    pub patience: Length,
}

/// How a network stood after one pass over the training rows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Epoch {
    /// The mean loss of the training rows during the pass, with dropout on.
    pub training_loss: f32,
    /// The mean loss of the rows that [`EarlyStopping`] holds out.
    pub validation_loss: Option<f32>,
}

impl EarlyStopping {
    /// The rows to train on, and those to hold out. A class's only row is never held out.
    pub(crate) fn split(self, labels: &Labels, seed: Seed) -> Result<Fold> {
        let mut held =
            folds::stratified(labels, self.one_in.min(labels.len()), seed)?.swap_remove(0).test;
        let counts = labels.counts();
        held.retain(|&row| counts[labels[row]] > 1);
        Error::check_enough("rows to hold out for early stopping", 1, held.len())?;
        Ok(Fold::testing(labels.len(), |row| held.binary_search(&row).is_ok()))
    }
}

impl Training {
    /// The paper's optimiser and batch size, and nothing more.
    pub(crate) fn published(length: Length) -> Self {
        Self {
            length,
            batch_size: 64,
            learning_rate: 0.001,
            clip_norm: None,
            average_weights: false,
            early_stopping: None,
            engine: Engine::default(),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let positive = |value: f32| value.is_finite() && value > 0.0;
        Error::check_setting(self.length.epochs(1) > 0, "length", "1 epoch or more")?;
        Error::check_setting(self.batch_size > 0, "batch_size", "1 or more")?;
        Error::check_setting(positive(self.learning_rate), "learning_rate", "above 0")?;
        Error::check_setting(self.clip_norm.is_none_or(positive), "clip_norm", "above 0")?;
        self.early_stopping.map_or(Ok(()), |stopping| {
            Error::check_setting(stopping.one_in > 1, "one_in", "2 or more")?;
            Error::check_setting(stopping.patience.epochs(1) > 0, "patience", "1 epoch or more")
        })
    }
}
