//! What stands on a page, whatever it is then written as. Lengths are in points, with y downwards.

pub(super) type Spot = [f64; 2];

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub [u8; 3]);

pub(super) const INK: Colour = Colour([0x1c, 0x1f, 0x26]);
pub(super) const FAINT: Colour = Colour([0x69, 0x70, 0x80]);
pub(super) const WHITE: Colour = Colour([0xff; 3]);

#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f64,
    /// The lengths of dashes and gaps by turns; none for a solid stroke.
    pub dashes: &'static [f64],
    /// Its ends reach out by half its width, so that two strokes make a sharp corner.
    pub has_square_ends: bool,
}

impl Pen {
    pub const fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width, dashes: &[], has_square_ends: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Move(Spot),
    Line(Spot),
    /// A parabola that is drawn towards the first spot, and ends at the second.
    Bow(Spot, Spot),
    Close,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Rectangle { corner: Spot, size: Spot },
    Circle { centre: Spot, radius: f64 },
    Path(Vec<Step>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Plain,
    Bold,
    Slanted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    pub size: f64,
    pub colour: Colour,
    pub face: Face,
    pub anchor: Anchor,
    /// It has white round it, which breaks any stroke that it stands on.
    pub has_halo: bool,
}

impl Font {
    pub const fn new(size: f64, colour: Colour, face: Face) -> Self {
        Self { size, colour, face, anchor: Anchor::Start, has_halo: false }
    }

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Shape {
        shape: Shape,
        fill: Option<Colour>,
        pen: Option<Pen>,
    },
    /// `at` is on its baseline.
    Text {
        at: Spot,
        font: Font,
        text: String,
    },
    /// Marks that are scaled, and then moved to `corner`.
    Group {
        corner: Spot,
        scale: f64,
        marks: Vec<Mark>,
    },
}

impl Mark {
    pub fn text(at: Spot, font: Font, text: &str) -> Self {
        Self::Text { at, font, text: crate::error::printable(text) }
    }

    pub fn stroke(steps: Vec<Step>, pen: Pen) -> Self {
        Self::Shape { shape: Shape::Path(steps), fill: None, pen: Some(pen) }
    }

    pub fn line(from: Spot, to: Spot, pen: Pen) -> Self {
        Self::stroke(vec![Step::Move(from), Step::Line(to)], pen)
    }

    pub fn moved(corner: Spot, marks: Vec<Self>) -> Self {
        Self::Group { corner, scale: 1.0, marks }
    }
}
