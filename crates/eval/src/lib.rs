//! Cross-validation, metrics and intervals, for any [`Learner`](fitprint_core::Learner) or score.
//!
//! | To measure | Use |
//! |---|---|
//! | A learner | [`cross_validate`] on [`Examples`] under a [`Split`], giving [`Predictions`] |
//! | A classifier for each class | [`OneAgainstRest`] |
//! | Any rate of success | [`Tally`] |
//! | Ranked candidates | [`Rank`] for one trial, [`Identification`] for many |
//! | Two lists of scores | [`Roc`] |
//! | Claims of identity | [`Verification`] |
//!
//! One person's trials are not independent, so every [`Estimate`](fitprint_core::Estimate) takes
//! its interval from resampling people. People are numbered from 0.
//!
//! ```
//! use fitprint_core::{Labels, ndarray::array};
//! use fitprint_eval::Predictions;
//!
//! // Whose day is this? The last day is a toss-up, and earns half.
//! let wearers = Labels::from(vec![0, 0, 1, 1]);
//! let probabilities = array![[0.9, 0.1], [0.4, 0.6], [0.2, 0.8], [0.5, 0.5]];
//! let predictions = Predictions::new(probabilities, wearers.clone(), wearers)?;
//!
//! assert_eq!(predictions.accuracy().value, 0.625);
//! assert_eq!(predictions.scorecard()?.weighted.auc, 0.75);
//! # Ok::<(), fitprint_core::Error>(())
//! ```

mod cross_validation;
mod examples;
mod identification;
mod interval;
mod metrics;
mod one_against_rest;
mod predictions;
mod rank;
mod roc;
mod split;
mod tally;
mod verification;

pub use cross_validation::{cross_validate, cross_validate_with};
pub use examples::Examples;
pub use identification::Identification;
pub use metrics::{Metrics, Scorecard};
pub use one_against_rest::OneAgainstRest;
pub use predictions::{Predictions, Ties};
pub use rank::Rank;
pub use roc::{EqualError, OperatingPoint, Roc};
pub use split::Split;
pub use tally::Tally;
pub use verification::{Attempt, Verification};
