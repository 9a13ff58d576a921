//! Cues that need no more than hourly values, so that coarse records are of some use too.

use fitprint_core::{Channel, Interval, WallTime};
use fitprint_windowing::Window;

use super::{
    Cue, Notes, Scale, Signals,
    scale::level,
    signals::{PARTS_OF_WEEK, part_of_week, steps_seen},
};

/// One clock hour. What the window lacks is `None`.
#[derive(Debug)]
pub(super) struct Hour {
    start: WallTime,
    steps: Option<f32>,
    beats: Option<f32>,
    /// The minutes of each of [`Channel::SLEEP`].
    sleep: [f32; 6],
}

pub(super) const CUES: &[Cue] = &[
    Cue {
        name: "steps of an hour",
        contexts: PARTS_OF_WEEK,
        scale: Scale::Log { from: 8.0, per_doubling: 2.0, bins: 22 },
        blur: 1.0,
        weight: 0.67,
        observe: |signals, notes| {
            note(signals, notes, |hour| {
                Some((part_of_week(hour.start), hour.steps.filter(|&steps| steps > 0.0)?))
            });
        },
    },
    Cue {
        name: "hourly steps by the clock",
        contexts: 48,
        scale: Scale::Edges(&[1.0, 100.0, 300.0, 700.0, 1_500.0]),
        blur: 0.5,
        weight: 0.72,
        observe: |signals, notes| {
            note(signals, notes, |hour| {
                Some((24 * usize::from(hour.start.is_weekend()) + hour.start.hour(), hour.steps?))
            });
        },
    },
    Cue {
        name: "hourly pulse by the clock",
        contexts: 6,
        scale: Scale::Linear { from: 36.0, width: 2.5, bins: 44 },
        blur: 1.4,
        weight: 1.1,
        observe: |signals, notes| {
            note(signals, notes, |hour| Some((hour.start.hour() / 4, hour.beats?)));
        },
    },
    Cue {
        name: "hourly pulse by steps",
        contexts: 6,
        scale: Scale::Linear { from: 36.0, width: 2.5, bins: 52 },
        blur: 1.4,
        weight: 0.4,
        observe: |signals, notes| {
            note(signals, notes, |hour| {
                Some((level(hour.steps?, &[1.0, 100.0, 300.0, 800.0, 2_000.0]), hour.beats?))
            });
        },
    },
    Cue {
        name: "hours of sleep",
        contexts: 1,
        scale: Scale::whole(24),
        blur: 0.5,
        weight: 1.0,
        observe: |signals, notes| {
            note(signals, notes, |hour| {
                (hour.minutes_of_sleep() >= 30.0)
                    .then(|| (0, ((hour.start.hour() + 12) % 24) as f32))
            });
        },
    },
    Cue {
        name: "unrest in an hour of sleep",
        contexts: 2,
        scale: Scale::Root { bins: 12 },
        blur: 0.8,
        weight: 1.1,
        observe: |signals, notes| {
            note(signals, notes, |hour| {
                let [awake, light, deep, rem, restless, _] = hour.sleep;
                (hour.minutes_of_sleep() >= 59.0)
                    .then(|| ((light + deep + rem > 0.0).into(), awake + restless))
            });
        },
    },
    Cue {
        name: "hours of wear",
        contexts: 24,
        scale: Scale::whole(2),
        blur: 0.0,
        weight: 1.5,
        observe: |signals, notes| {
            // Without a pulse, sitting still looks like a tracker on a shelf.
            if signals.hours.iter().any(|hour| hour.beats.is_some()) {
                note(signals, notes, |hour| Some((hour.start.hour(), hour.is_worn().into())));
            }
        },
    },
];

/// Notes the context and value that each hour gives.
fn note(signals: &Signals, notes: &mut Notes, read: impl Fn(&Hour) -> Option<(usize, f32)>) {
    for (index, hour) in signals.hours.iter().enumerate() {
        if let Some((context, value)) = read(hour) {
            notes.add(60 * index, context, value);
        }
    }
}

/// The cells of a window of hours.
pub(super) fn hours(window: Window) -> Vec<Hour> {
    let steps = steps_seen(window);
    let positive =
        |channel, cell: usize| Some(window.values(channel)?[cell]).filter(|&value| value > 0.0);
    let hour = |cell| Hour {
        start: window.start() + Interval::HOUR * cell,
        steps: steps.get(cell).copied(),
        beats: positive(Channel::HeartRate, cell),
        sleep: Channel::SLEEP.map(|channel| positive(channel, cell).unwrap_or(0.0)),
    };
    (0..window.len()).map(hour).collect()
}

impl Hour {
    fn minutes_of_sleep(&self) -> f32 {
        self.sleep.iter().sum()
    }

    /// Any channel will do, as the hours in which the pulse is taken may be a setting.
    fn is_worn(&self) -> bool {
        self.beats.is_some() || self.steps > Some(0.0) || self.minutes_of_sleep() > 0.0
    }
}
