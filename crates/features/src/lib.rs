//! Turns windows into a [`Table`](fitprint_core::Table), one row each.
//!
//! | [`Featuriser`] | A row holds |
//! |---|---|
//! | [`DayFeatures`] | All that a day says about its wearer: the tracker's constants, and behaviour |
//! | [`HourlyValues`] | A day's 24 hours as a sequence, and whether it is a weekend |
//! | [`DailyTotals`] | A day's steps, distance and calories |
//! | [`FiveFeatures`] | The mean pulse and total steps and sleep of any window, as in Khan et al. (2020) |
//!
//! What a window lacks is NaN in its row. No feature uses an id or a date.
//!
//! ```
//! use fitprint_core::{Channel, Interval, Series};
//! use fitprint_features::{Constant, DayFeatures, Featuriser};
//!
//! let mut series = Series::new("2020-03-01".parse()?, Interval::DAY, 1);
//! series.insert(Channel::Steps, vec![10_000.0])?;
//! series.insert(Channel::Distance, vec![7_470.0])?;
//!
//! let days: Vec<_> = fitprint_windowing::days(&series).collect();
//! let table = DayFeatures::of([&series]).table(&days)?;
//! assert_eq!(table.names()[0], Constant::Stride.column());
//! assert!((table.row(0)[0].exp() - 0.747).abs() < 1e-9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod cues;
mod daily_totals;
mod day;
mod error;
mod featuriser;
mod five;
mod hourly_values;
mod slots;

pub use daily_totals::DailyTotals;
pub use day::{Constant, DayFeatures, Part};
pub use error::{Error, Result};
pub use featuriser::Featuriser;
pub use five::FiveFeatures;
pub use hourly_values::HourlyValues;
