//! What the web page shows of a puzzle that is being filled in. It is no part of the public API.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::sheets::{blank_panel, known_sum};
use super::task::Instruction;
use crate::advice::Dialect;
use crate::api::solve::Outcome;
use crate::count::checkpoint::Checkpoint;
use crate::deduce::board::{Board, listed};
use crate::draw::Sheet;
use crate::draw::scene::{Scene, Tile};
use crate::make::BookPlan;
use crate::number::Number;
use crate::puzzle::verify::{self, Entries};
use crate::puzzle::{CellId, Line, Puzzle};
use crate::reason::Hints;
use crate::reason::progress::{LineProgress, progress};
use crate::solution::Solution;
use crate::symmetry::Symmetry;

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

/// Takes away the strokes of the lines that are `groups`, and gives those for the page to shade instead, each with its
/// total unless that is drawn. Only round cells are joined by strokes; a grid has its own ways to show a group.
fn shaded_groups(puzzle: &Puzzle, scene: &mut Scene, groups: &[Vec<String>]) -> Vec<Value> {
    let is_group = |line: &Line| {
        let names = line.cells.cells().map(|cell| puzzle.name(cell)).sorted().collect_vec();
        groups.iter().any(|group| group.iter().sorted().eq(&names))
    };
    if scene.tile != Tile::Circle || scene.strokes.len() != puzzle.lines.len() || !puzzle.lines.iter().any(is_group) {
        return Vec::new();
    }
    let mut shaded = Vec::new();
    for (at, (line, stroke)) in puzzle.lines.iter().zip(std::mem::take(&mut scene.strokes)).enumerate() {
        if is_group(line) {
            let total = puzzle.spell_own_total(line).filter(|_| !scene.drawn_totals.contains(&at));
            shaded.push(json!({"cells": line.cells.cells().map(|cell| cell.index()).collect_vec(), "total": total}));
            scene.line_names.insert((1, "shaded group".to_owned()));
        } else {
            scene.strokes.push(stroke);
            scene.line_names.insert((0, "line".to_owned()));
        }
    }
    scene.is_tangled &= scene.strokes.iter().any(|stroke| !stroke.is_straight);
    shaded
}

#[doc(hidden)]
impl BookPlan {
    /// The same plan with `figure` in each section. A figure that was written out as a file would lose its wording.
    #[must_use]
    pub fn page_on(mut self, figure: &Puzzle) -> Self {
        for section in &mut self.sections {
            (section.puzzle, section.up_to) = (figure.clone(), Symmetry::visible_in(figure));
        }
        self
    }
}

#[doc(hidden)]
impl Hints {
    /// For each step, the cells that it or an earlier one has narrowed: the values that they had left before it, and
    /// those that it strikes out.
    pub fn page_marks(&self) -> Vec<Value> {
        let (puzzle, values) = (&self.puzzle, listed(&self.puzzle));
        let (start, mut narrowed, mut all) = (Board::new(puzzle, &values), Vec::new(), Vec::new());
        for (board, step) in start.before_each(&self.steps) {
            narrowed.extend(step.conclusion.ruled_out().iter().map(|(cell, _)| *cell));
            let mut marks = Map::new();
            for &cell in narrowed.iter().filter(|&&cell| cell < board.sum() && board.is_open(cell)) {
                let mark =
                    |value| json!({"value": puzzle.spell(value), "is_struck": step.conclusion.excludes(cell, value)});
                marks.insert(puzzle.cells[cell].clone(), board.candidates(cell).map(mark).collect());
            }
            all.push(marks.into());
        }
        all
    }
}

#[doc(hidden)]
impl Puzzle {
    /// The figure, the totals of its lines and what clashes, with the givens and `entries` in its cells. `groups` has
    /// the cells of those lines that were drawn as regions.
    pub fn page_view(&self, entries: &Entries, groups: &[Vec<String>]) -> Value {
        let (analysis, known) = (self.search().analysis, self.without_open_totals());
        let (mut scene, progress) = (Scene::new(&analysis), progress(&known, entries));
        let shaded = shaded_groups(self, &mut scene, groups);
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
            "tile": match scene.tile {
                Tile::Square => "square",
                Tile::Brick => "brick",
                Tile::Hexagon | Tile::Circle | Tile::Region => "round",
            },
            "groups": shaded,
            "digits_only": is_counting,
            "cells": cells.collect_vec(),
            "lines": known.lines.iter().zip(&progress.lines).map(|(line, own)| line_view(self, line, own)).collect_vec(),
            "problems": progress.problems.iter().map(|problem| problem.json()).collect_vec(),
            "is_template": self.is_template(),
            "solved": progress.is_solved && !self.is_template(),
        })
    }

    /// A template asks nothing yet of the lines whose totals are to be chosen.
    fn without_open_totals(&self) -> Self {
        let mut puzzle = self.clone();
        puzzle.lines.retain(|line| !line.is_clue);
        puzzle
    }

    /// What clashes among the givens and `entries`.
    pub fn page_problems(&self, entries: &Entries) -> Vec<String> {
        let puzzle = self.without_open_totals();
        let filled =
            self.cell_ids().zip(entries).map(|(cell, entry)| entry.as_ref().or(self.given_value(cell)).cloned());
        verify::problems(&puzzle, &filled.collect_vec()).into_iter().map(|problem| problem.text).collect()
    }

    /// What a line goes by in a link: its terms, in an order that no edit of the figure changes.
    fn line_key(&self, line: &Line) -> String {
        let term = |(cell, weight): &(CellId, Number)| match self.name(*cell) {
            name if *weight == Number::ONE => name.to_owned(),
            name => format!("{weight}*{name}"),
        };
        line.cells.terms.iter().map(term).sorted().join("+")
    }

    /// The `totals` of its lines that have a `?`, written as `A+B=9 B+C=7`.
    pub fn page_chosen_totals(&self, totals: &[Number]) -> String {
        let clues = self.lines.iter().zip(totals).filter(|(line, _)| line.is_clue);
        clues.map(|(line, total)| format!("{}={total}", self.line_key(line))).join(" ")
    }

    /// The template with those totals. One whose line is gone waits for it to come back.
    pub fn page_with_totals(mut self, written: &str) -> crate::Result<Self> {
        let totals: HashMap<_, _> = written.split_whitespace().filter_map(|total| total.split_once('=')).collect();
        for at in 0..self.lines.len() {
            if let Some(total) = totals.get(&*self.line_key(&self.lines[at])).filter(|_| self.lines[at].is_clue) {
                self.choose_total(at, total.parse()?);
            }
        }
        Ok(self)
    }

    /// Whether its lines share a total, which may be `sum`.
    pub fn page_allows_sum(&self, sum: &Number) -> bool {
        self.sums().is_some_and(|sums| sums.contains(sum))
    }

    /// Whether its pool has an end.
    pub fn page_has_finite_pool(&self) -> bool {
        self.pool.is_finite()
    }

    /// The same puzzle with `entries` given.
    #[must_use]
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

    /// What each cell is given, choices too, as `given` takes it.
    pub fn page_givens(&self) -> Vec<Option<String>> {
        self.given.iter().map(|given| Some(self.spell_values(given.as_ref()?))).collect()
    }

    /// The puzzle to fill in, with `solution` as its key. A `caveat` says that it may not be the only one.
    pub fn page_worksheet(
        &self,
        solution: &Solution,
        caveat: Option<&str>,
        title: Option<&str>,
        is_for_pupil: bool,
    ) -> Sheet {
        let mut sheet = self.sheet(&[]);
        if let Some(title) = title {
            sheet.sections[0].title = crate::error::printable(title);
        }
        if is_for_pupil {
            sheet.blanks = vec!["Name".to_owned(), "Date".to_owned()];
        }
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
