//! Fitabase's CSV exports of Fitbit data, merged or one person a file. All are on the wall clock.

use std::collections::BTreeMap;

use fitprint_core::{Channel, Interval, PersonId};

use super::tidy::{Layout, Measure, Tidy, Values};
use crate::{
    Action, Clock, DateOrder, File, Findings, Reader, Result, Sleep, facts,
    sleep::{Night, Stage},
    table::{Header, Row, Table, key},
};

pub(super) struct Fitabase;

/// The columns that give a row's time, and the length that each implies.
const TIMES: [(&str, Interval); 4] = [
    ("activitydate", Interval::DAY),
    ("activityday", Interval::DAY),
    ("activityhour", Interval::HOUR),
    ("activityminute", Interval::MINUTE),
];

/// The values of `minuteSleep`.
const CODES: [(f64, Channel); 3] =
    [(1.0, Channel::SleepUnstaged), (2.0, Channel::SleepRestless), (3.0, Channel::SleepAwake)];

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
        // Files of samples are tidy tables, once their columns have our names.
        let layout = |ours: &str, theirs: &str| {
            let mut columns = file.importer().columns.clone();
            if columns.iter().all(|(_, name)| key(name) != theirs) {
                columns.push((ours.into(), theirs.into()));
            }
            Layout::of(header, &columns).filter(|layout| layout.samples.is_some()).map(Box::new)
        };
        let has = |keys: &[&str]| header.has_all(keys);
        if let Some(&(_, length)) = TIMES.iter().find(|(time, _)| has(&[time])) {
            if let Some(name) =
                ["steps", "calories"].into_iter().find(|name| has(&[&format!("{name}00")]))
            {
                let columns = (0..60).map(|minute| header.find(&format!("{name}{minute:02}")));
                let mut layout = layout(name, &format!("{name}00"))?;
                let (_, values) = layout.samples.as_mut()?;
                *values = Values::Minutes {
                    columns: columns.collect::<Option<_>>()?,
                    measure: Measure::named(name)?,
                };
                layout.length = Some(Interval::MINUTE);
                return Some(Self::Samples(layout));
            }
            // Fifteen-minute files have `ActivityMinute` too; their spacing tells.
            let length = (length > Interval::MINUTE).then_some(length);
            let is_other = |key: &String| {
                ["intensity", "mets", "sedentary"].iter().any(|word| key.contains(word))
            };
            return match layout("distance_km", "totaldistance") {
                Some(layout) => Some(Self::Samples(Box::new(Layout { length, ..*layout }))),
                None => header.keys.iter().any(is_other).then_some(Self::Other),
            };
        }
        let is_pulse = file.stem_and_extension().0.contains("heartrate")
            || header.names == ["Id", "Time", "Value"];
        let kind = if has(&["date", "value", "logid"]) {
            Self::SleepMinutes
        } else if has(&["time", "sleepstage", "logid"]) {
            Self::SleepStages
        } else if has(&["sleepday", "totalminutesasleep"]) {
            Self::SleepDays
        } else if has(&["weightkg", "weightpounds", "bmi"]) {
            Self::Weights
        } else if has(&["time", "value"]) && is_pulse {
            Self::Samples(layout("heart_rate", "value")?)
        } else {
            return None;
        };
        // A table that has samples under the usual names as well was joined from several.
        let tidy = Layout::of(header, &file.importer().columns);
        tidy.is_none_or(|layout| layout.samples.is_none()).then_some(kind)
    }
}

impl Reader for Fitabase {
    fn name(&self) -> &str {
        "Fitabase"
    }

    fn recognises(&self, file: &File) -> bool {
        Header::is_in_head(file, |header| Kind::of(header, file).is_some())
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

fn id(person: Option<usize>, row: &Row) -> Result<Option<PersonId>> {
    person.map(|column| row.id(column)).transpose()
}

/// Rows of `seconds` each. Minutes that start on the half minute are moved to the whole one.
fn sleeps(
    table: &Table,
    (time, stage): (&str, &str),
    seconds: i64,
    found: &mut Findings,
) -> Result<()> {
    let (time, stage, log) = (table.column(time)?, table.column(stage)?, table.column("logid")?);
    let person = Tidy::person_column(&table.header, table.file);
    let mut logs: Vec<(_, Vec<u8>, Vec<u8>, Vec<Stage>)> = Vec::new();
    table.for_each(|row| {
        row.check_width()?;
        let channel = match super::fitbit::stage(&row.bytes(stage)) {
            Some(named) => Some(named),
            None => CODES
                .iter()
                .find(|(code, _)| row.number(stage).is_ok_and(|n| n == Some(*code)))
                .map(|code| code.1),
        };
        let channel = channel
            .ok_or_else(|| row.bad(stage, "1 (asleep), 2 (restless), 3 (awake) or a stage"))?;
        let start = row.time(time)?;
        let start = start + -start.seconds().rem_euclid(seconds);
        let (spelling, log) = (person.map(|at| row.bytes(at)).unwrap_or_default(), row.bytes(log));
        if logs.last().is_none_or(|last| *last.1 != *spelling || *last.2 != *log) {
            logs.push((id(person, row)?, spelling.into(), log.into(), Vec::new()));
        }
        let last = logs.len() - 1;
        logs[last].3.push(Stage { start, end: start + seconds, channel });
        Ok(())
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
    let (day, person) = (table.column("sleepday")?, Tidy::person_column(&table.header, table.file));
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
        found.owner(id(person, row)?).nights.push(night);
        Ok(())
    })
}

/// The log has no height, but each row's weight and body mass index give it.
fn weights(table: &Table, found: &mut Findings) -> Result<()> {
    let (weight, bmi) = (table.column("weightkg")?, table.column("bmi")?);
    let person = Tidy::person_column(&table.header, table.file);
    table.for_each(|row| {
        row.check_width()?;
        row.check_not_total()?;
        let (kg, bmi) = (row.amount(weight)?, row.amount(bmi)?);
        let height_cm = kg.zip(bmi).map(|(kg, bmi)| 100.0 * (kg / bmi).sqrt());
        found.owner(id(person, row)?).describe(facts::measured(height_cm, kg));
        Ok(())
    })
}
