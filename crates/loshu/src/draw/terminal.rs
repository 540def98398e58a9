//! Draws a figure in text: a grid, a pyramid or a chain of rings in joined boxes, anything else as its picture.

use std::collections::HashSet;

use itertools::Itertools;

use super::canvas::{Canvas, ROUND, SQUARE};
use super::clues::Crossword;
use super::look::Look;
use super::{Label, Role};
use crate::puzzle::typeset::{LARGEST, typeset};
use crate::puzzle::{Layout, Puzzle, Text, layout};

/// What a brick is wider than its label: a space on each side, and one of its two edges.
const PADDING: usize = 3;

/// Draws one figure again and again.
pub(crate) struct Sketcher<'a> {
    puzzle: &'a Puzzle,
    look: Option<Look>,
    width: usize,
}

impl<'a> Sketcher<'a> {
    /// `width` is that of the terminal.
    pub fn new(puzzle: &'a Puzzle, width: usize) -> Self {
        Self { puzzle, look: Look::of(puzzle), width }
    }

    pub fn draw(&self, labels: &[Label]) -> Canvas {
        let width = labels.iter().map(|label| label.text.chars().count()).max().unwrap_or(1);
        // A cell of a wall or of rings takes up to four rows of a box's width, with the empty space beside it.
        let has_room = (4 * labels.len() * (width + PADDING)) as f64 <= LARGEST;
        let drawn = match &self.look {
            Some(Look::Grid(squares)) => boxes(squares, labels, width),
            Some(Look::Crossword(crossword)) => boxes_with_clues(crossword, labels, width),
            Some(Look::Wall { rows }) => has_room.then(|| wall(rows, labels, width)),
            Some(Look::Rings { cells, starts_high }) => has_room.then(|| rings(cells, *starts_high, labels, width)),
            Some(Look::Circle { .. }) | None => {
                self.puzzle.layout.as_ref().and_then(|layout| picture(layout, labels, width))
            }
        };
        drawn.unwrap_or_else(|| self.list(labels))
    }

    fn list(&self, labels: &[Label]) -> Canvas {
        let (mut canvas, mut x, mut y) = (Canvas::default(), 0, 0);
        for (name, label) in self.puzzle.cells.iter().zip(labels) {
            let lead =
                if label.text.trim_matches(['[', ']', ' ']) == name { String::new() } else { format!("{name}=") };
            let (lead_width, width) = (lead.chars().count(), label.text.chars().count());
            if x > 0 && x + lead_width + width > self.width {
                (x, y) = (0, y + 1);
            }
            canvas.put(x, y, &lead, Role::Frame);
            canvas.put(x + lead_width, y, &label.text, label.role);
            x += lead_width + width + 2;
        }
        canvas
    }
}

/// Sets drawings side by side, as many a row as the terminal is wide.
pub(crate) struct Shelf {
    row: Canvas,
    width: usize,
    colour: bool,
}

impl Shelf {
    const GAP: usize = 3;

    pub fn new(width: usize, colour: bool) -> Self {
        Self { row: Canvas::default(), width, colour }
    }

    /// Adds a drawing, and gives the row before it if that is full.
    pub fn add(&mut self, mut drawing: Canvas, caption: &str) -> String {
        if !caption.is_empty() {
            drawing.caption(caption);
        }
        let full =
            if self.row.width() + Self::GAP + drawing.width() <= self.width { String::new() } else { self.clear() };
        self.row.append(self.row.width() + if self.row.width() > 0 { Self::GAP } else { 0 }, &drawing);
        full
    }

    pub fn clear(&mut self) -> String {
        let row = std::mem::take(&mut self.row);
        if row.width() > 0 { row.render(self.colour) + "\n" } else { String::new() }
    }
}

fn boxes(squares: &[(usize, usize)], labels: &[Label], width: usize) -> Option<Canvas> {
    let (columns, rows) = squares.iter().fold((1, 1), |(columns, rows), &(x, y)| (columns.max(x + 1), rows.max(y + 1)));
    if (columns * rows * (width + 1)) as f64 > LARGEST {
        return None;
    }
    let mut canvas = Canvas::default();
    for (&(x, y), label) in squares.iter().zip(labels) {
        canvas.outline([x * (width + 1), 2 * y], [width + 1, 2], &SQUARE);
        canvas.put(x * (width + 1) + 1, 2 * y + 1, &format!("{:>width$}", label.text), label.role);
    }
    Some(canvas)
}

/// A clue is written `down\across`, and a square with neither is shaded.
fn boxes_with_clues(crossword: &Crossword, labels: &[Label], width: usize) -> Option<Canvas> {
    let totals = crossword.blocks.values().flat_map(|clue| [&clue.down, &clue.across]).flatten();
    let half = totals.map(|total| total.chars().count()).fold(width / 2, usize::max);
    let width = 2 * half + 1;
    let mut squares = crossword.cells.clone();
    let centred = |label: &Label| Label::new(format!("{:^width$}", label.text), label.role);
    let mut labels = labels.iter().map(centred).collect_vec();
    for (&square, clue) in &crossword.blocks {
        let text = match [&clue.down, &clue.across].map(|total| total.as_deref().unwrap_or("")) {
            ["", ""] => "░".repeat(width),
            [down, across] => format!("{down:░>half$}\\{across:░<half$}"),
        };
        squares.push(square);
        labels.push(Label::new(text, Role::Frame));
    }
    boxes(&squares, &labels, width)
}

/// Writes a label in the middle of the box that is `width` wide from `left`.
fn put_centred(canvas: &mut Canvas, left: usize, width: usize, y: usize, label: &Label) {
    canvas.put(left + 1 + (width - label.text.chars().count()) / 2, y, &label.text, label.role);
}

/// `widest` is the width of the widest label.
fn wall(rows: &[Vec<usize>], labels: &[Label], widest: usize) -> Canvas {
    // Each row is set off by half a brick, which must be whole columns.
    let brick = (widest + PADDING).next_multiple_of(2);
    let mut canvas = Canvas::default();
    for (number, row) in rows.iter().enumerate() {
        for (place, &cell) in row.iter().enumerate() {
            let left = (rows.len() - row.len()) * brick / 2 + place * brick;
            canvas.outline([left, 2 * number], [brick, 2], &SQUARE);
            put_centred(&mut canvas, left, brick, 2 * number + 1, &labels[cell]);
        }
    }
    canvas
}

fn rings(cells: &[usize], starts_high: bool, labels: &[Label], widest: usize) -> Canvas {
    /// A ring has room for two labels, one over the other: its own, and those that it shares.
    const HEIGHT: usize = 4;
    /// From one ring to the next in the same row.
    const GAP: usize = 2;
    let overlap = widest + PADDING;
    let (step, width) = (overlap + GAP, 2 * overlap + GAP);
    let mut canvas = Canvas::default();
    for (ring, own_and_shared) in cells.chunks(2).enumerate() {
        let is_high = ring.is_multiple_of(2) == starts_high;
        let (left, top, own_row) = if is_high { (ring * step, 0, 1) } else { (ring * step, HEIGHT / 2, HEIGHT + 1) };
        canvas.outline([left, top], [width, HEIGHT], &ROUND);
        put_centred(&mut canvas, left, width, own_row, &labels[own_and_shared[0]]);
        if let Some(&shared) = own_and_shared.get(1) {
            put_centred(&mut canvas, left + step, overlap, HEIGHT - 1, &labels[shared]);
        }
    }
    canvas
}

fn picture(layout: &Layout, labels: &[Label], width: usize) -> Option<Canvas> {
    let points = typeset(layout)?;
    let by_row = points.iter().sorted_by(|a, b| a[1].total_cmp(&b[1]).then(a[0].total_cmp(&b[0])));
    let closest =
        by_row.tuple_windows().filter(|(a, b)| a[1] == b[1]).map(|(a, b)| b[0] - a[0]).fold(f64::MAX, f64::min);
    let stretch = ((width + 1) as f64 / closest).ceil().max(1.0);
    let (right, bottom) =
        points.iter().fold((0f64, 0f64), |(right, bottom), point| (right.max(point[0]), bottom.max(point[1])));
    let extent = layout.picture.as_ref().map_or((right + 1.0) * (bottom + 1.0), |picture| picture.len() as f64);
    if extent * stretch > LARGEST {
        return None;
    }
    let mut canvas = Canvas::default();
    if let Some(picture) = &layout.picture {
        decorate(&mut canvas, picture, stretch as usize, width);
    }
    for (point, label) in points.iter().zip(labels) {
        let end = (point[0] * stretch + width as f64 / 2.0).ceil() as usize + width;
        canvas.put(end - label.text.chars().count(), point[1] as usize, &label.text, label.role);
    }
    Some(canvas.flush_left())
}

/// Copies what a picture has besides names, stretching the marks that run along a row.
fn decorate(canvas: &mut Canvas, picture: &str, stretch: usize, margin: usize) {
    let text = Text::new("", picture);
    let named = layout::named_spots(&text).flat_map(|spot| {
        let length = spot.word.chars().count();
        let first = (spot.point[0] - (length - 1) as f64 / 2.0) as usize;
        (first..first + length).map(move |x| (x, spot.point[1] as usize))
    });
    let named: HashSet<_> = named.collect();
    for (y, row) in picture.lines().enumerate() {
        for (x, mark) in row.chars().enumerate().filter(|&(x, mark)| mark != ' ' && !named.contains(&(x, y))) {
            let times = if "-_=─".contains(mark) { stretch } else { 1 };
            let left = (x * stretch + margin).saturating_sub(times / 2);
            canvas.put(left, y, &mark.to_string().repeat(times), Role::Frame);
        }
    }
}
