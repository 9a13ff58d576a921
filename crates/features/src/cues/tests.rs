use approx::assert_abs_diff_eq;
use fitprint_core::{Channel, Interval, Series};

use super::*;

const NONE: f32 = f32::NAN;

/// Minutes from midnight on a Monday.
fn series(columns: &[(Channel, Vec<f32>)]) -> Series {
    let mut series =
        Series::new("2020-03-02".parse().unwrap(), Interval::MINUTE, columns[0].1.len());
    for (channel, values) in columns {
        series.insert(*channel, values.clone()).unwrap();
    }
    series
}

fn with_windows<T>(minutes: &Series, work: fn(Window, Window) -> T) -> T {
    let hours = Series::new(minutes.start(), Interval::HOUR, 0);
    let all = minutes.start()..minutes.end();
    work(Window::new(minutes, &all), Window::new(&hours, &all))
}

/// The context and value of each of a cue's notes.
fn noted(name: &str, minutes: &Series) -> Vec<(usize, f32)> {
    let mut notes = Notes::default();
    let cue = all().find(|cue| cue.name == name).unwrap();
    (cue.observe)(&with_windows(minutes, Signals::new), &mut notes);
    notes.0.iter().map(|note| (note.context, note.value)).collect()
}

#[test]
fn a_walk_gives_its_cadence_and_its_steps() {
    let steps = vec![9.0, 0.0, 20.0, 110.0, 112.0, 111.0, 64.0, 5.0, 0.0, 0.0, 70.0];
    let minutes = series(&[(Channel::Steps, steps)]);
    assert_eq!(noted("steady cadence", &minutes), [(0, 112.0)]);
    assert_eq!(noted("broken cadence", &minutes), [(0, 110.0), (1, 111.0), (0, 64.0)]);
    // The bouts at either end may be longer than they look.
    assert_eq!(noted("steps of a walk", &minutes), [(0, 422.0)]);
    assert_eq!(noted("length of a pause", &minutes), [(0, 1.0), (0, 2.0)]);
}

#[test]
fn events_of_one_hour_count_as_their_root() {
    let counts = with_windows(&series(&[(Channel::Steps, vec![100.0; 18])]), count);
    assert_eq!(counts[100 - 60], 4.0);
}

#[test]
fn rows_of_zero_steps_may_be_left_out() {
    let steps = |still| (0..600).map(|minute| if minute % 47 < 5 { 90.0 } else { still }).collect();
    let counts = |still| with_windows(&series(&[(Channel::Steps, steps(still))]), count);
    assert_eq!(counts(0.0), counts(NONE));
}

#[test]
fn a_night_is_cut_into_spells_and_a_brief_waking_wins_its_minute() {
    let minutes = series(&[
        (Channel::SleepLight, vec![NONE, 1.0, 1.0, 0.5, 0.0, 0.0, 0.0, 1.0, NONE]),
        (Channel::SleepAwake, vec![NONE, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, NONE]),
        (Channel::SleepDeep, vec![NONE, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0, NONE]),
    ]);
    // Awake (0) after light (1), then deep (2) after awake.
    assert_eq!(noted("length of a spell between others", &minutes), [(7, 1.0), (2, 3.0)]);
    assert_eq!(noted("length of a sleep", &minutes), [(0, 7.0)]);
    assert_eq!(noted("time of falling asleep", &minutes), [(0, 721.0)]);
}

#[test]
fn the_pulse_rises_from_the_still_readings_before() {
    let during_walk =
        |walking, still| (0..33).map(|minute| if minute == 30 { walking } else { still }).collect();
    let minutes = series(&[
        (Channel::Steps, during_walk(100.0, 0.0)),
        (Channel::HeartRate, during_walk(85.0, 60.0)),
    ]);
    // Paces of 40, 30 and 20 steps a minute.
    assert_eq!(noted("rise of the pulse at a pace", &minutes), [(4, 25.0), (3, 0.0), (3, 0.0)]);
}

#[test]
fn rarer_readings_count_for_as_much() {
    let total = |every: usize| -> f32 {
        let pulse = (0..600).map(|minute| if minute % every == 0 { 62.0 } else { NONE }).collect();
        let columns = [(Channel::HeartRate, pulse), (Channel::SleepLight, vec![1.0; 600])];
        let without: f32 = with_windows(&series(&columns[1..]), count).iter().sum();
        with_windows(&series(&columns), count).iter().sum::<f32>() - without
    };
    for every in [1, 5, 10] {
        assert_abs_diff_eq!(total(every), 10.0 * 60f32.sqrt(), epsilon = 0.01);
    }
}

#[test]
fn the_low_pulse_needs_two_hours_awake() {
    let rising = |minutes: u8| (0..minutes).map(|minute| 50.0 + f32::from(minute)).collect();
    let low = |minutes| noted("low pulse awake", &series(&[(Channel::HeartRate, rising(minutes))]));
    assert_eq!((low(121), low(119)), (vec![(0, 56.0)], vec![]));
}
