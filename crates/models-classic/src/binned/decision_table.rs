//! The decision table majority classifier (Kohavi 1995).

use std::collections::{BTreeMap, BTreeSet};

use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Table};
use ndarray::Array2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    bins::{Binned, Bins, Encoding, discretise},
    cells::{Cells, LeaveOneOut},
};
use crate::{predict, training};

/// A table of the classes in each combination of bins, over the columns that a best-first search
/// finds most accurate when each row is left out in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct DecisionTable {
    /// The search stops after this many steps without gain: 5.
    pub patience: usize,
    /// Whether the first training row in each cell is counted: no.
    ///
    /// WEKA behaves so. Kohavi counts it, which is more accurate where cells have few rows.
    pub count_first_row: bool,
}

impl Default for DecisionTable {
    fn default() -> Self {
        Self { patience: 5, count_first_row: false }
    }
}

impl Learner for DecisionTable {
    type Model = LookupTable;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<LookupTable> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.patience > 0, "patience", "at least 1")?;
        let binned = discretise(table, labels, Encoding::Values);
        let chosen = self.search(&binned, labels);
        let mut cells = BTreeMap::new();
        for (row, &class) in labels.as_slice().iter().enumerate() {
            let bins: Vec<u32> = chosen.iter().map(|&column| binned[column].of_row[row]).collect();
            let is_counted = self.count_first_row || cells.contains_key(&bins);
            cells.entry(bins).or_insert_with(|| vec![0; labels.classes()])[class] +=
                usize::from(is_counted);
        }
        Ok(LookupTable {
            columns: table.columns(),
            chosen: chosen
                .into_iter()
                .map(|column| (column, binned[column].bins.clone()))
                .collect(),
            cells: cells.into_iter().collect(),
            elsewhere: labels.counts(),
        })
    }
}

impl DecisionTable {
    /// Forward best-first search over sets of columns.
    fn search(self, binned: &[Binned], labels: &Labels) -> BTreeSet<usize> {
        let (judge, rows) = (LeaveOneOut::new(labels, self.count_first_row), labels.len());
        let mut best = (judge.right(&Cells::new(rows, [])), BTreeSet::new());
        let (mut open, mut seen, mut stale) = (vec![best.clone()], BTreeSet::new(), 0);
        while let Some((_, set)) = open.pop().filter(|_| stale < self.patience) {
            let cells = Cells::new(rows, set.iter().map(|&column| &binned[column]));
            let with = |column| set.iter().copied().chain([column]).collect::<BTreeSet<_>>();
            let new: Vec<usize> = (0..binned.len())
                .filter(|column| !set.contains(column) && seen.insert(with(*column)))
                .collect();
            let judged = new.into_par_iter().with_min_len(training::passes_per_job(rows));
            let judged: Vec<_> = judged
                .map(|column| (judge.right(&cells.refined(&binned[column])), with(column)))
                .collect();
            stale += 1;
            for next in judged {
                if next.0 > best.0 {
                    (best, stale) = (next.clone(), 0);
                }
                // The best stands last, and of equals the earliest found.
                open.insert(open.partition_point(|other| other.0 < next.0), next);
            }
        }
        best.1
    }
}

/// A fitted decision table. A class's weight is one more than its training rows in a row's cell,
/// or in the whole table if that cell had none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LookupTable {
    columns: usize,
    chosen: Vec<(usize, Bins)>,
    /// Each cell's bins, ascending, and its rows of each class.
    cells: Vec<(Vec<u32>, Vec<usize>)>,
    elsewhere: Vec<usize>,
}

impl LookupTable {
    /// The columns that the search chose, ascending.
    pub fn chosen_columns(&self) -> impl Iterator<Item = usize> {
        self.chosen.iter().map(|(column, _)| *column)
    }
}

impl Model for LookupTable {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.columns)?;
        Ok(predict::by_row(table.rows(), self.elsewhere.len(), |row, weights| {
            let row = table.row(row);
            let key: Vec<u32> =
                self.chosen.iter().map(|(column, bins)| bins.of(row[*column]) as u32).collect();
            let found = self.cells.binary_search_by(|(bins, _)| bins.cmp(&key));
            let counts = found.map_or(&self.elsewhere, |cell| &self.cells[cell].1);
            weights.iter_mut().zip(counts).for_each(|(weight, count)| *weight = (count + 1) as f64);
        }))
    }
}
