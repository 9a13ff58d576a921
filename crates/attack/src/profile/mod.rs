//! Reads each person's body off their records, with no training data.
//!
//! A Fitbit computes distance from its wearer's height, and calories from their resting rate
//! ([`fitprint_core::body`]). Both constants can be read back. With what is known of the
//! [`Population`], they give weight and gender too. Records that do not follow those rules get
//! no answer or a wide interval, and a [`Finding`] says which.
//!
//! ```
//! use fitprint_attack::profile::ProfileAttack;
//!
//! let simulated = fitprint_ingest::Simulator::default().run()?;
//! let portraits = ProfileAttack::default().run(&simulated.cohort)?;
//!
//! let ranking = portraits.find(&"male, about 180 cm, about 75 kg".parse()?);
//! println!("The likeliest is {}", ranking.candidates[0].person);
//!
//! let scores = portraits.score(&simulated.profiles)?;
//! assert!(scores.height_cm.mean_error.unwrap() < 2.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod belief;
mod clue;
mod cluster;
mod company;
mod description;
mod floor;
mod lattice;
mod ledger;
mod population;
mod portrait;
mod ranking;
mod scores;
mod stride;
pub mod table;
#[cfg(test)]
mod tests;
mod wording;

use fitprint_core::{Cohort, Context, Profile, Recording};
use rayon::prelude::*;
use serde::Serialize;

pub(crate) use self::scores::exact_body;
pub use self::{
    clue::Finding,
    description::{About, Description},
    population::{Group, Population},
    portrait::{Measure, Portrait},
    ranking::{Candidate, Ranking},
    scores::{Accuracy, Scores},
};
use self::{clue::Signs, company::Company, ledger::Ledger};
use crate::Result;

/// Estimates height, resting rate, weight and gender from daily or finer records.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ProfileAttack {
    /// What the attacker believes of people in general.
    pub population: Population,
    /// What the attacker knows of each id. Only ages and genders are used.
    pub knows: Cohort<Profile>,
}

/// What a release gives away about each of its people.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Portraits {
    people: Vec<Portrait>,
    #[serde(skip)]
    population: Population,
}

impl ProfileAttack {
    /// Reads everyone in a release.
    ///
    /// Give it the whole release: a stride or floor that was made common shows only in company,
    /// and so does a Fitbit's formula in strides that come without calories.
    ///
    /// # Errors
    /// If the population is impossible, a known age is no age, or a recording spans decades.
    pub fn run(&self, release: &Cohort<Recording>) -> Result<Portraits> {
        self.run_with(release, Context::default())
    }

    /// As [`run`](Self::run), reporting progress. Nothing is drawn at random.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(&self, release: &Cohort<Recording>, context: Context) -> Result<Portraits> {
        self.population.check()?;
        let progress = context.start("reading bodies", release.len());
        let signs: Vec<_> = (release.ids(), release.values())
            .into_par_iter()
            .map(|(person, recording)| Ok(Signs::of(&Ledger::of(person, recording)?)))
            .inspect(|_| progress.advance())
            .collect::<Result<_>>()?;

        let people = (release.ids(), &signs, Company::of(&signs))
            .into_par_iter()
            .map(|(person, signs, company)| {
                let known = self.knows.get(person).copied().unwrap_or_default();
                let prior = self.population.knowing(&known)?.belief();
                Ok(Portrait::new(person.clone(), &signs.clues(company), prior, known.gender))
            })
            .collect::<Result<_>>()?;
        Ok(Portraits { people, population: self.population })
    }
}

impl Portraits {
    /// Everyone's portrait, in the order of their ids.
    pub fn people(&self) -> &[Portrait] {
        &self.people
    }

    /// One person's portrait.
    pub fn get(&self, person: impl AsRef<str>) -> Option<&Portrait> {
        let by_id = |portrait: &Portrait| portrait.person.as_str().cmp(person.as_ref());
        self.people.binary_search_by(by_id).ok().map(|at| &self.people[at])
    }
}
