//! The networks, as their users meet them.

mod storage;
mod training;

use fitprint_core::{Labels, Seed, Sequence, Table};
use fitprint_models_nn::{Error, Length, Lstm};
use ndarray::Array2;
use rand::RngExt;

/// Days of eight hours and a weekend bit. Three people differ only in their first two hours,
/// by 1%, and the other hours are far larger noise.
fn days(rows: usize, seed: u64) -> (Table, Labels) {
    let mut generator = Seed(seed).generator();
    let values = Array2::from_shape_fn((rows, 9), |(row, hour)| match hour {
        0..2 => 70.0 + 0.7 * (row % 3) as f64,
        8 => f64::from(row % 7 < 2),
        _ => generator.random_range(75.0..400.0),
    });
    let table = Table::from(values).with_sequence(Sequence { steps: 8, channels: 1 }).unwrap();
    (table, Labels::from(Vec::from_iter((0..rows).map(|row| row % 3))))
}

fn brief_lstm() -> Lstm {
    let mut lstm = Lstm { units: 20, ..Lstm::default() };
    lstm.training.length = Length::Epochs(2);
    lstm
}

/// The crate's own error, out of the one that the learner traits return.
fn cause(error: fitprint_core::Error) -> Error {
    match error {
        fitprint_core::Error::Learner(cause) => *cause.downcast().unwrap(),
        other => panic!("not the network's error: {other}"),
    }
}
