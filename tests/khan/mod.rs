//! The experiment of Khan et al.

mod real;
mod simulated;

use fitprint::{auth::paper::Experiment, classic::Classifier, resample::GapPolicy};

/// The forest alone, with no search for a length.
fn forest_only(gaps: GapPolicy) -> Experiment {
    let multi_class = vec![Classifier::RandomForest];
    Experiment { gaps, multi_class, per_person: Vec::new(), search: None, ..Experiment::default() }
}
