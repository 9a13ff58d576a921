use super::{Example, Ranked};

/// An example's rank in some column, and its place among the node's examples.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(u64);

impl Entry {
    fn new(rank: u32, place: usize) -> Self {
        Self(u64::from(rank) << 32 | place as u64)
    }

    pub(crate) fn rank(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub(crate) fn place(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Orders examples by a column, in buffers that are reused.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    entries: Vec<Entry>,
    spare: Vec<Entry>,
}

/// Up to this many entries, comparing them beats counting their digits.
const SHORT: usize = 32;

impl Sorter {
    /// The examples' entries by ascending rank, and by place within a rank.
    pub(crate) fn sort(&mut self, column: &Ranked, examples: &[Example]) -> &[Entry] {
        let ranks = column.ranks();
        let entry = |(place, example): (usize, &Example)| Entry::new(ranks[example.row()], place);
        self.entries.clear();
        self.entries.extend(examples.iter().enumerate().map(entry));
        if examples.len() <= SHORT {
            self.entries.sort_unstable();
            return &self.entries;
        }
        let bits = (column.missing() | 1).ilog2() + 1;
        let width = bits.div_ceil(bits.div_ceil(u8::BITS));
        for shift in (0..bits).step_by(width as usize) {
            self.sort_by_digit(shift, width);
        }
        &self.entries
    }

    /// One pass of a radix sort, on a digit of at most eight bits.
    fn sort_by_digit(&mut self, shift: u32, width: u32) {
        let mask = u8::MAX >> (u8::BITS - width);
        let digit = |entry: &Entry| usize::from((entry.rank() >> shift) as u8 & mask);
        let mut starts = [0u32; 256];
        self.entries.iter().for_each(|entry| starts[digit(entry)] += 1);
        let mut total = 0;
        for start in &mut starts[..=usize::from(mask)] {
            total += std::mem::replace(start, total);
        }
        self.spare.resize(self.entries.len(), Entry::default());
        let sorted = self.spare.as_mut_slice();
        for entry in &self.entries {
            let start = &mut starts[digit(entry)];
            sorted[*start as usize] = *entry;
            *start += 1;
        }
        std::mem::swap(&mut self.entries, &mut self.spare);
    }
}

#[cfg(test)]
mod tests {
    use ndarray::Array1;

    use super::*;

    #[test]
    fn any_number_of_rows_and_ranks_is_sorted() {
        for (rows, distinct) in [(5, 3), (40, 1), (600, 256), (900, 700), (70_001, 70_001)] {
            let column = Array1::from_shape_fn(rows, |row| (row * 7_919 % distinct) as f64);
            let examples: Vec<_> = (0..rows).map(|row| Example::new(row, 0, 1)).collect();
            let mut expected: Vec<usize> = (0..rows).collect();
            expected.sort_by(|&a, &b| column[a].total_cmp(&column[b]));
            let mut sorter = Sorter::default();
            let sorted = sorter.sort(&Ranked::new(column.view()), &examples);
            assert!(sorted.iter().map(|entry| entry.place()).eq(expected));
        }
    }
}
