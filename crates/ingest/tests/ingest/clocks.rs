//! Recovering the zone of a Fitbit archive that does not name it.

use fitprint_core::{Channel, Interval, WallTime};
use fitprint_ingest::{Import, Tz};

use crate::folder::{Folder, Look, at};

const DAYS: usize = 14;
const HOUR: i64 = 3_600;

/// Two weeks of a wearer who walks on and off from 07:00 to 23:00, and whose clock is `offset`
/// ahead of UTC on each day.
struct Wearer {
    first: WallTime,
    offset: fn(usize) -> i64,
}

fn array(rows: impl Iterator<Item = (WallTime, String)>) -> String {
    let rows = rows.map(|(time, value)| format!(r#"{{"dateTime": "{time}", "value": {value}}}"#));
    format!("[{}]", rows.collect::<Vec<_>>().join(","))
}

impl Wearer {
    /// Each minute on the wall clock and in UTC, with its steps.
    fn minutes(&self) -> impl Iterator<Item = (WallTime, WallTime, usize)> {
        (0..DAYS * 1_440).map(|minute| {
            let wall = self.first + Interval::MINUTE * minute;
            let is_up = (7..23).contains(&wall.hour());
            let steps = if is_up { (minute * minute / 7 % 101).saturating_sub(60) } else { 0 };
            (wall, wall + -(self.offset)(minute / 1_440), steps)
        })
    }

    fn steps(&self) -> (&str, String) {
        let active = self.minutes().filter(|minute| minute.2 > 0);
        ("steps.json", array(active.map(|(_, utc, steps)| (utc, steps.to_string()))))
    }

    fn calories(&self) -> (&str, String) {
        let kcal = |steps| (1.2 + 0.04 * steps as f64).to_string();
        ("calories.json", array(self.minutes().map(|(wall, _, steps)| (wall, kcal(steps)))))
    }

    fn sleep(&self) -> (&str, String) {
        let night = |day| {
            let start = self.first + Interval::DAY * day + 23 * HOUR;
            format!(
                r#"{{"levels": {{"data": [{{"dateTime": "{start}", "level": "light", "seconds": 28800}}]}}}}"#
            )
        };
        ("sleep.json", format!("[{}]", (0..DAYS - 1).map(night).collect::<Vec<_>>().join(",")))
    }

    /// The days on which every step was put back at its time on the wall clock.
    fn days_right(&self, import: &Import) -> usize {
        let steps = import.finest(Channel::Steps);
        let is_right = |day: &usize| {
            let start = self.first + Interval::DAY * *day;
            let truth = self.minutes().skip(day * 1_440).take(1_440).filter(|minute| minute.2 > 0);
            let read = steps.during(&(start..start + Interval::DAY));
            read.iter().eq(truth.map(|(wall, _, steps)| (wall, steps as f32)))
        };
        (0..DAYS).filter(is_right).count()
    }
}

#[test]
fn calories_or_sleep_give_the_offset_through_daylight_saving() {
    for wearer in [
        Wearer { first: at("2020-03-22"), offset: |day| if day < 7 { HOUR } else { 2 * HOUR } },
        Wearer {
            first: at("2019-10-27"),
            offset: |day| if day < 7 { -7 * HOUR } else { -8 * HOUR },
        },
        Wearer { first: at("2020-03-22"), offset: |_| 11 * HOUR / 2 },
        Wearer { first: at("2020-03-22"), offset: |_| HOUR },
    ] {
        for clue in [wearer.calories(), wearer.sleep()] {
            let import = Folder::with(&[wearer.steps(), clue]).read();
            assert_eq!(wearer.days_right(&import), DAYS, "{:?}", import.account);
        }
    }
}

#[test]
fn a_trip_moves_the_clock_unless_the_zone_is_given() {
    let wearer = Wearer {
        first: at("2020-01-06"),
        offset: |day| if (5..10).contains(&day) { 3 * HOUR } else { HOUR },
    };
    let folder = Folder::with(&[wearer.steps(), wearer.calories()]);
    assert_eq!(
        (wearer.days_right(&folder.read()), folder.read().noted("another time zone")),
        (DAYS, 1)
    );
    assert_eq!(wearer.days_right(&folder.read_in(Tz::Europe__Oslo)), 9);
}

#[test]
fn the_ends_of_a_heart_rate_file_give_the_offset() {
    let day = [at("2020-01-05T15:00:04"), at("2020-01-06T14:59:52")].into_iter();
    let pulse = array(day.map(|utc| (utc, r#"{"bpm": 60}"#.into())));
    let import = Folder::with(&[("heart_rate-2020-01-06.json", pulse)]).read();
    assert_eq!(import.hourly(Channel::HeartRate), "01-06T00:00=60 01-06T23:00=60");
}

#[test]
fn without_a_clear_clue_reading_stops() {
    let wearer = Wearer { first: at("2020-01-06"), offset: |_| HOUR };
    assert!(Folder::with(&[wearer.steps()]).error().contains("--time-zone"));
    let (name, nights) = wearer.sleep();
    let short_nights = (name, nights.replace("28800", "14400"));
    assert!(Folder::with(&[wearer.steps(), short_nights]).error().contains("--time-zone"));
}
