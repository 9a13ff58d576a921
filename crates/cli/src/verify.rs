use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use anyhow::ensure;
use fitprint::{
    Interval, PersonId, WallTime,
    auth::{
        Candidate, Settings, Store,
        batch::{Check, Checks, Verify},
    },
    report::TextTable,
};

use crate::{input::Input, output::Output, progress::Bars};

/// The scores that a table shows for one window, unless told otherwise.
const SHOWN: NonZeroUsize = NonZeroUsize::new(3).unwrap();

/// Score each person's latest window against the claimed or every enrolled person.
///
/// A higher score is more alike. The exit status is 0 whatever the verdicts are.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Steps, heart rate and sleep from after the enrolment. Their ids play no part.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The template store that `enroll` wrote.
    #[arg(long, value_name = "FILE")]
    store: PathBuf,
    /// The enrolled person whom every wearer claims to be.
    #[arg(long, value_name = "ID")]
    claim: Option<PersonId>,
    /// The share of strangers' claims that may be accepted [default: the store's].
    #[arg(long, value_name = "SHARE")]
    false_match_rate: Option<f64>,
    /// The most scores to print for each window [default: 3 in a table, all in JSON].
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// Judge no window that ended longer than this before --now, such as 2h.
    #[arg(long, value_name = "LENGTH", requires = "now")]
    max_age: Option<Interval>,
    /// The time on the wearer's wall clock, such as 2020-03-01T07:00:00.
    #[arg(long, value_name = "TIME", requires = "max_age")]
    now: Option<WallTime>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let mut authenticator = Store::at(&self.store).load()?;
        if let Some(false_match_rate) = self.false_match_rate {
            authenticator.configure(Settings { false_match_rate, ..authenticator.settings() })?;
        }
        let bars = Bars::default();
        let context = bars.context(0);
        let cohort = self.input.read(&self.paths, context)?.cohort;
        ensure!(!cohort.is_empty(), "nothing to verify: the paths hold no recordings");

        let top = self.top.or((!self.output.json).then_some(SHOWN));
        let verify = Verify { claim: self.claim, no_older_than: self.max_age.zip(self.now), top };
        let checks = verify.run_with(&authenticator, &cohort, context)?;
        eprintln!("{} enrolled in all; {}.", authenticator.templates().len(), checks.threshold);
        if let Some(search) = checks.search_threshold
            && search.score > checks.threshold.score
        {
            eprintln!("A search names the wearer from a score of {:.2}.", search.score);
        }
        let refusal = if verify.claim.is_some() { "rejected" } else { "nobody" };
        self.output.print(&checks, |checks| table(checks, refusal))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn table(checks: &Checks, refusal: &str) -> TextTable {
    let row = |Check { person, identified, undecided, scores }: &Check| {
        let verdict = match (identified, undecided) {
            (Some(wearer), _) => format!("accepted as {wearer}"),
            (None, Some(reason)) => format!("cannot tell: {reason}"),
            (None, None) => refusal.into(),
        };
        let score = |Candidate { person, score, .. }: &Candidate| format!("{person} ({score:.2})");
        let scores: Vec<String> = scores.iter().map(score).collect();
        [person.to_string(), scores.join(", "), verdict]
    };
    TextTable::new(["Person", "Highest scores", "Verdict"]).rows(checks.results.iter().map(row))
}
