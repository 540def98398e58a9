//! The result of a check in words and JSON.

use serde_json::json;

use super::json::{Exact, Json};
use super::puzzle::heading;
use super::words::{convention, wrapped};
use super::{Answer, Style};
use crate::api::check::Verdict;
use crate::draw::places::Places;
use crate::draw::terminal::Sketcher;
use crate::puzzle::Puzzle;
use crate::puzzle::verify::{self, Problem};

impl Problem {
    pub(super) fn json(&self) -> serde_json::Value {
        json!({"cells": self.cells, "text": self.text})
    }

    /// Its text, after the place of the line that it is about. The drawing of an answer shows no names of cells.
    fn placed(&self, puzzle: &Puzzle, places: &Places) -> String {
        let mut named =
            puzzle.lines.iter().zip(&places.lines).filter_map(|(line, place)| Some((line, place.as_ref()?)));
        match named.find(|(line, _)| self.text.starts_with(&format!("{} is ", puzzle.spell_total(&line.cells)))) {
            Some((_, place)) => format!("{place}: {}", self.text),
            None => self.text.clone(),
        }
    }
}

impl Answer for Verdict {
    fn json(&self) -> Json {
        let problems: Vec<_> = self.problems.iter().map(Problem::json).collect();
        let mut answer = json!({"valid": self.is_valid(), "problems": problems});
        if let Some(smallest) = &self.smallest {
            answer["sum"] = json!(verify::sum_of(&self.analysis.puzzle, &self.entries).as_ref().map(Exact));
            answer["smallest"] = json!(Exact(&smallest.values));
        }
        Json(answer)
    }

    fn to_text(&self, style: Style) -> String {
        let (puzzle, sketcher) = (&self.analysis.puzzle, Sketcher::new(&self.analysis.puzzle, style.width));
        let figure = sketcher.draw(&puzzle.labels(self.entries.iter().map(Option::as_ref))).render(style.colour);
        let places = Places::of(&self.analysis);
        let problems =
            self.problems.iter().map(|problem| wrapped("  - ", &problem.placed(puzzle, &places), style.width));
        let mut verdict = match (&self.smallest, verify::sum_of(puzzle, &self.entries)) {
            _ if !self.is_valid() => format!("Wrong:\n{}", problems.collect::<String>()),
            (None, _) => "Right so far: the blanks can still be filled.\n".to_owned(),
            (Some(_), Some(sum)) => format!("Right, with {} {}.\n", puzzle.total_word(), puzzle.spell(&sum)),
            (Some(_), None) => "Right.\n".to_owned(),
        };
        if let Some((smallest, convention)) = self.smallest.as_ref().zip(convention(self.up_to, self.complement)) {
            let figure = sketcher.draw(&puzzle.labels(smallest.values.iter().map(Some))).render(style.colour);
            verdict += &format!("\nThe smallest member of its class {convention}:\n\n{figure}");
        }
        format!("{}\n{figure}\n{verdict}", heading(&self.analysis, style))
    }
}
