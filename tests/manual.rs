//! Runs the programs in the README and in the manual's first page, as documentation tests.

#[doc = include_str!("../README.md")]
#[cfg(doctest)]
struct Readme;

#[doc = include_str!("../docs/getting-started.md")]
#[cfg(doctest)]
struct GettingStarted;
