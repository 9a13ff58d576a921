//! Which of a release's people is the target.

use fitprint_core::{Cohort, Gender, PersonId, Recording, stats};
use serde::Serialize;

use super::{
    Portraits, ProfileAttack,
    description::{About, Description},
    portrait::{Measure, Portrait},
};
use crate::{Result, link::Link};

/// The least probability that known days leave to anyone, so that a description can overrule them.
const NEVER_CERTAIN: f64 = 1e-9;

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
        self.ranking(description, self.likelihoods(description).collect())
    }

    /// Ranks everyone against a description of one of them, and some `days` known to be theirs.
    ///
    /// `release` is the one that these portraits were read from. Whatever the days themselves
    /// give away of the target's body is left out of the description, so it does not count twice.
    ///
    /// # Errors
    /// As [`Link::run`], with the release as the known people.
    pub fn find_with_days(
        &self,
        description: &Description,
        days: &Recording,
        release: &Cohort<Recording>,
    ) -> Result<Ranking> {
        let target = Cohort::from_iter([("target".into(), days.clone())]);
        let seen = &ProfileAttack::default().run(&target)?.people[0];
        let mut weights = Vec::from_iter(self.likelihoods(&description.beyond(seen)));

        // Asking whose days these are needs no known days of anyone else.
        let linkage = Link { top: release.len(), ..Link::default() }.run(release, &target)?;
        let found = &linkage.matches[0].candidates;
        let by_days: Cohort<_> =
            found.iter().map(|it| (it.person.clone(), it.probability)).collect();
        let average = stats::mean(by_days.values());
        for (portrait, weight) in self.people.iter().zip(&mut weights) {
            *weight *=
                by_days.get(&portrait.person).unwrap_or(&average).max(NEVER_CERTAIN * average);
        }
        Ok(self.ranking(description, weights))
    }

    pub(super) fn likelihoods(&self, description: &Description) -> impl Iterator<Item = f64> {
        self.people.iter().map(|portrait| description.likelihood(&portrait.belief))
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

impl Description {
    /// What this says that a portrait of the same person does not.
    fn beyond(&self, seen: &Portrait) -> Self {
        let (no_height, no_rate) = (seen.height_cm.is_none(), seen.basal_kcal.is_none());
        Self {
            gender: self.gender.filter(|_| no_height || no_rate),
            height_cm: self.height_cm.filter(|_| no_height),
            weight_kg: self.weight_kg.filter(|_| no_rate),
            age: self.age.filter(|_| no_rate),
        }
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
