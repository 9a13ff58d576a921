use super::grower::Site;
use crate::split::{Bits, Ranked};

/// The grid's cells, which divide a node's range of ranks evenly.
const CELLS: usize = 32;

/// What the grid shows of a column.
pub(super) enum Verdict {
    Constant,
    /// The best gain of a cut between two cells.
    Gain(f64),
    /// Only the full search can tell.
    Undecided,
}

/// Estimates a column's best gain from counts on a coarse grid, which needs no sorting.
#[derive(Debug, Default)]
pub(super) struct Screen {
    /// Whether the node has enough rows for each class to make the grid cheaper than sorting.
    pays: bool,
    /// For each example: its class's place among those present, and its rank in the column.
    classes: Vec<u32>,
    ranks: Vec<u32>,
    /// For each class present, its weight in each cell.
    weights: Vec<[u32; CELLS]>,
}

impl Screen {
    pub(super) fn enter(&mut self, site: &Site<'_>) {
        let present = site.census.present().len();
        self.pays = site.examples.len() >= 8 + 6 * present;
        if self.pays {
            self.classes.clear();
            for (run, class) in site.runs().zip(0..) {
                self.classes.resize(self.classes.len() + run.len(), class);
            }
            self.ranks.resize(site.examples.len(), 0);
            self.weights.resize(present, [0; CELLS]);
        }
    }

    pub(super) fn judge(&mut self, site: &Site<'_>, column: &Ranked) -> Verdict {
        if !self.pays {
            return Verdict::Undecided;
        }
        let (ranks, mut low, mut high) = (column.ranks(), u32::MAX, 0);
        for (rank, example) in self.ranks.iter_mut().zip(site.examples) {
            *rank = ranks[example.row()];
            (low, high) = (low.min(*rank), high.max(*rank));
        }
        if low == high {
            return Verdict::Constant;
        }
        if high == column.missing() {
            return Verdict::Undecided;
        }
        let cells_per_rank = ((CELLS as u64) << 32) / u64::from(high - low + 1);
        self.weights.fill([0; CELLS]);
        for ((rank, &class), example) in self.ranks.iter().zip(&self.classes).zip(site.examples) {
            let cell = (u64::from(rank - low) * cells_per_rank) >> 32;
            self.weights[class as usize][cell as usize % CELLS] += example.weight;
        }
        self.best_gain(site).map_or(Verdict::Undecided, Verdict::Gain)
    }

    fn best_gain(&self, site: &Site<'_>) -> Option<f64> {
        let (mut left, mut terms) = ([0; CELLS], [0; CELLS]);
        for (weights, &class) in self.weights.iter().zip(site.census.present()) {
            let (all, mut sent) = (site.census.of(class), 0);
            for cell in 0..CELLS {
                sent += weights[cell];
                left[cell] += sent;
                terms[cell] += site.bits.terms([sent, all - sent]);
            }
        }
        let cuts = left.into_iter().map(|left| [left, site.census.total() - left]).zip(terms);
        let allowed = cuts.filter(|&([left, right], _)| left.min(right) >= site.min_leaf);
        let least = allowed.map(|(sides, terms)| site.bits.terms(sides) - terms).min()?;
        Some(site.entropy - Bits::from_fixed(least))
    }
}
