//! Restates a puzzle, so that a misreading shows.

use itertools::{Itertools, chain};

use super::json::{Json, put};
use super::words::{abridged, counted, wrapped};
use super::{Answer, Style, task};
use crate::advice::Dialect;
use crate::analysis::Analysis;
use crate::draw::terminal::Sketcher;
use crate::draw::{Label, Role};
use crate::figures::table::cell_name;
use crate::puzzle::typeset::drawn_rows;
use crate::puzzle::{Puzzle, Values, as_written, names};

/// An answer lists at most this many lines, and as many of the rest.
const RESTATED: usize = 40;

/// Its label and its items.
type List = (&'static str, Vec<String>);

const LINES: &str = "Lines: ";
const RULES: &str = "Rules: ";
const DISTINCT: &str = "Distinct: ";
const GIVEN: &str = "Given: ";

pub(super) fn pool_in_words(puzzle: &Puzzle) -> String {
    let values = if puzzle.pool.any {
        "any numbers".to_owned()
    } else {
        format!("values {}", abridged(puzzle.spell_values(&puzzle.pool)))
    };
    match (puzzle.repeats, puzzle.pool.is_finite()) {
        (true, _) => values + ", with repeats",
        (false, false) if puzzle.values_differ() => values + ", all different",
        (false, _) => values,
    }
}

/// The opening of every answer.
pub(super) fn heading(analysis: &Analysis, style: Style) -> String {
    let puzzle = &analysis.puzzle;
    let lists = if puzzle.reading.inferred { lists(puzzle) } else { Vec::new() };
    restated(analysis, style) + &sections(&lists, RESTATED, style)
}

/// The opening of an answer whose drawings, together with it, say the whole puzzle.
pub(super) fn full_heading(analysis: &Analysis, style: Style) -> String {
    let (puzzle, reading) = (&analysis.puzzle, &analysis.puzzle.reading);
    let mut lists = lists(puzzle);
    let in_task = reading.task.as_ref().map_or(0, |task| as_written(&puzzle.rules[..task.rules]).count());
    for (name, items) in lists.iter_mut().filter(|_| !reading.inferred) {
        match (*name, &reading.lines_as_written, &reading.distinct_as_written) {
            (LINES, ..) if reading.usual.is_some() => items.clear(),
            (RULES, ..) if reading.usual.is_some() => _ = items.drain(..in_task),
            (LINES, Some(written), _) | (DISTINCT, _, Some(written)) => items.clone_from(written),
            // The drawing shows the others.
            (GIVEN, ..) => *items = givens(puzzle, |values| values.only().is_none()),
            _ => {}
        }
    }
    lists.splice(0..0, unsaid(puzzle, reading.usual.is_none()));
    restated(analysis, style) + &sections(&lists, RESTATED, style)
}

/// The pool if the heading abridges it. If the names of the cells are `wanted`, those too, in the order of the drawing,
/// unless they are A, B, C… or r1c1, r1c2…
fn unsaid(puzzle: &Puzzle, wanted: bool) -> [List; 2] {
    let rows = puzzle.layout.as_ref().filter(|_| wanted).and_then(drawn_rows).unwrap_or_default();
    let drawn = rows.iter().flatten().map(|&cell| &puzzle.cells[cell]);
    let in_table =
        rows.iter().enumerate().flat_map(|(row, own)| (0..own.len()).map(move |column| cell_name(row, column)));
    let is_plain = drawn.clone().zip(names::alphabet()).all(|(own, letter)| *own == letter)
        || drawn.clone().zip(in_table).all(|(own, name)| *own == name);
    let pool = puzzle.spell_values(&puzzle.pool);
    [
        ("Cells: ", Vec::from_iter((!is_plain).then(|| drawn.clone().join(" ")))),
        ("Values: ", Vec::from_iter((abridged(pool.clone()) != pool).then_some(pool))),
    ]
}

fn restated(analysis: &Analysis, style: Style) -> String {
    let puzzle = &analysis.puzzle;
    let givens = puzzle.given.iter().flatten().count();
    let rules = as_written(&puzzle.rules).count();
    let parts = [(puzzle.cells.len(), "cell"), (puzzle.lines.len(), "line"), (rules, "rule"), (givens, "given")];
    let parts = parts.iter().filter(|part| part.0 > 0).map(|&(count, noun)| counted(count, noun)).join(", ");
    let lead = |title: &str| format!("{title}{} ", if title.ends_with(['?', '!', '.']) { "" } else { ":" });
    let (title, pool) = (puzzle.title().map(lead).unwrap_or_default(), pool_in_words(puzzle));
    let goal: String = task::in_heading(analysis).iter().map(|sentence| format!(" {sentence}")).collect();
    let gist = format!("{title}{parts}, {pool}.{goal}");
    let paragraphs = puzzle.reading.summary.iter().chain([&gist]).chain(&puzzle.reading.notes);
    paragraphs.map(|paragraph| wrapped("", paragraph, style.width)).collect()
}

fn givens(puzzle: &Puzzle, is_listed: impl Fn(&Values) -> bool) -> Vec<String> {
    let given = puzzle.cells.iter().zip(&puzzle.given).filter_map(|(cell, given)| Some((cell, given.as_ref()?)));
    given
        .filter(|(_, own)| is_listed(own))
        .map(|(cell, own)| format!("{cell} = {}", puzzle.spell_values(own)))
        .collect()
}

fn lists(puzzle: &Puzzle) -> Vec<List> {
    let lets = puzzle.lets.iter().map(|named| format!("{} = {}", named.name, puzzle.spell_let_without_graph(named)));
    vec![
        (LINES, puzzle.lines.iter().map(|line| puzzle.spell_line(line)).collect()),
        (RULES, puzzle.spell_rules_without_graph()),
        (DISTINCT, puzzle.distinct.iter().map(|group| puzzle.spell_cells(group.iter().copied())).collect()),
        ("Let: ", lets.collect()),
        (GIVEN, givens(puzzle, |_| true)),
    ]
}

/// No more than the `most` first items of each list.
fn sections(lists: &[List], most: usize, style: Style) -> String {
    let section = |(name, items): &List| {
        let more = if items.len() > most { format!("; and {} more", items.len() - most) } else { String::new() };
        // An item is kept on one row where it fits.
        let whole = |item: &String| if item.len() < 60 { item.replace(' ', "\u{a0}") } else { item.clone() };
        wrapped(name, &(items.iter().take(most).map(whole).join("; ") + &more), style.width).replace('\u{a0}', " ")
    };
    lists.iter().filter(|(_, items)| !items.is_empty()).map(section).collect()
}

impl Answer for Puzzle {
    fn json(&self) -> Json {
        Json(self.keys().into())
    }

    fn to_text(&self, style: Style) -> String {
        let names = self.cells.iter().map(|name| Label::new(name.clone(), Role::Answer)).collect_vec();
        let figure = Sketcher::new(self, style.width).draw(&names).render(style.colour);
        let opening = restated(&self.search().analysis, style);
        let lists = chain!(unsaid(self, false), lists(self)).collect_vec();
        format!("{opening}\n{figure}\n{}", sections(&lists, usize::MAX, style))
    }
}

/// A JSON answer with whatever was inferred and not stated.
pub(super) fn with_reading(puzzle: &Puzzle, mut answer: serde_json::Value) -> Json {
    let lines = || puzzle.lines.iter().map(|line| puzzle.spell_line(line)).collect_vec();
    put(&mut answer, "lines", puzzle.reading.inferred.then(lines));
    put(&mut answer, "notes", Some(puzzle.notes()).filter(|notes| !notes.is_empty()));
    Json(answer)
}

impl Puzzle {
    /// What the input was taken to be, and every guess that was made in reading it, as sentences.
    pub fn notes(&self) -> Vec<&str> {
        self.reading.summary.iter().chain(&self.reading.notes).map(String::as_str).collect()
    }

    /// Other readings of the input that are worth trying if it has no solution, as hints for the user.
    pub fn doubts(&self) -> &[String] {
        &self.reading.plain_doubts
    }

    /// The same in the terms of one front end.
    #[doc(hidden)]
    pub fn doubts_in(&self, dialect: Dialect) -> Vec<String> {
        self.reading.doubts.iter().map(|doubt| doubt.worded(dialect)).collect()
    }
}
