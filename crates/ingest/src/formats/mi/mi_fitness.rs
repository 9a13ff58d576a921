//! Mi Fitness: a row for each key and time, with its value in JSON. Samples are in UTC; a daily
//! row is a local date written as midnight UTC.

use std::collections::BTreeMap;

use fitprint_core::{Absent, Channel, Interval, WallTime};
use serde::Deserialize;

use crate::{
    Action, Clock, File, Findings, Priority, Reader, Result, Sleep, Stream, Wearer,
    account::Tally,
    formats::{ACTIVE_CALORIES, NO_CHANNEL, json::Amount},
    sleep::Night,
    table::{Header, Row, Table},
};

pub(crate) struct MiFitness;

/// The fields of every key that is read.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Value {
    steps: Amount,
    distance: Amount,
    calories: Amount,
    #[serde(alias = "avg_hr")]
    bpm: Amount,
    bedtime: u32,
    wake_up_time: u32,
    /// Minutes asleep.
    duration: f32,
    sleep_deep_duration: f32,
    sleep_light_duration: f32,
    sleep_rem_duration: f32,
    sleep_awake_duration: f32,
    /// In quarter hours.
    timezone: Option<i8>,
    items: Vec<Item>,
    segment_details: Vec<Value>,
}

#[derive(Deserialize)]
struct Item {
    start_time: u32,
    end_time: u32,
    state: i32,
}

/// A band whose clock was never set starts on the last day of 2000.
const CLOCK_SET: WallTime = WallTime::from_seconds(1_009_843_200);

fn is_header(header: &Header) -> bool {
    header.has_all(&["key", "time", "value", "updatetime"])
}

impl Reader for MiFitness {
    fn name(&self) -> &str {
        "Mi Fitness"
    }

    /// All the export's files are claimed: some of the others look like tidy tables.
    fn recognises(&self, file: &File) -> bool {
        Header::is_in_head(file, is_header) || file.name().contains("_MiFitness_user_")
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        if Header::is_in_head(file, is_header) {
            return samples(&Table::open(file, is_header)?, found);
        }
        let is_profile = |header: &Header| header.has_all(&["uid", "sex", "height"]);
        if !Header::is_in_head(file, is_profile) {
            found.note(Action::Skipped, NO_CHANNEL, 1);
            return Ok(());
        }
        let table = Table::open(file, is_profile)?;
        let account = table.column("uid")?;
        table.for_each(|row| {
            super::describe(&table, row, found.account(Some(row.text(account))));
            Ok(())
        })
    }
}

fn samples(table: &Table, found: &mut Findings) -> Result<()> {
    let [key, time, value, updated] =
        ["key", "time", "value", "updatetime"].map(|k| table.column(k));
    let (tag, account) = (table.header.find("tag"), table.header.find("uid"));
    let columns = Columns { tag, key: key?, time: time?, value: value?, updated: updated? };
    let threads = table.fold(BTreeMap::<Vec<u8>, Part>::new, |parts, row| {
        let number = account.map(|column| row.bytes(column)).unwrap_or_default();
        match parts.get_mut(&*number) {
            Some(part) => part.take(row, &columns),
            None => parts.entry(number.into()).or_insert_with(Part::new).take(row, &columns),
        }
    })?;

    let mut days: BTreeMap<_, Days> = BTreeMap::new();
    for (number, part) in threads.into_iter().flatten() {
        let number = account.map(|_| String::from_utf8_lossy(&number).into_owned());
        let days = days.entry(number.clone()).or_default();
        part.days.into_iter().for_each(|(day, revision)| revise(days, day, revision));
        found.tally.absorb(part.tally);
        let wearer = found.account(number);
        part.minutes.into_iter().for_each(|stream| wearer.add(stream));
        wearer.absorb(part.sleeper);
    }
    for (number, days) in days {
        let mut totals = BTreeMap::new();
        for ((channel, day), (_, total)) in days {
            let new = || Stream::every(Interval::DAY, channel, Clock::Wall);
            totals.entry(channel).or_insert_with(new).push(day, total);
        }
        let wearer = found.account(number);
        totals.into_values().for_each(|stream| wearer.add(stream));
    }
    let has_calories =
        found.wearers().flat_map(|wearer| &wearer.streams).any(|s| s.channel == Channel::Calories);
    found.note(Action::Missing, ACTIVE_CALORIES, usize::from(has_calories));
    Ok(())
}

struct Columns {
    tag: Option<usize>,
    key: usize,
    time: usize,
    value: usize,
    updated: usize,
}

/// Each channel's daily total, with the time of its revision.
type Days = BTreeMap<(Channel, WallTime), (f64, f32)>;

fn revise(days: &mut Days, day: (Channel, WallTime), revision: (f64, f32)) {
    let held = days.entry(day).or_insert(revision);
    if revision > *held {
        *held = revision;
    }
}

/// What one thread has seen.
struct Part {
    /// Steps, distance, calories, heart rate, and the calories of steps alone.
    minutes: [Stream; 5],
    days: Days,
    sleeper: Wearer,
    tally: Tally,
}

impl Part {
    fn new() -> Self {
        let sparse = |channel| {
            Stream::every(Interval::MINUTE, channel, Clock::Utc).with_absent(Absent::Zero)
        };
        let stand_in = Priority { rank: 1, yields_by: Some(Interval::DAY) };
        let minutes = [
            sparse(Channel::Steps),
            sparse(Channel::Distance),
            sparse(Channel::Calories),
            Stream::instants(Channel::HeartRate, Clock::Utc),
            sparse(Channel::Calories).with_priority(stand_in),
        ];
        Self { minutes, days: Days::new(), sleeper: Wearer::default(), tally: Tally::default() }
    }

    fn take(&mut self, row: &Row, columns: &Columns) -> Result<()> {
        let (key, is_daily) = (row.bytes(columns.key), columns.tag.is_some());
        let is_sleep = matches!(&*key, b"sleep" | b"watch_night_sleep" | b"watch_daytime_sleep");
        let is_sample =
            matches!(&*key, b"steps" | b"calories" | b"heart_rate" | b"single_heart_rate");
        if !(is_sleep || is_sample)
            || columns.tag.is_some_and(|tag| *row.bytes(tag) != *b"daily_report")
        {
            self.tally.add(Action::Skipped, "rows of other measures than the channels", 1);
            return Ok(());
        }
        let time =
            if *row.bytes(columns.time) == *b"0" { None } else { Some(row.utc(columns.time)?) };
        let Some(time) = time.filter(|&time| time >= CLOCK_SET) else {
            self.tally.add(Action::Skipped, "rows from before the band's clock was set", 1);
            return Ok(());
        };
        let value: Value = serde_json::from_slice(&row.bytes(columns.value))
            .map_err(|_| row.bad(columns.value, "the JSON of its key"))?;
        let amounts = match &*key {
            _ if is_sleep => {
                let sleeps = if is_daily {
                    &value.segment_details[..]
                } else {
                    std::slice::from_ref(&value)
                };
                sleeps.iter().for_each(|sleep| self.take_sleep(sleep, is_daily.then_some(time)));
                return Ok(());
            }
            b"steps" => [
                value.steps.0,
                value.distance.0,
                None,
                None,
                value.calories.0.filter(|_| !is_daily),
            ],
            b"calories" => [None, None, value.calories.0, None, None],
            _ => [None, None, None, value.bpm.0, None],
        };
        for (stream, amount) in self.minutes.iter_mut().zip(amounts) {
            match amount {
                Some(total) if is_daily => {
                    let updated = row.number(columns.updated)?.unwrap_or(0.0);
                    revise(
                        &mut self.days,
                        (stream.channel, time.floor(Interval::DAY)),
                        (updated, total),
                    );
                }
                Some(amount) => stream.push(time, amount),
                None => {}
            }
        }
        Ok(())
    }

    /// A daily report's sleeps have the `day` that it is for, and never their stages in time.
    fn take_sleep(&mut self, value: &Value, day: Option<WallTime>) {
        let at = |seconds: u32| WallTime::from_seconds(seconds.into());
        let span = at(value.bedtime)..at(value.wake_up_time);
        if span.start < CLOCK_SET || span.is_empty() {
            return self.tally.add(Action::Skipped, "nights without data", 1);
        }
        let offset = value.timezone.map(|quarters| i64::from(quarters) * 900);
        offset.into_iter().for_each(|offset| self.sleeper.had_offset(span.end, offset));

        let mut sleep = Sleep::new(Clock::Utc);
        for item in &value.items {
            let stage = match item.state {
                2 => Channel::SleepDeep,
                3 => Channel::SleepLight,
                4 => Channel::SleepRem,
                5 => Channel::SleepAwake,
                _ => {
                    self.tally.add(Action::Skipped, "stretches of sleep at an unknown level", 1);
                    continue;
                }
            };
            sleep.push(stage, at(item.start_time)..at(item.end_time));
        }
        let stages = [
            (Channel::SleepDeep, value.sleep_deep_duration),
            (Channel::SleepLight, value.sleep_light_duration),
            (Channel::SleepRem, value.sleep_rem_duration),
        ];
        if sleep.span().is_some() {
            self.sleeper.add_sleep(sleep);
        } else if day.is_none() && stages.iter().all(|&(_, minutes)| minutes == 0.0) {
            sleep.push(Channel::SleepUnstaged, span);
            self.sleeper.add_sleep(sleep);
        } else {
            let date = day.unwrap_or(span.end + offset.unwrap_or(0)).date();
            let night = Night::of_totals(
                date,
                Some(span),
                value.duration,
                value.sleep_awake_duration,
                &stages,
            );
            self.sleeper.nights.push(night);
        }
    }
}
