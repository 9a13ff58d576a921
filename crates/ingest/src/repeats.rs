//! Finds exports in one folder that are the same person's, downloaded twice.

use std::collections::BTreeMap;

use fitprint_core::{Channel, WallTime};
use foldhash::HashMap;

use crate::{Action, Wearer, account::Tally, owner::Home};

/// Steps, with the second at which they were taken. Two people share next to none of these.
type Mark = (WallTime, u32);

/// Enough marks to rule out chance, and few enough to compare everyone with everyone.
const MARKS: std::ops::RangeInclusive<usize> = 8..=256;

/// The earliest marks of a wearer: a later export starts as the earlier one did.
fn marks(wearer: &Wearer) -> Vec<Mark> {
    let steps = wearer.streams.iter().filter(|stream| stream.channel == Channel::Steps);
    let active = steps.flat_map(|stream| stream.iter()).filter(|&(_, steps)| steps > 0.0);
    let mut marks: Vec<_> = active.map(|(time, steps)| (time, steps.to_bits())).collect();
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
