//! What is worked out from everyone's templates. None of it is stored.

use std::{collections::BTreeMap, sync::OnceLock};

use fitprint_core::PersonId;
use fitprint_models_classic::histograms::{Counts, Smoothed};

use crate::{
    Template,
    panel::{Panel, SEATS},
    roster::Roster,
    threshold::Rehearsal,
};

pub(crate) type Templates = BTreeMap<PersonId, Template>;

/// It is built on one thread: a thread of rayon's that waited for it in a lock could be the very
/// one that is building it.
#[derive(Debug, Clone)]
pub(crate) struct Population {
    /// The members of the panel, by seat.
    members: Vec<PersonId>,
    /// The greatest lot that wins a seat.
    last_lot: u64,
    panel: Panel,
    pub(crate) rehearsal: Rehearsal,
    /// Made for the first search.
    roster: OnceLock<Roster>,
}

impl Population {
    pub(crate) fn new(templates: &Templates) -> Self {
        let mut drawn: Vec<_> = templates.iter().collect();
        drawn.sort_by_key(|(_, template)| template.0.lot);
        let last_lot = drawn.get(SEATS - 1).map_or(u64::MAX, |(_, template)| template.0.lot);
        let (members, seated): (Vec<_>, Vec<_>) = drawn
            .into_iter()
            .take(SEATS)
            .map(|(person, template)| (person.clone(), template))
            .unzip();
        let smoothed: Vec<Smoothed> = seated.iter().map(|template| template.smoothed()).collect();
        Self {
            members,
            last_lot,
            panel: Panel::new(smoothed.iter()),
            rehearsal: Rehearsal::new(&seated, &smoothed),
            roster: OnceLock::new(),
        }
    }

    /// The population with one more person, unless they change the panel.
    pub(crate) fn with(mut self, person: &PersonId, template: &Template) -> Option<Self> {
        if self.seats(template) {
            return None;
        }
        if let Some(roster) = self.roster.get_mut() {
            roster.add(person, &self.panel.ratios(template));
        }
        Some(self)
    }

    /// The population without a person, unless that changes the panel.
    pub(crate) fn without(mut self, person: &str, template: &Template) -> Option<Self> {
        if let Some(roster) = self.roster.get_mut() {
            roster.remove(person);
        }
        (!self.seats(template)).then_some(self)
    }

    /// A window's score for one person, unless it holds no evidence about them.
    pub(crate) fn score(&self, person: &str, template: &Template, window: &Counts) -> Option<f64> {
        let hearing = self.panel.hear(window);
        let seat = self.members.iter().position(|member| member.as_str() == person);
        let unseated = || hearing.query.evidence(&self.panel.ratios(template));
        let evidence = seat.map_or_else(unseated, |seat| hearing.evidence[seat]);
        (evidence != 0.0).then(|| hearing.score(evidence, seat))
    }

    /// A window's score for everyone in the order of their ids, and whether evidence backs it.
    pub(crate) fn scores(&self, templates: &Templates, window: &Counts) -> Vec<(f64, bool)> {
        let roster = self.roster.get_or_init(|| {
            let mut roster = Roster::default();
            for (person, template) in templates {
                roster.add(person, &self.panel.ratios(template));
            }
            roster
        });
        let hearing = self.panel.hear(window);
        let unseated = hearing.score(0.0, None);
        let score = |((person, template), evidence): ((_, &Template), f64)| {
            let seat = || self.members.iter().position(|member| member == person);
            let score = if self.seats(template) {
                hearing.score(evidence, seat())
            } else {
                evidence + unseated
            };
            (score, evidence != 0.0)
        };
        templates.iter().zip(roster.evidence(&hearing.query)).map(score).collect()
    }

    /// Whether a template's lot is good for a seat.
    fn seats(&self, template: &Template) -> bool {
        template.0.lot <= self.last_lot
    }
}
