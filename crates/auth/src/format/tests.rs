//! `format-1.store` holds [`clockwork`] people 0 and 1, enrolled on [`ENROLLED`] with [`SETTINGS`],
//! and `format-1.template` holds person 0. Neither may ever be made again: every later release has
//! to open them, and read the same in them.

use fitprint_core::{Channel, Recording, Samples, WallTime};
use fitprint_features::cues;

use super::*;
use crate::{Undecided, Verdict};

const STORE: &[u8] = include_bytes!("format-1.store");
const TEMPLATE: &[u8] = include_bytes!("format-1.template");
/// The cues that format 1 knows, and their cells.
const CUES: usize = 52;
const CELLS: usize = 8_177;

const SETTINGS: Settings = Settings {
    window: Interval::from_minutes(14 * 60).unwrap(),
    history: Interval::from_minutes(30 * 1_440).unwrap(),
    false_match_rate: 0.02,
    false_identification_rate: 0.25,
};
/// A Sunday and a Monday.
const ENROLLED: Range<usize> = 0..2;

#[test]
fn a_store_of_format_1_still_knows_its_people() {
    let auth = decode(STORE).unwrap();
    assert_eq!(auth.settings(), SETTINGS);
    assert!(auth.templates().map(|(person, _)| person.as_str()).eq(["0", "1"]));
    assert_eq!(auth.template("0"), Some(&Template::from_bytes(TEMPLATE).unwrap()));
    for (person, (id, template)) in auth.templates().enumerate() {
        assert_eq!((template.hours(), template.window()), (49, SETTINGS.window));
        assert_eq!(&auth.identify(&clockwork(person, 2..3)).candidates()[0].person, id);
        let replay = Undecided::Replay { enrolled_until: "2020-03-03".parse().unwrap() };
        assert_eq!(auth.verify(id, &clockwork(person, 0..1)).unwrap(), Verdict::CannotTell(replay));
    }
}

/// Stored cells mean what they did only if the same days still give the same counts.
#[test]
fn every_cue_of_format_1_counts_what_it_did() {
    let old = |counts: &Counts| Vec::from_iter(counts.iter().filter(|&(cell, _)| cell < CELLS));
    for (person, (_, stored)) in decode(STORE).unwrap().templates().enumerate() {
        let fresh = Template::new(&clockwork(person, ENROLLED), &SETTINGS).unwrap();
        let mut end = 0;
        for cue in cues::all().take(CUES) {
            let cells = end..end + cue.cells();
            end = cells.end;
            let [stored, fresh] = [stored, &fresh].map(|template| {
                Vec::from_iter(template.0.habits.iter().filter(|(cell, _)| cells.contains(cell)))
            });
            assert!(!stored.is_empty(), "`{}` is not covered", cue.name);
            assert_eq!(stored, fresh, "`{}` has changed", cue.name);
        }
        assert_eq!(end, CELLS);
        assert!(stored.0.windows.iter().map(old).eq(fresh.0.windows.iter().map(old)));
    }
}

/// A made-up person who, unlike those of the simulator, will be the same in every release.
fn clockwork(person: usize, days: Range<usize>) -> Recording {
    let sunday: WallTime = "2020-03-01".parse().unwrap();
    let samples = |channel, value: &dyn Fn(usize) -> usize| {
        let minutes = 1_440 * days.start..1_440 * days.end;
        let timed = minutes
            .map(|minute| (sunday + Interval::MINUTE * minute, value(minute % 1_440) as f32));
        Samples::every(Interval::MINUTE, channel, timed).unwrap()
    };
    let night = 60..440 + 40 * person;
    let stage = |minute: usize| match minute % (80 + 10 * person) {
        _ if !night.contains(&minute) => None,
        0..3 => Some(Channel::SleepAwake),
        20..45 => Some(Channel::SleepDeep),
        65.. => Some(Channel::SleepRem),
        _ => Some(Channel::SleepLight),
    };
    let steps = |minute: usize| match (minute, minute % (67 + 7 * person)) {
        _ if night.contains(&minute) => 0,
        (1_080..1_100, _) => 150 + 9 * person + minute % 4,
        (_, beat) if beat < 4 + 3 * person => 96 + 11 * person + minute % 3,
        (_, 15 | 16 | 24 | 40..43) => 4 + minute * minute % 83,
        _ => 0,
    };
    let pulse = |minute: usize| 55 + 9 * person + steps(minute) / 2 + minute % 7;
    let sleep = Channel::SLEEP
        .map(|channel| samples(channel, &|minute| (stage(minute) == Some(channel)).into()));
    let awake = [samples(Channel::Steps, &steps), samples(Channel::HeartRate, &pulse)];
    awake.into_iter().chain(sleep).collect()
}
