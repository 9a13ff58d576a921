//! Samples from an unset or broken clock, which would stretch a grid over decades.

use fitprint_core::WallTime;

use crate::{Action, Wearer, account::Tally};

const YEAR: i64 = 31_556_952;
/// 2005 to 2100. A study may shift its dates, so this only says where to look for the middle.
const LIKELY: std::ops::Range<WallTime> =
    WallTime::from_seconds(35 * YEAR)..WallTime::from_seconds(130 * YEAR);

/// Drops what lies more than `years` from the middle of the wearer's data. Streams are in order.
pub(super) fn drop(wearer: &mut Wearer, years: u64, tally: &mut Tally) {
    let reach = (years.min(100_000) as i64) * YEAR;
    let sleeps = wearer.sleeps.iter().filter_map(|sleep| Some(sleep.span()?.start));
    let others = sleeps.chain(wearer.nights.iter().map(|night| night.date.into()));
    let ends =
        wearer.streams.iter().flat_map(|s| s.times.first().into_iter().chain(s.times.last()));
    let ends = ends.copied().chain(others.clone());
    if ends.clone().min().zip(ends.max()).is_none_or(|(first, last)| last - first <= reach) {
        return;
    }

    let mut times: Vec<_> =
        wearer.streams.iter().flat_map(|s| &s.times).copied().chain(others).collect();
    if times.iter().any(|time| LIKELY.contains(time)) {
        times.retain(|time| LIKELY.contains(time));
    }
    let half = times.len() / 2;
    let middle = *times.select_nth_unstable(half).1;
    let is_near = |time: WallTime| (time - middle).abs() <= reach;

    let before = wearer.sleeps.len() + wearer.nights.len();
    wearer.sleeps.retain(|sleep| sleep.span().is_some_and(|span| is_near(span.start)));
    wearer.nights.retain(|night| is_near(night.date.into()));
    wearer.sightings.retain(|sighting| is_near(sighting.utc));
    let samples: usize = wearer.streams.iter_mut().map(|s| s.retain(|time, _| is_near(time))).sum();
    let count = samples + before - wearer.sleeps.len() - wearer.nights.len();
    let what =
        format!("samples dated over {years} years from the wearer's others, as by an unset clock");
    tally.add(Action::Skipped, what, count);
}
