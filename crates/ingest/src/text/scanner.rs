//! Reads the parts of a date and time from left to right.

use fitprint_core::chrono::Month;

#[derive(Debug, Clone, Copy)]
pub(super) struct Date {
    pub(super) year: u32,
    /// Month and day, or the other way round if `open` and the day comes first.
    pub(super) pair: (u32, u32),
    pub(super) open: bool,
}

pub(super) struct Scanner<'a> {
    pub(super) text: &'a [u8],
    pub(super) at: usize,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    pub(super) fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let from = self.at;
        while self.peek().is_some_and(&wanted) {
            self.at += 1;
        }
        &self.text[from..self.at]
    }

    /// A number of up to four digits, and how many it had.
    #[inline]
    fn digits(&mut self) -> Option<(u32, usize)> {
        let (mut value, mut count) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = self.peek().filter(|_| count < 4) {
            (value, count) = (value * 10 + u32::from(digit - b'0'), count + 1);
            self.at += 1;
        }
        (count > 0).then_some((value, count))
    }

    #[inline]
    fn year(&mut self) -> Option<u32> {
        match self.digits()? {
            (year, 4) => Some(year),
            (year, 2) => Some(year + if year < 70 { 2000 } else { 1900 }),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn date(&mut self) -> Option<Date> {
        let start = self.at;
        self.numeric_date().or_else(|| {
            self.at = start;
            self.date_in_words()
        })
    }

    #[inline]
    fn numeric_date(&mut self) -> Option<Date> {
        let (first, width) = self.digits()?;
        let separator = self.peek().filter(|byte| matches!(byte, b'-' | b'/' | b'.'))?;
        self.at += 1;
        let second = self.pair()?;
        self.eat(separator).then_some(())?;
        if width == 4 {
            return Some(Date { year: first, pair: (second, self.pair()?), open: false });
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
        let day_first = self.pair();
        self.skip(is_gap);
        let name = self.skip(|byte| byte.is_ascii_alphabetic());
        let month = str::from_utf8(name.get(..3)?).ok()?.parse::<Month>();
        self.skip(is_gap);
        let day = day_first.or_else(|| self.pair())?;
        self.skip(is_gap);
        Some(Date { year: self.year()?, pair: (month.ok()?.number_from_month(), day), open: false })
    }

    /// All the rest of the text.
    #[inline(always)]
    pub(super) fn time_and_offset(&mut self) -> Option<(u32, Option<i32>)> {
        let seconds = self.time()?;
        let offset = if self.peek().is_some() { Some(self.offset()?) } else { None };
        self.peek().is_none().then_some((seconds, offset))
    }

    /// A number of one or two digits.
    #[inline(always)]
    fn pair(&mut self) -> Option<u32> {
        let (value, count) = match self.text[self.at..] {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => ((tens - b'0') * 10 + (ones - b'0'), 2),
            [ones @ b'0'..=b'9', ..] => (ones - b'0', 1),
            _ => return None,
        };
        self.at += count;
        Some(value.into())
    }

    /// Seconds since midnight; their fractions are dropped.
    #[inline(always)]
    fn time(&mut self) -> Option<u32> {
        let mut hour = self.pair()?;
        self.eat(b':').then_some(())?;
        let minute = self.pair()?;
        let second = if self.eat(b':') { self.pair()? } else { 0 };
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
        let hours = self.pair()?;
        self.eat(b':');
        let minutes = self.pair().unwrap_or(0);
        (hours <= 14 && minutes < 60).then_some(sign * (hours * 3_600 + minutes * 60) as i32)
    }
}
