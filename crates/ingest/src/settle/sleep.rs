//! Sleeps to minutes in each stage.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use fitprint_core::{Absent, Channel, Interval, WallTime};

use super::zone::Offsets;
use crate::{Action, Clock, Sleep, Stream, account::Tally, sleep::Night};

/// Minute streams from the sleeps, and daily ones from the nights that no sleep details.
pub(super) fn streams(
    sleeps: Vec<Sleep>,
    nights: Vec<Night>,
    offsets: &Offsets,
    tally: &mut Tally,
) -> Vec<Stream> {
    let mut streams = minutes(&choose(sleeps, offsets, tally), offsets);
    let times = streams.iter().flat_map(|stream| &stream.times);
    let mut days: Vec<_> = times.map(|time| time.floor(Interval::DAY)).collect();
    days.dedup();
    streams.extend(totals(nights, &days.into_iter().collect(), tally));
    streams
}

/// Drops each sleep that a better one mostly covers, and trims the others where they touch.
fn choose(mut sleeps: Vec<Sleep>, offsets: &Offsets, tally: &mut Tally) -> Vec<Sleep> {
    let length = |sleep: &Sleep| sleep.span().map_or(0, |span| span.end - span.start);
    let before = sleeps.len();
    sleeps.retain(|sleep| length(sleep) <= Sleep::LONGEST.seconds());
    tally.add(Action::Skipped, "sleeps of over 48 hours", before - sleeps.len());

    let is_staged = |s: &Sleep| s.stages.iter().any(|stage| stage.channel == Channel::SleepLight);
    sleeps.sort_unstable();
    sleeps.sort_by_cached_key(|sleep| (sleep.rank, !is_staged(sleep), Reverse(length(sleep))));
    let mut taken: BTreeMap<WallTime, WallTime> = BTreeMap::new();
    let before = sleeps.len();
    sleeps.retain_mut(|sleep| {
        let Some(Range { start, end }) = sleep.span() else { return false };
        let shift = if sleep.clock == Clock::Utc { offsets.at(start) } else { 0 };
        let (mut from, mut to) = (start + shift, end + shift);
        let touching =
            taken.range(..to).rev().take_while(|&(_, &other_end)| other_end > start + shift);
        for (&other_start, &other_end) in touching {
            // What is left is the longer of the two sides.
            if other_start - from > to - other_end {
                to = to.min(other_start);
            } else {
                from = from.max(other_end);
            }
        }
        if 2 * (to - from) <= end - start {
            return false;
        }
        taken.insert(from, to);
        for stage in &mut sleep.stages {
            (stage.start, stage.end) = (stage.start.max(from + -shift), stage.end.min(to + -shift));
        }
        true
    });
    tally.add(Action::Merged, "sleeps that are listed more than once", before - sleeps.len());
    sleeps
}

/// A stage that starts on the half minute gives half of that minute.
fn minutes(sleeps: &[Sleep], offsets: &Offsets) -> Vec<Stream> {
    let mut streams: BTreeMap<Channel, Stream> = BTreeMap::new();
    for sleep in sleeps {
        for stage in sleep.stages.iter().filter(|stage| stage.start < stage.end) {
            let stream = streams
                .entry(stage.channel)
                .or_insert_with(|| empty(Interval::MINUTE, stage.channel));
            let mut minute = stage.start.floor(Interval::MINUTE);
            let shift = |utc| if sleep.clock == Clock::Utc { offsets.at(utc) } else { 0 };
            while minute < stage.end {
                let next = minute + Interval::MINUTE;
                let seconds = next.min(stage.end) - minute.max(stage.start);
                stream.push(minute + shift(minute), seconds as f32 / 60.0);
                minute = next;
            }
        }
    }
    streams.into_values().map(added_up).collect()
}

/// Nightly totals count on the day of waking. Beside a day's minutes they would count twice.
fn totals(mut nights: Vec<Night>, detailed: &BTreeSet<WallTime>, tally: &mut Tally) -> Vec<Stream> {
    let total =
        |night: &Night| night.minutes.iter().map(|&(_, minutes)| minutes.max(0.0)).sum::<f32>();
    let before = nights.len();
    nights.retain(|night| total(night) > 0.0);
    tally.add(Action::Skipped, "nights without data", before - nights.len());

    let before = nights.len();
    nights.sort_by(|a, b| {
        (a.date, a.start).cmp(&(b.date, b.start)).then(total(b).total_cmp(&total(a)))
    });
    nights.dedup_by_key(|night| (night.date, night.start));
    nights.retain(|night| !detailed.contains(&night.date.into()));
    tally.add(
        Action::Merged,
        "nightly totals of sleep that other rows repeat",
        before - nights.len(),
    );

    let mut streams: BTreeMap<Channel, Stream> = BTreeMap::new();
    for night in nights {
        for (channel, minutes) in night.minutes.into_iter().filter(|&(_, minutes)| minutes > 0.0) {
            let stream = streams.entry(channel).or_insert_with(|| empty(Interval::DAY, channel));
            stream.push(night.date.into(), minutes);
        }
    }
    streams.into_values().map(added_up).collect()
}

fn empty(length: Interval, channel: Channel) -> Stream {
    Stream::every(length, channel, Clock::Wall).with_absent(Absent::Zero)
}

fn added_up(mut stream: Stream) -> Stream {
    stream.sort();
    stream.combine_repeats(|_, values| values.iter().sum());
    stream
}
