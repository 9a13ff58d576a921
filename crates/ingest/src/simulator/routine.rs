//! What a person does in each minute of each day.

use std::ops::Range;

use fitprint_core::{Interval, WallTime};

use super::{
    MINUTES_A_DAY,
    draw::{Draws, Drift},
    sleep::{SleepHabit, Stage},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    /// The tracker is charging, or lies on the bedside table.
    OffWrist,
    Asleep(Stage),
    Sitting,
    /// A few steps about the house or the office.
    Pottering,
    Walking,
    /// A walk long enough for the tracker to notice.
    WalkingOut,
    Running,
    /// Exercise with few steps, such as cycling or lifting.
    Training,
}

/// A person's habits.
pub(super) struct Routine {
    sleep: SleepHabit,
    weekday: DayHabit,
    weekend: DayHabit,
    /// How much one day's liveliness differs from the next's, as the deviation of its logarithm.
    fickleness: f32,
    /// The chance of charging the tracker on a day.
    charging: f32,
    /// The chance of putting it on late in a day.
    forgetfulness: f32,
    /// The chance of taking it off for a night.
    bare_nights: f32,
}

/// The habits of one kind of day.
struct DayHabit {
    /// How often the person gets up and moves in each hour of the clock.
    stirrings: [f32; 24],
    outings: [Outing; 4],
}

/// Something done on some days, at about the same time. Times are in minutes.
struct Outing {
    activity: Activity,
    chance: f32,
    start: f32,
    lateness: f32,
    length: f32,
}

impl Routine {
    pub(super) fn draw(draws: &mut Draws) -> Self {
        let sleep = SleepHabit::draw(draws);
        let liveliness = draws.around(1.0, 0.42);
        let sport = if draws.chance(0.55) { Activity::Running } else { Activity::Training };
        let sportiness = draws.uniform(0.0..0.7).powi(2);
        let mut day = |first_walk, lateness| {
            let mut walk = |start| Outing {
                activity: Activity::WalkingOut,
                chance: draws.uniform(0.05..0.9),
                start: draws.normal(start, 1.5 * lateness),
                lateness,
                length: draws.around(13.0 * liveliness, 0.45),
            };
            let [out, midday, home] = [first_walk, 760.0, 1_020.0].map(&mut walk);
            let length = 40.0;
            let exercise = Outing { activity: sport, chance: sportiness, length, ..walk(1_050.0) };
            let stirrings = std::array::from_fn(|_| draws.around(4.2 * liveliness, 0.35));
            DayHabit { stirrings, outings: [out, midday, home, exercise] }
        };
        Self {
            weekday: day(sleep.rising + 70.0, 30.0),
            weekend: day(sleep.rising + 220.0, 80.0),
            sleep,
            fickleness: draws.around(0.3, 0.25),
            charging: draws.uniform(0.15..0.4),
            forgetfulness: draws.uniform(0.0..0.4).powi(2),
            bare_nights: draws.uniform(0.0..0.55).powi(2),
        }
    }

    /// The activity in each minute of `days` days from midnight at `start`.
    pub(super) fn live(&self, start: WallTime, days: usize, draws: &mut Draws) -> Vec<Activity> {
        let mut minutes = vec![Activity::Sitting; days * MINUTES_A_DAY];
        let mut season = Drift::new(0.2, 0.95, draws);
        // The morning after the last day brings the night that starts within it.
        for day in 0..=days {
            let mut diary = Diary { minutes: &mut minutes, midnight: day * MINUTES_A_DAY };
            let weekend = (start + Interval::DAY * day).is_weekend();
            let night = self.sleep.night(weekend, draws);
            let usual = season.advance(draws.normal(0.0, 1.0)).exp();
            let liveliness = draws.around(usual, self.fickleness);

            // One day in ten breaks the pattern: a holiday, or a weekend shift.
            let habit = if weekend == draws.chance(0.1) { &self.weekday } else { &self.weekend };
            habit.spend(&mut diary, night.end, liveliness, draws);
            if draws.chance(self.charging) {
                let from = draws.uniform(night.end..1_320.0);
                diary.enter(Activity::OffWrist, from..from + draws.around(80.0, 0.5));
            }
            if draws.chance(self.forgetfulness) {
                diary.enter(Activity::OffWrist, night.end..draws.uniform(night.end..1_320.0));
            }
            if draws.chance(self.bare_nights) {
                diary.enter(Activity::OffWrist, night);
            } else {
                let enter = |stage, spell| diary.enter(Activity::Asleep(stage), spell);
                self.sleep.stages(&night, draws, enter);
            }
        }
        minutes
    }
}

impl DayHabit {
    /// Fills a day from `rising` to the small hours. The next night overwrites the end of it.
    fn spend(&self, diary: &mut Diary, rising: f32, liveliness: f32, draws: &mut Draws) {
        let mut now = rising;
        for hour in (rising / 60.0) as usize..27 {
            let pause = 60.0 / draws.around(liveliness * self.stirrings[hour % 24], 0.6);
            let end = 60.0 * (hour + 1) as f32;
            while now < end {
                let activity =
                    if draws.chance(0.05) { Activity::Walking } else { Activity::Pottering };
                let until = now + 1.0 + draws.exponential(1.5);
                diary.enter(activity, now..until);
                now = until + draws.exponential(pause.min(90.0));
            }
        }
        if draws.chance(0.4 * liveliness) {
            let from = draws.uniform(rising..1_320.0);
            diary.enter(Activity::WalkingOut, from..from + draws.around(15.0, 0.8));
        }
        for outing in &self.outings {
            if draws.chance(outing.chance * liveliness.sqrt()) {
                let from = draws.normal(outing.start, outing.lateness).max(rising + 10.0);
                diary.enter(outing.activity, from..from + draws.around(outing.length, 0.35));
            }
        }
    }
}

/// All of a person's minutes, open at one day.
struct Diary<'a> {
    minutes: &'a mut [Activity],
    midnight: usize,
}

impl Diary<'_> {
    /// Overwrites a spell, given in minutes from midnight. What lies outside the diary is lost.
    fn enter(&mut self, activity: Activity, spell: Range<f32>) {
        let [from, to] = [spell.start, spell.end].map(|minute| {
            self.midnight.saturating_add_signed(minute as isize).min(self.minutes.len())
        });
        self.minutes[from..to].fill(activity);
    }
}
