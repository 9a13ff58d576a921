//! What a Fitbit makes of its wearer's minutes.

use fitprint_core::{Channel, Interval, Recording, Result, Samples, WallTime};

use super::{
    MINUTES_A_DAY, Simulator,
    draw::Draws,
    heart::Pulse,
    routine::Activity,
    wearer::{Gait, Wearer},
};

/// The share of days for which the tracker has no records.
const LOST_DAYS: f32 = 0.04;

/// In the order of [`Totals::values`].
const CHANNELS: [Channel; 8] = [
    Channel::Steps,
    Channel::Distance,
    Channel::Calories,
    Channel::HeartRate,
    Channel::SleepAwake,
    Channel::SleepLight,
    Channel::SleepDeep,
    Channel::SleepRem,
];

pub(super) struct Tracker<'a> {
    wearer: &'a Wearer,
    settings: &'a Simulator,
    /// Hundredths of a kilocalorie a minute, for each tenth of the resting rate.
    energy_unit: f32,
}

/// The minutes of one interval, added up in the whole units that a Fitbit counts in.
#[derive(Default)]
struct Totals {
    steps: u32,
    decimetres: u32,
    centi_kcal: u32,
    beats: u32,
    minutes_worn: u32,
    /// Minutes in each [`Stage`](super::sleep::Stage).
    sleep: [u32; 4],
}

impl<'a> Tracker<'a> {
    pub(super) fn new(wearer: &'a Wearer, settings: &'a Simulator) -> Self {
        let energy_unit = 10.0 * wearer.body.mifflin_st_jeor() as f32 / MINUTES_A_DAY as f32;
        Self { wearer, settings, energy_unit }
    }

    /// The recording of whole days of `activities`, one a minute.
    pub(super) fn record(&self, activities: &[Activity], draws: &mut Draws) -> Result<Recording> {
        let Simulator { days, every, start, .. } = *self.settings;
        let mut columns = CHANNELS.map(|_| (Vec::new(), Vec::new()));
        let mut pulse = Pulse::new(&self.wearer.heart, draws);
        for (day, activities) in activities.chunks(MINUTES_A_DAY).enumerate() {
            pulse.start_day(draws);
            if draws.chance(LOST_DAYS) && (1..days - 1).contains(&day) {
                continue;
            }
            let haste = draws.around(1.0, 0.03);
            let midnight = WallTime::from(start) + Interval::DAY * day;
            for (cell, activities) in activities.chunks(every.minutes() as usize).enumerate() {
                let totals = self.add_up(activities, haste, &mut pulse, draws);
                for ((times, values), value) in columns.iter_mut().zip(totals.values()) {
                    if let Some(value) = value {
                        times.push(midnight + every * cell);
                        values.push(value);
                    }
                }
            }
        }
        let samples = |(channel, (mut times, mut values)): (_, (Vec<_>, Vec<_>))| {
            times.shrink_to_fit();
            values.shrink_to_fit();
            Samples::from_columns(channel, Some(every), times, values)
        };
        CHANNELS.into_iter().zip(columns).map(samples).collect()
    }

    fn add_up(
        &self,
        activities: &[Activity],
        haste: f32,
        pulse: &mut Pulse,
        draws: &mut Draws,
    ) -> Totals {
        let mut totals = Totals::default();
        for &activity in activities {
            let [effort, flutter] = draws.jitter();
            let motion = Motion::new(activity, &self.wearer.gait, haste, effort);
            totals.steps += motion.steps;
            // A Fitbit rounds each minute's distance down, and its energy to the nearest.
            totals.decimetres += (10.0 * motion.stride * motion.steps as f32) as u32;
            totals.centi_kcal += nearest(self.energy_unit * motion.tenths_of_rest as f32);

            let beats = pulse.next(activity, motion.steps as f32, flutter);
            if activity != Activity::OffWrist {
                totals.beats += nearest(beats);
                totals.minutes_worn += 1;
            }
            if let Activity::Asleep(stage) = activity {
                totals.sleep[stage as usize] += 1;
            }
        }
        totals
    }
}

/// One minute's movement.
struct Motion {
    steps: u32,
    stride: f32,
    /// The energy used, in tenths of the resting rate.
    tenths_of_rest: u32,
}

impl Motion {
    /// `haste` scales the day's walking pace; `effort` is a draw of mean 0 and deviation 1.
    fn new(activity: Activity, gait: &Gait, haste: f32, effort: f32) -> Self {
        let still = |restless_above| Self {
            steps: 0,
            stride: 0.0,
            tenths_of_rest: 10 + u32::from(effort > restless_above),
        };
        let moving = |cadence: f32, stride, tenths: f32, tenths_a_step: f32| Self {
            steps: nearest(cadence),
            stride,
            tenths_of_rest: nearest(tenths + tenths_a_step * cadence),
        };
        let Gait { pottering_cadence, walking_stride, running_stride, .. } = *gait;
        match activity {
            Activity::OffWrist => still(f32::INFINITY),
            Activity::Asleep(_) => still(1.9),
            Activity::Sitting => still(-0.3),
            Activity::Pottering => {
                let cadence = 4.0 + pottering_cadence * 0.5 * (1.0 + 0.8 * effort).powi(2);
                moving(cadence.min(95.0), walking_stride, 22.0, 0.3)
            }
            Activity::Walking => {
                moving(haste * gait.walking_cadence + 6.0 * effort, walking_stride, 20.0, 0.33)
            }
            Activity::Running => {
                moving(gait.running_cadence + 4.0 * effort, running_stride, 20.0, 0.55)
            }
            Activity::Training => moving(18.0 + 5.0 * effort, walking_stride, 50.0, 0.8),
        }
    }
}

/// Rounds a positive number. Unlike `round`, this needs no call on x86-64's baseline.
fn nearest(value: f32) -> u32 {
    (value + 0.5) as u32
}

impl Totals {
    /// Steps and calories go on while the tracker is off the wrist; pulse and sleep do not.
    fn values(&self) -> [Option<f32>; 8] {
        let slept = self.sleep != [0; 4];
        let [awake, light, deep, rem] = self.sleep.map(|minutes| slept.then_some(minutes as f32));
        let tenths_of_beats = (10 * self.beats).checked_div(self.minutes_worn);
        [
            Some(self.steps as f32),
            Some(self.decimetres as f32 / 10.0),
            Some(self.centi_kcal as f32 / 100.0),
            tenths_of_beats.map(|tenths| tenths as f32 / 10.0),
            awake,
            light,
            deep,
            rem,
        ]
    }
}
