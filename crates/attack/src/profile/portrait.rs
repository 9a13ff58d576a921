//! One person's clues, turned into estimates.

use std::fmt;

use fitprint_core::{
    Gender, PersonId,
    body::{self, Body},
};
use serde::Serialize;

use super::{
    belief::{Belief, Observation, Quantity},
    clue::{Clue, Clues, Constant, Finding},
};

/// What one person's records give away. An estimate is `None` where they do not.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Portrait {
    /// Their id.
    pub person: PersonId,
    /// Their height in centimetres.
    pub height_cm: Option<Measure>,
    /// Their resting rate by Mifflin and St Jeor, in kilocalories a day.
    pub basal_kcal: Option<Measure>,
    /// Their weight in kilograms.
    pub weight_kg: Option<Measure>,
    /// The probability that their profile says male.
    pub male_probability: Option<f64>,
    /// What distance and steps show, from which height is read.
    pub stride: Finding,
    /// What calories show, from which resting rate and weight are read.
    pub calories: Finding,
    #[serde(skip)]
    pub(super) belief: Belief,
    #[serde(skip)]
    pub(super) gender_was_known: bool,
}

/// An estimated quantity, with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Measure {
    /// The best single value.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Measure {
    /// Whether the interval holds `value`.
    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// `180.1 (178.3-181.9)`, or with as many decimals as asked for.
impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { value, low, high }, decimals) = (self, f.precision().unwrap_or(1));
        write!(f, "{value:.decimals$} ({low:.decimals$}-{high:.decimals$})")
    }
}

impl Portrait {
    pub(super) fn new(
        person: PersonId,
        clues: &Clues,
        prior: Belief,
        known: Option<Gender>,
    ) -> Self {
        // Values and rankings take each clue for what it may be worth. Intervals must also hold
        // if every doubtful clue is worthless.
        let is_sure = |finding| finding == Finding::FollowsRule;
        let all_sure = is_sure(clues.stride.finding) && is_sure(clues.floor.finding);
        let cautious = (!all_sure).then(|| clues.update(prior.clone(), is_sure));
        let belief = clues.update(prior, |_| true);
        let measure = |quantity: Quantity, value: f64| {
            let ends =
                cautious.iter().chain([&belief]).map(|it| it.quantiles(quantity, [0.025, 0.975]));
            ends.fold(Measure { value, low: value, high: value }, |measure, [low, high]| Measure {
                value,
                low: measure.low.min(low),
                high: measure.high.max(high),
            })
        };

        let male = belief.probability_of(Gender::Male);
        let (stride, floor) = (clues.stride.answer(), clues.floor.answer());
        let height_cm = stride.map(|stride| {
            let [as_woman, as_man] =
                [Gender::Female, Gender::Male].map(|it| body::height_cm(stride, it));
            measure(|body| body.height_cm, as_woman + male * (as_man - as_woman))
        });
        let weight: Quantity = |body| body.weight_kg;
        Self {
            person,
            height_cm,
            basal_kcal: floor.map(|floor| measure(Body::mifflin_st_jeor, floor)),
            weight_kg: floor.map(|_| measure(weight, belief.quantiles(weight, [0.5])[0])),
            male_probability: (stride.or(floor).is_some() || known.is_some()).then_some(male),
            stride: clues.stride.finding,
            calories: clues.floor.finding,
            belief,
            gender_was_known: known.is_some(),
        }
    }
}

impl Clues {
    /// A belief after the clues whose findings are `heeded`.
    fn update(&self, mut belief: Belief, heeded: impl Fn(Finding) -> bool) -> Belief {
        let stride: Quantity = |body| body::stride_m(body.height_cm, body.gender);
        for (clue, quantity) in [(self.stride, stride), (self.floor, Body::mifflin_st_jeor)] {
            if let Some(Constant { value, spread }) = clue.constant.filter(|_| heeded(clue.finding))
            {
                let (trust, otherwise) = match clue.finding {
                    // One person in 25 set their own stride, or typed a body that is not theirs.
                    Finding::FollowsRule => (0.96, 0.05),
                    Finding::Doubtful => (0.6, 0.2),
                    _ => (0.2, 0.2),
                };
                let deviations = [spread * value, otherwise * value];
                belief = belief.given(quantity, Observation { value, trust, deviations });
            }
        }
        belief.simplified()
    }
}

impl Clue {
    /// The constant, if it is good enough to report.
    fn answer(&self) -> Option<f64> {
        let good = matches!(self.finding, Finding::FollowsRule | Finding::Doubtful);
        self.constant.filter(|_| good).map(|constant| constant.value)
    }
}
