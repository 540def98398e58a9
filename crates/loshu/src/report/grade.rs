//! A setter's verdict on a puzzle, in words and JSON.

use itertools::Itertools;
use serde_json::json;

use super::json::Json;
use super::puzzle::{heading, with_reading};
use super::words::{indented, listed, wrapped};
use super::{Answer, Style};
use crate::draw::terminal::{Shelf, Sketcher};
use crate::draw::{Label, Role};
use crate::make::Grade;
use crate::reason::clash::Clash;
use crate::solution::Solution;

impl Grade {
    fn verdict(&self) -> String {
        let grade = match self.difficulty {
            Some(difficulty) => format!("The grade is {difficulty}."),
            None => "It has no grade, since none of loshu's techniques gets to the end.".to_owned(),
        };
        let givens = match &self.needless()[..] {
            [] if self.analysis.puzzle.given.iter().all(Option::is_none) => String::new(),
            [] => "Every given is needed.".to_owned(),
            [only] => format!("The given in brackets, {only}, is needless."),
            several => format!(
                "The givens in brackets, {}, are needless: take away any one, and the solution is still the only one.",
                listed(several, "and")
            ),
        };
        match self.solutions.len() {
            0 => format!("There is no solution. {}", self.clash.iter().map(Clash::in_words).join("")),
            1 => format!("There is exactly one solution. {grade} {givens}"),
            _ => {
                "There are several solutions. These two differ in the cells in brackets, so one of those needs a given."
                    .to_owned()
            }
        }
    }

    /// The needless givens of the one solution, or the cells in which two differ, are in brackets.
    fn labels(&self, solution: &Solution) -> Vec<Label> {
        let mut labels = self.analysis.puzzle.labels(solution.values.iter().map(Some));
        for (cell, label) in labels.iter_mut().enumerate() {
            let differs = !self.solutions.iter().map(|own| &own.values[cell]).all_equal();
            *label = match differs || self.needless.iter().any(|own| own.index() == cell) {
                true => Label::new(format!("[{}]", label.text), Role::Marked),
                false => Label::new(format!("{} ", label.text), label.role),
            };
        }
        labels
    }
}

impl Answer for Grade {
    fn json(&self) -> Json {
        let answer = json!({
            "solutions": (["none", "one", "several"][self.solutions.len()]),
            "difficulty": self.difficulty.map(|difficulty| difficulty.name()),
            "needless": self.needless(),
        });
        with_reading(&self.analysis.puzzle, answer)
    }

    fn to_text(&self, style: Style) -> String {
        let (sketcher, mut shelf) =
            (Sketcher::new(&self.analysis.puzzle, style.width), Shelf::new(style.width, style.colour));
        let drawn: String = self.solutions.iter().map(|own| shelf.add(sketcher.draw(&self.labels(own)), "")).collect();
        let drawn = indented("", &(drawn + &shelf.clear()));
        format!("{}\n{drawn}{}", heading(&self.analysis, style), wrapped("", self.verdict().trim_end(), style.width))
    }
}
