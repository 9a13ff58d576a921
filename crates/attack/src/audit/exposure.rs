use std::collections::{BTreeMap, BTreeSet};

use fitprint_core::{Channel, Estimate, Interval, PersonId};
use serde::Serialize;

use super::{Attack, Attacker, Skipped, Unit};

/// With fewer people or days than these, attacks that fail show nothing.
const LEAST_PEOPLE: usize = 5;
const LEAST_DAYS: usize = 30;

/// How the risk stands to the limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Some attacker does better than the limit allows.
    OverLimit,
    /// These attackers do not. It does not mean that the data is anonymous.
    UnderLimit,
    /// These attackers do not, but they had too little to go on. It is not a pass.
    Inconclusive,
}

/// Whether an attacker who holds true values can tell what the release was made from.
///
/// Each is the area under a ROC curve: 0.5 is guessing and 1 is certainty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Membership {
    /// Is this day in the release?
    pub day: Option<Estimate>,
    /// Is this person?
    pub person: Option<Estimate>,
}

impl Membership {
    /// Keeps the greater of each figure, given what another attacker found.
    pub fn raise(&mut self, found: Self) {
        for (held, found) in [(&mut self.day, found.day), (&mut self.person, found.person)] {
            *held = held.iter().copied().chain(found).max_by(|a, b| a.value.total_cmp(&b.value));
        }
    }
}

/// What was audited.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Scope {
    /// Whether it was a finished release, beside its original.
    pub finished_release: bool,
    /// The original's people who have worn days.
    pub people: usize,
    /// Their worn days.
    pub days: usize,
    /// How many of the people were attacked. All of them were candidates.
    pub targets: usize,
    /// The released ids that have worn days.
    pub ids: usize,
    /// Those that the key gives no real person.
    pub synthetic_ids: usize,
    /// The released worn days.
    pub released_days: usize,
    /// The channels compared, each at its finest resolution.
    pub channels: BTreeMap<Channel, Interval>,
    /// The released channels that could not be compared with the original.
    pub unexamined: BTreeSet<Channel>,
}

/// Who can be found in a release, and by whom.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Exposure {
    /// How the risk stands to the limit.
    pub verdict: Verdict,
    /// Why attacks that fail on this data would show nothing, if so.
    pub doubt: Option<&'static str>,
    /// The greatest risk allowed.
    pub limit: f64,
    /// The attack with the greatest risk, unless none could run.
    pub strongest: Option<Attack>,
    /// The greatest risk of any one target. A lucky guess counts too.
    pub worst_off: Option<f64>,
    /// Whether one can tell what is in the release.
    pub membership: Membership,
    /// Every attack that ran.
    pub attacks: Vec<Attack>,
    /// Those that could not.
    pub skipped: Vec<Skipped>,
    /// What was audited.
    pub scope: Scope,
}

impl Exposure {
    /// The strongest attack's risk.
    pub fn risk(&self) -> Option<Estimate> {
        self.strongest.as_ref().map(|attack| attack.risk)
    }

    /// One attacker's risk on one unit, if they ran.
    pub fn risk_of(&self, attacker: Attacker, unit: Unit) -> Option<Estimate> {
        let is_it = |attack: &&Attack| (attack.attacker, attack.unit) == (attacker, unit);
        self.attacks.iter().find(is_it).map(|attack| attack.risk)
    }

    /// Each target's greatest risk under any attack. Keep it private.
    pub fn by_person(&self) -> BTreeMap<&PersonId, f64> {
        let mut greatest = BTreeMap::new();
        for (person, risk) in self.attacks.iter().flat_map(|attack| &attack.by_person) {
            let held = greatest.entry(person).or_insert(*risk);
            *held = risk.max(*held);
        }
        greatest
    }
}

/// The risk limit for a cohort of so many people: 0.2, or 1.5 times chance where that is more.
pub fn default_limit(people: usize) -> f64 {
    (1.5 / people as f64).clamp(0.2, 1.0)
}

/// Whether a risk is within a limit. An aggregate of five earns a fifth, give or take rounding.
pub fn is_within(risk: f64, limit: f64) -> bool {
    risk <= limit + 1e-9
}

/// Gathers what the attackers find, on one grid or several, and keeps the worst.
#[derive(Debug, Default)]
pub(super) struct Record {
    attacks: BTreeMap<(Attacker, Unit), Attack>,
    skipped: BTreeMap<Attacker, &'static str>,
    pub(super) membership: Membership,
    pub(super) scope: Scope,
}

impl Record {
    pub(super) fn add(&mut self, attack: Attack) {
        let slot = (attack.attacker, attack.unit);
        if self.attacks.get(&slot).is_none_or(|held| held.risk.value < attack.risk.value) {
            self.attacks.insert(slot, attack);
        }
    }

    pub(super) fn skip(&mut self, attacker: Attacker, reason: &'static str) {
        self.skipped.insert(attacker, reason);
    }

    fn ran(&self, attacker: Attacker) -> bool {
        self.attacks.keys().any(|&(ran, _)| ran == attacker)
    }

    fn doubt(&self) -> Option<&'static str> {
        let scope = &self.scope;
        if scope.people < LEAST_PEOPLE {
            Some("fewer than 5 people have days on which the tracker was worn")
        } else if scope.days.min(scope.released_days) < LEAST_DAYS {
            Some("there are fewer than 30 days on which the tracker was worn")
        } else if !scope.unexamined.is_empty() {
            Some("the release has a channel that could not be compared with the original")
        } else if scope.synthetic_ids < scope.ids && !self.ran(Attacker::AllEarlierDays) {
            Some("people have too few days to be known by some and sought in others")
        } else {
            None
        }
    }

    /// Judges the record against `max_risk`, or the default limit.
    pub(super) fn conclude(self, max_risk: Option<f64>) -> Exposure {
        let limit = max_risk.unwrap_or(default_limit(self.scope.people));
        let unrun = self.skipped.iter().filter(|&(&attacker, _)| !self.ran(attacker));
        let mut skipped: Vec<_> = unrun.map(|(who, why)| Skipped::new(who, why)).collect();
        let Membership { day, person } = self.membership;
        for (question, answer) in [("Membership of a day", day), ("Membership of a person", person)]
        {
            let reason = "the release has too few distinct records to compare";
            skipped.extend(answer.is_none().then(|| Skipped::new(question, reason)));
        }

        let doubt = self.doubt();
        let attacks: Vec<Attack> = self.attacks.into_values().collect();
        // Of equals, the attacker who needs to know least comes first.
        let strongest =
            attacks.iter().min_by(|a, b| b.risk.value.total_cmp(&a.risk.value)).cloned();
        let verdict = match &strongest {
            Some(attack) if !is_within(attack.risk.value, limit) => Verdict::OverLimit,
            Some(_) if doubt.is_none() => Verdict::UnderLimit,
            _ => Verdict::Inconclusive,
        };
        let own = attacks.iter().flat_map(|attack| &attack.by_person).map(|&(_, risk)| risk);
        let worst_off = own.reduce(f64::max);
        let (membership, scope) = (self.membership, self.scope);
        Exposure {
            verdict,
            doubt,
            limit,
            strongest,
            worst_off,
            membership,
            attacks,
            skipped,
            scope,
        }
    }
}
