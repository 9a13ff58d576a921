//! Growing the trees of a forest, whichever way their thresholds are found.

use fitprint_core::{Context, Error, Generator, Labels, Result, Seed, Table, stats};
use rand::RngExt;
use rayon::prelude::*;

use super::{Features, Forest, Limits, Sample, model::Bags};
use crate::{
    split::{Bits, Census, Example, Split, partition},
    tree::{Growth, Shares, Tree},
};

/// A node that is to be split.
pub(super) struct Site<'a> {
    /// In ascending order of class.
    pub(super) examples: &'a [Example],
    pub(super) census: &'a Census,
    pub(super) bits: &'a Bits,
    /// The bits that a perfect split would save.
    pub(super) entropy: f64,
    pub(super) min_leaf: u32,
}

impl Site<'_> {
    /// The examples of each class present.
    pub(super) fn runs(&self) -> impl Iterator<Item = &[Example]> {
        self.examples.chunk_by(|a, b| a.class == b.class)
    }
}

/// A way to find a threshold in a column.
pub(super) trait Thresholds {
    /// The most columns that it takes at a time.
    const BATCH: usize;

    /// A split, in the form in which it is cheapest to find and to apply.
    type Candidate;

    /// Called once for each node, before any column is tried.
    fn enter(&mut self, site: &Site<'_>);

    /// A split of each column that allows one, and the bits that it saves.
    fn propose(
        &mut self,
        site: &Site<'_>,
        columns: &[usize],
        generator: &mut Generator,
    ) -> impl Iterator<Item = (Self::Candidate, f64)>;

    /// The split for the candidate that won, and a quick test of whether it sends a training row left.
    fn settle(
        &mut self,
        site: &Site<'_>,
        candidate: Self::Candidate,
    ) -> Option<(Split, impl Fn(usize) -> bool + use<Self>)>;
}

/// Checked settings, and what all trees share.
pub(super) struct Plan<'a> {
    table: &'a Table,
    rows_by_class: Vec<Vec<usize>>,
    bits: Bits,
    trees: usize,
    sample: Sample,
    features: usize,
    limits: Limits,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        table: &'a Table,
        labels: &Labels,
        trees: usize,
        sample: Sample,
        features: Features,
        limits: Limits,
    ) -> Result<Self> {
        labels.check_trainable(table)?;
        table.check_finite_or_missing()?;
        let features = features.of(table.columns());
        Error::check_setting(trees > 0, "trees", "at least 1")?;
        Error::check_setting(features > 0, "features", "at least 1")?;
        Error::check_setting(limits.min_leaf > 0, "min_leaf", "at least 1")?;
        if let Sample::Share(share) = sample {
            Error::check_setting(share > 0.0 && share <= 1.0, "sample", "above 0 and at most 1")?;
        }
        let (rows_by_class, bits) = (labels.rows_by_class(), Bits::up_to(table.rows()));
        Ok(Self { table, rows_by_class, bits, trees, sample, features, limits })
    }

    pub(super) fn grow<T: Thresholds>(
        &self,
        thresholds: impl Fn() -> T + Sync,
        context: Context<'_>,
    ) -> Forest {
        let bags =
            Bags { sample: self.sample, rows: self.table.rows(), seed: context.seed().derive(0) };
        let progress = context.start("trees", self.trees);
        let grow = |index| {
            let seed = context.seed().derive(1).derive(index);
            let grown = Grower::new(self, thresholds(), seed).grow(&bags.draw(index));
            progress.advance();
            grown
        };
        let (trees, gains): (Vec<_>, Vec<_>) = (0..self.trees).into_par_iter().map(grow).unzip();
        let total = |column| gains.iter().map(|gains| gains[column]).sum();
        let mut importance: Vec<f64> = (0..self.table.columns()).map(total).collect();
        stats::normalise(&mut importance);
        Forest { classes: self.rows_by_class.len(), importance, bags, trees }
    }
}

/// The state of one tree's growth.
struct Grower<'a, T> {
    plan: &'a Plan<'a>,
    thresholds: T,
    generator: Generator,
    /// All columns, shuffled as far as the last node tried them.
    columns: Vec<usize>,
    census: Census,
}

impl<'a, T: Thresholds> Grower<'a, T> {
    fn new(plan: &'a Plan<'a>, thresholds: T, seed: Seed) -> Self {
        let columns = (0..plan.table.columns()).collect();
        let census = Census::new(plan.rows_by_class.len());
        Self { plan, thresholds, generator: seed.generator(), columns, census }
    }

    /// A tree on rows drawn so many `times`, and the bits that each column saved in it.
    fn grow(mut self, times: &[u32]) -> (Tree<Shares>, Vec<f64>) {
        let Plan { table, rows_by_class, limits, .. } = self.plan;
        let mut examples = Vec::with_capacity(times.len());
        for (class, rows) in rows_by_class.iter().enumerate() {
            let drawn = rows.iter().filter(|&&row| times[row] > 0);
            examples.extend(drawn.map(|&row| Example::new(row, class, times[row])));
        }
        let (mut gains, mut spare) = (vec![0.0; table.columns()], Vec::new());
        let tree = Tree::grow((examples.as_mut_slice(), 0), |(examples, depth)| {
            let is_mixed = self.census.count(&*examples).present().len() > 1;
            let may_grow = is_mixed && limits.max_depth != Some(depth);
            let Some((split, is_left, gain)) = may_grow.then(|| self.choose(examples)).flatten()
            else {
                return Growth::Leaf(Shares::from(&self.census));
            };
            gains[split.column as usize] += gain.max(0.0);
            Growth::Fork(
                split,
                partition(examples, &mut spare, is_left).map(|side| (side, depth + 1)),
            )
        });
        (tree, gains)
    }

    /// The best split among randomly drawn columns, its test of training rows, and its gain.
    fn choose(
        &mut self,
        examples: &[Example],
    ) -> Option<(Split, impl Fn(usize) -> bool + use<T>, f64)> {
        let Plan { bits, features, limits: Limits { min_leaf, .. }, .. } = self.plan;
        if self.census.total() / 2 < *min_leaf {
            return None;
        }
        let entropy = bits.to_tell(&self.census);
        let site = Site { examples, census: &self.census, bits, entropy, min_leaf: *min_leaf };
        self.thresholds.enter(&site);
        let (mut best, mut best_gain, mut tried) = (None, f64::NEG_INFINITY, 0);
        let count = self.columns.len();
        'search: for first in (0..count).step_by(T::BATCH) {
            let batch = first..count.min(first + T::BATCH);
            for next in batch.clone() {
                let drawn = self.generator.random_range(next as u32..count as u32);
                self.columns.swap(next, drawn as usize);
            }
            let columns = &self.columns[batch];
            for (candidate, gain) in self.thresholds.propose(&site, columns, &mut self.generator) {
                tried += 1;
                if gain > best_gain {
                    (best, best_gain) = (Some(candidate), gain);
                }
                let is_perfect = best_gain >= entropy;
                if is_perfect || (tried >= *features && best_gain > Bits::NEGLIGIBLE) {
                    break 'search;
                }
            }
        }
        let (split, is_left) = self.thresholds.settle(&site, best?)?;
        Some((split, is_left, best_gain))
    }
}
