//! Seeded tables to learn from.

use fitprint_core::{Labels, Seed, Table, stats};
use ndarray::Array2;
use rand::RngExt;

/// Classes that overlap a little. Only the first two columns say anything.
pub(crate) fn blobs(rows: usize, columns: usize, classes: usize, seed: u64) -> (Table, Labels) {
    let mut generator = Seed(seed).generator();
    let values = Array2::from_shape_fn((rows, columns), |(row, column)| {
        let angle = std::f64::consts::TAU * (row % classes) as f64 / classes as f64;
        let centre = [angle.cos(), angle.sin()].get(column).copied().unwrap_or(0.0);
        centre + generator.random_range(-0.6..0.6) + generator.random_range(-0.6..0.6)
    });
    (values.into(), (0..rows).map(|row| row % classes).collect::<Vec<_>>().into())
}

/// The share of rows whose likeliest class is right.
pub(crate) fn accuracy(probabilities: &Array2<f64>, labels: &Labels) -> f64 {
    let predicted = probabilities.rows().into_iter().map(|row| stats::arg_max(row.iter().copied()));
    let right = predicted.zip(labels.as_slice()).filter(|(predicted, class)| predicted == *class);
    right.count() as f64 / labels.len() as f64
}
