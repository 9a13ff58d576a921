//! Which column of a table holds what.

use fitprint_core::{Interval, WallTime};

use super::{
    body::Attribute,
    columns::{self, Measure, Names},
};
use crate::{
    Action, Findings, Result,
    table::{Header, Row},
    text::When,
};

#[derive(Debug, Clone)]
pub(crate) struct Layout {
    pub(crate) person: Option<usize>,
    pub(crate) samples: Option<(TimeColumns, Values)>,
    /// The column that gives each row's length in minutes.
    pub(crate) interval: Option<usize>,
    /// The length of every row, where the format fixes it.
    pub(crate) length: Option<Interval>,
    pub(crate) body: Vec<(usize, Attribute)>,
    /// When each sleep starts, and the column of its stage string.
    pub(crate) stages: Option<(TimeColumns, usize)>,
}

/// Where the samples are.
#[derive(Debug, Clone)]
pub(crate) enum Values {
    /// A column for each channel.
    Wide(Vec<(usize, Measure)>),
    /// A column names each row's channel.
    Long { channel: usize, value: usize, unit: Option<usize> },
    /// A column for each minute of the hour.
    Minutes { columns: Vec<usize>, measure: Measure },
}

/// The columns that together give a row's time.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TimeColumns {
    main: usize,
    /// For when `main` holds a time of day.
    date: Option<usize>,
    hour: Option<usize>,
    minute: Option<usize>,
    is_utc: bool,
}

impl Layout {
    /// The layout that a header suggests, if it is of use. `assigned` names come first.
    pub(crate) fn of(header: &Header, assigned: &[(String, String)]) -> Option<Self> {
        let names = Names::new(header, assigned);
        let stages = names.find(columns::STAGES);
        let mut wide = names.best(Measure::named, |measure| measure.channel);
        // Beside a stage string, minutes of sleep are its totals.
        wide.retain(|(_, measure)| stages.is_none() || !measure.channel.is_sleep());
        let long = names.find(columns::CHANNEL).zip(names.find(columns::VALUE));
        let values = match long {
            _ if !wide.is_empty() => Some(Values::Wide(wide)),
            Some((channel, value)) => {
                Some(Values::Long { channel, value, unit: names.find(columns::UNIT) })
            }
            None => None,
        };
        let (time, date) = (names.find(columns::TIME), names.find(columns::DATE));
        let time_columns = |main: usize| TimeColumns {
            main,
            date,
            hour: names.find(columns::HOUR),
            minute: names.find(columns::MINUTE),
            is_utc: names.keys[main].ends_with("utc"),
        };
        let bedtime = names.find(columns::BEDTIME);
        let (time, bedtime) = (
            time.or(date).or(bedtime).map(time_columns),
            bedtime.or(time).or(date).map(time_columns),
        );

        // In Master for Mi Band's table of sleeps, `id` numbers the rows.
        let numbers_rows =
            |&at: &usize| names.keys[at] == "id" && header.find("manually").is_some();
        let person = names.find(columns::PERSON).filter(|at| !numbers_rows(at));
        let body = names.best(Attribute::named, Attribute::rank);
        let is_profiles =
            !body.is_empty() && values.is_none() && (person.is_some() || time.is_some());
        let (samples, stages) = (time.zip(values), bedtime.zip(stages));
        let is_useful = samples.is_some() || stages.is_some() || is_profiles;
        let interval = names.find(columns::INTERVAL);
        is_useful.then_some(Self { person, samples, interval, length: None, body, stages })
    }

    fn used(&self) -> Vec<usize> {
        let mut used: Vec<_> = self.body.iter().map(|&(column, _)| column).collect();
        used.extend(self.person.into_iter().chain(self.interval));
        if let Some((time, stages)) = self.stages {
            used.extend(time.columns().chain([stages]));
        }
        if let Some((time, values)) = &self.samples {
            used.extend(time.columns());
            match values {
                Values::Wide(measures) => used.extend(measures.iter().map(|&(column, _)| column)),
                Values::Long { channel, value, unit } => {
                    used.extend(unit.iter().chain([channel, value]));
                }
                Values::Minutes { columns, .. } => used.extend(columns),
            }
        }
        used
    }

    /// The name of a used column that the header has twice.
    pub(super) fn repeated_column<'a>(&self, header: &'a Header) -> Option<&'a str> {
        let is_repeated =
            |&at: &usize| header.keys.iter().filter(|&key| *key == header.keys[at]).count() > 1;
        self.used().into_iter().find(is_repeated).map(|at| header.names[at].as_str())
    }

    pub(super) fn note_unused(&self, header: &Header, found: &mut Findings) {
        const SHOWN: usize = 8;
        let used = self.used();
        let names = header.names.iter().enumerate();
        let unused = names.filter(|(at, name)| !name.is_empty() && !used.contains(at));
        let unused: Vec<_> =
            unused.map(|(_, name)| crate::error::excerpt(name.as_bytes())).collect();
        let more = if unused.len() > SHOWN { ", ..." } else { "" };
        let names = unused[..unused.len().min(SHOWN)].join(", ").replace(char::is_control, " ");
        found.note(Action::Skipped, format!("other columns: {names}{more}"), unused.len());
    }
}

impl TimeColumns {
    fn columns(self) -> impl Iterator<Item = usize> {
        [Some(self.main), self.date, self.hour, self.minute].into_iter().flatten()
    }

    /// Refuses a bare date, for a row that must start at some time of day.
    pub(super) fn check_has_time_of_day(&self, row: &Row) -> Result<()> {
        match row.when(self.main)? {
            When::Date(_) if self.hour.is_none() => {
                Err(row.bad(self.main, "a date with a time of day"))
            }
            _ => Ok(()),
        }
    }

    /// The row's time as written, and its offset from UTC if it has one.
    #[inline(always)]
    pub(super) fn read(&self, row: &Row) -> Result<(WallTime, Option<i32>)> {
        let (mut time, offset) = match (row.when(self.main)?, self.date) {
            (When::Date(time) | When::Local(time), _) => (time, None),
            (When::Zoned(time, offset), _) => (time, Some(offset)),
            (When::TimeOfDay(seconds), Some(date)) if date != self.main => {
                (row.time(date)?.floor(Interval::DAY) + seconds, None)
            }
            (When::TimeOfDay(_), _) => return Err(row.bad_time(self.main)),
        };
        if let Some(hour) = self.hour.filter(|_| time.second_of_day() == 0) {
            time = time + Self::part(row, hour, 3_600, "an hour from 0 to 23")?;
            if let Some(minute) = self.minute.filter(|_| time.second_of_day() % 3_600 == 0) {
                time = time + Self::part(row, minute, 60, "a minute from 0 to 59")?;
            }
        }
        Ok((time, offset.or(self.is_utc.then_some(0))))
    }

    /// The seconds in a column that counts `unit`s, or holds a time of day.
    #[inline]
    fn part(row: &Row, column: usize, unit: i64, expected: &'static str) -> Result<i64> {
        let most = if unit == 60 { 60.0 } else { 24.0 };
        let count = if row.has(column, b':') { None } else { row.number(column).ok().flatten() };
        match count {
            Some(count) if (0.0..most).contains(&count) && count.fract() == 0.0 => {
                Ok(count as i64 * unit)
            }
            _ => match row.when(column) {
                Ok(When::TimeOfDay(seconds)) => Ok(seconds),
                Ok(When::Local(time)) => Ok(time.second_of_day().into()),
                _ => Err(row.bad(column, expected)),
            },
        }
    }

    /// Whether the time is given by the hour at the finest.
    pub(super) fn is_hourly(&self) -> bool {
        self.hour.is_some() && self.minute.is_none() && self.date == Some(self.main)
    }
}
