//! Makes the scene of a figure by its look. Those of circles, rings, walls of bricks and crosswords are here.

use std::f64::consts::{PI, TAU};

use super::look::Look;
use super::scene::{BRICK, Hoop, SPACING, Scene, Tile};
use super::{grid, strokes};
use crate::analysis::Analysis;
use crate::puzzle::groups::words::run_of_neighbours;

/// A circle of few cells is drawn no smaller than this, so that it shows between them.
const LEAST_RADIUS: f64 = 1.1;

/// With these, an overlap is nearly a cell wide, and the rings of one row stay apart.
const RING_RADIUS: f64 = 1.3;
const RING_STEP: [f64; 2] = [1.38, 0.95];
/// A ring's own cell stands this far from its centre, away from the overlaps.
const OWN_OFFSET: f64 = 0.4;

impl Scene {
    pub fn new(analysis: &Analysis) -> Self {
        let puzzle = &analysis.puzzle;
        let point = |(x, y): (usize, usize)| [x as f64, y as f64, 0.0];
        let scene = match Look::of(puzzle) {
            Some(Look::Grid(squares)) => grid::scene(puzzle, squares.into_iter().map(point).collect()),
            Some(Look::Crossword(crossword)) => Some(Self {
                drawn_totals: (0..puzzle.lines.len()).collect(),
                has_free_runs: crossword.has_free_runs(),
                points: crossword.cells.into_iter().map(point).collect(),
                blocks: crossword.blocks.into_iter().map(|(square, clue)| (point(square), clue)).collect(),
                line_names: [(0, "run across or down".to_owned())].into(),
                ..Self::default()
            }),
            Some(Look::Circle { cells, run, start }) => Some(Self::circle(&cells, run, start)),
            Some(Look::Rings { cells, starts_high }) => Some(Self::rings(&cells, starts_high)),
            Some(Look::Wall { rows }) => Some(Self::wall(&rows)),
            None => Self::of_graph(puzzle),
        };
        scene.unwrap_or_else(|| strokes::along_lines(analysis)).framed()
    }

    fn circle(cells: &[usize], run: usize, start: f64) -> Self {
        let count = cells.len() as f64;
        let radius = (SPACING / 2.0 / (PI / count).sin()).max(LEAST_RADIUS);
        let mut scene = Self::bare(Tile::Circle, cells.len());
        for (place, &cell) in cells.iter().enumerate() {
            let (sin, cos) = (start + TAU * place as f64 / count).sin_cos();
            scene.points[cell] = [radius * sin, -radius * cos, 0.0];
        }
        scene.hoops.push(Hoop { centre: [0.0; 3], radius });
        scene.line_names.insert((0, run_of_neighbours(run)));
        scene
    }

    fn rings(cells: &[usize], starts_high: bool) -> Self {
        let mut scene = Self::bare(Tile::Region, cells.len());
        for (place, &cell) in cells.iter().enumerate() {
            let x = place as f64 * RING_STEP[0] / 2.0;
            if place.is_multiple_of(2) {
                let outward = if (place / 2).is_multiple_of(2) == starts_high { -1.0 } else { 1.0 };
                let y = outward * RING_STEP[1] / 2.0;
                scene.hoops.push(Hoop { centre: [x, y, 0.0], radius: RING_RADIUS });
                scene.points[cell] = [x, y + outward * OWN_OFFSET, 0.0];
            } else {
                scene.points[cell] = [x, 0.0, 0.0];
            }
        }
        scene.line_names.insert((0, "ring".to_owned()));
        scene
    }

    fn wall(rows: &[Vec<usize>]) -> Self {
        let mut scene = Self::bare(Tile::Brick, rows.iter().map(Vec::len).sum());
        for (y, row) in rows.iter().enumerate() {
            for (place, &cell) in row.iter().enumerate() {
                scene.points[cell] = [(place as f64 - row.len() as f64 / 2.0) * BRICK[0], y as f64 * BRICK[1], 0.0];
            }
        }
        scene
    }
}
