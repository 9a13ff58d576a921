//! The one search for a numeric split, shared by trees, rules, stumps and the discretiser.
//!
//! Columns are [`Ranked`] once. At a node, a [`Sorter`] orders the rows by one column, and
//! [`best_cut`] walks along them while a [`Tally`] scores each place to cut.

mod census;
mod entropy;
mod ranked;
mod search;
mod sorter;
mod splitter;

use std::ops::Range;

use fitprint_core::Table;
use serde::{Deserialize, Serialize};

pub(crate) use census::{Census, Example};
pub(crate) use entropy::{Bits, Information};
pub(crate) use ranked::Ranked;
pub(crate) use search::{Cut, Tally, best_cut};
pub(crate) use sorter::{Entry, Sorter};
pub(crate) use splitter::Splitter;

/// A test that sends a row left if its value in a column is at most a threshold.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    pub(crate) column: u32,
    pub(crate) threshold: f64,
    pub(crate) missing_left: bool,
}

impl Split {
    /// A split that sends missing values right.
    pub(crate) fn new(column: usize, threshold: f64) -> Self {
        Self { column: column as u32, threshold, missing_left: false }
    }

    pub(crate) fn sends_left(&self, row: &[f64]) -> bool {
        self.is_left(row[self.column as usize])
    }

    pub(crate) fn is_left(&self, value: f64) -> bool {
        (value <= self.threshold) | (value.is_nan() & self.missing_left)
    }

    /// Divides `examples` into those sent left and right, keeping their order on each side.
    pub(crate) fn divide<'a>(
        &self,
        table: &Table,
        examples: &'a mut [Example],
        spare: &mut Vec<Example>,
    ) -> [&'a mut [Example]; 2] {
        let values = table.values();
        let column = values.column(self.column as usize);
        partition(examples, spare, |row| self.is_left(column[row]))
    }

    /// As [`divide`](Self::divide), for the examples in `part`, giving each side's places.
    pub(crate) fn divide_part(
        &self,
        table: &Table,
        examples: &mut [Example],
        part: Range<usize>,
        spare: &mut Vec<Example>,
    ) -> [Range<usize>; 2] {
        let middle = part.start + self.divide(table, &mut examples[part.clone()], spare)[0].len();
        [part.start..middle, middle..part.end]
    }
}

/// Divides `examples` by whether each row `is_left`, keeping their order on each side.
pub(crate) fn partition<'a>(
    examples: &'a mut [Example],
    spare: &mut Vec<Example>,
    is_left: impl Fn(usize) -> bool,
) -> [&'a mut [Example]; 2] {
    const BATCH: usize = u64::BITS as usize;
    spare.resize(spare.len().max(examples.len()), Example::default());
    let (mut left, mut right) = (0, 0);
    for start in (0..examples.len()).step_by(BATCH) {
        // Testing a batch before moving any lets the tests' cache misses overlap.
        let batch = start..examples.len().min(start + BATCH);
        let tests = examples[batch.clone()].iter().rev().map(|example| is_left(example.row()));
        let mut sides = tests.fold(0, |sides, is_left| sides << 1 | u64::from(is_left));
        for place in batch {
            // Writing to both sides spares a branch that cannot be predicted.
            let example = examples[place];
            (examples[left], spare[right]) = (example, example);
            left += usize::from(sides & 1 == 1);
            right += usize::from(sides & 1 == 0);
            sides >>= 1;
        }
    }
    examples[left..].copy_from_slice(&spare[..right]);
    examples.split_at_mut(left).into()
}
