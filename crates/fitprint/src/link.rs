//! Linking, from files to matches.

use std::path::Path;

use fitprint_attack::link::{Link, Linkage};

use crate::Result;

/// Says who is behind each id of a release, given a file, folder or zip of known people's days.
///
/// ```no_run
/// for found in fitprint::link("earlier.csv", "release.zip")?.matches {
///     let best = &found.candidates[0];
///     println!("{} is {} with probability {:.2}", found.person, best.person, best.probability);
/// }
/// # Ok::<(), fitprint::Error>(())
/// ```
///
/// # Errors
/// If either cannot be read, and as [`Link::run`].
pub fn link(known: impl AsRef<Path>, release: impl AsRef<Path>) -> Result<Linkage> {
    let (known, release) = (fitprint_ingest::read(known)?, fitprint_ingest::read(release)?);
    Ok(Link::default().run(&known.cohort, &release.cohort)?)
}
