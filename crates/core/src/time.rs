use std::{
    fmt,
    num::NonZeroU32,
    ops::{Add, Mul, Sub},
    str::FromStr,
};

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, Weekday};
use serde::{Deserialize, Serialize};

use crate::Error;

/// A reading of the wearer's wall clock, to the second.
///
/// It has no zone: routines follow the clock on the wall, so every day has 24 hours, spring's
/// skipped hour has no samples, and autumn's repeated hour has two sets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "NaiveDateTime", into = "NaiveDateTime")]
pub struct WallTime(i64);

impl WallTime {
    /// The time that the clock shows `seconds` after it showed 1970-01-01 00:00.
    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds)
    }

    /// The inverse of [`from_seconds`](Self::from_seconds).
    pub const fn seconds(self) -> i64 {
        self.0
    }

    /// The start of the interval that holds this time, counting intervals from 1970-01-01 00:00.
    pub const fn floor(self, interval: Interval) -> Self {
        Self(self.0 - self.0.rem_euclid(interval.seconds()))
    }

    /// Seconds since midnight.
    pub const fn second_of_day(self) -> u32 {
        self.0.rem_euclid(Interval::DAY.seconds()) as u32
    }

    /// The hour on the clock, from 0 to 23.
    pub const fn hour(self) -> usize {
        self.second_of_day() as usize / 3600
    }

    /// The day of the week.
    pub fn weekday(self) -> Weekday {
        use Weekday::{Fri, Mon, Sat, Sun, Thu, Tue, Wed};
        let day = self.0.div_euclid(Interval::DAY.seconds());
        [Thu, Fri, Sat, Sun, Mon, Tue, Wed][day.rem_euclid(7) as usize]
    }

    /// Whether this is a Saturday or a Sunday.
    pub fn is_weekend(self) -> bool {
        matches!(self.weekday(), Weekday::Sat | Weekday::Sun)
    }

    /// The calendar date.
    pub fn date(self) -> NaiveDate {
        NaiveDateTime::from(self).date()
    }
}

impl From<NaiveDateTime> for WallTime {
    fn from(time: NaiveDateTime) -> Self {
        Self(time.and_utc().timestamp())
    }
}

/// The date's midnight.
impl From<NaiveDate> for WallTime {
    fn from(date: NaiveDate) -> Self {
        date.and_time(NaiveTime::MIN).into()
    }
}

/// Saturates at the ends of chrono's range, some 262,000 years away.
impl From<WallTime> for NaiveDateTime {
    fn from(time: WallTime) -> Self {
        let nearest_end = if time.0 < 0 { Self::MIN } else { Self::MAX };
        DateTime::from_timestamp(time.0, 0).map_or(nearest_end, |time| time.naive_utc())
    }
}

impl Add<Interval> for WallTime {
    type Output = Self;

    fn add(self, interval: Interval) -> Self {
        self + interval.seconds()
    }
}

impl Sub<Interval> for WallTime {
    type Output = Self;

    fn sub(self, interval: Interval) -> Self {
        self + -interval.seconds()
    }
}

/// Moves by a number of seconds.
impl Add<i64> for WallTime {
    type Output = Self;

    fn add(self, seconds: i64) -> Self {
        Self(self.0 + seconds)
    }
}

/// The seconds between two times.
impl Sub for WallTime {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }
}

/// `2020-03-01T07:00:00`.
impl fmt::Display for WallTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&NaiveDateTime::from(*self), f)
    }
}

impl fmt::Debug for WallTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `2020-03-01T07:00:00`, or `2020-03-01` for midnight.
impl FromStr for WallTime {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        NaiveDateTime::from_str(text)
            .map(Self::from)
            .or_else(|_| NaiveDate::from_str(text).map(Self::from))
            .map_err(|_| Error::parse(text, "a time such as 2020-03-01T07:00:00"))
    }
}

/// A positive length of time, in whole seconds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Interval(NonZeroU32);

const UNITS: [(char, u32); 4] = [('d', 86_400), ('h', 3_600), ('m', 60), ('s', 1)];

impl Interval {
    /// One minute.
    pub const MINUTE: Self = Self::from_minutes(1).unwrap();
    /// One hour.
    pub const HOUR: Self = Self::from_minutes(60).unwrap();
    /// One day.
    pub const DAY: Self = Self::from_minutes(1_440).unwrap();

    /// An interval of `seconds`, unless that is zero.
    pub const fn from_seconds(seconds: u32) -> Option<Self> {
        match NonZeroU32::new(seconds) {
            Some(seconds) => Some(Self(seconds)),
            None => None,
        }
    }

    /// An interval of `minutes`, unless that is zero or over 136 years.
    pub const fn from_minutes(minutes: u32) -> Option<Self> {
        match minutes.checked_mul(60) {
            Some(seconds) => Self::from_seconds(seconds),
            None => None,
        }
    }

    /// The length in seconds.
    pub const fn seconds(self) -> i64 {
        self.0.get() as i64
    }

    /// The length in minutes.
    pub const fn minutes(self) -> f64 {
        self.0.get() as f64 / 60.0
    }

    /// How many of this interval make up `whole`, if a whole number do.
    pub const fn count_in(self, whole: Self) -> Option<usize> {
        let (part, whole) = (self.0.get(), whole.0.get());
        if whole.is_multiple_of(part) { Some((whole / part) as usize) } else { None }
    }
}

/// The seconds in a number of intervals, to add to a [`WallTime`].
impl Mul<usize> for Interval {
    type Output = i64;

    fn mul(self, count: usize) -> i64 {
        self.seconds() * count as i64
    }
}

/// In the largest unit that fits: `1d`, `14h`, `90m`, `5s`.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.get();
        let fits = |&(_, size): &(char, u32)| seconds.is_multiple_of(size);
        let (unit, size) = UNITS.into_iter().find(fits).unwrap_or(('s', 1));
        f.pad(&format!("{}{unit}", seconds / size))
    }
}

impl fmt::Debug for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Interval {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |(unit, size): (char, u32)| {
            let count: u32 = text.trim().strip_suffix(unit)?.parse().ok()?;
            Self::from_seconds(count.checked_mul(size)?)
        };
        let found = UNITS.into_iter().find_map(read);
        found.ok_or_else(|| Error::parse(text, "an interval such as 1m, 14h or 1d"))
    }
}

impl TryFrom<String> for Interval {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Interval> for String {
    fn from(interval: Interval) -> Self {
        interval.to_string()
    }
}

#[cfg(test)]
mod tests {
    use chrono::Datelike;

    use super::*;

    #[test]
    fn floors_and_weekdays_agree_with_the_calendar_on_both_sides_of_1970() {
        for text in ["2020-03-01T07:45:10", "1969-12-27T23:59:59", "2021-05-24T00:00:00"] {
            let time: WallTime = text.parse().unwrap();
            assert_eq!(time.to_string(), text);
            assert_eq!(time.floor(Interval::DAY), text[..10].parse().unwrap());
            assert_eq!(time.hour(), text[11..13].parse::<usize>().unwrap());
            assert_eq!(time.weekday(), time.date().weekday());
        }
    }

    #[test]
    fn intervals_print_in_their_largest_unit() {
        for (text, printed) in [("60m", "1h"), ("90m", "90m"), ("48h", "2d"), ("5s", "5s")] {
            assert_eq!(text.parse::<Interval>().unwrap().to_string(), printed);
        }
        for text in ["0h", "-1h", "1", "h", "1.5h", "99999999d"] {
            assert!(text.parse::<Interval>().is_err(), "{text}");
        }
    }

    #[test]
    fn only_whole_counts_fit() {
        assert_eq!(Interval::HOUR.count_in(Interval::DAY), Some(24));
        assert_eq!(Interval::DAY.count_in(Interval::HOUR), None);
    }
}
