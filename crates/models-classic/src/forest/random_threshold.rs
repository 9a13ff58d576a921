use fitprint_core::Generator;
use rand::RngExt;

use super::grower::{Proposal, Site, Thresholds};
use crate::split::Split;

/// Draws one threshold evenly from a column's range in the node, and a side for missing values.
pub(super) struct RandomThreshold<'a> {
    columns: &'a [Vec<f64>],
    /// The place of each class's last example, and the class's weight.
    runs: Vec<(usize, u32)>,
    /// The examples' values in the column being tried.
    values: Vec<f64>,
    /// The weight sent left, up to and including each example.
    sent_left: Vec<u32>,
}

impl<'a> RandomThreshold<'a> {
    pub(super) fn new(columns: &'a [Vec<f64>]) -> Self {
        Self { columns, runs: Vec::new(), values: Vec::new(), sent_left: Vec::new() }
    }

    /// Gathers the examples' values, and returns the least and the greatest that is present.
    fn gather(&mut self, site: &Site<'_>, column: usize) -> (f64, f64) {
        let column = self.columns[column].as_slice();
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for (value, example) in self.values.iter_mut().zip(site.examples) {
            *value = column[example.row()];
            // One instruction each, unlike `min` and `max`, and NaN is passed over too.
            low = if *value < low { *value } else { low };
            high = if *value > high { *value } else { high };
        }
        (low, high)
    }

    /// The bits that `split` saves on the gathered values, if it leaves enough on each side.
    fn gain(&mut self, site: &Site<'_>, split: Split) -> Option<f64> {
        let mut left = 0;
        for ((sent, &value), example) in
            self.sent_left.iter_mut().zip(&self.values).zip(site.examples)
        {
            left += example.weight * u32::from(split.is_left(value));
            *sent = left;
        }
        if left.min(site.census.total() - left) < site.min_leaf {
            return None;
        }
        let mut before = 0;
        let sides = self.runs.iter().map(|&(last, weight)| {
            let on_left =
                self.sent_left[last] - std::mem::replace(&mut before, self.sent_left[last]);
            [on_left, weight - on_left]
        });
        Some(site.entropy - site.bits.after_split(sides))
    }
}

impl Thresholds for RandomThreshold<'_> {
    fn enter(&mut self, site: &Site<'_>) {
        self.values.resize(site.examples.len(), 0.0);
        self.sent_left.resize(site.examples.len(), 0);
        self.runs.clear();
        let mut end = 0;
        for run in site.examples.chunk_by(|a, b| a.class == b.class) {
            end += run.len();
            self.runs.push((end - 1, site.census.of(run[0].class)));
        }
    }

    fn propose(
        &mut self,
        site: &Site<'_>,
        column: usize,
        generator: &mut Generator,
    ) -> Option<Proposal> {
        let (low, high) = self.gather(site, column);
        let split = if low < high {
            let share: f64 = generator.random();
            let threshold = (low * (1.0 - share) + high * share).clamp(low, high.next_down());
            Split { missing_left: generator.random(), ..Split::new(column, threshold) }
        } else {
            // All that can still be told apart is whether a value is there.
            Split::new(column, f64::MAX)
        };
        Some(Proposal { split, gain: self.gain(site, split)? })
    }
}
