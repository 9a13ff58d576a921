//! What the JSON formats share.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, MapAccess, Unexpected, Visitor},
};

use crate::{
    Cause, DateOrder, File, Result,
    text::{Mark, When},
};

/// Parses `bytes`, which start on `line` of the file.
pub(super) fn parse<'a, T: Deserialize<'a>>(file: &File, bytes: &'a [u8], line: u64) -> Result<T> {
    let text =
        str::from_utf8(bytes).map_err(|_| file.error(Cause::malformed("not text in UTF-8")))?;
    serde_json::from_str(text)
        .map_err(|error| file.error_at(line + error.line().saturating_sub(1) as u64, cause(&error)))
}

/// The parser's message without its position, which is within a block.
fn cause(error: &serde_json::Error) -> Cause {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let hint = if error.is_eof() { "; the file is cut short" } else { "" };
    Cause::Malformed(format!("{message:.200}{hint}"))
}

/// Whether the file is named `.json`, and its first character is `opening`.
pub(super) fn opens_with(file: &File, opening: u8) -> bool {
    file.head().trim_ascii_start().first() == Some(&opening)
        && file.stem_and_extension().1 == "json"
}

/// A date or time in any of Fitbit's spellings, which put the month first.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stamp(pub(super) When);

impl<'de> Deserialize<'de> for Stamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;

        impl Visitor<'_> for Text {
            type Value = Stamp;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a date and time")
            }

            #[inline]
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Stamp, E> {
                let when = When::parse(text.as_bytes(), DateOrder::MonthFirst);
                when.map(Stamp).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
            }
        }
        deserializer.deserialize_str(Text)
    }
}

/// A number that is not negative: bare, in a string, or as the `bpm` of an object.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Amount(pub(super) Option<f32>);

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Bpm,
    #[serde(other)]
    Other,
}

struct AnyAmount;

impl<'de> Visitor<'de> for AnyAmount {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, zero or more")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Amount, E> {
        let amount = (0.0..1e12).contains(&number).then_some(Amount(Some(number as f32)));
        amount.ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Amount, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Amount, E> {
        match Mark::Point.parse(text.as_bytes()) {
            Some(number) => self.visit_f64(number),
            None => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<Amount, E> {
        Ok(Amount(None))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Amount, A::Error> {
        let mut amount = Amount(None);
        while let Some(field) = object.next_key()? {
            match field {
                Field::Bpm => amount = object.next_value()?,
                Field::Other => _ = object.next_value::<IgnoredAny>()?,
            }
        }
        Ok(amount)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyAmount)
    }
}
