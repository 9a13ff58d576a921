//! What changes from one day to the next, and what it makes of a minute's movement.

use fitprint_core::body::Body;

use super::{MINUTES_A_DAY, draw::Draws, routine::Activity, wearer::Wearer};

/// A wearer's gait and energy, as the tracker takes them to be today.
pub(super) struct Day<'a> {
    wearer: &'a Wearer,
    /// Hundredths of a kilocalorie a minute, for each tenth of the resting rate.
    energy_unit: f32,
    walking_cadence: f32,
    /// The stride on walks out of doors, which GPS may measure.
    outdoor_stride: f32,
    /// Scales the energy of movement, which the tracker judges partly by the pulse.
    strain: f32,
}

/// One minute's movement, in the whole units that a Fitbit counts in.
pub(super) struct Movement {
    pub(super) steps: i32,
    pub(super) decimetres: i32,
    pub(super) centi_kcal: i32,
}

impl<'a> Day<'a> {
    /// The wearer's usual day.
    pub(super) fn usual(wearer: &'a Wearer) -> Self {
        Self {
            wearer,
            energy_unit: energy_unit(&wearer.body),
            walking_cadence: wearer.gait.walking_cadence,
            outdoor_stride: wearer.gait.walking_stride,
            strain: 1.0,
        }
    }

    /// Moves on to the next day.
    pub(super) fn advance(&mut self, draws: &mut Draws) {
        let Wearer { body, gait, gps_days, weigh_ins, .. } = self.wearer;
        if draws.chance(*weigh_ins) {
            let weight_kg = body.weight_kg + f64::from(draws.normal(0.0, 0.8));
            self.energy_unit = energy_unit(&Body { weight_kg, ..*body });
        }
        let measured = if draws.chance(*gps_days) { draws.around(1.0, 0.1) } else { 1.0 };
        self.outdoor_stride = measured * gait.walking_stride;
        self.walking_cadence = draws.around(gait.walking_cadence, 0.03);
        self.strain = draws.around(1.0, 0.15);
    }

    /// A minute of an activity. `effort` is a draw of mean 0 and deviation 1.
    pub(super) fn minute(&self, activity: Activity, effort: f32) -> Movement {
        let still = |restless_above| {
            let tenths = if effort > restless_above { 11.0 } else { 10.0 };
            Movement { steps: 0, decimetres: 0, centi_kcal: nearest(self.energy_unit * tenths) }
        };
        // Energy is in whole tenths of the resting rate, and distance is rounded down.
        let moving = |cadence: f32, stride: f32, tenths: f32, tenths_a_step: f32| {
            let steps = nearest(cadence);
            let tenths = 10 + nearest(self.strain * (tenths + tenths_a_step * cadence));
            Movement {
                steps,
                decimetres: (10.0 * stride * steps as f32) as i32,
                centi_kcal: nearest(self.energy_unit * tenths as f32),
            }
        };
        let gait = &self.wearer.gait;
        match activity {
            Activity::OffWrist => still(f32::INFINITY),
            Activity::Asleep(_) => still(1.9),
            Activity::Sitting => still(-0.3),
            Activity::Pottering => {
                let cadence = 4.0 + gait.pottering_cadence * 0.5 * (1.0 + 0.8 * effort).powi(2);
                moving(cadence.min(95.0), gait.walking_stride, 12.0, 0.3)
            }
            Activity::Walking => {
                moving(self.walking_cadence + 6.0 * effort, gait.walking_stride, 10.0, 0.33)
            }
            Activity::WalkingOut => {
                moving(self.walking_cadence + 4.0 * effort, self.outdoor_stride, 10.0, 0.33)
            }
            Activity::Running => {
                moving(gait.running_cadence + 4.0 * effort, gait.running_stride, 10.0, 0.55)
            }
            Activity::Training => moving(18.0 + 5.0 * effort, gait.walking_stride, 40.0, 0.8),
        }
    }
}

fn energy_unit(body: &Body) -> f32 {
    10.0 * body.mifflin_st_jeor() as f32 / MINUTES_A_DAY as f32
}

/// Rounds a positive number. Unlike `round`, this needs no call on x86-64's baseline.
pub(super) fn nearest(value: f32) -> i32 {
    (value + 0.5) as i32
}
