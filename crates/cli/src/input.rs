//! Reading the PATHs that commands take.

use std::path::PathBuf;

use fitprint::{
    Context,
    ingest::{Import, Importer},
};

/// The options of every command that reads files.
#[derive(Debug, clap::Args)]
pub(crate) struct Input {}

impl Input {
    /// What the paths hold.
    pub(crate) fn read(&self, paths: &[PathBuf], context: Context<'_>) -> anyhow::Result<Import> {
        Ok(Importer::default().read_with(paths, context)?)
    }
}
