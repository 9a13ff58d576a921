//! Classic classifiers: seeded, serialisable, and giving probabilities.
//!
//! ```
//! use fitprint_core::{Labels, Learner, Model, Table, ndarray::array};
//! use fitprint_models_classic::RandomForest;
//!
//! let days = Table::from(array![[3_100.0], [3_400.0], [9_800.0], [10_500.0]]);
//! let forest = RandomForest::default().fit(&days, &Labels::from(vec![0, 0, 1, 1]))?;
//! assert_eq!(forest.predict(&Table::from(array![[9_000.0]]))?, [1]);
//! # Ok::<(), fitprint_core::Error>(())
//! ```

mod catalogue;
mod forest;
mod matcher;
mod predict;
mod split;
mod tree;

pub use catalogue::Classifier;
pub use forest::{ExtraTrees, Features, Forest, Limits, RandomForest, RandomTree, Sample};
pub use matcher::{Candidate, ConstantColumn, Posterior, TemplateMatcher, Templates};
