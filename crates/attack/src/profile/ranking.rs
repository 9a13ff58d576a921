//! Which of a release's people is the target.

use fitprint_core::{Gender, PersonId, stats};
use serde::Serialize;

use super::{
    Portraits,
    description::{About, Description},
    portrait::{Measure, Portrait},
};

/// Everyone in a release, the likeliest to be the target first.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Ranking {
    /// The target, with the tolerances that were used.
    pub description: Description,
    /// The people. Equals come in the order of their ids.
    pub candidates: Vec<Candidate>,
}

/// One person's place in a [`Ranking`].
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Candidate {
    /// Their id in the release.
    pub person: PersonId,
    /// The probability that they are the target, if the target is in the release.
    pub probability: f64,
    /// Whether nothing read from their records rules them out, within the tolerances.
    pub fits: bool,
}

impl Portraits {
    /// Ranks everyone against a description of one of them.
    pub fn find(&self, description: &Description) -> Ranking {
        self.ranking(description, self.likelihoods(description))
    }

    pub(super) fn likelihoods(&self, description: &Description) -> Vec<f64> {
        self.people.iter().map(|portrait| description.likelihood(&portrait.belief)).collect()
    }

    fn ranking(&self, description: &Description, mut weights: Vec<f64>) -> Ranking {
        stats::normalise(&mut weights);
        let candidate = |(portrait, probability): (&Portrait, f64)| Candidate {
            person: portrait.person.clone(),
            probability,
            fits: portrait.fits(description),
        };
        let mut candidates: Vec<_> = self.people.iter().zip(weights).map(candidate).collect();
        candidates.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Ranking { description: *description, candidates }
    }
}

impl Portrait {
    fn fits(&self, description: &Description) -> bool {
        let overlap = |measure: Option<Measure>, about: Option<About>| {
            measure.zip(about).is_none_or(|(measure, About { value, tolerance })| {
                measure.low <= value + tolerance && value - tolerance <= measure.high
            })
        };
        let possible = |gender: Gender| self.belief.probability_of(gender) >= 0.025;
        description.gender.is_none_or(possible)
            && overlap(self.height_cm, description.height_cm)
            && overlap(self.weight_kg, description.weight_kg)
    }
}
