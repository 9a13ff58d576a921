use std::{path::PathBuf, process::ExitCode};

use fitprint::{
    Interval, Seed, Study,
    attack::audit::Audit,
    defence::{Defence, Protect, Randomness},
    resample::Grid,
};

use crate::{gate, input::Input, output::Output, progress::Bars};

/// Write the most useful release that stays under the risk limit.
///
/// Tries defences, attacks each, and confirms the best on days that the search did not see. If none
/// meets the limits, writes no release and exits with status 3.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The true data. Profiles are never released.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The tidy table to write.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The private table of `person,pseudonym` to write.
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The greatest risk allowed, from 0 to 1 [default: 0.2, or 1.5 times chance where that is more].
    #[arg(long, value_name = "P", value_parser = gate::probability)]
    max_risk: Option<f64>,
    /// The greatest AUC allowed for telling whether a day is in the release.
    #[arg(long, value_name = "AUC", default_value_t = Protect::default().max_day_membership)]
    max_membership: f64,
    /// Also write the report as a page, which can be published beside the release.
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// The grid to start from [default: 1h, or 1d for daily data].
    #[arg(long, value_name = "INTERVAL")]
    every: Option<Interval>,
    /// Try only this defence, such as `common-stride,average-days=10`. May be repeated.
    #[arg(long = "try", value_name = "DEFENCE")]
    defences: Vec<Defence>,
    /// Makes the release repeatable, for tests. Whoever guesses the seed can take noise off again.
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let outputs = [&self.out, &self.key].into_iter().chain(&self.report);
        fitprint::check_outputs(&outputs.map(PathBuf::as_path).collect::<Vec<_>>(), &self.paths)?;
        let bars = Bars::default();
        let context = bars.context(self.seed.unwrap_or_default());
        let study = Study::imported(self.input.read(&self.paths, context)?, self.paths)?;

        let grid = self.every.map_or_else(|| study.release_grid(), Grid::every);
        for lost in grid.left_out(&study.cohort) {
            eprintln!(
                "Leaving out {} of {} people, as it comes only every {}. --every {2} would keep it.",
                lost.channel, lost.people, lost.length
            );
        }
        let protect = Protect {
            audit: Audit { max_risk: self.max_risk, ..Audit::default() },
            max_day_membership: self.max_membership,
            defences: self.defences,
            randomness: self.seed.map_or(Randomness::Secure, |seed| Randomness::Seeded(Seed(seed))),
            ..Protect::default()
        };
        let protected = study.protect_with(&protect, grid, context)?;

        if protected.release().is_some() {
            protected.save(&self.out, &self.key)?;
            eprintln!("Wrote {}. Keep {} private.", self.out.display(), self.key.display());
        } else {
            eprintln!("Nothing that was tried meets the limits, so no release was written.");
        }
        if let Some(path) = &self.report {
            protected.save_report(path)?;
        }
        gate::status(
            protected.release().is_some(),
            self.output.print(&protected.report, ToString::to_string),
        )
    }
}
