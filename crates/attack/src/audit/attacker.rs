use std::fmt;

use fitprint_core::{Estimate, PersonId};
use serde::Serialize;

/// What an attacker is assumed to know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Attacker {
    /// One earlier day of everyone.
    OneDay,
    /// Three earlier days of everyone.
    ThreeDays,
    /// Seven earlier days of everyone.
    SevenDays,
    /// The earlier half of everyone's days.
    AllEarlierDays,
    /// The same, and picks only the released day that is most like the target.
    Searching,
    /// How the release renders everyone's earlier days.
    Retrained,
    /// The true values of released days.
    TrueValues,
    /// On which dates the target wore a tracker.
    WearDates,
    /// The target's gender, height, weight and age.
    Body,
}

impl Attacker {
    /// The attacker's knowledge and method, in plain words.
    pub fn assumptions(self) -> &'static str {
        match self {
            Self::OneDay => {
                "Has one earlier day of each participant, such as a day shared with an app, and \
                 says whose each later record is."
            }
            Self::ThreeDays => "Has three earlier days of each participant, and does the same.",
            Self::SevenDays => "Has a week of each participant, and does the same.",
            Self::AllEarlierDays => {
                "Has the earlier half of each participant's days, as an employer's or insurer's \
                 programme might, and does the same."
            }
            Self::Searching => {
                "Has the earlier half of each participant's days, wants one person, and takes only \
                 the later day that looks most like them."
            }
            Self::Retrained => {
                "Knows how the data was altered. Learns from each participant's earlier days as the \
                 release shows them, and says whose each later record is."
            }
            Self::TrueValues => {
                "Has the unaltered values of days that are in the release, as the tracker's maker \
                 does, and looks for the nearest released day or id. Uses no dates."
            }
            Self::WearDates => {
                "Knows only on which dates the person wore a tracker. Looks for that calendar, as \
                 it is or shifted, or for the same number of days."
            }
            Self::Body => {
                "Knows only the person's gender, height, weight and age, and picks the id whose \
                 stride and resting calories fit them best."
            }
        }
    }
}

impl fmt::Display for Attacker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OneDay => "Knows 1 earlier day",
            Self::ThreeDays => "Knows 3 earlier days",
            Self::SevenDays => "Knows 7 earlier days",
            Self::AllEarlierDays => "Knows all earlier days",
            Self::Searching => "Searches for one person",
            Self::Retrained => "Knows the defence",
            Self::TrueValues => "Holds true values",
            Self::WearDates => "Knows the dates of wear",
            Self::Body => "Knows the body",
        })
    }
}

/// The kind of record that an attacker picks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// A whole id, with its days pooled.
    Id,
    /// A single day.
    Day,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Id => "a whole id",
            Self::Day => "a single day",
        })
    }
}

/// How one attacker did on one unit.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Attack {
    /// Who attacked.
    pub attacker: Attacker,
    /// What they picked.
    pub unit: Unit,
    /// The chance that the pick is the target's, averaged over people.
    pub risk: Estimate,
    /// Each target's own risk. It is private, and so never serialised.
    #[serde(skip)]
    pub by_person: Vec<(PersonId, f64)>,
}

/// An attack that the data did not allow.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Skipped {
    /// Which attack.
    pub attack: String,
    /// Why not.
    pub reason: String,
}

impl Skipped {
    pub(super) fn new(attack: impl fmt::Display, reason: impl fmt::Display) -> Self {
        Self { attack: attack.to_string(), reason: reason.to_string() }
    }
}
