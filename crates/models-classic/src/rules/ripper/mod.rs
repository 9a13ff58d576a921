//! RIPPER (Cohen 1995).

mod inducer;
mod rule_set;

use fitprint_core::{Context, Error, Labels, Learner, Result, Table};
use serde::{Deserialize, Serialize};

use inducer::{Inducer, Pruning};
use rule_set::RuleSet;

use super::{Rule, RuleList};
use crate::{
    split::{Example, Ranked},
    training,
};

/// Rules are added until the description is this many bits longer than the shortest so far.
const SURPLUS_BITS: f64 = 64.0;

/// RIPPER: rules for each class from the rarest up, grown, pruned and then optimised as a set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct JRip {
    /// One of this many folds prunes a rule, and the others grow it: 3.
    pub folds: usize,
    /// The fewest rows of its class that a growing rule must keep: 2.
    pub min_rows: u32,
    /// The passes that try to replace or revise each rule: 2.
    pub optimisations: usize,
}

impl Default for JRip {
    fn default() -> Self {
        Self { folds: 3, min_rows: 2, optimisations: 2 }
    }
}

impl Learner for JRip {
    type Model = RuleList;

    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<RuleList> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.folds > 1, "folds", "at least 2")?;
        let counts = labels.counts();
        let mut classes: Vec<usize> =
            (0..counts.len()).filter(|&class| counts[class] > 0).collect();
        classes.sort_by_key(|&class| counts[class]);

        let columns = Ranked::columns(table);
        let mut inducer = Inducer::new(table, &columns, *self, context.seed());
        let (mut remaining, mut rules) = (Example::all(labels), Vec::new());
        let mut unruled = labels.len();
        // The commonest class needs no rules: it is what remains.
        for &class in &classes[..classes.len() - 1] {
            let mark = |example: &Example| {
                Example::new(example.row(), usize::from(example.class as usize == class), 1)
            };
            let examples: Vec<Example> = remaining.iter().map(mark).collect();
            let share = counts[class] as f64 / unruled as f64;
            unruled -= counts[class];
            for rule in
                self.rules_for(RuleSet::new(table, &columns, &examples, share), &mut inducer)
            {
                rule.take(table, &mut remaining);
                rules.push(rule);
            }
        }
        Ok(RuleList::new(rules, table, labels))
    }
}

impl JRip {
    fn rules_for(self, mut set: RuleSet<'_>, inducer: &mut Inducer<'_>) -> Vec<Rule> {
        add_rules(&mut set, inducer);
        for _ in 0..self.optimisations {
            (0..set.len()).for_each(|place| optimise(&mut set, place, inducer));
            add_rules(&mut set, inducer);
            set.reduce();
        }
        set.into_rules()
    }
}

/// Adds rules for the positive rows not yet covered, for as long as they are worth it.
fn add_rules(set: &mut RuleSet<'_>, inducer: &mut Inducer<'_>) {
    let mut shortest = set.bits();
    loop {
        let (growing, pruning) = inducer.divide(set.not_covered_before(set.len()));
        let rule = inducer.grow(Rule::default(), growing);
        let was_right = set.push(inducer.prune(rule, pruning, Pruning::Precision));
        shortest = shortest.min(set.bits());
        if !was_right || set.bits() > shortest + SURPLUS_BITS {
            return set.pop();
        }
    }
}

/// Keeps the best of a rule, a replacement grown from nothing, and a revision grown from it.
fn optimise(set: &mut RuleSet<'_>, place: usize, inducer: &mut Inducer<'_>) {
    let (growing, mut pruning) = inducer.divide(set.not_covered_before(place));
    set.drop_covered_after(place, &mut pruning);
    let variants = [Rule::default(), set.rule(place).clone()].map(|start| {
        let rule = inducer.grow(start, growing.clone());
        inducer.prune(rule, pruning.clone(), Pruning::Accuracy)
    });
    set.keep_shortest(place, variants);
}
