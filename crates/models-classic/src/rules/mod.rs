//! Ordered lists of rules, of which the first that fits a row decides.

mod part;
mod ripper;

use fitprint_core::{Labels, Model, Result, Table};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

pub use part::Part;
pub use ripper::JRip;

use crate::{
    predict,
    split::{Census, Example, Split},
    tree::Shares,
};

/// One side of a split.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Condition {
    split: Split,
    left: bool,
}

impl Condition {
    fn holds(&self, row: &[f64]) -> bool {
        self.split.sends_left(row) == self.left
    }
}

/// Conditions that must all hold. With none, it covers every row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
struct Rule(Vec<Condition>);

impl Rule {
    fn covers(&self, row: &[f64]) -> bool {
        self.0.iter().all(|condition| condition.holds(row))
    }

    /// Takes the examples that the rule covers out of `examples`.
    fn take(&self, table: &Table, examples: &mut Vec<Example>) -> Vec<Example> {
        examples.extract_if(.., |example| self.covers(table.row(example.row()))).collect()
    }
}

/// Fitted rules. A class's probability is its share of the training rows that the first rule to
/// cover a row decided.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleList {
    columns: usize,
    classes: usize,
    rules: Vec<(Rule, Shares)>,
}

impl RuleList {
    /// Counts what each rule decides, up to a last that covers all. Rules that decide nothing go.
    fn new(rules: impl IntoIterator<Item = Rule>, table: &Table, labels: &Labels) -> Self {
        let (mut remaining, mut census) = (Example::all(labels), Census::new(labels.classes()));
        let with_shares = |rule: Rule| {
            let decided = rule.take(table, &mut remaining);
            (!decided.is_empty()).then(|| (rule, Shares::from(census.count(&decided))))
        };
        let mut rules: Vec<_> =
            rules.into_iter().chain([Rule::default()]).filter_map(with_shares).collect();
        if let Some((last, _)) = rules.last_mut() {
            *last = Rule::default();
        }
        Self { columns: table.columns(), classes: labels.classes(), rules }
    }

    /// The number of rules, counting the last, which covers every row.
    pub fn rules(&self) -> usize {
        self.rules.len()
    }
}

impl Model for RuleList {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.columns)?;
        Ok(predict::by_row(table.rows(), self.classes, |row, weights| {
            let row = table.row(row);
            if let Some((_, shares)) = self.rules.iter().find(|(rule, _)| rule.covers(row)) {
                shares.add_to(weights);
            }
        }))
    }
}
