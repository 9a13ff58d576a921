//! When a person sleeps, and in which stages.

use std::ops::Range;

use super::draw::Draws;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Awake,
    Light,
    Deep,
    Rem,
}

/// A person's nights. All times are in minutes.
pub(super) struct SleepHabit {
    /// When they get up on a weekday, after midnight.
    pub(super) rising: f32,
    /// How much later that is at the weekend.
    lie_in: f32,
    length: f32,
    irregularity: f32,
    /// Deep sleep in the first cycle.
    deep: f32,
    /// REM sleep in the fourth cycle.
    rem: f32,
    /// The chance of waking after a spell of light sleep.
    restlessness: f32,
}

impl SleepHabit {
    pub(super) fn draw(draws: &mut Draws) -> Self {
        Self {
            rising: draws.normal(430.0, 50.0),
            lie_in: draws.uniform(10.0..130.0),
            length: draws.normal(450.0, 30.0),
            irregularity: draws.around(40.0, 0.3),
            deep: draws.around(30.0, 0.25),
            rem: draws.around(26.0, 0.2),
            restlessness: draws.uniform(0.35..0.9),
        }
    }

    /// The night that ends on a day, in minutes from that day's midnight.
    pub(super) fn night(&self, weekend: bool, draws: &mut Draws) -> Range<f32> {
        let later = if weekend { self.lie_in } else { 0.0 };
        let rising = draws.normal(self.rising + later, self.irregularity);
        rising - draws.normal(self.length + 0.3 * later, 50.0)..rising
    }

    /// Calls `spell` with each stage of a night in turn. Deep sleep comes early, and REM late.
    pub(super) fn stages(
        &self,
        night: &Range<f32>,
        draws: &mut Draws,
        mut spell: impl FnMut(Stage, Range<f32>),
    ) {
        let (mut now, mut cycle) = (night.start, 0.0);
        while now < night.end {
            let mut waking = || if draws.chance(self.restlessness) { 5.0 } else { 0.0 };
            let usual = [
                (Stage::Awake, if cycle == 0.0 { 8.0 } else { waking() }),
                (Stage::Light, 25.0),
                (Stage::Deep, self.deep * 0.55_f32.powf(cycle)),
                (Stage::Light, 22.0),
                (Stage::Awake, waking()),
                (Stage::Rem, self.rem * (cycle + 2.0) / 5.0),
            ];
            for (stage, minutes) in usual {
                let end = night.end.min(now + draws.around(minutes, 0.5));
                spell(stage, now..end);
                now = end;
            }
            cycle += 1.0;
        }
    }
}
