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

impl Sorter {
    /// The examples' entries by ascending rank, and by place within a rank.
    pub(crate) fn sort(&mut self, column: &Ranked, examples: &[Example]) -> &[Entry] {
        let ranks = column.ranks();
        let entry = |(place, example): (usize, &Example)| Entry::new(ranks[example.row()], place);
        self.entries.clear();
        self.entries.extend(examples.iter().enumerate().map(entry));
        match examples.len() {
            _ if column.missing() >= 1 << 24 => {}
            ..=8 => return self.sort_short::<8>(),
            9..=16 => return self.sort_short::<16>(),
            17..=32 => return self.sort_short::<32>(),
            33..=64 => return self.sort_short::<64>(),
            _ => {}
        }
        let bits = (column.missing() | 1).ilog2() + 1;
        let width = bits.div_ceil(bits.div_ceil(u8::BITS));
        for shift in (0..bits).step_by(width as usize) {
            self.sort_by_digit(shift, width);
        }
        &self.entries
    }

    /// Places each entry by counting the smaller ones, which needs no branch and is vectorised.
    /// A rank must fit 24 bits, to make one key with a place.
    fn sort_short<const MOST: usize>(&mut self) -> &[Entry] {
        let mut keys = [i32::MAX; MOST];
        for (key, entry) in keys.iter_mut().zip(&self.entries) {
            *key = (entry.rank() as usize * MOST + entry.place()) as i32;
        }
        let mut smaller = [0; MOST];
        for other in &keys[..self.entries.len()] {
            smaller
                .iter_mut()
                .zip(&keys)
                .for_each(|(smaller, key)| *smaller += u32::from(other < key));
        }
        self.spare.resize(self.spare.len().max(MOST), Entry::default());
        self.entries
            .iter()
            .zip(smaller)
            .for_each(|(&entry, place)| self.spare[place as usize] = entry);
        &self.spare[..self.entries.len()]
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
        for (rows, distinct) in
            [(5, 3), (16, 9), (17, 17), (64, 50), (65, 1), (600, 256), (900, 700), (70_001, 70_001)]
        {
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
