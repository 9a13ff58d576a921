use std::str::FromStr;

use fitprint_core::{
    WallTime,
    chrono::{Datelike, NaiveDate},
};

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
    seconds: Option<u32>,
    offset: Option<i32>,
}

#[derive(Debug, Clone, Copy)]
struct Date {
    year: u32,
    /// Month and day, or the other way round if `open` and the day comes first.
    pair: (u32, u32),
    open: bool,
}

impl Spelled {
    #[inline]
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let mut scanner = Scanner { text, at: 0 };
        let is_time = matches!(text, [_, b':', ..] | [_, _, b':', ..]);
        let date = if is_time { None } else { Some(scanner.date()?) };
        scanner.skip(|byte| matches!(byte, b' ' | b'T' | b','));
        let (mut seconds, mut offset) = (None, None);
        if scanner.peek().is_some() {
            seconds = Some(scanner.time()?);
        }
        if scanner.peek().is_some() {
            offset = Some(scanner.offset()?);
        }
        scanner.peek().is_none().then_some(Self { date, seconds, offset })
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

struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Scanner<'a> {
    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let from = self.at;
        while self.peek().is_some_and(&wanted) {
            self.at += 1;
        }
        &self.text[from..self.at]
    }

    /// A number of up to `most` digits, and how many it had.
    #[inline]
    fn digits(&mut self, most: usize) -> Option<(u32, usize)> {
        let (mut value, mut count) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = self.peek().filter(|_| count < most) {
            (value, count) = (value * 10 + u32::from(digit - b'0'), count + 1);
            self.at += 1;
        }
        (count > 0).then_some((value, count))
    }

    #[inline]
    fn year(&mut self) -> Option<u32> {
        match self.digits(4)? {
            (year, 4) => Some(year),
            (year, 2) => Some(year + if year < 70 { 2000 } else { 1900 }),
            _ => None,
        }
    }

    #[inline]
    fn date(&mut self) -> Option<Date> {
        let start = self.at;
        self.numeric_date().or_else(|| {
            self.at = start;
            self.date_in_words()
        })
    }

    #[inline]
    fn numeric_date(&mut self) -> Option<Date> {
        let (first, width) = self.digits(4)?;
        let separator = self.peek().filter(|byte| matches!(byte, b'-' | b'/' | b'.'))?;
        self.at += 1;
        let (second, _) = self.digits(2)?;
        self.eat(separator).then_some(())?;
        if width == 4 {
            return Some(Date { year: first, pair: (second, self.digits(2)?.0), open: false });
        }
        let before = self.at;
        let year = self.year()?;
        match separator {
            // Nobody who writes dots puts the month first.
            b'.' => Some(Date { year, pair: (second, first), open: false }),
            // 20-03-01 may as well start with its year.
            b'-' if self.at - before == 2 => None,
            _ => Some(Date { year, pair: (first, second), open: true }),
        }
    }

    /// `31 Jan 2024`, `31-Jan-24` or `January 31, 2024`.
    #[cold]
    fn date_in_words(&mut self) -> Option<Date> {
        let is_gap = |byte| matches!(byte, b' ' | b'-' | b'/' | b'.' | b',');
        let day_first = self.digits(2);
        self.skip(is_gap);
        let name = self.skip(|byte| byte.is_ascii_alphabetic());
        let month = str::from_utf8(name.get(..3)?).ok()?.parse::<fitprint_core::chrono::Month>();
        self.skip(is_gap);
        let (day, _) = day_first.or_else(|| self.digits(2))?;
        self.skip(is_gap);
        Some(Date { year: self.year()?, pair: (month.ok()?.number_from_month(), day), open: false })
    }

    /// Seconds since midnight; their fractions are dropped.
    #[inline]
    fn time(&mut self) -> Option<u32> {
        let (mut hour, _) = self.digits(2)?;
        self.eat(b':').then_some(())?;
        let (minute, _) = self.digits(2)?;
        let second = if self.eat(b':') { self.digits(2)?.0 } else { 0 };
        if self.eat(b'.') {
            self.skip(|byte| byte.is_ascii_digit());
        }
        // The bytes above ASCII are the narrow space that recent systems put before AM and PM.
        self.skip(|byte| byte == b' ' || !byte.is_ascii());
        if let [half @ (b'A' | b'a' | b'P' | b'p'), b'M' | b'm', ..] = self.text[self.at..] {
            (hour <= 12).then_some(())?;
            hour = hour % 12 + if half | 0x20 == b'p' { 12 } else { 0 };
            self.at += 2;
            self.skip(|byte| byte == b' ');
        }
        (hour < 24 && minute < 60 && second < 60).then_some(hour * 3_600 + minute * 60 + second)
    }

    fn offset(&mut self) -> Option<i32> {
        let name = self.skip(|byte| byte.is_ascii_alphabetic());
        matches!(name, b"" | b"Z" | b"z" | b"UTC" | b"GMT").then_some(())?;
        if self.peek().is_none() {
            return Some(0);
        }
        let sign = if self.eat(b'-') { -1 } else { self.eat(b'+').then_some(1)? };
        let (hours, _) = self.digits(2)?;
        self.eat(b':');
        let minutes = self.digits(2).map_or(0, |(minutes, _)| minutes);
        (hours <= 14 && minutes < 60).then_some(sign * (hours * 3_600 + minutes * 60) as i32)
    }
}
