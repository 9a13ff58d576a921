use std::str::FromStr;

use fitprint_core::{
    WallTime,
    chrono::{Datelike, NaiveDate},
};

use super::scanner::{Date, Scanner};

/// The order of day and month in a date such as `03/04/2020`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    /// The third of April.
    DayFirst,
    /// The fourth of March.
    MonthFirst,
}

/// Reads `day-first` or `month-first`.
impl FromStr for DateOrder {
    type Err = fitprint_core::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "day-first" => Ok(Self::DayFirst),
            "month-first" => Ok(Self::MonthFirst),
            _ => Err(Self::Err::Parse { text: text.into(), expected: "day-first or month-first" }),
        }
    }
}

/// A date, a time of day, or both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum When {
    /// A date's midnight.
    Date(WallTime),
    /// A date and time with no zone.
    Local(WallTime),
    /// A date and time as written, and the seconds by which that is ahead of UTC.
    Zoned(WallTime, i32),
    /// Seconds since midnight.
    TimeOfDay(i64),
}

impl When {
    /// Reads any spelling, with day and month in this order where that is open.
    #[inline]
    pub(crate) fn parse(text: &[u8], order: DateOrder) -> Option<Self> {
        Spelled::parse(text)?.resolve(order)
    }

    /// Reads a number as `yyyymmdd`, Unix seconds or milliseconds, or a spreadsheet's serial day.
    /// Their ranges lie far apart for any year in which there were trackers.
    pub(crate) fn from_number(number: f64) -> Option<Self> {
        let seconds = |days: f64| (days * 86_400.0).round() as i64;
        let utc = |seconds: f64| Self::Zoned(WallTime::from_seconds(seconds as i64), 0);
        let serial = WallTime::from_seconds(seconds(number - 25_569.0));
        let whole = number as u32;
        Some(match number {
            0.0..1.0 => Self::TimeOfDay(seconds(number)),
            25_569.0..73_051.0 if number.fract() == 0.0 => Self::Date(serial),
            25_569.0..73_051.0 => Self::Local(serial),
            1.9e7..3e7 => Self::Date(midnight(whole / 10_000, whole / 100 % 100, whole % 100)?),
            5e8..1e10 => utc(number),
            5e11..1e13 => utc(number / 1e3),
            _ => return None,
        })
    }

    /// The date and time as written, whatever the zone.
    pub(crate) fn written(self) -> Option<WallTime> {
        match self {
            Self::Date(time) | Self::Local(time) | Self::Zoned(time, _) => Some(time),
            Self::TimeOfDay(_) => None,
        }
    }

    /// The time in UTC, taking one without a zone to be in UTC already.
    pub(crate) fn utc(self) -> Option<WallTime> {
        match self {
            Self::Zoned(time, offset) => Some(time + -i64::from(offset)),
            other => other.written(),
        }
    }
}

#[inline]
fn midnight(year: u32, month: u32, day: u32) -> Option<WallTime> {
    const DAYS_TO_1970: i64 = 719_163;
    let date = NaiveDate::from_ymd_opt(year as i32, month, day)?;
    Some(WallTime::from_seconds((i64::from(date.num_days_from_ce()) - DAYS_TO_1970) * 86_400))
}

/// The parts of a date and time, before the order of day and month is settled.
///
/// chrono's parser wants the format in advance, and takes several times as long as all the rest
/// of reading a row.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spelled {
    date: Option<Date>,
    /// Where the time of day starts in the text.
    time_at: usize,
    seconds: Option<u32>,
    offset: Option<i32>,
}

impl Spelled {
    #[inline]
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let mut scanner = Scanner { text, at: 0 };
        let is_time = matches!(text, [_, b':', ..] | [_, _, b':', ..]);
        let date = if is_time { None } else { Some(scanner.date()?) };
        scanner.skip(|byte| matches!(byte, b' ' | b'T' | b','));
        let time_at = scanner.at;
        if scanner.peek().is_none() {
            return Some(Self { date, time_at, seconds: None, offset: None });
        }
        let (seconds, offset) = scanner.time_and_offset()?;
        Some(Self { date, time_at, seconds: Some(seconds), offset })
    }

    /// Whether the spelling leaves the order of day and month open.
    pub(crate) fn is_open(&self) -> bool {
        self.date.is_some_and(|date| date.open)
    }

    /// The order of day and month, if a number above 12 shows it.
    pub(crate) fn shown_order(&self) -> Option<DateOrder> {
        match self.date.filter(|date| date.open)?.pair {
            (13.., ..=12) => Some(DateOrder::DayFirst),
            (..=12, 13..) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn resolve(self, order: DateOrder) -> Option<When> {
        let seconds = self.seconds.map(i64::from);
        let Some(Date { year, pair: (first, second), open }) = self.date else {
            return seconds.filter(|_| self.offset.is_none()).map(When::TimeOfDay);
        };
        let swapped = open && order == DateOrder::DayFirst;
        let day =
            if swapped { midnight(year, second, first) } else { midnight(year, first, second) }?;
        Some(match (seconds, self.offset) {
            (None, _) => When::Date(day),
            (Some(seconds), None) => When::Local(day + seconds),
            (Some(seconds), Some(offset)) => When::Zoned(day + seconds, offset),
        })
    }
}

/// The date of the row before, which is usually this row's too.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct LastDate {
    /// Its bytes, with the separator that followed; and how many they are.
    spelling: u128,
    len: usize,
    midnight: i64,
}

impl LastDate {
    #[inline]
    pub(crate) fn of(text: &[u8], spelled: &Spelled, when: When) -> Self {
        let len = spelled.time_at;
        let is_separated = len > 0 && len < 16 && !text[len - 1].is_ascii_digit();
        match (text.first_chunk(), when.written().zip(spelled.seconds)) {
            (Some(&bytes), Some((time, seconds))) if is_separated => Self {
                spelling: u128::from_le_bytes(bytes),
                len,
                midnight: time.seconds() - i64::from(seconds),
            },
            _ => Self::default(),
        }
    }

    /// Reads a text that starts with this date.
    #[inline(always)]
    pub(crate) fn reuse(self, text: &[u8]) -> Option<When> {
        let same_bits =
            (u128::from_le_bytes(*text.first_chunk()?) ^ self.spelling).trailing_zeros();
        (self.len > 0 && same_bits as usize >= 8 * self.len).then_some(())?;
        let (seconds, offset) = Scanner { text, at: self.len }.time_and_offset()?;
        let time = WallTime::from_seconds(self.midnight + i64::from(seconds));
        Some(offset.map_or(When::Local(time), |offset| When::Zoned(time, offset)))
    }
}
