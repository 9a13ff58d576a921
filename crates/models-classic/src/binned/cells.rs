use fitprint_core::{Labels, stats};

use super::bins::Binned;

/// The training rows, grouped by their bins in some columns. Cells are numbered as rows open them.
#[derive(Debug, Clone)]
pub(super) struct Cells {
    of_row: Vec<u32>,
    count: usize,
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

/// Counts the rows whose class is the majority of their cell without them.
pub(super) struct LeaveOneOut<'a> {
    labels: &'a Labels,
    count_first_row: bool,
    rows_by_class: Vec<Vec<usize>>,
    /// Whether each class wins when a row of it is alone in its cell, and so gets the prior.
    wins_alone: Vec<bool>,
}

/// A class's standing in a cell.
#[derive(Debug, Clone, Copy, Default)]
struct Standing {
    class: usize,
    rows: u32,
    counted: u32,
}

impl<'a> LeaveOneOut<'a> {
    pub(super) fn new(labels: &'a Labels, count_first_row: bool) -> Self {
        let counts = labels.counts();
        let wins = |left_out| {
            let others = counts
                .iter()
                .enumerate()
                .map(|(class, &count)| count as f64 - f64::from(class == left_out));
            stats::arg_max(others) == left_out
        };
        let wins_alone = (0..counts.len()).map(wins).collect();
        Self { labels, count_first_row, rows_by_class: labels.rows_by_class(), wins_alone }
    }

    pub(super) fn right(&self, cells: &Cells) -> u32 {
        let right_in = |[first, second]: [Standing; 2]| {
            let others = first.counted.saturating_sub(1);
            let wins = match (others, second.counted) {
                (0, 0) => self.wins_alone[first.class],
                (_, rivals) => others > rivals || (others == rivals && first.class < second.class),
            };
            if wins { first.rows } else { 0 }
        };
        self.leaders(cells).into_iter().map(right_in).sum()
    }

    /// The two classes with most rows counted in each cell; of equals, the earlier.
    fn leaders(&self, cells: &Cells) -> Vec<[Standing; 2]> {
        let mut openers = Vec::with_capacity(cells.count);
        for (&cell, &class) in cells.of_row.iter().zip(self.labels.as_slice()) {
            if cell as usize == openers.len() {
                openers.push(class);
            }
        }
        let (mut leaders, mut counts) =
            (vec![[Standing::default(); 2]; cells.count], vec![0; cells.count]);
        for (class, rows) in self.rows_by_class.iter().enumerate() {
            let cells = rows.iter().map(|&row| cells.of_row[row] as usize);
            cells.clone().for_each(|cell| counts[cell] += 1);
            for cell in cells {
                let rows @ 1.. = std::mem::take(&mut counts[cell]) else { continue };
                let counted = rows - u32::from(!self.count_first_row && openers[cell] == class);
                let (next, [first, second]) = (Standing { class, rows, counted }, leaders[cell]);
                if counted > first.counted || first.rows == 0 {
                    leaders[cell] = [next, first];
                } else if counted > second.counted {
                    leaders[cell] = [first, next];
                }
            }
        }
        leaders
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_right_if_the_others_in_its_cell_elect_its_class() {
        // The first cell has classes 0, 0 and 1. The second has two rows of class 1, and the third one.
        let labels = Labels::from(vec![0, 0, 1, 1, 1, 1]);
        let cells = Cells { of_row: vec![0, 0, 0, 1, 1, 2], count: 3 };
        assert_eq!(LeaveOneOut::new(&labels, true).right(&cells), 2 + 2 + 1);
        assert_eq!(LeaveOneOut::new(&labels, false).right(&cells), 2 + 1);
    }
}
