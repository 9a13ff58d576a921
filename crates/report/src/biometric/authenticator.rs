use fitprint_auth::{
    evaluation::{Errors, Findings},
    paper::{self, Reading},
};
use fitprint_core::Estimate;

use super::{figures::det_plot, tables::with_interval};
use crate::{
    TextTable,
    chart::{Axis, Panels, Plot, Trace},
};

/// The paper's first classifier beside the authenticator. Each counts windows by its own rule.
pub fn side_by_side(paper: &paper::Findings, authenticator: &Findings) -> TextTable {
    let mut table = TextTable::new(["Method", "Tested on", "People", "Windows", "Accuracy", "EER"]);
    let mut push = |method: &str, split: &str, accuracy: &Estimate, equal_error: &Estimate| {
        let counts = [accuracy.people, accuracy.trials].map(|count| count.to_string());
        let rates = [accuracy, equal_error].map(with_interval);
        table.push([[method, split].map(String::from), counts, rates].concat());
    };
    if let Some(row) = paper.multi_class.first() {
        let (method, shuffled) =
            (format!("Five features, {}", row.classifier), paper.shuffled.to_string());
        for (split, reading) in [(&*shuffled, &row.shuffled), ("later half", &row.later)] {
            let Reading { accuracy, equal_error, .. } = reading;
            push(&method, split, accuracy, &equal_error.rate);
        }
    }
    let Errors { accuracy, equal_error } = &authenticator.errors;
    push("Authenticator", "later half", accuracy, &equal_error.rate);
    table
}

/// The authenticator's DET and CMC curves, and its errors by window length and since enrolment.
pub fn authenticator_errors(title: &str, findings: &Findings) -> Panels {
    let ranks = (1..).map(f64::from).zip(findings.cumulative_match.iter().copied());
    let matches = Plot::new("CMC", Axis::new("Rank"), Axis::rate("Wearer found by that rank"))
        .trace(Trace::line("Found", ranks));
    let by_length = findings.lengths.iter().map(|row| (row.window.minutes() / 60.0, row.errors));
    let by_age = findings.later.iter().map(|row| (f64::from(row.from_day), row.errors));
    Panels::new(title, 2)
        .panel(&det_plot([("Later half", findings.det_curve.clone())]))
        .panel(&matches)
        .panel(&errors("By window length", Axis::new("Hours"), by_length))
        .panel(&errors("By time since enrolment", Axis::new("From day"), by_age))
}

fn errors(title: &str, across: Axis, points: impl Iterator<Item = (f64, Errors)> + Clone) -> Plot {
    Plot::new(title, across, Axis::rate("Share"))
        .trace(Trace::line("Identified", points.clone().map(|(x, errors)| (x, errors.accuracy))))
        .trace(Trace::line("EER", points.map(|(x, errors)| (x, errors.equal_error.rate))))
}
