use std::collections::BTreeMap;

use fitprint_core::PersonId;
use fitprint_models_classic::histograms::{Query, RatioTable, Ratios};

/// Everyone's ratios against one panel, ready for a search.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roster {
    table: RatioTable,
    /// Who has each place in the table.
    people: Vec<PersonId>,
    places: BTreeMap<PersonId, usize>,
}

impl Roster {
    /// Adds someone who is not on it.
    pub(crate) fn add(&mut self, person: &PersonId, ratios: &Ratios) {
        self.places.insert(person.clone(), self.people.len());
        self.people.push(person.clone());
        self.table.push(ratios);
    }

    pub(crate) fn remove(&mut self, person: &str) {
        let Some(place) = self.places.remove(person) else { return };
        self.table.swap_remove(place);
        self.people.swap_remove(place);
        self.places.extend(self.people.get(place).map(|moved| (moved.clone(), place)));
    }

    /// The evidence for everyone, in the order of their ids.
    pub(crate) fn evidence(&self, query: &Query) -> impl Iterator<Item = f64> + use<'_> {
        let by_place = query.evidence_for_each(&self.table);
        self.places.values().map(move |&place| by_place[place])
    }
}
