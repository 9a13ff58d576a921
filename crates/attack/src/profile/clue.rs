//! How far a stride and a floor can be trusted to come from a Fitbit's formulas.
//!
//! Neither proves that alone: other makers have constant strides and flat floors too, by other
//! formulas. So each must vouch for the other, and neither may be common to the whole release.

use std::{fmt, ops::Range};

use fitprint_core::stats;
use serde::Serialize;

use super::{
    cluster::{count_near, surprise},
    floor,
    ledger::Ledger,
    stride,
};

/// What a person's records show of their stride, or of their resting calories.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// They follow a Fitbit's rule, so the estimate is as sharp as the records allow.
    FollowsRule,
    /// They may follow it. There is an estimate, with an interval that holds even if they do not.
    Doubtful,
    /// They do not follow it, as with a phone, another maker or heavy noise. No estimate.
    OtherRule,
    /// Too many people have the same value for it to be their own. No estimate.
    Shared,
    /// There are too few days to tell. No estimate.
    TooFewDays,
    /// A channel that is needed is missing. No estimate.
    NotRecorded,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FollowsRule => "follows the rule",
            Self::Doubtful => "doubtful",
            Self::OtherRule => "another rule",
            Self::Shared => "shared with others",
            Self::TooFewDays => "too few days",
            Self::NotRecorded => "not recorded",
        })
    }
}

/// A stride or a resting rate, as read from the records.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Constant {
    pub(super) value: f64,
    /// Its deviation from what the true body would give, as a share, if the rule holds.
    pub(super) spread: f64,
}

/// The shape in which a constant appears in one person's records.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Sign {
    /// The same value comes back again and again.
    Sharp(Constant),
    /// It comes back, but too seldom to rule out luck, or more exactly than a tracker gives it.
    Unproven(Constant),
    /// The values only gather around it.
    Loose(Constant),
    /// No human body gives it.
    Impossible,
    TooFew,
    Missing,
}

impl Sign {
    pub(super) fn within(self, possible: &Range<f64>) -> Self {
        match self.constant() {
            Some(constant) if !possible.contains(&constant.value) => Self::Impossible,
            _ => self,
        }
    }

    fn constant(self) -> Option<Constant> {
        match self {
            Self::Sharp(constant) | Self::Unproven(constant) | Self::Loose(constant) => {
                Some(constant)
            }
            Self::Impossible | Self::TooFew | Self::Missing => None,
        }
    }

    fn exact(self) -> Option<f64> {
        Some(self.constant()?.value).filter(|_| !matches!(self, Self::Loose(_)))
    }
}

/// All that one person's records show.
pub(super) struct Signs {
    stride: Sign,
    floor: Sign,
    /// Whether steps add calories as they do on a Fitbit.
    fitbit_calories: bool,
    fractional_steps: bool,
}

/// A constant with the verdict on it. Even a poor one helps a little in a ranking.
#[derive(Debug, Clone, Copy)]
pub(super) struct Clue {
    pub(super) finding: Finding,
    pub(super) constant: Option<Constant>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Clues {
    pub(super) stride: Clue,
    pub(super) floor: Clue,
}

/// Everyone's clues, in the same order.
pub(super) fn weigh(everyone: &[Signs]) -> Vec<Clues> {
    // Among people of one gender and build, one in eight and one in twelve are so close.
    let strides = Company::of(everyone.iter().map(|signs| signs.stride), 0.002, 0.12);
    let floors = Company::of(everyone.iter().map(|signs| signs.floor), 0.007, 0.08);
    // Where few strides are sharp, as among phones or averaged people, those few may be flukes.
    let count = |is: fn(Sign) -> bool| everyone.iter().filter(|signs| is(signs.stride)).count();
    let few_sharp = 2 * count(|it| matches!(it, Sign::Sharp(_)))
        < count(|it| matches!(it, Sign::Loose(_) | Sign::Impossible));
    let suspect = strides.is_suspect || floors.is_suspect || few_sharp;
    let clues = |(at, signs): (usize, &Signs)| {
        signs.clues([strides.shared[at], floors.shared[at]], suspect)
    };
    everyone.iter().enumerate().map(clues).collect()
}

/// Which people of a release have the same constant.
struct Company {
    /// For each, whether more have theirs than chance explains.
    shared: Vec<bool>,
    /// Whether that is so for anyone, or the people are too few to tell and yet all alike.
    is_suspect: bool,
}

impl Company {
    /// `chance` is that of two people's constants lying within the share `reach` of each other.
    fn of(signs: impl Iterator<Item = Sign> + Clone, reach: f64, chance: f64) -> Self {
        let mut all: Vec<_> = signs.clone().filter_map(Sign::exact).collect();
        stats::sort(&mut all);
        let others = all.len().saturating_sub(1);
        let alike = |own: f64| count_near(&all, own, reach) - 1;
        let too_many = |alike: usize| 3 * alike >= others && surprise(alike, others, chance) > 6.0;
        let shared: Vec<_> =
            signs.map(|sign| sign.exact().map(alike).is_some_and(too_many)).collect();
        let all_alike = others > 0 && alike(all[others / 2]) == others;
        Self { is_suspect: all_alike || shared.contains(&true), shared }
    }
}

impl Signs {
    pub(super) fn of(ledger: &Ledger) -> Self {
        let (floor, fitbit_calories) = floor::read(ledger);
        let fractional_steps = ledger.has_fractional_steps();
        Self { stride: stride::read(ledger), floor, fitbit_calories, fractional_steps }
    }

    fn clues(&self, [stride_shared, floor_shared]: [bool; 2], suspect: bool) -> Clues {
        use Sign::{Impossible, Loose, Missing, Sharp, TooFew, Unproven};

        let calories = self.fitbit_calories && self.floor != Impossible;
        let fitbit = calories && !suspect && !self.fractional_steps;

        let stride = match self.stride {
            Missing => Finding::NotRecorded,
            TooFew => Finding::TooFewDays,
            _ if stride_shared => Finding::Shared,
            Sharp(_) if fitbit => Finding::FollowsRule,
            Sharp(_) if self.floor != Impossible => Finding::Doubtful,
            Unproven(_) if self.floor != Impossible && !suspect => Finding::Doubtful,
            Unproven(_) | Loose(_) if calories => Finding::Doubtful,
            _ => Finding::OtherRule,
        };
        let floor = match (self.floor, self.stride) {
            (Missing, _) => Finding::NotRecorded,
            (TooFew, _) => Finding::TooFewDays,
            _ if floor_shared => Finding::Shared,
            (Sharp(_) | Loose(_), Sharp(_)) | (Sharp(_), Missing | TooFew) if fitbit => {
                Finding::FollowsRule
            }
            (Sharp(_), _) | (Loose(_), Sharp(_) | Unproven(_)) => Finding::Doubtful,
            (Loose(_), _) if calories => Finding::Doubtful,
            _ => Finding::OtherRule,
        };
        let clue = |finding, sign: Sign| Clue {
            finding,
            constant: sign.constant().filter(|_| finding != Finding::Shared),
        };
        Clues { stride: clue(stride, self.stride), floor: clue(floor, self.floor) }
    }
}
