use fitprint_core::{Cohort, Context, Interval, PersonId, Recording};
use fitprint_eval::Split;
use fitprint_models_classic::{Classifier, RandomForest};
use fitprint_resample::{GapPolicy, LeftOut};
use fitprint_windowing::LengthSearch;
use rayon::prelude::*;
use serde::Serialize;

use super::{ForestInsight, LengthChoice, Reading, Study, WindowTable};
use crate::{Error, Result};

/// The whole experiment, shuffled as in the paper and also by time.
#[derive(Debug, Clone, PartialEq)]
pub struct Experiment {
    /// What to do about gaps. By default only short ones are bridged.
    pub gaps: GapPolicy,
    /// The length of a window. By default the paper's 14 hours.
    pub length: Interval,
    /// The lengths to compare on each person's earlier half, if any. By default the paper's 48.
    pub search: Option<LengthSearch>,
    /// The number of shuffled folds. By default 10.
    pub folds: usize,
    /// The classifiers that name the wearer. By default all twenty.
    pub multi_class: Vec<Classifier>,
    /// The classifiers that are also fitted once for each person. By default the forest.
    pub per_person: Vec<Classifier>,
}

/// What an [`Experiment`] found.
#[derive(Debug, Clone, Serialize)]
pub struct Findings {
    /// The people who took part.
    pub people: Vec<PersonId>,
    /// Those who had too little data to; see [`Study`].
    pub left_out: Vec<PersonId>,
    /// The channels that were too coarse to use.
    pub too_coarse: Vec<LeftOut>,
    /// What was done about gaps.
    pub gaps: GapPolicy,
    /// The length of a window.
    pub length: Interval,
    /// The shuffled split.
    pub shuffled: Split,
    /// The paper's Table 1 and its check by validation, if lengths were searched.
    pub lengths: Option<LengthChoice>,
    /// The paper's Table 2, with one classifier for everyone.
    pub multi_class: Vec<Row>,
    /// The same with one classifier for each person.
    pub per_person: Vec<Row>,
    /// The forest's out-of-bag estimate and feature importance.
    pub forest: ForestInsight,
    /// The prepared series, as in the paper's Figure 2.
    #[serde(skip)]
    pub study: Study,
    /// The windows' features, as in its Figure 3.
    #[serde(skip)]
    pub windows: WindowTable,
}

/// One classifier's row of Table 2.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Row {
    /// The classifier's name.
    pub classifier: &'static str,
    /// On pooled predictions of shuffled folds, as in the paper.
    pub shuffled: Reading,
    /// Trained on each person's earlier half, and tested on the later.
    pub later: Reading,
}

impl Default for Experiment {
    fn default() -> Self {
        Self {
            gaps: GapPolicy::default(),
            length: const { Interval::from_minutes(14 * 60).unwrap() },
            search: Some(LengthSearch::default()),
            folds: 10,
            multi_class: Classifier::ALL.to_vec(),
            per_person: vec![Classifier::RandomForest],
        }
    }
}

impl Experiment {
    /// The experiment as published, which [fills every gap](GapPolicy::FillEverything).
    pub fn published() -> Self {
        Self { gaps: GapPolicy::FillEverything, ..Self::default() }
    }

    /// Runs the experiment.
    ///
    /// # Errors
    /// If too few people have enough data, a setting is out of range, or a classifier fails.
    pub fn run(&self, cohort: &Cohort<Recording>) -> Result<Findings> {
        self.run_with(cohort, Context::default())
    }

    /// [`run`](Self::run) with a seed and an observer.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(&self, cohort: &Cohort<Recording>, context: Context<'_>) -> Result<Findings> {
        let study = Study::new(cohort, self.gaps)?;
        let windows = study.windows(self.length)?;
        fitprint_core::Error::check_enough("people with worn windows", 2, windows.ids().len())?;

        let (forest, quiet) = (RandomForest::default(), context.quiet());
        let choose =
            |search| study.earlier_half(self.length)?.choose_length(search, &forest, context);
        let took_part = |id: &&PersonId| windows.ids().binary_search(id).is_ok();
        Ok(Findings {
            people: windows.ids().to_vec(),
            left_out: cohort.ids().iter().filter(|id| !took_part(id)).cloned().collect(),
            too_coarse: study.too_coarse().to_vec(),
            gaps: self.gaps,
            length: self.length,
            shuffled: self.shuffled(),
            lengths: self.search.map(choose).transpose()?,
            multi_class: self.rows(&self.multi_class, context, |classifier, split| {
                windows.multi_class(&classifier, split, quiet)
            })?,
            per_person: self.rows(&self.per_person, context, |classifier, split| {
                windows.per_person(&classifier, split, quiet)
            })?,
            forest: windows.forest_insight(&forest, quiet)?,
            study,
            windows,
        })
    }

    fn shuffled(&self) -> Split {
        Split::Shuffled { folds: self.folds }
    }

    fn rows(
        &self,
        classifiers: &[Classifier],
        context: Context<'_>,
        read: impl Fn(Classifier, Split) -> fitprint_core::Result<Reading> + Sync,
    ) -> Result<Vec<Row>> {
        let progress = context.start("classifiers", classifiers.len());
        let row = |&learner: &Classifier| {
            let classifier = learner.name();
            let read = |split| {
                read(learner, split).map_err(|cause| Error::Classifier { classifier, cause })
            };
            let (shuffled, later) = (read(self.shuffled())?, read(Split::LATER_HALF)?);
            progress.advance();
            Ok(Row { classifier, shuffled, later })
        };
        classifiers.par_iter().map(row).collect()
    }
}
