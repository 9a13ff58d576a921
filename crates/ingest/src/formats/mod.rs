//! One module for each format, behind the [`Reader`] trait.

mod apple;
mod fitabase;
mod fitbit;
mod json;
mod mi;
mod tidy;

use std::hash::BuildHasher;

pub(crate) use self::tidy::Tidy;
use crate::Reader;

/// The readers of vendors' exports. What none of them knows is tried as a [`Tidy`] table.
pub(crate) const EXPORTS: &[&dyn Reader] = &[
    &fitbit::Archive,
    &fitbit::SleepLog,
    &fitbit::WebApi,
    &fitbit::GoogleCsv,
    &fitbit::Dashboard,
    &fitbit::Body,
    &mi::MiFit,
    &mi::MiFitness,
    &mi::Gadgetbridge,
    &apple::AppleHealth,
    &fitabase::Fitabase,
];

/// The note for a file that belongs to an export, and is of no use.
pub(crate) const NO_CHANNEL: &str = "files of an export that hold no channel";
/// The note for calories that cannot be compared with a Fitbit's.
const ACTIVE_CALORIES: &str = "the resting burn: the export's calories count activity alone";

/// Tells devices apart without keeping their names, which often hold their owner's.
fn device(name: &[u8]) -> u64 {
    foldhash::fast::FixedState::default().hash_one(name)
}
