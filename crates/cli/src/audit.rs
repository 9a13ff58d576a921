use std::{path::PathBuf, process::ExitCode};

use anyhow::ensure;
use fitprint::{
    Study,
    attack::audit::{Audit, Verdict},
    ingest::Simulator,
};

use crate::{gate, input::Input, output::Output, progress::Bars};

/// Run every attack that the data allows, and report who can be found and why.
///
/// Writes report.html and report.json, which can be shared, and each person's risk in private/.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The data that would be published, and any table of profiles. With none, a simulated cohort.
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder to write the reports to.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Exit with status 3 unless the risk is at most P, from 0 to 1. Without it, the verdict is
    /// against 0.2, or 1.5 times chance where that is more.
    #[arg(long, value_name = "P", value_parser = gate::probability)]
    max_risk: Option<f64>,
    /// The true data, if PATH is a finished release made from it.
    #[arg(long, value_name = "PATH", num_args = 1.., requires_all = ["key", "paths"])]
    original: Vec<PathBuf>,
    /// That release's key: a table of `person,pseudonym`.
    #[arg(long, value_name = "FILE", requires = "original")]
    key: Option<PathBuf>,
    /// The most people to attack. Everyone stays a candidate.
    #[arg(long, value_name = "N", default_value_t = Audit::default().targets)]
    targets: usize,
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
        ensure!(!self.out.is_file(), "{} is a file; --out names a folder", self.out.display());
        let bars = Bars::default();
        let context = bars.context(self.seed);
        let read = |paths: &[PathBuf]| {
            anyhow::Ok(Study::imported(self.input.read(paths, context)?, paths.into())?)
        };
        let study = if self.paths.is_empty() {
            eprintln!("No PATH was given, so this audits a simulated cohort.");
            Study::simulated(Simulator::default())?
        } else {
            read(&self.paths)?
        };

        let audit = Audit { max_risk: self.max_risk, targets: self.targets, ..Audit::default() };
        let audited = match &self.key {
            Some(key) => read(&self.original)?.audit_release(study, key, &audit, context)?,
            None => study.audit_with(&audit, context)?,
        };
        audited.save(&self.out)?;
        eprintln!(
            "Wrote report.html, report.json and private/ in {}. Do not share private/.",
            self.out.display()
        );

        let passed = audited.verdict() == Verdict::UnderLimit;
        gate::status(
            passed || self.max_risk.is_none(),
            self.output.print(&audited.report, ToString::to_string),
        )
    }
}
