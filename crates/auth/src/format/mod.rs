//! The bytes of templates and stores.
//!
//! Every later release must read what this one writes. So the records hold plain numbers, in place
//! of types that are free to change, and are never edited: another layout, or another cue, needs the
//! next format number and a conversion from these.

mod envelope;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fitprint_core::Interval;
use fitprint_models_classic::histograms::Counts;
use serde::{Deserialize, Serialize};

pub(crate) use self::envelope::Envelope;
use crate::{Authenticator, Result, Settings, Template};

/// A template in format 1. It is apart from [`Template`], so that none is read without a check.
///
/// Lengths are in seconds, and times in seconds since 1970 on the wearer's wall clock.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TemplateRecord {
    pub(crate) window: u32,
    /// The start of the recording that it was made from.
    pub(crate) recorded_from: i64,
    /// The time that it has learned from.
    pub(crate) span: Range<i64>,
    /// The minutes of windows that the habits add up.
    pub(crate) minutes: u32,
    /// Drawn from the habits, so that neither ids nor their order decide who sits on the panel.
    pub(crate) lot: u64,
    pub(crate) habits: Counts,
    /// Some single windows that do not overlap, oldest first.
    pub(crate) windows: Vec<Counts>,
}

/// A store in format 1. It borrows the people to be written, and owns those that are read.
#[derive(Serialize, Deserialize)]
struct StoreRecord<Id, Record> {
    window: u32,
    history: u32,
    false_match_rate: f64,
    false_identification_rate: f64,
    people: Vec<(Id, Record)>,
}

pub(crate) fn encode(authenticator: &Authenticator) -> Vec<u8> {
    let Settings { window, history, false_match_rate, false_identification_rate } =
        authenticator.settings();
    let people = authenticator.templates().map(|(person, template)| (person.as_str(), &template.0));
    Envelope::STORE.seal(&StoreRecord {
        window: seconds(window),
        history: seconds(history),
        false_match_rate,
        false_identification_rate,
        people: people.collect(),
    })
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Authenticator> {
    let record: StoreRecord<String, TemplateRecord> = Envelope::STORE.open(bytes)?;
    let length = |seconds| Interval::from_seconds(seconds).ok_or_else(|| Envelope::STORE.damaged());
    let mut authenticator = Authenticator::new(Settings {
        window: length(record.window)?,
        history: length(record.history)?,
        false_match_rate: record.false_match_rate,
        false_identification_rate: record.false_identification_rate,
    })?;
    for (person, template) in record.people {
        authenticator.insert(person, Template::checked(template)?)?;
    }
    Ok(authenticator)
}

pub(crate) fn seconds(length: Interval) -> u32 {
    length.seconds().try_into().expect("a checked setting is no longer than a year")
}
