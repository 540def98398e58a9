//! Draws a scene with its labels. A given is bold on a shaded cell, so it stands out in black and white too.

use std::collections::HashSet;

use itertools::{Itertools, chain};

use super::clues::Clue;
use super::mark::{Anchor, Colour, FAINT, Face, Font, INK, Mark, Pen, Shape, Spot, Step, WHITE};
use super::scene::{BRICK, Derived, LABEL_RADIUS, Scene, Stroke, Tile, Total, TotalsAt, VERTEX_RADIUS};
use super::{Label, Role};
use crate::number::Number;
use crate::puzzle::geometry::{Point, minus, moved};

const ANSWER: Colour = Colour([0x1d, 0x55, 0xb8]);
const SHADE: Colour = Colour([0xe3, 0xe6, 0xec]);
/// A blocked square and what is written on it. They suit a dark page as well, so the web page keeps them.
const BLOCK: Colour = Colour([0x56, 0x5d, 0x6b]);
const ON_BLOCK: Colour = Colour([0xfa; 3]);
/// Tangled lines differ in colour and in dashes.
const COLOURS: [[u8; 3]; 7] =
    [[194, 65, 12], [29, 85, 184], [21, 128, 61], [126, 34, 206], [161, 98, 7], [14, 116, 144], [190, 24, 93]];
const DASHES: [&[f64]; 4] = [&[], &[12.0, 6.0], &[3.0, 6.0], &[14.0, 5.0, 3.0, 5.0]];
const TANGLED_WIDTH: f64 = 5.0;
const OUTLINE: Pen = Pen::solid(INK, 3.0);
const ACROSS_SQUARES: Pen = Pen { dashes: &[5.0, 5.0], ..Pen::solid(Colour([0x8d, 0x94, 0xa3]), 2.5) };
const CAGE: Pen = Pen { dashes: &[6.0, 5.0], ..Pen::solid(FAINT, 2.0) };
const WALL: Pen = Pen { has_square_ends: true, ..Pen::solid(INK, 8.0) };
/// A heat map runs from white to this, evenly in each channel, and from this heat on its text is light.
const HOTTEST: [u8; 3] = [0x12, 0x3c, 0x8c];
const DARK_HEAT: u8 = 150;
const SIZE_ON_EDGE: f64 = 28.0;
const TAG: Font = Font::new(21.0, INK, Face::Plain);
/// Scenes are drawn this many times their size, since renderers shape tiny text badly.
pub(super) const UNIT: f64 = 100.0;

fn at(point: Point) -> Spot {
    [point[0] * UNIT, point[1] * UNIT]
}

fn path(stroke: &Stroke, number: usize) -> Vec<Step> {
    // Each bent line bows by its own amount, so two between the same cells stay apart.
    let bow = [0.16, -0.16, 0.3, -0.3][number % 4];
    let arcs = stroke.points.iter().tuple_windows().map(|(&a, &b)| {
        let [dx, dy, _] = minus(b, a);
        let side = if (a[0], a[1]) < (b[0], b[1]) { bow } else { -bow };
        let towards = moved(moved(a, 0.5, [dx, dy, 0.0]), side, [-dy, dx, 0.0]);
        if stroke.is_straight { Step::Line(at(b)) } else { Step::Bow(at(towards), at(b)) }
    });
    chain!([Step::Move(at(stroke.points[0]))], arcs).collect()
}

fn disc(centre: Point, radius: f64, fill: Option<Colour>, pen: Option<Pen>) -> Mark {
    Mark::Shape { shape: Shape::Circle { centre: at(centre), radius: radius * UNIT }, fill, pen }
}

fn rectangle(centre: Point, [width, height]: Spot, fill: Colour) -> Mark {
    let corner = at(moved(centre, -0.5, [width, height, 0.0]));
    Mark::Shape {
        shape: Shape::Rectangle { corner, size: [width * UNIT, height * UNIT] },
        fill: Some(fill),
        pen: Some(OUTLINE),
    }
}

fn plain(size: f64, colour: Colour) -> Font {
    Font::new(size, colour, Face::Plain)
}

fn centred(point: Point, font: Font, label: &str) -> Mark {
    Mark::text([point[0] * UNIT, point[1] * UNIT + 0.36 * font.size], font.anchored(Anchor::Middle), label)
}

fn fitted(point: Point, room: f64, font: Font, label: &str) -> Mark {
    centred(point, font.fitted(label, room), label)
}

/// A blocked square. If it has totals, it is cut from corner to corner, with that across above.
fn block(centre: Point, clue: &Clue) -> Vec<Mark> {
    /// From the middle of the square to the middle of a half.
    const OFFSET: f64 = 0.21;
    let mut marks = vec![rectangle(centre, [1.0; 2], BLOCK)];
    for (total, offset) in [(&clue.across, OFFSET), (&clue.down, -OFFSET)] {
        marks.extend(
            total
                .iter()
                .map(|total| fitted(moved(centre, offset, [1.0, -1.0, 0.0]), 40.0, plain(30.0, ON_BLOCK), total)),
        );
    }
    if marks.len() > 1 {
        let [from, to] = [-0.5, 0.5].map(|reach| at(moved(centre, reach, [1.0, 1.0, 0.0])));
        marks.push(Mark::line(from, to, Pen::solid(ON_BLOCK, 2.0)));
    }
    marks
}

fn fill_of(role: Role) -> Colour {
    match role {
        Role::Given => SHADE,
        Role::Heat(heat) => {
            Colour(HOTTEST.map(|hottest| 255 - (u32::from(255 - hottest) * u32::from(heat) / 255) as u8))
        }
        Role::Frame | Role::Answer | Role::Marked => WHITE,
    }
}

fn font_of(role: Role, size: f64) -> Font {
    match role {
        Role::Given => Font::new(size, INK, Face::Bold),
        Role::Frame | Role::Heat(0) => plain(size, FAINT),
        Role::Heat(DARK_HEAT..) => plain(size, ON_BLOCK),
        Role::Heat(_) => plain(size, INK),
        Role::Answer | Role::Marked => plain(size, ANSWER),
    }
}

fn own_total(&Total { at: point, text: ref total, place }: &Total) -> Vec<Mark> {
    match place {
        TotalsAt::End => vec![fitted(point, 48.0, plain(30.0, INK), total)],
        // Its halo breaks the outline of the cage.
        TotalsAt::Corner => {
            let font = Font { has_halo: true, ..plain(24.0, INK) }.fitted(total, 60.0);
            vec![Mark::text([point[0] * UNIT, point[1] * UNIT + 0.36 * font.size], font, total)]
        }
        TotalsAt::Centre => {
            vec![disc(point, LABEL_RADIUS, Some(WHITE), Some(OUTLINE)), fitted(point, 36.0, plain(24.0, INK), total)]
        }
    }
}

/// A sign on the edge between two squares, which points to the `lesser`.
fn sign(lesser: Point, greater: Point) -> [Mark; 2] {
    let ([dx, dy, _], middle) = (minus(greater, lesser), moved(lesser, 0.5, minus(greater, lesser)));
    let arm = |side: f64| at(moved(moved(middle, 0.07, [dx, dy, 0.0]), side, [-dy, dx, 0.0]));
    let steps =
        vec![Step::Move(arm(0.09)), Step::Line(at(moved(middle, -0.08, [dx, dy, 0.0]))), Step::Line(arm(-0.09))];
    [disc(middle, 0.16, Some(WHITE), None), Mark::stroke(steps, Pen::solid(INK, 4.0))]
}

fn stretches(stretches: &[[Point; 2]], pen: Pen) -> Option<Mark> {
    let steps = stretches.iter().flat_map(|&[from, to]| [Step::Move(at(from)), Step::Line(at(to))]).collect_vec();
    (!steps.is_empty()).then(|| Mark::stroke(steps, pen))
}

/// Room on a graph's edge for its label, with an outline only where it is yet to be written in.
fn gap_in_edge(centre: Point, label: &Label) -> Mark {
    let fill = if label.role == Role::Given { SHADE } else { WHITE };
    let is_blank = label.text.is_empty() && label.role != Role::Given;
    disc(centre, LABEL_RADIUS, Some(fill), is_blank.then_some(Pen::solid(INK, 1.0)))
}

/// The label of an edge has no room for its tag, which stands above it.
fn edge_lettering(centre: Point, Label { text, tag, .. }: &Label, font: Font) -> Vec<Mark> {
    let above = moved(centre, -0.38, [0.0, 1.0, 0.0]);
    let texts = [(centre, font, text), (above, Font { has_halo: true, ..TAG }, tag)];
    texts.into_iter().filter(|own| !own.2.is_empty()).map(|(at, font, text)| centred(at, font, text)).collect()
}

/// What follows from the cells is faint and slanted, and shows once they all have values.
fn derived(centre: Point, derived: &Derived, labels: &[Label]) -> impl Iterator<Item = Mark> {
    let value = |cell: usize| labels[cell].text.parse::<Number>().ok().filter(|_| labels[cell].role != Role::Frame);
    let number = match derived {
        Derived::Sum(cells) => cells.iter().copied().map(value).sum(),
        Derived::Nothing => None,
        Derived::Difference([a, b]) => value(*a).zip(value(*b)).map(|(a, b)| (a - b).abs()),
    };
    let shape = match derived {
        Derived::Sum(_) | Derived::Nothing => Some(disc(centre, VERTEX_RADIUS, Some(WHITE), Some(OUTLINE))),
        Derived::Difference(_) => number.is_some().then(|| disc(centre, LABEL_RADIUS, Some(WHITE), None)),
    };
    let font = Font::new(SIZE_ON_EDGE, FAINT, Face::Slanted);
    chain!(shape, number.map(|number| fitted(centre, 50.0, font, &number.to_string())))
}

impl Scene {
    fn line(&self, stroke: &Stroke, number: usize) -> Mark {
        let tangled = Pen::solid(Colour(COLOURS[number % COLOURS.len()]), TANGLED_WIDTH);
        let pen = match self.tile {
            Tile::Square => ACROSS_SQUARES,
            _ if self.is_tangled => Pen { dashes: DASHES[number % DASHES.len()], ..tangled },
            _ => OUTLINE,
        };
        Mark::stroke(path(stroke, number), pen)
    }

    fn cell(&self, point: Point, label: &Label) -> Option<Mark> {
        let fill = fill_of(label.role);
        let corner = |corner: u32| {
            let (sin, cos) = (f64::from(corner) * std::f64::consts::FRAC_PI_3).sin_cos();
            let spot = at(moved(point, 1.0 / 3f64.sqrt(), [sin, cos, 0.0]));
            if corner == 0 { Step::Move(spot) } else { Step::Line(spot) }
        };
        Some(match self.tile {
            Tile::Circle => disc(point, VERTEX_RADIUS, Some(fill), Some(OUTLINE)),
            Tile::Region if label.role == Role::Given => disc(point, 0.35, Some(fill), None),
            // A ring has no outline of its own for a cell, so an empty one is shown by a blank to write on.
            Tile::Region if label.text.is_empty() => {
                let [from, to] = [-0.22, 0.22].map(|x| at(moved(point, 1.0, [x, 0.22, 0.0])));
                Mark::line(from, to, Pen::solid(FAINT, 2.0))
            }
            Tile::Region => return None,
            Tile::Square => rectangle(point, [1.0; 2], fill),
            Tile::Brick => rectangle(point, BRICK, fill),
            Tile::Hexagon => {
                let shape = Shape::Path((0..6).map(corner).chain([Step::Close]).collect());
                Mark::Shape { shape, fill: Some(fill), pen: Some(OUTLINE) }
            }
        })
    }

    /// Lines are drawn over squares, so one that would run through a number is covered there.
    fn clearings(&self, labels: &[Label]) -> Vec<Mark> {
        /// Clear of the digits, and inside the outline of a cage.
        const RADIUS: f64 = 0.3;
        if self.tile != Tile::Square {
            return Vec::new();
        }
        let key = |point: &Point| point.map(f64::to_bits);
        let on_lines: HashSet<_> = self.strokes.iter().flat_map(|stroke| &stroke.points).map(key).collect();
        let cells = self.points.iter().zip(labels);
        let crossed = cells.filter(|(point, label)| !label.text.is_empty() && on_lines.contains(&key(point)));
        crossed.map(|(&point, label)| disc(point, RADIUS, Some(fill_of(label.role)), None)).collect()
    }

    /// What a cell holds, and its tag: in a corner that no total takes, or where there is none, above a smaller label.
    fn lettering(&self, point: Point, label: &Label, font: Font) -> Vec<Mark> {
        let is_round = !matches!(self.tile, Tile::Square | Tile::Brick);
        let has_middles = self.totals.iter().any(|total| total.place == TotalsAt::Centre);
        let tag = (!label.tag.is_empty()).then(|| match self.tile {
            Tile::Square | Tile::Brick if !has_middles => {
                let reach = if self.tile == Tile::Brick { BRICK[0] / 2.0 } else { 0.5 };
                let font = Font { has_halo: true, ..TAG.fitted(&label.tag, 60.0).anchored(Anchor::End) };
                Mark::text(at(moved(point, 1.0, [reach - 0.08, 0.4, 0.0])), font, &label.tag)
            }
            _ => fitted(moved(point, if is_round { -0.19 } else { -0.33 }, [0.0, 1.0, 0.0]), 38.0, TAG, &label.tag),
        });
        let (point, font) = match is_round && tag.is_some() {
            true => (moved(point, 0.1, [0.0, 1.0, 0.0]), Font { size: 0.9 * font.size, ..font }),
            false => (point, font),
        };
        chain!((!label.text.is_empty()).then(|| centred(point, font, &label.text)), tag).collect()
    }

    /// The figure, [`UNIT`] times its size. `widest` is the width of the widest label that it will ever show.
    pub(super) fn draw(&self, labels: &[Label], widest: f64) -> Vec<Mark> {
        let (room, largest) = match self.tile {
            Tile::Circle => (58.0, 34.0),
            Tile::Region => (62.0, 42.0),
            Tile::Square | Tile::Hexagon => (78.0, 42.0),
            Tile::Brick => (126.0, 42.0),
        };
        let size = f64::min(room / widest, largest);
        let mut cells = self.blocks.iter().flat_map(|(at, clue)| block(*at, clue)).collect_vec();
        cells.extend(self.holes.iter().map(|&hole| rectangle(hole, [1.0; 2], BLOCK)));
        let mut texts = self.clearings(labels);
        for (cell, (&point, label)) in self.points.iter().zip(labels).enumerate() {
            let is_on_edge = cell < self.edge_cells;
            cells.extend(if is_on_edge { Some(gap_in_edge(point, label)) } else { self.cell(point, label) });
            let size = if is_on_edge { size.min(SIZE_ON_EDGE) } else { size };
            let font = font_of(label.role, size);
            texts.extend(if is_on_edge {
                edge_lettering(point, label, font)
            } else {
                self.lettering(point, label, font)
            });
        }
        cells.extend(self.derived.iter().flat_map(|(point, own)| derived(*point, own, labels)));
        texts.extend(self.totals.iter().flat_map(own_total));
        texts.extend(self.signs.iter().flat_map(|&[lesser, greater]| sign(lesser, greater)));
        texts.extend(self.headings.iter().map(|(point, name)| fitted(*point, 80.0, plain(40.0, INK), name)));
        let strokes = self.strokes.iter().zip(0..).map(|(stroke, number)| self.line(stroke, number));
        let hoops = self.hoops.iter().map(|hoop| disc(hoop.centre, hoop.radius, None, Some(OUTLINE)));
        let lines = chain!(strokes, hoops, stretches(&self.cages, CAGE), stretches(&self.walls, WALL)).collect_vec();
        if self.tile == Tile::Circle { [lines, cells, texts] } else { [cells, lines, texts] }.concat()
    }
}

#[cfg(feature = "page")]
impl Scene {
    /// The figure with empty cells, in the colours of the page that it stands in. Its only text is numbers.
    pub(crate) fn backdrop(&self, puzzle: &crate::Puzzle) -> String {
        use super::svg::{colour, elements};
        let labels = puzzle.labels([]).into_iter().map(|label| Label::new("", label.role)).collect_vec();
        let mut drawn = elements(&self.draw(&labels, 1.0));
        for (own, name) in [(INK, "ink"), (SHADE, "shade"), (WHITE, "card")] {
            drawn = drawn.replace(&colour(own), &format!("var(--{name})"));
        }
        for stroke in COLOURS.map(|own| format!(" stroke=\"{}\"", colour(Colour(own)))) {
            drawn = drawn.replace(&stroke, &format!(" class=\"tangled\"{stroke}"));
        }
        let [width, height] = self.size.map(|size| size * UNIT);
        format!(
            "<svg viewBox=\"0 0 {width:.1} {height:.1}\" stroke-linejoin=\"round\" aria-hidden=\"true\">{drawn}</svg>"
        )
    }
}
