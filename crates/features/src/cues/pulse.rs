//! The pulse at rest, asleep, at a given pace and after effort.
//!
//! Nothing here compares neighbouring readings, since their difference tells the sampling rate.

use fitprint_core::{Channel, stats};
use fitprint_windowing::Window;

use super::{Cue, Note, Notes, Scale, Signals, scale::level, sleep::Sleep};

/// The most minutes that one reading stands for.
const LONGEST_COVER: usize = 15;
/// The minutes without a step after which the pulse counts as a still one.
const STILL: usize = 3;
/// How far back still readings make up the baseline, in minutes.
const BASELINE: usize = 120;

const BEATS: Scale = Scale::Linear { from: 36.0, width: 2.0, bins: 48 };
const BEATS_IN_EFFORT: Scale = Scale::Linear { from: 42.0, width: 3.0, bins: 48 };
const PACES: [f32; 7] = [4.0, 10.0, 20.0, 40.0, 70.0, 100.0, 125.0];

/// A minute's pulse, and what the wearer was doing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reading {
    minute: usize,
    beats: f32,
    /// The minutes that it stands for.
    cover: f32,
    is_asleep: bool,
    /// Unknown without steps by the minute.
    effort: Option<Effort>,
    /// The mean of the still readings lately, if they cover a quarter of an hour.
    baseline: Option<f32>,
}

#[derive(Debug, Clone, Copy)]
struct Effort {
    /// Minutes since the last step.
    idle: usize,
    /// The steps a minute that the pulse now answers to.
    pace: f32,
    /// The steps a minute over the last quarter of an hour.
    load: f32,
}

pub(super) const CUES: &[Cue] = &[
    Cue {
        name: "pulse at rest",
        contexts: 3,
        scale: BEATS,
        blur: 1.5,
        weight: 0.24,
        observe: |signals, notes| {
            note(signals, notes, |reading| {
                let idle = reading.effort?.idle;
                (idle >= 5 && !reading.is_asleep)
                    .then(|| (level(idle as f32, &[15.0, 45.0]), reading.beats))
            });
        },
    },
    Cue {
        name: "pulse asleep",
        contexts: 1,
        scale: BEATS,
        blur: 1.5,
        weight: 0.096,
        observe: |signals, notes| {
            note(signals, notes, |reading| reading.is_asleep.then_some((0, reading.beats)));
        },
    },
    Cue {
        name: "still pulse by the clock",
        contexts: 8,
        scale: BEATS,
        blur: 1.8,
        weight: 0.31,
        observe: |signals, notes| {
            note(signals, notes, |reading| {
                reading.is_still().then(|| (signals.time(reading.minute).hour() / 3, reading.beats))
            });
        },
    },
    Cue {
        name: "pulse at a pace",
        contexts: PACES.len() + 1,
        scale: BEATS_IN_EFFORT,
        blur: 1.5,
        weight: 0.27,
        observe: |signals, notes| {
            note(signals, notes, |reading| {
                let Effort { idle, pace, .. } = reading.effort?;
                (idle < STILL).then(|| (level(pace, &PACES), reading.beats))
            });
        },
    },
    Cue {
        name: "rise of the pulse at a pace",
        contexts: PACES.len() + 1,
        scale: Scale::Linear { from: -20.0, width: 2.5, bins: 48 },
        blur: 2.0,
        weight: 1.8,
        observe: |signals, notes| {
            note(signals, notes, |reading| {
                let (Effort { idle, pace, .. }, baseline) = (reading.effort?, reading.baseline?);
                (idle < STILL).then(|| (level(pace, &PACES), reading.beats - baseline))
            });
        },
    },
    Cue {
        name: "swing of the still pulse",
        contexts: 3,
        scale: Scale::Linear { from: -24.0, width: 1.5, bins: 40 },
        blur: 1.0,
        weight: 0.69,
        observe: |signals, notes| {
            note(signals, notes, |reading| {
                let (idle, baseline) = (reading.effort?.idle, reading.baseline?);
                (idle >= STILL)
                    .then(|| (level(idle as f32, &[10.0, 45.0]), reading.beats - baseline))
            });
        },
    },
    Cue {
        name: "recovery after effort",
        contexts: 3,
        scale: Scale::Linear { from: -20.0, width: 2.5, bins: 48 },
        blur: 2.0,
        weight: 0.34,
        observe: |signals, notes| {
            note(signals, notes, |reading| {
                let (Effort { idle, load, .. }, baseline) = (reading.effort?, reading.baseline?);
                ((1..=5).contains(&idle) && load > 10.0)
                    .then_some((idle / 2, reading.beats - baseline))
            });
        },
    },
    Cue {
        name: "rise of the pulse under load",
        contexts: 6,
        scale: Scale::Linear { from: -20.0, width: 2.5, bins: 48 },
        blur: 2.0,
        weight: 1.3,
        observe: |signals, notes| {
            note(signals, notes, |reading| {
                let (Effort { load, .. }, baseline) = (reading.effort?, reading.baseline?);
                Some((
                    level(load, &[2.0, 6.0, 15.0, 30.0, 60.0, 100.0]).checked_sub(1)?,
                    reading.beats - baseline,
                ))
            });
        },
    },
    Cue {
        name: "low pulse awake",
        contexts: 1,
        scale: Scale::Linear { from: 36.0, width: 1.5, bins: 48 },
        blur: 1.5,
        weight: 1.5,
        observe: |signals, notes| {
            let awake = || signals.readings.iter().filter(|reading| !reading.is_asleep);
            if awake().map(|reading| reading.cover).sum::<f32>() >= BASELINE as f32 {
                let mut beats: Vec<f64> = awake().map(|reading| reading.beats.into()).collect();
                stats::sort(&mut beats);
                notes.add(0, 0, stats::quantile(&beats, 0.05) as f32);
            }
        },
    },
];

/// Notes the context and value that each reading gives, for the minutes that it covers.
fn note(signals: &Signals, notes: &mut Notes, read: impl Fn(&Reading) -> Option<(usize, f32)>) {
    notes.0.extend(signals.readings.iter().filter_map(|reading| {
        let (context, value) = read(reading)?;
        Some(Note { minute: reading.minute, context, value, amount: reading.cover })
    }));
}

/// The readings in a window of minutes.
pub(super) fn readings(window: Window, steps: &[f32], sleeps: &[Sleep]) -> Vec<Reading> {
    let pulse = window.values(Channel::HeartRate).unwrap_or_default();
    let read: Vec<usize> = (0..pulse.len()).filter(|&minute| pulse[minute] > 0.0).collect();
    let efforts = if read.is_empty() { Vec::new() } else { efforts(steps) };
    let reading = |(at, &minute): (usize, &usize)| {
        // The nearer neighbour tells the sampling interval, even beside a gap.
        let near = &read[at.saturating_sub(1)..read.len().min(at + 2)];
        let spacing = near.array_windows().map(|[earlier, later]| later - earlier).min();
        Reading {
            minute,
            beats: pulse[minute],
            cover: spacing.unwrap_or(1).min(LONGEST_COVER) as f32,
            is_asleep: sleeps.iter().any(|sleep| sleep.minutes.contains(&minute)),
            effort: efforts.get(minute).copied(),
            baseline: None,
        }
    };
    let mut readings: Vec<Reading> = read.iter().enumerate().map(reading).collect();
    set_baselines(&mut readings);
    readings
}

fn efforts(steps: &[f32]) -> Vec<Effort> {
    let mut idle = 0;
    let effort = |minute: usize| {
        idle = if steps[minute] > 0.0 { 0 } else { idle + 1 };
        let lately = &steps[minute.saturating_sub(14)..=minute];
        let pace =
            lately.iter().rev().zip([0.4, 0.3, 0.2, 0.1]).map(|(steps, share)| steps * share);
        Effort { idle, pace: pace.sum(), load: lately.iter().sum::<f32>() / 15.0 }
    };
    (0..steps.len()).map(effort).collect()
}

fn set_baselines(readings: &mut [Reading]) {
    let still = |reading: &Reading| {
        let cover = if reading.is_still() { f64::from(reading.cover) } else { 0.0 };
        (cover, cover * f64::from(reading.beats))
    };
    let (mut oldest, mut minutes, mut beats) = (0, 0.0, 0.0);
    for at in 0..readings.len() {
        let new = still(&readings[at]);
        (minutes, beats) = (minutes + new.0, beats + new.1);
        while readings[oldest].minute + BASELINE <= readings[at].minute {
            let old = still(&readings[oldest]);
            (minutes, beats, oldest) = (minutes - old.0, beats - old.1, oldest + 1);
        }
        readings[at].baseline = (minutes >= 15.0).then(|| (beats / minutes) as f32);
    }
}

impl Reading {
    fn is_still(&self) -> bool {
        self.effort.is_some_and(|effort| effort.idle >= STILL)
    }
}
