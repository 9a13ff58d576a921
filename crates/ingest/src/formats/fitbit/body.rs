//! What an archive says about the body and the zone: the profile, and logs of weights.

use chrono_tz::Tz;
use fitprint_core::Profile;
use serde::Deserialize;

use crate::{
    Action, File, Findings, Reader, Result, facts,
    formats::json,
    table::{Header, Table},
    units::POUND_KG,
};

pub(crate) struct Body;

#[derive(Deserialize)]
struct Weighing {
    weight: Option<f64>,
    bmi: Option<f64>,
}

/// An account's `Profile.csv`, a Takeout's measures, or the daily reports of PMData's participants.
fn is_table(header: &Header, file: &File) -> bool {
    let is_profile = file.stem_and_extension().0 == "profile" || header.find("fullname").is_some();
    is_profile && header.find("timezone").is_some()
        || header.has_all(&["timestamp", "meals", "weight"])
        || header.has_all(&["timestamp", "weightgrams"])
        || header.has_all(&["timestamp", "heightmillimeters"])
}

impl Reader for Body {
    fn name(&self) -> &str {
        "Fitbit profile or weights"
    }

    fn recognises(&self, file: &File) -> bool {
        let is_log = file.name().starts_with("weight") && json::opens_with(file, b'[');
        is_log && file.mentions("\"bmi\"")
            || Header::is_in_head(file, |header| is_table(header, file))
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        if json::opens_with(file, b'[') {
            for Weighing { weight, bmi } in json::parse::<Vec<_>>(file, &file.contents()?, 1)? {
                found.wearer().describe(weighing(weight, bmi));
            }
            return Ok(());
        }
        let table = Table::open(file, |header| is_table(header, file))?;
        table.for_each(|row| {
            let text =
                |key| table.header.find(key).map_or(String::new(), |column| row.text(column));
            let mut number = |key| {
                let number = table.header.find(key).map(|column| row.number(column)).transpose();
                found.note(
                    Action::Skipped,
                    "heights and weights that are not numbers",
                    usize::from(number.is_err()),
                );
                number.ok().flatten().flatten()
            };
            let cm = number("height").or(number("heightmillimeters").map(|mm| mm / 10.0));
            let kg = number("weight").or(number("weightgrams").map(|grams| grams / 1_000.0));
            let measured = facts::measured(cm, kg);
            let wearer = found.wearer();
            wearer.describe(Profile { gender: text("gender").parse().ok(), ..measured });
            wearer.facts.born = text("dateofbirth").parse().ok();
            text("timezone").parse::<Tz>().into_iter().for_each(|zone| wearer.lives_in(zone));
            Ok(())
        })
    }
}

/// A weight in kilograms, pounds or stone: only one of them gives the index a human height.
pub(super) fn weighing(weight: Option<f64>, bmi: Option<f64>) -> Profile {
    let Some((weight, bmi)) = weight.zip(bmi) else { return Profile::default() };
    let height_cm = |kg: f64| 100.0 * (kg / bmi).sqrt();
    let mut readings = [1.0, POUND_KG, 14.0 * POUND_KG].into_iter().map(|unit| weight * unit);
    let kg = readings.find(|&kg| (120.0..=212.0).contains(&height_cm(kg)));
    facts::measured(kg.map(height_cm), kg)
}
