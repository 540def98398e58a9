//! Recognises how a puzzle book would draw a figure, from the conditions and the layout together.
//!
//! The layout alone is not enough: cells in a triangle are a wall of bricks only if each depends on the two next to it.

use std::collections::HashSet;

use itertools::Itertools;

use super::clues::{self, Crossword};
use crate::puzzle::geometry::{Point, length};
use crate::puzzle::groups::grid;
use crate::puzzle::{CellId, Layout, Puzzle};

/// How much further from the centre one cell of a circle may be than another. A typed circle is rough.
const ROUNDNESS: f64 = 1.2;

/// Cells are given by their index.
pub(super) enum Look {
    /// The column and row of each cell.
    Grid(Vec<(usize, usize)>),
    Crossword(Crossword),
    /// The cells clockwise, with a line for every `run` neighbours. `start` is the angle of the first from the top.
    Circle {
        cells: Vec<usize>,
        run: usize,
        start: f64,
    },
    /// The cells from the left: a ring's own, an overlap, the next ring's own. The rings are high and low by turns.
    Rings {
        cells: Vec<usize>,
        starts_high: bool,
    },
    /// A pyramid, which may stand on its tip: the rows from the top, each from the left.
    Wall {
        rows: Vec<Vec<usize>>,
    },
}

impl Look {
    /// None for a figure that is only its cells and lines.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let layout = puzzle.layout.as_ref()?;
        if let Some(squares) = grid::squares(layout) {
            return Some(clues::crossword(puzzle, &squares).map_or(Self::Grid(squares), Self::Crossword));
        }
        if !layout.is_flat() || layout.points.len() < 3 {
            return None;
        }
        if puzzle.lines.is_empty() {
            return wall(puzzle, &layout.points);
        }
        let lines = puzzle.lines.iter().map(|line| group(line.cells.cells().map(CellId::index))).collect();
        circle(layout, &lines).or_else(|| rings(&layout.points, &lines))
    }
}

/// Some cells in a form that compares equal whatever their order.
fn group(cells: impl IntoIterator<Item = usize>) -> Vec<usize> {
    cells.into_iter().sorted().dedup().collect()
}

fn cells_sorted_by(count: usize, key: impl Fn(usize) -> f64) -> Vec<usize> {
    (0..count).sorted_by(|&a, &b| key(a).total_cmp(&key(b))).collect()
}

fn circle(layout: &Layout, lines: &HashSet<Vec<usize>>) -> Option<Look> {
    let count = layout.points.len();
    let run = lines.iter().map(Vec::len).all_equal_value().ok()?;
    if lines.len() != count || run < 2 {
        return None;
    }
    let points = layout.shape();
    let (nearest, farthest) = points.iter().map(|&point| length(point)).minmax().into_option()?;
    let angle = |cell: usize| points[cell][0].atan2(-points[cell][1]);
    let cells = cells_sorted_by(count, angle);
    let is_line = |first: usize| lines.contains(&group((first..first + run).map(|place| cells[place % count])));
    let is_circle = farthest <= ROUNDNESS * nearest && (0..count).all(is_line);
    is_circle.then(|| Look::Circle { start: angle(cells[0]), cells, run })
}

fn rings(points: &[Point], lines: &HashSet<Vec<usize>>) -> Option<Look> {
    let count = points.len();
    if count + 1 != 2 * lines.len() {
        return None;
    }
    let cells = cells_sorted_by(count, |cell| points[cell][0]);
    let starts_high = points[cells[0]][1] < points[cells[1]][1];
    for (place, (&left, &right)) in cells.iter().tuple_windows().enumerate() {
        // Two steps down from a high ring's own cell to a low one's, then two steps up.
        let goes_down = (place / 2).is_multiple_of(2) == starts_high;
        let drop = points[right][1] - points[left][1];
        if points[left][0] == points[right][0] || drop == 0.0 || (drop > 0.0) != goes_down {
            return None;
        }
    }
    let is_line = |own: usize| lines.contains(&group(cells[own.saturating_sub(1)..count.min(own + 2)].to_vec()));
    (0..count).step_by(2).all(is_line).then_some(Look::Rings { cells, starts_high })
}

fn wall(puzzle: &Puzzle, points: &[Point]) -> Option<Look> {
    let mut cells = cells_sorted_by(points.len(), |cell| points[cell][0]);
    cells.sort_by(|&a, &b| points[a][1].total_cmp(&points[b][1]));
    let rows = cells.chunk_by(|&a, &b| points[a][1] == points[b][1]).map(<[usize]>::to_vec).collect_vec();
    let mut from_tip = rows.iter().collect_vec();
    if rows[0].len() > 1 {
        from_tip.reverse();
    }
    if !from_tip.iter().map(|row| row.len()).eq(1..=rows.len()) {
        return None;
    }
    let ruled: HashSet<_> =
        puzzle.rules.iter().map(|rule| group(rule.condition.cells().into_iter().map(CellId::index))).collect();
    for (short, long) in from_tip.into_iter().tuple_windows() {
        for (&cell, (&left, &right)) in short.iter().zip(long.iter().tuple_windows()) {
            let is_between = (points[left][0]..=points[right][0]).contains(&points[cell][0]);
            if !is_between || !ruled.contains(&group([cell, left, right])) {
                return None;
            }
        }
    }
    Some(Look::Wall { rows })
}
