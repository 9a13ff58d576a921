use std::{path::PathBuf, process::ExitCode};

use fitprint::{
    Interval,
    core::chrono::NaiveDate,
    ingest::{self, Simulation, Simulator, tidy},
    resample::{self, Grid},
};

use crate::progress::Bars;

/// Make up a cohort of Fitbit wearers, and write it as a tidy table.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many people.
    #[arg(long, value_name = "N", default_value_t = Simulator::default().people)]
    people: usize,
    /// How many days of each.
    #[arg(long, value_name = "N", default_value_t = Simulator::default().days)]
    days: usize,
    /// The length of a row, such as 1m, 1h or 1d.
    #[arg(long, value_name = "INTERVAL", default_value_t = Simulator::default().every)]
    every: Interval,
    /// The first day.
    #[arg(long, value_name = "DATE", default_value_t = Simulator::default().start)]
    start: NaiveDate,
    /// Decides the people and their days.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The table to write: .csv, .tsv or .parquet.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also write each person's gender, height, weight and age here, as CSV.
    #[arg(long, value_name = "FILE")]
    profiles: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let Self { people, days, every, start, seed, out, profiles: profiles_out } = self;
        anyhow::ensure!(profiles_out.as_ref() != Some(&out), "--out and --profiles are one file");

        let simulator = Simulator { people, days, every, start, seed };
        let on_grid = |recording| Grid::every(every).series(&recording);
        let Simulation { cohort, profiles } = simulator.run_mapped(&Bars::default(), on_grid)?;
        let cohort = cohort.into_iter().map(|(person, series)| Ok((person, series?)));
        tidy::save(&cohort.collect::<resample::Result<_>>()?, &out, [""; 0])?;
        eprintln!("Wrote {people} simulated people, {days} days each, to {}.", out.display());

        if let Some(path) = profiles_out {
            ingest::save(&path, [out], |file| tidy::write_profiles(&profiles, file))?;
            eprintln!("Wrote their profiles to {}.", path.display());
        }
        Ok(ExitCode::SUCCESS)
    }
}
