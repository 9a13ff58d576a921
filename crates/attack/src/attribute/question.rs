use std::{fmt, str::FromStr};

use fitprint_core::{Error, Gender, Profile};
use serde::Serialize;

/// A yes-or-no question about a wearer.
///
/// It is written `gender`, `bmi:25` or `height:177.6`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Is their gender, as set in the tracker, male?
    Male,
    /// Is their body mass index above this?
    BmiAbove(f64),
    /// Are they taller than this many centimetres?
    TallerThan(f64),
}

impl Question {
    /// The paper's three: male, overweight, and taller than the average European man.
    pub const PUBLISHED: [Self; 3] = [Self::Male, Self::BmiAbove(25.0), Self::TallerThan(177.6)];

    /// The true answer, if the profile settles it.
    pub fn answer(self, profile: &Profile) -> Option<bool> {
        match self {
            Self::Male => Some(profile.gender? == Gender::Male),
            Self::BmiAbove(bmi) => profile.body_mass_index()?.exceeds(bmi),
            Self::TallerThan(height_cm) => profile.height_cm?.exceeds(height_cm),
        }
    }

    /// An answer in words, such as `female` or `over 177.6 cm`.
    pub fn class(self, answer: bool) -> String {
        let side = if answer { "over" } else { "under" };
        match self {
            Self::Male => if answer { Gender::Male } else { Gender::Female }.to_string(),
            Self::BmiAbove(bmi) => format!("{side} BMI {bmi}"),
            Self::TallerThan(height_cm) => format!("{side} {height_cm} cm"),
        }
    }
}

/// What the question is about: `gender`, `BMI` or `height`.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Male => "gender",
            Self::BmiAbove(_) => "BMI",
            Self::TallerThan(_) => "height",
        })
    }
}

impl FromStr for Question {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, threshold) = text.split_once(':').unwrap_or((text, ""));
        let number = threshold.trim().parse().ok().filter(|it: &f64| it.is_finite() && *it > 0.0);
        match (name.trim().to_lowercase().as_str(), number) {
            ("gender", _) if threshold.is_empty() => Ok(Self::Male),
            ("bmi", Some(bmi)) => Ok(Self::BmiAbove(bmi)),
            ("height", Some(height_cm)) => Ok(Self::TallerThan(height_cm)),
            _ => {
                let expected = "a question, such as gender, bmi:25 or height:177.6";
                Err(Error::Parse { text: text.into(), expected })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_are_read_with_their_thresholds() {
        let read =
            ["gender", "BMI:25", " height: 177.6"].map(|text| text.parse::<Question>().unwrap());
        assert_eq!(read, Question::PUBLISHED);
        assert!(
            ["bmi", "height:tall", "bmi:nan", "gender:1"]
                .iter()
                .all(|it| it.parse::<Question>().is_err())
        );
    }
}
