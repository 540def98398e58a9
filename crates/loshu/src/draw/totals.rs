//! Writes the totals of lines past their ends, where there is room and it is plain which line is meant.

use itertools::Itertools;

use super::scene::{Scene, Stroke, Tile, Total, TotalsAt};
use crate::puzzle::Puzzle;
use crate::puzzle::geometry::{Point, cross, distance, distance_to_stretch, length, minus, moved, unit};

/// From the middle of the last cell to the middle of a total.
const PAST_END: f64 = 0.76;
/// How near a total may be to the middle of a cell, to a stroke, and to where another could stand.
const FROM_CELL: f64 = 0.7;
const FROM_STROKE: f64 = 0.25;
const FROM_TOTAL: f64 = 0.5;
/// A total is read as that of any square that is nearer than this.
const BESIDE: f64 = 0.9;
/// The sine of an angle that nobody sees.
const PARALLEL: f64 = 0.1;

/// How far a step goes, in cells. On a grid the neighbour across a corner is one cell away.
fn reach(step: Point, tile: Tile) -> f64 {
    if tile == Tile::Square { step[0].abs().max(step[1].abs()) } else { step[0].hypot(step[1]) }
}

/// The place past each end of a line, the better first. One that bends has none, since it is not seen to lead there.
fn ends(Stroke { points, is_straight }: &Stroke, tile: Tile) -> Vec<Point> {
    let (first, last) = (points[0], points[points.len() - 1]);
    let along = if first == last { [1.0, 0.0, 0.0] } else { unit(minus(last, first)) };
    let step = PAST_END / reach(along, tile);
    if *is_straight { vec![moved(last, step, along), moved(first, -step, along)] } else { Vec::new() }
}

/// Whether two straight lines meet and have one direction, so that they look like one.
fn run_together(a: &Stroke, b: &Stroke) -> bool {
    let step = |Stroke { points, .. }: &Stroke| minus(points[points.len() - 1], points[0]);
    let is_parallel = length(cross(step(a), step(b))) < PARALLEL * length(step(a)) * length(step(b));
    b.is_straight && is_parallel && a.points.iter().any(|point| b.points.contains(point))
}

impl Scene {
    /// `strokes` are those of some lines, drawn or not, each with its index. A line with weights is no plain sum, and gets no total.
    pub(super) fn add_totals(&mut self, strokes: &[(usize, Stroke)], puzzle: &Puzzle) {
        let ends = strokes.iter().map(|(_, stroke)| ends(stroke, self.tile)).collect_vec();
        for (at, (line, stroke)) in strokes.iter().enumerate() {
            let own = &puzzle.lines[*line];
            let Some(text) = puzzle.spell_own_total(own).filter(|_| own.is_unweighted()) else { continue };
            let others = || strokes.iter().zip(&ends).enumerate().filter(|other| other.0 != at).map(|other| other.1);
            let is_clear = |&spot: &Point| {
                let stretches = self.strokes.iter().flat_map(|stroke| stroke.points.iter().tuple_windows());
                let reaches = || self.points.iter().map(|&cell| reach(minus(cell, spot), self.tile));
                // Past a diagonal of a grid that ends in no corner, it would stand beside a row or a column.
                let is_beside_two = self.tile == Tile::Square && reaches().filter(|&own| own < BESIDE).count() > 1;
                reaches().all(|own| own > FROM_CELL)
                    && !is_beside_two
                    && stretches.into_iter().all(|(&from, &to)| distance_to_stretch(spot, from, to) > FROM_STROKE)
                    && others().flat_map(|(_, ends)| ends).all(|&end| distance(end, spot) > FROM_TOTAL)
            };
            let spot = ends[at].iter().copied().find(is_clear);
            if let Some(at) = spot.filter(|_| !others().any(|((_, other), _)| run_together(stroke, other))) {
                self.totals.push(Total { at, text, place: TotalsAt::End });
                self.drawn_totals.insert(*line);
            }
        }
    }
}
