use std::ops::Range;

use fitprint_core::Table;

use super::{Growth, Node, Tree};
use crate::split::{Example, Split};

/// A tree whose leaves are yet to be filled, and which can be pruned.
///
/// Pruning leaves every node in its place, so that learners can keep lists of facts by node.
pub(crate) type Draft = Tree<()>;

impl Draft {
    /// Splits `examples` for as long as `choose` finds a split, and gives each node's part of them.
    pub(crate) fn split(
        table: &Table,
        examples: &mut [Example],
        mut choose: impl FnMut(&[Example]) -> Option<Split>,
    ) -> (Self, Vec<Range<usize>>) {
        let whole = 0..examples.len();
        let (mut parts, mut spare) = (vec![whole.clone()], Vec::new());
        let draft = Self::grow(whole, |part| {
            let Some(split) = choose(&examples[part.clone()]) else { return Growth::Leaf(()) };
            let sides = split.divide_part(table, examples, part, &mut spare);
            parts.extend_from_slice(&sides);
            Growth::Fork(split, sides)
        });
        (draft, parts)
    }

    /// The number of nodes, pruned ones included.
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// A node's test and its children, unless it is a leaf.
    pub(crate) fn fork(&self, node: usize) -> Option<(Split, [usize; 2])> {
        let Node::Fork(split, left) = self.nodes[node] else { return None };
        Some((split, [left as usize, left as usize + 1]))
    }

    pub(crate) fn make_leaf(&mut self, node: usize) {
        self.nodes[node] = Node::Leaf(());
    }

    /// Puts the subtree at `child` in the place of its parent.
    pub(crate) fn raise(&mut self, child: usize, parent: usize) {
        self.nodes[parent] = self.nodes[child].clone();
    }

    /// Sends `examples` down from `top`, and calls `visit` with each node and those that reach it.
    pub(crate) fn walk(
        &self,
        top: usize,
        table: &Table,
        examples: &mut [Example],
        mut visit: impl FnMut(usize, &[Example]),
    ) {
        let (mut waiting, mut spare) = (vec![(top, examples)], Vec::new());
        while let Some((node, examples)) = waiting.pop() {
            visit(node, examples);
            if let Some((split, children)) = self.fork(node) {
                waiting.extend(children.into_iter().zip(split.divide(table, examples, &mut spare)));
            }
        }
    }

    /// For each node, the sum of `cost` over the leaves below it.
    pub(crate) fn leaf_sums(&self, cost: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.len()];
        for node in (0..self.len()).rev() {
            sums[node] = self
                .fork(node)
                .map_or_else(|| cost(node), |(_, [left, right])| sums[left] + sums[right]);
        }
        sums
    }

    /// Prunes to the smallest of the subtrees whose leaves have the least total `cost`.
    pub(crate) fn prune(&mut self, cost: impl Fn(usize) -> f64) {
        let mut least: Vec<f64> = (0..self.len()).map(cost).collect();
        for node in (0..self.len()).rev() {
            match self.fork(node).map(|(_, [left, right])| least[left] + least[right]) {
                Some(as_fork) if as_fork < least[node] => least[node] = as_fork,
                _ => self.make_leaf(node),
            }
        }
    }

    /// The finished tree, without the pruned nodes.
    pub(crate) fn finish<L>(&self, mut leaf: impl FnMut(usize) -> L) -> Tree<L> {
        Tree::grow(0, |node| match self.fork(node) {
            Some((split, children)) => Growth::Fork(split, children),
            None => Growth::Leaf(leaf(node)),
        })
    }
}
