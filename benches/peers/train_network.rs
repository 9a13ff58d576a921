//! Our side of `vs_pytorch.py`: `train_network dense|lstm EPOCHS ROWS.json NETWORK.safetensors`.
//!
//! It trains as the paper does and no more, and prints the seconds and the probabilities as JSON.

use std::{env, fs, time::Instant};

use anyhow::{Result, bail};
use fitprint::{
    Labels, Learner, Model, Table,
    core::{Sequence, ndarray::Array2},
    nn::{Dense, Encoding, Length, Lstm, Training},
};

fn main() -> Result<()> {
    let [_, kind, epochs, rows, saved] = &Vec::from_iter(env::args())[..] else {
        bail!("usage: train_network dense|lstm EPOCHS ROWS.json NETWORK.safetensors");
    };
    let (values, classes): (Vec<f64>, Vec<usize>) = serde_json::from_slice(&fs::read(rows)?)?;
    let shape = (classes.len(), values.len() / classes.len());
    let (mut table, labels) =
        (Table::from(Array2::from_shape_vec(shape, values)?), Labels::from(classes));
    let length = Length::Epochs(epochs.parse()?);
    let training = Training { length, early_stopping: None, ..Dense::default().training };

    let start = Instant::now();
    let network = if kind == "lstm" {
        table = table.with_sequence(Sequence { steps: 24, channels: 4 })?;
        Lstm { encoding: Encoding::Standard, training, ..Lstm::default() }.fit(&table, &labels)?
    } else {
        Dense { training, ..Dense::default() }.fit(&table, &labels)?
    };
    let seconds = start.elapsed().as_secs_f64();

    network.save(saved)?;
    let probabilities = Vec::from_iter(network.probabilities(&table)?);
    println!("{}", serde_json::json!({ "seconds": seconds, "probabilities": probabilities }));
    Ok(())
}
