//! Exact nearest neighbours.
//!
//! Differences are squared directly. The usual matrix product is faster, but its rounding hides the
//! difference between a copy and a near miss, which is what the audit is after.

use ndarray::{ArrayView1, ArrayView2};
use rayon::prelude::*;

/// How many neighbours a search finds.
const KEPT: usize = 10;
/// Points compared at once, and queries.
const LANES: usize = 16;
const ABREAST: usize = 4;
/// Queries that share one pass over the points.
const BATCH: usize = 32;

/// Points to search among. Equal rows are one point.
pub(super) struct Points {
    width: usize,
    /// For each block of points, each coordinate of all of them.
    blocks: Vec<[f32; LANES]>,
    /// The rows, those of one point together.
    rows: Vec<usize>,
    /// Where each point's rows start, and where the last one's end.
    starts: Vec<usize>,
}

/// The squared distances and numbers of the nearest points, nearest first.
#[derive(Debug, Clone, Copy)]
pub(super) struct Neighbours([(f32, u32); KEPT]);

impl Neighbours {
    /// The squared distances: fewer if there are not that many points.
    pub(super) fn distances(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|found| f64::from(found.0)).take_while(|distance| distance.is_finite())
    }

    #[inline(always)]
    fn offer(&mut self, distances: &[f32; LANES], first: usize) {
        let bar = self.0[KEPT - 1].0;
        if distances.iter().fold(false, |any, &distance| any | (distance < bar)) {
            for (&distance, point) in distances.iter().zip(first as u32..) {
                let at = self.0.partition_point(|held| held.0 <= distance);
                if at < KEPT {
                    self.0.copy_within(at..KEPT - 1, at + 1);
                    self.0[at] = (distance, point);
                }
            }
        }
    }
}

fn hash(point: ArrayView1<'_, f32>) -> u64 {
    let mix = |hash: u64, value: &f32| hash.rotate_left(23) ^ u64::from(value.to_bits());
    point.fold(0, |hash, value| mix(hash, value).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// For each of `rows`, whether a row of another owner is equal to it.
pub(super) fn common(
    values: ArrayView2<'_, f32>,
    rows: &[usize],
    owner: impl Fn(usize) -> usize + Sync,
) -> Vec<bool> {
    let owned = |row| (hash(values.row(row)), owner(row));
    let mut all: Vec<(u64, usize)> = (0..values.nrows()).into_par_iter().map(owned).collect();
    all.par_sort_unstable();
    all.dedup();
    let owners =
        |hash| all.partition_point(|it| it.0 <= hash) - all.partition_point(|it| it.0 < hash);
    rows.iter().map(|&row| owners(hash(values.row(row))) > 1).collect()
}

/// Handed straight to pulp, the closure would be called through a shim and gain nothing.
#[inline(always)]
fn vectorised(work: impl FnOnce()) {
    pulp::Arch::new().dispatch(work);
}

impl Points {
    /// There is at least one column, and every value is finite.
    pub(super) fn new(values: ArrayView2<'_, f32>) -> Self {
        let mut hashed: Vec<(u64, usize)> =
            (0..values.nrows()).into_par_iter().map(|row| (hash(values.row(row)), row)).collect();
        hashed.par_sort_unstable();
        let equal = hashed.chunk_by(|a, b| a.0 == b.0 && values.row(a.1) == values.row(b.1));
        let mut starts = vec![0];
        equal.for_each(|rows| starts.push(starts[starts.len() - 1] + rows.len()));

        let (width, firsts) = (values.ncols(), &starts[..starts.len() - 1]);
        let mut blocks = vec![[f32::INFINITY; LANES]; firsts.len().div_ceil(LANES) * width];
        blocks.par_chunks_mut(width).zip(firsts.par_chunks(LANES)).for_each(|(block, firsts)| {
            for (lane, &first) in firsts.iter().enumerate() {
                let point = values.row(hashed[first].1);
                block.iter_mut().zip(point).for_each(|(lanes, &value)| lanes[lane] = value);
            }
        });
        Self { width, blocks, rows: hashed.into_iter().map(|(_, row)| row).collect(), starts }
    }

    /// The neighbours of the given rows of `queries`.
    pub(super) fn search(&self, queries: ArrayView2<'_, f32>, rows: &[usize]) -> Vec<Neighbours> {
        let search_batch = |rows: &[usize]| {
            let mut packed = vec![[0.0; ABREAST]; rows.len().div_ceil(ABREAST) * self.width];
            for (at, &row) in rows.iter().enumerate() {
                let own = packed[at / ABREAST * self.width..].iter_mut();
                own.zip(queries.row(row))
                    .for_each(|(abreast, &value)| abreast[at % ABREAST] = value);
            }
            let mut found = [Neighbours([(f32::INFINITY, 0); KEPT]); BATCH];
            vectorised(
                #[inline(always)]
                || self.scan(&packed, &mut found),
            );
            found.into_iter().take(rows.len())
        };
        rows.par_chunks(BATCH).flat_map_iter(search_batch).collect()
    }

    #[inline(always)]
    fn scan(&self, packed: &[[f32; ABREAST]], found: &mut [Neighbours]) {
        for (number, block) in self.blocks.chunks_exact(self.width).enumerate() {
            for (queries, found) in packed.chunks_exact(self.width).zip(found.chunks_mut(ABREAST)) {
                let mut sums = [[0.0; LANES]; ABREAST];
                for (points, queries) in block.iter().zip(queries) {
                    for (sums, query) in sums.iter_mut().zip(queries) {
                        for (sum, point) in sums.iter_mut().zip(points) {
                            *sum += (point - query) * (point - query);
                        }
                    }
                }
                for (found, sums) in found.iter_mut().zip(sums) {
                    found.offer(&sums, number * LANES);
                }
            }
        }
    }

    /// Every row that ties for nearest.
    pub(super) fn nearest_rows(&self, found: &Neighbours) -> impl Iterator<Item = usize> + Clone {
        let tied = found.0.iter().take_while(|near| near.0 == found.0[0].0 && near.0.is_finite());
        tied.flat_map(|&(_, point)| {
            let point = point as usize;
            self.rows[self.starts[point]..self.starts[point + 1]].iter().copied()
        })
    }
}

#[cfg(test)]
mod tests {
    use fitprint_core::Seed;
    use ndarray::Array2;
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_search_agrees_with_comparing_every_pair() {
        let mut generator = Seed(1).generator();
        let mut draw =
            |rows| Array2::from_shape_simple_fn((rows, 3), || generator.random_range(0..5) as f32);
        let (values, queries) = (draw(70), draw(37));
        let points = Points::new(values.view());
        let found = points.search(queries.view(), &Vec::from_iter(0..37));
        assert_eq!(found.len(), 37);
        for (query, found) in queries.outer_iter().zip(&found) {
            let distances = values.outer_iter().map(|row| -f64::from((&row - &query).pow2().sum()));
            let mut rows: Vec<usize> = points.nearest_rows(found).collect();
            rows.sort_unstable();
            assert_eq!(rows, crate::audit::case::best(distances.enumerate()));
        }
    }
}
