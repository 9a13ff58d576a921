//! CART's cost-complexity pruning (Breiman, Friedman, Olshen and Stone 1984).

use crate::tree::Draft;

/// A tree, and what each node would get wrong as a leaf.
pub(super) struct Graded {
    pub(super) draft: Draft,
    /// As a share of all rows that the tree was grown on.
    pub(super) training_errors: Vec<f64>,
    /// As a number of held-out rows.
    pub(super) held_out_errors: Vec<f64>,
}

impl Graded {
    /// The best subtree if each leaf costs `price` beside its errors.
    fn pruned(&self, price: f64) -> Draft {
        let mut draft = self.draft.clone();
        // The excess settles ties for the smaller tree, whatever the rounding.
        draft.prune(|node| self.training_errors[node] + price + 1e-12);
        draft
    }

    /// The prices at which the best subtree changes, ascending from zero.
    fn prices(&self) -> Vec<f64> {
        let next = |&price: &f64| {
            let draft = self.pruned(price);
            draft.fork(0)?;
            let errors = draft.leaf_sums(|node| self.training_errors[node]);
            let leaves = draft.leaf_sums(|_| 1.0);
            let forks = (0..draft.len()).filter(|&node| draft.fork(node).is_some());
            let prices = forks
                .map(|node| (self.training_errors[node] - errors[node]) / (leaves[node] - 1.0));
            prices.reduce(f64::min)
        };
        std::iter::successors(Some(0.0), next).collect()
    }

    /// Prunes at the price at which the `folds`' trees get fewest held-out rows wrong.
    pub(super) fn validated(&self, folds: &[Self]) -> Draft {
        let prices = self.prices();
        let within_each = prices.windows(2).map(|ends| (ends[0] * ends[1]).sqrt());
        let errors = |price: f64| -> f64 {
            let of_fold =
                |fold: &Self| fold.pruned(price).leaf_sums(|node| fold.held_out_errors[node])[0];
            folds.iter().map(of_fold).sum()
        };
        // No split is worth a price of 1, which is every row wrong.
        let trials = within_each.chain([1.0]).rev().map(|price| (errors(price), price));
        self.pruned(trials.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, price)| price))
    }
}
