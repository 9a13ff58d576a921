//! A rough description of a target, and how well it fits a belief.

use std::fmt;

use fitprint_core::{Band, Gender, Profile};
use serde::Serialize;

use super::belief::{Belief, Quantity};

/// The chance that a tracker's profile has another gender than the description.
const OTHER_GENDER: f64 = 0.01;

/// What an attacker knows of their target's body.
///
/// It can be read from text. Units may be metric or imperial, and a number may be a range or
/// carry its own tolerance:
///
/// ```
/// use fitprint_attack::profile::Description;
///
/// let target: Description = "a woman, about 5'6\", 60-70 kg, aged 30 ± 2".parse()?;
/// assert_eq!(target.to_string(), "female, 167.6 ± 3 cm, 65 ± 5 kg, 30 ± 2 years");
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Description {
    /// Gender.
    pub gender: Option<Gender>,
    /// Height in centimetres.
    pub height_cm: Option<About>,
    /// Weight in kilograms.
    pub weight_kg: Option<About>,
    /// Age in years.
    pub age: Option<About>,
}

/// A value that is right within a tolerance, 19 times in 20.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct About {
    /// The value.
    pub value: f64,
    /// How far off it may be, either way.
    pub tolerance: f64,
}

impl Description {
    /// The tolerance of a height that states none, in centimetres.
    pub const HEIGHT_TOLERANCE: f64 = 3.0;
    /// The tolerance of a weight that states none, in kilograms.
    pub const WEIGHT_TOLERANCE: f64 = 4.0;
    /// The tolerance of an age that states none, in years.
    pub const AGE_TOLERANCE: f64 = 5.0;

    /// The density of this description, if `belief` is about its subject.
    pub(super) fn likelihood(&self, belief: &Belief) -> f64 {
        let stated: [(_, Quantity); 3] = [
            (self.height_cm, |body| body.height_cm),
            (self.weight_kg, |body| body.weight_kg),
            (self.age, |body| body.age),
        ];
        let densities = belief.hypotheses().iter().map(|&hypothesis| {
            let after = stated.iter().fold(hypothesis, |before, &(about, quantity)| {
                about.map_or(before, |it| before.given(quantity, it.value, it.tolerance / 1.96))
            });
            let other = self.gender.is_some_and(|gender| gender != hypothesis.gender());
            after.probability * if other { OTHER_GENDER } else { 1.0 }
        });
        densities.sum()
    }
}

/// Exact values get the default tolerances, and a range is its own. Open bands are left out.
impl From<&Profile> for Description {
    fn from(profile: &Profile) -> Self {
        let about = |band: Option<Band>, least: f64| {
            let (low, high) = band?.limits();
            let tolerance = least.max((high - low) / 2.0);
            tolerance.is_finite().then(|| About { value: low.midpoint(high), tolerance })
        };
        Self {
            gender: profile.gender,
            height_cm: about(profile.height_cm, Self::HEIGHT_TOLERANCE),
            weight_kg: about(profile.weight_kg, Self::WEIGHT_TOLERANCE),
            age: about(profile.age, Self::AGE_TOLERANCE),
        }
    }
}

/// `male, 180 ± 3 cm, 75 ± 4 kg`, which parses back.
impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = |number: f64| (10.0 * number).round() / 10.0;
        let amounts = [(self.height_cm, "cm"), (self.weight_kg, "kg"), (self.age, "years")];
        let amounts = amounts.into_iter().filter_map(|(about, unit)| {
            about.map(|it| format!("{} ± {} {unit}", tenths(it.value), tenths(it.tolerance)))
        });
        let parts: Vec<_> = self.gender.iter().map(Gender::to_string).chain(amounts).collect();
        f.pad(&parts.join(", "))
    }
}
