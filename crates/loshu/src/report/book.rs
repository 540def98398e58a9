//! A set of puzzles in words, JSON and CSV, and as a sheet.

use std::sync::Arc;

use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::csv::{csv_row, csv_text};
use super::json::{Exact, Json, put};
use super::phrasebook::Phrasebook;
use super::puzzle::full_heading;
use super::sheets::{also, blank_panel, section_of, sum_caption};
use super::task::{Instruction, by_name};
use super::words::{convention, named_in, wrapped};
use super::{Answer, Style};
use crate::analysis::Analysis;
use crate::draw::panel::Panel;
use crate::draw::scene::Scene;
use crate::draw::sheet::Section;
use crate::draw::terminal::{Shelf, Sketcher};
use crate::draw::{Label, Role, Sheet};
use crate::error::printable;
use crate::make::generate::LARGEST_BANK;
use crate::make::{Book, Exercise};
use crate::number::Number;
use crate::puzzle::Puzzle;

/// How a set is worded and numbered as a part of a book.
#[derive(Clone, Debug)]
pub(super) struct Wording {
    pub phrases: Phrasebook,
    /// It stands in place of loshu's own.
    pub rule: Option<String>,
    pub first_number: usize,
}

/// The numbers to use. Each given takes one away, unless it can be used again.
fn bank(puzzle: &Puzzle) -> Vec<Label> {
    let mut given =
        puzzle.cell_ids().filter_map(|cell| puzzle.given_value(cell)).filter(|_| !puzzle.repeats).collect_vec();
    let label = |value: Number| {
        let taken = given.iter().position(|own| **own == value).map(|at| given.swap_remove(at));
        Label::new(puzzle.spell(&value), if taken.is_some() { Role::Given } else { Role::Frame })
    };
    puzzle.pool.list(LARGEST_BANK).into_iter().flatten().map(label).collect()
}

impl Book {
    /// The pool, if it was cut off for these puzzles. Without it they may have other solutions.
    fn bounded_pool(&self) -> Option<String> {
        self.is_bounded.then(|| self.analysis.puzzle.spell_values(&self.analysis.puzzle.pool))
    }

    fn puzzles_json(&self) -> impl Iterator<Item = Value> {
        self.exercises.iter().enumerate().map(|(at, Exercise { given, solution, totals, difficulty })| {
            let given = self.analysis.puzzle.cells.iter().zip(given);
            let given: Value = given.filter_map(|(cell, value)| Some((cell, json!(Exact(value.as_ref()?))))).collect();
            let (sum, values) = (solution.sum.as_ref().map(Exact), Exact(&solution.values));
            let mut entry = json!({"sum": sum, "given": given, "solution": values, "difficulty": difficulty.name()});
            put(&mut entry, "values", self.bounded_pool());
            put(&mut entry, "totals", (!totals.is_empty()).then_some(Exact(totals)));
            put(&mut entry, "steps", self.workings.get(at).map(|hints| hints.json().0["steps"].take()));
            entry
        })
    }

    /// A row of JSON for each puzzle.
    pub fn to_jsonl(&self) -> String {
        self.puzzles_json().map(|entry| entry.to_string() + "\n").collect()
    }

    /// A row for each puzzle, with its blanks empty, and after it one for its solution. A pool that was cut off is
    /// in a further column, `values`, and the totals of a template in `totals`.
    pub fn to_csv(&self) -> String {
        let (puzzle, pool) = (&self.analysis.puzzle, self.bounded_pool().map(|pool| csv_text(&pool)));
        let further = chain!(pool.as_ref().map(|_| "values"), puzzle.is_template().then_some("totals"));
        let cells = puzzle.cells.iter().map(String::as_str);
        let mut text = csv_row(chain!(["number", "kind", "difficulty", "sum"], cells, further));
        for (Exercise { given, solution, difficulty, totals }, number) in self.exercises.iter().zip(1..) {
            let totals =
                puzzle.is_template().then(|| csv_text(&totals.iter().map(|total| puzzle.spell(total)).join(" ")));
            for (kind, entries) in
                [("puzzle", given), ("solution", &solution.values.iter().cloned().map(Some).collect())]
            {
                let entries =
                    chain!([&solution.sum], entries).map(|entry| entry.iter().map(|own| puzzle.spell(own)).join(""));
                text +=
                    &csv_row(chain!([format!("{number},{kind},{difficulty}")], entries, pool.clone(), totals.clone()));
            }
        }
        text
    }

    /// The sum of all its puzzles, if they have the same.
    pub(super) fn shared_sum(&self) -> Option<String> {
        let sum = self.exercises.iter().map(|exercise| exercise.solution.sum.as_ref()).all_equal_value();
        sum.ok().flatten().map(|sum| self.analysis.puzzle.spell(sum))
    }

    fn instruction(&self, scene: &Scene) -> Instruction {
        let puzzle = &self.analysis.puzzle;
        let Some((up_to, complement, _)) = self.open else {
            let sum = self.shared_sum().unwrap_or_else(|| format!("the {} shown", puzzle.total_word()));
            return Instruction::of(puzzle, scene, Some(sum));
        };
        let how_many = chain!([self.exercises.len().to_string()], convention(up_to, complement)).join(" ");
        let ending = format!(" Find them all: there are {how_many}.");
        Instruction { ending, ..Instruction::of(puzzle, scene, self.shared_sum()) }
    }

    fn caption(&self, exercise: &Exercise, number: usize) -> String {
        let grade = self.open.is_none().then(|| exercise.difficulty.to_string());
        format!("{number}. {}", chain!(grade, sum_caption(&self.analysis.puzzle, &exercise.solution)).join(", "))
    }

    /// The puzzles with their rule, and their key. They are numbered from `first_number`.
    pub(super) fn sections(&self, first_number: usize) -> [Section; 2] {
        let (figure, mut puzzles, mut key) = (Arc::new(Scene::new(&self.analysis)), Vec::new(), Vec::new());
        let first_number = if self.open.is_some() { 1 } else { first_number };
        for (at, exercise) in self.exercises.iter().enumerate() {
            let puzzle = self.puzzle(exercise);
            let scene = if exercise.totals.is_empty() {
                figure.clone()
            } else {
                Scene::new(&Analysis::new(puzzle.clone())).into()
            };
            let caption = self.caption(exercise, first_number + at);
            let bank = if self.order.bank { bank(&puzzle) } else { Vec::new() };
            let mut labels = puzzle.labels(exercise.solution.values.iter().map(Some));
            let steps = self.workings.get(at).map(|hints| hints.for_key(&scene, &mut labels)).unwrap_or_default();
            puzzles.push(Panel { caption: caption.clone(), bank, ..blank_panel(&puzzle, scene.clone()) });
            key.push(Panel { scene, labels, caption, steps, ..Panel::default() });
        }
        if let Some((.., blanks)) = self.open {
            puzzles = vec![Panel { caption: String::new(), ..puzzles.remove(0) }; blanks];
        }
        let section = section_of(&self.analysis.puzzle, &self.instruction(&figure), puzzles);
        let key = section.key(key);
        [section, key]
    }

    /// The rule, the puzzles, the key and the steps, for a terminal.
    pub(super) fn as_text(&self, style: Style, Wording { mut phrases, rule, first_number }: Wording) -> String {
        let (figure, scene) = (&self.analysis.puzzle, Scene::new(&self.analysis).for_terminal());
        let first_number = if self.open.is_some() { 1 } else { first_number };
        let values = self.exercises.iter().flat_map(|exercise| &exercise.solution.values);
        let blank = "_".repeat(values.map(|value| figure.spell(value).len()).max().unwrap_or(1));
        let named = named_in(&by_name(figure, &scene), &figure.cells);
        let is_named = named.contains(&true);
        let [mut shelf, mut shelf_of_key] = [(); 2].map(|()| Shelf::new(style.width, style.colour));
        let (mut puzzles, mut key, mut steps) = (String::new(), String::new(), String::new());
        for (exercise, number) in self.exercises.iter().zip(first_number..) {
            let (puzzle, caption) =
                (self.puzzle(exercise), printable(&phrases.translate(&self.caption(exercise, number))).to_string());
            let (sketcher, mut labels) = (Sketcher::new(&puzzle, style.width), puzzle.labels([]));
            for (cell, label) in labels.iter_mut().enumerate() {
                match label.role {
                    Role::Frame if !is_named => label.text.clone_from(&blank),
                    Role::Given if named[cell] && figure.layout.is_some() => {
                        label.text = format!("{}={}", figure.cells[cell], label.text)
                    }
                    _ => {}
                }
            }
            match self.open {
                Some((.., blanks)) if number == 1 => {
                    puzzles.extend((0..blanks).map(|_| shelf.add(sketcher.draw(&labels), "")))
                }
                Some(_) => {}
                None => puzzles += &shelf.add(sketcher.draw(&labels), &caption),
            }
            // Each puzzle of a template has conditions of its own.
            if figure.is_template() && is_named {
                let note = phrases.translate(&also(&by_name(&puzzle, &scene)));
                puzzles += &format!("{}\n{}\n", shelf.clear().trim_end(), wrapped("", &printable(&note), style.width));
            }
            key +=
                &shelf_of_key.add(sketcher.draw(&puzzle.labels(exercise.solution.values.iter().map(Some))), &caption);
            if let Some(hints) = self.workings.get(number - first_number) {
                let title = printable(&phrases.translate(&format!("Steps for {number}")));
                steps += &format!("\n{title}\n{}", hints.steps_as_text(style, &mut phrases));
            }
        }
        let instruction = self.instruction(&scene);
        let rule = match rule {
            Some(rule) if figure.is_template() => rule,
            Some(rule) => format!("{rule} {}", phrases.translate(&also(&instruction.by_name))),
            None if figure.is_template() => phrases.translate(&instruction.above_figure()),
            None => phrases.translate(&instruction.whole()),
        };
        let [rule, answers] =
            [rule, phrases.translate("Answers")].map(|text| wrapped("", &printable(text.trim_end()), style.width));
        let (puzzles, key) = (puzzles + &shelf.clear(), key + &shelf_of_key.clear());
        format!("{rule}\n{puzzles}{answers}\n{}\n{steps}", key.trim_end())
    }

    /// The puzzles with their rule and grades, and the key after them.
    pub fn sheet(&self) -> Sheet {
        let footer = if self.open.is_some() { String::new() } else { format!("seed {}", self.order.seed) };
        Sheet { sections: self.sections(1).into(), footer, ..Sheet::default() }
    }
}

impl Answer for Book {
    fn json(&self) -> Json {
        let (cells, seed) = (&self.analysis.puzzle.cells, Number::whole(self.order.seed));
        Json(json!({"cells": cells, "seed": Exact(&seed), "puzzles": self.puzzles_json().collect_vec()}))
    }

    fn to_text(&self, style: Style) -> String {
        let wording = Wording { phrases: Phrasebook::default(), rule: None, first_number: 1 };
        full_heading(&self.analysis, style) + &self.as_text(style, wording)
    }
}
