//! When someone sleeps, and how their nights are built.

use std::ops::Range;

use fitprint_core::Channel;
use fitprint_windowing::Window;

use super::{Cue, Scale, Signals, signals::runs};

/// A state of sleep. Which states a tracker tells apart is its own affair, so a night with stages
/// shares none with a night without, and is only ever compared with its own kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Awake,
    Light,
    Deep,
    Rem,
    UnstagedAwake,
    Restless,
    Unstaged,
}

const STATES: usize = 7;

/// One unbroken sleep, as far as it lies within the window.
#[derive(Debug)]
pub(super) struct Sleep {
    pub(super) minutes: Range<usize>,
    /// Whether the window holds its start.
    begins: bool,
    /// Whether the window holds its end.
    ends: bool,
    is_staged: bool,
    /// Its runs of one state.
    spells: Vec<(State, Range<usize>)>,
}

pub(super) const CUES: &[Cue] = &[
    Cue {
        name: "time of falling asleep",
        contexts: 2,
        scale: Scale::clock(30),
        blur: 1.5,
        weight: 0.66,
        observe: |signals, notes| {
            for minute in starts(signals) {
                let (weekend, clock) = signals.evening_clock(minute);
                notes.add(minute, weekend, clock);
            }
        },
    },
    Cue {
        name: "time of waking",
        contexts: 2,
        scale: Scale::clock(8),
        blur: 1.0,
        weight: 0.4,
        observe: |signals, notes| {
            for minute in ends(signals) {
                notes.add(minute, signals.weekend(minute), signals.clock(minute));
            }
        },
    },
    Cue {
        name: "length of a sleep",
        contexts: 2,
        scale: Scale::Linear { from: 0.0, width: 30.0, bins: 26 },
        blur: 1.5,
        weight: 0.46,
        observe: |signals, notes| {
            for Sleep { minutes, .. } in
                signals.sleeps.iter().filter(|sleep| sleep.begins && sleep.ends)
            {
                notes.add(minutes.end, signals.weekend(minutes.end), minutes.len() as f32);
            }
        },
    },
    Cue {
        name: "from the last step to sleep",
        contexts: 1,
        scale: Scale::lengths(16),
        blur: 1.2,
        weight: 0.88,
        observe: |signals, notes| {
            for minute in starts(signals) {
                if let Some(step) = signals.moving.iter().rfind(|&&step| step <= minute) {
                    notes.add(minute, 0, (minute - step) as f32);
                }
            }
        },
    },
    Cue {
        name: "from waking to the first step",
        contexts: 1,
        scale: Scale::lengths(16),
        blur: 1.2,
        weight: 0.98,
        observe: |signals, notes| {
            for minute in ends(signals) {
                if let Some(step) = signals.moving.iter().find(|&&step| step + 1 >= minute) {
                    notes.add(minute, 0, (step + 1 - minute) as f32);
                }
            }
        },
    },
    Cue {
        name: "stage by the hour of sleep",
        contexts: 8,
        scale: Scale::whole(STATES),
        blur: 0.0,
        weight: 1.8,
        observe: |signals, notes| {
            for sleep in signals.sleeps.iter().filter(|sleep| sleep.begins && sleep.is_staged) {
                for (state, minute) in sleep.states() {
                    notes.add(minute, ((minute - sleep.minutes.start) / 60).min(7), state.value());
                }
            }
        },
    },
    Cue {
        name: "state after a minute",
        contexts: STATES,
        scale: Scale::whole(STATES),
        blur: 0.0,
        weight: 4.8,
        observe: |signals, notes| {
            for sleep in &signals.sleeps {
                for ((before, _), (state, minute)) in sleep.states().zip(sleep.states().skip(1)) {
                    notes.add(minute, before as usize, state.value());
                }
            }
        },
    },
    Cue {
        name: "state after a spell",
        contexts: 3 * STATES,
        scale: Scale::whole(STATES),
        blur: 0.0,
        weight: 1.6,
        observe: |signals, notes| {
            for sleep in &signals.sleeps {
                for [(before, _), (state, spell)] in sleep.spells.array_windows() {
                    let third = ((spell.start - sleep.minutes.start) / 150).min(2);
                    notes.add(spell.start, 3 * *before as usize + third, state.value());
                }
            }
        },
    },
    Cue {
        name: "time between wakings",
        contexts: 2,
        scale: Scale::lengths(16),
        blur: 0.9,
        weight: 1.1,
        observe: |signals, notes| {
            for sleep in signals.sleeps.iter().filter(|sleep| sleep.is_staged) {
                for asleep in runs(&sleep.spells, |&(state, _)| state != State::Awake) {
                    if asleep.start > 0 && asleep.end < sleep.spells.len() {
                        let ((_, first), (state, last)) =
                            (&sleep.spells[asleep.start], &sleep.spells[asleep.end - 1]);
                        notes.add(
                            last.end,
                            (*state == State::Rem).into(),
                            (last.end - first.start) as f32,
                        );
                    }
                }
            }
        },
    },
    Cue {
        name: "stage before waking",
        contexts: 8,
        scale: Scale::whole(STATES),
        blur: 0.0,
        weight: 1.5,
        observe: |signals, notes| {
            for sleep in signals.sleeps.iter().filter(|sleep| sleep.ends && sleep.is_staged) {
                for (state, minute) in sleep.states() {
                    notes.add(minute, ((sleep.minutes.end - minute) / 60).min(7), state.value());
                }
            }
        },
    },
    Cue {
        name: "length of a spell between others",
        contexts: STATES * STATES,
        scale: Scale::Log { from: 1.0, per_doubling: 1.0, bins: 7 },
        blur: 0.5,
        weight: 2.8,
        observe: |signals, notes| {
            for sleep in &signals.sleeps {
                for [(before, _), (state, spell), _] in sleep.spells.array_windows() {
                    notes.add(
                        spell.end,
                        STATES * *before as usize + *state as usize,
                        spell.len() as f32,
                    );
                }
            }
        },
    },
    Cue {
        name: "state after two spells",
        contexts: STATES * STATES,
        scale: Scale::whole(STATES),
        blur: 0.0,
        weight: 2.1,
        observe: |signals, notes| {
            for sleep in &signals.sleeps {
                for [(first, _), (second, _), (state, spell)] in sleep.spells.array_windows() {
                    notes.add(
                        spell.start,
                        STATES * *first as usize + *second as usize,
                        state.value(),
                    );
                }
            }
        },
    },
];

/// The sleeps in a window of minutes.
pub(super) fn sleeps(window: Window) -> Vec<Sleep> {
    // A minute takes the state that fills most of it. Brief wakings win a tie.
    let mut states = vec![(0.0, State::Awake); window.len()];
    for (channel, state) in [
        (Channel::SleepAwake, State::Awake),
        (Channel::SleepRestless, State::Restless),
        (Channel::SleepLight, State::Light),
        (Channel::SleepDeep, State::Deep),
        (Channel::SleepRem, State::Rem),
        (Channel::SleepUnstaged, State::Unstaged),
    ] {
        for (most, &share) in states.iter_mut().zip(window.values(channel).unwrap_or_default()) {
            if share > most.0 {
                *most = (share, state);
            }
        }
    }
    runs(&states, |&(share, _)| share > 0.0).map(|minutes| Sleep::new(&states, minutes)).collect()
}

impl Sleep {
    fn new(states: &[(f32, State)], minutes: Range<usize>) -> Self {
        let own = &states[minutes.clone()];
        let is_staged =
            own.iter().any(|(_, state)| matches!(state, State::Light | State::Deep | State::Rem));
        let mut end = minutes.start;
        let spells = own.chunk_by(|a, b| a.1 == b.1).map(|spell| {
            end += spell.len();
            let state = match spell[0].1 {
                State::Awake if !is_staged => State::UnstagedAwake,
                state => state,
            };
            (state, end - spell.len()..end)
        });
        let spells = spells.collect();
        Self {
            begins: minutes.start > 0,
            ends: minutes.end < states.len(),
            minutes,
            is_staged,
            spells,
        }
    }

    /// Each minute, after its state.
    fn states(&self) -> impl Iterator<Item = (State, usize)> {
        self.spells.iter().flat_map(|(state, spell)| spell.clone().map(|minute| (*state, minute)))
    }
}

impl State {
    fn value(self) -> f32 {
        f32::from(self as u8)
    }
}

fn starts(signals: &Signals) -> impl Iterator<Item = usize> {
    signals.sleeps.iter().filter(|sleep| sleep.begins).map(|sleep| sleep.minutes.start)
}

fn ends(signals: &Signals) -> impl Iterator<Item = usize> {
    signals.sleeps.iter().filter(|sleep| sleep.ends).map(|sleep| sleep.minutes.end)
}
