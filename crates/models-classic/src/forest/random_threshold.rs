use std::array;

use fitprint_core::{Generator, Table};
use rand::RngExt;
use wide::{f32x8, u32x8};

use super::grower::{Site, Thresholds};
use crate::split::{Bits, Split};

/// Columns are tried side by side, one in each lane of a vector.
const LANES: usize = 8;

/// A table in single precision, row after row, so that a small node's rows fit the cache.
pub(super) struct Narrowed {
    values: Vec<f32>,
    columns: usize,
}

impl Narrowed {
    pub(super) fn new(table: &Table) -> Self {
        let narrow = |&value: &f64| (value as f32).clamp(f32::MIN, f32::MAX);
        Self { values: table.values().iter().map(narrow).collect(), columns: table.columns() }
    }

    fn at(&self, row: usize, column: usize) -> f32 {
        self.values[row * self.columns + column]
    }
}

/// A split of a [`Narrowed`] column.
#[derive(Debug, Clone, Copy)]
pub(super) struct Drawn {
    column: usize,
    threshold: f32,
    missing_left: bool,
}

impl Drawn {
    fn is_left(self, value: f32) -> bool {
        (value <= self.threshold) | (value.is_nan() & self.missing_left)
    }
}

/// A [`Drawn`] split in each lane. What is true or false is a mask.
struct Batch {
    thresholds: f32x8,
    missing_left: f32x8,
    has_missing: f32x8,
}

impl Batch {
    fn draw(rows: &[f32x8], generator: &mut Generator) -> Self {
        let (mut low, mut high) = (f32x8::splat(f32::INFINITY), f32x8::splat(f32::NEG_INFINITY));
        let mut has_missing = f32x8::ZERO;
        for &values in rows {
            low = values.simd_lt(low).select(values, low);
            high = high.simd_lt(values).select(values, high);
            has_missing |= values.is_nan();
        }
        // A word's top 24 bits place the threshold, and its lowest bit the missing values.
        let words = u32x8::from_array(generator.random());
        let share = f32x8::from_i32x8((words >> 8u32).cast_signed()) / (1 << 24) as f32;
        let heads = f32x8::from_bits(u32x8::ZERO - (words & u32x8::ONE));
        let thresholds = low * (f32x8::ONE - share) + high * share;
        let is_inside = low.simd_le(thresholds) & thresholds.simd_lt(high);
        // With a single value, all that can still be told apart is whether a value is there.
        let varies = low.simd_lt(high);
        let fallback = varies.select(low, f32x8::splat(f32::MAX));
        let thresholds = is_inside.select(thresholds, fallback);
        Self { thresholds, missing_left: heads & varies, has_missing }
    }

    fn is_left(&self, values: f32x8) -> u32x8 {
        (values.simd_le(self.thresholds) | (values.is_nan() & self.missing_left)).to_bits()
    }

    /// One lane's split, given the weight that it sends to each side.
    fn split(&self, lane: usize, column: usize, [left, right]: [u32; 2]) -> Drawn {
        let holds = |mask: &f32x8| mask.as_array()[lane].to_bits() != 0;
        let has_missing = holds(&self.has_missing);
        let missing_left =
            (has_missing & holds(&self.missing_left)) | (!has_missing & (left > right));
        Drawn { column, threshold: self.thresholds.as_array()[lane], missing_left }
    }
}

/// Draws one threshold evenly from a column's range in the node, and a side for missing values.
pub(super) struct RandomThreshold<'a> {
    table: &'a Narrowed,
    /// The number of examples of each class present, and their weight.
    runs: Vec<(usize, u32)>,
    /// The examples' values in the columns being tried.
    values: Vec<f32x8>,
}

impl<'a> RandomThreshold<'a> {
    pub(super) fn new(table: &'a Narrowed) -> Self {
        Self { table, runs: Vec::new(), values: Vec::new() }
    }

    fn gather(&mut self, site: &Site<'_>, columns: &[usize]) {
        let Narrowed { values: all, columns: width } = self.table;
        let (all, last) = (all.as_slice(), width - 1);
        // Spare lanes try any column. Holding all to the last spares a bounds check for each value.
        let columns: [_; LANES] = array::from_fn(|lane| last.min(*columns.get(lane).unwrap_or(&0)));
        for (values, example) in self.values.iter_mut().zip(site.examples) {
            let row = &all[example.row() * (last + 1)..][..=last];
            values
                .as_mut_array()
                .iter_mut()
                .zip(&columns)
                .for_each(|(value, &at)| *value = row[at]);
        }
    }

    /// For each lane, the weight sent left, and the sum of each class's [`Bits::terms`].
    fn send(&self, site: &Site<'_>, batch: &Batch) -> ([u32; LANES], [i64; LANES]) {
        let (mut left, mut terms) = (u32x8::ZERO, [0; LANES]);
        let mut rows = self.values.iter().zip(site.examples);
        for &(length, weight) in &self.runs {
            let mut sent = u32x8::ZERO;
            for (&values, example) in rows.by_ref().take(length) {
                sent += batch.is_left(values) & u32x8::splat(example.weight);
            }
            left += sent;
            for (terms, &sent) in terms.iter_mut().zip(sent.as_array()) {
                *terms += site.bits.terms([sent, weight - sent]);
            }
        }
        (left.to_array(), terms)
    }
}

impl<'a> Thresholds for RandomThreshold<'a> {
    const BATCH: usize = LANES;

    type Candidate = Drawn;

    fn enter(&mut self, site: &Site<'_>) {
        self.values.resize(site.examples.len(), f32x8::ZERO);
        self.runs.clear();
        self.runs.extend(site.runs().map(|run| (run.len(), site.census.of(run[0].class))));
    }

    fn propose(
        &mut self,
        site: &Site<'_>,
        columns: &[usize],
        generator: &mut Generator,
    ) -> impl Iterator<Item = (Drawn, f64)> {
        self.gather(site, columns);
        let batch = Batch::draw(&self.values, generator);
        let (left, terms) = self.send(site, &batch);
        columns.iter().enumerate().filter_map(move |(lane, &column)| {
            let sides = [left[lane], site.census.total() - left[lane]];
            let gain = site.entropy - Bits::from_fixed(site.bits.terms(sides) - terms[lane]);
            let is_allowed = sides[0].min(sides[1]) >= site.min_leaf;
            is_allowed.then(|| (batch.split(lane, column, sides), gain))
        })
    }

    fn settle(
        &mut self,
        _: &Site<'_>,
        drawn: Drawn,
    ) -> Option<(Split, impl Fn(usize) -> bool + use<'a>)> {
        let Drawn { column, threshold, missing_left } = drawn;
        // Every value that is narrowed to the threshold must go left too.
        let threshold = f64::from(threshold).midpoint(f64::from(threshold.next_up())).min(f64::MAX);
        let table = self.table;
        Some((Split { missing_left, ..Split::new(column, threshold) }, move |row| {
            drawn.is_left(table.at(row, column))
        }))
    }
}
