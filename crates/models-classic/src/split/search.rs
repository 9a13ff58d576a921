use super::{Entry, Ranked};

/// Running sums that score a cut. All examples start on its right.
pub(crate) trait Tally {
    /// Moves the example at `place` to the left of the cut.
    fn move_left(&mut self, place: usize);

    /// How good the cut now is, greater being better, or `None` if it is not allowed.
    fn score(&self) -> Option<f64>;

    /// How much a cut must outscore an earlier one to count as better.
    fn margin(&self) -> f64 {
        0.0
    }
}

/// A place to cut sorted entries.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cut {
    /// How many of the entries lie to its left.
    pub(crate) left: usize,
    pub(crate) score: f64,
    /// How many cuts were allowed, this one included.
    pub(crate) candidates: usize,
}

impl Cut {
    /// The value halfway between the entries on either side.
    pub(crate) fn threshold(&self, column: &Ranked, sorted: &[Entry]) -> f64 {
        column.between(sorted[self.left - 1].rank(), sorted[self.left].rank())
    }
}

/// The best cut between two different ranks; of equally good ones, the first.
pub(crate) fn best_cut(sorted: &[Entry], mut tally: impl Tally) -> Option<Cut> {
    let mut best = Cut { left: 0, score: f64::NEG_INFINITY, candidates: 0 };
    let margin = tally.margin();
    for (pair, left) in sorted.windows(2).zip(1..) {
        tally.move_left(pair[0].place());
        if let Some(score) = tally.score() {
            // Selecting rather than branching: ties and new bests cannot be predicted.
            let differs = pair[0].rank() != pair[1].rank();
            let better = differs & (score - margin > best.score);
            best.candidates += usize::from(differs);
            best.left = std::hint::select_unpredictable(better, left, best.left);
            best.score = std::hint::select_unpredictable(better, score, best.score);
        }
    }
    (best.left > 0).then_some(best)
}
