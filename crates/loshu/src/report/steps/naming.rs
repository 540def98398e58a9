//! What a step calls cells and lines.
//!
//! A proof goes by their names. A hint stands beside a drawing, in which a cell that is filled shows its value and not its
//! name, so it goes by places and by what is to be seen.

use std::borrow::Cow;

use super::phrases::{line, premise};
use crate::algebra::Premise;
use crate::deduce::board::Board;
use crate::draw::places::Places;
use crate::model::Var;
use crate::number::Number;
use crate::puzzle::Puzzle;
use crate::report::words::{capitalised, listed};

#[derive(Clone, Copy)]
pub(crate) struct Naming<'a> {
    pub puzzle: &'a Puzzle,
    /// None for a proof.
    pub places: Option<&'a Places>,
    placed: &'a [Option<Number>],
}

impl<'a> Naming<'a> {
    pub fn of_proof(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, places: None, placed: &[] }
    }

    pub fn on(board: &'a Board, places: Option<&'a Places>) -> Self {
        Self { puzzle: board.puzzle, places, placed: if places.is_some() { &board.placed } else { &[] } }
    }

    pub fn is_hint(self) -> bool {
        self.places.is_some()
    }

    fn value(self, var: Var) -> Option<String> {
        self.placed.get(var)?.as_ref().map(|value| self.puzzle.spell(value))
    }

    /// A cell or the sum, as a sentence speaks of it.
    pub fn cell(self, var: Var) -> String {
        let Some(name) = self.puzzle.cells.get(var) else { return format!("the {}", self.puzzle.total_word()) };
        let place = self.places.and_then(|places| places.cells[var].clone());
        place.or_else(|| Some(format!("the {}", self.value(var)?))).unwrap_or_else(|| name.clone())
    }

    /// `A, B and C`.
    pub fn cells(self, vars: impl IntoIterator<Item = Var>) -> String {
        listed(vars.into_iter().map(|var| self.cell(var)), "and")
    }

    /// The puzzle to spell algebra by: each cell is called by what the drawing shows in it.
    pub fn symbols(self) -> Cow<'a, Puzzle> {
        let mut puzzle = Cow::Borrowed(self.puzzle);
        for (cell, value) in (0..self.puzzle.cells.len()).filter_map(|cell| Some((cell, self.value(cell)?))) {
            puzzle.to_mut().cells[cell] = value;
        }
        puzzle
    }

    pub fn line(self, index: usize) -> String {
        let cells = &self.puzzle.lines[index].cells;
        let Some(places) = self.places else { return line(self.puzzle, cells) };
        let shown =
            cells.cells().map(|cell| self.value(cell.index()).unwrap_or_else(|| self.puzzle.name(cell).to_owned()));
        places.lines[index]
            .clone()
            .unwrap_or_else(|| format!("the {} with {}", places.kinds[index], listed(shown, "and")))
    }

    /// Where an equation comes from. `total` is the number on its other side.
    pub fn premise(self, own: Premise, total: &Number) -> String {
        match own {
            Premise::Line(index) => self.line(index),
            Premise::Rule(index) => format!("the rule {}", self.symbols().spell_rule(&self.puzzle.rules[index])),
            Premise::Given(cell) if self.is_hint() => self.cell(cell.index()),
            _ => premise(self.puzzle, own, total),
        }
    }
}

/// A phrase at the start of a sentence. The name of a cell keeps its case.
pub(super) fn opening(phrase: &str) -> String {
    if phrase.contains(' ') && phrase.starts_with(['t', 'l']) { capitalised(phrase) } else { phrase.to_owned() }
}
