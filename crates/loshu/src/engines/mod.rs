//! The ways to search a model, and the one selector that chooses among them.

pub(crate) mod anneal;
pub(crate) mod batch;
pub(crate) mod general;
mod join;
mod line_sets;
mod naive;
mod recipe;
mod sampler;
mod select;
mod sets;
mod switches;
pub(crate) mod walk;

pub(crate) use line_sets::{ByWalking, LineSets, Undivided};
pub(crate) use recipe::{Recipe, Walker};
pub(crate) use sampler::Sampler;
pub(crate) use select::{Offer, Survey};

use crate::choice::choice;
use crate::error::Error;

choice! {
    /// A way to search. Left alone, loshu chooses by the structure of the puzzle and by sampled cost.
    Engine, "engine" {
        /// Tries every arrangement. It is slow and obviously right.
        Naive = "naive",
        /// A planned order, bit sets and vectors, for up to 64 values.
        Batch = "batch",
        /// Backtracking with bounds, for every puzzle.
        General = "general",
        /// Counts a thin figure, such as a ring or a path, by cutting it in two and matching the halves.
        Join = "join",
        /// Counts a figure with few, long lines by choosing each as a set of values.
        Sets = "sets",
        /// Swaps values until no line is off. It finds one solution of a large figure, and cannot count or list.
        Anneal = "anneal",
    }
}

const FINDS_ONE: &str = "it finds one solution, and can neither count nor list";

impl Engine {
    pub(crate) fn refuses(self, why: &str) -> Error {
        Error::new(format!("the `{self}` engine cannot take this puzzle: {why}")).with_help("leave out `--engine`")
    }
}
