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
//!
//! A learner is a struct of settings whose `Default` is WEKA's, and `fit` gives a separate model.
//! [`Classifier`] names the twenty that Khan et al. (2020) compare, to be chosen at run time.
//!
//! | Family | Learners |
//! |---|---|
//! | Randomised trees | [`RandomForest`], [`RandomTree`], [`ExtraTrees`] |
//! | Pruned trees | [`J48`], [`RepTree`] |
//! | Model trees | [`Lmt`], [`ViaRegression`] |
//! | Rules and tables | [`Part`], [`JRip`], [`DecisionTable`] |
//! | Boosted stumps | [`LogitBoost`], [`IterativeOptimizer`] |
//! | Linear | [`Logistic`], [`SimpleLogistic`], [`LinearSvm`], [`Smo`] |
//! | Neighbours | [`IBk`], [`KStar`] |
//! | Bayesian | [`NaiveBayes`], [`BayesNet`] |
//! | Neural | [`Mlp`] |
//!
//! The features `linfa` and `smartcore` add bridges to those libraries. For telling many people
//! apart from a few rows each, there is the [`TemplateMatcher`].

mod binned;
mod boosting;
mod catalogue;
mod forest;
pub mod histograms;
mod lazy;
mod linear;
#[cfg(feature = "linfa")]
pub mod linfa;
mod matcher;
mod model_trees;
mod naive_bayes;
mod numeric;
mod perceptron;
mod predict;
mod pruned;
mod rules;
#[cfg(feature = "smartcore")]
pub mod smartcore;
mod split;
mod training;
mod tree;

pub use binned::{BayesNet, DecisionTable, LookupTable, Network};
pub use boosting::{BoostedStumps, IterativeOptimizer, LogitBoost};
pub use catalogue::{Classifier, Fitted};
pub use forest::{ExtraTrees, Features, Forest, Limits, RandomForest, RandomTree, Sample};
pub use lazy::{IBk, KStar, KStarModel, Neighbours};
pub use linear::{LinearModel, LinearSvm, Logistic, SimpleLogistic, Smo};
pub use matcher::{Candidate, ConstantColumn, Posterior, TemplateMatcher, Templates};
pub use model_trees::{Lmt, LogisticTree, RegressionTrees, ViaRegression};
pub use naive_bayes::{Gaussians, NaiveBayes};
pub use perceptron::{Mlp, Perceptron};
pub use pruned::{DecisionTree, J48, RepTree};
pub use rules::{JRip, Part, RuleList};
