use fitprint_core::{Error, Model, Result, Table, stats};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{
    calibration::{Calibration, Evidence},
    gallery::Gallery,
};

/// The known people, as a [`TemplateMatcher`](super::TemplateMatcher) fitted them.
///
/// As a [`Model`] it takes each row by itself, to be of someone known.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Templates {
    pub(super) columns: usize,
    pub(super) class_count: usize,
    /// The class of each person in the gallery.
    pub(super) classes: Vec<usize>,
    pub(super) gallery: Gallery,
    pub(super) calibration: Calibration,
}

/// Who a probe may be. The probabilities sum to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Posterior {
    /// Known people, likeliest first: all of up to 80, and of more, the 64 that a first pass kept.
    pub candidates: Vec<Candidate>,
    /// The probability that it is none of them.
    pub unknown: f64,
}

/// One known person who may be behind a probe.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// Their label.
    pub class: usize,
    /// The probability that it is them.
    pub probability: f64,
    /// The log likelihood ratio of them against a stranger, which compares across probes.
    pub score: f64,
}

impl Templates {
    /// Says who each probe is. A probe lists rows of `table` that belong to one person.
    ///
    /// `strangers` is the share of probes expected to be of nobody known, from 0 to below 1. Each
    /// probe is judged by itself, so several may turn out to be one person.
    ///
    /// # Errors
    /// If the table has other columns than in training or an infinite value, or `strangers` is out
    /// of range.
    ///
    /// # Panics
    /// If a probe lists a row that the table lacks.
    pub fn identify(
        &self,
        table: &Table,
        probes: &[Vec<usize>],
        strangers: f64,
    ) -> Result<Vec<Posterior>> {
        table.check_columns(self.columns)?;
        table.check_finite_or_missing()?;
        Error::check_setting(
            (0.0..1.0).contains(&strangers),
            "strangers",
            "at least 0 and below 1",
        )?;
        self.gallery.weigh(table, probes, |evidence| self.posterior(&evidence, strangers))
    }

    fn posterior(&self, evidence: &Evidence, strangers: f64) -> Posterior {
        let (scores, stranger_odds) = self.calibration.log_ratios(evidence, strangers);
        let mut shares: Vec<f64> = scores.iter().copied().chain([stranger_odds]).collect();
        stats::softmax(&mut shares);
        let candidate = |(at, &person): (usize, &usize)| Candidate {
            class: self.classes[person],
            probability: shares[at],
            score: scores[at],
        };
        let mut candidates: Vec<_> = evidence.people.iter().enumerate().map(candidate).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        Posterior { candidates, unknown: shares[scores.len()] }
    }
}

impl Model for Templates {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        let probes: Vec<_> = (0..table.rows()).map(|row| vec![row]).collect();
        let mut probabilities = Array2::zeros((table.rows(), self.class_count));
        for (row, posterior) in self.identify(table, &probes, 0.0)?.into_iter().enumerate() {
            for candidate in posterior.candidates {
                probabilities[[row, candidate.class]] = candidate.probability;
            }
        }
        Ok(probabilities)
    }
}
