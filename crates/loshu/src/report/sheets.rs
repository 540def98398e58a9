//! What stands on a drawn sheet: the title, the task, and the captions.

use std::sync::Arc;

use itertools::Itertools;

use super::task::{Instruction, by_name};
use super::words::named_in;
use crate::analysis::Analysis;
use crate::draw::panel::Panel;
use crate::draw::scene::Scene;
use crate::draw::sheet::Section;
use crate::draw::{Label, Role, Sheet, draws_as_graph};
use crate::puzzle::Puzzle;
use crate::solution::Solution;

/// A note that all the panels have is said once, under them all.
pub(super) fn section_of(puzzle: &Puzzle, instruction: &Instruction, mut panels: Vec<Panel>) -> Section {
    let untitled = if puzzle.adds() && puzzle.sums().is_some() { "Equal sums" } else { "Number puzzle" };
    let mut note = String::new();
    if panels.iter().map(|panel| &panel.note).all_equal() {
        panels.iter_mut().for_each(|panel| note = std::mem::take(&mut panel.note));
    }
    Section { note, ..Section::new(puzzle.title().unwrap_or(untitled).to_owned(), instruction.above_figure(), panels) }
}

/// A figure with what it cannot show stated under it. The cells that this speaks of have their names as tags.
fn panel_of(puzzle: &Puzzle, scene: Arc<Scene>, mut labels: Vec<Label>) -> Panel {
    let conditions = by_name(puzzle, &scene);
    for ((label, name), is_named) in labels.iter_mut().zip(&puzzle.cells).zip(named_in(&conditions, &puzzle.cells)) {
        if is_named && label.text != *name {
            label.tag.clone_from(name);
        }
    }
    Panel { scene, labels, note: also(&conditions), ..Panel::default() }
}

/// The sentence under a figure.
pub(super) fn also(conditions: &[String]) -> String {
    if conditions.is_empty() { String::new() } else { format!("Also: {}.", conditions.join("; ")) }
}

/// The givens, with the other cells empty.
pub(super) fn blank_panel(puzzle: &Puzzle, scene: Arc<Scene>) -> Panel {
    let blank = |label: Label| if label.role == Role::Frame { Label::default() } else { label };
    panel_of(puzzle, scene, puzzle.labels([]).into_iter().map(blank).collect())
}

pub(super) fn known_sum(analysis: &Analysis) -> Option<String> {
    analysis.puzzle.stated_sum().or_else(|| analysis.known_forced_sum()).map(|sum| analysis.puzzle.spell(sum))
}

pub(super) fn sum_caption(puzzle: &Puzzle, solution: &Solution) -> Option<String> {
    solution.sum.as_ref().map(|sum| format!("{} {}", puzzle.total_word(), puzzle.spell(sum)))
}

/// What stands under a solution: its sum, and the value of each `let`.
pub(super) fn caption(puzzle: &Puzzle, solution: &Solution) -> String {
    let lets = puzzle.lets(solution).into_iter().map(|(name, value)| format!("{name} = {}", puzzle.spell(&value)));
    sum_caption(puzzle, solution).into_iter().chain(lets).join(", ")
}

impl Puzzle {
    /// A drawing of `solutions` or, if there are none, of the figure with its names and givens.
    pub fn sheet(&self, solutions: &[Solution]) -> Sheet {
        let analysis = self.search().analysis;
        let scene = Arc::new(Scene::new(&analysis));
        // A labelled graph goes into a paper, which has a caption of its own.
        let is_bare = draws_as_graph(self) && !solutions.is_empty();
        let panel = |solution: &Solution| {
            let (scene, labels) = (scene.clone(), self.labels(solution.values.iter().map(Some)));
            let panel =
                if is_bare { Panel { scene, labels, ..Panel::default() } } else { panel_of(self, scene, labels) };
            Panel { caption: caption(self, solution), ..panel }
        };
        let blank = solutions.is_empty().then(|| panel_of(self, scene.clone(), self.labels([])));
        let panels = solutions.iter().map(panel).chain(blank).collect();
        let mut section = section_of(self, &Instruction::of(self, &scene, known_sum(&analysis)), panels);
        if is_bare {
            let title = self.title.clone().filter(|_| !self.reading.is_one_row);
            (section.title, section.text) = (title.unwrap_or_default(), String::new());
        }
        Sheet::of(section)
    }
}

impl Section {
    /// The key to this section.
    pub(super) fn key(&self, panels: Vec<Panel>) -> Self {
        Self { is_key: true, ..Self::new(format!("{}: answers", self.title), String::new(), panels) }
    }
}

impl Sheet {
    /// Names the first letter of its text that `format` would show as an empty box.
    #[cfg(feature = "print")]
    #[doc(hidden)]
    pub fn font_warning(&self, format: super::Format) -> Option<String> {
        if !matches!(format, super::Format::Png | super::Format::Pdf) {
            return None;
        }
        let letter = crate::draw::print::missing_letter(&self.to_svg().replace(|letter: char| letter.is_ascii(), ""))?;
        Some(format!("the built-in font has no {letter:?}, so it is an empty box; SVG shows it"))
    }

    /// The contents of a file in `format`, which must be SVG, PNG, PDF or TikZ.
    #[cfg(feature = "print")]
    pub fn render(&self, format: super::Format) -> crate::Result<Vec<u8>> {
        use super::Format::{Pdf, Png, Svg, Tikz};
        format.require(&[Svg, Png, Pdf, Tikz], "a drawing")?;
        match format {
            Png => self.to_png(),
            Pdf => self.to_pdf(),
            Tikz => Ok(self.to_tikz().into_bytes()),
            _ => Ok(self.to_svg().into_bytes()),
        }
    }
}
