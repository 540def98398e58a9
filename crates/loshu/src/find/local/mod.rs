//! Searches that wander among the fillings. They can never say "none".

pub(super) mod errors;
pub(super) mod temperature;

mod bands;
pub(super) mod contributions;
mod filling;
mod placement;
mod reduction;

pub(super) mod anneal;
pub(super) mod dives;
pub(super) mod lattice;
pub(super) mod tour;
