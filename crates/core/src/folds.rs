//! Ways to divide rows between training and testing.

use rand::seq::SliceRandom;

use crate::{Error, Labels, Result, Seed};

/// One division of the rows. Both lists ascend, and no row is in both.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fold {
    /// The rows to fit on.
    pub train: Vec<usize>,
    /// The rows to score.
    pub test: Vec<usize>,
}

impl Fold {
    /// Divides `rows` rows by whether each is a test row.
    pub fn testing(rows: usize, is_test: impl Fn(usize) -> bool) -> Self {
        let (test, train) = (0..rows).partition(|&row| is_test(row));
        Self { train, test }
    }
}

/// Shuffled folds that each test an even share of every class.
///
/// A class with fewer rows than folds is tested in as many folds as it has rows.
///
/// ```
/// use fitprint_core::{Labels, Seed, folds};
///
/// let labels = Labels::from(vec![0, 0, 0, 0, 1, 1]);
/// for fold in folds::stratified(&labels, 2, Seed(7))? {
///     assert_eq!(labels.select(&fold.test).counts(), [2, 1]);
/// }
/// # Ok::<(), fitprint_core::Error>(())
/// ```
///
/// # Errors
/// If there are fewer than two folds, or fewer rows than folds.
pub fn stratified(labels: &Labels, count: usize, seed: Seed) -> Result<Vec<Fold>> {
    Error::check_enough("rows, one for each fold,", count, labels.len())?;
    let mut rows: Vec<usize> = (0..labels.len()).collect();
    rows.shuffle(&mut seed.generator());
    rows.sort_by_key(|&row| labels[row]);
    deal(rows.iter().map(std::slice::from_ref), labels.len(), count)
}

/// Folds that keep each group's rows together, so that no person is on both sides.
///
/// Groups are spread evenly by the class of their first row.
///
/// # Errors
/// If there are fewer than two folds or fewer groups than folds, or the lengths differ.
pub fn grouped(groups: &Labels, labels: &Labels, count: usize, seed: Seed) -> Result<Vec<Fold>> {
    Error::check_length("groups, one for each row", labels.len(), groups.len())?;
    let mut members = groups.rows_by_class();
    members.retain(|rows| !rows.is_empty());
    Error::check_enough("people, one for each fold,", count, members.len())?;
    members.shuffle(&mut seed.generator());
    members.sort_by_key(|rows| labels[rows[0]]);
    deal(members.iter().map(Vec::as_slice), labels.len(), count)
}

/// Deals sets of rows to the folds in turn.
fn deal<'a>(
    sets: impl Iterator<Item = &'a [usize]>,
    rows: usize,
    count: usize,
) -> Result<Vec<Fold>> {
    Error::check_enough("folds", 2, count)?;
    let mut fold_of = vec![0; rows];
    for (set, fold) in sets.zip((0..count).cycle()) {
        set.iter().for_each(|&row| fold_of[row] = fold);
    }
    Ok((0..count).map(|fold| Fold::testing(rows, |row| fold_of[row] == fold)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_tested_once_even_in_a_rare_class() {
        let labels = Labels::from([vec![0; 11], vec![1; 2]].concat());
        let folds = stratified(&labels, 5, Seed(1)).unwrap();
        let mut tested: Vec<usize> = folds.iter().flat_map(|fold| fold.test.clone()).collect();
        tested.sort_unstable();
        assert!(tested.into_iter().eq(0..13));
        assert!(folds.iter().all(|fold| fold.train.len() + fold.test.len() == 13));
        assert_ne!(folds, stratified(&labels, 5, Seed(2)).unwrap());
    }

    #[test]
    fn a_group_is_never_on_both_sides() {
        let groups = Labels::from((0..40).map(|row| row % 8).collect::<Vec<_>>());
        let labels = Labels::from((0..40).map(|row| row % 2).collect::<Vec<_>>());
        for fold in grouped(&groups, &labels, 4, Seed(1)).unwrap() {
            assert!(fold.test.iter().all(|&a| fold.train.iter().all(|&b| groups[a] != groups[b])));
            assert_eq!(labels.select(&fold.test).counts(), [5, 5]);
        }
        assert!(grouped(&groups, &labels, 9, Seed(1)).is_err());
    }
}
