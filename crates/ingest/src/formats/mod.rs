//! One module for each format, behind the [`Reader`] trait.

mod fitabase;
mod tidy;

pub(crate) use self::tidy::Tidy;
use crate::Reader;

/// The readers of vendors' exports. What none of them knows is tried as a [`Tidy`] table.
pub(crate) const EXPORTS: &[&dyn Reader] = &[&fitabase::Fitabase];
