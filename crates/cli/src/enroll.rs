use std::{path::PathBuf, process::ExitCode};

use anyhow::ensure;
use fitprint::{
    Cohort, Interval, PersonId,
    auth::{
        Refresh, Settings, Store,
        batch::{Action, Change, Enroll, Enrolment},
    },
    report::TextTable,
};

use crate::{input::Input, output::Output, progress::Bars};

/// Add, refresh or remove people in a template store.
///
/// Someone who is enrolled already is refreshed, from those of their later windows that are
/// accepted as theirs. The store remembers its settings.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Each person's recent steps, heart rate and sleep, best by the minute.
    #[arg(value_name = "PATH", required_unless_present_any = ["remove", "false_match_rate"])]
    paths: Vec<PathBuf>,
    /// The template store. It is started if it does not exist.
    #[arg(long, value_name = "FILE")]
    store: PathBuf,
    /// Remove this person, leaving nothing of theirs. May be repeated.
    #[arg(long, value_name = "ID")]
    remove: Vec<PersonId>,
    /// Give those who are enrolled already a new template, without checking that it is them.
    #[arg(long)]
    replace: bool,
    /// The time that one decision rests on, for a new store [default: 14h].
    #[arg(long, value_name = "LENGTH")]
    window: Option<Interval>,
    /// How far back to learn from [default: 90d].
    #[arg(long, value_name = "LENGTH")]
    history: Option<Interval>,
    /// The share of strangers' claims that may be accepted [default: 0.01].
    #[arg(long, value_name = "SHARE")]
    false_match_rate: Option<f64>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let bars = Bars::default();
        let context = bars.context(0);
        let store = Store::at(&self.store);
        let cohort = if self.paths.is_empty() {
            ensure!(self.store.exists(), "there is no store at {}", self.store.display());
            Cohort::default()
        } else {
            let cohort = self.input.read(&self.paths, context)?.cohort;
            ensure!(!cohort.is_empty(), "nothing to enrol from: the paths hold no recordings");
            cohort
        };

        let enroll = Enroll { replace: self.replace, remove: self.remove.clone() };
        let enrolment = store.update(|authenticator| {
            authenticator.configure(self.settings(authenticator.settings()))?;
            enroll.run_with(authenticator, &cohort, context)
        })?;
        eprintln!("{} enrolled in all; {}.", enrolment.enrolled, enrolment.threshold);
        self.output.print(&enrolment, table)?;
        Ok(ExitCode::SUCCESS)
    }

    fn settings(&self, stored: Settings) -> Settings {
        Settings {
            window: self.window.unwrap_or(stored.window),
            history: self.history.unwrap_or(stored.history),
            false_match_rate: self.false_match_rate.unwrap_or(stored.false_match_rate),
            ..stored
        }
    }
}

fn table(enrolment: &Enrolment) -> TextTable {
    let row = |Change { person, action }: &Change| [person.to_string(), describe(*action)];
    TextTable::new(["Person", "Outcome"]).rows(enrolment.people.iter().map(row))
}

fn describe(action: Action) -> String {
    match action {
        Action::Enrolled { from, until, hours } => {
            format!("enrolled on {hours} hours, from {from} to {until}")
        }
        Action::Refreshed(Refresh { windows: 0, .. }) => {
            "unchanged: no window after the enrolment".into()
        }
        Action::Refreshed(Refresh { windows, learned: 0 }) => {
            format!(
                "unchanged: the later windows ({windows}) are not accepted as theirs; see --replace"
            )
        }
        Action::Refreshed(Refresh { windows, learned }) => {
            format!("refreshed from {learned} of {windows} later windows")
        }
        Action::Skipped { reason } => format!("skipped: {reason}"),
        Action::Removed => "removed".into(),
    }
}
