//! Turns a table's rows into streams, inferring what the table leaves unsaid.

use std::collections::BTreeMap;

use fitprint_core::{Absent, Channel, Interval, PersonId, WallTime};
use rayon::prelude::*;

use super::{
    layout::{Layout, Values},
    rows::{Kind, People, Rows},
    spacing::Spacing,
};
use crate::{
    Action, Cause, Clock, Findings, Result, Stream, stream::Quirk, table::Table, units::Units,
};

/// One person's rows of one kind, in time order.
struct Group {
    id: Option<PersonId>,
    kind: Kind,
    streams: Vec<Stream>,
    spacing: Spacing,
    repeats: Repeats,
}

pub(super) fn finish(
    layout: &Layout,
    table: &Table,
    people: People,
    found: &mut Findings,
) -> Result<()> {
    let Some((time, values)) = &layout.samples else { return Ok(()) };
    let measures: Vec<_> = match values {
        Values::Wide(measures) => {
            measures.iter().map(|(_, m)| (m.channel, m.scale.is_some())).collect()
        }
        Values::Minutes { measure, .. } => vec![(measure.channel, true)],
        Values::Long { .. } => Vec::new(),
    };
    let parts = people
        .into_iter()
        .flat_map(|(id, kinds)| kinds.into_iter().map(move |kind| (id.clone(), kind)));
    let group = |(id, (kind, parts)): (_, (Kind, _))| {
        Group::new(id, kind, parts, kind.channel.as_ref().map_or(&measures, std::slice::from_ref))
    };
    let mut groups: Vec<_> = Vec::from_iter(parts).into_par_iter().map(group).collect();
    check_repeats(layout, table, &groups)?;

    let mut spacings: BTreeMap<_, Spacing> = BTreeMap::new();
    for group in groups.iter().filter(|group| group.kind.length.is_none()) {
        let shared = spacings.entry(group.kind.channel).or_default();
        *shared = shared.and(group.spacing);
    }
    for Group { kind, streams, spacing, .. } in &mut groups {
        let length = kind.length.unwrap_or_else(|| {
            let length = spacing.length(spacings[&kind.channel]);
            if time.is_hourly() { length.min(Interval::HOUR) } else { length }
        });
        streams.iter_mut().for_each(|stream| give_length(stream, length, kind.length.is_none()));
    }

    let streams =
        groups.into_iter().flat_map(|g| g.streams.into_iter().map(move |s| (g.id.clone(), s)));
    let mut people: BTreeMap<_, Vec<_>> = BTreeMap::new();
    streams.for_each(|(id, stream)| people.entry(id).or_default().push(stream));
    // A table has one unit for everyone. Without steps here, each wearer's other files may tell.
    Units::Any.settle(people.values_mut(), &mut found.tally);
    if people.contains_key(&None) {
        found.note(Action::Assumed, "one person for a table without a column of ids", 1);
    }
    for (id, streams) in people {
        let wearer = found.owner(id);
        streams.into_iter().for_each(|stream| wearer.add(stream));
    }
    Ok(())
}

fn give_length(stream: &mut Stream, length: Interval, is_inferred: bool) {
    let is_instant =
        is_inferred && stream.channel == Channel::HeartRate && length < Interval::MINUTE;
    stream.length = (!is_instant).then_some(length);
    if length == Interval::DAY {
        // A date stamped as midnight UTC is a date, in any zone.
        if stream.times.iter().all(|time| time.second_of_day() == 0) {
            stream.clock = Clock::Wall;
        } else if stream.clock == Clock::Wall {
            stream.times.iter_mut().for_each(|time| *time = time.floor(Interval::DAY));
        }
    }
}

impl Group {
    fn new(
        id: Option<PersonId>,
        kind: Kind,
        parts: Vec<Rows>,
        measures: &[(Channel, bool)],
    ) -> Self {
        let width = measures.len();
        let Rows { times, values } = in_order(parts, width);
        let spacing = if kind.length.is_none() { Spacing::of(&times) } else { Spacing::default() };
        let repeats = Repeats::of(&times, &values, width);
        let clock = if kind.is_utc { Clock::Utc } else { Clock::Wall };
        let stream = |&(channel, has_unit): &(Channel, bool), (times, values)| {
            // A long table lists the stages that occurred, and not the others.
            let is_sparse = kind.channel.is_some() && channel.is_sleep();
            let absent = if is_sparse { Absent::Zero } else { Absent::Unknown };
            let quirk = (!has_unit).then_some(Quirk::NoUnit(Units::Any));
            Stream { times, values, absent, quirk, ..Stream::instants(channel, clock) }
        };
        let column = |(at, measure)| stream(measure, present(&times, &values, at, width));
        let streams = match measures {
            // A row with no value at all was not kept, but a row of sixty minutes may lack some.
            [only] if !values.iter().fold(false, |any, value| any | value.is_nan()) => {
                vec![stream(only, (times, values))]
            }
            _ if times.len() > 1 << 16 => measures.par_iter().enumerate().map(column).collect(),
            _ => measures.iter().enumerate().map(column).collect(),
        };
        Self { id, kind, streams, spacing, repeats }
    }
}

/// The times and values of the rows that have one in a column.
fn present(
    times: &[WallTime],
    rows: &[f32],
    column: usize,
    width: usize,
) -> (Vec<WallTime>, Vec<f32>) {
    let mut values: Vec<_> = rows.chunks_exact(width).map(|row| row[column]).collect();
    let count = values.iter().filter(|value| !value.is_nan()).count();
    if count == values.len() {
        return (times.to_vec(), values);
    }
    // Every row is copied, and then overwritten if it is missing: gaps would mislead a branch.
    let (mut kept, mut next) = (vec![WallTime::from_seconds(0); count + 1], 0);
    for (row, &time) in times.iter().enumerate() {
        let value = values[row];
        (kept[next], values[next]) = (time, value);
        next += usize::from(!value.is_nan());
    }
    kept.truncate(count);
    values.truncate(count);
    values.shrink_to_fit();
    (kept, values)
}

/// Joins the parts. Of a sorted file, each thread holds long runs, which are copied whole.
fn in_order(mut parts: Vec<Rows>, width: usize) -> Rows {
    let total = parts.iter().map(|part| part.times.len()).sum();
    if !parts.iter().all(|part| part.times.is_sorted()) {
        return sorted(&parts, width);
    }
    if parts.len() == 1 {
        return parts.swap_remove(0);
    }
    let mut all =
        Rows { times: Vec::with_capacity(total), values: Vec::with_capacity(total * width) };
    let mut rests: Vec<_> = parts.iter().map(|part| (&part.times[..], &part.values[..])).collect();
    while !rests.is_empty() {
        rests.sort_unstable_by_key(|(times, _)| times.first().copied());
        let next = rests.get(1).and_then(|(times, _)| times.first().copied());
        let (times, values) = rests[0];
        let run = times.partition_point(|&time| next.is_none_or(|next| time <= next));
        all.times.extend_from_slice(&times[..run]);
        all.values.extend_from_slice(&values[..run * width]);
        rests[0] = (&times[run..], &values[run * width..]);
        rests.retain(|(times, _)| !times.is_empty());
    }
    all
}

/// Sorts the rows of all parts. Each one's time and place share an integer, as those sort fastest.
fn sorted(parts: &[Rows], width: usize) -> Rows {
    let times = Vec::from_iter(parts.iter().map(|part| &part.times[..])).concat();
    let values = Vec::from_iter(parts.iter().map(|part| &part.values[..])).concat();
    let Some((&first, &last)) = times.iter().min().zip(times.iter().max()) else {
        return Rows::default();
    };
    let bits = times.len().ilog2() + 1;
    let place = |key: u64| (key & ((1 << bits) - 1)) as usize;
    let key = |(at, &time): (u64, &WallTime)| ((time - first) as u64) << bits | at;
    let mut keys: Vec<_> = (0..).zip(&times).map(key).collect();
    if (last - first).leading_zeros() >= bits {
        keys.sort_unstable();
    } else {
        keys.sort_unstable_by_key(|&key| times[place(key)]);
    }
    let mut rows = Rows {
        times: keys.iter().map(|&key| times[place(key)]).collect(),
        values: Vec::with_capacity(values.len()),
    };
    let cells = keys.iter().flat_map(|&key| &values[place(key) * width..][..width]);
    cells.for_each(|&value| rows.values.push(value));
    rows
}

/// Rows that give other values for the time of the row before.
#[derive(Debug, Clone, Copy, Default)]
struct Repeats {
    rows: usize,
    second: usize,
    /// Those that are at least the third for their time.
    third: usize,
    first_at: Option<WallTime>,
}

impl Repeats {
    fn of(times: &[WallTime], values: &[f32], width: usize) -> Self {
        let mut repeats = Self { rows: times.len(), ..Self::default() };
        let row = |at: usize| &values[at * width..][..width];
        for at in (1..times.len()).filter(|&at| times[at] == times[at - 1]) {
            let mut pairs = row(at).iter().zip(row(at - 1));
            if pairs.any(|(a, b)| a != b && !a.is_nan() && !b.is_nan()) {
                repeats.second += 1;
                repeats.third += usize::from(at > 1 && times[at - 2] == times[at]);
                repeats.first_at.get_or_insert(times[at]);
            }
        }
        repeats
    }
}

/// Refuses a table whose rows are told apart by a column that was not recognised.
///
/// Overlapping exports or a second device give a time two rows. More than that, or two in a table
/// without ids, and keeping one row for each time would silently lose the others.
fn check_repeats(layout: &Layout, table: &Table, groups: &[Group]) -> Result<()> {
    let is_pulse = |group: &&Group| group.streams.iter().all(|s| s.channel == Channel::HeartRate);
    let groups = || groups.iter().filter(|group| group.id.is_none() || !is_pulse(group));
    let excess =
        |group: &Group| if group.id.is_some() { group.repeats.third } else { group.repeats.second };
    let (rows, excessive) = groups().fold((0, 0), |(r, e), g| (r + g.repeats.rows, e + excess(g)));
    let worst = groups()
        .max_by_key(|group| excess(group))
        .filter(|_| excessive > 1 && excessive * 5 > rows);
    let (Some(Group { id, repeats: Repeats { first_at: Some(at), .. }, .. }), Some((time, _))) =
        (worst, &layout.samples)
    else {
        return Ok(());
    };
    let mut seen = false;
    table.for_each(|row| {
        let is_theirs = || layout.person.and_then(|column| row.id(column).ok()) == *id;
        let repeats = time.read(row).is_ok_and(|(time, _)| time == *at) && is_theirs();
        if repeats && std::mem::replace(&mut seen, true) {
            return Err(row.error(Cause::ConflictingRows(*at)));
        }
        Ok(())
    })?;
    Err(table.file.error(Cause::ConflictingRows(*at)))
}
