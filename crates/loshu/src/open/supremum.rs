//! How great a linear objective can get among infinitely many solutions.
//!
//! Each combination of listed choices is a linear program of its own. Taken together they would also allow what lies
//! between the choices, and promise a value that no solution comes near.

use super::branches::branches;
use super::{integers, rationals};
use crate::algebra::relaxation::{Inequality, region};
use crate::algebra::simplex::Optimum;
use crate::algebra::usable::lattice::Lattice;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::number::Number;
use crate::puzzle::{Linear, Puzzle};

/// With more combinations than this, a pool of separate values makes do with one bound for them all.
const MOST_BRANCHES: usize = 1_000;

pub(crate) enum Supremum {
    /// No solution is greater. Among all numbers, solutions reach it or come ever closer to it.
    At(Number),
    /// Whatever the solution, there is a greater one.
    Infinite,
    Unknown,
}

/// For a puzzle whose lines add, and which is proved to have infinitely many solutions, such as `example`.
pub(crate) fn supremum(
    puzzle: &Puzzle,
    objective: &Linear,
    example: &[Number],
    monitor: &dyn Monitor,
) -> Result<Supremum> {
    let branches: Box<dyn Iterator<Item = Puzzle>> = if puzzle.pool.any {
        Box::new(rationals::all_branches(puzzle)?)
    } else if let Some(branches) = branches(puzzle, MOST_BRANCHES) {
        Box::new(branches)
    } else {
        Box::new(std::iter::once(puzzle.clone()))
    };
    let mut greatest = None;
    for branch in branches {
        monitor.check()?;
        if puzzle.pool.any && !rationals::is_solvable(&branch, monitor)? {
            continue;
        }
        let Some(mut region) = region(&branch, |bound| tightened(&branch, bound), monitor)? else { continue };
        match region.maximise(objective)? {
            Optimum::At(most) => greatest = greatest.max(Some(most)),
            Optimum::Along(ray) if puzzle.pool.any || integers::goes_on(puzzle, example, &ray) => {
                return Ok(Supremum::Infinite);
            }
            Optimum::Along(_) => return Ok(Supremum::Unknown),
        }
    }
    let most = greatest.expect("the example is in some branch");
    Ok(Supremum::At(values_of(puzzle, objective).map_or(most.clone(), |values| values.rounded_down(&most, false))))
}

/// An expression that is at least zero, moved to the nearest value that the pool lets it have: with whole numbers,
/// `A < 10` comes to `A <= 9`.
fn tightened(puzzle: &Puzzle, Inequality { linear, is_strict }: Inequality) -> Linear {
    let Some(negatives) = values_of(puzzle, &linear.negated()) else { return linear };
    linear.minus(&Linear::constant(-negatives.rounded_down(&Number::ZERO, is_strict)))
}

/// Where the values of an expression lie, unless the pool is `any` or the expression a constant.
fn values_of(puzzle: &Puzzle, linear: &Linear) -> Option<Lattice> {
    let mut in_cells = Linear { sum: Number::ZERO, ..linear.clone() };
    if !linear.sum.is_zero() {
        in_cells.add(&linear.sum, puzzle.sum_definition()?.as_linear()?);
    }
    let values = (!puzzle.pool.any).then(|| Lattice::of_pool(&puzzle.pool).total(&in_cells.tidied()))?;
    values.step.is_positive().then_some(values)
}
