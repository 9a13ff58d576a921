//! A row's numbers, and the decimal mark that they share.

use std::ops::ControlFlow::{Break, Continue};

use fitprint_core::Channel;

use super::{Cell, Row, Table};
use crate::{
    Cause, Result,
    error::excerpt,
    text::{Mark, is_missing},
};

impl Row<'_> {
    /// A number, unless the cell is empty.
    #[inline(always)]
    pub(crate) fn number(&self, column: usize) -> Result<Option<f64>> {
        let plain = match self.cell(column) {
            Cell::Text([]) => return Ok(None),
            Cell::Text(text) => Mark::plain(text, || self.table.mark.get().copied().flatten()),
            Cell::Integer(number) => Some(number as f64),
            Cell::Number(number) => Some(number).filter(|number| number.is_finite()),
            _ => None,
        };
        match plain {
            Some(number) => Ok(Some(number)),
            None => self.unusual_number(column),
        }
    }

    #[inline(never)]
    fn unusual_number(&self, column: usize) -> Result<Option<f64>> {
        let number = match self.cell(column) {
            Cell::Number(number) if number.is_nan() => return Ok(None),
            Cell::Text(text) if is_missing(text) => return Ok(None),
            Cell::Text(text) => {
                match (self.table.mark(), Mark::Point.parse(text), Mark::Comma.parse(text)) {
                    (Some(mark), ..) => mark.parse(text),
                    (None, point, comma) if point == comma => point,
                    // In English, and with no semicolons to suggest otherwise, 1.234 is a fraction.
                    (None, point, _)
                        if !text.contains(&b',')
                            && !self.table.has_semicolons()
                            && !self.table.counts_steps(column) =>
                    {
                        point
                    }
                    _ => return Err(self.error(Cause::AmbiguousNumber(excerpt(text)))),
                }
            }
            _ => None,
        };
        number.map(Some).ok_or_else(|| self.bad(column, "a number, spelled like the others"))
    }

    /// A number that is not negative.
    #[inline(always)]
    pub(crate) fn amount(&self, column: usize) -> Result<Option<f64>> {
        match self.number(column)? {
            Some(..0.0) => Err(self.bad(column, "zero or more, not negative")),
            Some(1e12..) => Err(self.bad(column, "a number that a tracker can report")),
            amount => Ok(amount),
        }
    }

    /// A channel's value. Only a heart rate may be negative, as one way to say "no reading".
    #[inline(always)]
    pub(crate) fn sample(&self, column: usize, channel: Channel) -> Result<Option<f64>> {
        if channel == Channel::HeartRate { self.number(column) } else { self.amount(column) }
    }

    /// A number of minutes: none if the cell is empty or the table lacks the column.
    pub(crate) fn minutes(&self, column: Option<usize>) -> Result<f32> {
        let minutes = column.map(|column| self.amount(column)).transpose()?;
        Ok(minutes.flatten().unwrap_or(0.0) as f32)
    }
}

impl Table<'_> {
    /// The decimal mark that most of the first telling numbers have. Failing any, steps are whole,
    /// so a mark among them parts thousands.
    fn mark(&self) -> Option<Mark> {
        *self.mark.get_or_init(|| {
            let (mut points, mut commas, mut by_steps) = (0, 0, None);
            self.survey(|cells| {
                for (column, text) in cells.iter().map(Cell::as_text).enumerate() {
                    let Some(text) = text.filter(|text| text.iter().any(|b| b".,".contains(b)))
                    else {
                        continue;
                    };
                    match (Mark::Point.parse(text), Mark::Comma.parse(text)) {
                        (Some(_), None) => points += 1,
                        (None, Some(_)) => commas += 1,
                        (Some(_), Some(_)) if self.counts_steps(column) => {
                            let is_english = text.contains(&b',');
                            by_steps = if is_english {
                                Some(Mark::Point)
                            } else {
                                self.has_semicolons().then_some(Mark::Comma)
                            };
                        }
                        _ => {}
                    }
                }
                if points + commas > 50 { Break(()) } else { Continue(()) }
            });
            let shown = if points >= commas { Mark::Point } else { Mark::Comma };
            (points + commas > 0).then_some(shown).or(self.usual_mark).or(by_steps)
        })
    }

    fn has_semicolons(&self) -> bool {
        self.body.separator() == Some(b';')
    }

    fn counts_steps(&self, column: usize) -> bool {
        self.header.keys.get(column).is_some_and(|key| key.contains("step") || key == "schritte")
    }
}
