//! Text to puzzle and back.

mod export;
mod puzzle_file;
mod tree;

use crate::error::Result;
use crate::limits::{self, MAX_INPUT_BYTES};
use crate::puzzle::{Puzzle, PuzzleBuilder, Text};

impl Puzzle {
    /// Reads a puzzle file in TOML or JSON.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse(r#"lines = ["A B C", "C D E"]"#)?;
    /// assert_eq!(puzzle.cells(), ["A", "B", "C", "D", "E"]);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self> {
        PuzzleBuilder::parse("input", text)?.build()
    }
}

impl PuzzleBuilder {
    /// Starts from the puzzle file called `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        if text.len() > MAX_INPUT_BYTES {
            return Err(limits::too_many_bytes());
        }
        let source = Text::new(name, text);
        let tree = if text.trim_start().starts_with('{') { tree::json(&source) } else { tree::toml(&source) }?;
        Ok(Self { origin: Some(source.slice(0..0)), ..puzzle_file::read(&tree)? })
    }
}
