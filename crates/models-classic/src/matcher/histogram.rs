//! Evidence from the shape of each column: its spread, its modes, and how often it is missing.

use fitprint_core::{Table, stats};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{gallery::Behaviour, pooling::pooled};

/// Bins of equal population, and after them one for missing values.
const BINS: usize = 16;
const SLOTS: usize = BINS + 1;
/// The share of a count that each neighbouring bin gets too.
const SPILL: f32 = 0.3;
/// The population's shape counts for as many of a person's own rows.
const PRIOR_ROWS: f32 = 8.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Histograms {
    /// Each column, with the upper edges of all its bins but the last.
    bins: Vec<(usize, Vec<f64>)>,
    /// For each person, the log likelihood ratio of each slot of each column.
    ratios: Vec<Vec<f32>>,
}

/// The slots that a probe's rows fall in, with how many do. Padded to a multiple of four.
pub(super) struct Probe {
    counts: Vec<(usize, f32)>,
    rows: usize,
}

impl Histograms {
    pub(super) fn fit(table: &Table, behaviour: &Behaviour<'_>) -> Self {
        let edges = |&column: &usize| {
            let values =
                super::thinned(&behaviour.sample, 1_024).map(|&(_, row)| table.row(row)[column]);
            let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
            stats::sort(&mut values);
            let mut edges: Vec<f64> = super::thinned(&values, BINS - 1).copied().collect();
            edges.dedup();
            (column, edges)
        };
        let mut fitted =
            Self { bins: behaviour.columns.par_iter().map(edges).collect(), ratios: Vec::new() };
        let mut people: Vec<_> =
            behaviour.people.par_iter().map(|rows| fitted.smoothed(table, rows)).collect();

        let mut population = vec![0.5; fitted.bins.len() * SLOTS];
        for counts in &people {
            population.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        for column in population.chunks_mut(SLOTS) {
            let total: f32 = column.iter().sum();
            column.iter_mut().for_each(|count| *count /= total);
        }
        people.par_iter_mut().for_each(|counts| {
            for (own, shares) in counts.chunks_mut(SLOTS).zip(population.chunks(SLOTS)) {
                let total = own.iter().sum::<f32>() + PRIOR_ROWS;
                own.iter_mut()
                    .zip(shares)
                    .for_each(|(own, share)| *own = ((*own / share + PRIOR_ROWS) / total).ln());
            }
        });
        fitted.ratios = people;
        fitted
    }

    pub(super) fn probe(&self, table: &Table, rows: &[usize]) -> Probe {
        let counts = self.counts(table, rows).into_iter().enumerate();
        let mut counts: Vec<_> = counts.filter(|&(_, count)| count > 0.0).collect();
        counts.resize(counts.len().next_multiple_of(4), (0, 0.0));
        Probe { counts, rows: rows.len() }
    }

    /// The log likelihood ratio of a person against the population. The columns overlap, so their
    /// evidence grows with the root of their number.
    pub(super) fn evidence(&self, probe: &Probe, person: usize) -> f64 {
        let ratios = &self.ratios[person];
        // Four running sums, so that one addition need not wait for the last.
        let mut sums = [0.0; 4];
        for four in probe.counts.as_chunks::<4>().0 {
            sums.iter_mut()
                .zip(four)
                .for_each(|(sum, &(slot, count))| *sum += count * ratios[slot]);
        }
        let sum: f32 = sums.iter().sum();
        pooled(sum.into(), probe.rows) / (self.bins.len() as f64).sqrt()
    }

    fn counts(&self, table: &Table, rows: &[usize]) -> Vec<f32> {
        let mut counts = vec![0.0; self.bins.len() * SLOTS];
        for row in rows.iter().map(|&row| table.row(row)) {
            for ((column, edges), slots) in self.bins.iter().zip(counts.chunks_mut(SLOTS)) {
                let value = row[*column];
                slots[if value.is_nan() {
                    BINS
                } else {
                    edges.partition_point(|&edge| edge < value)
                }] += 1.0;
            }
        }
        counts
    }

    fn smoothed(&self, table: &Table, rows: &[usize]) -> Vec<f32> {
        let counts = self.counts(table, rows);
        let mut smoothed = counts.clone();
        for (column, (_, edges)) in self.bins.iter().enumerate() {
            for slot in column * SLOTS..column * SLOTS + edges.len() {
                smoothed[slot] += SPILL * counts[slot + 1];
                smoothed[slot + 1] += SPILL * counts[slot];
            }
        }
        smoothed
    }
}
