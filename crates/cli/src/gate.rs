//! The risk limit, as an argument and as an exit status.

use std::{io, process::ExitCode};

/// Parses `--max-risk`.
pub(crate) fn probability(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("it must be a number from 0 to 1, such as 0.2")
}

/// The exit status once the result was `printed`. A reader that stops early cannot open the gate.
pub(crate) fn status(is_met: bool, printed: io::Result<()>) -> anyhow::Result<ExitCode> {
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::from(3) }),
    }
}
