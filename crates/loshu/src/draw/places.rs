//! What a child calls the lines and cells of a figure: "the top row", "the left side", "the middle".
//!
//! A phrase is used only where it fits one line or one cell, so some have none.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::look::Look;
use super::scene::{Scene, Tile};
use super::strokes::{lines_of, stroke};
use crate::analysis::Analysis;
use crate::figures::table::cell_name;
use crate::puzzle::geometry::{Point, cross, distance, minus, moved};
use crate::puzzle::{CellId, Puzzle};

const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth",
];
/// Clockwise from the top.
const COMPASS: [&str; 8] = ["top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"];
/// How far a cell may be off a line or a point and still be on it, in cells.
const SLACK: f64 = 0.22;
/// Nobody looks for a place in a larger figure by its name, and finding the names takes the square of the cells.
const MOST_CELLS: usize = 400;

type Square = (usize, usize);

pub(crate) struct Places {
    pub lines: Vec<Option<String>>,
    pub cells: Vec<Option<String>>,
    /// What each line is, for one that can only be told by its cells.
    pub kinds: Vec<&'static str>,
}

/// The phrase for each line, and for each cell.
type Phrases = [Vec<Option<String>>; 2];

impl Places {
    pub fn of(analysis: &Analysis) -> Self {
        let puzzle = &analysis.puzzle;
        let is_flat = puzzle.layout.as_ref().is_some_and(|layout| layout.is_flat());
        let (none, mut kinds) =
            ([puzzle.lines.len(), puzzle.cells.len()].map(|count| vec![None; count]), vec!["line"; puzzle.lines.len()]);
        if !is_flat || puzzle.cells.len() > MOST_CELLS {
            let [lines, cells] = none;
            return Self { lines, cells, kinds };
        }
        let (scene, lines) = (Scene::new(analysis), lines_of(puzzle));
        let phrases = match Look::of(puzzle) {
            Some(Look::Grid(squares)) => {
                for &line in &scene.drawn_totals {
                    let is_block = lines[line].len() == 4 && !stroke(&lines[line], &scene.points, SLACK).is_straight;
                    kinds[line] = if !scene.cages.is_empty() {
                        "cage"
                    } else if is_block {
                        "block"
                    } else {
                        "line"
                    };
                }
                in_grid(puzzle, &lines, &squares)
            }
            Some(Look::Crossword(crossword)) => {
                let is_across =
                    |cells: &Vec<CellId>| cells.iter().map(|cell| crossword.cells[cell.index()].1).all_equal();
                kinds = lines.iter().map(|cells| if is_across(cells) { "run across" } else { "run down" }).collect();
                none
            }
            _ => in_figure(&scene, &lines),
        };
        let [lines, cells] = phrases.map(unambiguous);
        Self { lines, cells, kinds }
    }
}

/// Whether each cell is called by its row and column, as in `r2c3`, which is no name for a child.
pub(crate) fn has_table_names(puzzle: &Puzzle) -> bool {
    let is_of_table = |name: &String| {
        let place = name.strip_prefix('r').and_then(|rest| rest.split_once('c'));
        let place = place.and_then(|(row, column)| Some((row.parse::<usize>().ok()?, column.parse::<usize>().ok()?)));
        place.is_some_and(|(row, column)| row > 0 && column > 0 && *name == cell_name(row - 1, column - 1))
    };
    puzzle.cells.iter().all(is_of_table)
}

fn unambiguous(phrases: Vec<Option<String>>) -> Vec<Option<String>> {
    let counts = phrases.iter().counts();
    phrases.iter().map(|phrase| phrase.clone().filter(|_| counts[phrase] == 1)).collect()
}

/// Which of `count` rows or columns the one at `place` is. `ends` are the words for the first and the last.
fn which(place: usize, count: usize, ends: [&str; 2]) -> Option<&str> {
    match place {
        0 => Some(ends[0]),
        _ if place + 1 == count => Some(ends[1]),
        1 if count == 3 => Some("middle"),
        _ => ORDINALS.get(place).copied(),
    }
}

/// The row (`axis` 1) or the column (0) through `square`.
fn row_or_column(squares: &[Square], square: Square, axis: usize) -> Option<String> {
    let along = |square: &Square| if axis == 0 { square.0 } else { square.1 };
    let (noun, ends, halves) = if axis == 0 {
        ("column", ["left", "right"], ["left", "right"])
    } else {
        ("row", ["top", "bottom"], ["upper", "lower"])
    };
    let all = squares.iter().map(along).sorted().dedup_with_count().collect_vec();
    // A square that stands alone makes no row.
    let long = all.iter().filter(|(count, _)| *count > 1).map(|(_, place)| *place).collect_vec();
    let word = match long[..] {
        [only] if only == along(&square) => return Some(format!("the {noun}")),
        [first, last] if all.len() > 2 && [first, last].contains(&along(&square)) => {
            halves[usize::from(last == along(&square))]
        }
        _ => which(all.iter().position(|(_, place)| *place == along(&square))?, all.len(), ends)?,
    };
    Some(format!("the {word} {noun}"))
}

fn in_grid(puzzle: &Puzzle, lines: &[Vec<CellId>], squares: &[Square]) -> Phrases {
    let (width, height) = squares.iter().fold((1, 1), |(width, height), &(x, y)| (width.max(x + 1), height.max(y + 1)));
    let line = |cells: &Vec<CellId>| {
        let own = cells.iter().map(|cell| squares[cell.index()]).sorted().collect_vec();
        let is_all_of =
            |is_in: &dyn Fn(&Square) -> bool| squares.iter().copied().filter(is_in).sorted().eq(own.iter().copied());
        let ((x, y), is_square) = (own[0], width == height && own.len() == width);
        match own.len() {
            _ if is_all_of(&|square| square.1 == y) => row_or_column(squares, own[0], 1),
            _ if is_all_of(&|square| square.0 == x) => row_or_column(squares, own[0], 0),
            _ if is_square && is_all_of(&|square| square.0 == square.1) => {
                Some("the diagonal from the top left".to_owned())
            }
            _ if is_square && is_all_of(&|square| square.0 + square.1 + 1 == width) => {
                Some("the diagonal from the top right".to_owned())
            }
            4 if own == [(x, y), (x, y + 1), (x + 1, y), (x + 1, y + 1)] && [width, height] == [3; 2] => {
                Some(format!("the {} {} block", ["top", "bottom"][y], ["left", "right"][x]))
            }
            _ => None,
        }
    };
    let cell = |&(x, y): &Square| {
        let (across, down) = (which(x, width, ["left", "right"])?, which(y, height, ["top", "bottom"])?);
        let is_inner = [0 < x && x + 1 < width, 0 < y && y + 1 < height];
        let is_central = [2 * x + 1 == width, 2 * y + 1 == height];
        match (is_inner, is_central) {
            (_, [true, true]) => Some("the middle".to_owned()),
            ([false, false], [false, false]) => Some(format!("the {down} {across} corner")),
            ([true, false], [true, _]) => Some(format!("the middle of the {down} row")),
            ([false, true], [_, true]) => Some(format!("the middle of the {across} column")),
            _ => Some(format!("the {} cell of the {down} row", ORDINALS.get(x)?)),
        }
    };
    // Where the cells have names of their own, or the grid has gaps, places are longer and no plainer.
    let is_whole = squares.len() == width * height;
    let by_place = (is_whole && has_table_names(puzzle)) || (squares.len() >= 8 && [width, height] == [3; 2]);
    let cells = squares.iter().map(|square| cell(square).filter(|own| by_place || own == "the middle"));
    [lines.iter().map(line).collect(), cells.collect()]
}

/// The nearest of so many points of the compass.
fn bearing(from: Point, to: Point, points: usize) -> &'static str {
    let [x, y, _] = minus(to, from);
    let turn = (x.atan2(-y) / TAU).rem_euclid(1.0);
    COMPASS[(turn * points as f64).round() as usize % points * (COMPASS.len() / points)]
}

/// The bearing of each point, by four points of the compass or else by eight, if they are then all different.
fn bearings(centre: Point, points: &[Point], choices: &[usize]) -> Option<Vec<&'static str>> {
    let by = |&count: &usize| points.iter().map(|&point| bearing(centre, point, count)).collect_vec();
    choices.iter().map(by).find(|words| words.iter().all_unique())
}

fn in_figure(scene: &Scene, lines: &[Vec<CellId>]) -> Phrases {
    let points = &scene.points;
    let centre = points.iter().fold([0.0; 3], |centre, &point| moved(centre, 1.0 / points.len() as f64, point));
    let is_middle = |point: &Point| distance(*point, centre) < SLACK && !lines.is_empty() && scene.hoops.is_empty();
    let mut cells = points.iter().map(|point| is_middle(point).then(|| "the middle".to_owned())).collect_vec();
    if scene.tile == Tile::Region {
        let left = |line: &Vec<CellId>| line.iter().map(|cell| points[cell.index()][0]).fold(f64::MAX, f64::min);
        let ring = |line| {
            Some(format!("the {} ring", ORDINALS.get(lines.iter().filter(|own| left(own) < left(line)).count())?))
        };
        return [lines.iter().map(ring).collect(), cells];
    }
    let ends_of = |line: &Vec<CellId>| {
        let own = stroke(line, points, SLACK);
        (own.is_straight && line.len() > 1).then(|| [own.points[0], own.points[own.points.len() - 1]])
    };
    let Some(ends) = lines.iter().map(ends_of).collect::<Option<Vec<_>>>().filter(|_| scene.hoops.is_empty()) else {
        return [vec![None; lines.len()], cells];
    };
    let tips = ends.iter().flatten().copied().unique_by(|point| point.map(f64::to_bits)).collect_vec();
    let tip_words = bearings(centre, &tips, &[COMPASS.len()]);
    let tip = |point: Point| Some(tip_words.as_ref()?[tips.iter().position(|&own| own == point)?]);
    let is_side = |&[from, to]: &[Point; 2]| {
        let offsets = points.iter().map(|&point| cross(minus(to, from), minus(point, from))[2] / distance(from, to));
        offsets.filter(|offset| offset.abs() > SLACK).map(|offset| offset > 0.0).all_equal()
    };
    let middles = ends.iter().map(|&[from, to]| moved(from, 0.5, minus(to, from))).collect_vec();
    let Some(sides) = bearings(centre, &middles, &[4, COMPASS.len()]).filter(|_| ends.iter().all(is_side)) else {
        let heights =
            ends.iter().filter(|[from, to]| (from[1] - to[1]).abs() < SLACK).map(|[from, _]| from[1]).collect_vec();
        let line = |&[from, to]: &[Point; 2]| {
            let [from, to] = if (from[1], from[0]) <= (to[1], to[0]) { [from, to] } else { [to, from] };
            let above = heights.iter().filter(|&&height| height < from[1] - SLACK).count();
            match heights.len() {
                2 if to[1] - from[1] < SLACK => Some(format!("the {} row", ["upper", "lower"][above.min(1)])),
                count @ 3.. if to[1] - from[1] < SLACK => {
                    Some(format!("the {} row", which(above, count, ["top", "bottom"])?))
                }
                _ => Some(format!("the line from the {} to the {}", tip(from)?, tip(to)?)),
            }
        };
        return [ends.iter().map(line).collect(), cells];
    };
    // Places are used for all the cells or for none, so that one sentence does not mix them with letters.
    let place = |&point: &Point| match middles.iter().position(|&middle| distance(middle, point) < SLACK) {
        Some(side) => Some(format!("the middle of the {} side", sides[side])),
        None => Some(format!("the {} corner", tip(point)?)),
    };
    if let Some(all) = points.iter().map(place).collect::<Option<Vec<_>>>() {
        cells = all.into_iter().map(Some).collect();
    }
    [sides.iter().map(|side| Some(format!("the {side} side"))).collect(), cells]
}
