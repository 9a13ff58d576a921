//! One person's steps, distance and calories, by the hour and by the day.

use fitprint_core::{Channel, PersonId, Recording, Series};
use fitprint_resample::Grid;
use num_integer::Integer;

use crate::Result;

const CHANNELS: [Channel; 3] = [Channel::Steps, Channel::Distance, Channel::Calories];

/// A day with fewer steps was not spent with the tracker on.
const WORN_STEPS: f64 = 100.0;

/// A few whole numbers share a smaller divisor than this by chance.
const LEAST_GRAIN: u64 = 5;

pub(super) struct Ledger {
    /// The hours of the days that have finer records: 24 for each day, from midnight.
    pub(super) hours: Vec<Entry>,
    pub(super) days: Vec<Entry>,
}

/// The totals of an hour or a day, NaN where missing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub(super) steps: f64,
    pub(super) metres: f64,
    pub(super) kcal: f64,
}

impl Entry {
    /// Whether the tracker was worn on this day.
    pub(super) fn is_worn(&self) -> bool {
        self.steps >= WORN_STEPS
    }
}

impl Ledger {
    pub(super) fn of(person: &PersonId, recording: &Recording) -> Result<Self> {
        let recording = recording.only(&CHANNELS);
        let on = |grid: Grid| {
            grid.series(&recording).map_err(|cause| fitprint_resample::Error::Person {
                person: person.clone(),
                cause: Box::new(cause),
            })
        };
        let (hourly, daily) = (on(Grid::hourly())?, on(Grid::daily())?);
        let (hours, mut days) = (entries(&hourly), entries(&daily));

        // Calories run all day, so the sum of a part of one says nothing of the resting rate.
        let first = daily.cells(&(hourly.start()..hourly.end())).start;
        for (day, hours) in days[first..].iter_mut().zip(hours.chunks(24)) {
            if (1..23).contains(&hours.iter().filter(|hour| hour.kcal.is_finite()).count()) {
                day.kcal = f64::NAN;
            }
        }
        Ok(Self { hours, days })
    }

    /// Whether steps are as a tracker counts them. Averaging and noise leave fractions, and
    /// rounding makes ratios such as 3 km in 4,000 steps come back like a stride.
    pub(super) fn has_raw_steps(&self) -> bool {
        let walked = self.days.iter().filter(|day| day.is_worn());
        let fractions = walked.clone().filter(|day| day.steps.fract() != 0.0).count();
        2 * fractions <= walked.count() && self.grain(|entry| entry.steps).is_none()
    }

    /// The unit to which a channel was rounded, if it is coarse.
    pub(super) fn grain(&self, channel: fn(&Entry) -> f64) -> Option<f64> {
        let mut values = self.hours.iter().chain(&self.days).map(channel).filter(|&it| it > 0.0);
        let grain = values.try_fold(0, |grain: u64, value| {
            let grain = grain.gcd(&(value as u64));
            (value.fract() == 0.0 && grain >= LEAST_GRAIN).then_some(grain)
        });
        grain.filter(|&grain| grain > 0).map(|grain| grain as f64)
    }
}

fn entries(series: &Series) -> Vec<Entry> {
    let columns = CHANNELS.map(|channel| series.column(channel));
    let entry = |cell| {
        let [steps, metres, kcal] =
            columns.map(|column| column.and_then(|all| all.get(cell)).map_or(f64::NAN, f64::from));
        Entry { steps, metres, kcal }
    };
    (0..series.len()).map(entry).collect()
}
