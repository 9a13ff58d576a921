//! The rules for one class, and the length of their description (Quinlan 1995).

use fitprint_core::Table;

use super::inducer::Count;
use crate::{
    rules::Rule,
    split::{Example, Ranked},
};

/// A rule, the examples that it covers, and the bits that it takes to state it.
struct Member {
    rule: Rule,
    covered: Vec<Example>,
    bits: f64,
}

pub(super) struct RuleSet<'a> {
    table: &'a Table,
    examples: &'a [Example],
    /// The number of conditions that a rule could have.
    possible_conditions: f64,
    members: Vec<Member>,
    description: Description,
}

impl<'a> RuleSet<'a> {
    /// No rules yet for the positive `examples`, whose class has the given share of those left.
    pub(super) fn new(
        table: &'a Table,
        columns: &[Ranked],
        examples: &'a [Example],
        share: f64,
    ) -> Self {
        let possible_conditions =
            columns.iter().map(|column| 2.0 * column.distinct().len() as f64).sum();
        let description = Description {
            times_covered: vec![0; table.rows()],
            all: Count::of(examples),
            covered: Count::default(),
            rule_bits: 0.0,
            false_positive_share: share,
        };
        Self { table, examples, possible_conditions, members: Vec::new(), description }
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn rule(&self, place: usize) -> &Rule {
        &self.members[place].rule
    }

    pub(super) fn into_rules(self) -> Vec<Rule> {
        self.members.into_iter().map(|member| member.rule).collect()
    }

    /// The bits that it takes to state the rules and their exceptions.
    pub(super) fn bits(&self) -> f64 {
        self.description.bits()
    }

    /// Adds a rule, and says whether most of the rows that only it covers are positive.
    pub(super) fn push(&mut self, rule: Rule) -> bool {
        let member = self.member(rule);
        let gained = self.description.add(&member);
        self.members.push(member);
        gained.positive > gained.negative()
    }

    pub(super) fn pop(&mut self) {
        if let Some(member) = self.members.pop() {
            self.description.remove(&member);
        }
    }

    /// The examples that no rule before `place` covers.
    pub(super) fn not_covered_before(&self, place: usize) -> Vec<Example> {
        let mut examples = self.examples.to_vec();
        self.drop_covered(&self.members[..place], &mut examples);
        examples
    }

    pub(super) fn drop_covered_after(&self, place: usize, examples: &mut Vec<Example>) {
        self.drop_covered(&self.members[place + 1..], examples);
    }

    fn drop_covered(&self, members: &[Member], examples: &mut Vec<Example>) {
        let mut is_covered = vec![false; self.table.rows()];
        members
            .iter()
            .flat_map(|member| &member.covered)
            .for_each(|example| is_covered[example.row()] = true);
        examples.retain(|example| !is_covered[example.row()]);
    }

    /// Replaces the rule at `place` by a variant, if the set could then be made shorter.
    pub(super) fn keep_shortest(&mut self, place: usize, variants: [Rule; 2]) {
        let mut shortest = self.bits_once_reduced();
        for variant in variants {
            let previous = self.replace(place, self.member(variant));
            match self.bits_once_reduced() {
                bits if bits < shortest => shortest = bits,
                _ => drop(self.replace(place, previous)),
            }
        }
    }

    /// Deletes, from the last to the first, each rule without which the description is shorter.
    pub(super) fn reduce(&mut self) {
        for place in (0..self.len()).rev() {
            if self.description.remove_if_useless(&self.members[place]) {
                self.members.remove(place);
            }
        }
    }

    fn bits_once_reduced(&self) -> f64 {
        let mut description = self.description.clone();
        for member in self.members.iter().rev() {
            description.remove_if_useless(member);
        }
        description.bits()
    }

    fn replace(&mut self, place: usize, member: Member) -> Member {
        self.description.remove(&self.members[place]);
        self.description.add(&member);
        std::mem::replace(&mut self.members[place], member)
    }

    fn member(&self, rule: Rule) -> Member {
        let covered = rule.take(self.table, &mut self.examples.to_vec());
        let conditions = rule.0.len() as f64;
        let count_bits = conditions.max(1.0).log2();
        let choice_bits = subset_bits(self.possible_conditions, conditions, conditions);
        // Cohen halves the length, to allow for redundancy among the conditions.
        Member {
            rule,
            covered,
            bits: 0.5 * (count_bits + 2.0 * count_bits.max(1.0).log2() + choice_bits),
        }
    }
}

/// What the length of a description depends on.
#[derive(Clone)]
struct Description {
    /// For each row of the table, the number of rules that cover it.
    times_covered: Vec<u32>,
    all: Count,
    covered: Count,
    rule_bits: f64,
    /// The share of errors that are expected to be false positives.
    false_positive_share: f64,
}

impl Description {
    /// Takes in a rule, and counts the rows that no other covers.
    fn add(&mut self, member: &Member) -> Count {
        let before = self.covered;
        for example in &member.covered {
            self.times_covered[example.row()] += 1;
            if self.times_covered[example.row()] == 1 {
                self.covered = self.covered.with(example);
            }
        }
        self.rule_bits += member.bits;
        self.covered.without(before)
    }

    /// Takes out a rule, and counts the rows that no other covers.
    fn remove(&mut self, member: &Member) -> Count {
        member.covered.iter().for_each(|example| self.times_covered[example.row()] -= 1);
        let lost = Count::of(
            member.covered.iter().filter(|example| self.times_covered[example.row()] == 0),
        );
        self.covered = self.covered.without(lost);
        self.rule_bits -= member.bits;
        lost
    }

    /// Takes out a rule that lengthens the description or is mostly wrong, and says whether it did.
    fn remove_if_useless(&mut self, member: &Member) -> bool {
        let with_it = self.bits();
        let lost = self.remove(member);
        let is_useless = self.bits() <= with_it || lost.positive <= lost.negative();
        if !is_useless {
            self.add(member);
        }
        is_useless
    }

    fn bits(&self) -> f64 {
        let uncovered = self.all.without(self.covered);
        let [covered, false_positives, uncovered, false_negatives] =
            [self.covered.rows, self.covered.negative(), uncovered.rows, uncovered.positive]
                .map(f64::from);
        let errors = false_positives + false_negatives;
        // The errors of the larger part are coded against their expected number, the others exactly.
        let (expected_positives, expected_negatives) = if covered > uncovered {
            (self.false_positive_share * errors, false_negatives)
        } else {
            (false_positives, (1.0 - self.false_positive_share) * errors)
        };
        self.rule_bits
            + subset_bits(covered, false_positives, expected_positives)
            + subset_bits(uncovered, false_negatives, expected_negatives)
    }
}

/// The bits that name `chosen` of `all` things, for one who expects `expected` of them.
fn subset_bits(all: f64, chosen: f64, expected: f64) -> f64 {
    let part = |count: f64, expected: f64| {
        if count > 0.0 { count * (all / expected.max(0.0)).log2() } else { 0.0 }
    };
    part(chosen, expected) + part(all - chosen, all - expected)
}

#[cfg(test)]
mod tests {
    use super::subset_bits;

    #[test]
    fn a_subset_costs_its_entropy_and_certainty_costs_nothing() {
        assert_eq!(subset_bits(8.0, 4.0, 4.0), 8.0);
        assert_eq!([subset_bits(8.0, 0.0, 0.0), subset_bits(8.0, 8.0, 8.0)], [0.0; 2]);
    }
}
