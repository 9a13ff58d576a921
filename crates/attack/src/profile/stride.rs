//! The walking stride: the ratio of distance to steps that keeps coming back.
//!
//! Running and GPS move some hours off it, in either direction, and leave the rest within a
//! millimetre. A phone or a watch that models each step leaves a smooth hump and no such spike.

use fitprint_core::stats;

use super::{
    clue::{Constant, Sign},
    cluster::{count_near, densest, surprise},
    ledger::{Entry, Ledger},
};

/// With fewer steps than these, rounding blurs the ratio of an hour or a day.
const STEPS_AN_HOUR: f64 = 300.0;
const STEPS_A_DAY: f64 = 1_000.0;

/// The strides of people from 125 to 220 cm, in metres.
const POSSIBLE: std::ops::Range<f64> = 0.516..0.913;

/// The width of the spike, as a share of the stride.
const SPIKE: f64 = 0.003;

/// The deviation of a typed height from a measured one, as a share.
const SPREAD: f64 = 0.0045;

/// What is lost on average to rounding each minute's distance down, in metres a step.
const ROUNDING: f64 = 0.001;

/// The [`surprise`] at which a spike is probably the stride, and at which luck is ruled out.
/// Two ratios that agree, with none near them, reach the first; four reach the second.
const LIKELY: f64 = 4.5;
const CERTAIN: f64 = 9.0;

pub(super) fn read(ledger: &Ledger) -> Sign {
    let (hourly, daily) = (ratios(&ledger.hours, STEPS_AN_HOUR), ratios(&ledger.days, STEPS_A_DAY));
    let constant = |ratios: &[f64], lost: f64, spread| Constant {
        value: stats::quantile(ratios, 0.5) + lost,
        spread,
    };
    let loose = |ratios| Sign::Loose(constant(densest(ratios, 10.0 * SPIKE), ROUNDING, 0.025));
    // Most of anyone's hours are plain walking, but a keen runner has few such days.
    let spikes = [(&hourly, 0.4), (&daily, 0.1)]
        .map(|(all, least_share)| Spike::of(all).filter(|it| it.share >= least_share));
    let above = |least: f64| spikes.iter().flatten().filter(move |it| it.surprise > least);

    let sign = if let Some(spike) = above(CERTAIN).find(|it| it.is_unrounded()) {
        Sign::Unrounded(constant(spike.ratios, 0.0, SPREAD))
    } else if let Some(spike) = above(CERTAIN).next() {
        Sign::Sharp(constant(spike.ratios, ROUNDING, SPREAD))
    } else if let Some(spike) = above(LIKELY).next() {
        Sign::Unproven(constant(spike.ratios, ROUNDING, SPREAD))
    } else if daily.len() >= 3 {
        loose(&daily)
    } else if hourly.len() >= 5 {
        loose(&hourly)
    } else if ledger.days.iter().any(|day| day.steps > 0.0 && day.metres > 0.0) {
        Sign::TooFew
    } else {
        Sign::Missing
    };
    sign.within(&POSSIBLE)
}

/// Metres a step, ascending. Equal entries count once, as filling a gap copies them.
fn ratios(entries: &[Entry], least_steps: f64) -> Vec<f64> {
    let walked = entries.iter().filter(|entry| entry.steps >= least_steps && entry.metres > 0.0);
    let mut walked = Vec::from_iter(walked.map(|entry| (entry.metres / entry.steps, entry.steps)));
    walked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    walked.dedup();
    walked.into_iter().map(|(ratio, _)| ratio).collect()
}

/// The ratios that agree best.
#[derive(Clone, Copy)]
struct Spike<'a> {
    ratios: &'a [f64],
    /// Their share of all ratios.
    share: f64,
    /// How unlikely so many are, if the ratios around them are spread evenly.
    surprise: f64,
}

impl<'a> Spike<'a> {
    fn of(all: &'a [f64]) -> Option<Self> {
        let ratios = densest(all, SPIKE);
        let (centre, count) = (stats::quantile(ratios, 0.5), ratios.len());
        let within = |widths: f64| count_near(all, centre, widths * SPIKE / 2.0);
        // The top of a narrow hump is surprising too, but has shoulders.
        (count > 0 && 2 * count >= within(4.0)).then(|| Self {
            ratios,
            share: count as f64 / all.len() as f64,
            surprise: surprise(count, within(10.0), 0.1),
        })
    }

    /// Whether distance is a plain multiple of steps. A Fitbit rounds each minute, which leaves
    /// the middle half of a spike about four times as wide as this allows.
    fn is_unrounded(&self) -> bool {
        stats::quantile(self.ratios, 0.75) < stats::quantile(self.ratios, 0.25) * 1.0002
    }
}
