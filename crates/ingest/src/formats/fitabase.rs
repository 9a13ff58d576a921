//! Fitabase's CSV exports of Fitbit data, merged or one person a file. All are on the wall clock.

use std::collections::BTreeMap;

use fitprint_core::{Channel, Interval};

use super::tidy::{Layout, Measure, TimeColumns, Values};
use crate::{
    Action, Clock, DateOrder, File, Findings, Reader, Result, Sleep, facts,
    sleep::{Night, Stage},
    table::{Header, Row, Table},
};

pub(super) struct Fitabase;

/// The columns that give a row's time, and the length that each implies.
const TIMES: [(&str, Interval); 4] = [
    ("activitydate", Interval::DAY),
    ("activityday", Interval::DAY),
    ("activityhour", Interval::HOUR),
    ("activityminute", Interval::MINUTE),
];

const KILOMETRES: Measure = Measure { channel: Channel::Distance, scale: Some(1_000.0) };
const MEASURES: [(&[&str], Measure); 3] = [
    (&["totalsteps", "steptotal", "steps"], Measure::plain(Channel::Steps)),
    (&["totaldistance"], KILOMETRES),
    (&["calories"], Measure::plain(Channel::Calories)),
];

enum Kind {
    Samples(Box<Layout>),
    SleepMinutes,
    SleepStages,
    SleepDays,
    Weights,
    /// Intensities and METs.
    Other,
}

impl Kind {
    fn of(header: &Header, file: &File) -> Option<Self> {
        let person = header.find("id");
        let samples = |time, length, values| {
            let samples = Some((TimeColumns::single(time), values));
            Some(Self::Samples(Box::new(Layout { person, samples, length, ..Layout::default() })))
        };
        // A table that borrows some of these names and has others is left to the tidy reader.
        let is_pure = header.keys.iter().all(|key| key.is_empty() || is_fitabase(key));
        let named = header.keys.iter().filter(|key| !key.is_empty()).count();
        if let Some((time, length)) =
            TIMES.iter().find_map(|&(key, length)| Some((header.find(key)?, length)))
        {
            let by_minute = [("steps00", Channel::Steps), ("calories00", Channel::Calories)];
            if let Some((first, channel)) =
                by_minute.iter().find_map(|&(key, c)| Some((header.find(key)?, c)))
            {
                let values = Values::Minutes { first, measure: Measure::plain(channel) };
                return samples(time, Some(Interval::MINUTE), values);
            }
            let found = MEASURES.iter().filter_map(|&(keys, m)| Some((header.find_any(keys)?, m)));
            return match Vec::from_iter(found) {
                _ if !is_pure && header.find("totaldistance").is_none() => None,
                measures if measures.is_empty() => Some(Self::Other),
                // Fifteen-minute files have `ActivityMinute` too; their spacing tells.
                measures => samples(
                    time,
                    (length > Interval::MINUTE).then_some(length),
                    Values::Wide(measures),
                ),
            };
        }
        let is_pulse =
            file.stem_and_extension().0.contains("heart") || (person == Some(0) && named == 3);
        match (header.find("time"), header.find("value")) {
            (Some(time), Some(value)) if is_pulse && is_pure && named <= 3 => {
                samples(time, None, Values::Wide(vec![(value, Measure::plain(Channel::HeartRate))]))
            }
            _ if header.has_all(&["date", "value", "logid"]) => Some(Self::SleepMinutes),
            _ if header.has_all(&["time", "sleepstage", "logid"]) => Some(Self::SleepStages),
            _ if header.has_all(&["sleepday", "totalminutesasleep"]) => Some(Self::SleepDays),
            _ if header.has_all(&["weightkg", "weightpounds", "bmi"]) => Some(Self::Weights),
            _ => None,
        }
    }
}

fn is_fitabase(key: &str) -> bool {
    const ENDINGS: [&str; 5] =
        ["intensity", "mets", "activeminutes", "sedentaryminutes", "activedistance"];
    let key = key.trim_end_matches(|c: char| c.is_ascii_digit());
    ["id", "time", "value"].contains(&key)
        || TIMES.iter().any(|&(time, _)| time == key)
        || MEASURES.iter().any(|(keys, _)| keys.contains(&key))
        || ENDINGS.iter().any(|ending| key.ends_with(ending))
}

impl Reader for Fitabase {
    fn name(&self) -> &str {
        "Fitabase"
    }

    fn recognises(&self, file: &File) -> bool {
        let is_assigned = |header: &Header| {
            let mut theirs =
                file.importer().columns.iter().map(|(_, name)| crate::table::key(name));
            theirs.any(|key| key != "id" && header.find(&key).is_some())
        };
        Header::in_head(file, |header| Kind::of(header, file).is_some())
            .is_some_and(|h| !is_assigned(&h))
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let mut table = Table::open(file, |header| Kind::of(header, file).is_some())?;
        table.usual_order = Some(DateOrder::MonthFirst);
        match Kind::of(&table.header, file) {
            Some(Kind::Samples(layout)) => layout.read(&table, found),
            Some(Kind::SleepMinutes) => sleeps(&table, ("date", "value"), 60, found),
            Some(Kind::SleepStages) => sleeps(&table, ("time", "sleepstage"), 30, found),
            Some(Kind::SleepDays) => nights(&table, found),
            Some(Kind::Weights) => weights(&table, found),
            Some(Kind::Other) | None => {
                found.note(Action::Skipped, super::NO_CHANNEL, 1);
                Ok(())
            }
        }
    }

    fn one_file_a_person(&self) -> bool {
        true
    }
}

fn id(table: &Table, row: &Row) -> Result<Option<fitprint_core::PersonId>> {
    table.header.find("id").map(|column| row.id(column)).transpose()
}

/// Rows of `seconds` each. Minutes that start on the half minute are moved to the whole one.
fn sleeps(
    table: &Table,
    (time, stage): (&str, &str),
    seconds: i64,
    found: &mut Findings,
) -> Result<()> {
    let (time, stage, log) = (table.column(time)?, table.column(stage)?, table.column("logid")?);
    let person = table.header.find("id");
    let mut logs: Vec<(_, Vec<u8>, Vec<u8>, Vec<Stage>)> = Vec::new();
    table.for_each(|row| {
        row.check_width()?;
        let channel = match &*row.bytes(stage) {
            b"1" | b"1.0" => Channel::SleepUnstaged,
            b"2" | b"2.0" => Channel::SleepRestless,
            b"3" | b"3.0" => Channel::SleepAwake,
            name => super::fitbit::stage(name)
                .ok_or_else(|| row.bad(stage, "1 (asleep), 2 (restless), 3 (awake) or a stage"))?,
        };
        let start = row.time(time)?;
        let start = start + -start.seconds().rem_euclid(seconds);
        let (spelling, log) = (person.map(|at| row.bytes(at)).unwrap_or_default(), row.bytes(log));
        if logs.last().is_none_or(|last| *last.1 != *spelling || *last.2 != *log) {
            logs.push((id(table, row)?, spelling.into(), log.into(), Vec::new()));
        }
        let last = logs.len() - 1;
        logs[last].3.push(Stage { start, end: start + seconds, channel });
        table.file.count_samples(1)
    })?;

    let mut by_log: BTreeMap<_, Vec<Stage>> = BTreeMap::new();
    logs.into_iter()
        .for_each(|(id, _, log, stages)| by_log.entry((id, log)).or_default().extend(stages));
    for ((id, _), mut stages) in by_log {
        let rows = stages.len();
        stages.sort_unstable();
        stages.dedup_by_key(|stage| stage.start);
        found.note(Action::Merged, "repeated rows of sleep", rows - stages.len());
        let wearer = found.owner(id);
        Sleep::split(Clock::Wall, stages).into_iter().for_each(|sleep| wearer.add_sleep(sleep));
    }
    Ok(())
}

fn nights(table: &Table, found: &mut Findings) -> Result<()> {
    let day = table.column("sleepday")?;
    table.for_each(|row| {
        row.check_width()?;
        let minutes = |key| row.minutes(table.header.find(key));
        let stages = [
            (Channel::SleepLight, minutes("totalminuteslight")?),
            (Channel::SleepDeep, minutes("totalminutesdeep")?),
            (Channel::SleepRem, minutes("totalminutesrem")?),
        ];
        let (asleep, in_bed) = (minutes("totalminutesasleep")?, minutes("totaltimeinbed")?);
        let night = Night::of_totals(row.time(day)?.date(), None, asleep, in_bed - asleep, &stages);
        found.owner(id(table, row)?).nights.push(night);
        Ok(())
    })
}

/// The log has no height, but each row's weight and body mass index give it.
fn weights(table: &Table, found: &mut Findings) -> Result<()> {
    let (weight, bmi) = (table.column("weightkg")?, table.column("bmi")?);
    table.for_each(|row| {
        row.check_width()?;
        let (kg, bmi) = (row.amount(weight, false)?, row.amount(bmi, false)?);
        let height_cm = kg.zip(bmi).map(|(kg, bmi)| 100.0 * (kg / bmi).sqrt());
        found.owner(id(table, row)?).describe(facts::measured(height_cm, kg));
        Ok(())
    })
}
