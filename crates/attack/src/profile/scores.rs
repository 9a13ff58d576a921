//! How near the portraits come to the truth.

use fitprint_core::{Cohort, Estimate, Gender, Profile, body::Body, stats};
use fitprint_eval::{Rank, Tally};
use rayon::prelude::*;
use serde::Serialize;

use super::{
    Portraits,
    belief::Quantity,
    description::Description,
    portrait::{Measure, Portrait},
};
use crate::Result;

/// The most people who are searched for, so that scoring grows with the release and no faster.
const MAX_TARGETS: usize = 500;

/// Portraits scored against true profiles. What no profile states is not scored.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Scores {
    /// Height, in centimetres.
    pub height_cm: Accuracy,
    /// The resting rate, against that of Mifflin and St Jeor for the true body.
    pub basal_kcal: Accuracy,
    /// Weight, in kilograms.
    pub weight_kg: Accuracy,
    /// The share of genders that are right, of those the attacker was not told.
    /// No answer counts as wrong.
    pub gender: Option<Estimate>,
    /// The share of people who rank first against their own gender, height and weight, at the
    /// default tolerances. Of over 500 people, an evenly spaced 500 or fewer are tried.
    pub singled_out: Option<Estimate>,
    /// The same, when the description also has their age.
    pub singled_out_with_age: Option<Estimate>,
}

/// How well one quantity was estimated. The errors are over the people who got an answer.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Accuracy {
    /// The number of people whose true value is known.
    pub people: usize,
    /// How many of them got an answer.
    pub answered: usize,
    /// How many of those answers have the truth in their interval.
    pub covered: usize,
    /// The mean absolute error.
    pub mean_error: Option<f64>,
    /// The median absolute error.
    pub median_error: Option<f64>,
    /// The mean absolute error as a share of the truth.
    pub mean_relative_error: Option<f64>,
    /// The mean absolute error of answering the population's median for everyone.
    pub guessing_error: Option<f64>,
    /// The median width of the intervals.
    pub median_width: Option<f64>,
}

impl Accuracy {
    fn of(truths: &[(Option<Measure>, f64)], guess: f64) -> Self {
        let answers: Vec<_> = truths.iter().filter_map(|&(it, truth)| Some((it?, truth))).collect();
        let each = |of: &dyn Fn(Measure, f64) -> f64| {
            let values: Vec<_> = answers.iter().map(|&(answer, truth)| of(answer, truth)).collect();
            Some(values).filter(|values| !values.is_empty())
        };
        let mean = |values: Vec<f64>| stats::mean(&values);
        let median = |mut values: Vec<f64>| stats::median(&mut values);
        let error = |answer: Measure, truth: f64| (answer.value - truth).abs();
        Self {
            people: truths.len(),
            answered: answers.len(),
            covered: answers.iter().filter(|(answer, truth)| answer.contains(*truth)).count(),
            mean_error: each(&error).map(mean),
            median_error: each(&error).map(median),
            mean_relative_error: each(&|answer, truth| error(answer, truth) / truth).map(mean),
            guessing_error: each(&|_, truth| (guess - truth).abs()).map(mean),
            median_width: each(&|answer, _| answer.high - answer.low).map(median),
        }
    }
}

/// A portrait's place among the people, with the truth about its subject.
type Case<'a> = (usize, &'a Portrait, &'a Profile);

impl Portraits {
    /// Scores the portraits against the true profiles of the same ids.
    ///
    /// # Errors
    /// Only if a rate cannot be estimated from its tally, which is a fault of this crate.
    pub fn score(&self, truth: &Cohort<Profile>) -> Result<Scores> {
        let cases: Vec<Case> = (self.people.iter().enumerate())
            .filter_map(|(at, portrait)| Some((at, portrait, truth.get(&portrait.person)?)))
            .collect();
        let anyone = self.population.belief();
        let accuracy = |answer: fn(&Portrait) -> Option<Measure>,
                        truth: fn(&Profile) -> Option<f64>,
                        quantity: Quantity| {
            let known = cases.iter().filter_map(|case| Some((answer(case.1), truth(case.2)?)));
            Accuracy::of(&known.collect::<Vec<_>>(), anyone.quantiles(quantity, [0.5])[0])
        };
        Ok(Scores {
            height_cm: accuracy(|it| it.height_cm, |it| it.height_cm?.exact(), |it| it.height_cm),
            basal_kcal: accuracy(|it| it.basal_kcal, resting_rate, Body::mifflin_st_jeor),
            weight_kg: accuracy(|it| it.weight_kg, |it| it.weight_kg?.exact(), |it| it.weight_kg),
            gender: genders(&cases)?,
            singled_out: self.singled_out(&cases, |it| Some(Description { age: None, ..it }))?,
            singled_out_with_age: self.singled_out(&cases, |it| it.age.and(Some(it)))?,
        })
    }

    /// Searches for each person by what `keep` leaves of their profile.
    fn singled_out(
        &self,
        cases: &[Case],
        keep: fn(Description) -> Option<Description>,
    ) -> Result<Option<Estimate>> {
        let targets: Vec<_> = (cases.iter())
            .filter_map(|&(at, _, profile)| Some((at, keep(profile.into())?)))
            .filter(|(_, it)| it.height_cm.or(it.weight_kg).is_some())
            .collect();
        let credits: Vec<_> = (targets.par_iter())
            .step_by(targets.len().div_ceil(MAX_TARGETS).max(1))
            .map(|(at, description)| (*at, self.comes_first(*at, description)))
            .collect();
        rate(credits, (self.people.len() as f64).recip())
    }

    /// The chance that a person heads the ranking. The search ends at the first who fits better.
    fn comes_first(&self, at: usize, description: &Description) -> f64 {
        let own = description.likelihood(&self.people[at].belief);
        let unbeaten = self.likelihoods(description).map(|other| (other <= own).then_some(other));
        unbeaten.collect::<Option<Vec<_>>>().map_or(0.0, |all| Rank::of(&all, at).credit(1))
    }
}

/// The body that a profile states, if it is complete and exact.
pub(crate) fn exact_body(profile: &Profile) -> Option<Body> {
    Some(Body {
        gender: profile.gender?,
        height_cm: profile.height_cm?.exact()?,
        weight_kg: profile.weight_kg?.exact()?,
        age: profile.age?.exact()?,
    })
}

pub(super) fn resting_rate(profile: &Profile) -> Option<f64> {
    exact_body(profile).map(|body| body.mifflin_st_jeor())
}

/// Chance is a coin: the attacker does not know which gender is the commoner in the release.
fn genders(cases: &[Case]) -> Result<Option<Estimate>> {
    let credits = cases.iter().filter_map(|&(at, portrait, profile)| {
        let male = profile.gender.filter(|_| !portrait.gender_was_known)? == Gender::Male;
        Some((at, f64::from(portrait.male_probability.is_some_and(|it| (it > 0.5) == male))))
    });
    rate(credits.collect(), 0.5)
}

fn rate(credits: Vec<(usize, f64)>, chance: f64) -> Result<Option<Estimate>> {
    let tally = Tally::from_iter(credits);
    Ok((tally.trials() > 0).then(|| tally.pooled(chance)).transpose()?)
}
