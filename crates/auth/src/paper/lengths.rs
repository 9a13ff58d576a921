use fitprint_core::{Context, Estimate, Interval, Learner, stats};
use fitprint_eval::{Split, cross_validate_with};
use fitprint_windowing::{LengthSearch, Variation};
use rayon::prelude::*;
use serde::Serialize;

use super::Study;
use crate::{Error, Result};

/// Window lengths ranked in two ways: by the paper's measure of variation, and by validated error.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct LengthChoice {
    /// The paper's Table 1, best first.
    pub by_variation: Vec<Variation>,
    /// The accuracy of naming the wearer of later windows, best first; of equals, the shortest.
    pub by_validation: Vec<Scored>,
    /// Pearson's correlation, over the lengths, of the paper's merit and that accuracy, unless one
    /// of them never varies.
    pub correlation: Option<f64>,
}

/// A window length with the accuracy that it gave.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Scored {
    /// The length of a window.
    pub length: Interval,
    /// The share of later windows whose wearer was named.
    pub accuracy: Estimate,
}

impl LengthChoice {
    /// Whether both ways put the same length first.
    pub fn agree(&self) -> bool {
        let firsts = self.by_variation.first().zip(self.by_validation.first());
        firsts.is_some_and(|(varied, validated)| varied.length == validated.length)
    }
}

impl Study {
    /// Ranks the lengths of a search both ways. Call it on the [earlier half](Self::earlier_half)
    /// to keep the later one for testing.
    ///
    /// A length that leaves too few windows to train and test on is left out.
    ///
    /// # Errors
    /// If the learner fails.
    pub fn choose_length(
        &self,
        search: LengthSearch,
        learner: &impl Learner,
        context: Context<'_>,
    ) -> Result<LengthChoice> {
        let lengths = search.lengths(self.interval());
        let progress = context.start("window lengths", lengths.len());
        let mut by_validation: Vec<Scored> = lengths
            .into_par_iter()
            .map(|length| self.score_length(length, learner, context.quiet()))
            .inspect(|_| progress.advance())
            .filter(|scored| {
                !matches!(scored, Err(Error::Core(fitprint_core::Error::TooFew { .. })))
            })
            .collect::<Result<_>>()?;
        by_validation.sort_by(|a, b| b.accuracy.value.total_cmp(&a.accuracy.value));

        let by_variation = self.variation(search);
        let paired = |row: &Variation| {
            let scored = by_validation.iter().find(|scored| scored.length == row.length)?;
            Some((row.merit, scored.accuracy.value))
        };
        let (merits, accuracies): (Vec<_>, Vec<_>) = by_variation.iter().filter_map(paired).unzip();
        let correlation = Some(stats::correlation(&merits, &accuracies)).filter(|r| r.is_finite());
        Ok(LengthChoice { by_variation, by_validation, correlation })
    }

    /// Trains on each person's earlier half of windows of a length, and tests on the later.
    ///
    /// # Errors
    /// If the length is not a whole number of cells or leaves too few windows, or the learner fails.
    pub fn score_length(
        &self,
        length: Interval,
        learner: &impl Learner,
        context: Context<'_>,
    ) -> Result<Scored> {
        let windows = self.windows(length)?;
        let later = cross_validate_with(learner, &windows.examples(), Split::LATER_HALF, context)?;
        Ok(Scored { length, accuracy: later.accuracy() })
    }
}
