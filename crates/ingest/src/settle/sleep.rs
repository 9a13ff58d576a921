//! Sleeps to minutes in each stage.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use fitprint_core::{Absent, Channel, Interval, WallTime, chrono::NaiveDate};

use super::zone::Offsets;
use crate::{Action, Clock, Sleep, Stream, account::Tally, sleep::Night};

/// Minute streams from the sleeps, and daily ones from the nights that no sleep details.
pub(super) fn streams(
    mut sleeps: Vec<Sleep>,
    nights: Vec<Night>,
    offsets: &Offsets,
    tally: &mut Tally,
) -> Vec<Stream> {
    mend_late_dates(&mut sleeps, &nights, tally);
    let sleeps = choose(sleeps, offsets, tally);
    let mut detailed = BTreeMap::new();
    for (clock, span) in sleeps.iter().filter_map(|sleep| Some((sleep.clock, sleep.span()?))) {
        let day = offsets.on_wall(clock, span.end).date();
        *detailed.entry(day).or_default() += (span.end - span.start) as f32 / 60.0;
    }
    let mut streams = minutes(&sleeps, offsets);
    streams.extend(totals(nights, &detailed, tally));
    streams
}

/// Some Zepp exports date the minutes of every sleep a day late. The nightly totals show it.
fn mend_late_dates(sleeps: &mut [Sleep], nights: &[Night], tally: &mut Tally) {
    let totals: BTreeMap<_, _> = nights.iter().map(|night| (night.date, night.total())).collect();
    let matches = |days_back: usize| {
        let spans = sleeps.iter().filter(|sleep| sleep.may_be_a_day_late).filter_map(Sleep::span);
        let fits = |span: &Range<WallTime>| {
            let total = totals.get(&(span.end + -(Interval::DAY * days_back)).date());
            total.is_some_and(|total| (total - (span.end - span.start) as f32 / 60.0).abs() <= 3.0)
        };
        spans.filter(fits).count()
    };
    if matches(1) > 2 * matches(0) {
        for sleep in sleeps.iter_mut().filter(|sleep| sleep.may_be_a_day_late) {
            for stage in &mut sleep.stages {
                (stage.start, stage.end) = (stage.start - Interval::DAY, stage.end - Interval::DAY);
            }
            tally.add(
                Action::Assumed,
                "sleeps are dated a day late, as the nightly totals show",
                1,
            );
        }
    }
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
        let shift = offsets.on_wall(sleep.clock, start) - start;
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

            while minute < stage.end {
                let next = minute + Interval::MINUTE;
                let seconds = next.min(stage.end) - minute.max(stage.start);
                stream.push(offsets.on_wall(sleep.clock, minute), seconds as f32 / 60.0);
                minute = next;
            }
        }
    }
    streams.into_values().map(added_up).collect()
}

/// Nightly totals count on the day of waking. Beside the `detailed` minutes of that
/// day they would count twice, unless those are too few to be more than a nap.
fn totals(
    mut nights: Vec<Night>,
    detailed: &BTreeMap<NaiveDate, f32>,
    tally: &mut Tally,
) -> Vec<Stream> {
    let before = nights.len();
    nights.retain(|night| night.total() > 0.0);
    tally.add(Action::Skipped, "nights without data", before - nights.len());

    let before = nights.len();
    let order = |night: &Night| (night.date, night.span.as_ref().map(|span| span.start));
    nights.sort_by(|a, b| order(a).cmp(&order(b)).then(b.total().total_cmp(&a.total())));
    nights.dedup_by(|later, kept| {
        let apart =
            later.span.as_ref().zip(kept.span.as_ref()).is_some_and(|(a, b)| a.start >= b.end);
        later.date == kept.date && !apart
    });
    nights.retain(|night| {
        detailed.get(&night.date).is_none_or(|&minutes| 2.0 * minutes < night.total())
    });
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
    stream.add_up_repeats();
    stream
}
