use fitprint_core::{Channel, Cohort, Labels, PersonId, Profile, Series, Table, WallTime};
use fitprint_features::{DailyTotals, Featuriser};
use fitprint_windowing::{Window, Windows};
use serde::Serialize;

use super::Question;
use crate::{Error, Result};

/// The days that count, as rows: those with some steps, and with distance and calories.
pub(super) struct Days {
    pub(super) ids: Vec<PersonId>,
    /// Whose each row is, as a place in `ids`.
    pub(super) people: Labels,
    pub(super) times: Vec<WallTime>,
    pub(super) table: Table,
}

/// The days of those people whose answer to one question is known.
pub(super) struct Labelled {
    /// Their places among all the days.
    pub(super) rows: Vec<usize>,
    /// Class 1 is yes.
    pub(super) labels: Labels,
    pub(super) people: Labels,
}

/// Who is in a data set: a row of the paper's Table 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The number of people with days that count, and a profile that answers some question.
    pub people: usize,
    /// The number of their days.
    pub days: usize,
    /// The fewest and the most that one person has.
    pub days_a_person: (usize, usize),
    /// For each question, the number of people known to answer no, and yes.
    pub answers: Vec<[usize; 2]>,
}

impl Days {
    /// `data` names the cohort in errors.
    pub(super) fn of(
        data: &'static str,
        cohort: &Cohort<Series>,
        featuriser: &impl Featuriser,
    ) -> Result<Self> {
        Error::check_channels(data, cohort, &DailyTotals::CHANNELS)?;
        let counts = |day: &Window<'_>| {
            day.is_complete_day(&DailyTotals::CHANNELS)
                && day.present(Channel::Steps).any(|steps| steps > 0.0)
        };
        let days = Windows::days(cohort).filter(counts);
        fitprint_core::Error::check_enough(
            "days with steps, distance and calories",
            1,
            days.len(),
        )?;
        let table = featuriser.table(days.as_slice())?;
        let times = days.as_slice().iter().map(Window::start).collect();
        Ok(Self { ids: days.ids().to_vec(), people: days.people().clone(), times, table })
    }

    /// Each person's true answer, where it is known.
    pub(super) fn truth(
        &self,
        question: Question,
        profiles: &Cohort<Profile>,
    ) -> Vec<Option<bool>> {
        self.ids.iter().map(|id| question.answer(profiles.get(id)?)).collect()
    }

    pub(super) fn labelled(&self, truth: &[Option<bool>]) -> Result<Labelled> {
        let label = |(row, &person): (usize, &usize)| Some((row, usize::from(truth[person]?)));
        let (rows, labels): (Vec<_>, _) =
            self.people.as_slice().iter().enumerate().filter_map(label).unzip();
        Ok(Labelled { labels: Labels::new(labels, 2)?, people: self.people.select(&rows), rows })
    }

    pub(super) fn census(&self, questions: &[Question], profiles: &Cohort<Profile>) -> Census {
        let truth = Vec::from_iter(questions.iter().map(|&it| self.truth(it, profiles)));
        let is_known = |&(person, _): &(usize, usize)| truth.iter().any(|it| it[person].is_some());
        let known = self.people.counts().into_iter().enumerate().filter(is_known);
        let days = Vec::from_iter(known.map(|(_, days)| days));
        let count = |answers: &Vec<Option<bool>>| {
            [false, true].map(|answer| answers.iter().filter(|&&own| own == Some(answer)).count())
        };
        Census {
            people: days.len(),
            days: days.iter().sum(),
            days_a_person: (
                days.iter().copied().min().unwrap_or(0),
                days.iter().copied().max().unwrap_or(0),
            ),
            answers: truth.iter().map(count).collect(),
        }
    }
}
