//! Enrolling and checking everyone in a cohort.

use std::num::NonZeroUsize;

use fitprint_core::{Cohort, Context, Interval, PersonId, Recording, WallTime};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Authenticator, Candidate, Error, Probe, Refresh, Result, Search, Template, Threshold,
    Undecided, Verdict,
};

/// Enrols each person of a cohort under their id.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Enroll {
    /// Whether someone already enrolled gets a new template, unchecked. By default they are
    /// [refreshed](Authenticator::refresh), which another wearer's data cannot do.
    pub replace: bool,
    /// The people to remove afterwards.
    pub remove: Vec<PersonId>,
}

/// What [`Enroll`] did.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Enrolment {
    /// What became of each person.
    pub people: Vec<Change>,
    /// The number of people now enrolled.
    pub enrolled: usize,
    /// The threshold that they make.
    pub threshold: Threshold,
}

/// What became of one person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    /// Their id.
    pub person: PersonId,
    /// What was done.
    #[serde(flatten)]
    pub action: Action,
}

/// What was done about one person.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    /// They have a new template.
    Enrolled {
        /// The first sample that it has learned from.
        from: WallTime,
        /// The end of the last.
        until: WallTime,
        /// Its [hours](Template::hours).
        hours: u32,
    },
    /// Their template was offered their later windows.
    Refreshed(Refresh),
    /// Their recording has no window to enrol from, so nothing has changed.
    Skipped {
        /// Why its latest window could not be judged.
        reason: Undecided,
    },
    /// They are no longer enrolled.
    Removed,
}

impl Enroll {
    /// Enrols, refreshes and removes people.
    ///
    /// # Errors
    /// If someone to be removed is unknown, or everyone in the cohort would be skipped. Nothing has
    /// changed then.
    pub fn run(
        &self,
        authenticator: &mut Authenticator,
        cohort: &Cohort<Recording>,
    ) -> Result<Enrolment> {
        self.run_with(authenticator, cohort, Context::default())
    }

    /// [`run`](Self::run) with an observer.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(
        &self,
        authenticator: &mut Authenticator,
        cohort: &Cohort<Recording>,
        context: Context<'_>,
    ) -> Result<Enrolment> {
        let is_unknown =
            |id: &&PersonId| authenticator.template(id).is_none() && cohort.get(id).is_none();
        if let Some(unknown) = self.remove.iter().find(is_unknown) {
            return Err(Error::NotEnrolled(unknown.clone()));
        }

        // Every refresh is judged before anything changes, so the order of the ids has no effect.
        let progress = context.start("enrolling", cohort.len());
        let plans: Vec<(Action, Option<Template>)> = (cohort.ids(), cohort.values())
            .into_par_iter()
            .map(|(person, recording)| self.plan(authenticator, person, recording))
            .inspect(|_| progress.advance())
            .collect::<Result<_>>()?;
        if let Some(&(Action::Skipped { reason }, _)) = plans.first()
            && plans.iter().all(|(action, _)| matches!(action, Action::Skipped { .. }))
        {
            return Err(Error::NothingToEnrol(reason));
        }

        let mut people = Vec::new();
        for (person, (action, template)) in cohort.ids().iter().zip(plans) {
            if let Some(template) = template {
                authenticator.insert(person.clone(), template)?;
            }
            people.push(Change { person: person.clone(), action });
        }
        people.retain(|change| !self.remove.contains(&change.person));
        for person in &self.remove {
            authenticator.remove(person);
            people.push(Change { person: person.clone(), action: Action::Removed });
        }
        Ok(Enrolment {
            people,
            enrolled: authenticator.templates().len(),
            threshold: authenticator.threshold(),
        })
    }

    fn plan(
        &self,
        authenticator: &Authenticator,
        person: &PersonId,
        recording: &Recording,
    ) -> Result<(Action, Option<Template>)> {
        if !self.replace && authenticator.template(person).is_some() {
            let (refresh, template) = authenticator.refreshed(person.as_str(), recording)?;
            return Ok((Action::Refreshed(refresh), template));
        }
        match Template::new(recording, &authenticator.settings()) {
            Ok(template) => {
                let (span, hours) = (template.span(), template.hours());
                Ok((Action::Enrolled { from: span.start, until: span.end, hours }, Some(template)))
            }
            Err(Error::NothingToEnrol(reason)) => Ok((Action::Skipped { reason }, None)),
            Err(error) => Err(error),
        }
    }
}

/// Judges the latest window of each person in a cohort. Their ids play no part.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Verify {
    /// Who they all claim to be. By default everyone enrolled is searched.
    pub claim: Option<PersonId>,
    /// The greatest age of a window, and the time now; see [`Probe::no_older_than`].
    pub no_older_than: Option<(Interval, WallTime)>,
    /// The most scores to keep for each recording. By default everyone's.
    pub top: Option<NonZeroUsize>,
}

/// What [`Verify`] found.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Checks {
    /// One for each person of the cohort.
    pub results: Vec<Check>,
    /// The threshold of a claim, which decides each [`Candidate::accepted`].
    pub threshold: Threshold,
    /// The threshold that decides [`Check::identified`], if there was no claim.
    pub search_threshold: Option<Threshold>,
}

/// The outcome for one recording.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Check {
    /// Its id in the cohort.
    pub person: PersonId,
    /// The enrolled person who was found or accepted as its wearer.
    pub identified: Option<PersonId>,
    /// Why it could not be judged.
    pub undecided: Option<Undecided>,
    /// The claimed person or everyone enrolled, most alike first. Empty if undecided.
    pub scores: Vec<Candidate>,
}

impl Verify {
    /// Judges everyone's latest window.
    ///
    /// # Errors
    /// [`Error::NotEnrolled`] if the claimed person is not.
    pub fn run(&self, authenticator: &Authenticator, cohort: &Cohort<Recording>) -> Result<Checks> {
        self.run_with(authenticator, cohort, Context::default())
    }

    /// [`run`](Self::run) with an observer.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(
        &self,
        authenticator: &Authenticator,
        cohort: &Cohort<Recording>,
        context: Context<'_>,
    ) -> Result<Checks> {
        let progress = context.start("verifying", cohort.len());
        let results = (cohort.ids(), cohort.values())
            .into_par_iter()
            .map(|(person, recording)| {
                Ok(Check::new(person, self.search(authenticator, recording)?, self.top))
            })
            .inspect(|_| progress.advance())
            .collect::<Result<_>>()?;
        let search_threshold = self.claim.is_none().then(|| authenticator.search_threshold());
        Ok(Checks { results, threshold: authenticator.threshold(), search_threshold })
    }

    /// A claim is a search among one.
    fn search(&self, authenticator: &Authenticator, recording: &Recording) -> Result<Search> {
        let fresh = |(max_age, now)| Probe::no_older_than(recording, max_age, now);
        let probe = self.no_older_than.map_or(recording.into(), fresh);
        let Some(person) = &self.claim else { return Ok(authenticator.identify(probe)) };
        let only = |score, accepted| vec![Candidate { person: person.clone(), score, accepted }];
        Ok(match authenticator.verify(person, probe)? {
            Verdict::Accepted { score } => Search::Found(only(score, true)),
            Verdict::Rejected { score } => Search::Nobody(only(score, false)),
            Verdict::CannotTell(reason) => Search::CannotTell(reason),
        })
    }
}

impl Check {
    fn new(person: &PersonId, search: Search, top: Option<NonZeroUsize>) -> Self {
        let identified = search.person().cloned();
        let (mut scores, undecided) = match search {
            Search::Found(scores) | Search::Nobody(scores) => (scores, None),
            Search::CannotTell(reason) => (Vec::new(), Some(reason)),
        };
        if let Some(top) = top {
            scores.truncate(top.get());
            scores.shrink_to_fit();
        }
        Self { person: person.clone(), identified, undecided, scores }
    }
}
