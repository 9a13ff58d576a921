use super::bins::Binned;

/// The training rows, grouped by their bins in some columns. Only cells with rows are numbered.
#[derive(Debug, Clone)]
pub(super) struct Cells {
    pub(super) of_row: Vec<u32>,
    pub(super) count: usize,
}

impl Cells {
    /// The cells of the given columns; of none, one cell for all rows.
    pub(super) fn new<'a>(rows: usize, columns: impl IntoIterator<Item = &'a Binned>) -> Self {
        columns
            .into_iter()
            .fold(Self { of_row: vec![0; rows], count: 1 }, |cells, column| cells.refined(column))
    }

    /// Each cell divided by one more column.
    pub(super) fn refined(&self, column: &Binned) -> Self {
        let bins = column.bins.len();
        let (mut numbers, mut count) = (vec![u32::MAX; self.count * bins], 0);
        let number = |(&cell, &bin): (&u32, &u32)| {
            let number = &mut numbers[cell as usize * bins + bin as usize];
            *number = (*number).min(count);
            count += u32::from(*number == count);
            *number
        };
        let of_row = self.of_row.iter().zip(&column.of_row).map(number).collect();
        Self { of_row, count: count as usize }
    }
}
