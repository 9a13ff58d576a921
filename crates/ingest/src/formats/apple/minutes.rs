//! Records of any length, from several sources, to one amount for each minute.

use fitprint_core::{Channel, Interval, WallTime};

use super::record::{Record, Source};
use crate::{Action, Clock, File, Result, Stream, account::Tally};

const QUARTER: Interval = Interval::from_minutes(15).unwrap();
/// The lengths of a record that is some app's total for a day.
const A_DAY: std::ops::RangeInclusive<i64> = 20 * 3_600..=25 * 3_600;

/// The sum of several kinds of record, such as active and basal energy: by the minute, and by the
/// day where there are only daily totals. If long records prevail, minutes would be made up, and
/// quarter hours take their place.
pub(super) fn streams(
    file: &File,
    channel: Channel,
    kinds: Vec<Vec<Record>>,
    tally: &mut Tally,
) -> Result<[Stream; 2]> {
    let length = |record: &Record| record.end - record.start;
    let within_days = || kinds.iter().flatten().filter(|record| length(record) < *A_DAY.start());
    let long = within_days().filter(|record| length(record) > 2 * QUARTER.seconds()).count();
    let cell = if 2 * long > within_days().count() { QUARTER } else { Interval::MINUTE };
    file.count_samples(within_days().map(|record| (length(record) / 60) as u64).sum())?;

    let mut fine = Stream::every(cell, channel, Clock::Utc);
    let mut daily = Stream::every(Interval::DAY, channel, Clock::Utc);
    let mut totals = Vec::new();
    for mut records in kinds {
        let before = records.len();
        records.sort_by(|a, b| {
            (a.start, a.end, a.source)
                .cmp(&(b.start, b.end, b.source))
                .then(a.amount.total_cmp(&b.amount))
        });
        records.dedup();
        tally.add(Action::Merged, format!("repeated samples of {channel}"), before - records.len());
        let mut days: Vec<_> =
            records.extract_if(.., |record| length(record) >= *A_DAY.start()).collect();
        let before = days.len();
        days.retain(|record| A_DAY.contains(&length(record)));
        tally.add(Action::Skipped, "records that span more than a day", before - days.len());
        days.dedup_by_key(|record| record.start);
        totals.extend(days);
        best_source(spread(&records, channel, tally), &mut fine, tally);
    }
    fine.times.iter_mut().for_each(|time| *time = time.floor(cell));
    fine.add_up_repeats();

    for total in totals {
        let next = fine.times.get(fine.times.partition_point(|&time| time < total.start));
        match next.filter(|&&time| time < total.end) {
            Some(_) => tally.add(
                Action::Merged,
                "daily totals from apps, beside a device's own records",
                1,
            ),
            None => daily.push(total.start, total.amount),
        }
    }
    daily.add_up_repeats();
    Ok([fine, daily])
}

/// Shares each record out among its minutes, by time. Steps stay whole.
fn spread(records: &[Record], channel: Channel, tally: &mut Tally) -> Vec<(WallTime, Source, f32)> {
    let (mut shares, mut divided) = (Vec::with_capacity(records.len()), 0);
    for &Record { start, end, source, amount } in records {
        let (mut minute, mut given) = (start.floor(Interval::MINUTE), 0.0);
        divided += usize::from(minute + Interval::MINUTE < end);
        while minute + Interval::MINUTE < end {
            let next = minute + Interval::MINUTE;
            let so_far = f64::from(amount) * (next - start) as f64 / (end - start) as f64;
            let so_far =
                if channel == Channel::Steps { so_far.round().min(amount.into()) } else { so_far };
            shares.push((minute, source, (so_far - given) as f32));
            (minute, given) = (next, so_far);
        }
        shares.push((minute, source, (f64::from(amount) - given) as f32));
    }
    tally.add(Action::Assumed, "an even pace within records that span several minutes", divided);
    shares
}

/// Takes each minute from one source: the best ranked, and of equals the one that counted most.
fn best_source(mut shares: Vec<(WallTime, Source, f32)>, stream: &mut Stream, tally: &mut Tally) {
    shares.sort_by_key(|&(minute, source, _)| (minute, source));
    let mut dropped = 0;
    for minute in shares.chunk_by(|a, b| a.0 == b.0) {
        let (time, (best_rank, _), _) = minute[0];
        let sources = || minute.chunk_by(|a, b| a.1 == b.1);
        let best = sources().filter(|shares| shares[0].1.0 == best_rank);
        stream.push(
            time,
            best.map(|shares| shares.iter().map(|share| share.2).sum()).fold(0.0, f32::max),
        );
        dropped += sources().count() - 1;
    }
    let what = format!("samples of {} that a second device or file also has", stream.channel);
    tally.add(Action::Merged, what, dropped);
}
