//! Tells a deduction: its reason, and then what follows.

use itertools::Itertools;

use super::finding::{self, refused};
use super::naming::Naming;
use super::phrases::either;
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

/// What is said of a cell that loses `values` for `reason`: those, or the ones that it keeps if that is shorter.
fn loss(board: &Board, cell: Var, values: &[Number], reason: &Reason) -> String {
    let kept = board.candidates(cell).filter(|value| !values.contains(value)).collect_vec();
    // A trimmed step strikes less than its reason could, and must not seem to allow what it has just shown not to fit.
    let is_trimmed = matches!(reason, Reason::Fit(_, Insight::Fillings(Fillings { sets: Some(sets), .. }))
        if kept.iter().any(|value| !sets.iter().flatten().contains(value)));
    let is_fewer = (1..values.len()).contains(&kept.len());
    let (kept, lost) = (either(board.puzzle, kept), either(board.puzzle, values));
    if is_fewer && !is_trimmed && kept.len() <= lost.len() {
        format!("can only be {kept}")
    } else {
        format!("cannot be {lost}")
    }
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
    let losses = step.conclusion.ruled_out().iter().chunk_by(|(cell, values)| loss(board, *cell, values, &step.reason));
    let ruled_out =
        losses.into_iter().map(|(loss, cells)| format!("{} {loss}", called(cells.map(|own| own.0).collect())));
    format!("{reason} So {}.", placed.chain(ruled_out).join("; "))
}

fn in_turn(start: &Board, steps: &[Deduction], places: Option<&Places>) -> Vec<String> {
    start.before_each(steps).map(|(board, step)| step_in_words(&board, step, places)).collect()
}

/// With `places` they are a hint, and without them a proof.
pub(crate) fn steps_in_words(puzzle: &Puzzle, steps: &[Deduction], places: Option<&Places>) -> Vec<String> {
    in_turn(&Board::new(puzzle, &listed(puzzle)), steps, places)
}
