//! How far a stride and a floor can be trusted to come from a Fitbit's formulas.
//!
//! Neither proves that alone: other makers have constant strides and flat floors too, by other
//! formulas. So each must vouch for the other, or the [`Company`] for the stride, and neither may
//! be common to the whole release.

use std::{fmt, ops::Range};

use serde::Serialize;

use super::{company::Company, floor, ledger::Ledger, stride};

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
    /// It comes back more exactly than a Fitbit gives it.
    Unrounded(Constant),
    /// It comes back, but too seldom to rule out luck.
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
            Self::Sharp(it) | Self::Unrounded(it) | Self::Unproven(it) | Self::Loose(it) => {
                Some(it)
            }
            Self::Impossible | Self::TooFew | Self::Missing => None,
        }
    }

    pub(super) fn exact(self) -> Option<f64> {
        Some(self.constant()?.value).filter(|_| !matches!(self, Self::Loose(_)))
    }
}

/// All that one person's records show.
pub(super) struct Signs {
    pub(super) stride: Sign,
    pub(super) floor: Sign,
    /// The calories of a quiet day.
    pub(super) quiet_kcal: Option<f64>,
    /// Whether steps add calories as they do on a Fitbit, if there are enough days to tell.
    fitbit_calories: Option<bool>,
    raw_steps: bool,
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

impl Signs {
    pub(super) fn of(ledger: &Ledger) -> Self {
        let (floor, fitbit_calories) = floor::read(ledger);
        Self {
            stride: stride::read(ledger),
            floor,
            quiet_kcal: floor::quiet_day(ledger),
            fitbit_calories,
            raw_steps: ledger.has_raw_steps(),
        }
    }

    /// The stride, if neither luck nor rounding can have made it.
    pub(super) fn sure_stride(&self) -> Option<f64> {
        match self.stride {
            Sign::Sharp(stride) | Sign::Unrounded(stride) if self.raw_steps => Some(stride.value),
            _ => None,
        }
    }

    pub(super) fn clues(&self, company: Company) -> Clues {
        use Sign::{Impossible, Loose, Missing, Sharp, TooFew, Unproven, Unrounded};

        let calories = self.fitbit_calories == Some(true);
        let fitbit = self.raw_steps && calories && !company.is_suspect;
        let vouched = self.raw_steps && company.has_whole_heights;

        let stride = match self.stride {
            Missing => Finding::NotRecorded,
            TooFew => Finding::TooFewDays,
            _ if company.shares_stride => Finding::Shared,
            _ if self.floor == Impossible => Finding::OtherRule,
            Sharp(_) if fitbit || vouched && self.fitbit_calories != Some(false) => {
                Finding::FollowsRule
            }
            Unrounded(_) if vouched && calories => Finding::FollowsRule,
            Sharp(_) | Unrounded(_) => Finding::Doubtful,
            Unproven(_) if !company.is_suspect => Finding::Doubtful,
            Unproven(_) | Loose(_) if calories => Finding::Doubtful,
            _ => Finding::OtherRule,
        };
        let floor = match (self.floor, self.stride) {
            (Missing, _) => Finding::NotRecorded,
            (TooFew, _) => Finding::TooFewDays,
            (Impossible, _) => Finding::OtherRule,
            _ if company.shares_floor => Finding::Shared,
            _ if fitbit && stride == Finding::FollowsRule => Finding::FollowsRule,
            (Sharp(_), Missing | TooFew) if fitbit => Finding::FollowsRule,
            (Sharp(_), _) | (_, Sharp(_) | Unrounded(_) | Unproven(_)) => Finding::Doubtful,
            _ if calories => Finding::Doubtful,
            _ => Finding::OtherRule,
        };
        let clue = |finding, sign: Sign| Clue {
            finding,
            constant: sign.constant().filter(|_| finding != Finding::Shared),
        };
        Clues { stride: clue(stride, self.stride), floor: clue(floor, self.floor) }
    }
}
