//! Likelihood ratios from sets of histograms, for data that is counted rather than tabulated.
//!
//! A class is the sum of its [`Counts`], so it can be added, updated or removed by itself. A
//! [`Background`] pools some classes. Against it, each class has a log ratio in every cell, and the
//! evidence of a [`Query`] is a weighted sum of those.
//!
//! ```
//! use fitprint_models_classic::histograms::{Background, Counts, Layout, Shape};
//!
//! let layout = Layout::new([Shape { contexts: 1, bins: 3, blur: 0.0, weight: 1.0 }])?;
//! let smooth = |counts: [f32; 3]| layout.smooth(&Counts::from_dense(&counts), 20.0);
//! let (slow, fast) = (smooth([90.0, 10.0, 0.0]), smooth([0.0, 20.0, 80.0]));
//!
//! let background = Background::new(&layout, [&slow, &fast]);
//! let query = background.query(&Counts::from_dense(&[4.0, 1.0, 0.0]));
//! assert!(query.evidence(&background.ratios(&slow)) > 0.0);
//! assert!(query.evidence(&background.ratios(&fast)) < 0.0);
//! # Ok::<(), fitprint_core::Error>(())
//! ```

mod background;
mod counts;
mod layout;
mod query;

pub use background::Background;
pub use counts::Counts;
pub use layout::{Layout, Shape, Smoothed};
pub use query::{Query, RatioTable, Ratios};
