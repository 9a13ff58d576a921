//! The parts of a page that say who can be found. Both reports have them.

use fitprint_attack::audit::{Attacker, Exposure, Scope, Unit};
use fitprint_core::Estimate;

use super::{Block, Figure, capitalised, listed, words};
use crate::chart::{Axis, Bars, Chart, Guide, Value};
use crate::{TextTable, percent};

/// What passing does not mean.
pub(crate) const NOT_A_PROOF: &str = "That these attacks failed does not make the data safe from \
    all. Someone with other knowledge or a better method may do better, and the data may still \
    be personal data in law.";

pub(crate) const RISK: &str = "The chance that the record which an attacker picks is the \
    target's, averaged over people, for the strongest attacker and the worse of two units: a whole \
    id, or a single day. Ties share the credit, and an average of k people earns 1/k. A released \
    day or id that is a near copy of a true one counts as that person's, whatever the key says. The \
    95% intervals resample people.";

/// `93.5% (90.1-96.0%)`.
pub(crate) fn with_interval(rate: Estimate) -> String {
    format!("{} ({:.1}-{})", percent(rate.value), 100.0 * rate.low, percent(rate.high))
}

/// The figure for a test of membership.
pub(crate) fn membership(name: &'static str, auc: Option<Estimate>) -> Figure {
    let Some(Estimate { value, low, high, .. }) = auc else {
        return Figure { name, value: "-".into(), note: "could not be measured".into() };
    };
    Figure {
        name,
        value: format!("{value:.2}"),
        note: format!("AUC, {low:.2}-{high:.2}; guessing is 0.5"),
    }
}

/// The risk and the worst-off person, if any attack ran.
pub(crate) fn risk_figures(exposure: &Exposure) -> Vec<Figure> {
    let risk = exposure.risk().map(|risk| {
        let [low, high, chance, limit] =
            [risk.low, risk.high, risk.chance, exposure.limit].map(percent);
        let note = format!("{low} to {high}; chance {chance}, limit {limit}");
        Figure { name: "Risk", value: percent(risk.value), note }
    });
    let worst = exposure.worst_off.map(|risk| Figure {
        name: "Worst-off person",
        value: percent(risk),
        note: "under any attack; a lucky guess counts too".into(),
    });
    risk.into_iter().chain(worst).collect()
}

fn attackers(exposure: &Exposure) -> Vec<Attacker> {
    let mut attackers: Vec<Attacker> = exposure.attacks.iter().map(|it| it.attacker).collect();
    attackers.dedup();
    attackers
}

/// Each attacker's risk on each unit.
pub(crate) fn table(exposure: &Exposure) -> TextTable {
    let row = |attacker: Attacker| {
        let cell = |unit| exposure.risk_of(attacker, unit).map_or("-".into(), with_interval);
        [attacker.to_string(), cell(Unit::Id), cell(Unit::Day)]
    };
    TextTable::new(["Attacker", "Risk for a whole id", "Risk for a single day"])
        .rows(attackers(exposure).into_iter().map(row))
}

/// The attacks that did not run.
pub(crate) fn skipped(exposure: &Exposure) -> TextTable {
    TextTable::new(["Not run", "Why"])
        .rows(exposure.skipped.iter().map(|it| [&it.attack, &it.reason]))
}

/// A chart and a table of the attacks, with what each attacker is assumed to know.
pub(crate) fn attacks(exposure: &Exposure) -> Vec<Block> {
    let (attackers, mut blocks) = (attackers(exposure), Vec::new());
    if let Some(risk) = exposure.risk() {
        let names = attackers.iter().map(Attacker::to_string);
        let bars = Bars::new("How often each attacker picks right", Axis::rate("Risk"), names)
            .guide(Guide::new("chance", risk.chance))
            .guide(Guide::new("limit", exposure.limit));
        let bars = [Unit::Id, Unit::Day].into_iter().fold(bars, |bars, unit| {
            let risk =
                |&attacker| exposure.risk_of(attacker, unit).map_or(f64::NAN.into(), Value::from);
            bars.set(capitalised(unit), attackers.iter().map(risk))
        });
        blocks.extend([
            Block::Charts(vec![bars.draw()]),
            Block::list(attackers.iter().map(|attacker| (attacker, attacker.assumptions()))),
            Block::Table(table(exposure)),
        ]);
    }
    blocks.extend((!exposure.skipped.is_empty()).then(|| Block::Table(skipped(exposure))));
    blocks
}

/// What was attacked, in sentences.
pub(crate) fn scope(scope: &Scope) -> String {
    let Scope { people, days, targets, ids, synthetic_ids, released_days, .. } = *scope;
    let mut text = format!("People: {people}, with {days} days on which a tracker was worn.");
    if scope.finished_release {
        text += &format!(" Released ids: {ids}, with {released_days} such days.");
    }
    if synthetic_ids > 0 {
        text += &format!(" The key gives {synthetic_ids} of the ids no real person.");
    }
    if targets < people {
        text += &format!(" {targets} of the people were attacked, each among all {people}.");
    }
    let channels =
        scope.channels.iter().map(|(&channel, every)| format!("{} every {every}", words(channel)));
    text + &format!(" Compared: {}.", listed(channels))
}
