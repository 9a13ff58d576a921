//! What an attacker believes of people before seeing any records.

use fitprint_core::{Band, Error, Gender, Profile, Result, body::Body};

use super::belief::{Belief, Hypothesis};

/// The people from whom a release is taken to be drawn.
///
/// The default is adults of working age in rich countries. Heights are those of Our World in
/// Data's "Human Height". The body mass index is fitted to the 2019 European Health Interview
/// Survey: 3% under 18.5, 17% over 30, and over 25 about 48% of women and 63% of men.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Population {
    /// The share of men, from 0 to 1.
    pub male_share: f64,
    /// The women.
    pub female: Group,
    /// The men.
    pub male: Group,
    /// The least and the greatest age. All between are as likely.
    pub ages: (f64, f64),
}

/// The people of one gender in a [`Population`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Group {
    /// Their mean height.
    pub height_cm: f64,
    /// The standard deviation of their heights.
    pub height_deviation_cm: f64,
    /// Their median body mass index at the age of 45.
    pub bmi: f64,
    /// How much that varies: the standard deviation of the logarithm of the index less 5.3.
    pub bmi_spread: f64,
}

impl Default for Population {
    fn default() -> Self {
        Self {
            male_share: 0.5,
            female: Group {
                height_cm: 164.7,
                height_deviation_cm: 7.07,
                bmi: 24.7,
                bmi_spread: 0.24,
            },
            male: Group {
                height_cm: 178.4,
                height_deviation_cm: 7.59,
                bmi: 26.2,
                bmi_spread: 0.16,
            },
            ages: (18.0, 65.0),
        }
    }
}

/// The body mass index less this is log-normal.
const BMI_ORIGIN: f64 = 5.3;
/// That logarithm's growth in a year: 25% are overweight at 18 to 24, and 66% at 65 to 74.
const BMI_GROWTH: f64 = 0.0045;

/// Five Gaussians of deviation [`BUILD_SPREAD`] that add up to a standard normal one: the
/// probability and the mean of each, by Gauss-Hermite quadrature.
const BUILDS: [(f64, f64); 5] =
    [(0.0113, -2.286), (0.2221, -1.084), (0.5333, 0.0), (0.2221, 1.084), (0.0113, 2.286)];
const BUILD_SPREAD: f64 = 0.6;

const AGE_BANDS: u8 = 3;

impl Population {
    pub(super) fn check(&self) -> Result<()> {
        Error::check_setting((0.0..=1.0).contains(&self.male_share), "male_share", "from 0 to 1")?;
        let (youngest, oldest) = self.ages;
        let ages = 0.0 <= youngest && youngest <= oldest && oldest <= 120.0;
        Error::check_setting(ages, "ages", "from 0 to 120 years, the least first")?;
        [self.female, self.male].iter().try_for_each(|group| {
            let height = (120.0..=220.0).contains(&group.height_cm);
            Error::check_setting(height, "height_cm", "from 120 to 220")?;
            let deviation = (1.0..=20.0).contains(&group.height_deviation_cm);
            Error::check_setting(deviation, "height_deviation_cm", "from 1 to 20")?;
            let spread = (0.01..=1.0).contains(&group.bmi_spread);
            Error::check_setting(spread, "bmi_spread", "from 0.01 to 1")?;
            Error::check_setting((15.0..=50.0).contains(&group.bmi), "bmi", "from 15 to 50")
        })
    }

    /// The part of the population that has a profile's gender and age.
    pub(super) fn knowing(self, known: &Profile) -> Result<Self> {
        let (youngest, oldest) = self.ages;
        let narrowed = Self {
            male_share: known.gender.map_or(self.male_share, |it| f64::from(it == Gender::Male)),
            ages: match known.age {
                None => self.ages,
                Some(Band::Below(age)) => (youngest.min(0.8 * age), age),
                Some(Band::AtLeast(age)) => (age, oldest.max(age + 15.0).min(120.0)),
                Some(band) => band.limits(),
            },
            ..self
        };
        narrowed.check().map(|()| narrowed)
    }

    pub(super) fn belief(&self) -> Belief {
        let (youngest, oldest) = self.ages;
        let band = (oldest - youngest) / f64::from(AGE_BANDS);
        // A stated age is a year wide, and a little more than a band's own deviation smooths them.
        let age_deviation = f64::hypot(0.35 * band, 0.3);
        let genders = [
            (Gender::Female, self.female, 1.0 - self.male_share),
            (Gender::Male, self.male, self.male_share),
        ];
        let mut hypotheses = Vec::new();
        for (gender, group, share) in genders {
            for age in (0..AGE_BANDS).map(|index| youngest + band * (f64::from(index) + 0.5)) {
                hypotheses.extend(BUILDS.map(|(probability, build)| {
                    let Group { height_cm, height_deviation_cm, bmi, bmi_spread } = group;
                    let excess =
                        (bmi - BMI_ORIGIN) * (BMI_GROWTH * (age - 45.0) + bmi_spread * build).exp();
                    let area = (height_cm / 100.0).powi(2);
                    let weight_kg = area * (BMI_ORIGIN + excess);
                    let causes = [
                        [1.0, 2.0 * weight_kg / height_cm, 0.0].map(|by| by * height_deviation_cm),
                        [0.0, area * excess * bmi_spread * BUILD_SPREAD, 0.0],
                        [0.0, area * excess * BMI_GROWTH, 1.0].map(|by| by * age_deviation),
                    ];
                    let centre = Body { gender, height_cm, weight_kg, age };
                    Hypothesis::new(share * probability, centre, causes)
                }));
            }
        }
        hypotheses.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use fitprint_core::body;

    use super::*;

    #[test]
    fn the_default_gives_back_the_published_shares() {
        let adults = Population { ages: (18.0, 74.0), ..Population::default() }.belief();
        let bmi = |it: &Body| body::bmi(it.height_cm, it.weight_kg);
        let [under, over, obese] = adults.quantiles(bmi, [0.03, 0.445, 0.83]);
        assert_abs_diff_eq!(under, 18.5, epsilon = 0.5);
        assert_abs_diff_eq!(over, 25.0, epsilon = 0.3);
        assert_abs_diff_eq!(obese, 30.0, epsilon = 0.3);
    }
}
