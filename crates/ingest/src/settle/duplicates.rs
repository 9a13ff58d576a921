//! Nothing counts twice.
//!
//! Of several amounts for one time the largest is kept: a tracker's totals only grow as it syncs,
//! so a smaller one is a partial day or minute. Rates are averaged. Neither depends on order.

use std::{cmp::Reverse, collections::BTreeMap};

use chrono_tz::Tz;
use fitprint_core::{
    Absent, Aggregation, Interval, WallTime,
    chrono::{MappedLocalTime, TimeZone},
};

use super::zone::{COMMON_ZONES, Offsets};
use crate::{Action, Clock, Stream, account::Tally};

/// Joins the streams that differ only in their file, keeping one sample for each time.
pub(super) fn within_sources(
    streams: Vec<Stream>,
    zone: Option<Tz>,
    tally: &mut Tally,
) -> Vec<Stream> {
    let mut sources: BTreeMap<_, Stream> = BTreeMap::new();
    for mut stream in streams.into_iter().filter(|stream| stream.len() > 0) {
        join_repeated_hour(&mut stream, zone, tally);
        let source = (
            stream.channel,
            stream.length,
            stream.priority,
            stream.clock,
            stream.device,
            stream.quirk,
        );
        match sources.get_mut(&source) {
            Some(held) => held.take_in(stream),
            None => _ = sources.insert(source, stream),
        }
    }
    for stream in sources.values_mut() {
        stream.sort();
        let (channel, mut differing) = (stream.channel, 0);
        let repeats = stream.combine_repeats(|_, values| {
            values.sort_unstable_by(f32::total_cmp);
            let (least, most) = (values[0], values[values.len() - 1]);
            differing += usize::from(least != most);
            if channel.aggregation() == Aggregation::Sum { most } else { least.midpoint(most) }
        });
        if repeats > 0 {
            let kept = if channel.aggregation() == Aggregation::Sum { "larger" } else { "mean" };
            tally.add(
                Action::Merged,
                format!("repeated samples of {channel}"),
                repeats - differing,
            );
            tally.add(
                Action::Merged,
                format!("differing samples of {channel} for one time, as the {kept}"),
                differing,
            );
        }
    }
    sources.into_values().collect()
}

impl Stream {
    fn take_in(&mut self, other: Self) {
        if other.absent != self.absent {
            self.absent = Absent::Unknown;
        }
        self.append(other);
    }
}

/// Adds up the two halves of autumn's repeated hour in one file that is on the wall clock.
///
/// Two equal values are taken for a repeat if the file repeats rows at other times too.
fn join_repeated_hour(stream: &mut Stream, zone: Option<Tz>, tally: &mut Tally) {
    let is_fine = stream.length.is_some_and(|length| length <= Interval::HOUR);
    if stream.clock != Clock::Wall || stream.channel.aggregation() != Aggregation::Sum || !is_fine {
        return;
    }
    let zones = zone.as_ref().map_or(COMMON_ZONES, std::slice::from_ref);
    let comes_twice = |time: WallTime| {
        let in_zone = |zone: &Tz| zone.offset_from_local_datetime(&time.into());
        // Clocks go back at night; asking first spares most look-ups.
        !(4..23).contains(&time.hour())
            && zones.iter().any(|zone| matches!(in_zone(zone), MappedLocalTime::Ambiguous(..)))
    };
    let repeated = || (1..stream.len()).filter(|&at| stream.times[at] == stream.times[at - 1]);
    let (pairs, others): (Vec<_>, Vec<_>) =
        repeated().partition(|&at| comes_twice(stream.times[at]));
    let is_half = |&at: &usize| others.is_empty() || stream.values[at] != stream.values[at - 1];
    let halves: Vec<_> = pairs.into_iter().filter(is_half).collect();
    for run in halves.chunk_by(|&a, &b| stream.times[a] == stream.times[b]) {
        let same = stream.times.partition_point(|&time| time < stream.times[run[0]])
            ..stream.times.partition_point(|&time| time <= stream.times[run[0]]);
        let values = &mut stream.values[same];
        values.sort_unstable_by(f32::total_cmp);
        let sum = values[0] + values[values.len() - 1];
        values.fill(sum);
        tally.add(Action::Assumed, "two rows in autumn's repeated hour are its two halves", 1);
    }
    if others.is_empty() && !halves.is_empty() {
        stream.combine_repeats(|_, values| values[0]);
    }
}

/// Moves every stream to the wall clock, and leaves one for each channel and length: a less
/// trusted source only fills what the others lack.
pub(super) fn across_sources(
    mut streams: Vec<Stream>,
    offsets: &Offsets,
    tally: &mut Tally,
) -> Vec<Stream> {
    streams.sort_by_key(|stream| {
        (stream.channel, stream.length, stream.priority, stream.clock, Reverse(stream.len()))
    });
    let mut kept: Vec<Stream> = Vec::new();
    for mut stream in streams {
        offsets.move_to_wall(&mut stream);
        let is_rival =
            |held: &&mut Stream| (held.channel, held.length) == (stream.channel, stream.length);
        let Some(held) = kept.last_mut().filter(is_rival) else {
            kept.push(stream);
            continue;
        };
        let reach = stream.priority.yields_by;
        let mut ahead = &held.times[..];
        let dropped = stream.retain(|time, _| {
            let (from, to) = reach.map_or((time, time + 1), |r| (time.floor(r), time.floor(r) + r));
            ahead = &ahead[ahead.iter().take_while(|&&other| other < from).count()..];
            ahead.first().is_none_or(|&other| other >= to)
        });
        let what = format!("samples of {} that a second device or file also has", stream.channel);
        tally.add(Action::Merged, what, dropped);
        if stream.len() > 0 {
            held.take_in(stream);
            held.sort();
        }
    }
    kept
}
