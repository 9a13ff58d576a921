//! The audit and the defences, from files to reports.

mod browser;
mod real;
