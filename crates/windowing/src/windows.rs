use fitprint_core::{Cohort, Labels, PersonId, Series};

use crate::{Result, Window, cut};

/// The windows of a whole cohort: person after person, each one's in time order.
///
/// They are the rows of a feature table, and [`people`](Self::people) are its labels. Someone left
/// with no window is dropped, so every class has rows.
#[derive(Debug, Clone)]
pub struct Windows<'a> {
    ids: Vec<PersonId>,
    windows: Vec<Window<'a>>,
    people: Labels,
}

impl<'a> Windows<'a> {
    /// Everyone's [`days`](crate::days).
    pub fn days(cohort: &'a Cohort<Series>) -> Self {
        cohort.iter().map(|(id, series)| (id.clone(), cut::days(series))).collect()
    }

    /// Everyone's [`consecutive`](crate::consecutive) windows.
    ///
    /// # Errors
    /// [`Error::Uneven`](crate::Error::Uneven) unless the length is a whole number of cells.
    pub fn consecutive(
        cohort: &'a Cohort<Series>,
        length: fitprint_core::Interval,
    ) -> Result<Self> {
        cohort
            .iter()
            .map(|(id, series)| Ok((id.clone(), cut::consecutive(series, length)?)))
            .collect()
    }

    /// The windows that pass a test.
    #[must_use]
    pub fn filter(&self, keep: impl Fn(&Window<'a>) -> bool) -> Self {
        self.by_person()
            .map(|(id, windows)| (id.clone(), windows.iter().copied().filter(&keep)))
            .collect()
    }

    /// The people who have windows, in the order of their labels.
    pub fn ids(&self) -> &[PersonId] {
        &self.ids
    }

    /// Every window.
    pub fn as_slice(&self) -> &[Window<'a>] {
        &self.windows
    }

    /// Whose each window is, as a place in [`ids`](Self::ids).
    pub fn people(&self) -> &Labels {
        &self.people
    }

    /// The number of windows.
    pub fn len(&self) -> usize {
        self.windows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.windows.is_empty()
    }

    /// Each person with their windows.
    pub fn by_person(&self) -> impl Iterator<Item = (&PersonId, &[Window<'a>])> {
        let mut rest = self.as_slice();
        let counts = self.ids.iter().zip(self.people.counts());
        counts.filter_map(move |(id, count)| Some((id, rest.split_off(..count)?)))
    }
}

/// Gathers each person's windows, however they were cut.
impl<'a, W: IntoIterator<Item = Window<'a>>> FromIterator<(PersonId, W)> for Windows<'a> {
    fn from_iter<I: IntoIterator<Item = (PersonId, W)>>(everyone: I) -> Self {
        let (mut ids, mut windows, mut people) = (Vec::new(), Vec::new(), Vec::new());
        for (id, own) in everyone {
            windows.extend(own);
            if windows.len() > people.len() {
                people.resize(windows.len(), ids.len());
                ids.push(id);
            }
        }
        Self { ids, windows, people: people.into() }
    }
}

#[cfg(test)]
mod tests {
    use fitprint_core::{Channel, Interval, WallTime};

    use super::*;

    #[test]
    fn someone_with_no_window_has_no_label() {
        let person = |id: &str, steps: [f32; 2]| {
            let mut series = Series::new(WallTime::from_seconds(0), Interval::DAY, 2);
            series.insert(Channel::Steps, steps.to_vec()).unwrap();
            (id.into(), series)
        };
        let cohort = Cohort::from_iter([
            person("a", [1.0, 0.0]),
            person("b", [0.0; 2]),
            person("c", [1.0; 2]),
        ]);
        let worn = Windows::days(&cohort).filter(Window::is_worn);
        assert_eq!(worn.people().as_slice(), [0, 1, 1]);
        assert!(
            worn.by_person().map(|(id, days)| (id.as_str(), days.len())).eq([("a", 1), ("c", 2)])
        );
    }
}
