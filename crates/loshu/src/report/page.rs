//! What the web page shows of a puzzle that is being filled in. It is no part of the public API.

use itertools::Itertools;
use serde_json::{Value, json};

use super::sheets::{blank_panel, known_sum};
use super::task::Instruction;
use crate::advice::Dialect;
use crate::api::solve::Outcome;
use crate::count::checkpoint::Checkpoint;
use crate::draw::Sheet;
use crate::draw::scene::Scene;
use crate::make::{Book, Exercise};
use crate::number::Number;
use crate::puzzle::verify::Entries;
use crate::puzzle::{Line, Puzzle};
use crate::reason::progress::{LineProgress, progress};
use crate::solution::Solution;

/// A longer pool has no tray.
const LARGEST_TRAY: usize = 64;

fn line_view(puzzle: &Puzzle, line: &Line, progress: &LineProgress) -> Value {
    let spelled = |number: &Option<Number>| number.as_ref().map(|number| puzzle.spell(number));
    json!({
        "cells": line.cells.cells().map(|cell| cell.index()).collect_vec(),
        "formula": puzzle.spell_total(&line.cells),
        "total": spelled(&progress.total),
        "target": spelled(&progress.target),
        "needs": spelled(&progress.needs),
        "state": match progress.is_right {
            Some(true) => "right",
            Some(false) => "wrong",
            None if progress.is_stuck => "stuck",
            None => "open",
        },
    })
}

#[doc(hidden)]
impl Checkpoint {
    /// How many solutions its finished units have.
    pub fn page_solutions(&self) -> String {
        self.solutions().to_string()
    }
}

#[doc(hidden)]
impl Book {
    /// The figure with the givens of `exercise`, and the pool in which that has one solution.
    pub fn page_puzzle(&self, exercise: &Exercise) -> Puzzle {
        self.analysis.puzzle.with_entries(&exercise.given)
    }
}

#[doc(hidden)]
impl Puzzle {
    /// The figure, the totals of its lines and what clashes, with the givens and `entries` in its cells.
    pub fn page_view(&self, entries: &Entries) -> Value {
        let (analysis, progress) = (self.search().analysis, progress(self, entries));
        let scene = Scene::new(&analysis);
        let cells = self.cell_ids().zip(&scene.points).map(|(cell, point)| {
            let given = self.given_value(cell).map(|given| self.spell(given));
            json!({"name": self.name(cell), "at": point[..2], "given": given})
        });
        let is_counting = self.pool.lowest().is_some_and(|lowest| !lowest.is_negative())
            && self.pool.written().all(|value| value.is_whole())
            && self.pool.step().is_whole();
        let tray = self.pool.list(LARGEST_TRAY).into_iter().flatten().dedup();
        let tray = tray.map(|value| json!({"value": self.spell(&value), "is_used": progress.used_up.contains(&value)}));
        let totals_at = scene.totals.iter().map(|total| &total.at).chain(scene.blocks.iter().map(|(point, _)| point));
        json!({
            "tray": tray.collect_vec(),
            "totals_at": totals_at.map(|point| &point[..2]).collect_vec(),
            "title": self.title,
            "instruction": Instruction::of(self, &scene, known_sum(&analysis)).whole(),
            "notes": self.notes(),
            "size": scene.size,
            "backdrop": scene.backdrop(self),
            "digits_only": is_counting,
            "cells": cells.collect_vec(),
            "lines": self.lines.iter().zip(&progress.lines).map(|(line, own)| line_view(self, line, own)).collect_vec(),
            "problems": progress.problems.iter().map(|problem| problem.json()).collect_vec(),
            "solved": progress.is_solved,
        })
    }

    /// Fails for a template, whose totals the page has no place for.
    pub fn page_require_totals(&self) -> crate::Result<()> {
        self.require_totals()
            .map_err(|error| error.with_help("write a number for the `?`; `loshu generate` chooses them"))
    }

    /// The same puzzle with `entries` given.
    pub fn page_filled(&self, entries: &Entries) -> Self {
        self.with_entries(entries)
    }

    /// Why the puzzle has no solution, if `outcome` has none.
    pub fn page_reason(&self, outcome: &Outcome, dialect: Dialect) -> String {
        super::listing::reason(self, outcome, dialect)
    }

    /// A number as the puzzle's author would write it.
    pub fn page_number(&self, number: &Number) -> String {
        self.spell(number)
    }

    /// A drawing of the figure with `entries` in it.
    pub fn page_drawing(&self, entries: &Entries) -> Sheet {
        let mut sheet = self.sheet(&[]);
        sheet.sections[0].panels[0].labels = self.labels(entries.iter().map(Option::as_ref));
        sheet
    }

    /// The pool, as `values` takes it, and whether its values repeat.
    pub fn page_pool(&self) -> (String, bool) {
        (self.spell_values(&self.pool), self.repeats)
    }

    /// All that is given, choices too, as `given` takes it.
    pub fn page_givens(&self) -> String {
        let given = self.cells.iter().zip(&self.given);
        given.filter_map(|(cell, given)| Some(format!("{cell}={}", self.spell_values(given.as_ref()?)))).join(",")
    }

    /// The puzzle to fill in, with `solution` as its key. A `caveat` says that it may not be the only one.
    pub fn page_worksheet(&self, solution: &Solution, caveat: Option<&str>) -> Sheet {
        let mut sheet = self.sheet(&[]);
        let panel = &mut sheet.sections[0].panels[0];
        panel.labels = blank_panel(self, panel.scene.clone()).labels;
        let key = sheet.sections[0].key(self.sheet(std::slice::from_ref(solution)).sections.remove(0).panels);
        sheet.sections.push(key);
        if let Some(caveat) = caveat {
            sheet.sections[1].title = format!("{}: one of the answers", sheet.sections[0].title);
            sheet.sections[1].text = caveat.to_owned();
        }
        sheet
    }
}
