//! Sleep logs, in an archive or from the Web API. They are on the wall clock.

use fitprint_core::Channel;
use serde::Deserialize;

use crate::{
    Action, Clock, File, Findings, Reader, Result, Sleep,
    formats::json::{self, Amount, Stamp},
    sleep::Night,
};

pub(crate) struct SleepLog;

#[derive(Deserialize)]
struct Response {
    sleep: Vec<Log>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Log {
    date_of_sleep: Option<Stamp>,
    start_time: Option<Stamp>,
    /// In milliseconds.
    #[serde(default)]
    duration: u32,
    #[serde(default)]
    minutes_asleep: Amount,
    #[serde(default)]
    minutes_awake: Amount,
    #[serde(default)]
    levels: Levels,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Levels {
    data: Vec<Segment>,
    /// Brief wakes, which lie on top of `data`.
    short_data: Vec<Segment>,
}

#[derive(Deserialize)]
struct Segment {
    #[serde(rename = "dateTime", alias = "datetime")]
    start: Stamp,
    level: String,
    seconds: u32,
}

impl Reader for SleepLog {
    fn name(&self) -> &str {
        "Fitbit sleep log"
    }

    fn recognises(&self, file: &File) -> bool {
        let is_log = file.mentions("\"dateOfSleep\"") || file.mentions("\"levels\"");
        is_log
            && (json::opens_with(file, b'[')
                || json::opens_with(file, b'{') && file.mentions("\"sleep\""))
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let contents = file.contents()?;
        let logs = match json::opens_with(file, b'[') {
            true => json::parse(file, &contents, 1)?,
            false => json::parse::<Response>(file, &contents, 1)?.sleep,
        };
        for log in logs {
            let mut sleep = Sleep::new(Clock::Wall);
            for Segment { start, level, seconds } in
                log.levels.data.iter().chain(&log.levels.short_data)
            {
                match super::stage(level.as_bytes()).zip(start.0.written()) {
                    Some((stage, start)) => sleep.push(stage, start..start + i64::from(*seconds)),
                    None => {
                        found.note(Action::Skipped, "stretches of sleep at an unknown level", 1);
                    }
                }
            }
            if sleep.span().is_none() {
                found.wearer().nights.extend(log.totals());
            }
            found.wearer().add_sleep(sleep);
        }
        Ok(())
    }
}

impl Log {
    fn totals(&self) -> Option<Night> {
        let start = self.start_time.and_then(|time| time.0.written());
        let span = start.map(|start| start..start + i64::from(self.duration / 1_000));
        let day = self.date_of_sleep.and_then(|date| date.0.written());
        let minutes = vec![
            (Channel::SleepUnstaged, self.minutes_asleep.0.unwrap_or(0.0)),
            (Channel::SleepAwake, self.minutes_awake.0.unwrap_or(0.0)),
        ];
        Some(Night { date: day.or(span.as_ref().map(|span| span.end))?.date(), span, minutes })
    }
}
