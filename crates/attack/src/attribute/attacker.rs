use fitprint_core::{Cohort, Estimate, Model, Profile, Series, stats};
use fitprint_eval::{Metrics, Predictions, Tally};
use fitprint_features::{DailyTotals, Featuriser};
use ndarray::{Array2, Axis};
use serde::Serialize;

use super::{Anonymity, Census, Question, Validation, days::Days};
use crate::{Error, Result};

/// A trained [`AttributeAttack`](super::AttributeAttack).
#[derive(Debug, Clone)]
pub struct Attacker<M, F = DailyTotals> {
    pub(super) featuriser: F,
    pub(super) census: Census,
    pub(super) answerers: Vec<Answerer<M>>,
}

/// The model for one question.
#[derive(Debug, Clone)]
pub(super) struct Answerer<M> {
    pub(super) question: Question,
    pub(super) model: M,
    pub(super) validation: Validation,
}

/// The attack on a test cohort: the paper's Tables 1 to 3.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AttributeResult {
    /// Who was trained on.
    pub training: Census,
    /// Who was tested.
    pub test: Census,
    /// How well each question was answered.
    pub questions: Vec<QuestionResult>,
    /// What all the answers together give away.
    pub anonymity: Anonymity,
}

/// How well one question was answered for the test people whose profiles settle it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct QuestionResult {
    /// The question.
    pub question: Question,
    /// The accuracy on held-out training days.
    pub validation: Validation,
    /// The share of test days answered right. Its chance level is the commoner answer's share.
    pub days: Estimate,
    /// The share of people whose days' majority is right.
    pub people: Estimate,
    /// The people whose true answer is no, and those whose true answer is yes.
    pub classes: [ClassResult; 2],
}

/// How one true answer fared.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassResult {
    /// The number of test people who have it.
    pub people: usize,
    /// How many of them got it from the majority of their days.
    pub right: usize,
    /// Precision, recall and F1 over days, unless all test people have the same answer.
    pub days: Option<Metrics>,
}

impl<M: Model, F: Featuriser> Attacker<M, F> {
    /// Each question, with the model that answers it for a day. Class 1 is yes.
    pub fn models(&self) -> impl Iterator<Item = (Question, &M)> {
        self.answerers.iter().map(|answerer| (answerer.question, &answerer.model))
    }

    /// Each person's answer to each question: yes if more than half of their days say so.
    ///
    /// People with no day that counts are left out.
    ///
    /// # Errors
    /// If a channel is missing, no day counts, or a model fails.
    pub fn infer(&self, cohort: &Cohort<Series>) -> Result<Cohort<Vec<bool>>> {
        let days = Days::of("test", cohort, &self.featuriser)?;
        let answers = vote(&days, &self.probabilities(&days)?);
        Ok(days.ids.into_iter().zip(answers).collect())
    }

    /// Infers everyone's answers, and scores them against their profiles.
    ///
    /// # Errors
    /// As [`infer`](Self::infer), [`Error::NoTestPeople`], and if nobody's profile settles all
    /// the questions at once.
    pub fn test(
        &self,
        cohort: &Cohort<Series>,
        profiles: &Cohort<Profile>,
    ) -> Result<AttributeResult> {
        let days = Days::of("test", cohort, &self.featuriser)?;
        let probabilities = self.probabilities(&days)?;
        let inferred = vote(&days, &probabilities);
        let questions = Vec::from_iter(self.answerers.iter().map(|answerer| answerer.question));
        let truth = Vec::from_iter(questions.iter().map(|&it| days.truth(it, profiles)));
        if let Some(at) = truth.iter().position(|answers| answers.iter().all(Option::is_none)) {
            return Err(Error::NoTestPeople { question: questions[at] });
        }
        let description = |person: usize| truth.iter().map(|answers| answers[person]).collect();
        let descriptions = Vec::from_iter((0..days.ids.len()).map(description));
        let anonymity = Anonymity::of(&descriptions, &inferred)?;

        let score = |(at, answerer): (usize, &Answerer<M>)| {
            let votes = Vec::from_iter(inferred.iter().map(|answers| answers[at]));
            answerer.score(&days, &probabilities[at], &votes, &truth[at])
        };
        Ok(AttributeResult {
            training: self.census.clone(),
            test: days.census(&questions, profiles),
            questions: self.answerers.iter().enumerate().map(score).collect::<Result<_>>()?,
            anonymity,
        })
    }

    /// For each question, each day's probabilities of no and yes.
    fn probabilities(&self, days: &Days) -> Result<Vec<Array2<f64>>> {
        self.answerers.iter().map(|it| Ok(it.model.probabilities(&days.table)?)).collect()
    }
}

/// Each person's answers, by a strict majority of their days: the paper's equation 1.
fn vote(days: &Days, probabilities: &[Array2<f64>]) -> Vec<Vec<bool>> {
    let answers = |rows: Vec<usize>| {
        let majority = |probabilities: &Array2<f64>| {
            let answer = |&row: &usize| stats::arg_max(probabilities.row(row).iter().copied());
            2 * rows.iter().map(answer).sum::<usize>() > rows.len()
        };
        probabilities.iter().map(majority).collect()
    };
    days.people.rows_by_class().into_iter().map(answers).collect()
}

impl<M> Answerer<M> {
    fn score(
        &self,
        days: &Days,
        probabilities: &Array2<f64>,
        votes: &[bool],
        truth: &[Option<bool>],
    ) -> Result<QuestionResult> {
        let known = days.labelled(truth)?;
        let predictions = Predictions::new(
            probabilities.select(Axis(0), &known.rows),
            known.labels,
            known.people,
        )?;
        let scorecard = predictions.scorecard().ok();
        let pairs = || truth.iter().zip(votes).filter_map(|(&truth, &vote)| Some((truth?, vote)));
        let classes = [false, true].map(|answer| ClassResult {
            people: pairs().filter(|&(truth, _)| truth == answer).count(),
            right: pairs().filter(|&pair| pair == (answer, answer)).count(),
            days: scorecard.as_ref().and_then(|it| it.classes[usize::from(answer)]),
        });
        let right =
            Tally::from_iter(pairs().map(|(truth, vote)| f64::from(truth == vote)).enumerate());
        let chance = classes[0].people.max(classes[1].people) as f64 / right.trials() as f64;
        let Self { question, validation, .. } = *self;
        Ok(QuestionResult {
            question,
            validation,
            days: predictions.accuracy(),
            people: right.pooled(chance)?,
            classes,
        })
    }
}
