//! The search for the most useful release that meets the limits.

mod candidates;
mod outcome;
mod proving;

use fitprint_attack::audit::{Audit, Exposure, Subject, default_limit, is_within};
use fitprint_core::{Cohort, Context, Error as CoreError, Estimate, Series, stats};
use fitprint_models_classic::TemplateMatcher;
use serde::Serialize;

pub use self::outcome::{Chosen, Judgement, Limits, Protection, Status, Trial};
use self::proving::{Half, Proving};
use crate::{Defence, Error, Randomness, Result, Utility, days::Days, utility::Summary};

/// Tries defences, attacks each, and makes the most useful release that meets the limits.
///
/// The search sees the earlier half of each person's days. Its favourite must then meet the limits
/// on the later half, and the release that is made of all the days must pass an audit of its own.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Protect {
    /// The audit that judges, with the risk limit.
    #[serde(flatten)]
    pub audit: Audit,
    /// The greatest AUC allowed for telling whether a day is in the release: 0.6.
    pub max_day_membership: f64,
    /// How many draws a random defence is judged on: 3.
    pub draws: usize,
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
        let days = Days::of(cohort)?;
        let risk = self.audit.max_risk.unwrap_or(default_limit(days.worn().by_id().count()));
        let limits = Limits { risk, day_membership: self.max_day_membership };
        let search = Search { settings: self, cohort, days, limits, context };

        let mut tried = search.try_all()?;
        let mut passed: Vec<&mut Trial> =
            tried.iter_mut().filter(|trial| trial.status == Status::LessUseful).collect();
        passed.sort_by(|a, b| b.utility.unwrap_or(0.0).total_cmp(&a.utility.unwrap_or(0.0)));
        let mut chosen = None;
        for trial in passed {
            chosen = usable(search.confirm(&trial.defence))?.ok().flatten();
            trial.status = if chosen.is_some() { Status::Chosen } else { Status::NotConfirmed };
            if chosen.is_some() {
                break;
            }
        }
        Ok(Protection { limits, chosen, tried })
    }

    fn check(&self) -> Result<()> {
        self.audit.check()?;
        let in_range = (0.5..=1.0).contains(&self.max_day_membership);
        CoreError::check_setting(in_range, "max_day_membership", "from 0.5 to 1")?;
        CoreError::check_setting(self.draws > 0, "draws", "at least 1")?;
        Ok(self.defences.iter().flat_map(|it| &it.transforms).try_for_each(|it| it.check())?)
    }

    /// A lighter audit, for ranking many defences. The chosen one faces the full one.
    fn screening(&self) -> Audit {
        let Audit { max_risk, targets, days, ref matcher } = self.audit;
        let matcher = TemplateMatcher { forest: None, calibrate: false, ..matcher.clone() };
        Audit { max_risk, targets: targets.div_ceil(2), days: days.div_ceil(4), matcher }
    }
}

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

struct Search<'a> {
    settings: &'a Protect,
    cohort: &'a Cohort<Series>,
    days: Days,
    limits: Limits,
    context: Context<'a>,
}

impl Search<'_> {
    fn half(&self, half: Half) -> Result<Proving<'_>> {
        Proving::without_days(&self.days, self.cohort.ids(), half, self.context.seed())
    }

    /// Those that meet the limits are left as [`Status::LessUseful`].
    fn try_all(&self) -> Result<Vec<Trial>> {
        let mut defences = self.settings.defences.clone();
        if defences.is_empty() {
            defences = candidates::standard(&self.days, self.limits.risk);
        }
        let (earlier, audit) = (self.half(Half::Earlier)?, self.settings.screening());
        let progress = self.context.start("trying defences", defences.len());
        let trial = |defence: Defence| {
            let result = usable(self.judge(&defence, &earlier, &audit))?;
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
        defences.into_iter().map(trial).collect()
    }

    /// A defence's judgement and utility over its draws.
    fn judge(
        &self,
        defence: &Defence,
        on: &Proving<'_>,
        audit: &Audit,
    ) -> Result<(Option<Judgement>, f64)> {
        let planned = if defence.is_random() { self.settings.draws } else { 1 };
        let (mut draws, mut utilities) = (Vec::new(), Vec::new());
        for draw in 0..planned {
            let (release, exposure) = on.attack(defence, audit, self.context.derive(draw))?;
            utilities.push(Utility::beside(&on.summary, &release.cohort)?.score);
            draws.push(exposure);
            // Further draws could no longer bring the mean under the limit.
            let sum: f64 = draws.iter().filter_map(Exposure::risk).map(|risk| risk.value).sum();
            if !is_within(sum / planned as f64, self.limits.risk) {
                break;
            }
        }
        Ok((Judgement::of(&draws), stats::mean(&utilities)))
    }

    /// The release, if the defence meets the limits on the later days and on all of them.
    fn confirm(&self, defence: &Defence) -> Result<Option<Chosen>> {
        let Protect { audit, randomness, .. } = self.settings;
        let passing =
            |judged: Option<Judgement>| judged.filter(|it| it.failure(self.limits).is_none());
        let progress = self.context.start("confirming", 3);
        let Some(confirmation) = passing(self.judge(defence, &self.half(Half::Later)?, audit)?.0)
        else {
            return Ok(None);
        };
        progress.advance();

        let release =
            defence.release(self.days.clone(), self.cohort.ids(), &mut randomness.generator()?)?;
        let exposure =
            audit.exposure(Subject::release(self.cohort, &release), self.context.quiet())?;
        if passing(Judgement::of(std::slice::from_ref(&exposure))).is_none() {
            return Ok(None);
        }
        progress.advance();

        Ok(Some(Chosen {
            defence: defence.clone(),
            description: defence.describe(),
            synthetic: defence.is_synthetic(),
            epsilon: defence.epsilon(self.cohort),
            person_membership: usable(self.person_membership(defence))?.ok().flatten(),
            utility: Utility::beside(&Summary::of(&self.days), &release.cohort)?,
            confirmation,
            exposure,
            release,
        }))
    }

    fn person_membership(&self, defence: &Defence) -> Result<Option<Estimate>> {
        let audit = self.settings.screening();
        let draw = |draw| {
            let context = self.context.derive(draw);
            let on = Proving::without_people(&self.days, self.cohort.ids(), context.seed())?;
            Ok(on.attack(defence, &audit, context)?.1.membership.person)
        };
        let draws: Vec<_> = (0..self.settings.draws).map(draw).collect::<Result<_>>()?;
        Ok(outcome::mean(draws.into_iter()))
    }
}
