use fitprint_core::Table;
use ndarray::ArrayView1;

use serde::{Deserialize, Serialize};

use crate::training;

/// A column whose values are replaced by their places among its distinct values.
///
/// Small whole numbers sort without comparisons, and take half the cache.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ranked {
    distinct: Vec<f64>,
    of_row: Vec<u32>,
}

impl Ranked {
    /// Ranks each column of the table.
    pub(crate) fn columns(table: &Table) -> Vec<Self> {
        training::by_column(table, Self::new)
    }

    pub(crate) fn new(column: ArrayView1<'_, f64>) -> Self {
        // Single words sort fastest, so a key's lowest bits make way for its row.
        let row_mask = column.len().next_power_of_two() as i64 - 1;
        let present = column.iter().zip(0..).filter(|(value, _)| !value.is_nan());
        let mut sorted = Vec::with_capacity(column.len());
        sorted.extend(present.map(|(&value, row)| sort_key(value) & !row_mask | row));
        sorted.sort_unstable();
        let row = |key: &i64| (key & row_mask) as usize;
        let (mut distinct, mut of_row) = (Vec::new(), vec![u32::MAX; column.len()]);
        for close in sorted.chunk_by_mut(|a, b| a & !row_mask == b & !row_mask) {
            close.sort_unstable_by_key(|key| sort_key(column[row(key)]));
            for row in close.iter().map(row) {
                if distinct.last() != Some(&column[row]) {
                    distinct.push(column[row]);
                }
                of_row[row] = distinct.len() as u32 - 1;
            }
        }
        of_row.iter_mut().for_each(|rank| *rank = (*rank).min(distinct.len() as u32));
        Self { distinct, of_row }
    }

    /// The values that occur, ascending.
    pub(crate) fn distinct(&self) -> &[f64] {
        &self.distinct
    }

    /// Each row's rank.
    pub(crate) fn ranks(&self) -> &[u32] {
        &self.of_row
    }

    /// The rank of a missing value, above all others.
    pub(crate) fn missing(&self) -> u32 {
        self.distinct.len() as u32
    }

    /// A threshold halfway between two ranks' values. Only the upper may be missing.
    pub(crate) fn between(&self, lower: u32, upper: u32) -> f64 {
        let low = self.distinct[lower as usize];
        let Some(&high) = self.distinct.get(upper as usize) else { return f64::MAX };
        let middle = low.midpoint(high);
        // Neighbouring floats have nothing between them.
        if middle < high { middle } else { low }
    }
}

/// A whole number that sorts as `value` does, with both zeros equal.
fn sort_key(value: f64) -> i64 {
    let magnitude = value.abs().to_bits().cast_signed();
    if value < 0.0 { -magnitude } else { magnitude }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn equal_values_share_a_rank_and_missing_ones_come_last() {
        let ranked = Ranked::new(array![2.5, f64::NAN, -0.0, -7.0, 0.0, -1.0].view());
        assert_eq!(ranked.ranks(), [3, 4, 2, 0, 2, 1]);
        assert_eq!((ranked.missing(), ranked.between(0, 1)), (4, -4.0));
    }

    #[test]
    fn a_threshold_parts_neighbouring_floats() {
        let low = 1f64.next_up();
        let ranked = Ranked::new(array![low.next_up(), low, low.next_up()].view());
        assert_eq!((ranked.ranks(), ranked.between(0, 1)), (&[1, 0, 1][..], low));
    }
}
