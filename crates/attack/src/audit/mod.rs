//! The audit: every attack that the data allows, against one limit.
//!
//! Risk is the chance that the record which an attacker picks is the target's, averaged over
//! people, for the strongest [`Attacker`] and the worse [`Unit`]. Ties share the credit, and an
//! aggregate of k people earns 1/k.
//!
//! ```
//! use fitprint_attack::audit::{Audit, Source, Verdict};
//! use fitprint_ingest::Simulator;
//!
//! let simulated = Simulator { people: 10, days: 20, ..Simulator::default() }.run()?;
//! let findings = Audit::default().run(&simulated.cohort)?;
//! assert_eq!(findings.exposure.verdict, Verdict::OverLimit);
//! assert_eq!(findings.leaks.causes, [Source::Stride, Source::RestingCalories]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attacker;
mod attributes;
mod case;
mod exposure;
mod grids;
mod known_days;
mod leaks;
mod lineup;
mod release;
#[cfg(test)]
mod tests;
mod true_values;
mod wear_dates;

use std::collections::BTreeSet;

use fitprint_core::{Channel, Context, Recording, Series};
use fitprint_models_classic::TemplateMatcher;
use serde::Serialize;

pub use self::{
    attacker::{Attack, Attacker, Skipped, Unit},
    attributes::Attributes,
    exposure::{Exposure, Membership, Scope, Verdict, default_limit, is_within},
    grids::finest_interval,
    leaks::{Leaks, Source},
    release::{Key, Release, Subject},
};
use self::{case::Case, exposure::Record};
use crate::{Error, Result, link};

/// The audit's settings. The defaults suit any channels, resolution and size of cohort.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Audit {
    /// The greatest risk allowed. By default 0.2, or 1.5 times chance where that is more.
    pub max_risk: Option<f64>,
    /// The most people to attack: 256. Everyone stays a candidate, so this costs only precision.
    pub targets: usize,
    /// About the most days that one attacker tries: 4,096.
    pub days: usize,
    /// The learner of the attackers who know days: [`link::matcher`].
    #[serde(skip)]
    pub matcher: TemplateMatcher,
}

impl Default for Audit {
    fn default() -> Self {
        Self { max_risk: None, targets: 256, days: 4_096, matcher: link::matcher() }
    }
}

/// All that an audit found. Serialised, it holds no id and no one person's values.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Findings {
    /// Who can be found, and by whom.
    #[serde(flatten)]
    pub exposure: Exposure,
    /// Why they can.
    pub leaks: Leaks,
    /// What can be read of their bodies, unless no released id is one real person.
    pub attributes: Option<Attributes>,
}

impl Audit {
    /// Audits a cohort as it stands, or a [`Subject::release`].
    ///
    /// Channels of different resolutions are attacked on each grid that they need, and the worst
    /// result is kept.
    ///
    /// # Errors
    /// If a setting is out of range, the key belongs to other data, the release and the original
    /// share no channel, or a recording is too long for a grid.
    pub fn run<'a>(&self, subject: impl Into<Subject<'a, Recording>>) -> Result<Findings> {
        self.run_with(subject, Context::default())
    }

    /// As [`run`](Self::run), with the context's seed and reporting to its observer.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with<'a>(
        &self,
        subject: impl Into<Subject<'a, Recording>>,
        context: Context<'_>,
    ) -> Result<Findings> {
        let subject = subject.into();
        let released = self.admit(&subject, |recording| recording.channels().collect())?;
        let (mut record, mut leaks) = (Record::default(), Leaks::default());
        for grid in grids::needed(subject.original, subject.published()) {
            let original = grid.apply(subject.original)?;
            let held_out = subject.held_out.map(|cohort| grid.apply(cohort)).transpose()?;
            let on_grid = |release: &Release<Recording>| {
                grid.apply(&release.cohort)
                    .map(|cohort| Release { cohort, key: release.key.clone() })
            };
            let release = subject.release.map(on_grid).transpose()?;
            let series = Subject {
                release: release.as_ref(),
                held_out: held_out.as_ref(),
                ..Subject::from(&original)
            };
            let case = Case::new(&series, self, context.seed());
            self.attack(&case, &mut record, context)?;
            if !case.is_empty() {
                leaks.add(&case, context.derive(1))?;
            }
        }
        let attributes = Attributes::of(&subject, &mut record, context)?;
        Ok(Findings { exposure: self.conclude(record, released), leaks, attributes })
    }

    /// Only the risk and membership, of series that are all on one grid. Profiles are not used.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn exposure<'a>(
        &self,
        subject: impl Into<Subject<'a, Series>>,
        context: Context<'_>,
    ) -> Result<Exposure> {
        let subject = subject.into();
        let released = self.admit(&subject, |series| series.channels().collect())?;
        let mut record = Record::default();
        self.attack(&Case::new(&subject, self, context.seed()), &mut record, context)?;
        Ok(self.conclude(record, released))
    }

    /// Checks the settings.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn check(&self) -> Result<()> {
        let check = fitprint_core::Error::check_setting;
        check(
            self.max_risk.is_none_or(|risk| (0.0..=1.0).contains(&risk)),
            "max_risk",
            "from 0 to 1",
        )?;
        check(self.targets > 0, "targets", "at least 1")?;
        Ok(check(self.days > 0, "days", "at least 1")?)
    }

    /// Checks the settings and the subject, and returns the released channels.
    fn admit<T>(
        &self,
        subject: &Subject<'_, T>,
        channels: fn(&T) -> Vec<Channel>,
    ) -> Result<BTreeSet<Channel>> {
        self.check()?;
        if let Some(release) = subject.release {
            release.key.check(subject.original, &release.cohort)?;
        }
        let [known, release] = [subject.original, subject.published()]
            .map(|side| BTreeSet::from_iter(side.values().iter().flat_map(channels)));
        if known.is_disjoint(&release) {
            let [known, release] = [known, release].map(Vec::from_iter);
            return Err(Error::NoSharedChannel { known, release });
        }
        Ok(release)
    }

    fn attack(&self, case: &Case<'_>, record: &mut Record, context: Context<'_>) -> Result<()> {
        case.describe(&mut record.scope);
        if case.is_empty() {
            return Ok(());
        }
        let progress = context.start("attacking", 4);
        known_days::attack(case, &self.matcher, record, context.derive(1))?;
        progress.advance();
        if case.is_finished {
            known_days::retrain(case, &self.matcher, record, context.derive(2))?;
        }
        progress.advance();
        true_values::attack(case, record, context.derive(3))?;
        progress.advance();
        wear_dates::attack(case, record)
    }

    fn conclude(&self, mut record: Record, mut released: BTreeSet<Channel>) -> Exposure {
        released.retain(|channel| !record.scope.channels.contains_key(channel));
        record.scope.unexamined = released;
        record.conclude(self.max_risk)
    }
}
