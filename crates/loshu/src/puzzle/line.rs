//! A line: some weighted cells, and perhaps a total of its own.

use super::linear::Linear;
use crate::number::Number;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    /// Weighted cells alone, in the order in which they were written.
    pub cells: Linear,
    /// A total of its own, in place of the common one.
    pub total: Option<Number>,
    /// That total was written `?`, and is yet to be chosen. Such a puzzle is a template, from which puzzles are made.
    pub is_clue: bool,
}

impl Line {
    /// What a template has in place of each total that is yet to be chosen.
    pub const UNCHOSEN: Number = Number::ZERO;

    pub fn is_unweighted(&self) -> bool {
        self.cells.terms.iter().all(|(_, weight)| *weight == Number::ONE)
    }
}
