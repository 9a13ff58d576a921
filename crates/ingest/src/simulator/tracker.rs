//! What a Fitbit records of its wearer's minutes.

use fitprint_core::{Channel, Interval, Recording, Result, Samples, WallTime};

use super::{
    MINUTES_A_DAY, Simulator,
    day::{Day, nearest},
    draw::Draws,
    heart::Pulse,
    routine::Activity,
    wearer::Wearer,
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

/// The recording of a wearer's life, by the simulator's settings.
pub(super) fn record(
    wearer: &Wearer,
    settings: &Simulator,
    draws: &mut Draws,
) -> Result<Recording> {
    let Simulator { days, every, start, .. } = *settings;
    let life = wearer.routine.live(start.into(), days, draws);
    let (mut day, mut pulse) = (Day::usual(wearer), Pulse::new(&wearer.heart, draws));
    let mut columns = CHANNELS.map(|_| (Vec::new(), Vec::new()));
    for (index, activities) in life.chunks(MINUTES_A_DAY).enumerate() {
        day.advance(draws);
        pulse.start_day(draws);
        if draws.chance(LOST_DAYS) && (1..days - 1).contains(&index) {
            continue;
        }
        let midnight = WallTime::from(start) + Interval::DAY * index;
        for (cell, activities) in activities.chunks(every.minutes() as usize).enumerate() {
            let totals = Totals::of(activities, &day, &mut pulse, draws);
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

/// The minutes of one interval, added up.
#[derive(Default)]
struct Totals {
    steps: i32,
    decimetres: i32,
    centi_kcal: i32,
    beats: i32,
    minutes_worn: i32,
    /// Minutes in each [`Stage`](super::sleep::Stage).
    sleep: [usize; 4],
}

impl Totals {
    fn of(activities: &[Activity], day: &Day, pulse: &mut Pulse, draws: &mut Draws) -> Self {
        let mut totals = Self::default();
        for spell in activities.chunk_by(Activity::eq) {
            let (activity, worn) = (spell[0], i32::from(spell[0] != Activity::OffWrist));
            let demand = pulse.demand(activity);
            for _ in spell {
                let [effort, flutter] = draws.jitter();
                let movement = day.minute(activity, effort);
                totals.steps += movement.steps;
                totals.decimetres += movement.decimetres;
                totals.centi_kcal += movement.centi_kcal;
                totals.beats += worn * nearest(pulse.next(demand, movement.steps as f32, flutter));
                totals.minutes_worn += worn;
            }
            if let Activity::Asleep(stage) = activity {
                totals.sleep[stage as usize] += spell.len();
            }
        }
        totals
    }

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
