//! The two networks of Kazlouski, Marchioro and Markatos (2022): [`Dense`] and [`Lstm`].
//!
//! Each is a [`Learner`](fitprint_core::Learner) that scales its own inputs and gives a
//! [`Network`], which is stored as safetensors. They run in plain Rust, with the same result at
//! any thread count. The `tch` feature adds an [`Engine`] on libtorch.
//!
//! ```
//! use fitprint_core::{Labels, Learner, Model, Sequence, Table, ndarray::Array2};
//! use fitprint_models_nn::{Lstm, Network};
//!
//! // Four hours of steps. One person walks in the first hour, the other in the last.
//! let walks = |(row, hour)| if hour == 3 * (row % 2) { 900.0 } else { 20.0 };
//! let days = Table::from(Array2::from_shape_fn((200, 4), walks))
//!     .with_sequence(Sequence { steps: 4, channels: 1 })?;
//! let people = Labels::from([0, 1].repeat(100));
//!
//! let network = Lstm { units: 32, ..Lstm::default() }.fit(&days, &people)?;
//! let stored = network.to_safetensors();
//! assert_eq!(Network::from_safetensors(&stored)?.predict(&days)?, people.as_slice());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adam;
mod architecture;
mod dense;
mod encoding;
mod engine;
mod error;
mod loss;
mod lstm;
mod network;
mod storage;
mod trainer;
mod training;
mod vectorise;
mod weights;

pub use dense::Dense;
pub use encoding::Encoding;
pub use engine::Engine;
pub use error::{Error, Result};
pub use lstm::Lstm;
pub use network::Network;
pub use training::{EarlyStopping, Epoch, Length, Training};
