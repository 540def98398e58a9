//! Tells what the pool of a puzzle comes to.

use super::verdicts::Scope;
use super::{integers, products, rationals};
use crate::algebra::simplex::Optimum;
use crate::algebra::{UsablePool, relaxation};
use crate::error::Result;
use crate::monitor::{Monitor, Stage};
use crate::number::Number;
use crate::puzzle::{Linear, Operation, Puzzle};
use crate::search::Search;

/// What the pool of a question's puzzle comes to, with up to `examples` solutions if it has no end.
pub(crate) fn scope(search: &Search, examples: usize) -> Result<Scope> {
    let puzzle = search.puzzle();
    if puzzle.pool.is_finite() {
        return Ok(Scope::Finite(search.analysis.clone()));
    }
    search.monitor.stage(Stage::Algebra);
    if *search.analysis.usable_pool(search.monitor)? == UsablePool::None {
        Ok(Scope::Empty)
    } else if puzzle.pool.any {
        rationals::scope(puzzle, examples, search.monitor)
    } else if puzzle.operation == Operation::Product {
        products::scope(search, examples)
    } else {
        integers::scope(search, examples)
    }
}

/// The bound that the equations and inequalities put on `objective` from above, if they put one.
pub(crate) fn ceiling(puzzle: &Puzzle, objective: &Linear, monitor: &dyn Monitor) -> Result<Option<Number>> {
    let Some(mut region) = relaxation::region(puzzle, |bound| bound.linear, monitor)? else { return Ok(None) };
    Ok(match region.maximise(objective)? {
        Optimum::At(most) => Some(most),
        Optimum::Along(_) => None,
    })
}
