//! The one binary tree that every tree learner builds. They differ in what a leaf holds.

mod draft;
mod shares;

use serde::{Deserialize, Serialize};

pub(crate) use draft::Draft;
pub(crate) use shares::Shares;

use crate::split::Split;

/// Nodes in one list, the root first and each parent before its children.
///
/// Nothing here recurses, since a tree can be as deep as its table is long.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Tree<L> {
    nodes: Vec<Node<L>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Node<L> {
    /// A test, and the place of its left child. The right child comes next.
    Fork(Split, u32),
    Leaf(L),
}

/// What a learner makes of the part `P` of its data that has reached a node.
pub(crate) enum Growth<P, L> {
    Fork(Split, [P; 2]),
    Leaf(L),
}

impl<L> Tree<L> {
    /// Grows a tree from the `whole` of the data, depth first, so that a node's rows stay in cache
    /// for its children. Each fork's children take the next two places in the list.
    pub(crate) fn grow<P>(whole: P, mut decide: impl FnMut(P) -> Growth<P, L>) -> Self {
        let undecided = || Node::Fork(Split::new(0, 0.0), 0);
        let (mut nodes, mut waiting) = (vec![undecided()], vec![(0, whole)]);
        while let Some((place, part)) = waiting.pop() {
            nodes[place] = match decide(part) {
                Growth::Leaf(leaf) => Node::Leaf(leaf),
                Growth::Fork(split, [left, right]) => {
                    let next = nodes.len();
                    nodes.extend([undecided(), undecided()]);
                    waiting.extend([(next + 1, right), (next, left)]);
                    Node::Fork(split, next as u32)
                }
            };
        }
        nodes.shrink_to_fit();
        Self { nodes }
    }

    /// The number of leaves.
    pub(crate) fn leaves(&self) -> usize {
        self.nodes.len().div_ceil(2)
    }

    /// The leaf that a row reaches.
    pub(crate) fn leaf(&self, row: &[f64]) -> &L {
        let mut node = 0;
        loop {
            match &self.nodes[node] {
                Node::Fork(split, left) => {
                    node = *left as usize + usize::from(!split.sends_left(row));
                }
                Node::Leaf(leaf) => return leaf,
            }
        }
    }

    /// Calls `arrive` with each row's tag and leaf, and leaves `rows` empty.
    ///
    /// All rows descend a level together, so that the processor need not wait for each test.
    pub(crate) fn route<'a>(
        &'a self,
        rows: &mut Vec<Descent<'_>>,
        mut arrive: impl FnMut(usize, &'a L),
    ) {
        while !rows.is_empty() {
            rows.retain_mut(|row| match &self.nodes[row.node as usize] {
                Node::Fork(split, left) => {
                    row.node = left + u32::from(!split.sends_left(row.values));
                    true
                }
                Node::Leaf(leaf) => {
                    arrive(row.tag as usize, leaf);
                    false
                }
            });
        }
    }
}

/// A row on its way down a tree.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Descent<'a> {
    values: &'a [f64],
    tag: u32,
    node: u32,
}

impl<'a> Descent<'a> {
    /// A row at the root, with a tag to know it by when it arrives.
    pub(crate) fn new(tag: usize, values: &'a [f64]) -> Self {
        Self { values, tag: tag as u32, node: 0 }
    }
}
