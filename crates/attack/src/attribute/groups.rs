//! Anonymity groups: the people who share all their answers.

use std::{cmp::Reverse, collections::BTreeMap};

use fitprint_core::{Error, Estimate, Result};
use fitprint_eval::Tally;
use serde::Serialize;

/// How well a description singles someone out. The targets are the people whose profiles settle
/// every question.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Anonymity {
    /// Each description that is true of a target or inferred for anyone, the commonest first.
    pub groups: Vec<Group>,
    /// The chance of finding a target as the paper counts it: every answer is taken to be right,
    /// and the attacker picks at random among the targets who fit.
    pub assumed: Estimate,
    /// The chance as it comes out: the attacker picks at random among all people whose inferred
    /// answers are nearest to the description.
    pub achieved: Estimate,
}

/// The people behind one description: a row of the paper's Table 3.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The answer to each question.
    pub answers: Vec<bool>,
    /// The number of targets of whom it is true.
    pub people: usize,
    /// The number of people for whom it was inferred.
    pub inferred: usize,
    /// The chance that the attacker finds one of its targets, if it has any.
    pub found: Option<f64>,
}

impl Anonymity {
    /// From each person's true answers, if all are known, and their inferred ones.
    pub(super) fn of(truth: &[Option<Vec<bool>>], inferred: &[Vec<bool>]) -> Result<Self> {
        let mut members: BTreeMap<&[bool], (Vec<usize>, usize)> = BTreeMap::new();
        for (person, (truth, inferred)) in truth.iter().zip(inferred).enumerate() {
            members.entry(inferred).or_default().1 += 1;
            if let Some(truth) = truth {
                members.entry(truth).or_default().0.push(person);
            }
        }

        let (mut groups, mut assumed, mut achieved) =
            (Vec::new(), Tally::default(), Tally::default());
        for (answers, (targets, count)) in members {
            let distance =
                |other: &Vec<bool>| answers.iter().zip(other).filter(|(a, b)| a != b).count();
            let nearest = inferred.iter().map(distance).min();
            let picked = |person: usize| Some(distance(&inferred[person])) == nearest;
            let candidates = (0..inferred.len()).filter(|&person| picked(person)).count();
            let found = |&person: &usize| f64::from(picked(person)) / candidates as f64;
            assumed.extend(targets.iter().map(|&person| (person, 1.0 / targets.len() as f64)));
            achieved.extend(targets.iter().map(|person| (*person, found(person))));
            let people = targets.len();
            let found =
                (people > 0).then(|| targets.iter().map(found).sum::<f64>() / people as f64);
            groups.push(Group { answers: answers.into(), people, inferred: count, found });
        }
        groups.sort_by_key(|group| Reverse(group.people));

        Error::check_enough("test profiles that answer every question", 1, assumed.trials())?;
        let assumed = assumed.pooled(1.0 / assumed.trials() as f64)?;
        Ok(Self { groups, assumed, achieved: achieved.pooled(1.0 / inferred.len() as f64)? })
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn a_wrong_answer_hides_its_target_and_crowds_another_group() {
        let [a, b, c, d] =
            [[true, true], [true, false], [false, false], [false, true]].map(Vec::from);
        let truth = [Some(a.clone()), Some(a.clone()), Some(b.clone()), Some(c), None];
        let anonymity = Anonymity::of(&truth, &[a.clone(), b.clone(), b, d, a]).unwrap();

        let rows = anonymity.groups.iter().map(|group| (group.people, group.inferred, group.found));
        // Nobody is taken for `c`, so its target is among the three who differ in one answer.
        let expected =
            [(2, 2, Some(0.25)), (1, 0, Some(1.0 / 3.0)), (1, 2, Some(0.5)), (0, 1, None)];
        assert_eq!(Vec::from_iter(rows), expected);
        assert_abs_diff_eq!(anonymity.assumed.value, 3.0 / 4.0);
        assert_abs_diff_eq!(anonymity.achieved.value, (0.5 + 0.0 + 0.5 + 1.0 / 3.0) / 4.0);
    }
}
