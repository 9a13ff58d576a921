mod real;
mod simulated;
mod study;
