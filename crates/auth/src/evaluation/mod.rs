//! The errors of an [`Authenticator`] on a cohort, measured as they would arise in use.
//!
//! People are enrolled up to the middle one of their windows that count, and probed with each
//! later one. Strangers are people whom the authenticator, its threshold included, has never seen.
//! Only scores count: a false claim gets no help from the check for replays.

mod findings;
mod participants;

use fitprint_core::{Cohort, Context, Estimate, Interval, Recording};
use fitprint_eval::{Attempt, Identification, Tally, Verification};
use rayon::prelude::*;

use self::participants::{Enrolled, Participant, Trial};
pub use self::{
    findings::{Errors, Findings, Later, OfLength},
    participants::Coverage,
};
use crate::{Authenticator, Error, Result, Settings};

/// Up to this many people are left out one by one to play the stranger, and more in as many groups.
const MOST_FOLDS: usize = 16;
/// The days since enrolment at which [`Findings::later`] starts another band.
const BANDS: [u32; 6] = [0, 3, 7, 14, 28, 56];
/// The length of the CMC curve.
const MOST_RANKS: usize = 20;

/// The settings of the measurement.
#[derive(Debug, Clone, PartialEq)]
pub struct Evaluation {
    /// The authenticator's settings.
    pub settings: Settings,
    /// Which windows count. By default those with a pulse if two people have enough of them, and
    /// otherwise those with steps.
    pub coverage: Option<Coverage>,
    /// The lengths of window to compare. By default 3, 7, 14, 24 and 72 hours.
    pub lengths: Vec<Interval>,
}

impl Default for Evaluation {
    fn default() -> Self {
        let lengths =
            [3, 7, 14, 24, 72].into_iter().filter_map(|hours| Interval::from_minutes(60 * hours));
        Self { settings: Settings::default(), coverage: None, lengths: lengths.collect() }
    }
}

impl Evaluation {
    /// Measures the errors.
    ///
    /// # Errors
    /// If a setting is out of range, or fewer than two people have enough windows.
    pub fn run(&self, cohort: &Cohort<Recording>) -> Result<Findings> {
        self.run_with(cohort, Context::default())
    }

    /// [`run`](Self::run) with an observer. Nothing is drawn at random.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(&self, cohort: &Cohort<Recording>, context: Context<'_>) -> Result<Findings> {
        self.settings.check()?;
        let choices =
            self.coverage.map_or(vec![Coverage::Pulse, Coverage::Steps], |only| vec![only]);
        let (coverage, people) = choices
            .into_iter()
            .map(|coverage| (coverage, Participant::all(cohort, coverage, self.settings.window)))
            .find(|(_, people)| people.len() >= 2)
            .ok_or(Error::TooFewProbes)?;

        let progress = context.start("probing later windows", self.lengths.len() + 1);
        let enrolled = Enrolled::new(&people, coverage, self.settings)?;
        let (verification, identification) =
            measure(enrolled.trials.iter(), enrolled.people.len())?;
        let (strangers_accepted, strangers_named) = strangers(&enrolled)?.unzip();
        progress.advance();

        let mut lengths = Vec::new();
        for &window in &self.lengths {
            let errors =
                match Enrolled::new(&people, coverage, Settings { window, ..self.settings }) {
                    Ok(other) => errors(other.trials.iter(), other.people.len()),
                    Err(Error::TooFewProbes) => None,
                    Err(error) => return Err(error),
                };
            lengths.extend(errors.map(|errors| OfLength { window, errors }));
            progress.advance();
        }

        let threshold = enrolled.authenticator.threshold();
        Ok(Findings {
            people: enrolled.people.clone(),
            coverage,
            window: self.settings.window,
            errors: Errors::of(&verification, &identification)?,
            false_non_match_at_1: verification.false_non_match_at(0.01),
            false_non_match_at_10: verification.false_non_match_at(0.1),
            failure_to_acquire: identification.failure_to_acquire()?,
            threshold,
            false_non_match: verification.false_non_match_rate(threshold.score),
            false_match: verification.false_match_rate(threshold.score),
            strangers_accepted,
            strangers_named,
            lengths,
            later: later(&enrolled),
            cumulative_match: identification
                .cumulative_match(enrolled.people.len().min(MOST_RANKS))?,
            det_curve: verification.roc().det_curve(),
        })
    }
}

/// A window that could not be judged fails as every claim, and is a miss at every rank.
fn measure<'a>(
    trials: impl Iterator<Item = &'a Trial>,
    people: usize,
) -> Result<(Verification, Identification)> {
    let (mut attempts, mut identification) = (Vec::new(), Identification::default());
    for Trial { wearer, judged, .. } in trials {
        let score = |claimed: usize| {
            judged.as_ref().map_or(f64::NEG_INFINITY, |(_, scores)| scores[claimed])
        };
        attempts.extend((0..people).map(|claimed| Attempt::new(*wearer, claimed, score(claimed))));
        match judged {
            Some((_, scores)) => identification.add(*wearer, scores, *wearer),
            None => identification.add_undecided(*wearer, people),
        }
    }
    Ok((Verification::new(attempts)?, identification))
}

/// `None` if there are no trials.
fn errors<'a>(trials: impl Iterator<Item = &'a Trial>, people: usize) -> Option<Errors> {
    let (verification, identification) = measure(trials, people).ok()?;
    Errors::of(&verification, &identification).ok()
}

fn later(enrolled: &Enrolled) -> Vec<Later> {
    let band = |(at, &from_day): (usize, &u32)| {
        let until_day = BANDS.get(at + 1).copied();
        let days = from_day..until_day.unwrap_or(u32::MAX);
        let trials = enrolled.trials.iter().filter(|trial| days.contains(&trial.days_later));
        Some(Later { from_day, until_day, errors: errors(trials, enrolled.people.len())? })
    };
    BANDS.iter().enumerate().filter_map(band).collect()
}

/// How often strangers' claims are accepted, and how often a search for one names somebody.
/// `None` for two people, of whom the one left would reject everyone.
fn strangers(enrolled: &Enrolled) -> Result<Option<(Estimate, Estimate)>> {
    let folds = enrolled.people.len().min(MOST_FOLDS);
    if folds < 3 {
        return Ok(None);
    }
    let without = |fold: usize| {
        let mut others = enrolled.authenticator.clone();
        enrolled
            .people
            .iter()
            .skip(fold)
            .step_by(folds)
            .for_each(|person| drop(others.remove(person)));
        let trials = enrolled.trials.iter().filter(|trial| trial.wearer % folds == fold);
        trials.map(|trial| (trial.wearer, intrusion(&others, trial))).collect::<Vec<_>>()
    };
    let intrusions: Vec<_> = (0..folds).into_par_iter().flat_map_iter(without).collect();
    let (mut accepted, mut named) = (Tally::default(), Tally::default());
    for (wearer, intrusion) in intrusions {
        accepted.add_trials(wearer, intrusion.accepted as f64, intrusion.claims);
        named.add(wearer, intrusion.is_named.into());
    }
    let settings = enrolled.authenticator.settings();
    Ok(Some((
        accepted.pooled(settings.false_match_rate)?,
        named.pooled(settings.false_identification_rate)?,
    )))
}

/// What one window of a stranger's achieves.
struct Intrusion {
    claims: usize,
    accepted: usize,
    is_named: bool,
}

fn intrusion(authenticator: &Authenticator, trial: &Trial) -> Intrusion {
    let scores =
        trial.judged.as_ref().map(|(window, _)| authenticator.scores(window)).unwrap_or_default();
    let reaching = |threshold: f64| scores.iter().filter(|&&score| score >= threshold).count();
    Intrusion {
        claims: authenticator.templates().len(),
        accepted: reaching(authenticator.threshold().score),
        is_named: reaching(authenticator.search_threshold().score) > 0,
    }
}
