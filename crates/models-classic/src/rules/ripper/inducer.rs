//! Growing and pruning one rule. Examples are of class 1 if positive, and 0 if not.

use fitprint_core::{Generator, Seed, Table};
use rand::seq::SliceRandom;

use super::JRip;
use crate::{
    rules::{Condition, Rule},
    split::{Example, Ranked, Sorter, Split, Tally, best_cut},
};

/// A number of rows, and how many of them are positive.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Count {
    pub(super) rows: u32,
    pub(super) positive: u32,
}

impl Count {
    pub(super) fn of<'a>(examples: impl IntoIterator<Item = &'a Example>) -> Self {
        examples.into_iter().fold(Self::default(), Self::with)
    }

    pub(super) fn with(self, example: &Example) -> Self {
        Self { rows: self.rows + 1, positive: self.positive + example.class }
    }

    pub(super) fn without(self, part: Self) -> Self {
        Self { rows: self.rows - part.rows, positive: self.positive - part.positive }
    }

    pub(super) fn negative(self) -> u32 {
        self.rows - self.positive
    }
}

/// What pruning makes the most of.
#[derive(Debug, Clone, Copy)]
pub(super) enum Pruning {
    /// The rule's own precision.
    Precision,
    /// The accuracy of the whole rule set.
    Accuracy,
}

pub(super) struct Inducer<'a> {
    table: &'a Table,
    columns: &'a [Ranked],
    settings: JRip,
    /// The logarithm of one more than each count.
    logs: Vec<f64>,
    generator: Generator,
    sorter: Sorter,
}

impl<'a> Inducer<'a> {
    pub(super) fn new(table: &'a Table, columns: &'a [Ranked], settings: JRip, seed: Seed) -> Self {
        let logs = (1..=table.rows() + 1).map(|count| (count as f64).log2()).collect();
        Self {
            table,
            columns,
            settings,
            logs,
            generator: seed.generator(),
            sorter: Sorter::default(),
        }
    }

    /// A stratified random division into examples to grow on and to prune on.
    pub(super) fn divide(&mut self, examples: Vec<Example>) -> (Vec<Example>, Vec<Example>) {
        let (mut growing, mut pruning) = (Vec::new(), Vec::new());
        let classes: (Vec<_>, Vec<_>) =
            examples.into_iter().partition(|example| example.class == 1);
        for mut class in <[_; 2]>::from(classes) {
            let held_out = class.len() / self.settings.folds;
            let (drawn, rest) = class.partial_shuffle(&mut self.generator, held_out);
            pruning.extend_from_slice(drawn);
            growing.extend_from_slice(rest);
        }
        (growing, pruning)
    }

    /// Adds the condition of greatest gain until the rule covers no negative example.
    pub(super) fn grow(&mut self, mut rule: Rule, mut examples: Vec<Example>) -> Rule {
        examples = rule.take(self.table, &mut examples);
        while let Some(condition) = self.best_condition(&examples) {
            self.narrow(&mut examples, condition);
            if Count::of(&examples).positive < self.settings.min_rows {
                break;
            }
            rule.0.push(condition);
        }
        rule
    }

    /// Drops as many final conditions as does most good on `examples`. The first always stays.
    pub(super) fn prune(&self, mut rule: Rule, mut examples: Vec<Example>, aim: Pruning) -> Rule {
        let worth = |count: Count| match aim {
            Pruning::Precision => f64::from(count.positive + 1) / f64::from(count.rows + 2),
            Pruning::Accuracy => f64::from(count.positive) - f64::from(count.negative()),
        };
        let (mut best, mut length) = (worth(Count::of(&examples)), rule.0.len());
        for (&condition, conditions) in rule.0.iter().zip(1..) {
            self.narrow(&mut examples, condition);
            let worth = worth(Count::of(&examples));
            if worth > best {
                (best, length) = (worth, conditions);
            }
        }
        rule.0.truncate(length);
        rule
    }

    fn narrow(&self, examples: &mut Vec<Example>, condition: Condition) {
        examples.retain(|example| condition.holds(self.table.row(example.row())));
    }

    fn best_condition(&mut self, examples: &[Example]) -> Option<Condition> {
        let all = Count::of(examples);
        if all.positive == 0 || all.negative() == 0 {
            return None;
        }
        let start = FoilGain { logs: &self.logs, examples, all, left: Count::default() };
        let (mut best, mut best_gain) = (None, 0.0);
        for (column, ranked) in self.columns.iter().enumerate() {
            let sorted = self.sorter.sort(ranked, examples);
            let Some(cut) = best_cut(sorted, start).filter(|cut| cut.score > best_gain) else {
                continue;
            };
            let on_left =
                Count::of(sorted[..cut.left].iter().map(|entry| &examples[entry.place()]));
            let split = Split::new(column, cut.threshold(ranked, sorted));
            (best, best_gain) =
                (Some(Condition { split, left: start.of(on_left) == cut.score }), cut.score);
        }
        best
    }
}

/// FOIL's information gain (Quinlan 1990), for whichever side of a cut has more.
#[derive(Clone, Copy)]
struct FoilGain<'a> {
    logs: &'a [f64],
    examples: &'a [Example],
    all: Count,
    left: Count,
}

impl FoilGain<'_> {
    fn of(&self, side: Count) -> f64 {
        let log_precision =
            |count: Count| self.logs[count.positive as usize] - self.logs[count.rows as usize];
        f64::from(side.positive) * (log_precision(side) - log_precision(self.all))
    }
}

impl Tally for FoilGain<'_> {
    fn move_left(&mut self, place: usize) {
        self.left = self.left.with(&self.examples[place]);
    }

    fn score(&self) -> Option<f64> {
        Some(self.of(self.left).max(self.of(self.all.without(self.left))))
    }
}
