//! One figure with what stands under it: its caption, a bank of numbers, and what could not be drawn.

use std::sync::Arc;

use super::figure::UNIT;
use super::lettering;
use super::mark::{Anchor, FAINT, Face, Font, INK, Mark, Pen, Shape};
use super::scene::Scene;
use super::{Label, Role};

/// The least room between two figures.
pub(super) const GAP: f64 = 20.0;
const CAPTION: Font = Font::new(10.5, INK, Face::Plain).anchored(Anchor::Middle);
const CAPTION_HEIGHT: f64 = 20.0;
const NOTE: Font = Font::new(9.0, INK, Face::Plain).anchored(Anchor::Middle);
const BANK: Font = Font::new(10.0, INK, Face::Plain).anchored(Anchor::Middle);
/// The height of a number's box in the bank, and the room between two boxes.
const BOX: f64 = 16.0;
const BETWEEN_BOXES: f64 = 3.0;
const BOX_PEN: Pen = Pen::solid(FAINT, 0.5);

#[derive(Clone, Debug, Default)]
pub(crate) struct Panel {
    pub scene: Arc<Scene>,
    pub labels: Vec<Label>,
    pub caption: String,
    /// The numbers to use. Those that are given are crossed out already.
    pub bank: Vec<Label>,
    /// The conditions of its own that the figure does not show.
    pub note: String,
    /// How it is solved.
    pub steps: Vec<String>,
}

/// The width of the widest label, in sizes. All the figures of a section are lettered alike.
pub(super) fn widest_label(panels: &[Panel]) -> f64 {
    let labels = panels.iter().flat_map(|panel| &panel.labels);
    let width = |label: &Label| lettering::width(&label.text) * if label.role == Role::Given { 1.1 } else { 1.05 };
    labels.map(width).fold(0.5, f64::max)
}

impl Panel {
    /// The width of a box of the bank, and how many stand in a row. The rows are equally long.
    fn boxes(&self, width: f64) -> (f64, usize) {
        let widest = self.bank.iter().map(|label| BANK.width(&label.text) + BETWEEN_BOXES).fold(BOX, f64::max);
        let most = (((width - GAP) / (widest + BETWEEN_BOXES)) as usize).max(1);
        (widest, self.bank.len().div_ceil(self.bank.len().div_ceil(most).max(1)).max(1))
    }

    fn caption_height(&self) -> f64 {
        if self.caption.is_empty() { BETWEEN_BOXES } else { CAPTION_HEIGHT }
    }

    fn bank_height(&self, width: f64) -> f64 {
        self.bank.len().div_ceil(self.boxes(width).1) as f64 * (BOX + BETWEEN_BOXES)
    }

    /// The height of all that stands under the figure, in a slot of `width`.
    pub(super) fn height_below(&self, width: f64) -> f64 {
        self.caption_height()
            + self.bank_height(width)
            + NOTE.rows(&self.note, width - GAP).len() as f64 * NOTE.leading()
    }

    pub(super) fn height(&self, step: f64, width: f64) -> f64 {
        step * self.scene.size[1] + self.height_below(width)
    }

    /// All but the steps, in a slot of `width` from the origin. `step` is the distance between neighbouring cells.
    pub(super) fn marks(&self, step: f64, width: f64, widest_label: f64) -> Vec<Mark> {
        let ([own_width, mut y], middle) = (self.scene.size.map(|side| step * side), width / 2.0);
        let figure = self.scene.draw(&self.labels, widest_label);
        let mut marks =
            vec![Mark::Group { corner: [middle - own_width / 2.0, 0.0], scale: step / UNIT, marks: figure }];
        if !self.caption.is_empty() {
            let font = CAPTION.fitted(&self.caption, width - GAP / 2.0);
            marks.push(Mark::text([middle, y + CAPTION.leading()], font, &self.caption));
        }
        y += self.caption_height();
        let (box_width, per_row) = self.boxes(width);
        for row in self.bank.chunks(per_row) {
            let mut x = middle - (row.len() as f64 * (box_width + BETWEEN_BOXES) - BETWEEN_BOXES) / 2.0;
            for Label { text, role, .. } in row {
                let shape = Shape::Rectangle { corner: [x, y], size: [box_width, BOX] };
                marks.push(Mark::Shape { shape, fill: None, pen: Some(BOX_PEN) });
                marks.push(Mark::text([x + box_width / 2.0, y + (BOX + 0.72 * BANK.size) / 2.0], BANK, text));
                if *role == Role::Given {
                    marks.push(Mark::line([x, y + BOX], [x + box_width, y], Pen::solid(INK, 1.0)));
                }
                x += box_width + BETWEEN_BOXES;
            }
            y += BOX + BETWEEN_BOXES;
        }
        marks.extend(NOTE.set(&NOTE.rows(&self.note, width - GAP), [middle, y]));
        marks
    }
}
