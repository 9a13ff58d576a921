//! A pulse that follows what its owner does.

use fitprint_core::body::Body;

use super::{
    draw::{Draws, Drift},
    routine::Activity,
    sleep::Stage,
};

/// The share of the way up to a higher pulse that is covered in a minute.
const RISE: f32 = 0.6;

/// A person's usual pulse, in beats a minute.
pub(super) struct Heart {
    resting: f32,
    asleep: f32,
    /// What each step a minute adds to the resting pulse.
    per_step: f32,
    /// The highest pulse less the resting one.
    reserve: f32,
    /// The share of the way down to a lower pulse that is covered in a minute.
    recovery: f32,
    /// How far the pulse wanders within an hour.
    variability: f32,
}

impl Heart {
    pub(super) fn draw(body: &Body, draws: &mut Draws) -> Self {
        let unfitness = draws.normal(0.0, 1.0);
        let resting = draws.normal(72.0 + 5.0 * unfitness, 4.0);
        Self {
            resting,
            asleep: resting * draws.normal(0.83, 0.035),
            per_step: draws.around(0.3, 0.15) * (0.1 * unfitness).exp(),
            reserve: 208.0 - 0.7 * body.age as f32 - resting,
            recovery: draws.around(0.3, 0.2) * (-0.15 * unfitness).exp(),
            variability: draws.around(5.0, 0.2),
        }
    }
}

/// What an activity asks of a heart.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// The pulse at which it would settle with no steps.
    pulse: f32,
    per_step: f32,
    /// How far the pulse wanders about that.
    wandering: f32,
}

/// A [`Heart`] as it beats.
pub(super) struct Pulse<'a> {
    heart: &'a Heart,
    level: f32,
    /// Stress, illness and training move the whole of a day.
    by_day: Drift,
    today: f32,
    by_minute: Drift,
}

impl<'a> Pulse<'a> {
    pub(super) fn new(heart: &'a Heart, draws: &mut Draws) -> Self {
        let (by_day, by_minute) = (Drift::new(3.0, 0.6, draws), Drift::new(1.0, 0.9, draws));
        Self { heart, level: heart.asleep, by_day, today: 0.0, by_minute }
    }

    pub(super) fn start_day(&mut self, draws: &mut Draws) {
        self.today = self.by_day.advance(draws.normal(0.0, 1.0));
    }

    pub(super) fn demand(&self, activity: Activity) -> Demand {
        let Heart { resting, asleep, per_step, reserve, variability, .. } = *self.heart;
        let (pulse, per_step, wandering) = match activity {
            Activity::Asleep(Stage::Deep) => (asleep - 1.5, 0.0, 0.3),
            Activity::Asleep(Stage::Light) => (asleep, 0.0, 0.5),
            Activity::Asleep(Stage::Rem) => (asleep + 3.0, 0.0, 0.7),
            Activity::Asleep(Stage::Awake) => (asleep + 8.0, 0.0, 1.0),
            Activity::OffWrist | Activity::Sitting => (resting, 0.0, 1.0),
            Activity::Pottering => (resting + 6.0, per_step, 1.2),
            Activity::Walking | Activity::WalkingOut => (resting, per_step, 1.2),
            Activity::Training => (resting + 0.5 * reserve, 0.0, 2.0),
            Activity::Running => (resting + 0.72 * reserve, 0.0, 1.2),
        };
        Demand { pulse: pulse + self.today, per_step, wandering: wandering * variability }
    }

    /// The pulse in the next minute, given a draw of mean 0 and deviation 1.
    pub(super) fn next(&mut self, demand: Demand, steps: f32, noise: f32) -> f32 {
        let gap = demand.pulse + demand.per_step * steps - self.level;
        self.level += gap * if gap > 0.0 { RISE } else { self.heart.recovery };
        (self.level + demand.wandering * self.by_minute.advance(noise)).max(32.0)
    }
}
