//! When someone is up and about, by the clock.

use std::ops::Range;

use super::{Cue, Scale, Signals};

/// The minutes without a step that are taken for a night's rest.
const REST: usize = 180;
/// The hours of a weekday, then those of a weekend day.
const HOURS_OF_WEEK: usize = 48;

pub(super) const CUES: &[Cue] = &[
    Cue {
        name: "time of walking",
        contexts: 2,
        scale: Scale::clock(15),
        blur: 1.2,
        weight: 0.25,
        observe: |signals, notes| {
            for &minute in signals.moving.iter().filter(|&&minute| signals.steps[minute] >= 60.0) {
                notes.add(minute, signals.weekend(minute), signals.clock(minute));
            }
        },
    },
    Cue {
        name: "time of rising",
        contexts: 2,
        scale: Scale::clock(8),
        blur: 1.0,
        weight: 0.49,
        observe: |signals, notes| {
            for minute in ends_of_pauses(signals, REST) {
                notes.add(minute, signals.weekend(minute), signals.clock(minute));
            }
        },
    },
    Cue {
        name: "time of retiring",
        contexts: 2,
        scale: Scale::clock(30),
        blur: 1.5,
        weight: 0.48,
        observe: |signals, notes| {
            for rest in signals.pauses.iter().filter(|pause| pause.start > 0 && pause.len() >= REST)
            {
                let (weekend, clock) = signals.evening_clock(rest.start);
                notes.add(rest.start, weekend, clock);
            }
        },
    },
    Cue {
        name: "time of stirring",
        contexts: 1,
        scale: Scale::clock(60),
        blur: 0.8,
        weight: 0.5,
        observe: |signals, notes| {
            for minute in ends_of_pauses(signals, 60) {
                notes.add(minute, 0, signals.clock(minute));
            }
        },
    },
    Cue {
        name: "steps after rising",
        contexts: 8,
        scale: Scale::Edges(&[1.0, 12.0, 30.0, 70.0]),
        blur: 0.0,
        weight: 0.59,
        observe: |signals, notes| {
            for risen in ends_of_pauses(signals, REST) {
                for (since, &steps) in signals.steps[risen..].iter().take(8 * 15).enumerate() {
                    notes.add(risen + since, since / 15, steps);
                }
            }
        },
    },
    Cue {
        name: "steps of a quarter hour",
        contexts: HOURS_OF_WEEK,
        scale: Scale::Edges(&[1.0, 30.0, 100.0, 400.0]),
        blur: 0.0,
        weight: 0.35,
        observe: |signals, notes| {
            for minute in every_fifth(signals, 14..signals.steps.len()) {
                let steps = signals.steps[minute - 14..=minute].iter().sum();
                notes.add(minute, hour_of_week(signals, minute), steps);
            }
        },
    },
    Cue {
        name: "length of the present pause",
        contexts: HOURS_OF_WEEK,
        scale: Scale::Edges(&[5.0, 20.0, 60.0, REST as f32]),
        blur: 0.0,
        weight: 0.3,
        observe: |signals, notes| {
            for pause in &signals.pauses {
                if signals.is_whole(pause) || pause.len() >= REST {
                    for minute in every_fifth(signals, pause.clone()) {
                        notes.add(minute, hour_of_week(signals, minute), pause.len() as f32);
                    }
                }
            }
        },
    },
];

/// The first minute with steps after each pause of `least` minutes or more.
fn ends_of_pauses(signals: &Signals, least: usize) -> impl Iterator<Item = usize> {
    let is_long = move |pause: &&Range<usize>| pause.len() >= least;
    signals
        .pauses
        .iter()
        .filter(is_long)
        .map(|pause| pause.end)
        .filter(|&end| end < signals.steps.len())
}

/// Those of some minutes that the clock shows as a multiple of five.
fn every_fifth(signals: &Signals, minutes: Range<usize>) -> impl Iterator<Item = usize> {
    let clock = signals.clock(minutes.start) as usize;
    minutes.skip(clock.next_multiple_of(5) - clock).step_by(5)
}

fn hour_of_week(signals: &Signals, minute: usize) -> usize {
    24 * signals.weekend(minute) + signals.time(minute).hour()
}
