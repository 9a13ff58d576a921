//! Results, on standard output.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use serde::Serialize;

/// The choice between a table and JSON.
#[derive(Debug, clap::Args)]
pub(crate) struct Output {
    /// Print JSON instead of a table.
    #[arg(long)]
    pub(crate) json: bool,
}

impl Output {
    /// Prints a result as JSON, or else the `text` made of it.
    pub(crate) fn print<R: Serialize, T: Display>(
        &self,
        result: &R,
        text: impl FnOnce(&R) -> T,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer_pretty(&mut out, result)?;
            writeln!(out)?;
        } else {
            write!(out, "{}", text(result))?;
        }
        out.flush()
    }
}

/// Whether the reader, such as `head`, has merely seen enough.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
