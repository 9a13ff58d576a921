use std::borrow::Cow;

use fitprint_core::{Error, Labels, Result, Seed, Table, WallTime, folds::Fold};

use crate::Split;

/// Labelled rows, with whose they are and, for a split by time, when.
///
/// The lengths are checked when the rows are split.
#[derive(Debug, Clone)]
pub struct Examples<'a> {
    pub(crate) table: &'a Table,
    pub(crate) labels: &'a Labels,
    pub(crate) people: Cow<'a, Labels>,
    times: &'a [WallTime],
}

impl<'a> Examples<'a> {
    /// Rows that each have a class and belong to a person.
    pub fn new(table: &'a Table, labels: &'a Labels, people: &'a Labels) -> Self {
        Self { table, labels, people: Cow::Borrowed(people), times: &[] }
    }

    /// Rows whose class is the person that they belong to.
    pub fn identities(table: &'a Table, people: &'a Labels) -> Self {
        Self::new(table, people, people)
    }

    /// Rows that have nothing to do with each other, as if each were another person's.
    pub fn independent(table: &'a Table, labels: &'a Labels) -> Self {
        let people = Labels::from(Vec::from_iter(0..labels.len()));
        Self { table, labels, people: Cow::Owned(people), times: &[] }
    }

    /// Gives each row its time. No learner sees it.
    #[must_use]
    pub fn timed(self, times: &'a [WallTime]) -> Self {
        Self { times, ..self }
    }

    pub(crate) fn folds(&self, split: Split, seed: Seed) -> Result<Vec<Fold>> {
        Error::check_length("labels, one for each row", self.table.rows(), self.labels.len())?;
        split.folds(self.labels, &self.people, self.times, seed)
    }
}
