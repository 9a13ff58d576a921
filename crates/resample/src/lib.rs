//! Puts recordings on a regular grid.
//!
//! ```
//! use fitprint_core::{Channel, Interval, Recording, Samples, WallTime};
//! use fitprint_resample::Grid;
//!
//! let seven: WallTime = "2020-03-01T07:00:00".parse()?;
//! let pulse = Samples::instants(Channel::HeartRate, [(seven, 60.0), (seven + 5, 70.0)])?;
//!
//! let hourly = Grid::hourly().series(&Recording::from_iter([pulse]))?;
//! let pulse = hourly.column(Channel::HeartRate).unwrap();
//! assert_eq!((hourly.len(), pulse.get(7), pulse.get(8)), (24, Some(65.0), None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod gaps;
mod grid;
mod stages;
mod wear;

pub use error::{Error, Result};
pub use gaps::GapPolicy;
pub use grid::{Grid, LeftOut};
pub use stages::merge_sleep_stages;
pub use wear::Wear;
