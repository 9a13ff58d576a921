//! A row's dates and times, and the order of day and month that they share.

use std::ops::ControlFlow::{Break, Continue};

use fitprint_core::WallTime;

use super::{Cell, Row, Table};
use crate::{
    Cause, DateOrder, Error, Result,
    error::excerpt,
    text::{LastDate, Mark, Spelled, When},
};

impl Row<'_> {
    /// A date, a time of day, or both.
    #[inline(always)]
    pub(crate) fn when(&self, column: usize) -> Result<When> {
        let known = match self.cell(column) {
            Cell::Text(text) => self.last_date.get().reuse(text),
            Cell::When(when) => Some(when),
            _ => None,
        };
        match known {
            Some(when) => Ok(when),
            None => self.parse_when(column),
        }
    }

    fn parse_when(&self, column: usize) -> Result<When> {
        let when = match self.cell(column) {
            Cell::Text(text) => match Spelled::parse(text) {
                Some(spelled) => {
                    let order = if spelled.is_open() {
                        self.table.date_order(column)
                    } else {
                        Some(DateOrder::MonthFirst)
                    };
                    let order =
                        order.ok_or_else(|| self.error(Cause::AmbiguousDate(excerpt(text))))?;
                    spelled
                        .resolve(order)
                        .inspect(|&when| self.last_date.set(LastDate::of(text, &spelled, when)))
                }
                None => Mark::Point
                    .parse(text)
                    .or_else(|| Mark::Comma.parse(text))
                    .and_then(When::from_number),
            },
            Cell::Integer(number) => When::from_number(number as f64),
            Cell::Number(number) => When::from_number(number),
            _ => None,
        };
        when.ok_or_else(|| self.bad_time(column))
    }

    /// A date and time as written.
    #[inline]
    pub(crate) fn time(&self, column: usize) -> Result<WallTime> {
        self.when(column)?.written().ok_or_else(|| self.bad_time(column))
    }

    /// A time in UTC, which one without a zone is taken to be.
    #[inline]
    pub(crate) fn utc(&self, column: usize) -> Result<WallTime> {
        self.when(column)?.utc().ok_or_else(|| self.bad_time(column))
    }

    #[cold]
    pub(crate) fn bad_time(&self, column: usize) -> Error {
        self.bad(
            column,
            "a real date or time, such as 2020-03-01T07:00:00, spelled like the others",
        )
    }
}

impl Table<'_> {
    /// The order shown by the first date in `column` that shows one, or else the one to assume.
    fn date_order(&self, column: usize) -> Option<DateOrder> {
        *self.date_order.get_or_init(|| {
            let mut shown = None;
            self.survey(|cells| {
                let text = cells.get(column).and_then(Cell::as_text);
                shown = text.and_then(|text| Spelled::parse(text)?.shown_order());
                if shown.is_some() { Break(()) } else { Continue(()) }
            });
            shown.or(self.file.importer().date_order).or(self.usual_order)
        })
    }
}
