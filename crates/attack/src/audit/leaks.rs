//! What gives people away: the attacker who knows all earlier days, with parts of the data withheld.

use std::{collections::BTreeMap, fmt};

use fitprint_core::{Channel, Context, Estimate, Interval};
use fitprint_eval::{Rank, Tally};
use fitprint_features::{DayFeatures, Featuriser, Part};
use fitprint_models_classic::TemplateMatcher;
use rayon::prelude::*;
use serde::Serialize;

use super::{case::Case, lineup::Lineup};
use crate::{Result, link};

/// A kind of evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Distance over steps, which the tracker takes from the wearer's height.
    Stride,
    /// The calories of rest, which it takes from their weight, height, age and gender.
    RestingCalories,
    /// Both of those.
    Constants,
    /// What the wearer did, and their pulse and sleep.
    Behaviour,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stride => "stride",
            Self::RestingCalories => "resting calories",
            Self::Constants => "both tracker constants",
            Self::Behaviour => "behaviour",
        })
    }
}

/// The risk for a single later day when the attacker sees only part of the data.
///
/// The attacker goes without its forest here, so these lie a little under the audit's own figures.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Leaks {
    /// What does most to give people away: behaviour, or the constants that beat chance.
    pub causes: Vec<Source>,
    /// With one kind of evidence.
    pub by_source: BTreeMap<Source, Estimate>,
    /// With one channel. The sleep stages count as one, under the first of them.
    pub by_channel: BTreeMap<Channel, Estimate>,
    /// With every channel, at a resolution.
    pub by_resolution: BTreeMap<Interval, Estimate>,
    /// With everything, in a random part of the cohort that has so many people.
    pub by_cohort_size: BTreeMap<usize, Estimate>,
}

#[derive(Clone, Copy)]
enum Slot {
    Source(Source),
    Channel(Channel),
    Resolution(Interval),
}

impl Leaks {
    /// Adds what a case shows, keeping the greater risk where another grid has shown one.
    pub(super) fn add(&mut self, case: &Case<'_>, context: Context<'_>) -> Result<()> {
        let lineup = Lineup::of_true_days(case, context.seed());
        if !lineup.is_usable() {
            return Ok(());
        }
        let matcher = TemplateMatcher { forest: None, calibrate: false, ..link::matcher() };
        let parts = parts(&case.features);
        let progress = context.start("finding what leaks", parts.len());
        let answer = |(_, features): &(Slot, DayFeatures)| {
            let answers =
                lineup.answer(&lineup.tables(features)?, usize::MAX, &matcher, context)?;
            progress.advance();
            let ranks =
                if *features == case.features { lineup.ranks(&answers) } else { Vec::new() };
            Ok((lineup.by_day(&answers), ranks))
        };
        // Two at a time, since each holds a table of the whole cohort.
        for pair in parts.chunks(2) {
            let results: Vec<_> = pair.par_iter().map(answer).collect::<Result<_>>()?;
            for (&(slot, _), (tally, ranks)) in pair.iter().zip(results) {
                let risk = tally.averaged(case.chance())?;
                match slot {
                    Slot::Source(source) => keep_worse(&mut self.by_source, source, risk),
                    Slot::Channel(channel) => keep_worse(&mut self.by_channel, channel, risk),
                    Slot::Resolution(interval) => {
                        keep_worse(&mut self.by_resolution, interval, risk);
                    }
                }
                self.add_cohort_sizes(&ranks, case.original.rows.len())?;
            }
        }
        self.causes = self.find_causes();
        Ok(())
    }

    fn add_cohort_sizes(&mut self, ranks: &[(usize, Option<Rank>)], people: usize) -> Result<()> {
        // Someone whom the matcher did not look at is known only to rank below those it did.
        let least = if ranks.iter().any(|(_, rank)| rank.is_none()) { people / 20 } else { 2 };
        let round =
            [1, 10, 100, 1_000, 10_000].into_iter().flat_map(|ten| [2 * ten, 5 * ten, 10 * ten]);
        let sizes = round.filter(|size| (least..people).contains(size)).chain([people]);
        for size in sizes.filter(|_| !ranks.is_empty()) {
            let credit =
                |rank: Option<Rank>| rank.map_or(0.0, |rank| wins_among(rank, size, people));
            let tally: Tally = ranks.iter().map(|&(person, rank)| (person, credit(rank))).collect();
            keep_worse(&mut self.by_cohort_size, size, tally.averaged((size as f64).recip())?);
        }
        Ok(())
    }

    fn find_causes(&self) -> Vec<Source> {
        let risk = |source| self.by_source.get(&source).filter(|risk| risk.low > 1.5 * risk.chance);
        let value = |source| risk(source).map_or(0.0, |risk| risk.value);
        let constants = [Source::Stride, Source::RestingCalories];
        let together = constants.into_iter().map(value).fold(value(Source::Constants), f64::max);
        let leading: &[Source] =
            if together >= value(Source::Behaviour) { &constants } else { &[Source::Behaviour] };
        leading.iter().copied().filter(|&source| risk(source).is_some()).collect()
    }
}

fn keep_worse<K: Ord>(risks: &mut BTreeMap<K, Estimate>, key: K, risk: Estimate) {
    let held = risks.entry(key).or_insert(risk);
    if risk.value > held.value {
        *held = risk;
    }
}

/// The chance of coming first among `size` of the `people`, given one's rank among them all.
fn wins_among(rank: Rank, size: usize, people: usize) -> f64 {
    // The chance that one more better candidate is not drawn, after `above` were not.
    let undrawn = |above: usize| {
        (people - size).saturating_sub(above) as f64 / (people - 1 - above).max(1) as f64
    };
    let first: f64 = (0..rank.above).map(undrawn).product();
    let ties = (rank.above..rank.above + rank.tied).scan(first, |chance, above| {
        *chance *= undrawn(above);
        Some(*chance)
    });
    (first + ties.sum::<f64>()) / (rank.tied + 1) as f64
}

/// The parts of the data to try alone.
fn parts(all: &DayFeatures) -> Vec<(Slot, DayFeatures)> {
    use Channel::{Calories, Distance, Steps};
    let keep = |keep: &dyn Fn(Channel) -> bool| {
        DayFeatures::finest(all.channels.iter().map(|(&c, &i)| (c, i)).filter(|&(c, _)| keep(c)))
    };
    let has = |channel| all.channels.contains_key(&channel);
    let mut parts = vec![
        (
            Slot::Source(Source::Stride),
            keep(&|c| matches!(c, Steps | Distance)).only(Part::Constants),
        ),
        (
            Slot::Source(Source::RestingCalories),
            keep(&|c| matches!(c, Steps | Calories)).only(Part::Constants),
        ),
        (Slot::Source(Source::Behaviour), all.clone().only(Part::Behaviour)),
    ];
    if [Steps, Distance, Calories].into_iter().all(has) {
        parts.push((Slot::Source(Source::Constants), all.clone().only(Part::Constants)));
    }
    let first_sleep = Channel::SLEEP.into_iter().find(|&stage| has(stage));
    for &channel in all.channels.keys().filter(|&&c| !c.is_sleep() || Some(c) == first_sleep) {
        parts.push((
            Slot::Channel(channel),
            keep(&|c| c == channel || c.is_sleep() && channel.is_sleep()),
        ));
    }
    let own = all.channels.values().min().copied().unwrap_or(Interval::DAY);
    let coarser = [1, 6, 24].into_iter().filter_map(|hours| Interval::from_minutes(60 * hours));
    for interval in [own].into_iter().chain(coarser.filter(|&it| own.count_in(it) > Some(1))) {
        parts.push((
            Slot::Resolution(interval),
            DayFeatures::new(interval, all.channels.keys().copied()),
        ));
    }
    parts.retain(|(_, part)| part.names().iter().any(|name| name != DayFeatures::WEEKEND));
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_smaller_cohort_may_lack_those_who_ranked_higher() {
        // Second of five: the one better rival is in a cohort of three half of the time.
        assert_eq!(
            [5, 3, 2].map(|size| wins_among(Rank { above: 1, tied: 0 }, size, 5)),
            [0.0, 0.5, 0.75]
        );
        // All five tie.
        assert_eq!([5, 2].map(|size| wins_among(Rank { above: 0, tied: 4 }, size, 5)), [0.2, 0.5]);
    }
}
