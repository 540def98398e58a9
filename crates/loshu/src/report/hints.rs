//! Hints in words and JSON, with the figure as it stands after each number.

use itertools::Itertools;
use serde_json::{Value, json};

use super::json::{Exact, Json};
use super::phrasebook::Phrasebook;
use super::puzzle::heading;
use super::steps::deduction::steps_in_words;
use super::steps::mentions::Mentions;
use super::task::by_name;
use super::words::{indented, listed, named_in, wrapped};
use super::{Answer, Style};
use crate::deduce::board::{self, Board};
use crate::deduce::deduction::Deduction;
use crate::draw::places::{Places, has_table_names};
use crate::draw::scene::Scene;
use crate::draw::terminal::Sketcher;
use crate::draw::{Label, Role};
use crate::error::printable;
use crate::puzzle::names;
use crate::reason::clash::Clash;
use crate::reason::hint::{Ending, Hints};

/// A larger figure is drawn only once, after the last step.
const DRAWN_EACH_STEP: usize = 100;
/// In a larger grid, a letter is quicker to find than "the third cell of the second row".
const MOST_TOLD_BY_PLACE: usize = 9;

impl Clash {
    pub(super) fn in_words(&self) -> String {
        let shown =
            listed(self.parts.iter().map(String::as_str).take(40).chain(self.parts.get(40).map(|_| "more")), "and");
        match (self.parts.len(), self.is_minimal) {
            (0, _) => "The figure and its pool allow no solution, whatever is given.".to_owned(),
            (1, _) => format!("No solution has {}.", self.parts[0]),
            (_, true) => format!("These clash: {shown}. Without any one of them, the others can be met."),
            (_, false) => format!("These clash: {shown}. Fewer of them may clash too."),
        }
    }
}

impl Hints {
    fn in_words(&self) -> Vec<String> {
        steps_in_words(&self.puzzle, &self.steps, Some(&Places::of(&self.analysis)))
    }

    /// The steps for a printed key, whose `labels` get tags for the names that the steps use. Those are letters, unless the
    /// sheet speaks of the cells by other names.
    pub(super) fn for_key(&self, scene: &Scene, labels: &mut [Label]) -> Vec<String> {
        let (mut puzzle, mut places) = (self.puzzle.clone(), Places::of(&self.analysis));
        let keeps_names = !by_name(&puzzle, scene).is_empty() || puzzle.rules.iter().any(|rule| rule.written.is_some());
        if has_table_names(&puzzle) && !keeps_names {
            let open = self.puzzle.cell_ids().filter(|&cell| self.puzzle.given_value(cell).is_none());
            // Among numbers these would be read as 1 and 0, and "I can only be 5" as a person.
            let letters = names::alphabet().filter(|name| !name.contains(['I', 'O']));
            open.zip(letters).for_each(|(cell, letter)| puzzle.cells[cell.index()] = letter);
            if puzzle.cells.len() > MOST_TOLD_BY_PLACE {
                places.cells.fill(None);
            }
        }
        let mut texts = steps_in_words(&puzzle, &self.steps, Some(&places));
        for ((label, name), is_named) in labels.iter_mut().zip(&puzzle.cells).zip(named_in(&texts, &puzzle.cells)) {
            label.tag = if is_named { name.clone() } else { String::new() };
        }
        texts.extend(self.difficulty().is_none().then(|| self.closing()));
        texts
    }

    /// The steps, with the figure after each number. If they call cells by name, a figure with those names comes first.
    pub(super) fn steps_as_text(&self, style: Style, phrases: &mut Phrasebook) -> String {
        let (puzzle, values, texts) = (&self.puzzle, board::listed(&self.puzzle), self.in_words());
        let (mut board, sketcher, mut text) =
            (Board::new(puzzle, &values), Sketcher::new(puzzle, style.width), String::new());
        let is_named = named_in(&texts, &puzzle.cells);
        let shows_names =
            is_named.contains(&true) || matches!(self.ending, Ending::Wrong(_)) || puzzle.layout.is_none();
        let drawing = |board: &Board, marked: &[usize]| {
            let mut labels = puzzle.labels(board.placed.iter().map(Option::as_ref));
            for (cell, label) in labels.iter_mut().enumerate() {
                let shown = match label.role {
                    Role::Frame if !shows_names => "_",
                    Role::Given if is_named[cell] && puzzle.layout.is_some() => {
                        &format!("{}={}", puzzle.cells[cell], label.text)
                    }
                    _ => &label.text,
                };
                *label = match marked.contains(&cell) {
                    true => Label::new(format!("[{shown}]"), Role::Marked),
                    false => Label::new(format!("{shown} "), label.role),
                };
            }
            format!("\n{}", indented("    ", &sketcher.draw(&labels).render(style.colour)))
        };
        if is_named.contains(&true) && puzzle.cells.len() <= DRAWN_EACH_STEP {
            text += &drawing(&board, &[]);
        }
        for ((step, words), number) in self.steps.iter().zip(&texts).zip(1..) {
            text += &format!(
                "\n{}",
                wrapped(&format!("{number:>2}. "), &printable(&phrases.translate(words)), style.width)
            );
            board.apply(&step.conclusion);
            if (step.places() && puzzle.cells.len() <= DRAWN_EACH_STEP) || number == self.steps.len() {
                let placed = step.conclusion.placed().iter().map(|entry| entry.0);
                text += &drawing(&board, &if step.places() { placed.collect() } else { step.conclusion.touched() });
            }
        }
        if let Ending::Wrong(clash) = &self.ending {
            text += &drawing(&board, &clash.cells);
        }
        text
    }

    fn closing(&self) -> String {
        match &self.ending {
            Ending::Solved(difficulty) => format!("That solves it. The grade is {difficulty}."),
            Ending::More => String::new(),
            Ending::Choice => "There are several solutions and no more can be deduced, so a choice is needed.".into(),
            Ending::Stuck => "None of loshu's techniques gets further, but a search can.".into(),
            Ending::Long => "Looking for a further step would take long, so it is left out.".into(),
            Ending::Wrong(clash) => format!("This cannot be completed. {}", clash.in_words()),
        }
    }

    fn step_json(&self, (step, text): (&Deduction, String)) -> Value {
        let (puzzle, cells) = (&self.puzzle, &self.puzzle.cells);
        let ruled_out = step.conclusion.ruled_out().iter().map(|(cell, values)| (&cells[*cell], json!(Exact(values))));
        let mut entry = json!({"technique": step.technique().0, "place": {}, "rule_out": Value::from_iter(ruled_out), "text": text});
        for (var, value) in step.conclusion.placed() {
            match cells.get(*var) {
                Some(cell) => entry["place"][cell] = json!(Exact(value)),
                None => entry["sum"] = json!(Exact(value)),
            }
        }
        let (mentions, name) = (Mentions::of(puzzle, step), |cell| puzzle.name(cell));
        entry["cells"] = mentions.cells.into_iter().map(name).collect();
        entry["lines"] =
            mentions.lines.iter().map(|&line| Value::from_iter(puzzle.lines[line].cells.cells().map(name))).collect();
        entry
    }
}

impl Answer for Hints {
    fn json(&self) -> Json {
        let puzzle = &self.puzzle;
        let steps = self.steps.iter().zip(self.in_words());
        let mut steps = steps.map(|step| self.step_json(step)).collect_vec();
        // JSON has no heading to tell a forced sum.
        let forced = puzzle.stated_sum().filter(|_| self.analysis.puzzle.stated_sum().is_none());
        if let Some((first, sum)) = steps.first_mut().zip(forced) {
            first["sum"] = json!(Exact(sum));
        }
        let difficulty = self.difficulty().map(|difficulty| difficulty.name());
        let mut answer =
            json!({"solved": difficulty.is_some(), "difficulty": difficulty, "steps": steps, "text": self.closing()});
        if let Ending::Wrong(clash) = &self.ending {
            answer["clash"] = json!(clash.parts);
        }
        Json(answer)
    }

    fn to_text(&self, style: Style) -> String {
        let mut text = heading(&self.analysis, style) + &self.steps_as_text(style, &mut Phrasebook::default());
        if !matches!(self.ending, Ending::More) {
            text += &format!("\n{}", wrapped("", &self.closing(), style.width));
        }
        text
    }
}
