//! Which of the pencil marks a step rests on, so that a hint can recall just those.

use itertools::Itertools;

use super::board::{Board, Marks};
use super::fit::Supports;
use super::statement::Statement;
use crate::model::Var;

/// The cells of `statement` that have lost an unused value that would otherwise fit. Only the ways that
/// use the `confined` values count.
pub(crate) fn narrowed_for(board: &Board, statement: &Statement, confined: Marks) -> Vec<Var> {
    let unused = board.unused();
    let cells = statement.linear.cells().map(|cell| cell.index());
    let mut narrowed = cells.filter(|&cell| board.is_open(cell) && board.marks[cell] != unused).collect_vec();
    let ways = |board: &Board| Supports::new(board, statement, confined, &mut 0);
    let (mut wider, known) = (board.clone(), ways(board));
    narrowed.retain(|&cell| {
        wider.marks[cell] = unused;
        let matters = known.is_none() || ways(&wider) != known;
        if matters {
            wider.marks[cell] = board.marks[cell];
        }
        matters
    });
    narrowed
}
