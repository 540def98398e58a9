//! The scene of a grid. Lines that have a name, such as rows or 2×2 blocks, are not drawn; cages and boxes are outlined.

use std::collections::HashSet;

use itertools::{Itertools, chain};

use super::scene::{Scene, Total, TotalsAt};
use super::signs;
use super::strokes::{lines_of, stroke};
use crate::puzzle::geometry::{Point, moved};
use crate::puzzle::groups::Groups;
use crate::puzzle::groups::words::{GroupWord, Size};
use crate::puzzle::{CellId, Layout, Line, Puzzle};

/// The only lines of a grid that are drawn as strokes.
const MARKED_DIAGONAL: &str = "marked diagonal";
const MARKED_LINE: &str = "marked line";
/// How far inside its cells the outline of a cage runs, and where its total begins from the middle of the first.
const CAGE_INSET: f64 = 0.08;
const CAGE_TOTAL: Point = [-0.44, -0.33, 0.0];

type Square = (i64, i64);

fn squares_of(cells: &[CellId], points: &[Point]) -> HashSet<Square> {
    cells.iter().map(|cell| points[cell.index()]).map(|[x, y, _]| (x as i64, y as i64)).collect()
}

fn extent(squares: &HashSet<Square>) -> Size {
    let length =
        |axis: fn(&Square) -> i64| squares.iter().map(axis).minmax().into_option().map_or(0, |(a, b)| b - a + 1);
    Size { height: length(|own| own.1) as usize, width: length(|own| own.0) as usize }
}

fn hangs_together(squares: &HashSet<Square>) -> bool {
    let (mut unreached, mut fresh) = (squares.clone(), Vec::from_iter(squares.iter().next().copied()));
    while let Some((x, y)) = fresh.pop() {
        if unreached.remove(&(x, y)) {
            fresh.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    unreached.is_empty()
}

/// The squares that are no cells, but would look like empty ones, since cells surround them.
fn holes(squares: &HashSet<Square>) -> Vec<Point> {
    let has_cell = |x: i64, y: i64| squares.contains(&(x, y));
    let is_hole = |&(x, y): &Square| !has_cell(x, y) && has_cell(x + 1, y) && has_cell(x, y - 1) && has_cell(x, y + 1);
    squares.iter().map(|&(x, y)| (x + 1, y)).filter(is_hole).sorted().map(|(x, y)| [x as f64, y as f64, 0.0]).collect()
}

/// Whether some groups each hang together, and share no cell.
fn are_regions(groups: &[&Vec<CellId>], points: &[Point]) -> bool {
    groups.iter().copied().flatten().all_unique() && groups.iter().all(|own| hangs_together(&squares_of(own, points)))
}

/// The straight stretches round a region, `inset` within its edge.
fn outline(cells: &[CellId], points: &[Point], inset: f64) -> Vec<[Point; 2]> {
    let (squares, mut stretches) = (squares_of(cells, points), Vec::new());
    for &(x, y) in squares.iter().sorted() {
        for (dx, dy) in
            [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|(dx, dy)| !squares.contains(&(x + dx, y + dy)))
        {
            let middle = moved([x as f64, y as f64, 0.0], 0.5 - inset, [dx as f64, dy as f64, 0.0]);
            stretches.push([(dy, -dx), (-dy, dx)].map(|(along_x, along_y)| {
                let reach = match [(along_x, along_y), (along_x + dx, along_y + dy)]
                    .map(|(a, b)| squares.contains(&(x + a, y + b)))
                {
                    [false, _] => 0.5 - inset,
                    [true, false] => 0.5,
                    [true, true] => 0.5 + inset,
                };
                moved(middle, reach, [along_x as f64, along_y as f64, 0.0])
            }));
        }
    }
    stretches
}

/// What a line is called if it is a block or a short run, and every other of its family is a line too.
struct Families<'a> {
    groups: Groups<'a>,
    lines: HashSet<Vec<CellId>>,
    names: Vec<(Size, Option<String>)>,
}

impl Families<'_> {
    fn name(&mut self, size: Size) -> Option<String> {
        if let Some((_, known)) = self.names.iter().find(|(own, _)| *own == size) {
            return known.clone();
        }
        let length = size.height.max(size.width);
        let run =
            (length == size.height * size.width).then_some((GroupWord::Runs, Size { height: length, width: length }));
        let name =
            run.into_iter().chain([(GroupWord::Blocks, size), (GroupWord::Boxes, size)]).find_map(|(word, size)| {
                let family = self.groups.family(word, Some(size)).ok()?;
                let are_lines =
                    family.into_iter().all(|group| self.lines.contains(&group.into_iter().sorted().collect_vec()));
                word.singular(Some(size)).filter(|_| are_lines)
            });
        self.names.push((size, name.clone()));
        name
    }
}

/// Whether each row (`axis` 1) or each column (0) that has several squares is one of the `lines`.
fn each_is_a_line(axis: usize, points: &[Point], lines: &HashSet<Vec<CellId>>) -> bool {
    let rows = (0..points.len()).map(CellId::new).into_group_map_by(|cell| points[cell.index()][axis] as i64);
    rows.values().all(|row| row.len() < 2 || lines.contains(row))
}

impl Scene {
    fn add_cage(&mut self, cells: &[CellId], clue: String, points: &[Point]) {
        let first = cells.iter().map(|cell| points[cell.index()]).min_by_key(|&[x, y, _]| (y as i64, x as i64));
        self.cages.extend(outline(cells, points, CAGE_INSET));
        let at = moved(first.expect("a cage has cells"), 1.0, CAGE_TOTAL);
        self.totals.push(Total { at, text: clue, place: TotalsAt::Corner });
    }
}

/// Squares at `points`, unless some line has no name and no way to be shown.
pub(super) fn scene(puzzle: &Puzzle, points: Vec<Point>) -> Option<Scene> {
    let (layout, lines) = (puzzle.layout.as_ref()?, lines_of(puzzle));
    let sorted = |cells: &Vec<CellId>| cells.iter().copied().sorted().collect_vec();
    let mut families =
        Families { groups: Groups::of(puzzle), lines: lines.iter().map(sorted).collect(), names: Vec::new() };
    let all = squares_of(&puzzle.cell_ids().collect_vec(), &points);
    let is_whole_run = |cells: &[CellId]| {
        let own = squares_of(cells, &points);
        let goes_on = |dx: i64, dy: i64| {
            let mut beside = own.iter().flat_map(|(x, y)| [(x - dx, y - dy), (x + dx, y + dy)]);
            beside.any(|square| all.contains(&square) && !own.contains(&square))
        };
        (extent(&own).height == 1 && !goes_on(1, 0)) || (extent(&own).width == 1 && !goes_on(0, 1))
    };
    let with_totals =
        puzzle.lines.iter().zip(&lines).filter(|(line, _)| line.total.is_some()).map(|(_, own)| own).collect_vec();
    let worded = puzzle.reading.task.as_ref().map_or(0, |task| task.rules);
    let rules = puzzle.rules.iter().enumerate().skip(worded).filter(|_| layout.is_flat());
    let mut by_rules =
        rules.clone().filter_map(|(at, rule)| Some((at, signs::cage(puzzle, &rule.condition)?))).collect_vec();
    let all_cages = chain!(with_totals.iter().copied(), by_rules.iter().map(|(_, (cells, _))| cells)).collect_vec();
    let has_plain_lines = puzzle.adds() && puzzle.lines.iter().all(Line::is_unweighted);
    if !has_plain_lines || !are_regions(&all_cages, &points) {
        by_rules.clear();
    }
    let mut scene = Scene { has_operations: !by_rules.is_empty(), ..Scene::default() };
    let has_cages = scene.has_operations
        || (layout.is_flat() && are_regions(&with_totals, &points) && !with_totals.iter().all(|own| is_whole_run(own)));
    for (at, (cells, clue)) in by_rules {
        scene.add_cage(&cells, clue, &points);
        scene.drawn_rules.insert(at);
    }
    for (at, pair) in rules.filter_map(|(at, rule)| Some((at, signs::order(&rule.condition)?))) {
        if hangs_together(&squares_of(&pair, &points)) && pair[0] != pair[1] {
            scene.signs.push(pair.map(|cell| points[cell.index()]));
            scene.drawn_rules.insert(at);
        }
    }
    let sides = families.groups.family(GroupWord::Sides, None).unwrap_or_default();
    let is_frame = sides.iter().map(sorted).collect::<HashSet<_>>() == families.lines;
    scene.holes = if layout.is_flat() { holes(&all) } else { Vec::new() };
    let are_all_lines = [1, 0].map(|axis| !layout.is_flat() || each_is_a_line(axis, &points, &families.lines));
    let mut strokes = Vec::new();
    for (at, (line, cells)) in puzzle.lines.iter().zip(&lines).enumerate() {
        let (total, size) = (puzzle.spell_own_total(line), extent(&squares_of(cells, &points)));
        let is_block = layout.is_flat() && cells.len() == size.height * size.width && !is_whole_run(cells);
        let (rank, name) = match total {
            Some(_) if !line.is_unweighted() => continue,
            Some(total) if has_cages => {
                scene.add_cage(cells, if scene.has_operations { total + "+" } else { total }, &points);
                scene.drawn_totals.insert(at);
                if scene.has_operations {
                    continue;
                }
                (5, "cage".to_owned())
            }
            Some(total) if is_block && size == (Size { height: 2, width: 2 }) => {
                let middle = cells.iter().fold([0.0; 3], |middle, cell| moved(middle, 0.25, points[cell.index()]));
                scene.totals.push(Total { at: middle, text: total, place: TotalsAt::Centre });
                scene.drawn_totals.insert(at);
                (5, format!("{size} block round a circle"))
            }
            None if is_block && families.name(size).is_some() => (5, families.name(size)?),
            total => {
                let stroke = stroke(cells, &points, 0.01);
                let (rank, name) = match name_of(cells, layout, stroke.is_straight) {
                    // It is stated with its total.
                    None if total.is_some() => continue,
                    name => name?,
                };
                // "Every row" would also speak of the rows that are no lines, as those across a frame are.
                let has_free_kin = are_all_lines.get(usize::from(rank)) == Some(&false);
                scene.has_free_runs |= has_free_kin && total.is_some();
                let is_one_of_some = has_free_kin && total.is_none();
                if is_one_of_some && is_frame {
                    scene.line_names.insert((0, "side".to_owned()));
                    continue;
                }
                let (rank, name) = if is_block || is_one_of_some { (3, MARKED_LINE) } else { (rank, name) };
                strokes.push((at, stroke.clone()));
                scene.strokes.extend([MARKED_DIAGONAL, MARKED_LINE].contains(&name).then_some(stroke));
                (rank, name.to_owned())
            }
        };
        if line.total.is_none() || with_totals.len() == lines.len() {
            scene.line_names.insert((rank, name));
        }
    }
    let is_box = |group: &&Vec<CellId>| !is_whole_run(group) && !families.lines.contains(&sorted(group));
    let boxes =
        puzzle.distinct.iter().filter(is_box).filter(|own| hangs_together(&squares_of(own, &points))).collect_vec();
    if layout.is_flat() && are_regions(&boxes, &points) {
        scene.walls = boxes.into_iter().flat_map(|cells| outline(cells, &points, 0.0)).collect();
    }
    scene.points = points;
    // Between layers there is no room for totals, and nothing shows where a pillar ends.
    if layout.is_flat() {
        scene.add_totals(&strokes, puzzle);
    }
    Some(scene)
}

/// What a line of a grid is called, if it needs no drawing to be understood.
fn name_of(line: &[CellId], layout: &Layout, is_straight: bool) -> Option<(u8, &'static str)> {
    let coordinates = |axis: usize| {
        let step = if layout.picture.is_some() && axis == 0 { 2.0 } else { 1e-3 };
        line.iter().map(move |cell| (layout.points[cell.index()][axis] / step).round() as i64)
    };
    let is_spread = (0..2).all(|axis| coordinates(axis).all_unique());
    match [0, 1, 2].map(|axis| coordinates(axis).all_equal()) {
        [_, true, true] if is_straight => Some((0, "row")),
        [true, _, true] if is_straight => Some((1, "column")),
        [true, true, false] => Some((2, "pillar through the layers")),
        [false, false, false] if is_spread && !layout.is_flat() => Some((3, "diagonal through the layers")),
        _ if is_straight => Some((3, MARKED_DIAGONAL)),
        _ if is_spread && line.len().pow(2) == layout.points.len() => Some((4, "diagonal that wraps round")),
        _ => None,
    }
}
