//! Reads the elements in one block of the export.

use std::collections::{BTreeMap, BTreeSet};

use chrono_tz::Tz;
use fitprint_core::{Channel, Interval, Profile, WallTime};
use memchr::memmem;

use super::{
    record::{Fields, Kind, Record, Source, instant},
    tags::{Tag, tags},
};
use crate::{
    Action, Cause, Clock, File, Result, Stream, Wearer, account::Tally, facts, sleep::Stage,
    source::Block,
};

/// What one thread has seen.
pub(super) struct Part {
    pub(super) amounts: BTreeMap<Kind, Vec<Record>>,
    pub(super) pulse: Vec<Stream>,
    pub(super) stages: BTreeMap<Source, Vec<Stage>>,
    /// The zones that records name, by the hour.
    pub(super) zones: BTreeMap<(WallTime, &'static str), Tz>,
    /// The offsets printed, by the day.
    pub(super) offsets: BTreeSet<(WallTime, i32)>,
    pub(super) wearer: Wearer,
    pub(super) tally: Tally,
    pub(super) saw_end: bool,
    last_day: Option<(WallTime, i32)>,
}

impl Part {
    pub(super) fn new() -> Self {
        Self {
            amounts: BTreeMap::new(),
            pulse: vec![Stream::instants(Channel::HeartRate, Clock::Utc)],
            stages: BTreeMap::new(),
            zones: BTreeMap::new(),
            offsets: BTreeSet::new(),
            wearer: Wearer::default(),
            tally: Tally::default(),
            saw_end: false,
            last_day: None,
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        other
            .amounts
            .into_iter()
            .for_each(|(kind, more)| self.amounts.entry(kind).or_default().extend(more));
        other
            .stages
            .into_iter()
            .for_each(|(source, more)| self.stages.entry(source).or_default().extend(more));
        self.pulse.extend(other.pulse);
        self.zones.extend(other.zones);
        self.offsets.extend(other.offsets);
        self.wearer.absorb(other.wearer);
        self.tally.absorb(other.tally);
    }

    pub(super) fn read(&mut self, file: &File, block: &Block) -> Result<()> {
        // The document type is passed over: iOS 16 writes a broken one.
        let root = block.is_first.then(|| memmem::find(&block.bytes, b"<HealthData"));
        let from = root.map_or(0, |root| root.unwrap_or(block.bytes.len()));
        let (mut parent, mut kept, mut others) = (None, 0, 0);
        for tag in tags(&block.bytes[from..]) {
            let outcome = match tag.name {
                b"Record" => self
                    .record(tag)
                    .map(|is_kept| *if is_kept { &mut kept } else { &mut others } += 1),
                b"MetadataEntry" => parent.map_or(Ok(()), |parent| self.metadata(tag, parent)),
                b"Me" => self.me(tag),
                _ => Ok(()),
            };
            outcome.map_err(|cause| file.error_at(block.line_at(from + tag.offset), cause))?;
            match tag.name {
                b"Record" | b"Workout" | b"Correlation" => parent = Some(tag),
                b"/HealthData" => self.saw_end = true,
                _ => {}
            }
        }
        self.tally.add(Action::Skipped, "records of other measures than the channels", others);
        file.count_samples(kept as u64)
    }

    /// Whether the record is of a type that is read.
    fn record(&mut self, tag: Tag) -> Result<bool, Cause> {
        let Some((kind, fields)) = Fields::of(tag)? else { return Ok(false) };
        let (start, offset) = instant("startDate", fields.start)?;
        let day = (start.floor(Interval::DAY), offset);
        if self.last_day.replace(day) != Some(day) {
            self.offsets.insert(day);
        }
        let end = || instant("endDate", fields.end).map(|(end, _)| end.max(start));
        match kind {
            Kind::HeartRate => self.pulse[0].push(start, fields.amount(kind)? as f32),
            Kind::Height => self.wearer.describe(facts::measured(Some(fields.amount(kind)?), None)),
            Kind::Weight => self.wearer.describe(facts::measured(None, Some(fields.amount(kind)?))),
            Kind::Sleep => {
                let channel = match fields.value.strip_prefix(b"HKCategoryValueSleepAnalysis") {
                    Some(b"AsleepCore") => Channel::SleepLight,
                    Some(b"AsleepDeep") => Channel::SleepDeep,
                    Some(b"AsleepREM") => Channel::SleepRem,
                    Some(b"Asleep" | b"AsleepUnspecified") => Channel::SleepUnstaged,
                    Some(b"Awake") => Channel::SleepAwake,
                    _ => return Ok(false),
                };
                self.stages.entry(fields.source()).or_default().push(Stage {
                    start,
                    end: end()?,
                    channel,
                });
            }
            _ => {
                let (source, amount) = (fields.source(), fields.amount(kind)? as f32);
                self.amounts.entry(kind).or_default().push(Record {
                    start,
                    end: end()?,
                    source,
                    amount,
                });
            }
        }
        Ok(true)
    }

    fn metadata(&mut self, tag: Tag, parent: Tag) -> Result<(), Cause> {
        if tag.bytes("key")? == b"HKTimeZone"
            && let Ok(zone) = tag.value("value")?.parse::<Tz>()
        {
            let (start, _) = instant("startDate", parent.bytes("startDate")?)?;
            self.zones.insert((start.floor(Interval::HOUR), zone.name()), zone);
        }
        Ok(())
    }

    fn me(&mut self, tag: Tag) -> Result<(), Cause> {
        let sex = tag.value("HKCharacteristicTypeIdentifierBiologicalSex")?;
        let gender = sex.trim_start_matches("HKBiologicalSex").parse().ok();
        self.wearer.describe(Profile { gender, ..Profile::default() });
        self.wearer.facts.born =
            tag.value("HKCharacteristicTypeIdentifierDateOfBirth")?.parse().ok();
        Ok(())
    }
}
