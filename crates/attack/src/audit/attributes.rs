//! What the release says of its wearers' bodies.

use fitprint_core::{Cohort, Context, Profile, Recording, stats};
use serde::Serialize;

use super::{Attack, Attacker, Subject, Unit, exposure::Record};
use crate::Result;
use crate::profile::{Portrait, ProfileAttack, Scores};

/// Errors over fewer people than this would say too much about each of them.
const LEAST_PROFILES: usize = 5;

/// The outcome of the [`profile`](crate::profile) attack, with nobody's own values.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Attributes {
    /// The released ids that stand for exactly one real person.
    pub ids: usize,
    /// How many of them give a height away.
    pub heights_read: usize,
    /// How many give a weight.
    pub weights_read: usize,
    /// How near those are to the truth, if five or more profiles were given.
    pub scores: Option<Scores>,
    /// The mean error, in centimetres, of answering the cohort's mean height for everyone.
    pub mean_height_error: Option<f64>,
}

impl Attributes {
    /// `None` if no released id is one real person.
    pub(super) fn of(
        subject: &Subject<'_, Recording>,
        record: &mut Record,
        context: Context<'_>,
    ) -> Result<Option<Self>> {
        let ids = subject.published().ids().iter();
        let single =
            ids.filter_map(|id| Some((id, <[_; 1]>::try_from(subject.behind(id)).ok()?[0])));
        let single: Vec<_> = single.collect();
        if single.is_empty() {
            record.skip(Attacker::Body, "no released id stands for exactly one real person");
            return Ok(None);
        }
        let portraits = ProfileAttack::default().run_with(subject.published(), context)?;
        let count = |is_read: fn(&Portrait) -> bool| {
            single.iter().filter(|(id, _)| portraits.get(id).is_some_and(is_read)).count()
        };

        let profile = |person| subject.profiles?.get(person).copied();
        let people: Cohort<Profile> = single
            .iter()
            .filter_map(|&(_, person)| Some((person.clone(), profile(person)?)))
            .collect();
        let truth = single.iter().filter_map(|&(id, person)| Some((id.clone(), profile(person)?)));
        let enough = people.len() >= LEAST_PROFILES;
        let scores = enough.then(|| portraits.score(&truth.collect())).transpose()?;
        let described = scores.into_iter().flat_map(|it| [it.singled_out, it.singled_out_with_age]);
        match described.flatten().max_by(|a, b| a.value.total_cmp(&b.value)) {
            Some(risk) => record.add(Attack {
                attacker: Attacker::Body,
                unit: Unit::Id,
                risk,
                by_person: Vec::new(),
            }),
            None => {
                record.skip(Attacker::Body, "it needs five or more profiles with height or weight");
            }
        }

        let heights: Vec<f64> =
            people.values().iter().filter_map(|it| it.height_cm?.exact()).collect();
        let mean = stats::mean(&heights);
        let errors: Vec<f64> = heights.iter().map(|height| (height - mean).abs()).collect();
        Ok(Some(Self {
            ids: single.len(),
            heights_read: count(|portrait| portrait.height_cm.is_some()),
            weights_read: count(|portrait| portrait.weight_kg.is_some()),
            scores,
            mean_height_error: (errors.len() >= LEAST_PROFILES).then(|| stats::mean(&errors)),
        }))
    }
}
