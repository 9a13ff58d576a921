use std::{borrow::Borrow, collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

/// The id of a person within a data set. It is text, so `007` and `7` differ.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PersonId(Arc<str>);

impl PersonId {
    /// The id's text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for PersonId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl From<String> for PersonId {
    fn from(id: String) -> Self {
        Self(id.into())
    }
}

impl AsRef<str> for PersonId {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for PersonId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for PersonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Something about each of several people, in the order of their ids.
///
/// A person's place in that order serves as their class label.
#[derive(Debug, Clone, PartialEq)]
pub struct Cohort<T> {
    ids: Vec<PersonId>,
    values: Vec<T>,
}

impl<T> Cohort<T> {
    /// The number of people.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there is nobody.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The ids, ascending.
    pub fn ids(&self) -> &[PersonId] {
        &self.ids
    }

    /// Each person's value, in the order of [`ids`](Self::ids).
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Each person's value, to be changed in place.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// A person's place among the [`ids`](Self::ids).
    pub fn position(&self, id: impl AsRef<str>) -> Option<usize> {
        self.ids.binary_search_by(|held| held.as_str().cmp(id.as_ref())).ok()
    }

    /// A person's value.
    pub fn get(&self, id: impl AsRef<str>) -> Option<&T> {
        self.position(id).map(|at| &self.values[at])
    }

    /// Each id with its value.
    pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    /// The same people with other values.
    pub fn map<'a, U>(&'a self, f: impl FnMut(&'a T) -> U) -> Cohort<U> {
        Cohort { ids: self.ids.clone(), values: self.values.iter().map(f).collect() }
    }
}

impl<T> Default for Cohort<T> {
    fn default() -> Self {
        Self { ids: Vec::new(), values: Vec::new() }
    }
}

/// As in a map, the last value of a repeated id is kept.
impl<T> FromIterator<(PersonId, T)> for Cohort<T> {
    fn from_iter<I: IntoIterator<Item = (PersonId, T)>>(people: I) -> Self {
        let (ids, values) = BTreeMap::from_iter(people).into_iter().unzip();
        Self { ids, values }
    }
}

impl<T> IntoIterator for Cohort<T> {
    type Item = (PersonId, T);
    type IntoIter = std::iter::Zip<std::vec::IntoIter<PersonId>, std::vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.ids.into_iter().zip(self.values)
    }
}

impl<'a, T> IntoIterator for &'a Cohort<T> {
    type Item = (&'a PersonId, &'a T);
    type IntoIter = std::iter::Zip<std::slice::Iter<'a, PersonId>, std::slice::Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.ids.iter().zip(&self.values)
    }
}

/// A map from id to value.
impl<T: Serialize> Serialize for Cohort<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_text_in_order() {
        let cohort = Cohort::from_iter([("7".into(), 1), ("007".into(), 2), ("7".into(), 3)]);
        assert_eq!(serde_json::to_string(&cohort).unwrap(), r#"{"007":2,"7":3}"#);
        assert_eq!((cohort.position("7"), cohort.get("07")), (Some(1), None));
    }
}
