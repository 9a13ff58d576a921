use fitprint_core::{Model, Result, Table, stats};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::{
    Engine, Epoch, Error,
    architecture::{Architecture, Recurrent},
    encoding::Encoder,
    weights::Weights,
};

/// The rows that are encoded at once, which bounds the memory of a prediction.
const ROWS_AT_ONCE: usize = 4_096;

/// A trained [`Dense`](crate::Dense) or [`Lstm`](crate::Lstm), with the scaling of its inputs.
///
/// To serde it is the bytes of [`to_safetensors`](Self::to_safetensors).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct Network {
    pub(crate) description: Description,
    pub(crate) weights: Weights,
    pub(crate) engine: Engine,
}

/// All of a network but its weights.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Description {
    pub(crate) encoder: Encoder,
    pub(crate) units: Option<usize>,
    pub(crate) hidden: Vec<usize>,
    pub(crate) classes: usize,
    pub(crate) history: Vec<Epoch>,
}

impl Description {
    pub(crate) fn architecture(&self) -> Architecture {
        let (sequence, direct) = self.encoder.layout();
        let recurrent =
            sequence.zip(self.units).map(|(sequence, units)| Recurrent { sequence, units });
        Architecture { recurrent, direct, hidden: self.hidden.clone(), classes: self.classes }
    }
}

impl Network {
    /// The losses after each epoch of its training.
    pub fn history(&self) -> &[Epoch] {
        &self.description.history
    }

    /// This network on another engine. A loaded one starts on [`Engine::Plain`].
    #[must_use]
    pub fn on(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }
}

impl Model for Network {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        let Description { encoder, classes, .. } = &self.description;
        encoder.check_columns(table)?;
        table.check_finite_or_missing()?;
        let architecture = self.description.architecture();
        let mut passes = self.engine.start(&architecture);

        let mut all = Vec::with_capacity(table.rows() * classes);
        for rows in Vec::from_iter(0..table.rows()).chunks(ROWS_AT_ONCE) {
            let scores = passes.scores(&self.weights, encoder.apply(&table.select(rows)).view())?;
            all.extend(scores.iter().copied().map(f64::from));
        }
        if let Some(at) = all.iter().position(|score| !score.is_finite()) {
            return Err(Error::NonFiniteScore { row: at / classes }.into());
        }
        all.chunks_exact_mut(*classes).for_each(stats::softmax);
        Ok(Array2::from_shape_vec((table.rows(), *classes), all).expect("each row was scored"))
    }
}
