use std::{borrow::Cow, collections::BTreeMap, ops::RangeInclusive};

use chrono_tz::Tz;
use fitprint_core::{PersonId, Profile, WallTime};

use crate::{Action, Sleep, Stream, account::Tally, facts::Facts, settle::Sighting, sleep::Night};

/// What a [`Reader`](crate::Reader) found in one file.
#[derive(Debug, Default)]
pub struct Findings {
    pub(crate) named: BTreeMap<PersonId, Wearer>,
    /// The owners of an export without ids, by the number of their account if it has any.
    pub(crate) unnamed: BTreeMap<Option<String>, Wearer>,
    pub(crate) tally: Tally,
}

impl Findings {
    /// The owner of an export that has no ids. They take the name of its file or folder.
    pub fn wearer(&mut self) -> &mut Wearer {
        self.account(None)
    }

    /// The person with this id.
    pub fn person(&mut self, id: impl Into<PersonId>) -> &mut Wearer {
        self.named.entry(id.into()).or_default()
    }

    /// Records in the [`Account`](crate::Account) that something was done `count` times.
    pub fn note(&mut self, action: Action, what: impl Into<Cow<'static, str>>, count: usize) {
        self.tally.add(action, what, count);
    }

    /// The person with this id, or without one the export's owner.
    pub(crate) fn owner(&mut self, id: Option<PersonId>) -> &mut Wearer {
        match id {
            Some(id) => self.person(id),
            None => self.wearer(),
        }
    }

    /// An owner whose account has a number. It names them only where no file or folder does.
    pub(crate) fn account(&mut self, number: Option<String>) -> &mut Wearer {
        self.unnamed.entry(number).or_default()
    }

    pub(crate) fn wearers(&self) -> impl Iterator<Item = &Wearer> {
        self.named.values().chain(self.unnamed.values())
    }

    pub(crate) fn records(&self) -> u64 {
        self.wearers().map(Wearer::records).sum()
    }
}

/// What is found about one person, before duplicates and clocks are settled.
#[derive(Debug, Default)]
pub struct Wearer {
    pub(crate) streams: Vec<Stream>,
    pub(crate) sleeps: Vec<Sleep>,
    pub(crate) nights: Vec<Night>,
    pub(crate) facts: Facts,
    pub(crate) zones: Vec<Tz>,
    pub(crate) sightings: Vec<Sighting>,
}

impl Wearer {
    /// Adds samples.
    pub fn add(&mut self, stream: Stream) {
        if stream.len() > 0 {
            self.streams.push(stream);
        }
    }

    /// Adds a sleep.
    pub fn add_sleep(&mut self, sleep: Sleep) {
        if sleep.span().is_some() {
            self.sleeps.push(sleep);
        }
    }

    /// Adds facts about the body. Of several values, such as a log of weights, the median is kept.
    pub fn describe(&mut self, profile: Profile) {
        self.facts.add(profile);
    }

    /// Names the zone that the export gives for the wearer.
    pub fn lives_in(&mut self, zone: Tz) {
        self.zones.push(zone);
    }

    /// Says that at `utc`, the wearer's clock was `seconds` ahead of UTC.
    pub fn had_offset(&mut self, utc: WallTime, seconds: i64) {
        self.had_offset_within(utc, seconds..=seconds);
    }

    pub(crate) fn had_offset_within(&mut self, utc: WallTime, seconds: RangeInclusive<i64>) {
        self.sightings.push(Sighting { utc, seconds });
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.streams.extend(other.streams);
        self.sleeps.extend(other.sleeps);
        self.nights.extend(other.nights);
        self.facts.absorb(other.facts);
        self.zones.extend(other.zones);
        self.sightings.extend(other.sightings);
    }

    pub(crate) fn records(&self) -> u64 {
        let samples: usize = self.streams.iter().map(Stream::len).sum();
        (samples + self.sleeps.len() + self.nights.len() + self.facts.len()) as u64
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.records() == 0 && self.zones.is_empty() && self.sightings.is_empty()
    }
}
