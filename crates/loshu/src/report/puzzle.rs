//! Restates a puzzle, so that a misreading shows.

use itertools::Itertools;

use super::sealed::{Json, Sealed};
use super::words::{counted, wrapped};
use super::{Answer, Style};
use crate::algebra;
use crate::draw::terminal::Sketcher;
use crate::draw::{Label, Role};
use crate::puzzle::{Goal, Puzzle};

/// An answer lists at most this many inferred lines.
const RESTATED: usize = 40;

impl Puzzle {
    pub(crate) fn pool_in_words(&self) -> String {
        let values = if self.pool.any {
            "any numbers".to_owned()
        } else {
            format!("values {}", abridged(self.spell_values(&self.pool)))
        };
        match (self.repeats, self.pool.is_finite()) {
            (true, _) => values + ", with repeats",
            (false, false) => values + ", all different",
            (false, true) => values,
        }
    }

    /// The opening of every answer.
    pub(crate) fn heading(&self, style: Style) -> String {
        let givens = self.given.iter().flatten().count();
        let parts =
            [(self.cells.len(), "cell"), (self.lines.len(), "line"), (self.rules.len(), "rule"), (givens, "given")];
        let parts = parts.iter().filter(|part| part.0 > 0).map(|&(count, noun)| counted(count, noun)).join(", ");
        let title = self
            .title
            .as_ref()
            .map(|title| format!("{title}{} ", if title.ends_with(['?', '!', '.']) { "" } else { ":" }));
        let word = self.total_word();
        let goal = match (&self.goal, self.sums().filter(|sums| !sums.any), algebra::forced_sum(self)) {
            (Goal::Distinct, ..) => format!(" The lines' {word}s must all differ."),
            (Goal::Consecutive, ..) => format!(" The lines' {word}s must form a run of whole numbers."),
            (_, Some(sums), _) if sums.only().is_some() => format!(" The {word} is {}.", self.spell_values(sums)),
            (_, _, Some(sum))
                if sum.is_whole() || !self.pool.is_finite() || !self.pool.written().all(|value| value.is_whole()) =>
            {
                format!(" The {word} can only be {}.", self.spell(&sum))
            }
            (_, _, Some(sum)) => format!(" The {word} would have to be {sum}."),
            (_, Some(sums), _) => format!(" The {word} is one of {}.", abridged(self.spell_values(sums))),
            _ if self.product => " The lines' products must be equal.".to_owned(),
            _ => String::new(),
        };
        let mut text =
            wrapped("", &format!("{}{parts}, {}.{goal}", title.unwrap_or_default(), self.pool_in_words()), style.width);
        text.extend(self.reading.notes.iter().map(|note| wrapped("", note, style.width)));
        if self.reading.inferred {
            text += &self.particulars(RESTATED, style);
        }
        text
    }

    fn particulars(&self, most: usize, style: Style) -> String {
        let lines = self.lines.iter().map(|line| self.spell_line(line)).collect_vec();
        let rules = self.rules.iter().map(|rule| self.spell_rule(rule)).collect_vec();
        let groups = self.distinct.iter().map(|group| self.spell_cells(group.iter().copied())).collect_vec();
        let given = self
            .cells
            .iter()
            .zip(&self.given)
            .filter_map(|(cell, given)| Some(format!("{cell} = {}", self.spell_values(given.as_ref()?))));
        let sections = [("Lines: ", lines), ("Rules: ", rules), ("Distinct: ", groups), ("Given: ", given.collect())];
        let section = |(name, items): &(&str, Vec<String>)| {
            let more = if items.len() > most { format!("; and {} more", items.len() - most) } else { String::new() };
            // An item is kept on one row where it fits.
            let whole = |item: &String| if item.len() < 60 { item.replace(' ', "\u{a0}") } else { item.clone() };
            wrapped(name, &(items.iter().take(most).map(whole).join("; ") + &more), style.width).replace('\u{a0}', " ")
        };
        sections.iter().filter(|(_, items)| !items.is_empty()).map(section).collect()
    }
}

fn abridged(list: String) -> String {
    match list.split(", ").collect_vec()[..] {
        ref items @ [.., last] if items.len() > 16 => format!("{}, … {last}", items[..8].join(", ")),
        _ => list.clone(),
    }
}

impl Sealed for Puzzle {
    fn json(&self) -> Json {
        Json(self.keys().into())
    }
}

impl Answer for Puzzle {
    fn to_text(&self, style: Style) -> String {
        let names = self.cells.iter().map(|name| Label { text: name.clone(), role: Role::Answer }).collect_vec();
        let mut plain = self.clone();
        plain.reading.inferred = false;
        let figure = Sketcher::new(self, style.width).draw(&names).render(style.colour);
        format!("{}\n{figure}\n{}", plain.heading(style), self.particulars(usize::MAX, style))
    }
}

impl Puzzle {
    /// Adds to a JSON answer whatever was inferred and not stated.
    pub(crate) fn add_reading(&self, answer: &mut serde_json::Value) {
        if self.reading.inferred {
            answer["lines"] = self.lines.iter().map(|line| self.spell_line(line)).collect();
        }
        if !self.reading.notes.is_empty() {
            answer["notes"] = self.reading.notes.clone().into();
        }
    }

    /// Other readings of the input that are worth trying if it has no solution, as hints for the user.
    pub fn doubts(&self) -> &[String] {
        &self.reading.doubts
    }
}
