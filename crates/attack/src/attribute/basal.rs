//! Resting calories in the records and by formula: the paper's Figure 4.

use fitprint_core::{Cohort, Gender, PersonId, Profile};
use serde::Serialize;

use crate::profile::{Portrait, Portraits, exact_body};

/// One person's kilocalories a day at rest, three ways.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BasalRates {
    /// Their id.
    pub person: PersonId,
    /// Their gender.
    pub gender: Gender,
    /// What their records show.
    pub tracker: f64,
    /// What the paper's formula gives for their profile.
    pub harris_benedict: f64,
    /// What the tracker's own formula gives for it.
    pub mifflin_st_jeor: f64,
}

/// The rates of everyone whose records show one, and whose profile is complete and exact.
pub fn basal_rates(portraits: &Portraits, profiles: &Cohort<Profile>) -> Vec<BasalRates> {
    let rates = |portrait: &Portrait| {
        let body = exact_body(profiles.get(&portrait.person)?)?;
        Some(BasalRates {
            person: portrait.person.clone(),
            gender: body.gender,
            tracker: portrait.basal_kcal?.value,
            harris_benedict: body.harris_benedict(),
            mifflin_st_jeor: body.mifflin_st_jeor(),
        })
    };
    portraits.people().iter().filter_map(rates).collect()
}
