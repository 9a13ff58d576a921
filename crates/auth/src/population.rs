//! What is worked out from everyone's templates. None of it is stored.

use std::{collections::BTreeMap, sync::OnceLock};

use fitprint_core::PersonId;
use fitprint_models_classic::histograms::{Counts, RatioTable, Smoothed};

use crate::{
    Template,
    observation::LAYOUT,
    panel::{Panel, SEATS},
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
    /// Everyone's ratios in the order of their ids, once there has been a search.
    everyone: OnceLock<RatioTable>,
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
        let smoothed: Vec<Smoothed> =
            seated.iter().map(|template| LAYOUT.smooth(&template.0.habits)).collect();
        Self {
            members,
            last_lot,
            panel: Panel::new(smoothed.iter()),
            rehearsal: Rehearsal::new(&seated, &smoothed),
            everyone: OnceLock::new(),
        }
    }

    /// What still holds after a template has come, changed or gone.
    pub(crate) fn after_change(self, template: &Template) -> Option<Self> {
        (template.0.lot > self.last_lot).then(|| Self { everyone: OnceLock::new(), ..self })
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
        let ratios = || templates.values().map(|template| self.panel.ratios(template)).collect();
        let hearing = self.panel.hear(window);
        let evidence = hearing.query.evidence_for_each(self.everyone.get_or_init(ratios));
        let unseated = hearing.score(0.0, None);
        let score = |((person, template), evidence): ((_, &Template), f64)| {
            let seat = || self.members.iter().position(|member| member == person);
            let may_sit = template.0.lot <= self.last_lot;
            (
                if may_sit { hearing.score(evidence, seat()) } else { evidence + unseated },
                evidence != 0.0,
            )
        };
        templates.iter().zip(evidence).map(score).collect()
    }
}
