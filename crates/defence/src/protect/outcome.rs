use std::fmt;

use fitprint_attack::audit::{Attacker, Exposure, Release, is_within};
use fitprint_core::Estimate;
use serde::Serialize;

use crate::{Defence, Epsilon, Utility};

/// What a release must stay within.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Limits {
    /// The greatest risk.
    pub risk: f64,
    /// The greatest AUC for telling whether a day is in the release.
    pub day_membership: f64,
}

/// How a defence stood up to the audit, as a mean over its draws.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Judgement {
    /// The risk of the strongest attacker.
    pub risk: Estimate,
    /// Who that was, in the worst draw.
    pub attacker: Attacker,
    /// The AUC for telling whether a day is in the release.
    pub day_membership: Option<Estimate>,
    /// The number of releases drawn.
    pub draws: usize,
    /// Why attacks that fail would show nothing, if so.
    pub doubt: Option<&'static str>,
}

impl Judgement {
    /// `None` if no attack ran on some draw.
    pub(super) fn of(draws: &[Exposure]) -> Option<Self> {
        let attacks = draws.iter().filter_map(|draw| draw.strongest.as_ref());
        Some(Self {
            risk: mean(draws.iter().map(Exposure::risk))?,
            attacker: attacks.max_by(|a, b| a.risk.value.total_cmp(&b.risk.value))?.attacker,
            day_membership: mean(draws.iter().map(|draw| draw.membership.day)),
            draws: draws.len(),
            doubt: draws.iter().find_map(|draw| draw.doubt),
        })
    }

    /// Why it does not meet the limits, if it does not.
    pub(super) fn failure(&self, limits: Limits) -> Option<Status> {
        match self.day_membership {
            _ if !is_within(self.risk.value, limits.risk) => Some(Status::TooRisky),
            Some(auc) if auc.value > limits.day_membership => Some(Status::RevealsDays),
            Some(_) if self.doubt.is_none() => None,
            _ => Some(Status::Inconclusive),
        }
    }
}

/// The mean of estimates and of their intervals' ends, unless one is lacking.
pub(super) fn mean(estimates: impl Iterator<Item = Option<Estimate>>) -> Option<Estimate> {
    let all: Vec<Estimate> = estimates.collect::<Option<_>>()?;
    let of = |part: fn(&Estimate) -> f64| all.iter().map(part).sum::<f64>() / all.len() as f64;
    let (value, low, high) = (of(|it| it.value), of(|it| it.low), of(|it| it.high));
    Some(Estimate { value, low, high, ..*all.first()? })
}

/// What became of a defence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It made the release.
    Chosen,
    /// It met the limits in the search, but another was more useful.
    LessUseful,
    /// It met them in the search, but not on the later days or on the whole release.
    NotConfirmed,
    /// Its risk is over the limit.
    TooRisky,
    /// One can tell too well whether a day is in it.
    RevealsDays,
    /// There is too little data to judge it.
    Inconclusive,
    /// It cannot be applied to this data, for the reason given.
    Unusable(String),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Chosen => "chosen",
            Self::LessUseful => "less useful",
            Self::NotConfirmed => "failed confirmation",
            Self::TooRisky => "too risky",
            Self::RevealsDays => "reveals which days are in it",
            Self::Inconclusive => "too little data to judge",
            Self::Unusable(reason) => reason,
        })
    }
}

/// One defence in the search, on the earlier half of each person's days.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Trial {
    /// The defence.
    pub defence: Defence,
    /// How it stood up, unless it could not be applied.
    pub judgement: Option<Judgement>,
    /// Its mean [`Utility::score`], likewise.
    pub utility: Option<f64>,
    /// What became of it.
    pub status: Status,
}

/// The release to publish, and what is known of it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Chosen {
    /// The defence that made it.
    pub defence: Defence,
    /// The same in plain words.
    pub description: String,
    /// Whether its ids are synthetic people. If not, they are real people's data, altered.
    pub synthetic: bool,
    /// The privacy that its noise spends, if it has noise.
    pub epsilon: Option<Epsilon>,
    /// How the defence stood up on the later half of the days, which the search did not see.
    pub confirmation: Judgement,
    /// The AUC for telling whether a person is in such a release, with a third of them left out.
    pub person_membership: Option<Estimate>,
    /// The audit of this very release.
    pub exposure: Exposure,
    /// What it is still good for.
    pub utility: Utility,
    /// The data and its private key. Never serialised.
    #[serde(skip)]
    pub release: Release,
}

/// All that [`Protect`](super::Protect) found. Serialised, it holds no id, seed or personal value.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Protection {
    /// The limits applied.
    pub limits: Limits,
    /// The most useful release that met them, if any did.
    pub chosen: Option<Chosen>,
    /// Every defence tried.
    pub tried: Vec<Trial>,
}
