//! The shape of a figure on a page: where its cells stand, what they look like, and how its lines run.
//!
//! The unit of length is the width of a square cell.

use std::collections::BTreeSet;

use itertools::{Itertools, chain, iproduct};

use super::clues::Clue;
use crate::puzzle::geometry::{Point, minus};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tile {
    #[default]
    Square,
    Hexagon,
    Circle,
    Brick,
    /// A part of a ring, with no outline of its own.
    Region,
}

/// The width and height of a brick.
pub(super) const BRICK: [f64; 2] = [1.5, 0.9];
/// From one round cell to the next, which leaves a short stretch of line between them.
pub(super) const SPACING: f64 = 1.12;
/// The room that a round cell and the label of an edge take around their centres.
pub(super) const VERTEX_RADIUS: f64 = 0.37;
pub(super) const LABEL_RADIUS: f64 = 0.24;
/// Room for the thickness of an outline.
const EDGE: f64 = 0.04;

/// A circle that runs through cells, or round them.
#[derive(Clone, Debug)]
pub(crate) struct Hoop {
    pub centre: Point,
    pub radius: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    pub points: Vec<Point>,
    pub is_straight: bool,
}

/// Where a line's own total stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TotalsAt {
    End,
    /// Small, from there on in the first cell of a cage.
    Corner,
    /// In a circle where four cells meet.
    Centre,
}

#[derive(Clone, Debug)]
pub(crate) struct Total {
    pub at: Point,
    pub text: String,
    pub place: TotalsAt,
}

/// What a vertex or an edge of a graph shows if it is no cell.
#[derive(Clone, Debug)]
pub(crate) enum Derived {
    /// At a vertex, the sum of these cells.
    Sum(Vec<usize>),
    /// At a vertex, where the lines do not add.
    Nothing,
    /// On an edge, the difference of these cells.
    Difference([usize; 2]),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub tile: Tile,
    pub points: Vec<Point>,
    pub strokes: Vec<Stroke>,
    pub hoops: Vec<Hoop>,
    /// The squares of a crossword that are no cells.
    pub blocks: Vec<(Point, Clue)>,
    /// The single squares within any other grid that are no cells.
    pub holes: Vec<Point>,
    /// The totals of lines that have their own, and the clues of cages.
    pub totals: Vec<Total>,
    /// The lines whose own total is among those or in a block. The others' must be stated.
    pub drawn_totals: BTreeSet<usize>,
    /// Some run of a crossword, or some row or column, is no line, though others of its kind have totals.
    pub has_free_runs: bool,
    /// The stretches round the cages of a grid, and round its boxes.
    pub cages: Vec<[Point; 2]>,
    pub walls: Vec<[Point; 2]>,
    /// The lesser and the greater of two squares that have a sign between them.
    pub signs: Vec<[Point; 2]>,
    /// The rules that the signs and the cages show, and whether some clue of a cage therefore has an operation.
    pub drawn_rules: BTreeSet<usize>,
    pub has_operations: bool,
    /// The names of a table's rows and columns.
    pub headings: Vec<(Point, String)>,
    pub size: [f64; 2],
    /// Some lines bend, or meet so shallowly that they run into each other, so each has its own colour and dashes.
    pub is_tangled: bool,
    /// What the lines are called, where they are not drawn: those with the common total, if any has it.
    pub line_names: BTreeSet<(u8, String)>,
    /// The cells below this are on the edges of a graph, and have no outline.
    pub edge_cells: usize,
    pub derived: Vec<(Point, Derived)>,
}

impl Scene {
    /// Squares row by row, with a name before each row and above each column.
    pub fn of_table(rows: &[String], columns: &[String]) -> Self {
        let at = |row: usize, column: usize| [column as f64 + 0.5 + EDGE, row as f64 + 0.5, 0.0];
        let before = (1..).zip(rows).map(|(row, name)| (at(row, 0), name.clone()));
        let above = (1..).zip(columns).map(|(column, name)| (at(0, column), name.clone()));
        Self {
            points: iproduct!(1..=rows.len(), 1..=columns.len()).map(|(row, column)| at(row, column)).collect(),
            headings: before.chain(above).collect(),
            size: [columns.len(), rows.len()].map(|count| count as f64 + 1.0 + 2.0 * EDGE),
            ..Self::default()
        }
    }

    /// The same as a terminal draws it, which shows no rule, and of totals only those of a crossword.
    pub fn for_terminal(mut self) -> Self {
        if self.blocks.is_empty() {
            (self.totals, self.drawn_totals) = Default::default();
        }
        Self { signs: Vec::new(), drawn_rules: BTreeSet::new(), has_operations: false, ..self }
    }

    /// So many cells at the origin, and nothing else.
    pub(super) fn bare(tile: Tile, cells: usize) -> Self {
        Self { tile, points: vec![[0.0; 3]; cells], ..Self::default() }
    }

    /// Moves everything to start at the origin, with room for the outlines.
    pub(super) fn framed(mut self) -> Self {
        let margin = match self.tile {
            Tile::Square => [0.5 + EDGE; 2],
            Tile::Brick => BRICK.map(|side| side / 2.0 + EDGE),
            Tile::Hexagon | Tile::Circle | Tile::Region => [0.58 + EDGE; 2],
        };
        let (totals, inner_totals): (Vec<_>, Vec<_>) =
            self.totals.iter_mut().partition(|total| total.place == TotalsAt::End);
        let [totals, inner_totals] = [totals, inner_totals].map(|own| own.into_iter().map(|total| &mut total.at));
        let blocks = self.blocks.iter_mut().map(|block| &mut block.0);
        let derived = self.derived.iter_mut().map(|derived| &mut derived.0);
        let spots = chain!(&mut self.points, totals, blocks, derived).collect_vec();
        let mut corner = [0.0; 3];
        for axis in 0..2 {
            let spans = spots.iter().map(|spot| (spot[axis], margin[axis]));
            let spans = spans.chain(self.hoops.iter().map(|hoop| (hoop.centre[axis], hoop.radius + EDGE)));
            let edges = spans.flat_map(|(middle, reach)| [middle - reach, middle + reach]);
            let (least, most) = edges.minmax().into_option().expect("a puzzle has cells");
            (corner[axis], self.size[axis]) = (least, most - least);
        }
        let strokes = self.strokes.iter_mut().flat_map(|stroke| &mut stroke.points);
        let centres = self.hoops.iter_mut().map(|hoop| &mut hoop.centre);
        let pairs = chain!(&mut self.cages, &mut self.walls, &mut self.signs).flatten();
        for point in chain!(spots, inner_totals, &mut self.holes, strokes, centres, pairs) {
            *point = minus(*point, corner);
        }
        self
    }
}
