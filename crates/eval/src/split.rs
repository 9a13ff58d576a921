use std::fmt;

use fitprint_core::{
    Error, Labels, Result, Seed, WallTime,
    folds::{self, Fold},
};
use serde::Serialize;

/// How rows are divided between training and testing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    /// Stratified k-fold. A test row's neighbours in time are in training, which flatters.
    Shuffled {
        /// The number of folds.
        folds: usize,
    },
    /// Trains on each person's earlier rows and tests on their later ones.
    ///
    /// A person's rows of one time stay together, and their first is always for training.
    ByTime {
        /// The share of each person's times to train on, rounded down.
        earlier: f64,
    },
    /// K-fold over people, so that nobody is tested by a model that has seen them.
    ByPerson {
        /// The number of folds.
        folds: usize,
    },
}

impl Split {
    /// Trains on each person's first half and tests on the second.
    pub const LATER_HALF: Self = Self::ByTime { earlier: 0.5 };

    /// Divides rows, given each one's class, person and time. Only a split by time needs `times`.
    ///
    /// # Errors
    /// If the lengths differ, the setting is out of range, or there are too few rows or people.
    pub fn folds(
        self,
        labels: &Labels,
        people: &Labels,
        times: &[WallTime],
        seed: Seed,
    ) -> Result<Vec<Fold>> {
        Error::check_length("people, one for each row", labels.len(), people.len())?;
        match self {
            Self::Shuffled { folds } => folds::stratified(labels, folds, seed),
            Self::ByTime { earlier } => Ok(vec![by_time(people, times, earlier)?]),
            Self::ByPerson { folds } => folds::grouped(people, labels, folds, seed),
        }
    }
}

fn by_time(people: &Labels, times: &[WallTime], earlier: f64) -> Result<Fold> {
    Error::check_setting(earlier > 0.0 && earlier < 1.0, "earlier", "between 0 and 1")?;
    Error::check_length("times, one for each row", people.len(), times.len())?;
    let first_tested = |rows: Vec<usize>| {
        let mut own: Vec<WallTime> = rows.into_iter().map(|row| times[row]).collect();
        own.sort_unstable();
        own.dedup();
        own.get(((own.len() as f64 * earlier) as usize).max(1)).copied()
    };
    let cuts: Vec<_> = people.rows_by_class().into_iter().map(first_tested).collect();
    let is_later = |row: usize| cuts[people[row]].is_some_and(|cut| times[row] >= cut);
    let fold = Fold::testing(people.len(), is_later);
    Error::check_enough("rows later than a person's first", 1, fold.test.len())?;
    Ok(fold)
}

/// The honest default: [`Split::LATER_HALF`].
impl Default for Split {
    fn default() -> Self {
        Self::LATER_HALF
    }
}

/// `shuffled 10-fold`, `later 50%` or `5-fold by person`.
impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Shuffled { folds } => format!("shuffled {folds}-fold"),
            Self::ByTime { earlier } => format!("later {:.0}%", 100.0 * (1.0 - earlier)),
            Self::ByPerson { folds } => format!("{folds}-fold by person"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn later_half(rows: &[(usize, i64)]) -> Result<Vec<Fold>> {
        let people = Labels::from(rows.iter().map(|row| row.0).collect::<Vec<_>>());
        let times: Vec<_> = rows.iter().map(|row| WallTime::from_seconds(row.1)).collect();
        Split::LATER_HALF.folds(&people, &people, &times, Seed(0))
    }

    #[test]
    fn each_person_is_cut_at_their_own_middle_whatever_the_row_order() {
        let folds =
            later_half(&[(0, 3), (1, 90), (0, 1), (1, 80), (0, 2), (2, 5), (1, 80)]).unwrap();
        assert_eq!(folds, [Fold { train: vec![2, 3, 5, 6], test: vec![0, 1, 4] }]);
    }

    #[test]
    fn a_split_by_time_needs_times_and_something_later() {
        assert!(matches!(later_half(&[(0, 1), (1, 2)]), Err(Error::TooFew { .. })));
        let people = Labels::from(vec![0, 0]);
        let untimed = Split::LATER_HALF.folds(&people, &people, &[], Seed(0));
        assert_eq!(untimed.unwrap_err().to_string(), "expected 2 times, one for each row, found 0");
    }
}
