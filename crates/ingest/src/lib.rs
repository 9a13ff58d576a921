//! Where recordings come from.

mod simulator;

pub use simulator::{Simulation, Simulator};
