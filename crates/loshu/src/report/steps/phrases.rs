//! What every kind of step calls values, and a proof its lines and rules.

use itertools::Itertools;

use crate::algebra::Premise;
use crate::deduce::board::Board;
use crate::number::Number;
use crate::puzzle::{Linear, Puzzle};
use crate::report::words::{listed, times};

/// A sentence names no more values or cells than this in one list.
pub(super) const MOST_NAMED: usize = 6;

/// So few values that are left are easier to keep in mind than any that are gone.
const MOST_RECALLED: usize = 3;

/// `1, 2 and 5`.
pub(super) fn numbers<'a>(puzzle: &Puzzle, values: impl IntoIterator<Item = &'a Number>) -> String {
    listed(values.into_iter().map(|value| puzzle.spell(value)), "and")
}

/// The values as a choice, as in `1, 2 or 5`, with a long run of whole numbers as `9 to 42`.
pub(super) fn either<'a>(puzzle: &Puzzle, values: impl IntoIterator<Item = &'a Number>) -> String {
    let is_whole = puzzle.pool.written().all(Number::is_whole);
    in_runs(puzzle, values, |a, b| is_whole && (b - a).abs() == Number::ONE)
}

/// The same for pencil marks, in rising order. A run goes on past the values that are used up.
pub(super) fn either_left<'a>(board: &Board, values: impl IntoIterator<Item = &'a Number>) -> String {
    let rank = |value: &Number| board.values.partition_point(|own| own < value);
    in_runs(board.puzzle, values, |a, b| board.supply[rank(a) + 1..rank(b)].iter().all(|&supply| supply == 0))
}

fn in_runs<'a>(
    puzzle: &Puzzle,
    values: impl IntoIterator<Item = &'a Number>,
    is_next: impl Fn(&Number, &Number) -> bool,
) -> String {
    let values = values.into_iter().collect_vec();
    let parts = values.chunk_by(|a, b| is_next(a, b)).flat_map(|run| match run {
        [first, .., last] if run.len() > MOST_NAMED => {
            vec![format!("{} to {}", puzzle.spell(first), puzzle.spell(last))]
        }
        _ => run.iter().map(|value| puzzle.spell(value)).collect(),
    });
    listed(parts, "or")
}

/// What is said of a cell that keeps some values and loses others: whichever is shorter.
pub(super) fn narrowing(board: &Board, kept: &[&Number], lost: &[&Number]) -> String {
    let [kept_words, lost_words] = [kept, lost].map(|values| either_left(board, values.iter().copied()));
    let is_brief = kept_words.len() <= lost_words.len() || kept.len() <= MOST_RECALLED;
    if !kept.is_empty() && is_brief { format!("can only be {kept_words}") } else { format!("cannot be {lost_words}") }
}

pub(super) fn line(puzzle: &Puzzle, cells: &Linear) -> String {
    format!("line {}", puzzle.spell_cells(cells.cells()))
}

/// Where an equation comes from. `total` is the number on its other side.
pub(super) fn premise(puzzle: &Puzzle, premise: Premise, total: &Number) -> String {
    match premise {
        Premise::Line(index) => line(puzzle, &puzzle.lines[index].cells),
        Premise::Rule(index) => format!("the rule {}", puzzle.spell_rule(&puzzle.rules[index])),
        Premise::Given(cell) => format!("the given {} = {}", puzzle.name(cell), puzzle.spell(total)),
        Premise::StatedSum => "the stated sum".to_owned(),
        Premise::WholePool => format!("all the cells (which add up to {})", puzzle.spell(total)),
    }
}

/// `Add up this and twice that, then take away the other.`
pub(super) fn adding_up<'a>(multiples: impl Iterator<Item = (&'a Number, String)>) -> String {
    let (added, taken): (Vec<_>, Vec<_>) = multiples.partition(|(multiplier, _)| multiplier.is_positive());
    let verb = if added.len() > 1 { "Add up" } else { "Start with" };
    let [added, taken] = [added, taken].map(|parts| listed(parts.iter().map(|(own, what)| times(own) + what), "and"));
    if taken.is_empty() { format!("{verb} {added}.") } else { format!("{verb} {added}, then take away {taken}.") }
}
