//! The tests that need an adapter are ignored unless asked for. Mesa's software driver will do.

mod agreement;
mod faults;
mod puzzles;
mod shaders;
mod sharing;
