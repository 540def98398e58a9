//! What stands on a drawn sheet: the title, the rule in one sentence, and the captions.

use itertools::Itertools;

use super::words::{convention, listed};
use crate::draw::scene::Scene;
use crate::draw::sheet::{Panel, Section};
use crate::draw::{Label, Role, Sheet};
use crate::number::Number;
use crate::puzzle::{Goal, Puzzle};
use crate::reason::Book;
use crate::search::Solution;

impl Puzzle {
    /// The task, for someone who sees only the drawing. `sum` words the common total.
    pub(super) fn instruction(&self, scene: &Scene, sum: Option<String>) -> String {
        let values = if self.pool.any {
            "any numbers".to_owned()
        } else {
            format!("the numbers {}", self.spell_values(&self.pool).replace("..", " to "))
        };
        let values = if self.pool.is_finite() {
            values
        } else {
            values.replace(" to ,", " and up,").trim_end_matches(" to ").to_owned()
                + if self.pool.any { "" } else { " and up" }
        };
        let usage = match (self.repeats, self.uses_whole_pool(), self.values_differ()) {
            (true, ..) => "as often as you like",
            (_, true, true) => "each once",
            (_, false, true) => "none twice",
            (.., false) => "each at most as often as listed",
        };
        let lines = Some(listed(scene.line_names.iter().map(|name| name.1), "and"))
            .filter(|names| !names.is_empty())
            .unwrap_or("line".to_owned());
        let verb = if self.product { "multiplies to" } else { "adds up to" };
        let goal = match (&self.goal, sum) {
            _ if self.lines.is_empty() => "the rules hold".to_owned(),
            _ if self.common_lines().next().is_none() => format!("every {lines} {verb} the number at its end"),
            (Goal::Distinct, _) => format!("every {lines} {verb} a different total"),
            (Goal::Consecutive, _) => format!("the totals of every {lines} form a run of whole numbers"),
            (_, sum) => format!("every {lines} {verb} {}", sum.unwrap_or("the same total".to_owned())),
        };
        let extras = self.extras();
        let extras = if extras.is_empty() { String::new() } else { format!(" Also: {}.", extras.join("; ")) };
        format!("Fill in {values}, {usage}, so that {goal}.{extras}")
    }

    /// What a drawing cannot show.
    fn extras(&self) -> Vec<String> {
        let weighted = self.lines.iter().filter(|line| line.cells.terms.iter().any(|term| term.1 != Number::ONE));
        let choices = self.cells.iter().zip(&self.given).filter_map(|(cell, given)| {
            Some(format!(
                "{cell} is one of {}",
                self.spell_values(given.as_ref().filter(|given| given.only().is_none())?)
            ))
        });
        let by_line =
            self.distinct.iter().eq(&self.lines.iter().map(|line| line.cells.cells().collect_vec()).collect_vec())
                && !self.distinct.is_empty();
        let groups = self
            .distinct
            .iter()
            .map(|group| {
                if by_line {
                    "no number twice in one line".to_owned()
                } else {
                    format!("{} all differ", self.spell_cells(group.iter().copied()))
                }
            })
            .dedup();
        let weighted = weighted.map(|line| format!("one line counts as {}", self.spell_total(&line.cells)));
        weighted.chain(self.rules.iter().map(|rule| self.spell_rule(rule))).chain(choices).chain(groups).collect()
    }

    fn sheet_of(&self, sum: Option<String>, panels: Vec<Panel>) -> Sheet {
        let scene = Scene::new(self);
        let section = Section {
            title: self.title.clone().unwrap_or("Equal sums".to_owned()),
            text: self.instruction(&scene, sum),
            panels,
            is_key: false,
        };
        Sheet { scene, sections: vec![section], footer: String::new(), paper: Default::default(), per_page: None }
    }

    /// The givens, with the other cells empty unless the instruction speaks of them by name.
    pub(super) fn blank_labels(&self) -> Vec<Label> {
        let is_named = self.extras().iter().any(|extra| !extra.starts_with("no number"));
        let blank = |label: Label| if label.role == Role::Frame && !is_named { Label::default() } else { label };
        self.labels([]).into_iter().map(blank).collect()
    }

    pub(super) fn known_sum(&self) -> Option<String> {
        self.stated_sum().cloned().or_else(|| crate::algebra::forced_sum(self)).map(|sum| self.spell(&sum))
    }

    pub(super) fn sum_caption(&self, solution: &Solution) -> Option<String> {
        solution.sum.as_ref().map(|sum| format!("{} {}", self.total_word(), self.spell(sum)))
    }

    /// A drawing of `solutions` or, if there are none, of the figure with its names and givens.
    pub fn sheet(&self, solutions: &[Solution]) -> Sheet {
        let panel = |solution: &Solution| Panel {
            caption: self.sum_caption(solution).unwrap_or_default(),
            labels: self.labels(solution.values.iter().map(Some)),
        };
        let blank = solutions.is_empty().then(|| Panel { caption: String::new(), labels: self.labels([]) });
        self.sheet_of(self.known_sum(), solutions.iter().map(panel).chain(blank).collect())
    }
}

impl Sheet {
    pub(super) fn with_key(mut self, panels: Vec<Panel>) -> Self {
        let title = format!("{}: answers", self.sections[0].title);
        self.sections.push(Section { title, text: String::new(), panels, is_key: true });
        self
    }

    /// The contents of a file in `format`, which must be SVG, PNG or PDF.
    #[cfg(feature = "print")]
    pub fn render(&self, format: super::Format) -> crate::Result<Vec<u8>> {
        use super::Format::{Pdf, Png, Svg};
        format.require(&[Svg, Png, Pdf], "a drawing")?;
        match format {
            Png => self.to_png(),
            Pdf => self.to_pdf(),
            _ => Ok(self.to_svg().into_bytes()),
        }
    }
}

impl Book {
    /// The sum in the rule, and the rest of the instruction.
    pub(super) fn task(&self) -> (Option<String>, String) {
        let sum = self
            .exercises
            .iter()
            .map(|exercise| &exercise.solution.sum)
            .all_equal_value()
            .ok()
            .and_then(Option::as_ref)
            .map(|sum| self.puzzle.spell(sum));
        match self.open {
            Some((up_to, complement, _)) => (
                sum,
                format!(
                    " Find them all: there are {}.",
                    [Some(self.exercises.len().to_string()), convention(up_to, complement)].iter().flatten().join(" ")
                ),
            ),
            None => (sum.or(Some(format!("the {} shown", self.puzzle.total_word()))), String::new()),
        }
    }

    /// The puzzles, then the key.
    pub(super) fn panels(&self) -> [Vec<Panel>; 2] {
        let puzzle = &self.puzzle;
        let (mut puzzles, key): (Vec<_>, Vec<_>) = self
            .exercises
            .iter()
            .zip(1..)
            .map(|(exercise, number)| {
                let given = puzzle.with_entries(&exercise.given);
                let caption =
                    [self.open.is_none().then(|| self.difficulty.to_string()), puzzle.sum_caption(&exercise.solution)]
                        .iter()
                        .flatten()
                        .join(", ");
                let caption = format!("{number}. {caption}");
                let task = Panel {
                    caption: if self.open.is_some() { String::new() } else { caption.clone() },
                    labels: given.blank_labels(),
                };
                (task, Panel { caption, labels: given.labels(exercise.solution.values.iter().map(Some)) })
            })
            .unzip();
        if let Some((.., blanks)) = self.open {
            puzzles = vec![puzzles[0].clone(); blanks];
        }
        [puzzles, key]
    }

    /// The puzzles with their rule and grades, and the key after them.
    pub fn sheet(&self) -> Sheet {
        let ([puzzles, key], (sum, rest)) = (self.panels(), self.task());
        let mut sheet = self.puzzle.sheet_of(sum, puzzles);
        sheet.sections[0].text += &rest;
        Sheet {
            footer: if self.open.is_some() { String::new() } else { format!("seed {}", self.seed) },
            ..sheet.with_key(key)
        }
    }
}
