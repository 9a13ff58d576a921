use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Error;

/// The choice that a tracker offers, and by which it picks its formulas.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gender {
    /// Female.
    Female,
    /// Male.
    Male,
}

impl fmt::Display for Gender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Female => "female",
            Self::Male => "male",
        })
    }
}

/// Reads `female`, `woman`, `f`, `male`, `man` or `m`, in any case.
impl FromStr for Gender {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().as_str() {
            "female" | "woman" | "f" => Ok(Self::Female),
            "male" | "man" | "m" => Ok(Self::Male),
            _ => Err(Error::parse(text, "a gender: female or male")),
        }
    }
}

/// A quantity known exactly, or only to lie in a range such as "under 30".
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Band {
    /// This value.
    Exact(f64),
    /// Less than this.
    Below(f64),
    /// This or more.
    AtLeast(f64),
    /// From the first value to the second.
    Between(f64, f64),
}

impl Band {
    /// The value, if it is known exactly.
    pub fn exact(self) -> Option<f64> {
        match self {
            Self::Exact(value) => Some(value),
            _ => None,
        }
    }

    /// The lower and the upper limit, infinite where there is none.
    pub fn limits(self) -> (f64, f64) {
        match self {
            Self::Exact(value) => (value, value),
            Self::Below(high) => (f64::NEG_INFINITY, high),
            Self::AtLeast(low) => (low, f64::INFINITY),
            Self::Between(low, high) => (low, high),
        }
    }

    /// Whether the quantity is above `threshold`, or `None` if the band lies on both sides.
    ///
    /// A range that starts at the threshold counts as above it. An exact value at the threshold
    /// settles nothing, because it was probably rounded.
    pub fn exceeds(self, threshold: f64) -> Option<bool> {
        let (low, high) = self.limits();
        let (above, below) = (low >= threshold, high <= threshold);
        (above != below).then_some(above)
    }
}

impl From<f64> for Band {
    fn from(value: f64) -> Self {
        Self::Exact(value)
    }
}

/// What is known about a person's body.
///
/// It is the ground truth for scoring, and for training on other people. An attack sees its
/// target's profile only when it is passed as the attacker's knowledge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Gender.
    pub gender: Option<Gender>,
    /// Height in centimetres.
    pub height_cm: Option<Band>,
    /// Weight in kilograms.
    pub weight_kg: Option<Band>,
    /// Body mass index, as stated. See also [`body_mass_index`](Self::body_mass_index).
    pub bmi: Option<Band>,
    /// Age in years.
    pub age: Option<Band>,
}

impl Profile {
    /// The stated body mass index, or else the one that exact height and weight give.
    pub fn body_mass_index(&self) -> Option<Band> {
        self.bmi.or_else(|| {
            let (height_cm, weight_kg) = (self.height_cm?.exact()?, self.weight_kg?.exact()?);
            Some(crate::body::bmi(height_cm, weight_kg).into())
        })
    }

    /// This profile, with what it lacks taken from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            gender: self.gender.or(other.gender),
            height_cm: self.height_cm.or(other.height_cm),
            weight_kg: self.weight_kg.or(other.weight_kg),
            bmi: self.bmi.or(other.bmi),
            age: self.age.or(other.age),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_answers_only_what_it_settles() {
        let over_25 = |band: Band| band.exceeds(25.0);
        assert_eq!(over_25(Band::Exact(25.1)), Some(true));
        assert_eq!(over_25(Band::Exact(25.0)), None);
        assert_eq!(over_25(Band::AtLeast(25.0)), Some(true));
        assert_eq!(over_25(Band::Below(19.0)), Some(false));
        assert_eq!(over_25(Band::Below(30.0)), None);
        assert_eq!(over_25(Band::Between(20.0, 25.0)), Some(false));
    }
}
