//! The search for the most useful release that meets the limits.

mod candidates;
mod outcome;
mod proving;
mod search;

use fitprint_attack::audit::Audit;
use fitprint_core::{Cohort, Context, Error as CoreError, Series};
use serde::Serialize;

pub use self::outcome::{Chosen, Judgement, Limits, Protection, Status, Trial};
use self::search::Search;
use crate::{Defence, Randomness, Result};

/// Tries defences, attacks each, and makes the most useful release that meets the limits.
///
/// The search sees the earlier half of each person's days. Its favourite must then meet the limits
/// on the later half, and the release that is made of all the days must pass an audit of its own.
/// In a large study, the first two steps use a sample of the people and of their days.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Protect {
    /// The audit that judges, with the risk limit.
    #[serde(flatten)]
    pub audit: Audit,
    /// The greatest AUC allowed for telling whether a day is in the release: 0.6.
    pub max_day_membership: f64,
    /// How many draws a random defence is judged on, at the least: 3. Few days get more.
    pub draws: usize,
    /// The most people that defences are tried on: 200. A low risk limit raises it, so that chance
    /// stays under a twentieth of the limit.
    pub search_people: usize,
    /// The defences to try. If there are none, a list is made to suit the data.
    pub defences: Vec<Defence>,
    /// Where the release's pseudonyms and noise come from. Never serialised.
    #[serde(skip)]
    pub randomness: Randomness,
}

impl Default for Protect {
    fn default() -> Self {
        Self {
            audit: Audit::default(),
            max_day_membership: 0.6,
            draws: 3,
            search_people: 200,
            defences: Vec::new(),
            randomness: Randomness::Secure,
        }
    }
}

impl Protect {
    /// Searches for a release of a cohort on one grid. Finding none is not an error.
    ///
    /// # Errors
    /// If a setting is out of range, the cohort has no values or is not on one grid that divides a
    /// day, or the system's secure generator fails.
    pub fn run(&self, cohort: &Cohort<Series>) -> Result<Protection> {
        self.run_with(cohort, Context::default())
    }

    /// As [`run`](Self::run), reporting to the context's observer. Its seed decides the trials,
    /// and never the release.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(&self, cohort: &Cohort<Series>, context: Context<'_>) -> Result<Protection> {
        self.check()?;
        Search::new(self, cohort, context)?.run()
    }

    fn check(&self) -> Result<()> {
        self.audit.check()?;
        let in_range = (0.5..=1.0).contains(&self.max_day_membership);
        CoreError::check_setting(in_range, "max_day_membership", "from 0.5 to 1")?;
        CoreError::check_setting(self.search_people > 0, "search_people", "at least 1")?;
        CoreError::check_setting(self.draws > 0, "draws", "at least 1")?;
        Ok(self.defences.iter().flat_map(|it| &it.transforms).try_for_each(|it| it.check())?)
    }
}
