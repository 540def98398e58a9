//! Tells a deduction: its reason, and then what follows.

use itertools::Itertools;

use super::finding::{self, refused};
use super::naming::Naming;
use super::phrases::{either_left, narrowing};
use super::statement::plain_line;
use crate::deduce::board::{Board, listed};
use crate::deduce::deduction::{Deduction, Fillings, Insight, Reason};
use crate::draw::places::Places;
use crate::model::Var;
use crate::number::Number;
use crate::puzzle::Puzzle;

fn reason(board: &Board, naming: Naming, step: &Deduction) -> String {
    let puzzle = board.puzzle;
    match &step.reason {
        Reason::Fit(statement, insight) => finding::in_words(board, naming, statement, insight, &step.conclusion),
        Reason::ValuesLeft(cell) => match &board.placed[*cell] {
            Some(value) => format!("{} is given as {}.", puzzle.cells[*cell], refused(board, naming, *cell, value)),
            None if step.is_contradiction() => format!("No value is left for {}.", naming.cell(*cell)),
            None => format!("Only one value is left for {}.", naming.cell(*cell)),
        },
        Reason::PlacesLeft(value) => {
            let how_many = if step.is_contradiction() { "no" } else { "only one" };
            format!("The {} must go somewhere, and {how_many} cell can still take it.", puzzle.spell(value))
        }
        Reason::Suppose(cell, value, steps) => {
            let steps = in_turn(&board.with(*cell, value), steps, naming.places).join(" ");
            format!("Suppose {} were {}. {steps} That cannot be.", naming.cell(*cell), puzzle.spell(value))
        }
    }
}

/// What is said of a cell that loses `values` for `reason`.
fn loss(board: &Board, cell: Var, values: &[Number], reason: &Reason) -> String {
    let kept = board.candidates(cell).filter(|value| !values.contains(value)).collect_vec();
    // A trimmed step strikes less than its reason could, and must not seem to allow what it has just shown not to fit.
    let tells_kept = matches!(reason, Reason::Fit(_, Insight::Fillings(Fillings { sets, .. }))
        if sets.as_ref().is_none_or(|sets| kept.iter().all(|value| sets.iter().flatten().contains(value))));
    narrowing(board, if tells_kept { &kept } else { &[] }, &values.iter().collect_vec())
}

/// The step as it reads on `board`, which is as it stood before.
fn step_in_words(board: &Board, step: &Deduction, places: Option<&Places>) -> String {
    let naming = Naming::on(board, places);
    let reason = reason(board, naming, step);
    if step.is_contradiction() {
        return reason;
    }
    if let (Reason::ValuesLeft(_), [(cell, value)], true) = (&step.reason, step.conclusion.placed(), naming.is_hint()) {
        return format!("The only number that is left for {} is {}.", naming.cell(*cell), board.puzzle.spell(value));
    }
    let on_line = match &step.reason {
        Reason::Fit(statement, _) if plain_line(board, naming, statement).is_some() => board.split(&statement.linear).0,
        _ => Vec::new(),
    };
    let called = |cells: Vec<Var>| {
        let are_those =
            cells.len() > 1 && cells.iter().copied().sorted().eq(on_line.iter().map(|term| term.0).sorted());
        if are_those { "these cells".to_owned() } else { naming.cells(cells) }
    };
    let placed = step.conclusion.placed().iter();
    let placed = placed.map(|(var, value)| format!("{} is {}", naming.cell(*var), board.puzzle.spell(value)));
    let (mut own, elsewhere) = (step.conclusion.ruled_out().to_vec(), used_up_everywhere(board, step));
    if elsewhere.is_some() {
        own.retain(|(cell, _)| step.cites(*cell));
    }
    let losses = own.iter().chunk_by(|(cell, values)| loss(board, *cell, values, &step.reason));
    let ruled_out =
        losses.into_iter().map(|(loss, cells)| format!("{} {loss}", called(cells.map(|own| own.0).collect())));
    let elsewhere = elsewhere.map(|values| {
        let cited = board.open_cells().filter(|&cell| step.cites(cell)).collect_vec();
        let others = match cited.iter().all(|cell| step.conclusion.touched().contains(cell)) {
            true => "other cell".to_owned(),
            false => format!("cell but {}", naming.cells(cited)),
        };
        format!("no {others} can be {}", either_left(board, values))
    });
    format!("{reason} So {}.", placed.chain(ruled_out).chain(elsewhere).join("; "))
}

/// The values that a step takes from all the cells outside its statement, if several lose some and none keeps any.
fn used_up_everywhere<'a>(board: &Board, step: &'a Deduction) -> Option<Vec<&'a Number>> {
    let outside = step.conclusion.ruled_out().iter().filter(|(cell, _)| !step.cites(*cell)).collect_vec();
    let values = outside.iter().flat_map(|(_, values)| values).sorted().dedup().collect_vec();
    let is_rid = |cell| values.iter().all(|value| !board.admits(cell, value) || step.conclusion.excludes(cell, value));
    (outside.len() > 1 && board.open_cells().filter(|&cell| !step.cites(cell)).all(is_rid)).then_some(values)
}

fn in_turn(start: &Board, steps: &[Deduction], places: Option<&Places>) -> Vec<String> {
    start.before_each(steps).map(|(board, step)| step_in_words(&board, step, places)).collect()
}

/// With `places` they are a hint, and without them a proof.
pub(crate) fn steps_in_words(puzzle: &Puzzle, steps: &[Deduction], places: Option<&Places>) -> Vec<String> {
    in_turn(&Board::new(puzzle, &listed(puzzle)), steps, places)
}
