//! The columns of a profile.

use fitprint_core::{Band, Profile};

use crate::{
    Action, Result,
    account::Tally,
    facts,
    table::{Row, key},
    text::Mark,
};

/// Something about the body. A number carries what turns it into our unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Attribute {
    Gender,
    /// Without a unit, metres are told from centimetres by size.
    Height(Option<f64>),
    Weight(f64),
    Bmi,
    Age,
}

impl Attribute {
    pub(super) fn named(key: &str) -> Option<Self> {
        Some(match key {
            "gender" | "sex" => Self::Gender,
            "height" => Self::Height(None),
            "heightcm" => Self::Height(Some(1.0)),
            "heightm" => Self::Height(Some(100.0)),
            "heightin" | "heightinches" => Self::Height(Some(2.54)),
            "weight" | "weightkg" | "bodyweight" | "masskg" => Self::Weight(1.0),
            "weightlb" | "weightlbs" | "weightpounds" => Self::Weight(crate::units::POUND_KG),
            "bmi" | "bodymassindex" | "bmikgm2" => Self::Bmi,
            "age" | "ageyears" | "agegroup" | "agerange" => Self::Age,
            _ => return None,
        })
    }

    /// The same for one attribute in any unit.
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Gender => 0,
            Self::Height(_) => 1,
            Self::Weight(_) => 2,
            Self::Bmi => 3,
            Self::Age => 4,
        }
    }

    /// Enters the row's value in `profile`.
    pub(super) fn read(
        self,
        row: &Row,
        column: usize,
        profile: &mut Profile,
        tally: &mut Tally,
    ) -> Result<()> {
        if row.is_missing(column) {
            return Ok(());
        }
        let (field, scale, range, expected) = match self {
            Self::Gender => {
                profile.gender = key(&row.text(column)).parse().ok();
                let other = usize::from(profile.gender.is_none());
                tally.add(Action::Skipped, "genders that are not written as female or male", other);
                return Ok(());
            }
            Self::Height(scale) => (
                &mut profile.height_cm,
                scale,
                facts::HEIGHTS_CM,
                "a height in centimetres; a column in inches is called height_in",
            ),
            Self::Weight(scale) => {
                (&mut profile.weight_kg, Some(scale), facts::WEIGHTS_KG, "a weight in kilograms")
            }
            Self::Bmi => (&mut profile.bmi, Some(1.0), 7.0..=200.0, "a body mass index"),
            Self::Age => (&mut profile.age, Some(1.0), 1.0..=125.0, "an age in years"),
        };
        let text = row.number(column).is_err().then(|| row.text(column));
        let (text, scale) = match text.as_deref().map(|text| self.without_unit(text)) {
            Some(Some((number, scale))) => (Some(number), Some(scale)),
            _ => (text.as_deref(), scale),
        };
        let convert = |value: f64| {
            let scale = scale.unwrap_or(if value < 3.0 { 100.0 } else { 1.0 });
            Some((value * scale * 1e6).round() / 1e6).filter(|value| range.contains(value))
        };
        let band = match text {
            Some(text) => parse_band(text, convert),
            None => match row.number(column)? {
                None | Some(0.0) => return Ok(()),
                Some(value) => convert(value).map(Band::Exact),
            },
        };
        *field = Some(band.ok_or_else(|| row.bad(column, expected))?);
        Ok(())
    }

    /// Parts a cell such as `176 lb` into its number and what turns that into our unit.
    fn without_unit(self, text: &str) -> Option<(&str, f64)> {
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit = key(&text[number.len()..]);
        let in_unit = |name| Self::named(&format!("{name}{unit}")).filter(|_| !unit.is_empty());
        let scale = match ["height", "weight", "age"].into_iter().find_map(in_unit)? {
            stated if stated.rank() != self.rank() => return None,
            Self::Height(scale) => scale?,
            Self::Weight(scale) => scale,
            _ => 1.0,
        };
        Some((number.trim_end(), scale))
    }
}

/// Reads `<19`, `>=30`, `65+`, `20-29` or a number.
fn parse_band(text: &str, convert: impl Fn(f64) -> Option<f64>) -> Option<Band> {
    let number = |text: &str| {
        let text = text.trim_start_matches('=').trim().as_bytes();
        convert(Mark::Point.parse(text).or(Mark::Comma.parse(text))?)
    };
    if let Some(high) = text.strip_prefix(['<', '≤']) {
        number(high).map(Band::Below)
    } else if let Some(low) = text.strip_prefix(['>', '≥']).or(text.strip_suffix('+')) {
        number(low).map(Band::AtLeast)
    } else {
        let Some((low, high)) = text.split_once(['-', '–']) else {
            return number(text).map(Band::Exact);
        };
        let (low, high) = (number(low)?, number(high)?);
        (low <= high).then_some(Band::Between(low, high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_are_read_as_written() {
        let band = |text| parse_band(text, Some);
        assert_eq!(band("<19"), Some(Band::Below(19.0)));
        assert_eq!((band(">= 30"), band("30+")), (Some(Band::AtLeast(30.0)), band("≥30")));
        assert_eq!(band("18,5–25"), Some(Band::Between(18.5, 25.0)));
        assert_eq!((band("tall"), band("30-20"), band("-5")), (None, None, None));
    }
}
