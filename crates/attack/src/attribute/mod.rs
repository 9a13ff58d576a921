//! Re-identification from physical attributes (Kazlouski, Marchioro and Markatos 2022, section 3.3).
//!
//! The attacker learns from other people's days to answer a few [`Question`]s, answers them for
//! everyone in a release by a vote of their days, and picks whoever fits the target's description.
//!
//! ```
//! use fitprint_attack::attribute::{AttributeAttack, Question};
//! use fitprint_core::{Channel, Cohort, Interval, Profile, Series};
//! use fitprint_models_classic::ExtraTrees;
//!
//! # fn walkers(heights_cm: &[f64]) -> (Cohort<Series>, Cohort<Profile>) {
//! #     let heights = Cohort::from_iter(heights_cm.iter().map(|&cm| (format!("p{cm}").into(), cm)));
//! #     let days = heights.map(|&cm| {
//! #         let mut series = Series::new("2020-03-01".parse().unwrap(), Interval::DAY, 10);
//! #         series.insert(Channel::Steps, vec![10_000.0; 10]).unwrap();
//! #         series.insert(Channel::Distance, vec![41.5 * cm as f32; 10]).unwrap();
//! #         series.insert(Channel::Calories, vec![2_500.0; 10]).unwrap();
//! #         series
//! #     });
//! #     (days, heights.map(|&cm| Profile { height_cm: Some(cm.into()), ..Profile::default() }))
//! # }
//! let (days, profiles) = walkers(&[160.0, 170.0, 185.0, 195.0]);
//! let attack = AttributeAttack::new(ExtraTrees::default()).questions([Question::TallerThan(177.6)]);
//! let attacker = attack.train(&days, &profiles)?;
//!
//! let (release, _) = walkers(&[165.0, 190.0]);
//! assert_eq!(attacker.infer(&release)?.values(), [[false], [true]]);
//! # Ok::<(), fitprint_attack::Error>(())
//! ```

mod attacker;
mod basal;
mod days;
mod groups;
mod question;
mod regions;

use fitprint_core::{
    Cohort, Context, Estimate, Labels, Learner, Model, Profile, Series, folds::Fold, stats,
};
use fitprint_eval::{Predictions, Split};
use fitprint_features::{DailyTotals, Featuriser};
use ndarray::{Axis, concatenate};
use rayon::prelude::*;
use serde::Serialize;

use self::{attacker::Answerer, days::Days};
pub use self::{
    attacker::{Attacker, AttributeResult, ClassResult, QuestionResult},
    basal::{BasalRates, basal_rates},
    days::Census,
    groups::{Anonymity, Group},
    question::Question,
    regions::{DecisionGrid, DecisionRegions},
};
use crate::{Error, Result};

/// The attack's settings. A day counts if it has some steps, and distance and calories.
#[derive(Debug, Clone)]
pub struct AttributeAttack<L, F = DailyTotals> {
    learner: L,
    featuriser: F,
    questions: Vec<Question>,
    validation: Split,
}

/// How the models of one question did on the training days that each left out.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// The accuracy of the best fold, whose model is kept. Being the best, it flatters.
    pub best: f64,
    /// The accuracy over all folds.
    pub pooled: Estimate,
}

impl<L: Learner> AttributeAttack<L> {
    /// The paper's attack: its three questions, asked of [`DailyTotals`], with the best model of
    /// five shuffled folds.
    pub fn new(learner: L) -> Self {
        let (questions, validation) = (Question::PUBLISHED.into(), Split::Shuffled { folds: 5 });
        Self { learner, featuriser: DailyTotals, questions, validation }
    }
}

impl<L: Learner, F: Featuriser + Clone> AttributeAttack<L, F> {
    /// Describes days another way.
    pub fn features<G: Featuriser + Clone>(self, featuriser: G) -> AttributeAttack<L, G> {
        let Self { learner, questions, validation, .. } = self;
        AttributeAttack { learner, featuriser, questions, validation }
    }

    /// Asks other questions, or with other thresholds.
    #[must_use]
    pub fn questions(self, questions: impl IntoIterator<Item = Question>) -> Self {
        Self { questions: questions.into_iter().collect(), ..self }
    }

    /// Validates on other folds. Only [`Split::ByPerson`] tells how a model does on strangers.
    #[must_use]
    pub fn validation(self, validation: Split) -> Self {
        Self { validation, ..self }
    }

    /// Trains a model for each question, on the people whose profiles answer it.
    ///
    /// # Errors
    /// [`Error::MissingChannel`], [`Error::NoTrainingPeople`], or if the days cannot be split or
    /// the learner fails.
    pub fn train(
        &self,
        cohort: &Cohort<Series>,
        profiles: &Cohort<Profile>,
    ) -> Result<Attacker<L::Model, F>> {
        self.train_with(cohort, profiles, Context::default())
    }

    /// [`train`](Self::train) with a seed and an observer.
    ///
    /// # Errors
    /// As [`train`](Self::train).
    pub fn train_with(
        &self,
        cohort: &Cohort<Series>,
        profiles: &Cohort<Profile>,
        context: Context<'_>,
    ) -> Result<Attacker<L::Model, F>> {
        fitprint_core::Error::check_enough("questions", 1, self.questions.len())?;
        let days = Days::of("training", cohort, &self.featuriser)?;
        let census = days.census(&self.questions, profiles);
        for (question, people) in self.questions.iter().zip(&census.answers) {
            if let Some(answer) = people.iter().position(|&count| count == 0) {
                return Err(Error::NoTrainingPeople { class: question.class(answer == 1) });
            }
        }
        let learn = |(at, &question)| self.learn(question, &days, profiles, context.derive(at));
        let answerers = self.questions.iter().enumerate().map(learn).collect::<Result<_>>()?;
        Ok(Attacker { featuriser: self.featuriser.clone(), census, answerers })
    }

    /// Fits a model on each fold, and keeps the one that validates best.
    fn learn(
        &self,
        question: Question,
        days: &Days,
        profiles: &Cohort<Profile>,
        context: Context<'_>,
    ) -> Result<Answerer<L::Model>> {
        let known = days.labelled(&days.truth(question, profiles))?;
        let (table, labels, people) = (days.table.select(&known.rows), known.labels, known.people);
        let times = Vec::from_iter(known.rows.iter().map(|&row| days.times[row]));
        let folds = self.validation.folds(&labels, &people, &times, context.seed())?;
        let task = format!("learning {question}");
        let progress = context.start(&task, folds.len());

        let fit = |(at, Fold { train, test }): (usize, &Fold)| {
            let taught = labels.select(train);
            if let Some(answer) = taught.counts().iter().position(|&count| count == 0) {
                let class = format!("{} outside a validation fold", question.class(answer == 1));
                return Err(Error::NoTrainingPeople { class });
            }
            let model =
                self.learner.fit_with(&table.select(train), &taught, context.derive(at).quiet())?;
            let probabilities = model.probabilities(&table.select(test))?;
            progress.advance();
            Ok((model, Predictions::new(probabilities, labels.select(test), people.select(test))?))
        };
        let (mut models, predictions): (Vec<_>, Vec<_>) =
            folds.par_iter().enumerate().map(fit).collect::<Result<_>>()?;

        let best = stats::arg_max(predictions.iter().map(|fold| fold.accuracy().value));
        let validation = Validation {
            best: predictions[best].accuracy().value,
            pooled: pool(&predictions)?.accuracy(),
        };
        Ok(Answerer { question, model: models.swap_remove(best), validation })
    }
}

/// The predictions of all folds as one.
fn pool(folds: &[Predictions]) -> fitprint_core::Result<Predictions> {
    let join = |part: fn(&Predictions) -> &Labels| {
        Labels::new(
            folds.iter().flat_map(|fold| part(fold).as_slice()).copied().collect(),
            part(&folds[0]).classes(),
        )
    };
    let probabilities = Vec::from_iter(folds.iter().map(Predictions::probabilities));
    let probabilities = concatenate(Axis(0), &probabilities).expect("each fold has two classes");
    Predictions::new(probabilities, join(Predictions::truth)?, join(Predictions::people)?)
}
