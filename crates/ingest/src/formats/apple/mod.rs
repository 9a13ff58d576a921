//! Apple Health's `export.xml`, streamed.
//!
//! Every record is printed with the offset of the day of the export, so its instant is right and
//! its wall clock is not. The zone comes from the `HKTimeZone` that some records carry.

mod elements;
mod minutes;
mod record;
mod tags;

use std::{collections::BTreeMap, ops::ControlFlow::Continue};

use fitprint_core::{Absent, Channel, Interval, WallTime};
use memchr::memmem;

use self::{elements::Part, record::Kind};
use crate::{
    Action, Cause, Clock, File, Findings, Reader, Result, Sleep, Stream,
    formats::ACTIVE_CALORIES,
    source::{Apart, Blocks},
};

pub(super) struct AppleHealth;

impl Reader for AppleHealth {
    fn name(&self) -> &str {
        "Apple Health"
    }

    fn recognises(&self, file: &File) -> bool {
        let is_xml = file.head().trim_ascii_start().starts_with(b"<");
        is_xml && (file.mentions("<HealthData") || file.mentions("<!DOCTYPE HealthData"))
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let mut parts = file.workers(Part::new);
        file.with_text(|text| {
            Blocks::new(file, text, before_record)
                .visit(&mut parts, |Apart(part), block| part.read(file, block).map(Continue))
        })?;
        if !parts.iter().any(|Apart(part)| part.saw_end) {
            return Err(
                file.error(Cause::malformed("`</HealthData>` is missing; the file is cut short"))
            );
        }

        let mut all = Part::new();
        parts.into_iter().for_each(|Apart(part)| all.absorb(part));
        let Part { mut amounts, pulse, stages, zones, offsets, wearer, tally, .. } = all;
        found.tally.absorb(tally);
        found.wearer().absorb(wearer);
        pulse.into_iter().for_each(|stream| found.wearer().add(stream));
        for ((rank, _), stages) in stages {
            for sleep in Sleep::split(Clock::Utc, stages) {
                found.wearer().add_sleep(sleep.with_rank(rank));
            }
        }
        add_zones(zones, &offsets, found);

        let lacks_basal =
            amounts.contains_key(&Kind::ActiveEnergy) && !amounts.contains_key(&Kind::BasalEnergy);
        found.note(Action::Missing, ACTIVE_CALORIES, usize::from(lacks_basal));
        for (channel, kinds, absent) in [
            (Channel::Steps, &[Kind::Steps][..], Absent::Zero),
            (Channel::Distance, &[Kind::Distance], Absent::Zero),
            (Channel::Calories, &[Kind::ActiveEnergy, Kind::BasalEnergy], Absent::Unknown),
        ] {
            let records = kinds.iter().filter_map(|kind| amounts.remove(kind)).collect();
            let [fine, daily]: [Stream; 2] =
                minutes::streams(file, channel, records, &mut found.tally)?;
            found.wearer().add(fine.with_absent(absent));
            found.wearer().add(daily);
        }
        Ok(())
    }

    fn one_file_a_person(&self) -> bool {
        true
    }
}

/// Before the last record, so that its metadata stays with it. A `<` always starts a tag.
fn before_record(bytes: &[u8]) -> Option<usize> {
    let before = |tag: &str| memmem::rfind(bytes, tag.as_bytes()).filter(|&at| at > 0);
    before("<Record ").or_else(|| before("<Workout ")).or_else(|| before("<"))
}

/// Printed offsets say something only in an export that has more than one.
fn add_zones(
    zones: BTreeMap<(WallTime, &'static str), crate::Tz>,
    offsets: &std::collections::BTreeSet<(WallTime, i32)>,
    found: &mut Findings,
) {
    let wearer = found.wearer();
    let varies = offsets.iter().zip(offsets.iter().skip(1)).any(|(a, b)| a.1 != b.1);
    if zones.is_empty() && varies {
        let noon = |day: WallTime| day + Interval::HOUR * 12;
        offsets.iter().for_each(|&(day, offset)| wearer.had_offset(noon(day), offset.into()));
    }
    for ((utc, _), zone) in zones {
        wearer.lives_in(zone);
        wearer.had_offset(utc, crate::settle::offset_in(zone, utc));
    }
}
