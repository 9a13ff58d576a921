mod changes;
mod decisions;
mod real;
mod store;
mod wearers;
