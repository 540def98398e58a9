//! Draws a figure with something in each cell.

mod canvas;
mod clues;
mod embedding;
mod figure;
mod flow;
mod graph;
mod grid;
mod lettering;
mod look;
mod mark;
mod pages;
pub(crate) mod panel;
mod paper;
pub(crate) mod places;
#[cfg(feature = "print")]
pub(crate) mod print;
pub(crate) mod scene;
pub(crate) mod sheet;
mod signs;
mod springs;
mod staging;
mod strokes;
mod svg;
pub(crate) mod terminal;
mod tikz;
mod totals;

pub(crate) use graph::draws_as_graph;
pub use paper::{PageSize, Paper};
pub use sheet::Sheet;

use crate::number::Number;
use crate::puzzle::Puzzle;

/// What a cell shows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub text: String,
    pub role: Role,
    /// The name of the cell, in small print, where words beside the figure use it.
    pub tag: String,
}

impl Label {
    pub fn new(text: impl Into<String>, role: Role) -> Self {
        Self { text: text.into(), role, tag: String::new() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// Part of the drawing, or the name of an empty cell.
    #[default]
    Frame,
    Given,
    Answer,
    /// A cell that the text beside the figure speaks of.
    Marked,
    /// A square of a heat map, from 0 for none to 255 for the most.
    Heat(u8),
}

impl Puzzle {
    /// Each cell's entry, or its given, or else its name.
    pub(crate) fn labels<'a>(&self, entries: impl IntoIterator<Item = Option<&'a Number>>) -> Vec<Label> {
        let entries = entries.into_iter().chain(std::iter::repeat(None));
        let label = |(cell, entry): (_, Option<&Number>)| match (entry, self.given_value(cell)) {
            (Some(value), given) if given != Some(value) => Label::new(self.spell(value), Role::Answer),
            (_, Some(value)) => Label::new(self.spell(value), Role::Given),
            (_, None) => Label::new(self.name(cell).to_owned(), Role::Frame),
        };
        self.cell_ids().zip(entries).map(label).collect()
    }
}
