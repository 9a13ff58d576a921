//! Nearest neighbours (Aha, Kibler and Albert 1991).

use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Scaler, Table};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::{
    numeric::{Design, vector::widest},
    predict,
    split::Example,
    training,
};

/// A vote among the nearest training rows, by Euclidean distance on columns scaled to 0..1.
///
/// Rows that tie with the last neighbour vote too. Only training rows set the scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct IBk {
    /// The number of neighbours: 1.
    pub neighbours: usize,
}

impl Default for IBk {
    fn default() -> Self {
        Self { neighbours: 1 }
    }
}

impl Learner for IBk {
    type Model = Neighbours;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<Neighbours> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.neighbours > 0, "neighbours", "at least 1")?;
        let scaler = Scaler::unit_range(table.values());
        Ok(Neighbours {
            neighbours: self.neighbours.min(table.rows()),
            columns: Design::new(table, Some(&scaler)).columns(&Example::all(labels)),
            scaler,
            labels: labels.as_slice().to_vec(),
            classes: labels.classes(),
        })
    }
}

/// A fitted nearest-neighbour model. It holds the training rows, so it is as private as they are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Neighbours {
    neighbours: usize,
    scaler: Scaler,
    columns: Vec<Vec<f64>>,
    labels: Vec<usize>,
    classes: usize,
}

impl Neighbours {
    /// Writes the squared distance to each training row.
    fn measure(&self, row: &[f64], distances: &mut [f64]) {
        distances.fill(0.0);
        widest(
            #[inline(always)]
            || {
                for (column, value) in self.columns.iter().zip(row) {
                    for (distance, other) in distances.iter_mut().zip(column) {
                        *distance += (other - value) * (other - value);
                    }
                }
            },
        );
    }

    fn vote(&self, distances: &[f64], votes: &mut [f64]) {
        // Candidates by ascending distance, kept only while they may still be neighbours.
        let (mut nearest, mut reach) = (Vec::<(f64, usize)>::new(), f64::INFINITY);
        for (&distance, &class) in distances.iter().zip(&self.labels) {
            if distance <= reach {
                nearest.insert(
                    nearest.partition_point(|other| other.0 <= distance),
                    (distance, class),
                );
                reach = nearest.get(self.neighbours - 1).map_or(reach, |last| last.0);
                nearest.truncate(nearest.partition_point(|other| other.0 <= reach));
            }
        }
        votes.fill((self.labels.len() as f64).recip());
        nearest.iter().for_each(|&(_, class)| votes[class] += 1.0);
    }
}

impl Model for Neighbours {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.columns.len())?;
        let design = Design::new(table, Some(&self.scaler));
        Ok(predict::by_block(table.rows(), self.classes, super::BLOCK, |rows, votes| {
            let mut distances = vec![0.0; self.labels.len()];
            for (row, votes) in rows.zip(votes.chunks_mut(self.classes)) {
                self.measure(design.row(row), &mut distances);
                self.vote(&distances, votes);
            }
        }))
    }
}
