//! Linking: given some known days of each person, who is behind each id of a release?
//!
//! Each day becomes a row of [`DayFeatures`], and the [`matcher`] pools all of an id's rows.
//!
//! ```
//! use fitprint_attack::link::Link;
//! use fitprint_core::{Channel, Cohort, Interval, Recording, Samples, WallTime};
//!
//! let walker = |stride_m: f32, steps: f32| {
//!     let day = |channel, total| {
//!         Samples::every(Interval::DAY, channel, [(WallTime::from_seconds(0), total)]).unwrap()
//!     };
//!     Recording::from_iter([day(Channel::Steps, steps), day(Channel::Distance, stride_m * steps)])
//! };
//! let known = [("p1".into(), walker(0.68, 9_000.0)), ("p2".into(), walker(0.77, 4_000.0))];
//! let release = [("x".into(), walker(0.77, 8_000.0))];
//!
//! let linkage = Link::default().run(&Cohort::from_iter(known), &Cohort::from_iter(release))?;
//! assert_eq!(linkage.matches[0].candidates[0].person.as_str(), "p2");
//! # Ok::<(), fitprint_attack::Error>(())
//! ```

mod days;

use std::collections::BTreeMap;

use fitprint_core::{Channel, Cohort, Context, Interval, Labels, Learner, PersonId, Recording};
use fitprint_features::{Constant, DayFeatures};
use fitprint_models_classic::{ConstantColumn, Posterior, TemplateMatcher};
use serde::Serialize;

use self::days::Days;
use crate::{Error, Result};

/// The template matcher, set up for tables of [`DayFeatures`]. It is the learner that [`Link`] uses.
pub fn matcher() -> TemplateMatcher {
    let column = |constant: Constant| {
        // The floor and the hours near it overlap, so they share their weight.
        let (scatter, weight) = match constant {
            Constant::Stride => (0.002, 1.0),
            Constant::Floor => (0.01, 0.8),
            Constant::Rest => (0.01, 0.35),
            Constant::StepCost => (0.1, 0.1),
            Constant::DailyRest => (0.05, 0.6),
        };
        ConstantColumn { name: constant.column().to_owned(), scatter, weight }
    };
    let occasion = Some(DayFeatures::WEEKEND.to_owned());
    TemplateMatcher { constants: Constant::ALL.map(column).into(), occasion, ..Default::default() }
}

/// The linking attack. The defaults suit any channels, resolution and size of cohort.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    /// How many candidates to list for each id: 5.
    pub top: usize,
    /// The share of the release expected to be nobody known: a third. It changes no ranking.
    pub strangers: f64,
    /// The learner: [`matcher`].
    pub matcher: TemplateMatcher,
}

impl Default for Link {
    fn default() -> Self {
        Self { top: 5, strangers: 1.0 / 3.0, matcher: matcher() }
    }
}

/// Who is who in a release.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Linkage {
    /// One for each id of the release, in order.
    pub matches: Vec<Match>,
    /// The channels that both sides have, each with the resolution at which it was compared.
    pub channels: BTreeMap<Channel, Interval>,
    /// The known people who have none of those channels, and so could not be candidates.
    pub left_out: Vec<PersonId>,
}

/// Who one id of the release may be.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Match {
    /// The id in the release.
    pub person: PersonId,
    /// How many of its days were compared. With none, every candidate is as likely as any other.
    pub days: usize,
    /// The probability that it is nobody known.
    pub unknown_probability: f64,
    /// The likeliest known people, best first.
    pub candidates: Vec<Candidate>,
}

/// A known person who may be behind an id.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Candidate {
    /// Their id among the known people.
    pub person: PersonId,
    /// The probability that it is them.
    pub probability: f64,
}

impl Link {
    /// Matches each id of the `release` against the `known` people.
    ///
    /// Ids on the two sides are unrelated. Several released ids may be one person, or nobody known.
    ///
    /// # Errors
    /// If the sides share no channel, fewer than two known people have a shared one, a setting is
    /// out of range, or a recording is too long for a grid.
    pub fn run(&self, known: &Cohort<Recording>, release: &Cohort<Recording>) -> Result<Linkage> {
        self.run_with(known, release, Context::default())
    }

    /// As [`run`](Self::run), with the context's seed and reporting to its observer.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(
        &self,
        known: &Cohort<Recording>,
        release: &Cohort<Recording>,
        context: Context<'_>,
    ) -> Result<Linkage> {
        fitprint_core::Error::check_setting(self.top > 0, "top", "at least 1")?;
        let features = shared_features(known, release)?;

        let Days { table, rows } = Days::of(known, &features)?;
        let absent = known.ids().iter().zip(&rows).filter(|(_, rows)| rows.is_empty());
        let left_out: Vec<PersonId> = absent.map(|(id, _)| id.clone()).collect();
        fitprint_core::Error::check_enough("known people", 2, known.len() - left_out.len())?;
        let labels = rows
            .iter()
            .enumerate()
            .flat_map(|(person, rows)| std::iter::repeat_n(person, rows.len()));
        let templates =
            self.matcher.fit_with(&table, &Labels::from(labels.collect::<Vec<_>>()), context)?;
        drop(table);

        let _progress = context.start("matches", 1);
        let Days { table, rows } = Days::of(release, &features)?;
        let posteriors = templates.identify(&table, &rows, self.strangers)?;
        let name = |((id, rows), posterior): ((&PersonId, Vec<usize>), Posterior)| Match {
            person: id.clone(),
            days: rows.len(),
            unknown_probability: posterior.unknown,
            candidates: (posterior.candidates.iter().take(self.top))
                .map(|found| Candidate {
                    person: known.ids()[found.class].clone(),
                    probability: found.probability,
                })
                .collect(),
        };
        let matches = release.ids().iter().zip(rows).zip(posteriors).map(name).collect();
        Ok(Linkage { matches, channels: features.channels, left_out })
    }
}

fn shared_features(known: &Cohort<Recording>, release: &Cohort<Recording>) -> Result<DayFeatures> {
    let [known, release] = [known, release].map(days::available);
    let shared = known.shared_with(&release);
    if shared.channels.is_empty() {
        let [known, release] = [known, release].map(|side| side.channels.into_keys().collect());
        return Err(Error::NoSharedChannel { known, release });
    }
    Ok(shared)
}
