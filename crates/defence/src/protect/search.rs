//! Tries each defence, and confirms the most useful one that passes.

use fitprint_attack::audit::{Audit, Exposure, Release, Subject, default_limit, is_within};
use fitprint_core::{Cohort, Context, Error as CoreError, Estimate, Series, stats};
use fitprint_models_classic::TemplateMatcher;
use rayon::prelude::*;

use super::outcome::{self, Chosen, Judgement, Limits, Protection, Status, Trial};
use super::proving::{self, Half, Proving};
use super::{Protect, candidates};
use crate::{Defence, Error, Result, Utility, days::Days};

/// Membership is judged on about this many held-out days or people, over as many draws as it takes...
const HELD_OUT_DAYS: usize = 600;
const HELD_OUT_PEOPLE: usize = 60;
/// ...up to this many.
const MOST_DRAWS: usize = 12;

/// Separates a defence that does not suit the data, with the reason, from a failure.
fn usable<T>(result: Result<T>) -> Result<Result<T, String>> {
    match result {
        Err(
            unsuited @ (Error::Core(CoreError::TooFew { .. })
            | Error::Uneven { .. }
            | Error::TooFine(_)),
        ) => Ok(Err(unsuited.to_string())),
        other => other.map(Ok),
    }
}

pub(super) struct Search<'a> {
    settings: &'a Protect,
    cohort: &'a Cohort<Series>,
    days: Days,
    /// The days that defences are tried on.
    sample: Days,
    limits: Limits,
    context: Context<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        settings: &'a Protect,
        cohort: &'a Cohort<Series>,
        context: Context<'a>,
    ) -> Result<Self> {
        let days = Days::of(cohort)?;
        let worn = days.by_id().filter(|rows| days.rows[rows.clone()].iter().any(|day| day.worn));
        let risk = settings.audit.max_risk.unwrap_or(default_limit(worn.count()));
        let limits = Limits { risk, day_membership: settings.max_day_membership };
        let people = settings.search_people.max((20.0 / risk) as usize);
        let sample = proving::sample(&days, people, context.seed());
        Ok(Self { settings, cohort, days, sample, limits, context })
    }

    pub(super) fn run(&self) -> Result<Protection> {
        let mut tried = self.try_all()?;
        let mut passed: Vec<&mut Trial> =
            tried.iter_mut().filter(|trial| trial.status == Status::LessUseful).collect();
        passed.sort_by(|a, b| b.utility.unwrap_or(0.0).total_cmp(&a.utility.unwrap_or(0.0)));
        let mut chosen = None;
        for trial in passed {
            chosen = usable(self.confirm(&trial.defence))?.ok().flatten();
            trial.status = if chosen.is_some() { Status::Chosen } else { Status::NotConfirmed };
            if chosen.is_some() {
                break;
            }
        }
        Ok(Protection { limits: self.limits, chosen, tried })
    }

    /// A lighter audit, for ranking many defences. The chosen one faces the full one.
    fn screening(&self) -> Audit {
        let Audit { max_risk, targets, days, ref matcher } = self.settings.audit;
        let matcher = TemplateMatcher { forest: None, calibrate: false, ..matcher.clone() };
        Audit { max_risk, targets: targets.div_ceil(2), days: days.div_ceil(4), matcher }
    }

    /// How many draws give `wanted` held-out records, when one gives `each`.
    fn draws(&self, each: usize, wanted: usize) -> usize {
        (wanted / each.max(1)).min(MOST_DRAWS).max(self.settings.draws)
    }

    /// Those that meet the limits are left as [`Status::LessUseful`].
    fn try_all(&self) -> Result<Vec<Trial>> {
        let mut defences = self.settings.defences.clone();
        if defences.is_empty() {
            defences = candidates::standard(&self.days, self.limits.risk);
        }
        let audit = self.screening();
        let progress = self.context.start("trying defences", defences.len());
        let trial = |defence: Defence| {
            let result = usable(self.judge(&defence, Half::Earlier, &audit))?;
            progress.advance();
            let (judgement, utility, status) = match result {
                Ok((Some(judgement), utility)) => {
                    let status = judgement.failure(self.limits).unwrap_or(Status::LessUseful);
                    (Some(judgement), Some(utility), status)
                }
                Ok((None, _)) => (None, None, Status::Inconclusive),
                Err(reason) => (None, None, Status::Unusable(reason)),
            };
            Ok(Trial { defence, judgement, utility, status })
        };
        defences.into_par_iter().map(trial).collect()
    }

    /// A defence's judgement and utility over its draws.
    fn judge(
        &self,
        defence: &Defence,
        half: Half,
        audit: &Audit,
    ) -> Result<(Option<Judgement>, f64)> {
        // A quarter of a half is held out.
        let planned = self.draws(self.sample.rows.len() / 8, HELD_OUT_DAYS);
        let (mut draws, mut utilities) = (Vec::new(), Vec::new());
        for context in (0..planned).map(|draw| self.context.derive(draw)) {
            let on = Proving::without_days(&self.sample, self.cohort.ids(), half, context.seed())?;
            let (exposure, utility) = on.attack(defence, audit, context)?;
            utilities.push(utility);
            draws.push(exposure);
            // Further draws could no longer bring the mean under the limit, or would change little.
            let sum: f64 = draws.iter().filter_map(Exposure::risk).map(|risk| risk.value).sum();
            let pooled_over = if defence.is_random() { planned } else { draws.len() };
            if !is_within(sum / pooled_over as f64, self.limits.risk) {
                break;
            }
        }
        Ok((Judgement::of(&draws), stats::mean(&utilities)))
    }

    /// The release, if the defence meets the limits on the later days and on all of them.
    fn confirm(&self, defence: &Defence) -> Result<Option<Chosen>> {
        let progress = self.context.start("confirming", 3);
        let judgement = self.judge(defence, Half::Later, &self.settings.audit)?.0;
        let Some(confirmation) = judgement.filter(|it| self.passes(it)) else {
            return Ok(None);
        };
        progress.advance();

        let Some((release, exposure)) = self.final_release(defence)? else { return Ok(None) };
        progress.advance();

        Ok(Some(Chosen {
            defence: defence.clone(),
            description: defence.describe(),
            synthetic: defence.is_synthetic(),
            epsilon: defence.epsilon(self.cohort),
            person_membership: usable(self.person_membership(defence))?.ok().flatten(),
            utility: Utility::between(&self.days, &Days::of(&release.cohort)?),
            confirmation,
            exposure,
            release,
        }))
    }

    fn passes(&self, judgement: &Judgement) -> bool {
        judgement.failure(self.limits).is_none()
    }

    /// A release of all the days that passes its own audit. An unlucky draw is drawn again.
    fn final_release(&self, defence: &Defence) -> Result<Option<(Release, Exposure)>> {
        let Protect { audit, randomness, draws, .. } = self.settings;
        let mut generator = randomness.generator()?;
        for _ in 0..if defence.is_random() { *draws } else { 1 } {
            let release = defence.release(self.days.clone(), self.cohort.ids(), &mut generator)?;
            let subject = Subject::release(self.cohort, &release);
            let exposure = audit.exposure(subject, self.context.quiet())?;
            if Judgement::of(std::slice::from_ref(&exposure)).is_some_and(|it| self.passes(&it)) {
                return Ok(Some((release, exposure)));
            }
        }
        Ok(None)
    }

    fn person_membership(&self, defence: &Defence) -> Result<Option<Estimate>> {
        let audit = self.screening();
        let draw = |draw| {
            let context = self.context.derive(draw);
            let on = Proving::without_people(&self.sample, self.cohort.ids(), context.seed())?;
            Ok(on.attack(defence, &audit, context)?.0.membership.person)
        };
        let draws: Vec<_> = (0..self.draws(self.sample.by_id().count() / 3, HELD_OUT_PEOPLE))
            .map(draw)
            .collect::<Result<_>>()?;
        Ok(outcome::mean(draws.into_iter()))
    }
}
