//! What the examples share: their input, their progress bar and their figures.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use fitprint::{
    Cohort, Profile, Recording,
    core::Observer,
    ingest::{Importer, Simulator},
};
use indicatif::{ProgressBar, ProgressStyle};

/// The recordings and profiles at `paths`. With no path, those that `simulator` makes.
///
/// # Errors
/// If a file cannot be read.
pub fn read_or_simulate(
    paths: &[PathBuf],
    simulator: Simulator,
) -> Result<(Cohort<Recording>, Cohort<Profile>)> {
    if paths.is_empty() {
        eprintln!("No path given: these figures are of {} simulated people.", simulator.people);
        let simulated = simulator.run()?;
        return Ok((simulated.cohort, simulated.profiles));
    }
    let import = Importer::default().read(paths)?;
    Ok((import.cohort, import.profiles))
}

/// Shows the latest task's progress on standard error, if that is a terminal.
pub fn progress_bar() -> impl Observer {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::no_length().with_style(style);
    move |task: &str, done: usize, total: usize| {
        if done == total {
            bar.finish_and_clear();
            return;
        }
        if bar.is_finished() {
            bar.reset();
        }
        bar.set_message(task.to_owned());
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}

/// Writes a figure into `folder`, and says so.
///
/// # Errors
/// If it cannot be written.
pub fn save_figure(folder: &Path, name: &str, svg: &str) -> Result<()> {
    let path = folder.join(name);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, svg));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("Wrote {}", path.display());
    Ok(())
}
