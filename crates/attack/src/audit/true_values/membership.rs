//! Scores several tests of membership, and reports the best without flattering it.

use fitprint_core::{Estimate, stats};
use fitprint_eval::Tally;

use super::{gaps::Gaps, nearest::Neighbours};

/// Scores that should be higher for what is in the release.
pub(super) struct Test {
    /// Each with the person that it belongs to.
    pub(super) members: Vec<(usize, f64)>,
    pub(super) others: Vec<f64>,
}

/// A true point that the release was made from.
pub(super) struct Member {
    pub(super) person: usize,
    pub(super) found: Neighbours,
    /// Whether someone else has the very same point, as all days without a channel do.
    pub(super) is_common: bool,
}

impl Member {
    /// One for each place in the three lists.
    pub(super) fn all(people: &[usize], found: Vec<Neighbours>, common: Vec<bool>) -> Vec<Self> {
        let parts = people.iter().zip(found).zip(common);
        parts.map(|((&person, found), is_common)| Self { person, found, is_common }).collect()
    }
}

impl Test {
    /// The tests that a search among released points allows.
    ///
    /// `absent` are the neighbours of points known not to be in the release. If there are none,
    /// the members' later gaps stand in for them.
    pub(super) fn all(members: &[Member], absent: &[Neighbours], resolution: f64) -> Vec<Self> {
        let gaps = |found: &Neighbours| Gaps::of(found, resolution);
        if absent.is_empty() {
            let mut test = Self { members: Vec::new(), others: Vec::new() };
            for (member, gaps) in members.iter().filter_map(|it| Some((it, gaps(&it.found)?))) {
                // A copy of a common point would be there without this member too.
                let first = if member.is_common { gaps.by_chance[0] } else { gaps.first };
                test.members.push((member.person, first));
                test.others.extend(gaps.by_chance);
            }
            return vec![test];
        }
        let scored = |score: &dyn Fn(&Neighbours) -> Option<f64>| Self {
            members: members.iter().filter_map(|it| Some((it.person, score(&it.found)?))).collect(),
            others: absent.iter().filter_map(score).collect(),
        };
        vec![
            scored(&|found| Some(gaps(found)?.first)),
            scored(&|found| Some(-found.distances().next()?)),
        ]
    }

    /// For every second member, the share of every second other that it outscores.
    fn placements(&self, half: usize) -> Vec<(usize, f64)> {
        let mut others: Vec<f64> = self.others.iter().skip(half).step_by(2).copied().collect();
        stats::sort(&mut others);
        let place = |&(person, score): &(usize, f64)| {
            let below = others.partition_point(|&other| other < score);
            let up_to = others.partition_point(|&other| other <= score);
            (person, (below + up_to) as f64 / (2 * others.len()) as f64)
        };
        self.members.iter().skip(half).step_by(2).map(place).collect()
    }
}

/// The area under the ROC curve of the best test.
///
/// The best of a dozen tests beats guessing by luck alone, so each half of the data is scored by
/// the test that did best on the other half.
pub(super) fn strongest(tests: &[Test]) -> Option<Estimate> {
    let usable = tests.iter().filter(|test| test.members.len().min(test.others.len()) >= 2);
    let halves: Vec<_> = usable.map(|test| [0, 1].map(|half| test.placements(half))).collect();
    let mut tally = Tally::default();
    for (chosen_on, scored_on) in [(0, 1), (1, 0)] {
        let area =
            |halves: &[Vec<(usize, f64)>; 2]| super::mean(halves[chosen_on].iter().map(|p| p.1));
        tally.extend(
            halves.get(stats::arg_max(halves.iter().map(area)))?[scored_on].iter().copied(),
        );
    }
    tally.pooled(0.5).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_that_wins_by_luck_on_one_half_is_scored_on_the_other() {
        let test = |scores: [f64; 2]| Test {
            members: vec![(0, scores[0]), (1, scores[1])],
            others: vec![0.0; 2],
        };
        assert_eq!(strongest(&[test([1.0, -1.0]), test([0.0, 0.0])]).unwrap().value, 0.25);
        assert_eq!(strongest(&[test([1.0, 1.0]), test([0.0, 0.0])]).unwrap().value, 1.0);
    }
}
