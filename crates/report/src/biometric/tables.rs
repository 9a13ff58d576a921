use std::fmt;

use fitprint_auth::paper::{Findings, LengthChoice, Reading, Row};
use fitprint_core::{Estimate, Interval};

use super::figures::describe;
use crate::{TextTable, percent};

/// The paper's Table 1 has its ten best lengths.
const LENGTHS_SHOWN: usize = 10;

/// Findings as text for a terminal, printed by `Display`: who took part, and Tables 1 and 2.
#[derive(Debug, Clone, Copy)]
pub struct Summary<'a>(pub &'a Findings);

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let findings = self.0;
        participants(f, findings)?;
        if let Some(lengths) = &findings.lengths {
            window_lengths(f, lengths)?;
        }
        for (reading, rows) in [
            ("one classifier names the wearer", &findings.multi_class),
            ("a classifier for each person says yes or no", &findings.per_person),
        ] {
            let shuffled = format!("Table 2, {}: {reading}", findings.shuffled);
            classifiers(f, &shuffled, rows, |row| &row.shuffled)?;
            classifiers(f, &format!("Table 2, later half: {reading}"), rows, |row| &row.later)?;
        }
        forest(f, findings)
    }
}

fn participants(f: &mut fmt::Formatter<'_>, findings: &Findings) -> fmt::Result {
    let Findings { people, left_out, length, gaps, windows, .. } = findings;
    let (people, windows) = (people.len(), windows.features().rows());
    writeln!(f, "{people} people, {windows} windows of {length}, {gaps}.")?;
    if !left_out.is_empty() {
        writeln!(f, "{} more had too little heart rate, steps or wear.", left_out.len())?;
    }
    for lost in &findings.too_coarse {
        let (channel, length, people) = (lost.channel, lost.length, lost.people);
        writeln!(f, "Left out as too coarse: {channel} in samples of {length}, for {people}.")?;
    }
    Ok(())
}

fn window_lengths(f: &mut fmt::Formatter<'_>, lengths: &LengthChoice) -> fmt::Result {
    let hours = |length: Interval| format!("{:.1}", length.minutes() / 60.0);
    let mut table = TextTable::new(["Hours", "min CV", "d", "m", "Validated accuracy"]);
    for row in lengths.by_variation.iter().take(LENGTHS_SHOWN) {
        let scored = lengths.by_validation.iter().find(|scored| scored.length == row.length);
        let measures = [row.least, row.spread, row.merit].map(|value| format!("{value:.2}"));
        let accuracy = percent(scored.map_or(f64::NAN, |scored| scored.accuracy.value));
        table.push([hours(row.length)].into_iter().chain(measures).chain([accuracy]));
    }
    if table.is_empty() {
        writeln!(f, "\nNo Table 1: it needs two people with two features that vary.")?;
    } else {
        write!(
            f,
            "\nTable 1: window lengths by variation, on each person's earlier half\n{table}"
        )?;
    }
    if let Some(best) = lengths.by_validation.first() {
        let verdict = if lengths.agree() { "agrees on" } else { "chooses" };
        writeln!(f, "Validation {verdict} {} hours: {}.", hours(best.length), best.accuracy)?;
    }
    if let Some(correlation) = lengths.correlation {
        writeln!(f, "Over all lengths, m and accuracy correlate at {correlation:.2}.")?;
    }
    Ok(())
}

fn classifiers(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    rows: &[Row],
    reading: impl Fn(&Row) -> &Reading,
) -> fmt::Result {
    let Some(first) = rows.first() else { return Ok(()) };
    let cells = |row: &Row| {
        let Reading { accuracy, weighted, equal_error, .. } = reading(row);
        let share = |value: f64| format!("{value:.3}");
        [
            row.classifier.to_owned(),
            share(weighted.recall),
            share(weighted.false_positive_rate),
            with_interval(accuracy),
            with_interval(&equal_error.rate),
            share(weighted.auc),
            share(weighted.f1),
        ]
    };
    let table = TextTable::new(["Classifier", "TPR", "FPR", "Accuracy", "EER", "ROC area", "F1"])
        .rows(rows.iter().map(cells));
    write!(f, "\n{title} (chance {})\n{table}", percent(reading(first).accuracy.chance))
}

fn forest(f: &mut fmt::Formatter<'_>, findings: &Findings) -> fmt::Result {
    let Reading { accuracy, equal_error, .. } = &findings.forest.out_of_bag;
    let (accuracy, equal_error) = (with_interval(accuracy), with_interval(&equal_error.rate));
    let shares = findings.forest.importance.iter();
    let table = TextTable::new(["Feature", "Importance"])
        .rows(shares.map(|(name, share)| [describe(name).0.to_owned(), percent(*share)]));
    write!(f, "\nThe forest out of bag: accuracy {accuracy}, EER {equal_error}\n{table}")
}

pub(super) fn with_interval(estimate: &Estimate) -> String {
    let (low, high) = (100.0 * estimate.low, 100.0 * estimate.high);
    format!("{} ({low:.0}-{high:.0}%)", percent(estimate.value))
}
