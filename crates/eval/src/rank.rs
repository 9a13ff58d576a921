/// Where the right answer stands among scored candidates.
///
/// Tied candidates share the credit, so the order in which they are listed never helps.
///
/// ```
/// use fitprint_eval::Rank;
///
/// let rank = Rank::of(&[0.4, 0.3, 0.3], 2);
/// assert_eq!([1, 2, 3].map(|top| rank.credit(top)), [0.0, 0.5, 1.0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rank {
    /// The number of candidates that scored higher.
    pub above: usize,
    /// The number of other candidates that scored the same.
    pub tied: usize,
}

impl Rank {
    /// The rank of the candidate at `truth`. Higher scores come first, and NaN last.
    ///
    /// # Panics
    /// If there is no such candidate.
    pub fn of(scores: &[f64], truth: usize) -> Self {
        let ordered = |score: f64| score.max(f64::NEG_INFINITY);
        let own = ordered(scores[truth]);
        Self {
            above: scores.iter().filter(|&&score| score > own).count(),
            tied: scores.iter().filter(|&&score| ordered(score) == own).count() - 1,
        }
    }

    /// The chance of being among the first `top` when ties are broken at random.
    pub fn credit(self, top: usize) -> f64 {
        (top.saturating_sub(self.above) as f64 / (self.tied + 1) as f64).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_scores_earn_chance_and_nan_never_wins() {
        assert_eq!(Rank::of(&[0.25; 4], 0).credit(1), 0.25);
        assert_eq!(Rank::of(&[f64::NAN; 4], 3).credit(2), 0.5);
        assert_eq!(Rank::of(&[f64::NAN, -9.0], 0), Rank { above: 1, tied: 0 });
    }
}
