//! The `fitprint` command: arguments, progress bars and printing.

mod audit;
mod convert;
mod enroll;
mod gate;
mod input;
mod inspect;
mod link;
mod output;
mod profile;
mod progress;
mod protect;
mod simulate;
mod verify;

use std::process::ExitCode;

use clap::Parser;

/// Measures what fitness-tracker data reveals about its wearer.
///
/// A PATH is a file, folder or zip in any supported format. Results go to standard output, and
/// progress and notes to standard error.
#[derive(Debug, Parser)]
#[command(name = "fitprint", version)]
#[command(
    after_help = "Exit status: 0 done, 1 bad input or failure, 2 usage, 3 the risk limit was not met."
)]
enum Command {
    Simulate(simulate::Args),
    Inspect(inspect::Args),
    Convert(convert::Args),
    Audit(audit::Args),
    Protect(protect::Args),
    Link(link::Args),
    Profile(profile::Args),
    Enroll(enroll::Args),
    Verify(verify::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Simulate(args) => args.run(),
            Self::Inspect(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Audit(args) => args.run(),
            Self::Protect(args) => args.run(),
            Self::Link(args) => args.run(),
            Self::Profile(args) => args.run(),
            Self::Enroll(args) => args.run(),
            Self::Verify(args) => args.run(),
        }
    }
}

fn main() -> ExitCode {
    Command::parse().run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
