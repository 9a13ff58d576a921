use fitprint_core::{Generator, Table};
use rand::RngExt;

use super::grower::{Site, Thresholds};
use crate::split::Split;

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

/// Draws one threshold evenly from a column's range in the node, and a side for missing values.
pub(super) struct RandomThreshold<'a> {
    table: &'a Narrowed,
    /// The place of each class's last example, and the class's weight.
    runs: Vec<(usize, u32)>,
    /// The examples' values in the column being tried.
    values: Vec<f32>,
    /// The weight sent left, up to and including each example.
    sent_left: Vec<u32>,
}

impl<'a> RandomThreshold<'a> {
    pub(super) fn new(table: &'a Narrowed) -> Self {
        Self { table, runs: Vec::new(), values: Vec::new(), sent_left: Vec::new() }
    }

    /// Gathers the examples' values. Gives the least and the greatest, and whether any is missing.
    fn gather(&mut self, site: &Site<'_>, column: usize) -> (f32, f32, bool) {
        let (mut low, mut high, mut has_missing) = (f32::INFINITY, f32::NEG_INFINITY, false);
        let (all, stride) = (&self.table.values[column..], self.table.columns);
        for (slot, example) in self.values.iter_mut().zip(site.examples) {
            let value = all[example.row() * stride];
            // One instruction each, unlike `min` and `max`, and NaN is passed over too.
            low = if value < low { value } else { low };
            high = if value > high { value } else { high };
            has_missing |= value.is_nan();
            *slot = value;
        }
        (low, high, has_missing)
    }

    /// The weight that `drawn` sends left of the gathered values.
    fn send(&mut self, site: &Site<'_>, drawn: Drawn) -> u32 {
        let mut left = 0;
        for ((sent, &value), example) in
            self.sent_left.iter_mut().zip(&self.values).zip(site.examples)
        {
            left += std::hint::select_unpredictable(drawn.is_left(value), example.weight, 0);
            *sent = left;
        }
        left
    }

    /// The bits saved by what was last sent left.
    fn gain(&self, site: &Site<'_>) -> f64 {
        let mut before = 0;
        let sides = self.runs.iter().map(|&(last, weight)| {
            let on_left =
                self.sent_left[last] - std::mem::replace(&mut before, self.sent_left[last]);
            [on_left, weight - on_left]
        });
        site.entropy - site.bits.after_split(sides)
    }
}

impl<'a> Thresholds for RandomThreshold<'a> {
    type Candidate = Drawn;

    fn enter(&mut self, site: &Site<'_>) {
        self.values.resize(site.examples.len(), 0.0);
        self.sent_left.resize(site.examples.len(), 0);
        self.runs.clear();
        let mut end = 0;
        for run in site.runs() {
            end += run.len();
            self.runs.push((end - 1, site.census.of(run[0].class)));
        }
    }

    fn propose(
        &mut self,
        site: &Site<'_>,
        column: usize,
        generator: &mut Generator,
    ) -> Option<(Drawn, f64)> {
        let (low, high, has_missing) = self.gather(site, column);
        let mut drawn = if low < high {
            let share: f32 = generator.random();
            let threshold = low * (1.0 - share) + high * share;
            let threshold = if (low..high).contains(&threshold) { threshold } else { low };
            Drawn { column, threshold, missing_left: has_missing && generator.random() }
        } else if has_missing {
            // All that can still be told apart is whether a value is there.
            Drawn { column, threshold: f32::MAX, missing_left: false }
        } else {
            return None;
        };
        let left = self.send(site, drawn);
        let right = site.census.total() - left;
        drawn.missing_left |= !has_missing & (left > right);
        (left.min(right) >= site.min_leaf).then(|| (drawn, self.gain(site)))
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
