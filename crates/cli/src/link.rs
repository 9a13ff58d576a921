use std::{path::PathBuf, process::ExitCode};

use anyhow::Context;
use fitprint::{
    attack::link::{Link, Linkage, Match},
    report::{TextTable, percent},
};

use crate::{input::Input, output::Output, progress::Bars};

/// Say who is who in a release, given some known days of each person.
///
/// Ids on the two sides are unrelated. Several released ids may be one person, or nobody known.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Days whose people are known.
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    known: Vec<PathBuf>,
    /// Days under ids to be matched.
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    release: Vec<PathBuf>,
    /// How many candidates to list for each id.
    #[arg(long, value_name = "N", default_value_t = Link::default().top)]
    top: usize,
    /// The share of the release expected to be nobody known [default: a third].
    #[arg(long, value_name = "SHARE")]
    strangers: Option<f64>,
    /// Decides the random draws.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let bars = Bars::default();
        let context = bars.context(self.seed);
        let known = self.input.read(&self.known, context)?.cohort;
        let release = self.input.read(&self.release, context)?.cohort;

        let defaults = Link::default();
        let link = Link {
            top: self.top,
            strangers: self.strangers.unwrap_or(defaults.strangers),
            ..defaults
        };
        let linkage = link.run_with(&known, &release, context).with_context(|| {
            format!("cannot link {} to {}", names(&self.release), names(&self.known))
        })?;

        let compared =
            linkage.channels.iter().map(|(channel, every)| format!("{channel} every {every}"));
        eprintln!("Compared {}.", compared.collect::<Vec<_>>().join(", "));
        for person in &linkage.left_out {
            eprintln!("Known person `{person}` has none of these, and is left out.");
        }
        self.output.print(&linkage, table)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn table(linkage: &Linkage) -> TextTable {
    let row = |found: &Match| {
        let candidates = found
            .candidates
            .iter()
            .map(|known| format!("{} {}", known.person, percent(known.probability)));
        let candidates = candidates.collect::<Vec<_>>().join(", ");
        [
            found.person.to_string(),
            found.days.to_string(),
            percent(found.unknown_probability),
            candidates,
        ]
    };
    TextTable::new(["Released id", "Days", "Nobody known", "Likeliest known people"])
        .rows(linkage.matches.iter().map(row))
}

fn names(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}
