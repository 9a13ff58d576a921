//! The one-call job that reads bodies off a release.

use std::path::Path;

use fitprint_attack::profile::{Description, Portrait, ProfileAttack, Ranking, Scores};
use fitprint_core::{Context, Recording};
use fitprint_ingest::Import;
use serde::Serialize;

use crate::Result;

/// Estimates the height, resting rate, weight and gender of everyone in a file, folder or zip.
///
/// ```no_run
/// for portrait in fitprint::profile("pmdata.zip")?.people {
///     if let Some(height) = portrait.height_cm {
///         println!("{} is {height} cm tall", portrait.person);
///     }
/// }
/// # Ok::<(), fitprint::Error>(())
/// ```
///
/// # Errors
/// If it cannot be read, and as [`ProfileJob::run`].
pub fn profile(path: impl AsRef<Path>) -> Result<Profiling> {
    ProfileJob::default().run(&fitprint_ingest::read(path)?)
}

/// The settings of [`profile`], and a target to look for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ProfileJob {
    /// The attack, with the ages and genders that the attacker knows.
    pub attack: ProfileAttack,
    /// A description of the target.
    pub description: Option<Description>,
    /// Some days known to be the target's.
    pub known_days: Option<Recording>,
}

/// What a release gives away about its people's bodies.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Profiling {
    /// Everyone, in the order of the ranking if there is one, and otherwise of their ids.
    pub people: Vec<Portrait>,
    /// Who the target may be, if there is one.
    pub ranking: Option<Ranking>,
    /// How right the estimates are, if the release has profiles of its people.
    pub scores: Option<Scores>,
}

impl ProfileJob {
    /// Reads everyone's body off their records. The release's profiles serve only for scoring.
    ///
    /// # Errors
    /// If the release has no records, the known days share no channel with it, or a setting is
    /// out of range.
    pub fn run(&self, release: &Import) -> Result<Profiling> {
        self.run_with(release, Context::default())
    }

    /// As [`run`](Self::run), reporting progress.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(&self, release: &Import, context: Context<'_>) -> Result<Profiling> {
        let Import { cohort, profiles, .. } = release;
        fitprint_core::Error::check_enough("people with records", 1, cohort.len())?;
        let portraits = self.attack.run_with(cohort, context)?;
        let ranking = match (&self.known_days, self.description) {
            (Some(days), it) => {
                Some(portraits.find_with_days(&it.unwrap_or_default(), days, cohort)?)
            }
            (None, description) => description.map(|it| portraits.find(&it)),
        };
        let people = match &ranking {
            Some(Ranking { candidates, .. }) => {
                candidates.iter().filter_map(|it| portraits.get(&it.person)).cloned().collect()
            }
            None => portraits.people().to_vec(),
        };
        let has_truth = cohort.ids().iter().any(|person| profiles.get(person).is_some());
        let scores = has_truth.then(|| portraits.score(profiles)).transpose()?;
        Ok(Profiling { people, ranking, scores })
    }
}
