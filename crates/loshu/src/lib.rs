//! Equal-sum figures: put numbers in the cells of a square, star, ring or any graph so that every line has the
//! same total.
//!
//! ```
//! use loshu::{Count, Puzzle, Symmetry};
//!
//! let puzzle = Puzzle::builtin("hexagram")?;
//! let classes = puzzle.search().up_to(Symmetry::Reflections).count()?;
//! assert_eq!(classes, Count::Exact(80u32.into()));
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! Start at [`Puzzle`], and ask it questions through [`Search`]. All arithmetic is exact. The library reads no
//! file, clock or entropy and prints nothing: the caller hands in text, a seed and a [`Monitor`].

// Each module uses only those above it. It may add public methods to `Puzzle` and `Search`, but no private ones.
mod advice;
mod bits;
mod error;

mod choice;
mod number;

mod limits;
mod monitor;
mod random;
mod switches;
mod threads;

mod puzzle;

mod figures;
mod formats;

mod algebra;

mod model;

mod symmetry;

mod analysis;
mod engine;
mod solution;
mod walk;

mod formula;
mod propagate;

mod count;

mod search;

mod find;

mod list;

mod open;

mod deduce;

mod api;

mod reason;

mod make;

mod draw;

mod report;

#[doc(hidden)]
pub mod front;

pub use api::{
    check::Verdict,
    counts::{Count, Counts},
    decision::Decision,
    formula::Formula,
    otherwise::Otherwise,
    solve::Outcome,
};
pub use count::{checkpoint::Checkpoint, estimate::Estimate};
pub use deduce::Difficulty;
pub use draw::{PageSize, Paper, Sheet};
pub use engine::Engine;
pub use error::{Error, ErrorKind, Result};
pub use figures::{FAMILIES, Family};
pub use formats::{Labelling, Notation, Reader, SCHEMA};
pub use limits::MAX_INPUT_BYTES;
pub use list::classes::Solutions;
pub use make::{Book, BookPlan, Exercise, Grade, Order};
pub use monitor::Monitor;
pub use number::{Natural, Number};
pub use puzzle::verify::Problem;
pub use puzzle::{Puzzle, PuzzleBuilder};
pub use reason::{Explanation, Hints};
pub use report::{Answer, BFile, Edition, Format, Style, counts_table};
pub use search::Search;
pub use solution::Solution;
pub use symmetry::Symmetry;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
