//! Each format read through the public API, from small files made here.

mod apple;
mod clocks;
mod containers;
mod fitabase;
mod fitbit;
mod folder;
#[cfg(feature = "gadgetbridge")]
mod gadgetbridge;
mod limits;
mod mi;
mod owners;
mod properties;
mod reader;
mod tables;
