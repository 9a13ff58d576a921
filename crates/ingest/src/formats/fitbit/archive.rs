//! The arrays of `{dateTime, value}` in an account archive, a Takeout and PMData.
//!
//! Steps, distance and heart rate are stamped in UTC, and calories on the wall clock. Nothing in
//! the files says so.

use std::ops::ControlFlow::Continue;

use fitprint_core::{Channel, Interval, WallTime};
use serde::Deserialize;

use super::{intraday, named_channel};
use crate::{
    Cause, Clock, File, Findings, Reader, Result, Stream,
    formats::json::{self, Amount, Stamp},
    source::{Apart, Blocks},
    text::When,
};

pub(crate) struct Archive;

#[derive(Deserialize)]
struct Row {
    #[serde(rename = "dateTime")]
    time: Stamp,
    value: Amount,
}

impl Reader for Archive {
    fn name(&self) -> &str {
        "Fitbit JSON"
    }

    fn recognises(&self, file: &File) -> bool {
        json::opens_with(file, b'[') && named_channel(&file.stem_and_extension().0).is_some()
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let stem = file.stem_and_extension().0;
        let (channel, suffix) =
            named_channel(&stem).ok_or_else(|| file.error(Cause::UnknownFormat))?;
        let clock = if channel == Channel::Calories { Clock::Wall } else { Clock::Utc };
        let per_unit = if channel == Channel::Distance { 100.0 } else { 1.0 };

        let mut parts = file.workers(|| intraday(channel, clock));
        file.with_text(|text| {
            Blocks::new(file, text, between_rows).visit(&mut parts, |Apart(stream), block| {
                if !block.is_first {
                    block.bytes[0] = b'[';
                }
                if !block.is_last {
                    block.bytes.push(b']');
                }
                let rows: Vec<Row> = json::parse(file, &block.bytes, block.line)?;
                file.count_samples(rows.len() as u64)?;
                for Row { time: Stamp(when), value: Amount(value) } in rows {
                    let (When::Local(time) | When::Zoned(time, 0)) = when else {
                        let cause = "a `dateTime` is not a date and time such as 03/01/20 07:00:00";
                        return Err(file.error(Cause::malformed(cause)));
                    };
                    value.into_iter().for_each(|value| stream.push(time, value / per_unit));
                }
                Ok(Continue(()))
            })
        })?;

        let stream = Stream::joined(parts.into_iter().map(|Apart(part)| part).collect())
            .unwrap_or_else(|| intraday(channel, clock));
        let day = suffix.get(1..11).and_then(|date| date.parse::<WallTime>().ok());
        // A file of heart rates holds one local day, so its ends bound the offset.
        if channel == Channel::HeartRate
            && let (Some(day), [first, .., last]) = (day, &stream.times[..])
        {
            let offsets = day - *first..=(day + Interval::DAY) - *last - 1;
            found.wearer().had_offset_within(*first + (*last - *first) / 2, offsets);
        }
        super::add(stream, found);
        Ok(())
    }
}

/// The last comma between two rows. No row holds an array, so `}, {` occurs nowhere else.
fn between_rows(bytes: &[u8]) -> Option<usize> {
    memchr::memrchr_iter(b',', bytes).find(|&at| {
        bytes[..at].trim_ascii_end().ends_with(b"}")
            && bytes[at + 1..].trim_ascii_start().starts_with(b"{")
    })
}
