//! The matrix product, which is nearly all of training's work.
//!
//! An LSTM multiplies a few rows by the same weights at each step. ndarray rearranges the right
//! operand for its vector instructions on every such call, which takes longer than the sums; here
//! it is [`Packed`] once. Every output is summed in the order of its terms, whatever the vector width.

use std::{array, ops::Range};

use ndarray::{ArrayView2, ArrayViewMut2};
use pulp::{Arch, Simd, WithSimd};

/// The width of a panel in vectors. A tile of six rows by one panel fits in 16 registers.
const VECTORS: usize = 2;
/// The size of a cache line in bytes. A load that straddles two is slower.
const LINE: usize = 64;

/// One row of a panel or of a tile.
type Row<S> = [<S as Simd>::f32s; VECTORS];

/// A right operand, cut into panels of a few columns that each lie row after row in memory.
#[derive(Default)]
pub(super) struct Packed {
    arch: Arch,
    rows: usize,
    columns: usize,
    buffer: Vec<f32>,
    /// The part of the buffer that is in use, which starts on a cache line.
    panels: Range<usize>,
}

impl Packed {
    /// Takes on the values of `matrix`, in the memory that it already has.
    pub(super) fn fill(&mut self, matrix: ArrayView2<'_, f32>) {
        self.arch.dispatch(Fill { packed: self, matrix: Operand::from(matrix) });
    }

    /// Sets `sum` to `left · self`, plus `bias` in every row. An empty bias is zero.
    pub(super) fn multiply(
        &self,
        left: ArrayView2<'_, f32>,
        bias: &[f32],
        mut sum: ArrayViewMut2<'_, f32>,
    ) {
        assert_eq!((left.ncols(), sum.dim()), (self.rows, (left.nrows(), self.columns)));
        let sum = sum.as_slice_mut().expect("sums lie row after row");
        self.arch.dispatch(Product { left: Operand::from(left), right: self, bias, sum });
    }
}

/// A contiguous matrix.
#[derive(Clone, Copy)]
struct Operand<'a> {
    values: &'a [f32],
    rows: usize,
    columns: usize,
    /// Whether it lies column after column.
    transposed: bool,
}

impl<'a> From<ArrayView2<'a, f32>> for Operand<'a> {
    fn from(matrix: ArrayView2<'a, f32>) -> Self {
        let values = matrix.to_slice_memory_order().expect("operands are contiguous");
        let (rows, columns) = matrix.dim();
        Self { values, rows, columns, transposed: !matrix.is_standard_layout() }
    }
}

struct Fill<'a> {
    packed: &'a mut Packed,
    matrix: Operand<'a>,
}

impl WithSimd for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { packed, matrix: Operand { values, rows, columns, transposed } } = self;
        let width = VECTORS * S::F32_LANES;
        let length = rows * columns.next_multiple_of(width);
        if packed.buffer.len() < length + LINE {
            packed.buffer.resize(length + LINE, 0.0);
        }
        let start = packed.buffer.as_ptr().align_offset(LINE);
        (packed.rows, packed.columns, packed.panels) = (rows, columns, start..start + length);

        let panels = packed.buffer[start..start + length].chunks_exact_mut(rows * width);
        for (first, panel) in (0..columns).step_by(width).zip(panels) {
            if transposed {
                let sources = values[first * rows..].chunks_exact(rows);
                for (lane, source) in (0..width).zip(sources) {
                    for (row, &value) in panel.chunks_exact_mut(width).zip(source) {
                        row[lane] = value;
                    }
                }
            } else {
                // A last panel's spare lanes run on into the next row. Their sums are never stored.
                for (row, start) in panel.chunks_exact_mut(width).zip((first..).step_by(columns)) {
                    store(simd, row, load(simd, &values[start..]));
                }
            }
        }
    }
}

struct Product<'a> {
    left: Operand<'a>,
    right: &'a Packed,
    bias: &'a [f32],
    sum: &'a mut [f32],
}

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let Packed { rows: terms, buffer, panels, .. } = self.right;
        let (panels, _) = S::as_simd_f32s(&buffer[panels.clone()]).0.as_chunks::<VECTORS>();
        let columns = (0..).step_by(VECTORS * S::F32_LANES);
        for (column, panel) in columns.zip(panels.chunks_exact(*terms)) {
            let bias = load(simd, self.bias.get(column..).unwrap_or_default());
            let mut row = 0;
            while row < self.left.rows {
                // Under four rows, a tile waits for its own results.
                row += match self.left.rows - row {
                    ..4 => self.tile::<S, 1>(simd, row, column, panel, bias),
                    4 | 5 | 8 => self.tile::<S, 4>(simd, row, column, panel, bias),
                    _ => self.tile::<S, 6>(simd, row, column, panel, bias),
                };
            }
        }
    }
}

impl Product<'_> {
    /// Sums a panel's terms for `ROWS` rows in registers, stores them, and returns `ROWS`.
    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        first_row: usize,
        first_column: usize,
        panel: &[Row<S>],
        bias: Row<S>,
    ) -> usize {
        let mut tile = [bias; ROWS];
        let Operand { values, rows, transposed, .. } = self.left;
        if transposed {
            for (left, right) in values.chunks_exact(rows).zip(panel) {
                let left = &left[first_row..first_row + ROWS];
                add_term(simd, &mut tile, array::from_fn(|row| left[row]), right);
            }
        } else {
            let mut lefts = [values; ROWS];
            for (row, left) in lefts.iter_mut().enumerate() {
                *left = &values[(first_row + row) * panel.len()..][..panel.len()];
            }
            for (term, right) in panel.iter().enumerate() {
                add_term(simd, &mut tile, array::from_fn(|row| lefts[row][term]), right);
            }
        }

        let columns = self.right.columns;
        let rows_of_sum = &mut self.sum[first_row * columns..];
        for (row, &sums) in tile.iter().enumerate() {
            store(simd, &mut rows_of_sum[row * columns..][first_column..columns], sums);
        }
        ROWS
    }
}

/// Adds the outer product of a column and a row.
#[inline(always)]
fn add_term<S: Simd, const ROWS: usize>(
    simd: S,
    tile: &mut [Row<S>; ROWS],
    left: [f32; ROWS],
    right: &Row<S>,
) {
    for row in 0..ROWS {
        let left = simd.splat_f32s(left[row]);
        for (sum, &right) in tile[row].iter_mut().zip(right) {
            *sum = simd.mul_add_e_f32s(left, right, *sum);
        }
    }
}

/// A panel's width of the leading values, with zeros where they run out.
#[inline(always)]
fn load<S: Simd>(simd: S, values: &[f32]) -> Row<S> {
    if let Some(&row) = S::as_simd_f32s(values).0.first_chunk() {
        return row;
    }
    let (low, high) = values.split_at(S::F32_LANES.min(values.len()));
    [simd.partial_load_f32s(low), simd.partial_load_f32s(high)]
}

/// Overwrites the leading values with as much of `row` as fits.
#[inline(always)]
fn store<S: Simd>(simd: S, values: &mut [f32], row: Row<S>) {
    match S::as_mut_simd_f32s(values) {
        ([low, high, ..], _) => [*low, *high] = row,
        ([low], []) => *low = row[0],
        ([low], rest) => {
            *low = row[0];
            simd.partial_store_f32s(rest, row[1]);
        }
        ([], rest) => simd.partial_store_f32s(rest, row[0]),
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, ShapeBuilder};

    use super::*;

    /// Small whole numbers, whose products and sums are exact.
    fn matrix(rows: usize, columns: usize, transposed: bool) -> Array2<f32> {
        let value = |(row, column)| ((row * 7 + column * 3 + rows) % 11) as f32 - 5.0;
        Array2::from_shape_fn((rows, columns).set_f(transposed), value)
    }

    #[test]
    fn products_match_ndarray_s_at_every_edge_layout_and_vector_width() {
        for arch in [Arch::Scalar, Arch::new()] {
            let mut packed = Packed { arch, ..Packed::default() };
            for (rows, [terms, columns]) in (1..15).zip([[300, 33], [1, 1], [5, 64]].repeat(5)) {
                for layout in 0..4 {
                    let left = matrix(rows, terms, layout % 2 == 1);
                    let right = matrix(terms, columns, layout / 2 == 1);
                    let (bias, mut sum) = (matrix(1, columns, false), matrix(rows, columns, false));
                    let expected = left.dot(&right) + &bias;
                    packed.fill(right.view());
                    packed.multiply(left.view(), bias.as_slice().unwrap(), sum.view_mut());
                    assert_eq!(sum, expected, "{rows} × {terms} × {columns}, layout {layout}");
                }
            }
        }
    }
}
