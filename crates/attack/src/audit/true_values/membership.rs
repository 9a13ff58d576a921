//! Scores several tests of membership, and reports the best without flattering it.

use fitprint_core::{Estimate, stats};
use fitprint_eval::Tally;

use super::{gaps::Gaps, nearest::Neighbours};

/// Scores that should be higher for what is in the release.
pub(super) struct Test {
    /// Each with the person that it belongs to.
    members: Vec<(usize, f64)>,
    others: Vec<f64>,
}

impl Test {
    /// The tests that a search among released points allows.
    ///
    /// `absent` are the neighbours of points known not to be in the release. If there are none,
    /// the members' later gaps stand in for them.
    pub(super) fn all(
        people: &[usize],
        members: &[Neighbours],
        absent: &[Neighbours],
        resolution: f64,
    ) -> Vec<Self> {
        let gaps = |found: &Neighbours| Gaps::of(found, resolution);
        let scored = |score: &dyn Fn(&Neighbours) -> Option<f64>| Self {
            members: people
                .iter()
                .zip(members)
                .filter_map(|(&p, m)| Some((p, score(m)?)))
                .collect(),
            others: absent.iter().filter_map(score).collect(),
        };
        let by_gap = scored(&|found| Some(gaps(found)?.first));
        if absent.is_empty() {
            let others = members.iter().filter_map(gaps).flat_map(|gaps| gaps.by_chance).collect();
            return vec![Self { others, ..by_gap }];
        }
        vec![by_gap, scored(&|found| Some(-found.distances().next()?))]
    }

    /// The test of an attacker who is sure of the days that have a copy, and guesses at the rest.
    pub(super) fn of_copies(copied: impl Iterator<Item = (usize, f64)>) -> Self {
        Self { members: copied.collect(), others: vec![0.0; 2] }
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
