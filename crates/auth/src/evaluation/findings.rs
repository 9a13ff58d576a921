use std::fmt;

use fitprint_core::{Estimate, Interval, PersonId, Result};
use fitprint_eval::{EqualError, Identification, Verification};
use serde::Serialize;

use super::Coverage;
use crate::Threshold;

/// What an [`Evaluation`](super::Evaluation) found. `Display` prints all but the DET curve.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Findings {
    /// The people who took part.
    pub people: Vec<PersonId>,
    /// Which windows counted.
    pub coverage: Coverage,
    /// The length of a window.
    pub window: Interval,
    /// The errors over all later windows.
    #[serde(flatten)]
    pub errors: Errors,
    /// The share of true claims rejected (FNMR) where 1% of false ones are accepted.
    pub false_non_match_at_1: Estimate,
    /// The same where 10% are.
    pub false_non_match_at_10: Estimate,
    /// The share of windows that could not be judged.
    pub failure_to_acquire: Estimate,
    /// The threshold that was set from the earlier halves.
    pub threshold: Threshold,
    /// The share of true claims that it rejects.
    pub false_non_match: Estimate,
    /// The share of enrolled people's false claims that it accepts (FMR).
    pub false_match: Estimate,
    /// The share of strangers' claims that are accepted, given three people or more. The rate that
    /// was asked for stands as its chance level.
    pub strangers_accepted: Option<Estimate>,
    /// The same for searches for a stranger that name somebody.
    pub strangers_named: Option<Estimate>,
    /// The errors against the length of a window.
    pub lengths: Vec<OfLength>,
    /// The errors against the time since enrolment.
    pub later: Vec<Later>,
    /// The CMC curve: how often the wearer is among the first one, two and so on.
    pub cumulative_match: Vec<Estimate>,
    /// The corners of the DET curve, as false match and false non-match rates.
    pub det_curve: Vec<(f64, f64)>,
}

/// The two measures that need no threshold.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Errors {
    /// How often the wearer has the highest score.
    pub accuracy: Estimate,
    /// The EER of all claims under one threshold, and that threshold.
    pub equal_error: EqualError<Estimate>,
}

/// The errors with windows of one length.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct OfLength {
    /// The length.
    pub window: Interval,
    /// The errors.
    #[serde(flatten)]
    pub errors: Errors,
}

/// The errors some days after enrolment, with no refresh.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Later {
    /// The first of the days, from 0.
    pub from_day: u32,
    /// The day after the last, if there is a last.
    pub until_day: Option<u32>,
    /// The errors.
    #[serde(flatten)]
    pub errors: Errors,
}

impl Errors {
    pub(super) fn of(verification: &Verification, identification: &Identification) -> Result<Self> {
        Ok(Self { accuracy: identification.top(1)?, equal_error: verification.equal_error() })
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { people, coverage, window, errors, threshold, .. } = self;
        let (people, windows) = (people.len(), errors.accuracy.trials);
        writeln!(
            f,
            "{people} people enrolled on their first half; {windows} later windows of {window} with {coverage}\n"
        )?;
        rate(f, "Identified", &errors.accuracy)?;
        for (rank, top) in (1..)
            .zip(&self.cumulative_match)
            .filter(|&(rank, _)| rank < people && [2, 3, 5, 10].contains(&rank))
        {
            rate(f, &format!("Among the first {rank}"), top)?;
        }
        rate(f, &format!("EER, at {:.2}", errors.equal_error.threshold), &errors.equal_error.rate)?;
        rate(f, "FNMR at 1% FMR", &self.false_non_match_at_1)?;
        rate(f, "FNMR at 10% FMR", &self.false_non_match_at_10)?;
        rate(f, "Failure to acquire", &self.failure_to_acquire)?;

        writeln!(f, "\nFrom enrolment alone: {threshold}")?;
        rate(f, "Wearer rejected (FNMR)", &self.false_non_match)?;
        rate(f, "Others accepted (FMR)", &self.false_match)?;
        if let Some((accepted, named)) = self.strangers_accepted.zip(self.strangers_named) {
            rate(f, "Strangers accepted", &accepted)?;
            rate(f, "Strangers named by a search", &named)?;
        }

        table(f, "Window", self.lengths.iter().map(|row| (row.window.to_string(), row.errors)))?;
        let days = |row: &Later| match row.until_day {
            Some(until) => format!("{}-{}", row.from_day, until - 1),
            None => format!("{} on", row.from_day),
        };
        table(f, "Days later", self.later.iter().map(|row| (days(row), row.errors)))
    }
}

fn rate(f: &mut fmt::Formatter<'_>, name: &str, estimate: &Estimate) -> fmt::Result {
    writeln!(f, "{name:<28}{}", with_interval(estimate))
}

fn table(
    f: &mut fmt::Formatter<'_>,
    by: &str,
    rows: impl ExactSizeIterator<Item = (String, Errors)>,
) -> fmt::Result {
    if rows.len() > 0 {
        writeln!(f, "\n{by:<10}  Windows  {:<21} EER", " Identified")?;
    }
    for (name, Errors { accuracy, equal_error }) in rows {
        let [identified, eer] = [accuracy, equal_error.rate].map(|rate| with_interval(&rate));
        writeln!(f, "{name:<10}  {:>7}  {identified:<21}{eer}", accuracy.trials)?;
    }
    Ok(())
}

fn with_interval(&Estimate { value, low, high, .. }: &Estimate) -> String {
    format!("{:5.1}% ({:.1}-{:.1}%)", 100.0 * value, 100.0 * low, 100.0 * high)
}
