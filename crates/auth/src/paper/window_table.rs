use fitprint_core::{Context, Estimate, Labels, Learner, PersonId, Table, WallTime};
use fitprint_eval::{
    EqualError, Examples, Metrics, OneAgainstRest, Predictions, Roc, Scorecard, Split,
    Verification, cross_validate_with,
};
use fitprint_features::{Featuriser, FiveFeatures};
use fitprint_models_classic::RandomForest;
use fitprint_windowing::{Window, Windows};
use serde::Serialize;

use crate::Result;

/// The features of a study's windows, with whose each is and when it starts.
#[derive(Debug, Clone, PartialEq)]
pub struct WindowTable {
    features: Table,
    ids: Vec<PersonId>,
    people: Labels,
    starts: Vec<WallTime>,
}

/// The six measures of the paper's Table 2, for one classifier under one split.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Reading {
    /// The share of answers that are right.
    pub accuracy: Estimate,
    /// True and false positive rates, ROC area and F1, weighted over people as in WEKA.
    pub weighted: Metrics,
    /// The equal error rate of every window's claim to be every person, under one threshold.
    pub equal_error: EqualError<Estimate>,
    /// The ROC and DET curves of those claims.
    #[serde(skip)]
    pub roc: Roc,
}

/// What one forest, grown on all windows, says of itself.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ForestInsight {
    /// Each window judged by the trees that did not see it. As with shuffled folds, they saw its
    /// neighbours in time.
    pub out_of_bag: Reading,
    /// Each feature with its share of the information gained by all splits, greatest first.
    pub importance: Vec<(String, f64)>,
}

impl WindowTable {
    pub(super) fn new(windows: &Windows<'_>, features: FiveFeatures) -> Result<Self> {
        Ok(Self {
            features: features.table(windows.as_slice())?,
            ids: windows.ids().to_vec(),
            people: windows.people().clone(),
            starts: windows.as_slice().iter().map(Window::start).collect(),
        })
    }

    /// A row for each window: person after person, each one's in time order.
    pub fn features(&self) -> &Table {
        &self.features
    }

    /// The people who have windows.
    pub fn ids(&self) -> &[PersonId] {
        &self.ids
    }

    /// Whose each window is, as a place in [`ids`](Self::ids).
    pub fn people(&self) -> &Labels {
        &self.people
    }

    /// When each window starts.
    pub fn starts(&self) -> &[WallTime] {
        &self.starts
    }

    /// The windows as examples of their wearers.
    pub fn examples(&self) -> Examples<'_> {
        Examples::identities(&self.features, &self.people).timed(&self.starts)
    }

    /// Scores one classifier that names the wearer, which is what the paper's figures fit.
    ///
    /// # Errors
    /// If there are too few people or windows for the split, or the learner fails.
    pub fn multi_class(
        &self,
        learner: &impl Learner,
        split: Split,
        context: Context<'_>,
    ) -> fitprint_core::Result<Reading> {
        Reading::multi_class(&cross_validate_with(learner, &self.examples(), split, context)?)
    }

    /// Scores a classifier of genuine against impostor for each person, which is what the paper's
    /// text describes.
    ///
    /// # Errors
    /// As [`multi_class`](Self::multi_class).
    pub fn per_person(
        &self,
        learner: &impl Learner,
        split: Split,
        context: Context<'_>,
    ) -> fitprint_core::Result<Reading> {
        let answers = OneAgainstRest::run_with(learner, &self.examples(), split, context)?;
        Ok(Reading::new(answers.accuracy(), &answers.scorecard()?, &answers.verification()?))
    }

    /// The forest's out-of-bag estimate, and which features it leans on.
    ///
    /// # Errors
    /// If fewer than two people have windows, or the forest's trees each see all of them.
    pub fn forest_insight(
        &self,
        forest: &RandomForest,
        context: Context<'_>,
    ) -> fitprint_core::Result<ForestInsight> {
        let forest = forest.fit_with(&self.features, &self.people, context)?;
        let votes = forest.out_of_bag(&self.features)?;
        let predictions = Predictions::new(votes, self.people.clone(), self.people.clone())?;
        let names = self.features.names().iter().cloned();
        let mut importance: Vec<_> = names.zip(forest.importance().iter().copied()).collect();
        importance.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(ForestInsight { out_of_bag: Reading::multi_class(&predictions)?, importance })
    }
}

impl Reading {
    fn new(accuracy: Estimate, scorecard: &Scorecard, claims: &Verification) -> Self {
        let (equal_error, roc) = (claims.equal_error(), claims.roc().clone());
        Self { accuracy, weighted: scorecard.weighted, equal_error, roc }
    }

    fn multi_class(predictions: &Predictions) -> fitprint_core::Result<Self> {
        let (scorecard, claims) = (predictions.scorecard()?, predictions.verification()?);
        Ok(Self::new(predictions.accuracy(), &scorecard, &claims))
    }
}
