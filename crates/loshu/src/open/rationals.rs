//! Any rational numbers: algebra is the whole solver.
//!
//! The equations and inequalities leave a convex region. If it is more than a point, each demand that two things
//! differ either fails on all of it or removes only a thin slice, so one solution proves that there are infinitely many.

use itertools::Itertools;

use super::branches::{branches, choices};
use super::verdicts::{Endless, Scope, is_plain, is_refuted, needs_bound, solutions_among, solved};
use crate::algebra::relaxation::{Inequality, inequalities, region};
use crate::algebra::simplex::Optimum;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::number::Number;
use crate::puzzle::{Goal, Linear, Puzzle, Relation, Values};
use crate::random::Random;

/// The most combinations of listed choices that are worked through.
const MOST_BRANCHES: usize = 20_000;

pub(super) fn scope(puzzle: &Puzzle, examples: usize, monitor: &dyn Monitor) -> Result<Scope> {
    if !puzzle.adds() || !is_plain(puzzle) || puzzle.goal == Goal::Consecutive {
        return Err(needs_bound("among all numbers only linear equations and inequalities are solved"));
    }
    let mut values = Vec::new();
    for branch in all_branches(puzzle)? {
        monitor.check()?;
        match solutions(branch, examples, monitor)? {
            (found, false) => values.extend(found.into_iter().flatten()),
            (examples, true) => {
                return Ok(Scope::Infinite(Endless { examples, form: solved(puzzle, monitor)?.general_form() }));
            }
        }
    }
    Ok(Scope::within(puzzle, Values::of(values).as_choices()))
}

/// The puzzles that list no choices, and together have the same solutions.
pub(super) fn all_branches(puzzle: &Puzzle) -> Result<impl Iterator<Item = Puzzle>> {
    let are_finite = choices(puzzle).all(|(_, values)| values.is_finite());
    branches(puzzle, MOST_BRANCHES)
        .filter(|_| are_finite)
        .ok_or_else(|| needs_bound("the givens and the sum leave too many choices to work through"))
}

/// For one of those.
pub(super) fn is_solvable(branch: &Puzzle, monitor: &dyn Monitor) -> Result<bool> {
    Ok(!solutions(branch.clone(), 1, monitor)?.0.is_empty())
}

/// Some solutions of a puzzle that lists no choices, and whether there are infinitely many.
fn solutions(puzzle: Puzzle, wanted: usize, monitor: &dyn Monitor) -> Result<(Vec<Vec<Number>>, bool)> {
    let Some((puzzle, inside)) = interior(puzzle, monitor)? else { return Ok((Vec::new(), false)) };
    let solved = solved(&puzzle, monitor)?;
    if is_refuted(&puzzle, &solved) {
        return Ok((Vec::new(), false));
    }
    let is_point = puzzle.cell_ids().all(|cell| solved.reduce(&Linear::cell(cell)).is_constant());
    let (mut random, cells) = (Random::new(0), puzzle.cells.len());
    // Small whole numbers first; then ever finer steps from a point that is well inside the region.
    let mut candidate = |attempt: usize| {
        let reach = (cells + 1) << (attempt / 40).min(30);
        let mut free = |own: &Number| match Number::whole(random.below(reach) + 1) {
            whole if attempt < 400 || inside.iter().all(Number::is_zero) => whole,
            whole => own + whole / Number::whole(reach).pow(2),
        };
        solved.complete(&inside.iter().map(&mut free).collect_vec())
    };
    let attempts = if is_point { 1 } else { 1200 + 4 * wanted };
    let wanted = wanted.max(if cells <= 36 { 40 } else { 1 });
    let mut found = solutions_among(&puzzle, (0..attempts).map(&mut candidate), wanted, monitor)?;
    found.sort_by_cached_key(|values| {
        let size: Number = values.iter().map(Number::abs).sum();
        (values.iter().any(|value| !value.is_whole()), values.iter().any(|value| !value.is_positive()), size)
    });
    if found.is_empty() && !is_point {
        return Err(needs_bound("no solution was found, though none of the rules seems to forbid one"));
    }
    Ok((found, !is_point))
}

/// The puzzle with each inequality that can only be tight made an equation, and a point where no other is.
fn interior(mut puzzle: Puzzle, monitor: &dyn Monitor) -> Result<Option<(Puzzle, Vec<Number>)>> {
    let (bounds, mut points) = (inequalities(&puzzle), Vec::new());
    if !bounds.is_empty() {
        let Some(mut region) = region(&puzzle, |bound| bound.linear, monitor)? else { return Ok(None) };
        points.push(region.point());
        for Inequality { linear: bound, is_strict } in bounds {
            match region.maximise(&bound)? {
                Optimum::At(most) if most.is_zero() && is_strict => return Ok(None),
                Optimum::At(most) if most.is_zero() => {
                    puzzle = puzzle.with_rule(bound, Relation::Equal, Linear::default())
                }
                Optimum::At(_) => points.push(region.point()),
                Optimum::Along(ray) => {
                    points.push(region.point().iter().zip(ray).map(|(at, step)| at + step).collect())
                }
            }
        }
    }
    let mean = |variable: usize| points.iter().map(|point| &point[variable] / Number::whole(points.len())).sum();
    let inside = (0..=puzzle.cells.len()).map(mean).collect();
    Ok(Some((puzzle, inside)))
}
