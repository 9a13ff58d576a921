//! Protection, from files to a release.

use std::path::{self, Path, PathBuf};

use fitprint_attack::audit::finest_interval;
use fitprint_core::{Context, Interval};
use fitprint_defence::{Protect, Release};
use fitprint_ingest::{Cause, check_output, save, tidy};
use fitprint_report::ProtectReport;
use fitprint_resample::Grid;

use crate::{Result, Study};

/// Reads a file, folder or zip, and searches for the most useful release that meets the default limits.
///
/// ```no_run
/// let protected = fitprint::protect("study.zip")?;
/// println!("{}", protected.report);
/// if protected.release().is_some() {
///     protected.save("release.csv", "key.csv")?;
/// }
/// # Ok::<(), fitprint::Error>(())
/// ```
///
/// # Errors
/// As [`Study::read`] and [`Study::protect`].
pub fn protect(path: impl AsRef<Path>) -> Result<Protected> {
    Study::read([path])?.protect()
}

impl Study {
    /// The grid to release the data on: hours, or days if most of it comes no finer.
    pub fn release_grid(&self) -> Grid {
        let fitting = |grid: Grid| -> usize {
            self.cohort.values().iter().map(|recording| grid.channels(recording).count()).sum()
        };
        let fine = Grid::every(finest_interval(&self.cohort).max(Interval::HOUR));
        if 2 * fitting(fine) >= fitting(Grid::daily()) { fine } else { Grid::daily() }
    }

    /// Searches for the most useful release that meets the default limits.
    ///
    /// # Errors
    /// As [`protect_with`](Self::protect_with).
    pub fn protect(&self) -> Result<Protected> {
        self.protect_with(&Protect::default(), self.release_grid(), Context::default())
    }

    /// As [`protect`](Self::protect), with settings, the grid to start from, and an observer.
    ///
    /// # Errors
    /// As [`Grid::apply`] and [`Protect::run`].
    pub fn protect_with(
        &self,
        protect: &Protect,
        grid: Grid,
        context: Context<'_>,
    ) -> Result<Protected> {
        let protection = protect.run_with(&grid.apply(&self.cohort)?, context)?;
        let mut report = ProtectReport::new(protection, protect.clone(), grid.interval);
        report.input = self.origin.clone();
        Ok(Protected { report, inputs: self.paths.clone() })
    }
}

/// A finished search for a release.
#[derive(Debug, Clone, PartialEq)]
pub struct Protected {
    /// What it tried and chose.
    pub report: ProtectReport,
    inputs: Vec<PathBuf>,
}

impl Protected {
    /// The data to publish and its private key, if some defence met the limits.
    pub fn release(&self) -> Option<&Release> {
        self.report.protection.chosen.as_ref().map(|chosen| &chosen.release)
    }

    /// Writes the release as a tidy table, and its private key.
    ///
    /// # Errors
    /// If there is no release, as [`check_outputs`], or if the disk fails.
    pub fn save(&self, release: impl AsRef<Path>, key: impl AsRef<Path>) -> Result<()> {
        let made = self.release().ok_or(crate::Error::NoRelease)?;
        check_outputs(&[release.as_ref(), key.as_ref()], &self.inputs)?;
        tidy::save(&made.cohort, release, &self.inputs)?;
        Ok(save(key, &self.inputs, |file| tidy::write_key(made.key.iter(), file))?)
    }

    /// Writes the report as one HTML file, which can be published beside the release.
    ///
    /// # Errors
    /// If the path is an input, or the disk fails.
    pub fn save_report(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(save(path, &self.inputs, |file| file.write_all(self.report.to_html().as_bytes()))?)
    }
}

/// Checks that several files can all be written, before any is.
///
/// # Errors
/// If one is an input or a folder, its folder does not exist, or two are the same file.
pub fn check_outputs(outputs: &[&Path], inputs: &[PathBuf]) -> Result<()> {
    let mut places = Vec::new();
    for &output in outputs {
        check_output(output, inputs)?;
        let refuse = |why| Cause::malformed(why).in_file(output, None);
        let in_folder = || {
            let whole = path::absolute(output).ok()?;
            Some(
                whole
                    .parent()?
                    .canonicalize()
                    .ok()
                    .filter(|it| it.is_dir())?
                    .join(whole.file_name()?),
            )
        };
        let place = output.canonicalize().ok().or_else(in_folder);
        match place.ok_or_else(|| refuse("its folder does not exist"))? {
            place if place.is_dir() => Err(refuse("it is a folder; name a file"))?,
            place if places.contains(&place) => Err(refuse("two outputs cannot share one file"))?,
            place => places.push(place),
        }
    }
    Ok(())
}
