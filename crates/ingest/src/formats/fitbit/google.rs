//! The newer CSVs of a Takeout. All are in UTC, distances in metres, and only fill what the JSON
//! beside them lacks.

use std::collections::BTreeMap;

use fitprint_core::{Channel, Interval, WallTime};

use super::{intraday, named_channel};
use crate::{
    Action, Clock, DateOrder, File, Findings, Priority, Reader, Result, Sleep, Stream,
    formats::Tidy,
    sleep::Night,
    table::{Header, Row, Table, key},
    text::When,
};

pub(crate) struct GoogleCsv;

enum Kind {
    Samples(Channel, usize),
    Sleeps,
    Stages,
}

impl Kind {
    fn of(header: &Header, file: &File) -> Option<Self> {
        if header.has_all(&["sleepid", "sleepstagetype", "sleepstagestart"]) {
            return Some(Self::Stages);
        }
        if header.has_all(&["sleepid", "sleepstart", "sleepend"]) {
            return Some(Self::Sleeps);
        }
        let stem = file.stem_and_extension().0;
        let (channel, date) = named_channel(&stem)?;
        let value = header.find(if channel == Channel::HeartRate {
            "beatsperminute"
        } else {
            channel.name()
        })?;
        let columns = header.keys.iter().filter(|key| !key.is_empty()).count();
        let is_plain =
            columns == 2 && !date.is_empty() && (file.mentions("Z") || file.mentions("+00"));
        let has_ids = Tidy::person_column(header, file).is_some();
        let is_ours = is_plain || header.find("datasource").is_some() && !has_ids;
        (is_ours && header.find("timestamp").is_some()).then_some(Self::Samples(channel, value))
    }
}

impl Reader for GoogleCsv {
    fn name(&self) -> &str {
        "Fitbit CSV from Google Takeout"
    }

    fn recognises(&self, file: &File) -> bool {
        Header::is_in_head(file, |header| Kind::of(header, file).is_some())
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let table = Table::open(file, |header| Kind::of(header, file).is_some())?;
        match Kind::of(&table.header, file) {
            Some(Kind::Samples(channel, value)) => samples(&table, channel, value, found),
            Some(Kind::Sleeps) => sleeps(&table, found),
            Some(Kind::Stages) | None => stages(&table, found),
        }
    }
}

/// The rows of Fitbit's app, then of a phone or another maker's app, fall between the tracker's,
/// so they count only on days without it.
fn priority(source: &str) -> Priority {
    const OTHERS: [&str; 4] = ["mobiletrack", "phone", "healthconnect", "healthkit"];
    let (rank, reach) = match key(source) {
        source if OTHERS.iter().any(|word| source.contains(word)) => (3, Interval::DAY),
        source if source.ends_with("app") => (2, Interval::DAY),
        _ => (1, Interval::HOUR),
    };
    Priority { rank, yields_by: Some(reach) }
}

fn samples(table: &Table, channel: Channel, value: usize, found: &mut Findings) -> Result<()> {
    let (time, source) = (table.column("timestamp")?, table.header.find("datasource"));
    let parts = table.fold(BTreeMap::<u64, Stream>::new, |streams, row| {
        row.check_width()?;
        let Some(value) = row.sample(value, channel)? else { return Ok(()) };
        let name = source.map(|column| row.bytes(column)).unwrap_or_default();
        let device = crate::formats::device(&name);
        let new = || {
            let priority = priority(&String::from_utf8_lossy(&name));
            Stream { device, priority, ..intraday(channel, Clock::Utc) }
        };
        streams.entry(device).or_insert_with(new).push(row.utc(time)?, value as f32);
        Ok(())
    })?;
    parts.into_iter().flat_map(BTreeMap::into_values).for_each(|stream| super::add(stream, found));
    Ok(())
}

/// A time in UTC and, if the column named `offset` gives it, how far the wearer's clock was ahead.
fn zoned(table: &Table, row: &Row, time: &str, offset: &str) -> Result<(WallTime, Option<i64>)> {
    let utc = row.utc(table.column(time)?)?;
    let Some(column) = table.header.find(offset).filter(|&column| !row.is_missing(column)) else {
        return Ok((utc, None));
    };
    match When::parse(
        format!("1970-01-01 00:00 {}", row.text(column)).as_bytes(),
        DateOrder::DayFirst,
    ) {
        Some(When::Zoned(_, seconds)) => Ok((utc, Some(seconds.into()))),
        _ => Err(row.bad(column, "an offset such as +01:00")),
    }
}

/// The totals serve where the stages' file is missing.
fn sleeps(table: &Table, found: &mut Findings) -> Result<()> {
    table.for_each(|row| {
        let start = zoned(table, row, "sleepstart", "startutcoffset")?;
        let end = zoned(table, row, "sleepend", "endutcoffset")?;
        for (utc, offset) in [start, end] {
            offset.into_iter().for_each(|offset| found.wearer().had_offset(utc, offset));
        }
        let minutes = vec![
            (Channel::SleepUnstaged, row.minutes(table.header.find("minutesasleep"))?),
            (Channel::SleepAwake, row.minutes(table.header.find("minutesawake"))?),
        ];
        let date = (end.0 + end.1.unwrap_or(0)).date();
        found.wearer().nights.push(Night { date, span: Some(start.0..end.0), minutes });
        Ok(())
    })
}

/// Each sleep is listed under two ids, one for each version of the algorithm; the later is kept.
fn stages(table: &Table, found: &mut Findings) -> Result<()> {
    let (id, level) = (table.column("sleepid")?, table.column("sleepstagetype")?);
    let version = table.header.find("algorithmversion");
    let mut sleeps = BTreeMap::new();
    table.for_each(|row| {
        let Some(stage) = super::stage(&row.bytes(level)) else {
            found.note(Action::Skipped, "stretches of sleep at an unknown level", 1);
            return Ok(());
        };
        let (start, offset) = zoned(table, row, "sleepstagestart", "startutcoffset")?;
        let (end, _) = zoned(table, row, "sleepstageend", "endutcoffset")?;
        let rank = 1 + u8::from(version.is_some_and(|column| row.bytes(column).ends_with(b"v1")));
        let (_, stages) = sleeps.entry(row.text(id)).or_insert((rank, Vec::new()));
        stages.push((start, std::cmp::Reverse(end), stage, offset));
        Ok(())
    })?;
    for (rank, mut stages) in sleeps.into_values() {
        stages.sort_unstable();
        if let Some(&(start, _, _, Some(offset))) = stages.first() {
            found.wearer().had_offset(start, offset);
        }
        let mut sleep = Sleep::new(Clock::Utc).with_rank(rank);
        stages.into_iter().for_each(|(start, end, stage, _)| sleep.push(stage, start..end.0));
        found.wearer().add_sleep(sleep);
    }
    Ok(())
}
