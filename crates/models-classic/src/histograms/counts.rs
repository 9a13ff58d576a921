use half::f16;
use serde::{Deserialize, Serialize};

/// The cells of a [`Layout`](super::Layout) that are not empty, to three digits.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts(Vec<Entry>);

/// A cell, then its count as a half-precision float, both little-endian. Four bytes in memory and
/// in binary formats, as a store holds many millions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Entry([u8; 2], [u8; 2]);

impl Counts {
    /// The most cells there can be.
    pub const MAX_CELLS: usize = 1 << 16;

    /// Keeps the positive ones of the first [`MAX_CELLS`](Self::MAX_CELLS) counts, up to 65,504.
    pub fn from_dense(counts: &[f32]) -> Self {
        let counts = &counts[..counts.len().min(Self::MAX_CELLS)];
        // Without a branch for each cell, which would be mispredicted at most of those kept.
        let (mut cells, mut kept) = (vec![0; counts.len()], 0);
        for (cell, &count) in counts.iter().enumerate() {
            cells[kept] = cell as u16;
            kept += usize::from(count > 0.0);
        }
        let entry = |&cell: &u16| {
            let count = f16::from_f32(counts[usize::from(cell)]).min(f16::MAX);
            Entry(cell.to_le_bytes(), count.to_le_bytes())
        };
        Self(cells[..kept].iter().map(entry).collect())
    }

    /// Each cell with its count, ascending.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, f32)> + Clone {
        let read = |&Entry(cell, count)| {
            (u16::from_le_bytes(cell).into(), f16::from_le_bytes(count).to_f32())
        };
        self.0.iter().map(read)
    }

    /// Adds each count, times `factor`, to its cell of `sums`.
    ///
    /// # Panics
    /// If `sums` lacks one of the cells.
    pub fn add_to(&self, sums: &mut [f32], factor: f32) {
        self.iter().for_each(|(cell, count)| sums[cell] += factor * count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_cells_are_left_out_and_huge_ones_stay_finite() {
        let counts = Counts::from_dense(&[0.0, 1.5, f32::NAN, -2.0, 1e9]);
        assert!(counts.iter().eq([(1, 1.5), (4, 65_504.0)]));
    }
}
