//! Reads a [`Description`] as people type it.

use std::{iter::Peekable, ops::RangeInclusive, str::FromStr, vec};

use fitprint_core::{Error, Result};

use super::description::{About, Description};

const EXAMPLE: &str = "a description such as `male, about 180 cm, 70-80 kg, aged 30`";

/// Words and marks that add nothing.
const FILLERS: [&str; 24] = [
    ",",
    ";",
    ".",
    ":",
    "=",
    "~",
    "-",
    "a",
    "an",
    "and",
    "about",
    "approx",
    "approximately",
    "around",
    "roughly",
    "circa",
    "is",
    "of",
    "in",
    "old",
    "tall",
    "gender",
    "sex",
    "person",
];

const CM_AN_INCH: f64 = 2.54;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantity {
    Height,
    Weight,
    Age,
}

impl Quantity {
    /// The quantity that a word announces, as in "aged 30".
    fn named(word: &str) -> Option<Self> {
        match word {
            "height" => Some(Self::Height),
            "weight" | "weighs" | "weighing" => Some(Self::Weight),
            "age" | "aged" => Some(Self::Age),
            _ => None,
        }
    }

    /// The quantity that a unit measures, and the unit in centimetres, kilograms or years.
    fn unit(word: &str) -> Option<(Self, f64)> {
        Some(match word.strip_suffix('s').unwrap_or(word) {
            "cm" | "centimetre" | "centimeter" => (Self::Height, 1.0),
            "m" | "metre" | "meter" => (Self::Height, 100.0),
            "'" | "’" | "ft" | "foot" | "feet" => (Self::Height, 12.0 * CM_AN_INCH),
            "\"" | "”" | "in" | "inch" | "inche" => (Self::Height, CM_AN_INCH),
            "kg" | "kilo" | "kilogram" => (Self::Weight, 1.0),
            "lb" | "pound" => (Self::Weight, 0.453_592_37),
            "y" | "yo" | "yr" | "year" => (Self::Age, 1.0),
            _ => return None,
        })
    }

    /// The values that are believed, and what to say of others.
    fn limits(self) -> (RangeInclusive<f64>, &'static str) {
        match self {
            Self::Height => (100.0..=250.0, "a description with one height, of 100 to 250 cm"),
            Self::Weight => (25.0..=300.0, "a description with one weight, of 25 to 300 kg"),
            Self::Age => (10.0..=110.0, "a description with one age, of 10 to 110 years"),
        }
    }
}

/// The numbers, words and single marks of a text.
struct Tokens(Peekable<vec::IntoIter<String>>);

impl Tokens {
    fn new(text: &str) -> Self {
        let text: Vec<char> =
            text.to_lowercase().replace("+/-", "±").replace("+-", "±").chars().collect();
        let is_digit = |at: usize| text.get(at).is_some_and(char::is_ascii_digit);
        let mut tokens: Vec<String> = Vec::new();
        for (at, &letter) in text.iter().enumerate().filter(|(_, it)| !it.is_whitespace()) {
            let in_number =
                tokens.last().is_some_and(|last| last.starts_with(|it: char| it.is_ascii_digit()));
            let after_digit = in_number && !text[at - 1].is_whitespace();
            let point = matches!(letter, '.' | ',') && is_digit(at + 1);
            let in_word = letter.is_alphabetic() && at > 0 && text[at - 1].is_alphabetic();
            match tokens.last_mut() {
                Some(last) if after_digit && point => last.push('.'),
                Some(last) if after_digit && is_digit(at) || in_word => last.push(letter),
                _ => tokens.push(letter.into()),
            }
        }
        Self(tokens.into_iter().peekable())
    }

    /// Takes the next token, if `read` makes something of it.
    fn take<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let found = read(self.0.peek()?)?;
        self.0.next();
        Some(found)
    }

    fn skip(&mut self, words: &[&str]) -> bool {
        self.0.next_if(|token| words.contains(&token.as_str())).is_some()
    }

    fn number(&mut self) -> Option<f64> {
        self.take(|token| token.parse().ok().filter(|number: &f64| number.is_finite()))
    }

    /// The unit after `number`, and the number with the inches of "5 ft 11" added to it.
    fn with_unit(&mut self, number: f64) -> (f64, Option<(Quantity, f64)>) {
        let unit = self.take(Quantity::unit);
        if unit != Quantity::unit("ft") {
            return (number, unit);
        }
        let inches = self.take(|token| token.parse::<f64>().ok().filter(|&it| it < 12.0));
        if inches.is_some() {
            self.skip(&["\"", "”", "in", "inch", "inches"]);
        }
        (12.0 * number + inches.unwrap_or(0.0), Quantity::unit("in"))
    }

    /// The rest of "180 cm", "175-185 cm" or "180 ± 2 cm": its quantity, value and tolerance.
    fn amount(
        &mut self,
        first: f64,
        named: Option<Quantity>,
    ) -> Option<(Quantity, f64, Option<f64>)> {
        let (first, first_unit) = self.with_unit(first);
        let is_tolerance = self.skip(&["±"]);
        let second =
            (is_tolerance || self.skip(&["-", "–", "to"])).then(|| self.number()).flatten();
        let (second, second_unit) = match second {
            Some(second) => {
                let (second, unit) = self.with_unit(second);
                (Some(second), unit)
            }
            // The unit of "30-year-old" comes after a hyphen.
            None => (None, first_unit.or_else(|| self.take(Quantity::unit))),
        };
        let (quantity, size) = first_unit.or(second_unit).or(named.map(|it| (it, 1.0)))?;
        let (other, second_size) = second_unit.unwrap_or((quantity, size));
        let (first, second) = (first * size, second.map(|second| second * second_size));
        (other == quantity).then_some(match second {
            Some(end) if !is_tolerance => {
                (quantity, first.midpoint(end), Some((end - first).abs() / 2.0))
            }
            tolerance => (quantity, first, tolerance),
        })
    }
}

impl FromStr for Description {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |text: &str, expected| Error::Parse { text: text.to_owned(), expected };
        let (mut tokens, mut description, mut named) = (Tokens::new(text), Self::default(), None);
        while let Some(token) = tokens.0.peek().cloned() {
            if let Some(number) = tokens.number() {
                let (quantity, value, tolerance) = (tokens.amount(number, named.take()))
                    .ok_or_else(|| {
                        refuse(&token, "followed by one unit, such as cm, kg or years")
                    })?;
                let (slot, usual) = match quantity {
                    Quantity::Height => (&mut description.height_cm, Self::HEIGHT_TOLERANCE),
                    Quantity::Weight => (&mut description.weight_kg, Self::WEIGHT_TOLERANCE),
                    Quantity::Age => (&mut description.age, Self::AGE_TOLERANCE),
                };
                let (limits, expected) = quantity.limits();
                let about = About { value, tolerance: tolerance.unwrap_or(usual) };
                if !limits.contains(&value) || slot.replace(about).is_some() {
                    return Err(refuse(text, expected));
                }
            } else if let Some(gender) = tokens.take(|word| word.parse().ok()) {
                if *description.gender.get_or_insert(gender) != gender {
                    return Err(refuse(text, "a description with one gender"));
                }
            } else if let Some(quantity) = tokens.take(Quantity::named) {
                named = Some(quantity);
            } else if !tokens.skip(&FILLERS) {
                return Err(refuse(&token, "a gender, or a height, weight or age such as 180 cm"));
            }
        }
        if description == Self::default() { Err(refuse(text, EXAMPLE)) } else { Ok(description) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        text.parse::<Description>().map_or_else(|error| error.to_string(), |it| it.to_string())
    }

    #[test]
    fn the_same_person_reads_the_same_however_typed() {
        let clean = "male, 180 ± 3 cm, 75 ± 4 kg, 30 ± 5 years";
        for text in [
            clean,
            "male, about 180 cm, about 75 kg, aged 30",
            "A 30-year-old MAN; 1.80m tall and ~75kgs.",
            "m,1,80 m,75 kilos,30y",
            "gender=male height=180 weight=75 age=30",
            "25 to 35 years, 177-183 cm, 71 kg - 79 kg, male",
            "male 180 cm +/- 3, 75+-4 kg, 30 yrs",
        ] {
            assert_eq!(read(text), clean, "{text}");
        }
    }

    #[test]
    fn imperial_units_are_converted() {
        for text in ["5'11\" 165 lb", "5 ft 11 in, 165 pounds", "71 inches, 165lbs", "5’11 165 lb"]
        {
            assert_eq!(read(text), "180.3 ± 3 cm, 74.8 ± 4 kg", "{text}");
        }
        assert_eq!(read("6 ft 165 lb"), "182.9 ± 3 cm, 74.8 ± 4 kg");
    }

    #[test]
    fn what_cannot_be_used_is_named() {
        assert!(read("male, blond").starts_with("`blond` is not a gender, or a height"));
        assert!(read("over 180 cm").starts_with("`over` is not"));
        assert!(read("male, 180").starts_with("`180` is not followed by one unit"));
        assert!(read("180 cm - 75 kg").starts_with("`180` is not followed by one unit"));
        assert!(read("18 cm").ends_with("one height, of 100 to 250 cm"));
        assert!(read("70 kg, 80 kg").ends_with("one weight, of 25 to 300 kg"));
        assert!(read("male female").ends_with("one gender"));
        assert!(read(" about ").ends_with(EXAMPLE));
    }
}
