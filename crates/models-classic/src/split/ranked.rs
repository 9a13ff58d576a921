use fitprint_core::Table;
use foldhash::{HashMap, HashMapExt};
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
        let column = column.to_vec();
        Self::by_lookup(&column).unwrap_or_else(|| Self::by_sorting(&column))
    }

    /// Sorts only the distinct values, unless they turn out too many for that to pay.
    fn by_lookup(column: &[f64]) -> Option<Self> {
        let most = column.len() / 8;
        let (mut places, mut seen) = (HashMap::with_capacity(most.min(1_024)), Vec::new());
        let mut of_row = Vec::with_capacity(column.len());
        for &value in column {
            of_row.push(*places.entry(value.to_bits()).or_insert_with(|| {
                seen.push(value);
                seen.len() as u32 - 1
            }));
            if seen.len() > most {
                return None;
            }
        }
        let few = Self::by_sorting(&seen);
        of_row.iter_mut().for_each(|place| *place = few.of_row[*place as usize]);
        Some(Self { of_row, ..few })
    }

    fn by_sorting(column: &[f64]) -> Self {
        // Single words sort fastest, so a key's lowest bits make way for its row.
        let row_mask = column.len().next_power_of_two() as i64 - 1;
        let present = column.iter().zip(0..).filter(|(value, _)| !value.is_nan());
        let mut sorted = Vec::with_capacity(column.len());
        sorted.extend(present.map(|(&value, row)| sort_key(value) & !row_mask | row));
        sorted.sort_unstable();
        let row = |key: &i64| (key & row_mask) as usize;
        let key = |packed: &i64| sort_key(column[row(packed)]);
        if !sorted.is_sorted_by_key(key) {
            sorted.sort_by_key(key);
        }
        let (mut distinct, mut of_row) = (vec![0.0; sorted.len()], vec![u32::MAX; column.len()]);
        let (mut count, mut last) = (0, f64::NAN);
        for row in sorted.iter().map(row) {
            count += u32::from(column[row] != last);
            last = column[row];
            (distinct[count as usize - 1], of_row[row]) = (last, count - 1);
        }
        distinct.truncate(count as usize);
        of_row.iter_mut().for_each(|rank| *rank = (*rank).min(count));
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
    fn few_values_in_many_rows_get_the_ranks_that_sorting_gives() {
        let column = [2.5, f64::NAN, -0.0, -7.0, 0.0, 2.5f64.next_down()].repeat(20);
        assert_eq!(Ranked::by_lookup(&column), Some(Ranked::by_sorting(&column)));
    }

    #[test]
    fn a_threshold_parts_neighbouring_floats() {
        let low = 1f64.next_up();
        let ranked = Ranked::new(array![low.next_up(), low, low.next_up()].view());
        assert_eq!((ranked.ranks(), ranked.between(0, 1)), (&[1, 0, 1][..], low));
    }
}
