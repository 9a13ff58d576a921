use std::collections::{BTreeMap, BTreeSet};

use fitprint_core::{Cohort, PersonId, Profile, Series};

use crate::{Error, Result};

/// Says which real people are behind each released id. It must stay private.
///
/// An aggregate has several people, and a synthetic id has none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Key {
    behind: BTreeMap<PersonId, BTreeSet<PersonId>>,
}

impl Key {
    /// Records that `person` is behind `pseudonym`.
    pub fn insert(&mut self, person: PersonId, pseudonym: PersonId) {
        self.behind.entry(pseudonym).or_default().insert(person);
    }

    /// The real people behind a released id.
    pub fn behind(&self, pseudonym: &PersonId) -> impl Iterator<Item = &PersonId> {
        self.behind.get(pseudonym).into_iter().flatten()
    }

    /// Each person with a pseudonym of theirs, in order of pseudonym.
    pub fn iter(&self) -> impl Iterator<Item = (&PersonId, &PersonId)> {
        self.behind.iter().flat_map(|(id, people)| people.iter().map(move |person| (person, id)))
    }

    /// Whether no real person is behind any id.
    pub fn is_empty(&self) -> bool {
        self.behind.is_empty()
    }

    /// Refuses the key of other data, under which a release would pass for synthetic.
    pub(super) fn check<T>(&self, original: &Cohort<T>, release: &Cohort<T>) -> Result<()> {
        if let Some((person, _)) = self.iter().find(|(person, _)| original.get(person).is_none()) {
            return Err(Error::WrongKey { id: person.clone(), lacking: "original" });
        }
        let has_keyless_id = release.ids().iter().any(|id| !self.behind.contains_key(id));
        match self.behind.keys().find(|id| has_keyless_id && release.get(id).is_none()) {
            Some(id) => Err(Error::WrongKey { id: id.clone(), lacking: "release" }),
            None => Ok(()),
        }
    }
}

/// From pairs of a person and a pseudonym.
impl FromIterator<(PersonId, PersonId)> for Key {
    fn from_iter<I: IntoIterator<Item = (PersonId, PersonId)>>(rows: I) -> Self {
        let mut key = Self::default();
        rows.into_iter().for_each(|(person, pseudonym)| key.insert(person, pseudonym));
        key
    }
}

/// Data made ready for publication, with its private key.
#[derive(Debug, Clone, PartialEq)]
pub struct Release<T = Series> {
    /// What is published.
    pub cohort: Cohort<T>,
    /// Who is behind it.
    pub key: Key,
}

/// What to audit. A cohort by itself converts to one: it is judged as if published as it is.
#[derive(Debug)]
pub struct Subject<'a, T> {
    /// The true data, from which the attackers' knowledge is taken.
    pub original: &'a Cohort<T>,
    /// A finished release made from it.
    pub release: Option<&'a Release<T>>,
    /// True data that the release was not made from: other days of the same ids, or other people.
    /// With it, membership is measured and not estimated.
    pub held_out: Option<&'a Cohort<T>>,
    /// The true bodies of the original's people, to score the attribute attack.
    pub profiles: Option<&'a Cohort<Profile>>,
}

impl<'a, T> Subject<'a, T> {
    /// A finished release, however it was made.
    pub fn release(original: &'a Cohort<T>, release: &'a Release<T>) -> Self {
        Self { release: Some(release), ..original.into() }
    }

    /// What would be published.
    pub(super) fn published(&self) -> &'a Cohort<T> {
        self.release.map_or(self.original, |release| &release.cohort)
    }

    /// The real people behind a published id.
    pub(super) fn behind(&self, id: &'a PersonId) -> Vec<&'a PersonId> {
        self.release.map_or_else(|| vec![id], |release| release.key.behind(id).collect())
    }
}

impl<'a, T> From<&'a Cohort<T>> for Subject<'a, T> {
    fn from(original: &'a Cohort<T>) -> Self {
        Self { original, release: None, held_out: None, profiles: None }
    }
}
