use fitprint_core::{Error, Result};
use serde::Serialize;

/// The errors made by accepting every score from a threshold up.
///
/// For a claim of identity, they are the false match rate and the false non-match rate.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct OperatingPoint {
    /// The least score accepted; infinite where none is.
    pub threshold: f64,
    /// The share of negatives accepted.
    pub false_positive_rate: f64,
    /// The share of positives rejected.
    pub false_negative_rate: f64,
}

impl OperatingPoint {
    /// The share of positives accepted.
    pub fn true_positive_rate(self) -> f64 {
        1.0 - self.false_negative_rate
    }

    fn imbalance(self) -> f64 {
        self.false_negative_rate - self.false_positive_rate
    }
}

/// Where the two kinds of error are equally common.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct EqualError<Rate = f64> {
    /// The equal error rate (EER), interpolated between the operating points on either side.
    pub rate: Rate,
    /// The threshold of the nearer of those points.
    pub threshold: f64,
}

/// The trade-off between the two errors at every threshold: the ROC and DET curves.
///
/// ```
/// use fitprint_eval::Roc;
///
/// let roc = Roc::new(&[0.9, 0.8, 0.6, 0.3], &[0.7, 0.3, 0.2, 0.1])?;
/// assert_eq!(roc.auc(), 13.5 / 16.0); // The tie at 0.3 counts half.
/// assert_eq!((roc.equal_error().rate, roc.equal_error().threshold), (0.25, 0.6));
/// assert_eq!(roc.at_false_positive_rate(0.1).false_negative_rate, 0.5);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Roc {
    /// From accepting nothing to accepting everything.
    points: Vec<OperatingPoint>,
}

/// A score that stands for some number of positives or negatives.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Weighted {
    pub(crate) score: f64,
    pub(crate) positive: bool,
    pub(crate) weight: f64,
}

impl Roc {
    /// The curve of two lists of scores, where higher means positive.
    ///
    /// # Errors
    /// If a list is empty or a score is NaN.
    pub fn new(positives: &[f64], negatives: &[f64]) -> Result<Self> {
        let positives = positives.iter().map(|&score| (score, true));
        Self::from_labelled(positives.chain(negatives.iter().map(|&score| (score, false))))
    }

    /// The curve of scores that each come with whether they are a positive's.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn from_labelled(scores: impl IntoIterator<Item = (f64, bool)>) -> Result<Self> {
        let mut scores: Vec<(f64, bool)> = scores.into_iter().collect();
        if let Some(row) = scores.iter().position(|(score, _)| score.is_nan()) {
            return Err(Error::NotFinite { column: "score".into(), row, value: f64::NAN });
        }
        let positives = scores.iter().filter(|(_, positive)| *positive).count();
        Error::check_enough("positive (genuine) scores", 1, positives)?;
        Error::check_enough("negative (impostor) scores", 1, scores.len() - positives)?;
        scores.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let once = |&(score, positive): &(f64, bool)| Weighted { score, positive, weight: 1.0 };
        Ok(Self::from_descending(scores.iter().map(once)).expect("both kinds were counted"))
    }

    /// `None` unless both positives and negatives have weight.
    pub(crate) fn from_descending(scores: impl Iterator<Item = Weighted>) -> Option<Self> {
        let (mut positives, mut negatives) = (0.0, 0.0);
        let mut accepted = vec![(f64::INFINITY, positives, negatives)];
        let mut scores = scores.peekable();
        while let Some(Weighted { score, positive, weight }) = scores.next() {
            *(if positive { &mut positives } else { &mut negatives }) += weight;
            if scores.peek().is_none_or(|next| next.score != score) {
                accepted.push((score, positives, negatives));
            }
        }
        let rates = |(threshold, true_positives, false_positives)| OperatingPoint {
            threshold,
            false_positive_rate: false_positives / negatives,
            false_negative_rate: (positives - true_positives) / positives,
        };
        (positives > 0.0 && negatives > 0.0)
            .then(|| Self { points: accepted.into_iter().map(rates).collect() })
    }

    /// A point for accepting nothing, then one for each distinct score, descending.
    pub fn points(&self) -> &[OperatingPoint] {
        &self.points
    }

    /// The corners of the ROC curve, as false and true positive rates.
    pub fn curve(&self) -> Vec<(f64, f64)> {
        self.corners().map(|at| (at.false_positive_rate, at.true_positive_rate())).collect()
    }

    /// The corners of the detection error trade-off (DET), as false positive and negative rates.
    pub fn det_curve(&self) -> Vec<(f64, f64)> {
        self.corners().map(|at| (at.false_positive_rate, at.false_negative_rate)).collect()
    }

    /// The area under the ROC curve: the chance that a positive outscores a negative, ties half.
    pub fn auc(&self) -> f64 {
        let strip = |[a, b]: &[OperatingPoint; 2]| {
            let height = a.true_positive_rate().midpoint(b.true_positive_rate());
            (b.false_positive_rate - a.false_positive_rate) * height
        };
        self.points.array_windows().map(strip).sum()
    }

    /// Where the curve crosses the line of equal errors.
    pub fn equal_error(&self) -> EqualError {
        // The imbalance falls from 1 at the first point to -1 at the last.
        let crossed = self.points.partition_point(|point| point.imbalance() > 0.0);
        let (strict, lax) = (self.points[crossed - 1], self.points[crossed]);
        let share = strict.imbalance() / (strict.imbalance() - lax.imbalance());
        EqualError {
            rate: (1.0 - share) * strict.false_positive_rate + share * lax.false_positive_rate,
            threshold: if share < 0.5 { strict.threshold } else { lax.threshold },
        }
    }

    /// The lowest threshold whose false positive rate is at most `limit`.
    pub fn at_false_positive_rate(&self, limit: f64) -> OperatingPoint {
        self.last_where(|point| point.false_positive_rate <= limit)
    }

    /// The errors made by accepting scores of `threshold` or more.
    pub fn at_threshold(&self, threshold: f64) -> OperatingPoint {
        OperatingPoint { threshold, ..self.last_where(|point| point.threshold >= threshold) }
    }

    fn last_where(&self, holds: impl Fn(&OperatingPoint) -> bool) -> OperatingPoint {
        self.points[self.points.partition_point(holds).saturating_sub(1)]
    }

    /// The points, less those inside a level or upright stretch.
    fn corners(&self) -> impl Iterator<Item = OperatingPoint> {
        let turns = self.points.array_windows().filter_map(|&[before, point, after]| {
            let upright = before.false_positive_rate == after.false_positive_rate;
            let level = before.false_negative_rate == after.false_negative_rate;
            (!upright && !level).then_some(point)
        });
        std::iter::once(self.points[0]).chain(turns).chain(self.points.last().copied())
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use fitprint_core::{Seed, stats};
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_area_is_the_share_of_pairs_in_order() {
        let mut random = Seed(5).generator();
        for size in 1..40 {
            let mut draw = |from| -> Vec<f64> {
                (0..size).map(|_| f64::from(random.random_range(from..from + 6))).collect()
            };
            let (positives, negatives) = (draw(2), draw(0));
            let won = |p: f64, n: f64| f64::from(p > n) + f64::from(p == n) / 2.0;
            let pairs: Vec<f64> =
                positives.iter().flat_map(|&p| negatives.iter().map(move |&n| won(p, n))).collect();
            let auc = Roc::new(&positives, &negatives).unwrap().auc();
            assert_abs_diff_eq!(auc, stats::mean(&pairs), epsilon = 1e-12);
        }
    }

    #[test]
    fn the_equal_error_spans_perfect_useless_and_reversed_scores() {
        let rate = |p: &[f64], n: &[f64]| Roc::new(p, n).unwrap().equal_error().rate;
        assert_eq!(rate(&[2.0, 3.0], &[0.0, 1.0]), 0.0);
        assert_eq!(rate(&[0.0, -0.0], &[0.0; 5]), 0.5);
        assert_eq!(rate(&[0.0, 1.0], &[2.0, 3.0]), 1.0);
        // From (0, 1/2) to (1, 0) the errors meet at a third.
        assert_abs_diff_eq!(rate(&[2.0, 1.0], &[1.0]), 1.0 / 3.0);
    }

    #[test]
    fn curves_keep_their_corners_and_thresholds_include_their_score() {
        let roc = Roc::new(&[6.0, 5.0, 2.0, 1.0], &[4.0, 3.0, 1.0, 0.0]).unwrap();
        let corners = [(0.0, 0.0), (0.0, 0.5), (0.5, 0.5), (0.5, 0.75), (0.75, 1.0), (1.0, 1.0)];
        assert_eq!(roc.curve(), corners);
        assert_eq!(roc.det_curve(), corners.map(|(x, y)| (x, 1.0 - y)));
        let accepted = |threshold| roc.at_threshold(threshold).false_positive_rate;
        assert_eq!([9.0, 4.0, 3.5, -1.0].map(accepted), [0.0, 0.25, 0.25, 1.0]);
    }

    #[test]
    fn an_empty_side_and_nan_are_refused() {
        assert!(matches!(Roc::new(&[1.0], &[]), Err(Error::TooFew { .. })));
        assert!(matches!(Roc::new(&[1.0], &[f64::NAN]), Err(Error::NotFinite { row: 1, .. })));
    }
}
