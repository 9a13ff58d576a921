//! The crate as its users see it.

mod cross_validation;
mod references;

use fitprint_core::{Context, Labels, Learner, Model, Result, Table, ndarray::Array2, stats};

/// Remembers the classes seen with each whole number below 100 in the first column.
struct Memoriser;
struct Memory(Vec<Vec<f64>>);

impl Learner for Memoriser {
    type Model = Memory;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<Memory> {
        labels.check_trainable(table)?;
        let mut shares = vec![vec![0.0; labels.classes()]; 100];
        (0..table.rows()).for_each(|row| shares[table.row(row)[0] as usize][labels[row]] += 1.0);
        shares.iter_mut().for_each(|counts| stats::normalise(counts));
        Ok(Memory(shares))
    }
}

impl Model for Memory {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        let share = |(row, class): (usize, usize)| self.0[table.row(row)[0] as usize][class];
        Ok(Array2::from_shape_fn((table.rows(), self.0[0].len()), share))
    }
}

fn column(rows: usize, value: impl Fn(usize) -> usize) -> Table {
    Array2::from_shape_fn((rows, 1), |(row, _)| value(row) as f64).into()
}

fn labels(rows: usize, class: impl Fn(usize) -> usize) -> Labels {
    Vec::from_iter((0..rows).map(class)).into()
}
