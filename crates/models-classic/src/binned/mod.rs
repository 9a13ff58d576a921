//! Classifiers that first cut each column into bins.

mod bayes_net;
mod bins;
mod cells;
mod decision_table;

pub use bayes_net::{BayesNet, Network};
pub use decision_table::{DecisionTable, LookupTable};
