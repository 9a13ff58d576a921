//! Tables with a row for each sleep, whose stages are a string such as `10L28D14L`.

use fitprint_core::{Channel, Interval};

use super::layout::TimeColumns;
use crate::{Action, Cause, Clock, Findings, Result, Sleep, parse_stages, table::Table};

pub(super) fn read(
    table: &Table,
    person: Option<usize>,
    (start, stages): (TimeColumns, usize),
    found: &mut Findings,
) -> Result<()> {
    let deleted = table.header.find("deleted");
    let totals = [
        (Channel::SleepLight, "light"),
        (Channel::SleepDeep, "deep"),
        (Channel::SleepAwake, "awake"),
    ];
    table.for_each(|row| {
        row.check_width()?;
        let is_deleted =
            deleted.is_some_and(|at| matches!(&*row.text(at).to_lowercase(), "1" | "1.0" | "true"));
        if is_deleted || row.is_missing(stages) {
            found.note(Action::Skipped, "sleeps that were deleted or have no stages", 1);
            return Ok(());
        }
        let runs =
            parse_stages(&row.text(stages)).map_err(|error| row.error(Cause::malformed(error)))?;
        for (stage, key) in totals {
            let listed: u32 = runs.iter().filter(|run| run.0 == stage).map(|run| run.1).sum();
            let stated = table.header.find(key).map(|at| row.amount(at)).transpose()?.flatten();
            let in_minutes_or_seconds = [listed, 60 * listed].map(f64::from);
            let differs = stated.is_some_and(|total| !in_minutes_or_seconds.contains(&total));
            found.note(
                Action::Assumed,
                "a stage string is right where its row's totals differ",
                usize::from(differs),
            );
        }

        start.check_has_time_of_day(row)?;
        let (mut time, offset) = start.read(row)?;
        let mut sleep = Sleep::new(if offset == Some(0) { Clock::Utc } else { Clock::Wall });
        for (stage, minutes) in runs {
            let end = time + Interval::MINUTE * minutes as usize;
            sleep.push(stage, std::mem::replace(&mut time, end)..end);
        }
        table
            .file
            .count_samples(sleep.span().map_or(0, |span| (span.end - span.start) as u64 / 60))?;
        found.owner(person.map(|column| row.id(column)).transpose()?).add_sleep(sleep);
        Ok(())
    })
}
