//! Moves days to a made-up calendar.
//!
//! Shifting dates is not enough: the pattern of gaps, or just the number of days, tells ids apart.

use std::{cmp::Reverse, ops::Range};

use fitprint_core::Error;
use rand::{rngs::StdRng, seq::SliceRandom};

use crate::Result;
use crate::days::{Day, Days};

/// One id's rows, by weekday and then in order of date.
pub(super) struct Weeks([Vec<usize>; 7]);

impl Weeks {
    pub(super) fn of(days: &Days, rows: Range<usize>) -> Self {
        let mut by_weekday: [Vec<usize>; 7] = Default::default();
        rows.for_each(|row| by_weekday[days.rows[row].weekday()].push(row));
        Self(by_weekday)
    }

    /// In another order, so that knowing a day's date does not tell which average holds it.
    pub(super) fn shuffled(mut self, generator: &mut StdRng) -> Self {
        self.0.iter_mut().for_each(|rows| rows.shuffle(generator));
        self
    }

    /// The row that falls on a day of the made-up calendar, where days close up by weekday.
    pub(super) fn row(&self, day: usize) -> Option<usize> {
        self.0[day % 7].get(day / 7).copied()
    }

    /// The number of weeks with any day.
    pub(super) fn begun(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn complete(&self) -> usize {
        self.0.iter().map(Vec::len).min().unwrap_or(0)
    }
}

/// Gives every id the number of weeks that keeps the most worn days.
pub(super) fn hide_dates(days: &Days) -> Result<Days> {
    let days = days.worn();
    let ids: Vec<Weeks> = days.by_id().map(|rows| Weeks::of(&days, rows)).collect();
    let mut complete: Vec<usize> = ids.iter().map(Weeks::complete).collect();
    complete.sort_unstable_by_key(|&weeks| Reverse(weeks));
    let most_days = complete.into_iter().zip(1..).max_by_key(|&(weeks, ids)| weeks * ids);
    let weeks = most_days.map_or(0, |(weeks, _)| weeks);
    Error::check_enough("worn days of each weekday", 1, weeks)?;

    let long_enough = ids.iter().filter(|id| id.complete() >= weeks);
    let rows: Vec<usize> =
        long_enough.flat_map(|id| (0..7 * weeks).filter_map(|day| id.row(day))).collect();
    let mut days = days.select(&rows);
    for (row, day) in days.rows.iter_mut().zip((0..7 * weeks).cycle()) {
        *row = Day::undated(row.id, day);
    }
    Ok(days)
}
