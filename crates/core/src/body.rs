//! The formulas by which a Fitbit derives distance and calories from its wearer's profile.
//!
//! ```
//! use fitprint_core::{Gender, body};
//!
//! let stride = body::stride_m(180.0, Gender::Male);
//! assert!((body::height_cm(stride, Gender::Male) - 180.0).abs() < 1e-9);
//! ```

use crate::Gender;

const KCAL_PER_KG: f64 = 9.99;

/// Metres of walking stride for each centimetre of height.
fn stride_per_cm(gender: Gender) -> f64 {
    match gender {
        Gender::Female => 0.00413,
        Gender::Male => 0.00415,
    }
}

/// The length of a walking step in metres, unless the wearer has set their own.
pub fn stride_m(height_cm: f64, gender: Gender) -> f64 {
    height_cm * stride_per_cm(gender)
}

/// The height that gives a walking stride: the inverse of [`stride_m`].
pub fn height_cm(stride_m: f64, gender: Gender) -> f64 {
    stride_m / stride_per_cm(gender)
}

/// The body mass index, in kilograms a square metre.
pub fn bmi(height_cm: f64, weight_kg: f64) -> f64 {
    weight_kg / (height_cm / 100.0).powi(2)
}

/// A body as a tracker's profile describes it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    /// Gender.
    pub gender: Gender,
    /// Height in centimetres.
    pub height_cm: f64,
    /// Weight in kilograms.
    pub weight_kg: f64,
    /// Age in years.
    pub age: f64,
}

impl Body {
    /// Kilocalories a day at rest, by Mifflin and St Jeor (1990). A Fitbit uses this rate.
    pub fn mifflin_st_jeor(&self) -> f64 {
        let offset = match self.gender {
            Gender::Female => -161.0,
            Gender::Male => 5.0,
        };
        KCAL_PER_KG * self.weight_kg + 6.25 * self.height_cm - 4.92 * self.age + offset
    }

    /// Kilocalories a day at rest, by Harris and Benedict (1918).
    pub fn harris_benedict(&self) -> f64 {
        let [base, per_kg, per_cm, per_year] = match self.gender {
            Gender::Female => [655.0955, 9.5634, 1.8496, 4.6756],
            Gender::Male => [66.473, 13.7516, 5.0033, 6.755],
        };
        base + per_kg * self.weight_kg + per_cm * self.height_cm - per_year * self.age
    }

    /// This body at the weight that makes its [`mifflin_st_jeor`](Self::mifflin_st_jeor) rate `kcal`.
    #[must_use]
    pub fn with_resting_rate(self, kcal: f64) -> Self {
        let weight_kg = self.weight_kg + (kcal - self.mifflin_st_jeor()) / KCAL_PER_KG;
        Self { weight_kg, ..self }
    }
}

impl From<Body> for crate::Profile {
    fn from(body: Body) -> Self {
        Self {
            gender: Some(body.gender),
            height_cm: Some(body.height_cm.into()),
            weight_kg: Some(body.weight_kg.into()),
            bmi: None,
            age: Some(body.age.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn resting_rates_match_hand_calculations() {
        let man = Body { gender: Gender::Male, height_cm: 180.0, weight_kg: 80.0, age: 30.0 };
        let woman = Body { gender: Gender::Female, ..man };
        // 799.2 + 1125 - 147.6, then + 5 or - 161.
        assert_abs_diff_eq!(man.mifflin_st_jeor(), 1781.6, epsilon = 1e-9);
        assert_abs_diff_eq!(woman.mifflin_st_jeor(), 1615.6, epsilon = 1e-9);
        // 66.473 + 1100.128 + 900.594 - 202.65.
        assert_abs_diff_eq!(man.harris_benedict(), 1864.545, epsilon = 1e-9);
        assert_abs_diff_eq!(man.with_resting_rate(1881.5).weight_kg, 90.0, epsilon = 1e-9);
    }
}
