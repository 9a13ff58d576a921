//! PART (Frank and Witten 1998).

use std::{cmp::Reverse, ops::Range};

use fitprint_core::{Context, Error, Labels, Learner, Result, Table};
use serde::{Deserialize, Serialize};

use super::{Condition, Rule, RuleList};
use crate::{
    pruned::Pessimism,
    split::{Bits, Census, Example, Ranked, Split, Splitter},
    training,
};

/// Rules from partial C4.5 trees: each is a wide leaf of a tree on the rows not yet covered.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The confidence of the error estimate, up to 0.5; less prunes more: 0.25.
    pub confidence: f64,
    /// The fewest rows in a leaf: 2.
    pub min_leaf: u32,
}

impl Default for Part {
    fn default() -> Self {
        Self { confidence: 0.25, min_leaf: 2 }
    }
}

impl Learner for Part {
    type Model = RuleList;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<RuleList> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.min_leaf > 0, "min_leaf", "at least 1")?;
        let (columns, bits) = (Ranked::columns(table), Bits::up_to(table.rows()));
        let mut grower = PartialTrees {
            table,
            bits: &bits,
            pessimism: Pessimism::new(self.confidence)?,
            splitter: Splitter::new(&columns, &bits, labels.classes(), self.min_leaf),
            census: Census::new(labels.classes()),
            examples: Example::all(labels),
            spare: Vec::new(),
        };
        Ok(RuleList::new(std::iter::from_fn(|| grower.next_rule()), table, labels))
    }
}

/// A fork on the way from the root to the node being expanded.
struct Fork {
    split: Split,
    /// Whether the left side is the purer, which is expanded first.
    left_first: bool,
    /// The examples of the side expanded first, and of the other.
    sides: [Range<usize>; 2],
    /// The errors expected of the first side, once it has become a leaf.
    first_leaf: Option<f64>,
}

const FIRST: usize = 0;
const SECOND: usize = 1;

impl Fork {
    fn condition(&self, side: usize) -> Condition {
        Condition { split: self.split, left: (side == FIRST) == self.left_first }
    }
}

struct PartialTrees<'a> {
    table: &'a Table,
    bits: &'a Bits,
    pessimism: Pessimism,
    splitter: Splitter<'a>,
    census: Census,
    /// Those that no rule covers yet.
    examples: Vec<Example>,
    spare: Vec<Example>,
}

impl PartialTrees<'_> {
    /// The next rule, whose rows are set aside, until the rest are best left as one leaf.
    fn next_rule(&mut self) -> Option<Rule> {
        let path = self.expand()?;
        // The leaves are the sides that were finished first, and the last fork's other side.
        let finished = (0..path.len()).filter(|&depth| path[depth].first_leaf.is_some());
        let leaves = finished.map(|depth| (depth, FIRST)).chain([(path.len() - 1, SECOND)]);
        let rows = |&(depth, side): &(usize, usize)| path[depth].sides[side].clone();
        // Of equally wide leaves, the leftmost, whose rows come first.
        let widest @ (depth, side) =
            leaves.min_by_key(|leaf| (Reverse(rows(leaf).len()), rows(leaf).start))?;
        self.examples.drain(rows(&widest));
        let above = path[..depth]
            .iter()
            .map(|fork| fork.condition(if fork.first_leaf.is_some() { SECOND } else { FIRST }));
        Some(Rule(above.chain([path[depth].condition(side)]).collect()))
    }

    /// Expands the purer side first, and prunes on the way back, until a fork of two leaves
    /// survives. Gives the path to it, or `None` if the whole tree is pruned.
    fn expand(&mut self) -> Option<Vec<Fork>> {
        let (mut path, mut part) = (Vec::new(), 0..self.examples.len());
        loop {
            while let Some(split) = self.splitter.by_gain_ratio(&self.examples[part.clone()]) {
                let fork = self.fork(split, part);
                part = fork.sides[FIRST].clone();
                path.push(fork);
            }
            let mut errors = self.as_leaf(part);
            part = loop {
                let Fork { sides: [first, second], first_leaf, .. } = path.last_mut()?;
                let Some(first_errors) = *first_leaf else {
                    *first_leaf = Some(errors);
                    break second.clone();
                };
                let as_leaf =
                    self.as_leaf(first.start.min(second.start)..first.end.max(second.end));
                if as_leaf > first_errors + errors + Pessimism::SLACK {
                    return Some(path);
                }
                errors = as_leaf;
                path.pop();
            };
        }
    }

    fn fork(&mut self, split: Split, part: Range<usize>) -> Fork {
        let [left, right] =
            split.divide_part(self.table, &mut self.examples, part, &mut self.spare);
        let mut entropy = |side: &Range<usize>| {
            self.bits.to_tell(self.census.count(&self.examples[side.clone()])) / side.len() as f64
        };
        let left_first = entropy(&left) <= entropy(&right) + 1e-6;
        let sides = if left_first { [left, right] } else { [right, left] };
        Fork { split, left_first, sides, first_leaf: None }
    }

    fn as_leaf(&mut self, part: Range<usize>) -> f64 {
        self.pessimism.errors(self.census.count(&self.examples[part]))
    }
}
