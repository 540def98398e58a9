//! Tells what a statement demands, given what is known on the board.

use itertools::Itertools;

use super::combination::recipe;
use super::naming::{Naming, opening};
use super::phrases::{MOST_NAMED, numbers};
use crate::algebra::Premise;
use crate::deduce::board::Board;
use crate::deduce::statement::{Source, Statement, value_of};
use crate::number::Number;
use crate::puzzle::{CellId, Condition, Linear, Operation, Origin, Relation};
use crate::report::task::one_of;
use crate::report::words::listed;

const COUNTS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// The line of a statement, if a hint can tell it without algebra: it adds or multiplies its cells as they are, and its
/// total is known or it is full.
pub(super) fn plain_line(board: &Board, naming: Naming, statement: &Statement) -> Option<usize> {
    let index = match (&statement.source, statement.terms()) {
        (_, [(Premise::Line(index), _)]) | (Source::Comparison(Origin::Line(index), ..), _) => *index,
        _ => return None,
    };
    let (puzzle, line) = (board.puzzle, &board.puzzle.lines[index]);
    let is_full = line.cells.cells().all(|cell| !board.is_open(cell.index()));
    let is_simple = (puzzle.adds() || puzzle.operation == Operation::Product) && line.is_unweighted();
    let is_known = line.total.is_some() || board.placed[board.sum()].is_some() || is_full;
    (naming.is_hint() && is_simple && is_known && line.cells.cells().all_unique()).then_some(index)
}

/// `The top row must make 15. Its 2 and 7 make 9, which leaves 6.`
fn plainly(board: &Board, naming: Naming, index: usize) -> String {
    let (puzzle, line) = (board.puzzle, &board.puzzle.lines[index]);
    let known = line.cells.cells().filter_map(|cell| board.placed[cell.index()].as_ref()).collect_vec();
    let (make, so_far): (_, Number) = match puzzle.adds() {
        true => ("make", known.iter().copied().cloned().sum()),
        false => ("multiply to", known.iter().copied().cloned().product()),
    };
    let held = match known[..] {
        [only] => format!("It has the {}", puzzle.spell(only)),
        _ => format!("Its {} {make} {}", numbers(puzzle, known.iter().copied()), puzzle.spell(&so_far)),
    };
    let called = opening(&naming.line(index));
    let Some(total) = line.total.as_ref().or(board.placed[board.sum()].as_ref()) else {
        return format!("{called} is full. {held}.");
    };
    let (demand, empty) =
        (format!("{called} must {make} {}.", puzzle.spell(total)), line.cells.terms.len() - known.len());
    if known.is_empty() {
        return demand;
    }
    if empty == 0 || (!puzzle.adds() && so_far.is_zero()) {
        return format!("{demand} {held}.");
    }
    let left = puzzle.spell(&if puzzle.adds() { total - so_far } else { total / so_far });
    match empty.checked_sub(2).map(|at| COUNTS.get(at).map_or(empty.to_string(), |word| (*word).to_owned())) {
        Some(count) => format!("{demand} {held}, which leaves {left} for the {count} empty cells."),
        None => format!("{demand} {held}, which leaves {left}."),
    }
}

/// The sentence with which a step by `statement` opens.
pub(super) fn demand(board: &Board, naming: Naming, statement: &Statement) -> String {
    if let Some(index) = plain_line(board, naming, statement) {
        return plainly(board, naming, index);
    }
    let rule = |index: usize| match &board.puzzle.rules[index] {
        // An author's own words keep their names.
        rule if naming.is_hint() && rule.written.is_none() => {
            format!("The rule says {}.", naming.symbols().spell_rule(rule))
        }
        rule => with_known(board, statement, format!("The rule says {}", board.puzzle.spell_rule(rule))),
    };
    match &statement.source {
        Source::Equations(terms) => match terms[..] {
            [(Premise::Line(index), _)] => on_line(board, naming, index),
            [(Premise::Rule(index), _)] => rule(index),
            _ => recipe(naming, statement),
        },
        Source::Inequality(index, _)
        | Source::Comparison(Origin::Rule(index), ..)
        | Source::Condition(Origin::Rule(index), ..) => rule(*index),
        Source::Comparison(Origin::Line(index), ..) => on_line(board, naming, *index),
        Source::Comparison(Origin::Divisor, divisor, _) => {
            format!("{} is divided by, so it cannot be 0.", naming.symbols().spell_expression(divisor))
        }
        Source::Comparison(_, own, relation) => {
            format!("{} {} 0.", naming.symbols().spell_expression(own), relation.sign())
        }
        Source::Condition(_, condition, member) => of_member(board, naming, statement, condition, *member),
    }
}

/// A demand as a sentence, with the cells in it that are known.
fn with_known(board: &Board, statement: &Statement, demand: String) -> String {
    let puzzle = board.puzzle;
    let known = statement.linear.cells().filter_map(|cell| Some((cell, board.placed[cell.index()].as_ref()?)));
    let known = known.map(|(cell, value)| format!("{} is {}", puzzle.name(cell), puzzle.spell(value))).collect_vec();
    if (1..=MOST_NAMED).contains(&known.len()) {
        format!("{demand}, where {}.", listed(known, "and"))
    } else {
        demand + "."
    }
}

/// A line with its known cells written as numbers.
fn on_line(board: &Board, naming: Naming, index: usize) -> String {
    let own = &board.puzzle.lines[index];
    let (puzzle, multiplies) = (board.puzzle, board.puzzle.operation == Operation::Product);
    let shown = |var: usize| {
        board.placed[var].as_ref().map_or_else(|| Naming::of_proof(puzzle).cell(var), |value| puzzle.spell(value))
    };
    let total = own.total.as_ref().map_or(shown(board.sum()), |total| puzzle.spell(total));
    if !puzzle.adds() && !multiplies {
        return format!("{} must make {total}.", naming.symbols().spell_total(&own.cells));
    }
    let term = |(cell, weight): &(CellId, Number)| match shown(cell.index()) {
        shown if *weight == Number::ONE => shown,
        shown if multiplies => format!("{shown}^{weight}"),
        shown => format!("{} × {shown}", puzzle.spell(weight)),
    };
    let formula = own.cells.terms.iter().map(term).join(if multiplies { " × " } else { " + " });
    format!("On {}, {formula} must make {total}.", naming.line(index))
}

/// What a condition on the lines' totals demands of one of them.
fn of_member(board: &Board, naming: Naming, statement: &Statement, condition: &Condition, member: usize) -> String {
    let (puzzle, mut others) = (board.puzzle, condition.expressions());
    let own = naming.symbols().spell_expression(others.remove(member));
    let known = others.iter().filter_map(|other| value_of(other, &board.placed)).sorted().dedup().collect_vec();
    let already = numbers(puzzle, &known);
    match condition {
        Condition::In(_, set) if naming.is_hint() => format!("{own} must be {}.", one_of(puzzle, set)),
        Condition::In(_, set) => with_known(board, statement, format!("{own} must be {}", one_of(puzzle, set))),
        Condition::Different(_) | Condition::Consecutive(_) if known.is_empty() => {
            format!("{own} must differ from the other lines.")
        }
        Condition::Different(_) => format!("{own} must differ from the other lines, which already make {already}."),
        Condition::Consecutive(_) => {
            format!("{own} must form a run with the other lines, which already make {already}.")
        }
        Condition::Equal(_) if !known.is_empty() => format!("{own} must make {}.", puzzle.spell(&known[0])),
        _ => naming.symbols().spell_rule(&condition.clone().into()) + ".",
    }
}

/// A linear statement with what is known put in and no minus signs, as in `That leaves F + G = K + 9.`
/// It is left unsaid where the demand shows as much.
pub(super) fn what_is_left(board: &Board, naming: Naming, statement: &Statement) -> Option<String> {
    let has_numbers_put_in = match (&statement.source, statement.terms()) {
        (_, [(Premise::Rule(index), _)]) | (Source::Inequality(index, _), _) => {
            board.puzzle.rules[*index].written.is_none()
        }
        _ => plain_line(board, naming, statement).is_some(),
    };
    if naming.is_hint() && has_numbers_put_in {
        return None;
    }
    let (open, known) = board.split(&statement.linear);
    let is_plain = statement.terms().len() == 1 && (open.len() == 1 || open.len() == statement.linear.terms.len());
    let is_solved = statement.is_equation() && matches!(open[..], [(_, weight)] if weight.abs() == Number::ONE);
    if !statement.is_linear() || open.is_empty() || is_plain || is_solved {
        return None;
    }
    let flips = statement.is_equation() && open[0].1.is_negative();
    let (mut left, mut right) = (Linear::default(), Linear::default());
    for (var, weight) in open {
        let side = if weight.is_positive() == flips { &mut right } else { &mut left };
        side.add(
            &weight.abs(),
            &if var == board.sum() { Linear::common_sum() } else { Linear::cell(CellId::new(var)) },
        );
    }
    match if flips { known } else { -known } {
        rest if rest.is_negative() && !right.is_constant() => left.constant = -rest,
        rest => right.constant = rest,
    }
    let relation = if let Source::Inequality(_, relation) = statement.source { relation } else { Relation::Equal };
    let [left, right] = [left, right].map(|side| board.puzzle.spell_linear(&side).replace('*', " × "));
    Some(format!("That leaves {left} {} {right}.", relation.sign()))
}
