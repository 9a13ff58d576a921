//! The one description of a network, from which both engines and the stored form work.

use fitprint_core::Sequence;
use serde::{Deserialize, Serialize};

/// The number of gates of an LSTM unit. Their order is input, forget, candidate, output.
pub(crate) const GATES: usize = 4;

/// An optional LSTM, then dense layers with a ReLU between each two.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Architecture {
    /// Reads the leading inputs. Its last state goes through a ReLU and dropout.
    pub(crate) recurrent: Option<Recurrent>,
    /// The number of further inputs, which go straight to the first dense layer.
    pub(crate) direct: usize,
    /// The width of each dense layer but the last.
    pub(crate) hidden: Vec<usize>,
    pub(crate) classes: usize,
}

/// One LSTM layer (Hochreiter and Schmidhuber 1997), with forget gates and no peepholes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Recurrent {
    /// The layout of its inputs, once they are encoded.
    pub(crate) sequence: Sequence,
    pub(crate) units: usize,
}

impl Recurrent {
    /// A step's inputs and the previous state, side by side, are what the gates see.
    pub(crate) fn joined(self) -> usize {
        self.sequence.channels + self.units
    }
}

impl Architecture {
    /// The number of LSTM units, which is 0 without an LSTM.
    pub(crate) fn units(&self) -> usize {
        self.recurrent.map_or(0, |recurrent| recurrent.units)
    }

    /// Each layer's name and its numbers of inputs and outputs, the LSTM first.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (String, [usize; 2])> {
        let lstm = self.recurrent.map(|lstm| ("lstm".into(), [lstm.joined(), GATES * lstm.units]));
        let inputs = [self.units() + self.direct].into_iter().chain(self.hidden.iter().copied());
        let outputs = self.hidden.iter().copied().chain([self.classes]);
        let dense = inputs.zip(outputs).enumerate();
        lstm.into_iter().chain(dense.map(|(at, shape)| (format!("dense{at}"), shape.into())))
    }
}
