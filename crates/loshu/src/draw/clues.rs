//! Sets the totals of a crossword of numbers where Kakuro has them: in the blocked square before each run.

use std::collections::{BTreeMap, HashSet};

use itertools::{Itertools, iproduct};

use crate::puzzle::Puzzle;

/// A grid this many times as large as its cells are many would be nearly all blocks.
const SPARSEST: usize = 16;

/// A square that is no cell, with the totals of the runs that start to its right and below it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clue {
    pub across: Option<String>,
    pub down: Option<String>,
}

/// A grid with a row added above and a column to the left. Squares are given by column and row.
pub(super) struct Crossword {
    pub cells: Vec<(usize, usize)>,
    /// Every other square.
    pub blocks: BTreeMap<(usize, usize), Clue>,
}

impl Crossword {
    /// Whether some run of several squares has no total.
    pub fn has_free_runs(&self) -> bool {
        let cells: HashSet<_> = self.cells.iter().collect();
        self.blocks.iter().any(|(&(x, y), clue)| {
            let starts_run =
                |dx: usize, dy: usize| [1, 2].iter().all(|step| cells.contains(&(x + step * dx, y + step * dy)));
            (clue.across.is_none() && starts_run(1, 0)) || (clue.down.is_none() && starts_run(0, 1))
        })
    }
}

/// The crossword, if every line is a run with a total of its own and some run ends inside the grid. Where none does,
/// the totals have room in the margins.
pub(super) fn crossword(puzzle: &Puzzle, squares: &[(usize, usize)]) -> Option<Crossword> {
    let cells = squares.iter().map(|&(x, y)| (x + 1, y + 1)).collect_vec();
    let (right, bottom) = (cells.iter().map(|cell| cell.0).max()?, cells.iter().map(|cell| cell.1).max()?);
    if puzzle.common_lines().next().is_some() || right * bottom > SPARSEST * cells.len() {
        return None;
    }
    let filled: HashSet<_> = cells.iter().copied().collect();
    let blocked = iproduct!(0..=right, 0..=bottom).filter(|square| !filled.contains(square));
    let mut blocks: BTreeMap<_, _> = blocked.map(|square| (square, Clue::default())).collect();
    let mut ends_inside = false;
    for line in &puzzle.lines {
        let run = line.cells.cells().map(|cell| cells[cell.index()]).sorted().dedup().collect_vec();
        let (x, y) = *run.first()?;
        let is_whole_run = |dx: usize, dy: usize| {
            let onward = (0..).map(|step| (x + step * dx, y + step * dy));
            onward.take_while(|square| filled.contains(square)).eq(run.iter().copied())
        };
        let total = Some(puzzle.spell_own_total(line).filter(|_| line.is_unweighted())?);
        if let Some(clue) = blocks.get_mut(&(x - 1, y)).filter(|clue| clue.across.is_none() && is_whole_run(1, 0)) {
            clue.across = total;
            ends_inside |= x + run.len() <= right;
        } else {
            blocks.get_mut(&(x, y - 1)).filter(|clue| clue.down.is_none() && is_whole_run(0, 1))?.down = total;
            ends_inside |= y + run.len() <= bottom;
        }
    }
    ends_inside.then_some(Crossword { cells, blocks })
}
