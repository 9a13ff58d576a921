//! Mi Fit, Zepp Life and Zepp. Tables with a date and a time are on the wall clock; those with
//! one stamp are in UTC.

use fitprint_core::{Absent, Channel, Interval, WallTime};

use crate::{
    Action, Clock, File, Findings, Reader, Result, Sleep, Stream,
    formats::{ACTIVE_CALORIES, NO_CHANNEL, Tidy, fitbit},
    sleep::{Night, Stage},
    stream::Quirk,
    table::{Header, Row, Table},
    text::When,
};

pub(crate) struct MiFit;

enum Kind {
    Days,
    StepMinutes,
    Pulse,
    SpotPulse,
    Nights,
    SleepMinutes,
    User,
    Other,
}

impl Kind {
    /// Headers as plain as `date,time,steps` could be anyone's, and need the table's name too.
    fn of(header: &Header, file: &File) -> Option<Self> {
        let stem = file.stem_and_extension().0;
        let name = stem.trim_end_matches("copy").trim_end_matches(|c: char| !c.is_alphabetic());
        let has = |keys: &[&str]| header.has_all(keys);
        Some(match name {
            _ if has(&["userid", "nickname", "birthday"]) => Self::User,
            _ if Tidy::person_column(header, file).is_some() => return None,
            "activity_minute" if has(&["date", "time", "steps"]) => Self::StepMinutes,
            "heartrate_auto" if has(&["date", "time", "heartrate"]) => Self::Pulse,
            "heartrate" if has(&["time", "heartrate"]) && file.mentions("+0000") => Self::SpotPulse,
            _ if has(&["date", "steps", "distance", "rundistance"]) => Self::Days,
            _ if has(&["date", "deepsleeptime", "shallowsleeptime"]) => Self::Nights,
            _ if has(&["date", "time", "stage", "hr"]) => Self::SleepMinutes,
            "activity_stage" | "sport" | "body" | "health_data" if name.len() + 10 < stem.len() => {
                Self::Other
            }
            _ => return None,
        })
    }
}

impl Reader for MiFit {
    fn name(&self) -> &str {
        "Mi Fit or Zepp"
    }

    fn recognises(&self, file: &File) -> bool {
        Header::is_in_head(file, |header| Kind::of(header, file).is_some())
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let table = Table::open(file, |header| Kind::of(header, file).is_some())?;
        let daily = |channel| Stream::every(Interval::DAY, channel, Clock::Wall);
        let pulse = |clock| Stream::instants(Channel::HeartRate, clock);
        match Kind::of(&table.header, file) {
            Some(Kind::Days) => {
                found.note(Action::Missing, ACTIVE_CALORIES, 1);
                let channels = [Channel::Steps, Channel::Distance, Channel::Calories];
                channels.into_iter().try_for_each(|c| column(&table, c.name(), daily(c), found))
            }
            Some(Kind::StepMinutes) => {
                let steps = Stream::every(Interval::MINUTE, Channel::Steps, Clock::Wall);
                let steps = steps.with_absent(Absent::Zero).with_quirk(Quirk::OmitsFrom(128));
                column(&table, "steps", steps, found)
            }
            Some(Kind::Pulse) => column(&table, "heartrate", pulse(Clock::Wall), found),
            Some(Kind::SpotPulse) => {
                column(&table, "heartrate", pulse(Clock::Utc).with_quirk(Quirk::Incidental), found)
            }
            Some(Kind::Nights) => nights(&table, found),
            Some(Kind::SleepMinutes) => sleep_minutes(&table, found),
            Some(Kind::User) => table.for_each(|row| {
                super::describe(&table, row, found.wearer());
                Ok(())
            }),
            Some(Kind::Other) | None => {
                found.note(Action::Skipped, NO_CHANNEL, 1);
                Ok(())
            }
        }
    }
}

/// A row's time from its `date`, its `time` or both.
fn time(row: &Row, (date, time): (Option<usize>, Option<usize>)) -> Result<WallTime> {
    let Some((date, time)) = date.zip(time) else { return row.utc(date.or(time).unwrap_or(0)) };
    // The day on which clocks go back runs on to 24:59.
    if let [b'2', b'4', b':', tens @ b'0'..=b'5', ones @ b'0'..=b'9'] = *row.bytes(time) {
        let minutes = usize::from((tens - b'0') * 10 + (ones - b'0'));
        return Ok(row.time(date)? + Interval::DAY + Interval::MINUTE * minutes);
    }
    match row.when(time)? {
        When::TimeOfDay(seconds) => Ok(row.time(date)? + seconds),
        _ => Err(row.bad(time, "a time of day such as 07:00")),
    }
}

fn time_columns(table: &Table) -> (Option<usize>, Option<usize>) {
    (table.header.find("date"), table.header.find("time"))
}

fn column(table: &Table, key: &str, empty: Stream, found: &mut Findings) -> Result<()> {
    let (value, times) = (table.column(key)?, time_columns(table));
    let parts = table.fold(
        move || empty.clone(),
        |stream, row| {
            row.check_width()?;
            if let Some(value) = row.sample(value, stream.channel)? {
                stream.push(time(row, times)?, value as f32);
            }
            Ok(())
        },
    )?;
    Stream::joined(parts).into_iter().for_each(|stream| found.wearer().add(stream));
    Ok(())
}

fn nights(table: &Table, found: &mut Findings) -> Result<()> {
    let (date, start, stop) =
        (table.column("date")?, table.column("start")?, table.column("stop")?);
    let stages = [
        (Channel::SleepDeep, "deepsleeptime"),
        (Channel::SleepLight, "shallowsleeptime"),
        (Channel::SleepAwake, "waketime"),
        (Channel::SleepRem, "remtime"),
    ];
    table.for_each(|row| {
        let minutes = stages.map(|(stage, key)| Ok((stage, row.minutes(table.header.find(key))?)));
        let minutes = minutes.into_iter().collect::<Result<_>>()?;
        let day = row.time(date)?;
        // A night without data starts and stops at a local midnight, which shows the offset.
        if let (Ok(start), Ok(stop)) = (row.utc(start), row.utc(stop))
            && start == stop
        {
            let offsets = [day - Interval::DAY, day].map(|midnight| midnight - start);
            let is_real =
                |offset: &i64| (-12 * 3_600..=14 * 3_600).contains(offset) && offset % 900 == 0;
            offsets
                .into_iter()
                .find(is_real)
                .into_iter()
                .for_each(|offset| found.wearer().had_offset(start, offset));
        }
        let has_naps = table.header.find("naps").is_some_and(|naps| row.bytes(naps).len() > 4);
        found.note(Action::Skipped, "lists of naps, which have no stages", usize::from(has_naps));
        found.wearer().nights.push(Night { date: day.date(), span: None, minutes });
        Ok(())
    })
}

fn sleep_minutes(table: &Table, found: &mut Findings) -> Result<()> {
    let (stage, pulse, times) = (table.column("stage")?, table.column("hr")?, time_columns(table));
    let mut stages = Vec::new();
    table.for_each(|row| {
        match fitbit::stage(&row.bytes(stage)) {
            Some(channel) => {
                let start = time(row, times)?;
                stages.push(Stage { start, end: start + Interval::MINUTE, channel });
            }
            None => found.note(Action::Skipped, "stretches of sleep at an unknown level", 1),
        }
        let has_pulse = usize::from(!row.is_missing(pulse));
        found.note(
            Action::Skipped,
            "heart rates beside sleep stages; HEARTRATE_AUTO is read",
            has_pulse,
        );
        Ok(())
    })?;
    for sleep in Sleep::split(Clock::Wall, stages) {
        found.wearer().add_sleep(Sleep { may_be_a_day_late: true, ..sleep });
    }
    Ok(())
}
