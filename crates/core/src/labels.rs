use serde::Serialize;

use crate::{Error, Result, Table};

/// The class of each row of a [`Table`], as a number below [`classes`](Self::classes).
///
/// A subset keeps the number of classes, so that every fold's model has the same output columns
/// even if some class has no row in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Labels {
    of_row: Vec<usize>,
    classes: usize,
}

impl Labels {
    /// Labels out of a given number of classes.
    ///
    /// # Errors
    /// [`Error::UnknownClass`] for a label of `classes` or more.
    pub fn new(of_row: Vec<usize>, classes: usize) -> Result<Self> {
        match of_row.iter().position(|&class| class >= classes) {
            Some(row) => Err(Error::UnknownClass { row, class: of_row[row], classes }),
            None => Ok(Self { of_row, classes }),
        }
    }

    /// Numbers the distinct `names` in ascending order, and returns them beside the labels.
    ///
    /// ```
    /// let (labels, names) = fitprint_core::Labels::encode(&["run", "rest", "run"]);
    /// assert_eq!((labels.as_slice(), names), (&[1, 0, 1][..], vec!["rest", "run"]));
    /// ```
    pub fn encode<T: Ord + Clone>(names: &[T]) -> (Self, Vec<T>) {
        let mut distinct = names.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let class = |name| distinct.partition_point(|other| other < name);
        (Self { of_row: names.iter().map(class).collect(), classes: distinct.len() }, distinct)
    }

    /// Each row's class.
    pub fn as_slice(&self) -> &[usize] {
        &self.of_row
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.of_row.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.of_row.is_empty()
    }

    /// The number of rows of each class.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.classes];
        self.of_row.iter().for_each(|&class| counts[class] += 1);
        counts
    }

    /// The rows of each class, ascending.
    pub fn rows_by_class(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.classes];
        self.of_row.iter().enumerate().for_each(|(row, &class)| rows[class].push(row));
        rows
    }

    /// The labels of the given rows, in that order.
    ///
    /// # Panics
    /// If there is no such row.
    #[must_use]
    pub fn select(&self, rows: &[usize]) -> Self {
        Self { of_row: rows.iter().map(|&row| self.of_row[row]).collect(), classes: self.classes }
    }

    /// Checks what every learner needs: a label for each row, a column, and two classes with rows.
    ///
    /// # Errors
    /// [`Error::Length`] or [`Error::TooFew`], saying which is lacking.
    pub fn check_trainable(&self, table: &Table) -> Result<()> {
        Error::check_length("labels, one for each row", table.rows(), self.len())?;
        Error::check_enough("columns", 1, table.columns())?;
        let present = self.counts().into_iter().filter(|&count| count > 0).count();
        Error::check_enough("classes with training rows", 2, present)
    }
}

/// Takes the classes to run up to the greatest label.
impl From<Vec<usize>> for Labels {
    fn from(of_row: Vec<usize>) -> Self {
        let classes = of_row.iter().max().map_or(0, |greatest| greatest + 1);
        Self { of_row, classes }
    }
}

impl std::ops::Index<usize> for Labels {
    type Output = usize;

    fn index(&self, row: usize) -> &usize {
        &self.of_row[row]
    }
}
