//! One new puzzle, and how the totals of a template follow from its answer.

use itertools::Itertools;

use crate::deduce::deduction::Difficulty;
use crate::number::Number;
use crate::puzzle::{Condition, Line, Puzzle, verify};
use crate::solution::Solution;

/// One puzzle of a [`Book`](crate::Book).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// The value shown in each cell, if one is.
    pub given: Vec<Option<Number>>,
    /// The only solution, given those values, its sum and its totals.
    pub solution: Solution,
    /// The total of each line, if the figure has a `?` for any. Otherwise there are none.
    pub totals: Vec<Number>,
    /// Its grade.
    pub difficulty: Difficulty,
}

impl Puzzle {
    /// The total of each line of a template, when it holds `values`.
    pub(super) fn chosen_totals(&self, values: &[Number]) -> Vec<Number> {
        let entries = values.iter().cloned().map(Some).collect_vec();
        let total = |line: &Line| verify::total(self, &line.cells, &entries).expect("every cell has a value");
        self.lines.iter().filter(|_| self.is_template()).map(total).collect()
    }

    /// The puzzle with the total of each line in place of its `?`.
    pub(crate) fn with_totals(&self, totals: &[Number]) -> Self {
        let mut puzzle = self.clone();
        for (line, total) in totals.iter().enumerate().filter(|(line, _)| self.lines[*line].is_clue) {
            puzzle.choose_total(line, total.clone());
        }
        puzzle
    }

    /// Puts a total in place of the `?` of a line.
    pub(crate) fn choose_total(&mut self, line: usize, total: Number) {
        (self.lines[line].total, self.lines[line].is_clue) = (Some(total), false);
        (self.reading.lines_as_written, self.reading.original) = (None, None);
    }

    /// The puzzle whose solutions are the answers that a template can have.
    pub(super) fn without_clues(&self) -> Self {
        let mut puzzle = self.clone();
        puzzle.lines.retain(|line| !line.is_clue);
        if let Some(set) = self.totals.as_ref().filter(|set| !set.any) {
            let totals = self.lines.iter().filter(|line| line.is_clue).map(|line| self.total_of(&line.cells));
            puzzle.rules.extend(totals.map(|total| Condition::In(total, set.clone()).into()));
        }
        puzzle
    }
}
