//! Tells how to add and subtract equations. A combination of a well-known shape is told by that shape.

use itertools::Itertools;

use super::naming::{Naming, opening};
use super::phrases::{MOST_NAMED, adding_up};
use crate::algebra::Premise;
use crate::deduce::statement::Statement;
use crate::number::Number;
use crate::puzzle::{CellId, Linear, Puzzle};
use crate::report::words::{counted, listed, times};

/// A combination that adds up two or more lines, each once, and takes the pool away so many times.
fn lines_less_pool(statement: &Statement) -> Option<(Vec<usize>, Number)> {
    let (lines, pool) = match statement.terms() {
        [lines @ .., (Premise::WholePool, pool)] => (lines, -pool),
        lines => (lines, Number::ZERO),
    };
    let once = |term: &(Premise, Number)| match term {
        (Premise::Line(index), times) if *times == Number::ONE => Some(*index),
        _ => None,
    };
    Some((lines.iter().map(once).collect::<Option<Vec<_>>>().filter(|lines| lines.len() > 1)?, pool))
}

/// For the lines through one cell, less the pool: that cell, and how many lines there are.
pub(super) fn hub(puzzle: &Puzzle, statement: &Statement) -> Option<(CellId, usize)> {
    let ((lines, pool), cell) = (lines_less_pool(statement)?, statement.linear.cells().exactly_one().ok()?);
    let through = puzzle.lines.iter().positions(|line| line.cells.cells().contains(&cell));
    let is_hub = through.eq(lines.iter().copied()) && statement.linear.weight() == Number::whole(lines.len() - 1);
    (is_hub && pool == Number::ONE).then_some((cell, lines.len()))
}

/// For one line less another with the same total: that they are alike, and what they share.
fn comparison(naming: Naming, statement: &Statement) -> Option<String> {
    let [(Premise::Line(one), plus), (Premise::Line(other), minus)] = statement.terms() else { return None };
    let (first, second) = (&naming.puzzle.lines[*one], &naming.puzzle.lines[*other]);
    if !(plus + minus).is_zero() || first.total != second.total {
        return None;
    }
    let shared = first.cells.terms.iter().filter(|term| second.cells.terms.contains(term));
    let shared = naming.cells(shared.map(|term| term.0.index()));
    let shared = if shared.is_empty() { shared } else { format!(", and they share {shared}") };
    Some(format!("{} and {} make the same total{shared}.", opening(&naming.line(*one)), naming.line(*other)))
}

/// For all the lines, less the pool `often` times.
fn all_lines(naming: Naming, statement: &Statement, often: &Number, pool: &Number) -> String {
    let puzzle = naming.puzzle;
    let (lines, total) = (counted(puzzle.lines.len(), "line"), puzzle.spell(pool));
    if often.is_zero() {
        return format!("Add up all {lines}.");
    }
    let all = if *often == Number::ONE {
        total.clone()
    } else {
        format!("{often} × {total} = {}", puzzle.spell(&(often * pool)))
    };
    if statement.linear.terms.is_empty() {
        let each = counted(often, "line");
        return format!(
            "Every cell is on {each}, and all the values add up to {total}. So the {lines} add up to {all}."
        );
    }
    let extra = naming.symbols().spell_linear(&Linear { terms: statement.linear.terms.clone(), ..Linear::default() });
    let extra = if extra.starts_with('-') { format!("({extra})") } else { extra };
    format!(
        "All the values add up to {total}. Adding up the {lines} counts some cells more often than others, and gives {all} plus {extra}."
    )
}

/// For a few lines less the pool: which cells those lines miss, and which they count twice.
fn cover(naming: Naming, statement: &Statement, lines: &[usize]) -> Option<String> {
    let rest = &statement.linear.terms;
    if lines.len() > MOST_NAMED || rest.iter().any(|term| term.1.abs() != Number::ONE) {
        return None;
    }
    let with_weight = |weight| naming.cells(rest.iter().filter(|term| term.1 == weight).map(|term| term.0.index()));
    let what = match (with_weight(-Number::ONE).as_str(), with_weight(Number::ONE).as_str()) {
        ("", "") => "count every cell once".to_owned(),
        (missed, "") => format!("count every cell once, but miss {missed}"),
        ("", doubled) => format!("count {doubled} twice and every other cell once"),
        (missed, doubled) => format!("miss {missed}, and count {doubled} twice"),
    };
    let lines = listed(lines.iter().map(|&index| naming.line(index)), "and");
    Some(format!("Together, {lines} {what}."))
}

/// How to make the combination of `statement`, as an instruction.
pub(crate) fn recipe(naming: Naming, statement: &Statement) -> String {
    let puzzle = naming.puzzle;
    let pool: Number = puzzle.pool.list(puzzle.cells.len()).into_iter().flatten().sum();
    let total = puzzle.spell(&pool);
    if let Some((lines, often)) = lines_less_pool(statement) {
        if lines.len() == puzzle.lines.len() && !often.is_negative() {
            return all_lines(naming, statement, &often, &pool);
        }
        if let Some((cell, lines)) = hub(puzzle, statement) {
            let (cell, again) = (naming.cell(cell.index()), times(&Number::whole(lines - 1)));
            return format!(
                "The {lines} lines through {cell} pass through every other cell once, and all the values add up to {total}. So these lines add up to {total} plus {again}{cell}."
            );
        }
        if let Some(cover) = cover(naming, statement, &lines).filter(|_| often == Number::ONE) {
            return format!("{cover} All the values add up to {total}.");
        }
    }
    let multiples = statement.terms().iter().map(|(own, times)| (times, naming.premise(*own, &pool)));
    comparison(naming, statement).unwrap_or_else(|| adding_up(multiples))
}
