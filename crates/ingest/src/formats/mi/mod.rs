//! The Mi Band's apps: Mi Fit (now Zepp Life), Mi Fitness and Gadgetbridge.

#[cfg(feature = "gadgetbridge")]
mod gadgetbridge;
mod mi_fit;
mod mi_fitness;

use fitprint_core::{Gender, Profile};

pub(super) use self::{mi_fit::MiFit, mi_fitness::MiFitness};
use crate::{
    File, Findings, Reader, Result, Wearer, facts,
    table::{self, Row, Table},
};

/// Reads the row of an account's profile.
fn describe(table: &Table, row: &Row, wearer: &mut Wearer) {
    let text = |keys| table.header.find_any(keys).map_or(String::new(), |column| row.text(column));
    let number = |key| row.number(table.header.find(key)?).ok()?;
    // Mi Fit numbers the genders, and Mi Fitness spells them.
    let gender = match text(&["gender"]).as_str() {
        "0" => Some(Gender::Female),
        "1" => Some(Gender::Male),
        _ => text(&["sex"]).parse().ok(),
    };
    wearer.describe(Profile { gender, ..facts::measured(number("height"), number("weight")) });
    // Mi Fit asks only for the year and month.
    let birthday = text(&["birthday", "birth"]);
    wearer.facts.born = birthday.parse().or(format!("{birthday}-15").parse()).ok();
}

/// Gadgetbridge's SQLite database. It is recognised in any build, so that the lack of the
/// feature is an error and not a file skipped.
pub(super) struct Gadgetbridge;

impl Reader for Gadgetbridge {
    fn name(&self) -> &str {
        "Gadgetbridge"
    }

    fn recognises(&self, file: &File) -> bool {
        // Master for Mi Band's few tables are tidy ones. Gadgetbridge's schema outruns the head.
        table::is_database(file) && !(file.mentions("heartrate") && file.mentions("stages"))
    }

    #[cfg(feature = "gadgetbridge")]
    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        gadgetbridge::read(file, found)
    }

    #[cfg(not(feature = "gadgetbridge"))]
    fn read(&self, file: &File, _: &mut Findings) -> Result<()> {
        Err(file.error(crate::Cause::NeedsFeature("gadgetbridge")))
    }

    fn one_file_a_person(&self) -> bool {
        true
    }
}
