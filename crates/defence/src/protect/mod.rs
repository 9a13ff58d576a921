//! The search for the most useful release that meets the limits.

mod candidates;
mod outcome;
mod proving;

use fitprint_attack::audit::{Audit, Exposure, Release, Subject, default_limit, is_within};
use fitprint_core::{Cohort, Context, Error as CoreError, Estimate, Series, stats};
use fitprint_models_classic::TemplateMatcher;
use rand::seq::IteratorRandom;
use serde::Serialize;

pub use self::outcome::{Chosen, Judgement, Limits, Protection, Status, Trial};
use self::proving::{Half, Proving};
use crate::{Defence, Error, Randomness, Result, Utility, days::Days};

/// Membership is judged on about this many held-out days or people, over as many draws as it takes...
const HELD_OUT_DAYS: usize = 600;
const HELD_OUT_PEOPLE: usize = 60;
/// ...up to this many.
const MOST_DRAWS: usize = 12;

/// Tries defences, attacks each, and makes the most useful release that meets the limits.
///
/// The search sees the earlier half of each person's days. Its favourite must then meet the limits
/// on the later half, and the release that is made of all the days must pass an audit of its own.
/// In a large cohort, the first two steps use a sample of the people. That errs toward caution,
/// since the fewer they are, the easier they are to find.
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
        let days = Days::of(cohort)?;
        let risk = self.audit.max_risk.unwrap_or(default_limit(days.worn().by_id().count()));
        let limits = Limits { risk, day_membership: self.max_day_membership };
        let people = self.search_people.max((20.0 / risk) as usize);
        let mut ids =
            days.by_id().sample(&mut context.seed().generator(), people.min(cohort.len()));
        ids.sort_unstable_by_key(|rows| rows.start);
        let sample = days.select(&Vec::from_iter(ids.into_iter().flatten()));
        let search = Search { settings: self, cohort, days, sample, limits, context };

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
        CoreError::check_setting(self.search_people > 0, "search_people", "at least 1")?;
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
    /// The days of the people that defences are tried on.
    sample: Days,
    limits: Limits,
    context: Context<'a>,
}

impl Search<'_> {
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
        let audit = self.settings.screening();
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
        defences.into_iter().map(trial).collect()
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
        let audit = self.settings.screening();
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
