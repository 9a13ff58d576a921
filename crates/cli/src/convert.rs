use std::{path::PathBuf, process::ExitCode};

use anyhow::bail;
use fitprint::{
    Interval,
    ingest::{check_output, tidy},
    resample::Grid,
};

use crate::{input::Input, progress::Bars};

/// Write any supported files as one tidy table, with nothing filled in.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files, folders or zips.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The length of a row, such as 1m, 1h or 1d.
    #[arg(long, value_name = "INTERVAL")]
    every: Interval,
    /// The table to write: .csv, .tsv or .parquet.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        check_output(&self.out, &self.paths)?;
        let cohort = self.input.read(&self.paths, Bars::default().context(0))?.cohort;
        let grid = Grid::every(self.every);
        let left_out = grid.left_out(&cohort);
        let series = grid.apply(&cohort)?;
        let people = series.values().iter().filter(|series| !series.is_empty()).count();
        if people == 0 {
            let Some(finest) = left_out.iter().map(|channel| channel.length).min() else {
                bail!("the files hold no samples to convert");
            };
            bail!(
                "the samples are {finest} long, and are never spread over rows of {}; use --every {finest}",
                self.every
            );
        }
        for channel in left_out {
            eprintln!(
                "left out: {} of {} people, whose samples of {} do not fit in rows of {}",
                channel.channel, channel.people, channel.length, self.every
            );
        }
        tidy::save(&series, &self.out, &self.paths)?;
        eprintln!(
            "Wrote {people} {} to {}.",
            if people == 1 { "person" } else { "people" },
            self.out.display()
        );
        Ok(ExitCode::SUCCESS)
    }
}
