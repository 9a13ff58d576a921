//! The dashboard's export: sections of daily rows, each under a title and a header.

use fitprint_core::{Channel, Interval};

use crate::{
    Action, Cause, Clock, DateOrder, File, Findings, Reader, Result, Stream,
    formats::Tidy,
    sleep::Night,
    stream::Quirk,
    table::{Header, Row, Table},
    text::Mark,
    units::Units,
};

pub(crate) struct Dashboard;

/// The columns keep their order in every language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Section {
    Activities,
    /// To 2016.
    SleepByDate,
    SleepBySession,
    Body,
    Other,
}

impl Section {
    fn of(header: &Header) -> Option<Self> {
        let keys: Vec<_> =
            header.keys.iter().map(String::as_str).filter(|key| !key.is_empty()).collect();
        Some(match keys[..] {
            [
                "date" | "datum",
                "caloriesburned" | "verbranntekalorien",
                "steps" | "schritte",
                "distance" | "strecke",
                ..,
            ] => Self::Activities,
            ["starttime" | "startzeit", "endtime" | "endzeit", asleep, _, ..]
                if is_asleep(asleep) =>
            {
                Self::SleepBySession
            }
            ["date" | "datum", asleep, _, _, _] if is_asleep(asleep) => Self::SleepByDate,
            ["date" | "datum", "weight" | "gewicht", "bmi", _] => Self::Body,
            ["date" | "datum", _] => Self::Other,
            _ => return None,
        })
    }
}

fn is_asleep(key: &str) -> bool {
    key == "minutesasleep" || key.contains("schlaf")
}

impl Reader for Dashboard {
    fn name(&self) -> &str {
        "Fitbit dashboard"
    }

    fn recognises(&self, file: &File) -> bool {
        const TITLES: [&str; 9] = [
            "body",
            "foods",
            "activities",
            "sleep",
            "körper",
            "lebensmittel",
            "nahrungsmittel",
            "aktivitäten",
            "schlaf",
        ];
        let first = file.head().trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next();
        let title = crate::table::key(&String::from_utf8_lossy(first.unwrap_or_default()));
        let has_title = TITLES.contains(&title.as_str());
        let is_ours = |header: &Header| match Section::of(header) {
            Some(_) if Tidy::person_column(header, file).is_some() => false,
            Some(Section::Other) => {
                has_title
                    && header.keys.iter().any(|key| key == "caloriesin" || key.contains("kalorien"))
            }
            section => section == Some(Section::Activities) || has_title && section.is_some(),
        };
        Header::is_in_head(file, is_ours)
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let mut table = Table::open(file, |header| Section::of(header).is_some())?;
        let first = std::mem::take(&mut table.header);
        let is_german = first.find_any(&["datum", "startzeit"]).is_some();
        table.usual_order = Some(DateOrder::DayFirst).filter(|_| is_german || !has_slashes(file));
        table.usual_mark = Some(if is_german { Mark::Comma } else { Mark::Point });

        let daily = |channel| Stream::every(Interval::DAY, channel, Clock::Wall);
        let distance = daily(Channel::Distance).with_quirk(Quirk::NoUnit(Units::Fitbit));
        let mut streams = [daily(Channel::Calories), daily(Channel::Steps), distance];
        let mut section = Section::of(&first).unwrap_or(Section::Other);
        table.for_each(|row| {
            if !row.bytes(0).first().is_some_and(u8::is_ascii_digit) {
                let header = row.as_header();
                let next = Section::of(&header);
                if next.is_none()
                    && header.find_any(&["steps", "schritte", "minutesasleep"]).is_some()
                {
                    let cause =
                        "this section's columns are not those of the dashboard, in their order";
                    return Err(row.error(Cause::malformed(cause)));
                }
                if next.is_some() || row.bytes(1).is_empty() || section == Section::Other {
                    section = next.unwrap_or(Section::Other);
                    return Ok(());
                }
            }
            match section {
                Section::Activities => activities(row, &mut streams, found)?,
                Section::SleepByDate => found.wearer().nights.push(night(row, 0)?),
                Section::SleepBySession => found.wearer().nights.push(night(row, 1)?),
                Section::Body => {
                    found.wearer().describe(super::body::weighing(row.number(1)?, row.number(2)?));
                }
                Section::Other => {
                    found.note(Action::Skipped, "rows of the dashboard's other sections", 1);
                }
            }
            Ok(())
        })?;
        streams.into_iter().for_each(|stream| super::add(stream, found));
        Ok(())
    }

    fn one_file_a_person(&self) -> bool {
        true
    }
}

/// Fitbit writes `21-02-2020`. Dates with slashes are a spreadsheet's, in an unknown order.
fn has_slashes(file: &File) -> bool {
    file.head().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'/')
}

fn activities(row: &Row, streams: &mut [Stream; 3], found: &mut Findings) -> Result<()> {
    let day = row.time(0)?;
    let is_unworn = row.amount(2)? == Some(0.0) && row.amount(5)? == Some(1_440.0);
    found.note(Action::Skipped, "steps and distance of days without wear", usize::from(is_unworn));
    for (column, stream) in (1..).zip(streams).take(if is_unworn { 1 } else { 3 }) {
        let amount = row.amount(column)?;
        amount.into_iter().for_each(|amount| stream.push(day, amount as f32));
    }
    Ok(())
}

/// A row whose column `end` holds the day of waking. The minutes follow it.
fn night(row: &Row, end: usize) -> Result<Night> {
    let minutes = |after| row.minutes(Some(end + after));
    let stages = [
        (Channel::SleepRem, minutes(5)?),
        (Channel::SleepLight, minutes(6)?),
        (Channel::SleepDeep, minutes(7)?),
    ];
    let span = (end > 0).then_some(row.time(0)?..row.time(end)?);
    Ok(Night::of_totals(row.time(end)?.date(), span, minutes(1)?, minutes(2)?, &stages))
}
