//! What stays the same about a person.

use fitprint_core::{
    Gender,
    body::{self, Body},
};

use super::{draw::Draws, heart::Heart, routine::Routine};

/// The share of people who replace the tracker's stride with their own.
const SET_THEIR_STRIDE: f32 = 0.04;

pub(super) struct Wearer {
    pub(super) body: Body,
    pub(super) gait: Gait,
    pub(super) heart: Heart,
    pub(super) routine: Routine,
    /// The share of days on which GPS measures their walks, in place of the stride.
    pub(super) gps_days: f32,
    /// The share of days on which they enter a new weight.
    pub(super) weigh_ins: f32,
}

/// Cadences in steps a minute, and strides in metres as the tracker takes them to be.
pub(super) struct Gait {
    pub(super) pottering_cadence: f32,
    pub(super) walking_cadence: f32,
    pub(super) running_cadence: f32,
    pub(super) walking_stride: f32,
    pub(super) running_stride: f32,
}

impl Wearer {
    pub(super) fn draw(draws: &mut Draws) -> Self {
        let body = draw_body(draws);
        Self {
            body,
            gait: Gait::draw(&body, draws),
            heart: Heart::draw(&body, draws),
            routine: Routine::draw(draws),
            gps_days: draws.uniform(0.0..0.85),
            weigh_ins: draws.uniform(0.0..0.4).powi(2),
        }
    }
}

/// An adult of northern Europe, in the whole centimetres and years that people type in.
fn draw_body(draws: &mut Draws) -> Body {
    let (gender, height_cm) = if draws.chance(0.5) {
        (Gender::Female, draws.normal(165.5, 6.5))
    } else {
        (Gender::Male, draws.normal(179.0, 7.0))
    };
    let height_cm = f64::from(height_cm.round());
    let bmi = f64::from(15.0 + draws.around(9.5, 0.38));
    let weight_kg = (10.0 * bmi * (height_cm / 100.0).powi(2)).round() / 10.0;
    let age = f64::from((18.0 + 52.0 * draws.uniform(0.0..1.0).powf(1.4)).round());
    Body { gender, height_cm, weight_kg, age }
}

impl Gait {
    fn draw(body: &Body, draws: &mut Draws) -> Self {
        let mut walking_stride = body::stride_m(body.height_cm, body.gender) as f32;
        if draws.chance(SET_THEIR_STRIDE) {
            walking_stride = draws.around(walking_stride, 0.05);
        }
        // Long legs swing more slowly.
        let slower = 0.35 * (body.height_cm as f32 - 172.0);
        Self {
            pottering_cadence: draws.around(22.0, 0.25),
            walking_cadence: draws.normal(108.0 - slower, 5.0),
            running_cadence: draws.normal(162.0 - slower, 6.0),
            walking_stride,
            running_stride: walking_stride * draws.uniform(1.2..1.6),
        }
    }
}
