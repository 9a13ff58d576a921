//! The attackers who learn what people's days look like.

use fitprint_core::Context;
use fitprint_models_classic::TemplateMatcher;
use rayon::prelude::*;

use super::lineup::{Answers, Lineup};
use super::{Attacker, Unit, case::Case, exposure::Record};
use crate::Result;

const KNOWING: [(Attacker, usize); 4] = [
    (Attacker::AllEarlierDays, usize::MAX),
    (Attacker::SevenDays, 7),
    (Attacker::ThreeDays, 3),
    (Attacker::OneDay, 1),
];

pub(super) const NO_REAL_IDS: &str = "the key gives no released id a real person";
const TOO_FEW: &str = "it needs two people, and someone with an earlier and a later day";

/// The attackers who hold true earlier days.
pub(super) fn attack(
    case: &Case<'_>,
    matcher: &TemplateMatcher,
    record: &mut Record,
    context: Context<'_>,
) -> Result<()> {
    let lineup = Lineup::of_true_days(case, context.seed());
    if !lineup.is_usable() {
        let reason = if case.has_real_ids() { TOO_FEW } else { NO_REAL_IDS };
        KNOWING.iter().for_each(|&(attacker, _)| record.skip(attacker, reason));
        record.skip(Attacker::Searching, reason);
        return Ok(());
    }
    let (able, unable): (Vec<_>, Vec<_>) = KNOWING
        .into_iter()
        .partition(|&(who, days)| who == Attacker::AllEarlierDays || days <= lineup.most_known());
    unable
        .iter()
        .for_each(|&(attacker, _)| record.skip(attacker, "nobody has that many earlier days"));

    let tables = lineup.tables(&case.features)?;
    let answer = |&(_, days): &(_, usize)| lineup.answer(&tables, days, matcher, context);
    let answers: Vec<Answers> = able.par_iter().map(answer).collect::<Result<_>>()?;
    for (&(attacker, _), answers) in able.iter().zip(&answers) {
        add(attacker, case, &lineup, answers, record)?;
    }
    if lineup.is_complete {
        record.add(case.attack(
            Attacker::Searching,
            Unit::Day,
            &lineup.by_search(case, &answers[0]),
        )?);
    } else {
        record.skip(Attacker::Searching, "it must score every released day, and days were sampled");
    }
    Ok(())
}

/// The attacker who learns from the release itself, and so adapts to any defence.
pub(super) fn retrain(
    case: &Case<'_>,
    matcher: &TemplateMatcher,
    record: &mut Record,
    context: Context<'_>,
) -> Result<()> {
    let lineup = Lineup::of_released_days(case, context.seed());
    if !lineup.is_usable() {
        record.skip(Attacker::Retrained, if case.has_real_ids() { TOO_FEW } else { NO_REAL_IDS });
        return Ok(());
    }
    let answers = lineup.answer(&lineup.tables(&case.features)?, usize::MAX, matcher, context)?;
    add(Attacker::Retrained, case, &lineup, &answers, record)
}

fn add(
    attacker: Attacker,
    case: &Case<'_>,
    lineup: &Lineup<'_>,
    answers: &Answers,
    record: &mut Record,
) -> Result<()> {
    record.add(case.attack(attacker, Unit::Id, &lineup.by_id(answers))?);
    record.add(case.attack(attacker, Unit::Day, &lineup.by_day(answers))?);
    Ok(())
}
