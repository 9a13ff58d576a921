//! A format of the user's own.

use fitprint_core::{Channel, Interval};
use fitprint_ingest::{Cause, Clock, File, Findings, Importer, Reader, Result, Stream, Tz};

use crate::folder::{Folder, Look};

/// Lines of an hour in UTC and its steps.
struct Log;

impl Reader for Log {
    fn name(&self) -> &str {
        "log"
    }

    fn recognises(&self, file: &File) -> bool {
        file.name().ends_with(".log")
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let mut steps = Stream::every(Interval::HOUR, Channel::Steps, Clock::Utc);
        file.for_each_line(|line| {
            let (time, count) = line.split_once(' ').unwrap_or((line, ""));
            let time = time.parse().map_err(Cause::malformed)?;
            steps.push(time, count.parse().map_err(Cause::malformed)?);
            Ok(())
        })?;
        found.wearer().add(steps);
        found.wearer().lives_in(Tz::Asia__Tokyo);
        Ok(())
    }
}

#[test]
fn clocks_repeats_and_faults_are_dealt_with_for_it() {
    let read = |last: &str| {
        let text = "2020-03-01T07:00:00 5\r\n\r\n".repeat(20_000) + last;
        Folder::with(&[("a.log", text)]).read_with(&Importer::default().with_reader(Log))
    };
    assert_eq!(read("").unwrap().hourly(Channel::Steps), "03-01T16:00=5");
    for (last, message) in [
        ("2020-03-01T08:00:00 x", "a.log, line 40001: "),
        ("2020-03-01T08:00:00 -1", "a.log: steps at 2020-03-01T08:00:00 is `-1`"),
    ] {
        let error = read(last).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
