//! How to read a puzzle, what to change in it and what to ask of it.

use std::sync::Arc;

use itertools::Itertools;

use crate::advice::Dialect;
use crate::error::Result;
use crate::formats::Reader;
use crate::formats::graphs::SimpleGraph;
use crate::monitor::Monitor;
use crate::puzzle::groups::entries::opening_word;
use crate::puzzle::{Puzzle, PuzzleBuilder};
use crate::search::{Options, Search};

/// What the command, Python and the page fill in. One question can be put to many puzzles.
#[derive(Clone, Default)]
pub struct Question {
    /// How a file is read.
    pub reader: Reader,
    /// What is asked.
    pub options: Options,
    /// How the notes of a puzzle name an option.
    pub dialect: Option<Dialect>,
    changes: Vec<Arc<dyn Fn(PuzzleBuilder) -> Result<PuzzleBuilder> + Send + Sync>>,
}

impl Question {
    /// Sets an option of the reader, if there is a text for it.
    pub fn read_with(&mut self, option: fn(Reader, &str) -> Reader, text: Option<&str>) {
        if let Some(text) = text {
            self.reader = option(self.reader.clone(), text);
        }
    }

    /// Adds a change, which is made to each puzzle after it is read.
    pub fn change(&mut self, change: impl Fn(PuzzleBuilder) -> Result<PuzzleBuilder> + Send + Sync + 'static) {
        self.changes.push(Arc::new(change));
    }

    /// Adds the change of one key, if there is a text for it.
    pub fn set(&mut self, key: fn(PuzzleBuilder, &str) -> PuzzleBuilder, text: Option<&str>) {
        if let Some(text) = text.map(str::to_owned) {
            self.change(move |puzzle| Ok(key(puzzle, &text)));
        }
    }

    /// Likewise for the operation, by which the reader also takes a grid's margins.
    pub fn set_operation(&mut self, text: Option<&str>) {
        self.read_with(Reader::operation, text);
        self.set(PuzzleBuilder::operation, text);
    }

    /// Replaces the lines by some entries, if there are any. Before any other change, a grid is read by them.
    pub fn set_lines<'a>(&mut self, entries: impl IntoIterator<Item = &'a str>) {
        let mut entries = entries.into_iter().map(str::to_owned).collect_vec();
        if entries.len() > 1 && entries.iter().all(|entry| opening_word(entry) == Some(entry)) {
            entries = vec![entries.join(", ")];
        }
        let Some((first, others)) = entries.split_first() else { return };
        match self.has_changes() {
            true => self.set(PuzzleBuilder::lines, Some(first)),
            false => self.read_with(Reader::lines, Some(first)),
        }
        others.iter().for_each(|entry| self.set(PuzzleBuilder::line, Some(entry)));
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.changes.is_empty() || self.reader.has_lines()
    }

    /// The puzzle that the changes make of `puzzle`.
    pub fn changed(&self, puzzle: PuzzleBuilder) -> Result<Puzzle> {
        let written = self.changes.iter().try_fold(puzzle, |puzzle, change| change(puzzle))?;
        super::sensible::build(written, self.dialect.unwrap_or(Dialect::PLAIN))
    }

    /// The built-in figure or graph called `name`, with the changes.
    pub fn builtin(&self, name: &str) -> Result<Puzzle> {
        self.changed(self.reader.builtin(name)?)
    }

    /// The one puzzle in the file called `name`, with the changes.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<Puzzle> {
        self.changed(self.reader.read_one(name, bytes)?)
    }

    /// The same for a filled-in copy of a puzzle. Its cells keep what is written in them, whatever the changes give.
    pub fn read_filled(&self, name: &str, bytes: &[u8]) -> Result<Puzzle> {
        let filled = self.reader.read_one(name, bytes)?;
        let (mut question, given) = (self.clone(), filled.given.clone());
        question.change(move |puzzle| Ok(PuzzleBuilder { given: given.clone(), ..puzzle }));
        question.changed(filled)
    }

    /// The puzzle of a graph, with the changes.
    pub fn labelled(&self, graph: &SimpleGraph) -> Result<Puzzle> {
        self.changed(self.reader.labelled(graph)?)
    }

    /// What is to be asked of `puzzle`.
    pub fn search<'a>(&self, puzzle: &'a Puzzle, monitor: &'a dyn Monitor) -> Search<'a> {
        Search { options: self.options.clone(), monitor, ..puzzle.search() }
    }
}
