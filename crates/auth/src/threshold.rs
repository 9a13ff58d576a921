//! Thresholds from enrolment data alone.

use std::fmt;

use fitprint_core::stats;
use fitprint_models_classic::histograms::Smoothed;
use serde::Serialize;

use crate::{Template, panel::Panel};

/// Fewer people are too few kinds of stranger to measure a rate on, however many their windows.
const FEWEST_PEOPLE: usize = 4;
/// A rate is measured only on enough claims to expect this many false matches.
const FEWEST_MATCHES: f64 = 3.0;

/// The least score that is accepted, and what it rests on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Threshold {
    /// The score. Infinite if nothing is accepted.
    pub score: f64,
    /// The false match rate that it is set for.
    pub false_match_rate: f64,
    /// How well the enrolment data supports that rate.
    pub support: Support,
    /// The number of strangers' claims that were rehearsed.
    pub claims: usize,
}

/// How well the enrolment data supports a false match rate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    /// At most that share of the rehearsed claims reach the threshold.
    Measured,
    /// Too few claims could be rehearsed, so the threshold errs toward rejecting. It is above them
    /// all, and at least `ln(1 / rate)`, which a true log likelihood ratio reaches at no higher rate.
    TooLittleData,
    /// There is no second person to compare with, so nothing is accepted.
    Alone,
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { score, false_match_rate: rate, claims, .. } = self;
        match self.support {
            Support::Measured => write!(
                f,
                "threshold {score:.2}, for a false match rate of {rate} in {claims} rehearsed claims"
            ),
            Support::TooLittleData => write!(
                f,
                "too little data to support a false match rate of {rate}, so the threshold of \
                 {score:.2} errs toward rejecting; enrol more people or more days"
            ),
            Support::Alone => f.write_str(
                "too few people are enrolled: it takes two to compare, so every claim is rejected",
            ),
        }
    }
}

/// The scores that strangers get. Each member in turn leaves the panel, and then claims to be
/// each of the others with each of the windows in their template.
#[derive(Debug, Clone)]
pub(crate) struct Rehearsal {
    /// Ascending.
    scores: Vec<f64>,
    people: usize,
}

impl Rehearsal {
    pub(crate) fn new(templates: &[&Template], smoothed: &[Smoothed]) -> Self {
        let mut scores = Vec::new();
        for (stranger, template) in templates.iter().enumerate() {
            let others = Panel::new(smoothed[..stranger].iter().chain(&smoothed[stranger + 1..]));
            for hearing in template.0.windows.iter().map(|window| others.hear(window)) {
                // A claim with no evidence is never judged, so it must not water the rate down.
                let judged =
                    hearing.evidence.iter().enumerate().filter(|(_, evidence)| **evidence != 0.0);
                scores.extend(judged.map(|(seat, &evidence)| hearing.score(evidence, Some(seat))));
            }
        }
        stats::sort(&mut scores);
        Self { scores, people: templates.len() }
    }

    pub(crate) fn threshold(&self, false_match_rate: f64) -> Threshold {
        let claims = self.scores.len();
        let matches = false_match_rate * claims as f64;
        let above =
            |rank: usize| self.scores.iter().nth_back(rank).map_or(0.0, |score| score.next_up());
        let (score, support) = if self.people < 2 {
            (f64::INFINITY, Support::Alone)
        } else if self.people < FEWEST_PEOPLE || matches < FEWEST_MATCHES {
            // Of two people, whichever is nearer to a stranger has only one rival to outdo.
            let caution = if self.people == 2 { 1.5 } else { 1.0 };
            (above(0).max(-caution * false_match_rate.ln()), Support::TooLittleData)
        } else {
            (above(matches as usize), Support::Measured)
        };
        Threshold { score, false_match_rate, support, claims }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Scores of 0, 0.01 and so on.
    fn threshold(people: usize, claims: u16, rate: f64) -> (f64, Support) {
        let scores = (0..claims).map(|claim| f64::from(claim) / 100.0).collect();
        let Threshold { score, support, .. } = Rehearsal { scores, people }.threshold(rate);
        (score, support)
    }

    #[test]
    fn four_of_four_hundred_claims_pass_at_one_percent() {
        assert_eq!(threshold(5, 400, 0.01), (3.95f64.next_up(), Support::Measured));
    }

    #[test]
    fn too_little_data_errs_toward_rejecting() {
        assert_eq!(threshold(5, 200, 0.01), (-(0.01f64.ln()), Support::TooLittleData));
        assert_eq!(threshold(3, 600, 0.01), (5.99f64.next_up(), Support::TooLittleData));
        assert_eq!(threshold(2, 40, 0.01), (-1.5 * 0.01f64.ln(), Support::TooLittleData));
        assert_eq!(threshold(1, 0, 0.01), (f64::INFINITY, Support::Alone));
    }
}
