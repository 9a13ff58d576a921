//! Whether two exports are one person's, downloaded twice, or two people's.

use std::collections::BTreeMap;

use fitprint_core::{Channel, WallTime};
use foldhash::HashMap;

use crate::{Action, Stream, Wearer, account::Tally, owner::Home};

/// Steps, with the second at which they were taken. Two people share next to none of these.
type Mark = (WallTime, u32);

/// Enough marks to rule out chance, and few enough to compare everyone with everyone.
const MARKS: std::ops::RangeInclusive<usize> = 8..=256;

/// Every mark of a wearer, with the stream that has it.
fn steps(wearer: &Wearer) -> impl Iterator<Item = (&Stream, Mark)> {
    let streams = wearer.streams.iter().filter(|stream| stream.channel == Channel::Steps);
    streams.flat_map(|stream| {
        let active = stream.iter().filter(|&(_, steps)| steps > 0.0);
        active.map(move |(time, steps)| (stream, (time, steps.to_bits())))
    })
}

/// Whether like sources of two wearers mostly differ where both counted steps.
pub(crate) fn contradict(held: &Wearer, other: &Wearer) -> bool {
    if held.streams.is_empty() {
        return false;
    }
    let keyed = |(stream, (time, steps)): (&Stream, Mark)| {
        ((stream.length, stream.clock, stream.priority, stream.device, time), steps)
    };
    let counts: HashMap<_, _> = steps(held).map(keyed).collect();
    let (mut shared, mut differing) = (0, 0);
    for (key, steps) in steps(other).map(keyed) {
        shared += usize::from(counts.contains_key(&key));
        differing += usize::from(counts.get(&key).is_some_and(|&count| count != steps));
    }
    differing >= *MARKS.start() && 10 * differing >= 9 * shared
}

/// The earliest marks of a wearer: a later export starts as the earlier one did.
fn marks(wearer: &Wearer) -> Vec<Mark> {
    let mut marks: Vec<_> = steps(wearer).map(|(_, mark)| mark).collect();
    if marks.len() > *MARKS.end() {
        marks.select_nth_unstable(*MARKS.end());
        marks.truncate(*MARKS.end());
    }
    marks.sort_unstable();
    marks.dedup();
    marks
}

/// Joins each export to an earlier one with which it shares nine in ten of the fewer marks.
pub(crate) fn join(homes: BTreeMap<Home, Wearer>) -> (Vec<(Home, Wearer)>, Tally) {
    let mut tally = Tally::default();
    if homes.len() < 2 {
        return (homes.into_iter().collect(), tally);
    }
    let mut kept: Vec<(Home, Wearer)> = Vec::new();
    let mut mark_counts = Vec::new();
    let mut holders: HashMap<Mark, Vec<usize>> = HashMap::default();
    for (home, wearer) in homes {
        let marks = marks(&wearer);
        let mut shared: BTreeMap<usize, usize> = BTreeMap::new();
        for &holder in marks.iter().filter_map(|mark| holders.get(mark)).flatten() {
            *shared.entry(holder).or_default() += 1;
        }
        let is_same = |&(holder, count): &(usize, usize)| {
            count >= *MARKS.start() && 10 * count >= 9 * marks.len().min(mark_counts[holder])
        };
        if let Some((holder, _)) = shared.into_iter().find(is_same) {
            kept[holder].1.absorb(wearer);
            tally.add(Action::Merged, "exports that repeat another in the same folder", 1);
        } else {
            mark_counts.push(marks.len());
            marks.into_iter().for_each(|mark| holders.entry(mark).or_default().push(kept.len()));
            kept.push((home, wearer));
        }
    }
    (kept, tally)
}
