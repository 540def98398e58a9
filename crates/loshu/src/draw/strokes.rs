//! The scene of a figure that has no look of its own: a honeycomb, or round cells joined along their lines.

use itertools::Itertools;

use super::scene::{SPACING, Scene, Stroke, Tile};
use super::springs::{self, nearest_pair};
use crate::analysis::Analysis;
use crate::monitor::Unwatched;
use crate::puzzle::geometry::{self, Point, cross, distance, dot, length, minus, moved, unit};
use crate::puzzle::{CellId, Condition, Layout, Puzzle, Relation};
use crate::symmetry::Symmetry;

pub(super) fn lines_of(puzzle: &Puzzle) -> Vec<Vec<CellId>> {
    puzzle.lines.iter().map(|line| line.cells.cells().unique().collect()).collect()
}

pub(super) fn along_lines(analysis: &Analysis) -> Scene {
    let (puzzle, lines) = (&analysis.puzzle, lines_of(&analysis.puzzle));
    let points = match &puzzle.layout {
        Some(layout) => flattened(analysis, layout),
        None => springs::points(puzzle.cells.len(), &lines),
    };
    let nearest = nearest_pair(&points);
    let spaced = |spacing: f64, tile: Tile| {
        let points = points.iter().map(|point| point.map(|x| spacing * x / nearest)).collect_vec();
        let mut strokes = lines.iter().map(|line| stroke(line, &points, 0.22 * spacing)).collect_vec();
        if lines.is_empty() && puzzle.layout.is_some() {
            strokes = along_rules(puzzle, &points, 0.22 * spacing);
        }
        Scene { tile, points, strokes, ..Scene::default() }
    };
    let packed = spaced(1.0, Tile::Hexagon);
    // Beside a honeycomb, a total would stand at the ends of two rows.
    if puzzle.lines.iter().all(|line| line.total.is_none()) && is_honeycomb(&packed.points, &packed.strokes) {
        let line_names = [(0, "straight row, in all three directions,".to_owned())].into();
        return Scene { strokes: Vec::new(), line_names, ..packed };
    }
    let mut scene = spaced(if is_tangled(&packed.strokes) { 1.55 } else { SPACING }, Tile::Circle);
    let strokes = scene.strokes.iter().cloned().enumerate().take(lines.len()).collect_vec();
    scene.add_totals(&strokes, puzzle);
    Scene { is_tangled: is_tangled(&scene.strokes), ..scene }
}

/// A stroke for each equation that runs straight through three cells or more, as those of an arithmagon do.
fn along_rules(puzzle: &Puzzle, points: &[Point], slack: f64) -> Vec<Stroke> {
    let equations =
        puzzle.rules.iter().filter(|rule| matches!(rule.condition, Condition::Compare(_, Relation::Equal, _)));
    let long = equations.map(|rule| rule.condition.cells()).filter(|cells| cells.len() > 2);
    long.map(|cells| stroke(&cells, points, slack)).filter(|own| own.is_straight).collect()
}

/// The points of a layout on a flat page. A typed picture with a turn of a third or less is made regular.
fn flattened(analysis: &Analysis, layout: &Layout) -> Vec<Point> {
    if layout.picture.is_none() {
        return layout.projected();
    }
    let turns = (layout.points.len() <= 1_000).then(|| analysis.group(Symmetry::Rotations, &Unwatched).ok()).flatten();
    let swapped = |points: &[Point]| points.iter().map(|&[x, y, z]| [y, x, z]).collect_vec();
    match turns.and_then(|turns| turns.small_order(1_000)) {
        Some(3..) => swapped(&geometry::normalised(&swapped(&layout.points))),
        _ => layout.points.iter().map(|&[x, y, z]| [x / 2.0, y, z]).collect(),
    }
}

/// The corners of a way round any of `strangers` that stand between two cells of a line.
fn detour<'a>(from: Point, to: Point, strangers: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    /// How near a stroke may come to the centre of a cell that is not on it.
    const CLEARANCE: f64 = 0.56;
    let (along, span) = (unit(minus(to, from)), distance(from, to));
    let aside = [along[1], -along[0], 0.0];
    let offsets = strangers.map(|&point| (dot(minus(point, from), along), dot(minus(point, from), aside)));
    let in_the_way =
        offsets.filter(|(ahead, beside)| (0.0..span).contains(ahead) && beside.abs() < CLEARANCE / 1.5).collect_vec();
    let Some((first, last)) = in_the_way.iter().map(|offset| offset.0).minmax().into_option() else {
        return Vec::new();
    };
    let sideways = if in_the_way[0].1 > 0.0 { in_the_way[0].1 - CLEARANCE } else { in_the_way[0].1 + CLEARANCE };
    [first - CLEARANCE / 2.0, last + CLEARANCE / 2.0]
        .map(|ahead| moved(moved(from, ahead, along), sideways, aside))
        .into()
}

/// The line from end to end if it is straight, and otherwise along a short path through its cells.
pub(super) fn stroke(line: &[CellId], points: &[Point], slack: f64) -> Stroke {
    let mut own = line.iter().map(|cell| points[cell.index()]).collect_vec();
    let farthest = |from: Point| {
        own.iter().copied().max_by(|&a, &b| distance(a, from).total_cmp(&distance(b, from))).unwrap_or(from)
    };
    let (end, start) = (farthest(own[0]), farthest(farthest(own[0])));
    let (along, span) = (unit(minus(end, start)), distance(start, end));
    let is_on = |point: Point, slack: f64| {
        length(cross(minus(point, start), along)) <= slack
            && (-0.1..=span + 0.1).contains(&dot(minus(point, start), along))
    };
    let has_stranger = points.len() <= 1_000 && points.iter().any(|&point| is_on(point, 0.3) && !own.contains(&point));
    if own.iter().all(|&point| is_on(point, slack)) && !has_stranger {
        own.sort_by(|&a, &b| distance(a, start).total_cmp(&distance(b, start)));
        return Stroke { points: own, is_straight: true };
    }
    let (mut left, mut path, mut last) = (own.clone(), vec![start], start);
    left.retain(|&point| point != start);
    while let Some(next) = left.iter().position_min_by(|&&a, &&b| distance(a, last).total_cmp(&distance(b, last))) {
        let next = left.swap_remove(next);
        if points.len() <= 1_000 {
            path.extend(detour(last, next, points.iter().filter(|point| !own.contains(point))));
        }
        path.push(next);
        last = next;
    }
    Stroke { points: path, is_straight: false }
}

fn is_honeycomb(points: &[Point], strokes: &[Stroke]) -> bool {
    let is_step = |(&a, &b): (&Point, &Point)| {
        (distance(a, b) - 1.0).abs() < 0.02 && [0.0, 0.866].iter().any(|rise| ((a[1] - b[1]).abs() - rise).abs() < 0.02)
    };
    strokes.iter().all(|stroke| stroke.is_straight && stroke.points.iter().tuple_windows().all(is_step))
        && strokes.iter().map(|stroke| stroke.points.len()).sum::<usize>() == 3 * points.len()
}

fn is_tangled(strokes: &[Stroke]) -> bool {
    let direction = |stroke: &Stroke| unit(minus(stroke.points[stroke.points.len() - 1], stroke.points[0]));
    let ends = |stroke: &Stroke| [stroke.points[0], stroke.points[stroke.points.len() - 1]];
    let run_together = |(a, b): (&Stroke, &Stroke)| {
        let grazes = |point: &Point| {
            let offset = minus(*point, a.points[0]);
            let is_beside = (0.0..distance(ends(a)[0], ends(a)[1])).contains(&dot(offset, direction(a)));
            is_beside && length(cross(offset, direction(a))) < 0.48 && !a.points.contains(point)
        };
        b.points.iter().any(grazes)
            || dot(direction(a), direction(b)).abs() > 0.75
                && (ends(a).iter().any(|end| b.points.contains(end))
                    || a.points.iter().any(|point| b.points.contains(point) && a.points.len() > 3))
    };
    strokes.iter().any(|stroke| !stroke.is_straight) || strokes.iter().take(200).tuple_combinations().any(run_together)
}
