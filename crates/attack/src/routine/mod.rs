//! Re-identification from one day's routine (Kazlouski, Marchioro and Markatos 2022, section 3.4).
//!
//! The attacker holds some days of each person, and says whose each other day is.
//!
//! ```
//! use fitprint_attack::routine::RoutineAttack;
//! use fitprint_core::{Channel, Cohort, Interval, Series};
//! use fitprint_eval::Split;
//! use fitprint_models_classic::ExtraTrees;
//!
//! let mut cohort = Vec::new();
//! for (id, walks_at) in [("lark", 6), ("owl", 22)] {
//!     let steps = (0..240).map(|hour| if hour % 24 == walks_at { 3_000.0 } else { 50.0 });
//!     let mut series = Series::new("2020-03-01".parse()?, Interval::HOUR, 240);
//!     series.insert(Channel::Steps, Vec::from_iter(steps))?;
//!     cohort.push((id.into(), series));
//! }
//!
//! let attack = RoutineAttack::new(ExtraTrees::default()).split(Split::LATER_HALF);
//! let result = attack.run(&Cohort::from_iter(cohort))?;
//! assert_eq!((result.accuracy.value, result.accuracy.trials), (1.0, 10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod studies;

use std::{collections::BTreeSet, fmt, sync::Arc};

use fitprint_core::{
    Channel, Cohort, Context, Estimate, Interval, Learner, PersonId, Series, Table,
};
use fitprint_eval::{Examples, Predictions, Split, cross_validate_with};
use fitprint_features::{DayFeatures, Featuriser, HourlyValues};
use fitprint_models_classic::TemplateMatcher;
use fitprint_windowing::{Window, Windows};

pub use self::studies::{SizeResult, SizeStudy};
use crate::{Error, Result, link};

/// The paper's channels, in the order in which its Figure 5 adds them.
pub const CHANNELS: [Channel; 4] =
    [Channel::Calories, Channel::HeartRate, Channel::Distance, Channel::Steps];

/// Turns days into a table, given the channels that it may use.
type Describe = dyn Fn(&[Channel], &[Window<'_>]) -> fitprint_features::Result<Table> + Send + Sync;

/// The attack's settings.
///
/// A day counts if the tracker was worn and it has every chosen channel in all 24 hours. Heart
/// rate has gaps on any day, so half of them will do for it.
#[derive(Clone)]
pub struct RoutineAttack<L> {
    learner: L,
    describe: Arc<Describe>,
    channels: Vec<Channel>,
    split: Split,
}

/// How often a day's wearer was named.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RoutineResult {
    /// The share of test days whose likeliest wearer is right.
    pub accuracy: Estimate,
    /// The channels that were used.
    pub channels: Vec<Channel>,
    /// How the days were divided.
    pub split: Split,
    /// The people with days that count, in the order of the predictions' classes.
    pub people: Vec<PersonId>,
    /// The people without such days.
    pub left_out: Vec<PersonId>,
    /// Every test day's probabilities, for top-k accuracy, confusion and per-person metrics.
    pub predictions: Predictions,
}

/// The attack with the day features and the learner of [`link`], which is far stronger and faster
/// than the paper's LSTM.
impl Default for RoutineAttack<TemplateMatcher> {
    fn default() -> Self {
        Self::new(link::matcher())
            .features(|channels| DayFeatures::new(Interval::HOUR, channels.to_vec()))
    }
}

impl<L: Learner> RoutineAttack<L> {
    /// The attack on each day's [`HourlyValues`], tested on each person's later half.
    pub fn new(learner: L) -> Self {
        let describe = |channels: &[Channel], days: &[Window<'_>]| {
            HourlyValues::new(channels.iter().copied()).table(days)
        };
        Self {
            learner,
            describe: Arc::new(describe),
            channels: Vec::new(),
            split: Split::default(),
        }
    }

    /// Describes days by the featuriser that `of` gives for a list of channels.
    #[must_use]
    pub fn features<F: Featuriser>(
        self,
        of: impl Fn(&[Channel]) -> F + Send + Sync + 'static,
    ) -> Self {
        Self { describe: Arc::new(move |channels, days| of(channels).table(days)), ..self }
    }

    /// Uses these channels. With none, it uses those of [`CHANNELS`] that half the people have.
    #[must_use]
    pub fn channels(mut self, channels: impl IntoIterator<Item = Channel>) -> Self {
        let mut seen = BTreeSet::new();
        self.channels = channels.into_iter().filter(|&channel| seen.insert(channel)).collect();
        self
    }

    /// Divides the days another way. The paper's is `Split::Shuffled { folds: 5 }`.
    #[must_use]
    pub fn split(self, split: Split) -> Self {
        Self { split, ..self }
    }

    /// Runs the attack on series with hourly or finer cells.
    ///
    /// # Errors
    /// If nobody has a chosen channel, fewer than two people have days that count, the split is
    /// by person, or the featuriser or the learner fails.
    pub fn run(&self, cohort: &Cohort<Series>) -> Result<RoutineResult> {
        self.run_with(cohort, Context::default())
    }

    /// [`run`](Self::run) with a seed and an observer.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(&self, cohort: &Cohort<Series>, context: Context<'_>) -> Result<RoutineResult> {
        let days = self.days(cohort)?;
        self.identify(&days, &days.channels, context)
    }

    fn days<'a>(&self, cohort: &'a Cohort<Series>) -> Result<Days<'a>> {
        let mut channels = self.channels.clone();
        if channels.is_empty() {
            let have = |channel| cohort.values().iter().filter_map(|it| it.column(channel)).count();
            channels.extend(CHANNELS.into_iter().filter(|&it| 2 * have(it) >= cohort.len().max(1)));
        }
        if channels.is_empty() {
            return Err(Error::NoHourlyChannel);
        }
        Error::check_channels("hourly", cohort, &channels)?;
        let has_pulse = |day: &Window<'_>| 2 * day.present(Channel::HeartRate).count() >= day.len();
        let windows = Windows::days(cohort).filter(|day| {
            day.is_complete_day(&channels)
                && (!channels.contains(&Channel::HeartRate) || has_pulse(day))
        });
        let what = "people with a whole, worn day of every channel";
        fitprint_core::Error::check_enough(what, 2, windows.ids().len())?;
        Ok(Days { cohort, windows, channels })
    }

    fn identify(
        &self,
        days: &Days<'_>,
        channels: &[Channel],
        context: Context<'_>,
    ) -> Result<RoutineResult> {
        let Self { learner, describe, split, .. } = self;
        let by_day = !matches!(split, Split::ByPerson { .. });
        fitprint_core::Error::check_setting(by_day, "split", "by day, so that everyone is known")?;
        let Days { cohort, windows, .. } = days;
        let table = describe(channels, windows.as_slice())?;
        let times = Vec::from_iter(windows.as_slice().iter().map(Window::start));
        let examples = Examples::identities(&table, windows.people()).timed(&times);
        let predictions = cross_validate_with(learner, &examples, *split, context)?;
        let is_left_out = |id: &&PersonId| windows.ids().binary_search(id).is_err();
        Ok(RoutineResult {
            accuracy: predictions.accuracy(),
            channels: channels.to_vec(),
            split: *split,
            people: windows.ids().to_vec(),
            left_out: cohort.ids().iter().filter(is_left_out).cloned().collect(),
            predictions,
        })
    }
}

/// The days of a cohort that count, and the channels that they are complete in.
struct Days<'a> {
    cohort: &'a Cohort<Series>,
    windows: Windows<'a>,
    channels: Vec<Channel>,
}

impl<L> fmt::Debug for RoutineAttack<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { channels, split, .. } = self;
        f.debug_struct("RoutineAttack")
            .field("channels", channels)
            .field("split", split)
            .finish_non_exhaustive()
    }
}
