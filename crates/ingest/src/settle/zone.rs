//! The wearer's offset from UTC, through daylight saving and travel.
//!
//! Every clue, from a stated offset to the lag between two channels, is a cost for each possible
//! offset at one time. The home zone is the one that costs least. A trip is a stretch in which
//! another offset saves more than two changes of the clock cost.

use std::ops::RangeInclusive;

use chrono_tz::Tz;
use fitprint_core::{
    Interval, WallTime,
    chrono::{Offset, TimeZone},
};

use super::alignment;
use crate::{Action, Clock, Stream, Wearer, account::Tally};

/// A zone for each of the world's common rules. Where the clues fit several, the earliest is
/// taken, so those with the most wearers come first.
#[rustfmt::skip]
pub(super) const COMMON_ZONES: &[Tz] = &[
    Tz::Europe__Berlin, Tz::America__New_York, Tz::Europe__London, Tz::America__Chicago,
    Tz::America__Los_Angeles, Tz::America__Denver, Tz::Europe__Athens, Tz::Asia__Shanghai,
    Tz::Asia__Kolkata, Tz::Asia__Tokyo, Tz::Europe__Moscow, Tz::Australia__Sydney,
    Tz::America__Sao_Paulo, Tz::America__Mexico_City, Tz::Asia__Bangkok, Tz::Pacific__Auckland,
    Tz::Australia__Brisbane, Tz::Australia__Adelaide, Tz::America__Phoenix, Tz::America__Bogota,
    Tz::America__Halifax, Tz::America__Buenos_Aires, Tz::America__Santiago, Tz::America__Caracas,
    Tz::America__Anchorage, Tz::Pacific__Honolulu, Tz::Africa__Johannesburg, Tz::Africa__Lagos,
    Tz::Africa__Abidjan, Tz::Africa__Cairo, Tz::Asia__Jerusalem, Tz::Asia__Dubai,
    Tz::Asia__Karachi, Tz::Asia__Dhaka, Tz::Asia__Tehran, Tz::Asia__Kathmandu, Tz::Asia__Yangon,
    Tz::Asia__Kabul, Tz::Australia__Darwin, Tz::America__St_Johns, Tz::Atlantic__Azores,
    Tz::America__Noronha, Tz::Pacific__Noumea, Tz::Pacific__Fiji, Tz::Pacific__Tongatapu,
    Tz::Pacific__Pago_Pago,
];

/// Offsets are quarter hours, from -12:00 to +14:00.
pub(super) const OFFSETS: usize = 105;
const QUARTER: i64 = 900;

pub(super) const fn offset(index: usize) -> i64 {
    (index as i64 - 48) * QUARTER
}

fn index(offset: i64) -> usize {
    (offset / QUARTER + 48).clamp(0, OFFSETS as i64 - 1) as usize
}

/// The export's word that the offset at some time lay in a range.
#[derive(Debug, Clone)]
pub(crate) struct Sighting {
    pub(crate) utc: WallTime,
    pub(crate) seconds: RangeInclusive<i64>,
}

/// How strongly the data at some time speak against each offset: 1 is as sure as a stated one.
pub(super) struct Clue {
    pub(super) utc: WallTime,
    pub(super) costs: [f32; OFFSETS],
}

/// By how much the chosen zone must beat each zone that mostly differs from it.
const DECISIVE: f32 = 0.5;
/// The cost of a change of the clock that the home zone does not explain.
const CHANGE: f32 = 0.65;

#[derive(Debug, Default)]
pub(super) struct Offsets {
    home: Option<Tz>,
    /// Stretches of UTC with another offset than the home zone's, in order.
    trips: Vec<(std::ops::Range<WallTime>, i64)>,
}

pub(crate) fn offset_in(zone: Tz, utc: WallTime) -> i64 {
    zone.offset_from_utc_datetime(&utc.into()).fix().local_minus_utc().into()
}

impl Offsets {
    pub(super) fn of(zone: Tz) -> Self {
        Self { home: Some(zone), trips: Vec::new() }
    }

    /// The offsets that the export states or its data show, unless they leave the zone open.
    pub(super) fn recover(wearer: &Wearer, tally: &mut Tally) -> Option<Self> {
        let stated = wearer.sightings.iter().map(|Sighting { utc, seconds }| {
            // A range is inferred from how files are cut, and yields to an offset that is measured.
            let weight = if seconds.start() == seconds.end() { 1.0 } else { 0.6 };
            let costs =
                std::array::from_fn(|at| if seconds.contains(&offset(at)) { 0.0 } else { weight });
            Clue { utc: *utc, costs }
        });
        let mut clues: Vec<_> = stated.chain(alignment::clues(wearer)).collect();
        clues.sort_by(|a, b| {
            a.utc
                .cmp(&b.utc)
                .then_with(|| a.costs.map(f32::to_bits).cmp(&b.costs.map(f32::to_bits)))
        });

        let mut named = wearer.zones.clone();
        named.sort_unstable_by_key(|zone| zone.name());
        let most_named = named.chunk_by(Tz::eq).max_by_key(|run| run.len()).map(|run| run[0]);
        let home = most_named.or_else(|| best_zone(&clues))?;
        let what = match most_named {
            Some(_) => format!("the clock of {home}, which the export names"),
            None => format!("a clock like that of {home}, which fits the data best"),
        };
        tally.add(Action::Assumed, what, 1);
        let trips = trips(home, &clues);
        tally.add(Action::Assumed, "stays in another time zone, which the data show", trips.len());
        Some(Self { home: Some(home), trips })
    }

    /// The seconds by which the wall clock was ahead of UTC.
    fn at(&self, utc: WallTime) -> i64 {
        let next = self.trips.partition_point(|(during, _)| during.end <= utc);
        match self.trips.get(next) {
            Some((during, offset)) if during.contains(&utc) => *offset,
            _ => self.home.map_or(0, |zone| offset_in(zone, utc)),
        }
    }

    /// What the wall clock showed when `clock` showed `time`.
    pub(super) fn on_wall(&self, clock: Clock, time: WallTime) -> WallTime {
        if clock == Clock::Utc { time + self.at(time) } else { time }
    }

    /// Puts a stream on the wall clock. Both halves of a repeated hour stay.
    pub(super) fn move_to_wall(&self, stream: &mut Stream) {
        if stream.clock == Clock::Wall {
            return;
        }
        let quarter = const { Interval::from_minutes(15).unwrap() };
        let (mut until, mut offset) = (None, 0);
        for time in &mut stream.times {
            // Clocks change on the quarter hour.
            if until.is_none_or(|until| *time >= until) {
                (until, offset) = (Some(time.floor(quarter) + quarter), self.at(*time));
            }
            *time = *time + offset;
        }
        stream.clock = Clock::Wall;
        stream.sort();
    }
}

fn best_zone(clues: &[Clue]) -> Option<Tz> {
    let rate = |&zone: &Tz| {
        let path: Vec<_> = clues.iter().map(|clue| index(offset_in(zone, clue.utc))).collect();
        (zone, clues.iter().zip(&path).map(|(clue, &at)| clue.costs[at]).sum::<f32>(), path)
    };
    let rated: Vec<_> = COMMON_ZONES.iter().map(rate).collect();
    let least = rated.iter().map(|&(_, cost, _)| cost).fold(f32::INFINITY, f32::min);
    let (best, _, path) = rated.iter().find(|&&(_, cost, _)| cost < least + DECISIVE)?;
    let mut close = rated.iter().filter(|&&(_, cost, _)| cost < least + DECISIVE);
    let mostly_differs =
        |other: &[usize]| 2 * path.iter().zip(other).filter(|(a, b)| a != b).count() >= path.len();
    (!close.any(|(_, _, other)| mostly_differs(other))).then_some(*best)
}

/// The cheapest way through the clues (Viterbi), as the stretches that it spends away from home.
fn trips(home: Tz, clues: &[Clue]) -> Vec<(std::ops::Range<WallTime>, i64)> {
    const HOME: usize = OFFSETS;
    let cheapest = |totals: &[f32]| {
        // Whole hours first, as a night's sleep cannot tell them from the quarters around them.
        let rank =
            |at: usize| totals[at] + if at == HOME || at.is_multiple_of(4) { 0.0 } else { 0.01 };
        (0..=HOME).rev().min_by(|&a, &b| rank(a).total_cmp(&rank(b))).unwrap_or(HOME)
    };
    let is_used =
        |at: usize| at.is_multiple_of(4) || [34, 62, 66, 70, 71, 74, 86, 90].contains(&at);
    let mut totals = [CHANGE; OFFSETS + 1];
    totals[HOME] = 0.0;
    let mut steps = Vec::new();
    for clue in clues {
        let (best, at_home) = (cheapest(&totals), index(offset_in(home, clue.utc)));
        let changed = totals[best] + CHANGE;
        steps.push((best, totals.map(|total| total > changed)));
        for (at, total) in totals.iter_mut().enumerate() {
            let cost = match at {
                HOME => clue.costs[at_home],
                _ if is_used(at) => clue.costs[at] + 0.01,
                _ => f32::INFINITY,
            };
            *total = total.min(changed) + cost;
        }
    }

    let mut state = cheapest(&totals);
    let mut trips: Vec<(std::ops::Range<WallTime>, i64)> = Vec::new();
    let mut is_open = false;
    for (at, (best, changed)) in steps.into_iter().enumerate().rev() {
        // A clue speaks for the time up to halfway to its neighbours, and for a day at most.
        let edge = |other: Option<&Clue>, reach: i64| {
            let half = other.map_or(reach, |other| (other.utc - clues[at].utc) / 2);
            (clues[at].utc + half.clamp(-reach.abs(), reach.abs())).floor(Interval::HOUR)
        };
        let day = Interval::DAY.seconds();
        let start = edge(at.checked_sub(1).map(|before| &clues[before]), -day);
        match trips.last_mut().filter(|_| is_open) {
            _ if state == HOME => {}
            Some((during, _)) => during.start = start,
            None => trips.push((start..edge(clues.get(at + 1), day), offset(state))),
        }
        is_open = state != HOME && !changed[state];
        state = if changed[state] { best } else { state };
    }
    trips.reverse();
    trips
}
