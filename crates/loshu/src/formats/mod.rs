//! Text to puzzle and back.

mod boxes;
mod claims;
mod equations;
mod export;
mod fence;
pub(crate) mod graphs;
mod grid;
mod heading;
mod markup;
mod minizinc;
mod notation;
mod outline;
mod picture;
mod printed;
mod prose;
pub(crate) mod puzzle_file;
mod reader;
mod remarks;
mod strokes;
mod symbols;
pub(crate) mod tree;
mod typed;
mod worded;
#[cfg(feature = "xlsx")]
mod workbook;

pub use graphs::Labelling;
pub use notation::Notation;
pub(crate) use prose::wording;
pub(crate) use reader::decoded;
pub use reader::{Opened, Reader, opened};

/// The JSON Schema of the puzzle file, for editors.
pub const SCHEMA: &str = include_str!("puzzle.schema.json");
