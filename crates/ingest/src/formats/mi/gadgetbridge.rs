//! Gadgetbridge's tables for the Mi Bands. All are in UTC, and none tells the zone.

use std::collections::BTreeMap;

use fitprint_core::{Channel, Gender, Interval, Profile, WallTime};
use rusqlite::Connection;

use crate::{Action, Clock, File, Findings, Result, Sleep, Stream, facts, sleep::Stage, table};

const MI_BAND: &str = "MI_BAND_ACTIVITY_SAMPLE";
const HUAMI: &str = "HUAMI_EXTENDED_ACTIVITY_SAMPLE";
const XIAOMI: &str = "XIAOMI_ACTIVITY_SAMPLE";

pub(super) fn read(file: &File, found: &mut Findings) -> Result<()> {
    let copy = table::Database::of(file)?;
    copy.connect()
        .and_then(|(connection, tables)| Database { connection, tables }.read(found))
        .map_err(|error| table::Database::damaged(file, &error))
}

struct Database {
    connection: Connection,
    tables: Vec<String>,
}

/// What a minute's code says of the wearer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Up,
    NotWorn,
    Asleep(Channel),
}

/// The codes of the first Mi Band.
fn first_band(kind: i64) -> State {
    match kind {
        3 | 6 => State::NotWorn,
        4 => State::Asleep(Channel::SleepDeep),
        5 => State::Asleep(Channel::SleepLight),
        _ => State::Up,
    }
}

/// The codes of Mi Bands 2 to 6, which mostly say that nothing has changed since `last`.
fn later_band(kind: i64, last: &mut State) -> State {
    *last = match kind & 0xf {
        _ if kind == -1 => return State::Up,
        0 | 10 => *last,
        3 | 6 => State::NotWorn,
        9 => State::Asleep(Channel::SleepLight),
        11 => State::Asleep(Channel::SleepDeep),
        _ => State::Up,
    };
    *last
}

/// The codes of the Mi Band 7 and Zepp OS, with the app's own thresholds.
fn zepp_os(kind: i64, deep: i64, rem: i64) -> State {
    match kind {
        115 | 118 => State::NotWorn,
        120 if rem & 127 > 55 => State::Asleep(Channel::SleepRem),
        120 if deep & 127 > 42 => State::Asleep(Channel::SleepDeep),
        120 => State::Asleep(Channel::SleepLight),
        _ => State::Up,
    }
}

/// A time far outside the calendar is kept in range, to be dropped with the other strays.
fn at(seconds: i64) -> WallTime {
    WallTime::from_seconds(seconds.clamp(0, 1 << 37))
}

impl Database {
    /// Goes through some whole-number columns of a table, if it exists. Null reads as -1.
    fn rows<const N: usize>(
        &self,
        table: &str,
        columns: &str,
        mut each: impl FnMut([i64; N]),
    ) -> rusqlite::Result<()> {
        if !self.tables.iter().any(|name| name == table) {
            return Ok(());
        }
        let mut query =
            self.connection.prepare(&format!("SELECT {columns} FROM {table} ORDER BY 1"))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let mut values = [-1; N];
            for (at, value) in values.iter_mut().enumerate() {
                *value = row.get::<_, Option<i64>>(at)?.unwrap_or(-1);
            }
            each(values);
        }
        Ok(())
    }

    fn read(&self, found: &mut Findings) -> rusqlite::Result<()> {
        for table in [MI_BAND, HUAMI, XIAOMI] {
            self.minutes(table, found)?;
        }
        self.xiaomi_sleeps(found)?;
        let is_other = |name: &&String| {
            let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            is_plain
                && name.ends_with("ACTIVITY_SAMPLE")
                && ![MI_BAND, HUAMI, XIAOMI].contains(&name.as_str())
        };
        for table in self.tables.iter().filter(is_other) {
            let what = "Gadgetbridge's rows from other devices than Mi Bands and Amazfits";
            self.rows(table, "count(*)", |[count]| {
                found.note(Action::Skipped, what, count as usize);
            })?;
        }
        if found.records() == 0 {
            found.note(Action::Skipped, "databases with no rows from a Mi Band", 1);
            return Ok(());
        }
        self.body(found)
    }

    fn first_bands(&self) -> rusqlite::Result<Vec<i64>> {
        let mut ids = Vec::new();
        let mut keep = |[id, is_first]: [i64; 2]| ids.extend((is_first == 1).then_some(id));
        // A schema has the type's name, its number or both.
        let by_name = self.rows("DEVICE", "_id, TYPE_NAME = 'MIBAND'", &mut keep);
        by_name.or(self.rows("DEVICE", "_id, TYPE = 10", &mut keep))?;
        Ok(ids)
    }

    fn minutes(&self, table: &str, found: &mut Findings) -> rusqlite::Result<()> {
        let first_bands = self.first_bands()?;
        let sleep = if table == HUAMI { "DEEP_SLEEP, REM_SLEEP" } else { "0, 0" };
        let columns = format!("TIMESTAMP, DEVICE_ID, STEPS, HEART_RATE, RAW_KIND, {sleep}");
        let mut steps = Stream::every(Interval::MINUTE, Channel::Steps, Clock::Utc);
        let mut pulse = Stream::instants(Channel::HeartRate, Clock::Utc);
        let mut devices: BTreeMap<i64, (State, Vec<Stage>)> = BTreeMap::new();
        let (mut unworn, mut no_reading) = (0, 0);
        self.rows(table, &columns, |[time, device, count, bpm, kind, deep, rem]| {
            let (last, stages) = devices.entry(device).or_insert((State::Up, Vec::new()));
            let state = match table {
                MI_BAND if first_bands.contains(&device) => first_band(kind),
                MI_BAND => later_band(kind, last),
                HUAMI => zepp_os(kind, deep.max(0), rem.max(0)),
                _ => State::Up,
            };
            let start = at(time).floor(Interval::MINUTE);
            if let State::Asleep(channel) = state {
                stages.push(Stage { start, end: start + Interval::MINUTE, channel });
            }
            match count {
                0 if state == State::NotWorn => unworn += 1,
                0.. => steps.push(start, count as f32),
                _ => {}
            }
            match bpm {
                10..=250 => pulse.push(at(time), bpm as f32),
                _ => no_reading += 1,
            }
        })?;
        found.note(Action::Skipped, "minutes in which the band was not worn", unworn);
        found.note(
            Action::Skipped,
            "heart rates such as 0 or 255, which mean no reading",
            no_reading,
        );
        for (_, stages) in devices.into_values() {
            let what =
                "the band's raw sleep codes hold, though one left lying still may read as asleep";
            found.note(Action::Assumed, what, stages.len());
            Sleep::split(Clock::Utc, stages)
                .into_iter()
                .for_each(|sleep| found.wearer().add_sleep(sleep));
        }
        found.wearer().add(steps);
        found.wearer().add(pulse);
        Ok(())
    }

    /// From the Mi Band 8 on, a stage holds until the next row or until waking. In milliseconds.
    fn xiaomi_sleeps(&self, found: &mut Findings) -> rusqlite::Result<()> {
        let mut changes: BTreeMap<i64, Vec<(WallTime, i64)>> = BTreeMap::new();
        self.rows(
            "XIAOMI_SLEEP_STAGE_SAMPLE",
            "TIMESTAMP, DEVICE_ID, STAGE",
            |[time, device, stage]| {
                changes.entry(device).or_default().push((at(time / 1_000), stage));
            },
        )?;
        let mut unused: usize = changes.values().map(Vec::len).sum();
        self.rows(
            "XIAOMI_SLEEP_TIME_SAMPLE",
            "TIMESTAMP, DEVICE_ID, WAKEUP_TIME",
            |[start, device, end]| {
                let (start, end) = (at(start / 1_000), at(end / 1_000));
                let changes = changes.get(&device).map_or(&[][..], Vec::as_slice);
                let from = changes.partition_point(|&(time, _)| time < start);
                let changes =
                    &changes[from..changes.partition_point(|&(time, _)| time <= end).max(from)];
                unused = unused.saturating_sub(changes.len());

                let mut sleep = Sleep::new(Clock::Utc);
                sleep.push(
                    Channel::SleepUnstaged,
                    start..changes.first().map_or(end, |&(time, _)| time),
                );
                let ends = changes.iter().skip(1).map(|&(time, _)| time).chain([end]);
                for (&(start, code), end) in changes.iter().zip(ends) {
                    let stage = match code {
                        2 => Channel::SleepDeep,
                        3 => Channel::SleepLight,
                        4 => Channel::SleepRem,
                        5 => Channel::SleepAwake,
                        _ => continue,
                    };
                    sleep.push(stage, start..end);
                }
                found.wearer().add_sleep(sleep);
            },
        )?;
        found.note(Action::Skipped, "sleep stages outside any sleep, which have no end", unused);
        Ok(())
    }

    fn body(&self, found: &mut Findings) -> rusqlite::Result<()> {
        self.rows("USER", "GENDER, BIRTHDAY", |[gender, birthday]| {
            let gender = [Gender::Female, Gender::Male].get(gender as usize).copied();
            found.wearer().describe(Profile { gender, ..Profile::default() });
            let born = WallTime::from_seconds((birthday / 1_000).clamp(-1 << 32, 1 << 32));
            found.wearer().facts.born = Some(born.date()).filter(|_| !matches!(birthday, -1 | 0));
        })?;
        self.rows("USER_ATTRIBUTES", "HEIGHT_CM, WEIGHT_KG", |[cm, kg]| match (cm, kg) {
            (175, 70) => {
                found.note(Action::Skipped, "175 cm and 70 kg, which are the app's defaults", 1);
            }
            _ => found.wearer().describe(facts::measured(Some(cm as f64), Some(kg as f64))),
        })
    }
}
