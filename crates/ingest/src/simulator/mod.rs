//! A seeded cohort of people who do not exist.
//!
//! Each person is drawn once ([`wearer`]), lives through the days minute by minute ([`routine`],
//! [`sleep`], [`day`], [`heart`]), and wears a tracker that reports those minutes ([`tracker`]).

mod day;
mod draw;
mod heart;
mod routine;
mod sleep;
#[cfg(test)]
mod tests;
mod tracker;
mod wearer;

use fitprint_core::{
    Cohort, Context, Error, Interval, Observer, PersonId, Profile, Recording, Result,
    chrono::NaiveDate,
};
use rayon::prelude::*;

use self::{draw::Draws, wearer::Wearer};

const MINUTES_A_DAY: usize = 1_440;

/// Makes up people, and what a Fitbit would record of them.
///
/// Each has a body, weekday and weekend routines, sleep stages and a pulse that follows activity.
/// Distance and calories come from the profile, by the formulas in [`fitprint_core::body`].
///
/// The seed decides everything, at any thread count. It gives the same lives at every interval,
/// and the same first people in a cohort of any size.
///
/// ```
/// use fitprint_core::Channel;
/// use fitprint_ingest::Simulator;
///
/// let simulated = Simulator { people: 3, days: 14, ..Simulator::default() }.run()?;
/// let recording = simulated.cohort.get("p01").unwrap();
/// assert!(recording.channels().any(|channel| channel == Channel::HeartRate));
/// assert!(simulated.profiles.get("p01").unwrap().height_cm.is_some());
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Simulator {
    /// How many people. They are called `p01`, `p02` and so on, with as many digits as needed.
    pub people: usize,
    /// How many days, at most 3,660. Some go unrecorded, but never the first or the last.
    pub days: usize,
    /// The length of a sample: whole minutes that divide a day.
    pub every: Interval,
    /// The first day.
    pub start: NaiveDate,
    /// Decides the people and their days.
    pub seed: u64,
}

/// 15 people for 60 days from Monday 6 January 2020, by the hour.
impl Default for Simulator {
    fn default() -> Self {
        let start = const { NaiveDate::from_ymd_opt(2020, 1, 6).unwrap() };
        Self { people: 15, days: 60, every: Interval::HOUR, start, seed: 0 }
    }
}

/// What a [`Simulator`] made.
#[derive(Debug, Clone, PartialEq)]
pub struct Simulation<T = Recording> {
    /// What each person's tracker recorded.
    pub cohort: Cohort<T>,
    /// Each person's true gender, height, weight and age.
    pub profiles: Cohort<Profile>,
}

impl Simulator {
    /// Simulates the cohort.
    ///
    /// # Errors
    /// [`Error::Setting`] for a setting out of range, more than 4 million days of all people
    /// together, or more than 40 million intervals (which take about 2.5 GB).
    pub fn run(&self) -> Result<Simulation> {
        self.run_mapped(&|_: &str, _, _| (), |recording| recording)
    }

    /// As [`run`](Self::run), but tells `observer` of each finished person, and keeps only what
    /// `map` makes of their recording. That spares memory when the samples are not needed.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_mapped<T: Send>(
        &self,
        observer: &dyn Observer,
        map: impl Fn(Recording) -> T + Sync,
    ) -> Result<Simulation<T>> {
        self.check()?;
        let context = Context::seeded(self.seed).observed_by(observer);
        let progress = context.start("simulating people", self.people);
        let (recordings, profiles): (Vec<_>, Vec<_>) = (0..self.people)
            .into_par_iter()
            .map(|index| {
                let draws = &mut Draws::new(context.seed().derive(index));
                let wearer = Wearer::draw(draws);
                Ok((map(tracker::record(&wearer, self, draws)?), Profile::from(wearer.body)))
            })
            .inspect(|_| progress.advance())
            .collect::<Result<_>>()?;
        Ok(Simulation {
            cohort: self.ids().zip(recordings).collect(),
            profiles: self.ids().zip(profiles).collect(),
        })
    }

    fn check(&self) -> Result<()> {
        Error::check_setting(self.people > 0, "people", "at least 1")?;
        Error::check_setting((1..=3_660).contains(&self.days), "days", "from 1 to 3,660")?;
        let a_day = Interval::MINUTE.count_in(self.every).and(self.every.count_in(Interval::DAY));
        let must_be = "whole minutes that divide a day, such as 1m, 15m, 1h or 1d";
        let a_day = a_day.ok_or(Error::Setting { name: "every", must_be })?;

        let days = self.people.saturating_mul(self.days);
        Error::check_setting(days <= 4_000_000, "people", "at most 4 million divided by the days")?;
        let must_be = "long enough for at most 40 million intervals, over all people and days";
        Error::check_setting(days.saturating_mul(a_day) <= 40_000_000, "every", must_be)
    }

    fn ids(&self) -> impl Iterator<Item = PersonId> {
        let digits = self.people.to_string().len().max(2);
        (1..=self.people).map(move |number| format!("p{number:0digits$}").into())
    }
}
