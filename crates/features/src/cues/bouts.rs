//! How long someone moves and rests, and how far they go: the same trips recur.

use std::ops::Range;

use super::{
    Cue, Scale, Signals,
    scale::level,
    signals::{PARTS_OF_WEEK, runs},
};

/// The fewest steps in each minute of a walk.
const WALK: f32 = 50.0;

pub(super) const CUES: &[Cue] = &[
    Cue {
        name: "steps of a bout",
        contexts: PARTS_OF_WEEK,
        scale: Scale::Log { from: 4.0, per_doubling: 4.0, bins: 46 },
        blur: 1.2,
        weight: 0.75,
        observe: |signals, notes| {
            for bout in bouts(signals) {
                notes.add(bout.end, signals.part_of_week(bout.end), steps_of(signals, bout));
            }
        },
    },
    Cue {
        name: "length of a walk",
        contexts: 1,
        scale: Scale::lengths(14),
        blur: 0.8,
        weight: 0.88,
        observe: |signals, notes| {
            for walk in walks(signals) {
                notes.add(walk.end, 0, walk.len() as f32);
            }
        },
    },
    Cue {
        name: "steps of a walk",
        contexts: PARTS_OF_WEEK,
        scale: Scale::Log { from: 100.0, per_doubling: 8.0, bins: 54 },
        blur: 1.2,
        weight: 0.84,
        observe: |signals, notes| {
            for walk in walks(signals).filter(|walk| walk.len() > 1) {
                notes.add(walk.end, signals.part_of_week(walk.end), steps_of(signals, &walk));
            }
        },
    },
    Cue {
        name: "steps of a walk at any hour",
        contexts: 2,
        scale: Scale::Log { from: 100.0, per_doubling: 12.0, bins: 81 },
        blur: 1.2,
        weight: 0.56,
        observe: |signals, notes| {
            for walk in walks(signals).filter(|walk| walk.len() > 1) {
                notes.add(walk.end, signals.weekend(walk.end), steps_of(signals, &walk));
            }
        },
    },
    Cue {
        name: "length of a pause",
        contexts: PARTS_OF_WEEK,
        scale: Scale::lengths(16),
        blur: 0.8,
        weight: 0.65,
        observe: |signals, notes| {
            for pause in &signals.pauses {
                if signals.is_whole(pause) && pause.len() < 240 {
                    notes.add(pause.end, signals.part_of_week(pause.end), pause.len() as f32);
                }
            }
        },
    },
    Cue {
        name: "pause after a bout",
        contexts: 5,
        scale: Scale::lengths(16),
        blur: 0.8,
        weight: 1.0,
        observe: |signals, notes| {
            for [bout, next] in signals.bouts.array_windows() {
                let steps = signals.steps[bout.clone()].iter().sum();
                notes.add(
                    bout.end,
                    level(steps, &[12.0, 30.0, 80.0, 300.0]),
                    (next.start - bout.end) as f32,
                );
            }
        },
    },
    Cue {
        name: "bout after a pause",
        contexts: 4,
        scale: Scale::Log { from: 4.0, per_doubling: 4.0, bins: 40 },
        blur: 1.2,
        weight: 1.4,
        observe: |signals, notes| {
            for [last, bout] in signals.bouts.array_windows() {
                let steps = signals.steps[bout.clone()].iter().sum();
                notes.add(
                    bout.start,
                    level((bout.start - last.end) as f32, &[3.0, 10.0, 30.0]),
                    steps,
                );
            }
        },
    },
    Cue {
        name: "pause after a pause",
        contexts: 5,
        scale: Scale::lengths(16),
        blur: 0.8,
        weight: 0.91,
        observe: |signals, notes| {
            for [last, pause] in signals.pauses.array_windows() {
                if signals.is_whole(pause) {
                    notes.add(
                        pause.start,
                        level(last.len() as f32, &[2.0, 5.0, 12.0, 30.0]),
                        pause.len() as f32,
                    );
                }
            }
        },
    },
    Cue {
        name: "steps by the length of a bout",
        contexts: 5,
        scale: Scale::Log { from: 4.0, per_doubling: 4.0, bins: 30 },
        blur: 1.0,
        weight: 0.99,
        observe: |signals, notes| {
            for bout in bouts(signals).filter(|bout| bout.len() <= 7) {
                notes.add(
                    bout.end,
                    level(bout.len() as f32, &[2.0, 3.0, 4.0, 6.0]),
                    steps_of(signals, bout),
                );
            }
        },
    },
];

fn bouts(signals: &Signals) -> impl Iterator<Item = &Range<usize>> {
    signals.bouts.iter().filter(|bout| signals.is_whole(bout))
}

fn walks(signals: &Signals) -> impl Iterator<Item = Range<usize>> {
    runs(&signals.steps, |&steps| steps >= WALK).filter(|walk| signals.is_whole(walk))
}

/// A trip starts and ends within the minutes on either side of its run.
fn steps_of(signals: &Signals, whole_run: &Range<usize>) -> f32 {
    signals.steps[whole_run.start - 1..=whole_run.end].iter().sum()
}
