//! Cuts series into windows: calendar days, or stretches of any length.
//!
//! A [`Window`] is a view, so cutting copies nothing. [`Windows`] holds a whole cohort's, with the
//! person behind each.
//!
//! ```
//! use fitprint_core::{Channel, Interval, Series};
//!
//! let mut series = Series::new("2020-02-28".parse()?, Interval::HOUR, 48);
//! series.insert(Channel::Steps, vec![100.0; 48])?;
//!
//! let weekend: Vec<bool> = fitprint_windowing::days(&series).map(|day| day.is_weekend()).collect();
//! assert_eq!(weekend, [false, true]);
//! assert_eq!(fitprint_windowing::consecutive(&series, "14h".parse()?)?.count(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cut;
mod error;
mod search;
mod window;
mod windows;

pub use cut::{consecutive, days, sliding};
pub use error::{Error, Result};
pub use search::{LengthSearch, Variation};
pub use window::Window;
pub use windows::Windows;
