//! The tables and figures of Kazlouski, Marchioro and Markatos (2022), from the attacks' results.

mod figures;
mod tables;

pub use figures::{basal_calories, by_channels, by_size, decision_regions};
pub use tables::{anonymity_groups, data_sets, inference};
