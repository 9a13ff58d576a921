//! The audit and the defences, from files to reports.

#[cfg(unix)]
mod browser;
mod real;
