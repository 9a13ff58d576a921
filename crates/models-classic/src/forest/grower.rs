//! Growing the trees of a forest, whichever way their thresholds are found.

use fitprint_core::{Context, Error, Generator, Labels, Result, Seed, Table, stats};
use rand::RngExt;
use rayon::prelude::*;

use super::{Features, Forest, Limits, Sample, model::Bags};
use crate::{
    split::{Bits, Census, Example, Split},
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

/// A split, and the bits that it saves.
pub(super) struct Proposal {
    pub(super) split: Split,
    pub(super) gain: f64,
}

/// A way to find a threshold in one column.
pub(super) trait Thresholds {
    /// Called once for each node, before any column is tried.
    fn enter(&mut self, _site: &Site<'_>) {}

    /// A split of the column, unless it allows none.
    fn propose(
        &mut self,
        site: &Site<'_>,
        column: usize,
        generator: &mut Generator,
    ) -> Option<Proposal>;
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
            let Some(Proposal { split, gain }) = may_grow.then(|| self.choose(examples)).flatten()
            else {
                return Growth::Leaf(Shares::from(&self.census));
            };
            gains[split.column as usize] += gain.max(0.0);
            let sides = split.divide(table, examples, &mut spare);
            Growth::Fork(
                with_default_side(split, table, &sides),
                sides.map(|side| (side, depth + 1)),
            )
        });
        (tree, gains)
    }

    /// The best split among randomly drawn columns.
    fn choose(&mut self, examples: &[Example]) -> Option<Proposal> {
        let Plan { bits, features, limits: Limits { min_leaf, .. }, .. } = self.plan;
        if self.census.total() / 2 < *min_leaf {
            return None;
        }
        let entropy = bits.to_tell(&self.census);
        let site = Site { examples, census: &self.census, bits, entropy, min_leaf: *min_leaf };
        self.thresholds.enter(&site);
        let (mut best, mut best_gain, mut tried) = (None, f64::NEG_INFINITY, 0);
        for next in 0..self.columns.len() {
            let drawn = self.generator.random_range(next as u32..self.columns.len() as u32);
            self.columns.swap(next, drawn as usize);
            let proposal = self.thresholds.propose(&site, self.columns[next], &mut self.generator);
            let Some(proposal) = proposal else { continue };
            tried += 1;
            if proposal.gain > best_gain {
                (best_gain, best) = (proposal.gain, Some(proposal));
            }
            let is_perfect = best_gain >= entropy;
            if is_perfect || (tried >= *features && best_gain > Bits::NEGLIGIBLE) {
                break;
            }
        }
        best
    }
}

/// Sends missing values to the larger side, if the split has met none to learn from.
fn with_default_side(split: Split, table: &Table, sides: &[&mut [Example]; 2]) -> Split {
    let values = table.values();
    let column = values.column(split.column as usize);
    let side_of_missing = &sides[usize::from(!split.missing_left)];
    let larger_is_left = sides[0].len() > sides[1].len();
    let keep = split.missing_left == larger_is_left
        || side_of_missing.iter().any(|example| column[example.row()].is_nan());
    Split { missing_left: if keep { split.missing_left } else { larger_is_left }, ..split }
}
