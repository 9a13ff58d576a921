use fitprint_core::Table;
use ndarray::ArrayView1;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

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
        // Waking a thread costs as much as ranking about this many values.
        let columns_per_job = 4_096usize.div_ceil(table.rows().max(1));
        let values = table.values();
        let columns = (0..table.columns()).into_par_iter().with_min_len(columns_per_job);
        columns.map(|column| Self::new(values.column(column))).collect()
    }

    pub(crate) fn new(column: ArrayView1<'_, f64>) -> Self {
        let present = column.iter().zip(0u32..).filter(|(value, _)| !value.is_nan());
        let mut sorted: Vec<_> = present.map(|(&value, row)| (sort_key(value), row)).collect();
        sorted.sort_unstable_by_key(|&(key, _)| key);
        let mut distinct = Vec::new();
        let mut of_row = vec![u32::MAX; column.len()];
        for equals in sorted.chunk_by(|a, b| a.0 == b.0) {
            equals.iter().for_each(|&(_, row)| of_row[row as usize] = distinct.len() as u32);
            distinct.push(column[equals[0].1 as usize]);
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
        assert_eq!(Ranked::new(array![low, low.next_up()].view()).between(0, 1), low);
    }
}
