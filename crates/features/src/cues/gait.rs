//! How someone walks: cadence, and how one minute's steps lead to the next's.

use super::{Cue, Notes, Scale, Signals, scale::level, signals::runs};

/// The steps in a minute that is mostly spent walking.
const WALKING: f32 = 60.0;
/// The cadence at which a walk breaks into a run.
const RUNNING: f32 = 138.0;

pub(super) const CUES: &[Cue] = &[
    Cue {
        name: "steady cadence",
        contexts: 1,
        scale: Scale::Linear { from: WALKING, width: 1.0, bins: 78 },
        blur: 1.8,
        weight: 0.6,
        observe: |signals, notes| steady(signals, notes, |steps| steps < RUNNING),
    },
    Cue {
        name: "running cadence",
        contexts: 1,
        scale: Scale::Linear { from: RUNNING, width: 2.0, bins: 30 },
        blur: 1.2,
        weight: 0.93,
        observe: |signals, notes| steady(signals, notes, |steps| steps >= RUNNING),
    },
    Cue {
        name: "broken cadence",
        contexts: 3,
        scale: Scale::Linear { from: WALKING, width: 2.0, bins: 60 },
        blur: 1.5,
        weight: 0.72,
        observe: |signals, notes| {
            for (minute, stride @ [before, steps, after]) in signals.strides() {
                if steps >= WALKING && !is_steady(stride) {
                    notes.add(minute, level(before.min(after), &[30.0, 70.0]), steps);
                }
            }
        },
    },
    Cue {
        name: "change of cadence",
        contexts: 1,
        scale: Scale::whole(31),
        blur: 1.2,
        weight: 1.1,
        observe: |signals, notes| {
            for (minute, [before, steps, _]) in signals.strides() {
                if before.min(steps) >= 80.0 {
                    notes.add(minute, 0, (steps - before).abs());
                }
            }
        },
    },
    Cue {
        name: "steps after two minutes",
        contexts: 4 * 5,
        scale: Scale::Edges(&[1.0, 8.0, 14.0, 22.0, 35.0, 55.0, 80.0, 100.0]),
        blur: 0.0,
        weight: 0.97,
        observe: |signals, notes| {
            for (minute, [before, steps, after]) in signals.strides() {
                let earlier = level(before, &[1.0, 12.0, 30.0, 70.0]);
                notes.add(minute, 5 * level(steps, &[12.0, 30.0, 70.0]) + earlier, after);
            }
        },
    },
    Cue {
        name: "steps amid others",
        contexts: 5,
        scale: Scale::Root { bins: 16 },
        blur: 0.7,
        weight: 2.8,
        observe: |signals, notes| {
            for &minute in signals.moving.iter().filter(|&&minute| signals.steps[minute] < WALKING)
            {
                let near = signals.steps.iter().take(minute + 6).skip(minute.saturating_sub(5));
                let busy = near.filter(|&&steps| steps > 0.0).count() as f32;
                notes.add(minute, level(busy, &[2.0, 4.0, 7.0, 10.0]), signals.steps[minute]);
            }
        },
    },
    Cue {
        name: "top cadence of a bout",
        contexts: 4,
        scale: Scale::Linear { from: 0.0, width: 4.0, bins: 36 },
        blur: 1.1,
        weight: 0.87,
        observe: |signals, notes| {
            for bout in &signals.bouts {
                let steps = &signals.steps[bout.clone()];
                if let Some(size) =
                    level(steps.iter().sum(), &[60.0, 120.0, 250.0, 600.0]).checked_sub(1)
                {
                    notes.add(bout.start, size, steps.iter().copied().fold(0.0, f32::max));
                }
            }
        },
    },
    Cue {
        name: "cadence by the length of a walk",
        contexts: 3,
        scale: Scale::Linear { from: WALKING, width: 2.0, bins: 60 },
        blur: 1.0,
        weight: 0.93,
        observe: |signals, notes| {
            for walk in
                runs(&signals.steps, |&steps| steps >= WALKING).filter(|walk| walk.len() > 2)
            {
                for minute in walk.start + 1..walk.end - 1 {
                    notes.add(
                        minute,
                        level(walk.len() as f32, &[6.0, 15.0]),
                        signals.steps[minute],
                    );
                }
            }
        },
    },
];

/// A minute that is like both its neighbours was walked throughout, so its steps are a cadence.
fn is_steady([before, steps, after]: [f32; 3]) -> bool {
    steps >= WALKING && (steps - before).abs() <= 5.0 && (steps - after).abs() <= 5.0
}

fn steady(signals: &Signals, notes: &mut Notes, is_wanted: fn(f32) -> bool) {
    for (minute, stride @ [_, steps, _]) in signals.strides() {
        if is_steady(stride) && is_wanted(steps) {
            notes.add(minute, 0, steps);
        }
    }
}
