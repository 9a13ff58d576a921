use fitprint_core::{Context, Error, Labels, Learner, Result, Table};

use crate::{Encoding, Length, Network, Training, trainer::Plan};

/// An LSTM over a table's [`Sequence`](fitprint_core::Sequence), then a ReLU, dropout and a
/// softmax layer. Columns after the sequence, such as two weekend bits, join before that layer.
///
/// The default is Figure 2 of Kazlouski et al.: 256 units and a dropout of 0.2. They give no input
/// scaling and no training length; those here were chosen on validation days.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lstm {
    /// The size of the state.
    pub units: usize,
    /// The share of the last state that is hidden at random in training.
    pub dropout: f32,
    /// How each channel's values become inputs.
    pub encoding: Encoding,
    /// How the weights are found.
    pub training: Training,
}

impl Default for Lstm {
    fn default() -> Self {
        let length = Length::AtLeast { epochs: 12, steps: 120 };
        let training =
            Training { clip_norm: Some(1.0), average_weights: true, ..Training::published(length) };
        Self { units: 256, dropout: 0.2, encoding: Encoding::Rank { octaves: 7 }, training }
    }
}

impl Learner for Lstm {
    type Model = Network;

    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<Network> {
        let Self { units, dropout, encoding, training } = *self;
        Error::check_setting(units > 0, "units", "1 or more")?;
        Error::check_setting((0.0..1.0).contains(&dropout), "dropout", "from 0 to under 1")?;
        Plan { units: Some(units), dropout, hidden: &[], encoding, training }
            .fit(table, labels, context)
    }
}
