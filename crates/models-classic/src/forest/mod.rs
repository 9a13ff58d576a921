//! Randomised trees: the random forest (Breiman 2001), extra trees (Geurts, Ernst and Wehenkel
//! 2006) and the single random tree.
//!
//! All split on information gain. A column that is constant in a node does not count as tried.
//! A split learns which side takes missing values (Twala, Jones and Hand 2008); if it saw none,
//! they follow the majority.
//!
//! In a large node the random forest compares its columns on a coarse grid of thresholds, and then
//! searches every threshold of the winner. Extra trees see values in single precision.

mod best_threshold;
mod grower;
mod model;
mod random_threshold;
mod screen;
mod settings;

use fitprint_core::{Context, Labels, Learner, Result, Table};
use serde::{Deserialize, Serialize};

use best_threshold::BestThreshold;
use grower::Plan;
pub use model::Forest;
use random_threshold::{Narrowed, RandomThreshold};
pub use settings::{Features, Limits, Sample};

use crate::split::Ranked;

/// Unpruned trees on bootstrap samples, each split the best among a few random columns.
///
/// ```
/// use fitprint_core::{Labels, Learner, Table, ndarray::Array2};
/// use fitprint_models_classic::RandomForest;
///
/// let table = Table::from(Array2::from_shape_fn((40, 2), |(row, column)| (row * column) as f64));
/// let labels = Labels::from((0..40).map(|row| row / 20).collect::<Vec<_>>());
/// let forest = RandomForest { trees: 50, ..Default::default() }.fit(&table, &labels)?;
/// assert_eq!(forest.importance(), [0.0, 1.0]);
/// assert!(forest.out_of_bag(&table)?[[0, 0]] > 0.9);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RandomForest {
    /// The number of trees: 100.
    pub trees: usize,
    /// The rows that each tree sees: a bootstrap sample.
    pub sample: Sample,
    /// The columns tried at each node: [`Features::Log2`].
    pub features: Features,
    /// Where growth stops: only at pure leaves.
    pub limits: Limits,
}

impl Default for RandomForest {
    fn default() -> Self {
        let limits = Limits::default();
        Self { trees: 100, sample: Sample::Bootstrap, features: Features::Log2, limits }
    }
}

impl Learner for RandomForest {
    type Model = Forest;

    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<Forest> {
        let Self { trees, sample, features, limits } = *self;
        let plan = Plan::new(table, labels, trees, sample, features, limits)?;
        let columns = Ranked::columns(table);
        Ok(plan.grow(|| BestThreshold::new(&columns), context))
    }
}

/// Extremely randomised trees: each split is the best of a few random columns cut at random.
///
/// They fit faster than a [`RandomForest`], and their probabilities are smoother.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ExtraTrees {
    /// The number of trees: 100.
    pub trees: usize,
    /// The rows that each tree sees: all. [`Forest::out_of_bag`] needs another choice.
    pub sample: Sample,
    /// The columns tried at each node: [`Features::Sqrt`].
    pub features: Features,
    /// Where growth stops: only at pure leaves.
    pub limits: Limits,
}

impl Default for ExtraTrees {
    fn default() -> Self {
        Self {
            sample: Sample::All,
            features: Features::Sqrt,
            trees: 100,
            limits: Limits::default(),
        }
    }
}

impl Learner for ExtraTrees {
    type Model = Forest;

    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<Forest> {
        let Self { trees, sample, features, limits } = *self;
        let plan = Plan::new(table, labels, trees, sample, features, limits)?;
        let values = Narrowed::new(table);
        Ok(plan.grow(|| RandomThreshold::new(&values), context))
    }
}

/// One unpruned tree on all rows, each split the best among a few random columns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct RandomTree {
    /// The columns tried at each node: [`Features::Log2`].
    pub features: Features,
    /// Where growth stops: only at pure leaves.
    pub limits: Limits,
}

impl Learner for RandomTree {
    type Model = Forest;

    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<Forest> {
        let Self { features, limits } = *self;
        RandomForest { trees: 1, sample: Sample::All, features, limits }.fit_with(
            table,
            labels,
            context.quiet(),
        )
    }
}
