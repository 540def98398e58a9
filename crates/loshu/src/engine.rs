//! The names of the engines, and how one refuses a puzzle.

use crate::choice::choice;
use crate::error::Error;

choice! {
    /// A way to search. Left alone, loshu chooses by the structure of the puzzle and by sampled cost.
    Engine, "engine", formerly "join" => "batch" {
        /// Tries every arrangement. It is slow and obviously right.
        Naive = "naive",
        /// A planned order, bit sets and vectors, for up to 128 values.
        Batch = "batch",
        /// Backtracking with bounds, for every puzzle.
        General = "general",
        /// Counts by choosing each line as a set of values. Off a small grid, that is `merging`'s work.
        Sets = "sets",
        /// Swaps values until no line is off. It finds one solution of a large figure, and cannot count or list.
        Anneal = "anneal",
        /// Backtracking that learns from its dead ends, for puzzles with few solutions that are hard to find.
        Learning = "learning",
        /// Counts without visiting, by merging the partial solutions that have the same future. It cannot list.
        Merging = "merging",
        /// Reads the count for a stated sum off the [formula](crate::Search::formula) for every sum. It cannot list.
        Formula = "formula",
    }
}

pub(crate) const FINDS_ONE: &str = "it finds one solution, and can neither count nor list";

pub(crate) const UNDIVIDED: &str = "it reads a whole count off a formula, which cannot be divided, sampled or listed";

impl Engine {
    /// Whether it counts solutions without meeting them one by one.
    pub(crate) fn only_counts(self) -> bool {
        matches!(self, Self::Sets | Self::Merging | Self::Formula)
    }

    /// Fails if the engine has a reason to refuse.
    pub(crate) fn gate(self, refusal: Option<&str>) -> crate::Result<()> {
        refusal.map_or(Ok(()), |why| Err(self.refuses(why)))
    }

    pub(crate) fn refuses(self, why: &str) -> Error {
        Error::new(format!("the `{self}` engine cannot take this puzzle: {why}")).with_advice("leave out <engine>")
    }
}
