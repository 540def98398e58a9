//! A pool such as `1..`, or `primes`, with lines that do not multiply.
//!
//! Linear programming either bounds every cell or gives a direction in which the cells can grow with all equations
//! and inequalities kept. One solution far enough along it proves infinitely many: beyond the finite parts of the
//! pool, each further step keeps the cells in their runs, and two things that differ once coincide at most once.

use itertools::Itertools;

use super::verdicts::{Scope, is_plain, is_refuted, needs_bound, sets, solved};
use crate::algebra::relaxation::region;
use crate::algebra::simplex::{Optimum, Region};
use crate::algebra::usable::lattice::Lattice;
use crate::algebra::{self, Solved, Unfinished};
use crate::error::{ErrorKind, Result};
use crate::find::Finding;
use crate::find::first::first;
use crate::list::some::some;
use crate::number::Number;
use crate::puzzle::{Linear, Puzzle, Values, verify};
use crate::search::Search;
use crate::walk::Work;

const ROUNDS: usize = 8;
/// How often the cap is doubled for the sake of more examples.
const WIDENINGS: usize = 4;
/// The work for each cap on the pool: some tenths of a second.
const WORK_PER_ROUND: Work = 60_000_000;

pub(super) fn scope(search: &Search, examples: usize) -> Result<Scope> {
    match derived_scope(search, examples) {
        // A figure that is too large for the algebra can still be solved.
        Err(error) if error == Unfinished::TooLong.into() => undecided(search, examples),
        scope => scope,
    }
}

fn derived_scope(search: &Search, examples: usize) -> Result<Scope> {
    let puzzle = search.puzzle();
    let solved = solved(puzzle, search.monitor)?;
    if is_refuted(puzzle, &solved) || breaks_divisibility(puzzle, &solved) {
        return Ok(Scope::Empty);
    }
    let Some(mut region) = region(puzzle, |bound| bound.linear, search.monitor)? else { return Ok(Scope::Empty) };
    let ray = match extent(puzzle, &mut region)? {
        Optimum::At(most) => return capped(puzzle, &most),
        Optimum::Along(ray) => ray,
    };
    if !(puzzle.adds() && is_plain(puzzle) && sets(puzzle).all(Values::is_periodic)) {
        return undecided(search, examples);
    }
    let (start, _) = small_solution(search)?;
    if !goes_on(puzzle, &start, &ray) {
        return undecided(search, examples);
    }
    let stride = stride(puzzle, &ray);
    let further = |times: Number| along(&start, &stride, &times);
    Scope::infinite(puzzle, further, examples, solved.general_form(), search.monitor)
}

/// The least multiple of `ray` that moves every cell and total by whole periods of its sets.
fn stride(puzzle: &Puzzle, ray: &[Number]) -> Vec<Number> {
    let totals = puzzle.common_lines().map(|line| line.evaluate(ray, &Number::ZERO)).collect_vec();
    let unit = periodicity(puzzle).0 / Number::common_step(ray.iter().chain(&totals));
    ray.iter().map(|step| step * &unit).collect()
}

fn along(start: &[Number], stride: &[Number], times: &Number) -> Vec<Number> {
    start.iter().zip(stride).map(|(value, step)| value + step * times).collect()
}

/// Whether the solutions go on without end from the solution `start` along `ray`. The puzzle must be plain, and its
/// sets periodic.
pub(super) fn goes_on(puzzle: &Puzzle, start: &[Number], ray: &[Number]) -> bool {
    let beyond = periodicity(puzzle).1 + start.iter().map(Number::abs).sum::<Number>();
    let far = beyond.ceil() * Number::whole(2 * start.len() + 4);
    verify::accepts(puzzle, &along(start, &stride(puzzle, ray), &far))
}

/// How far from zero any cell can be, or a direction in which some grow without end. Where the pool has a lowest value,
/// only how high they can be.
pub(super) fn extent(puzzle: &Puzzle, region: &mut Region) -> Result<Optimum> {
    let signs = if puzzle.pool.lowest().is_some() { &[1][..] } else { &[1, -1] };
    let mut most = None;
    for (cell, &sign) in puzzle.cell_ids().cartesian_product(signs) {
        match region.maximise(&Linear::cell(cell).times(&sign.into()))? {
            Optimum::At(own) => most = most.max(Some(own)),
            ray => return Ok(ray),
        }
    }
    Ok(Optimum::At(most.expect("a puzzle has a cell")))
}

/// The same puzzle with only the values of its pool up to `most`, and down to its negative if they have no other end.
pub(super) fn capped(puzzle: &Puzzle, most: &Number) -> Result<Scope> {
    Ok(Scope::within(puzzle, puzzle.pool.between(puzzle.pool.lowest().unwrap_or(&-most), most)?))
}

/// Up to `examples` solutions, for a puzzle that can be neither bounded nor proved infinite.
pub(super) fn undecided(search: &Search, examples: usize) -> Result<Scope> {
    let (smallest, mut most) = small_solution(search)?;
    let mut found = vec![smallest];
    for _ in 0..WIDENINGS {
        let Scope::Finite(finite) = capped(search.puzzle(), &most)? else { break };
        if found.len() >= examples {
            break;
        }
        found.clear();
        let mut keep = |solution: crate::solution::Solution| {
            found.push(solution.values);
            true
        };
        match some(&search.about_analysed(finite, search.monitor).up_to(search.options.up_to), examples, &mut keep) {
            Err(error) if error.kind() == ErrorKind::Stopped && !found.is_empty() => break,
            outcome => _ = outcome?,
        }
        most = most * Number::from(2);
    }
    Ok(Scope::Undecided(found))
}

/// A whole multiple of every step that the puzzle names, and a size past which its sets only repeat themselves.
pub(super) fn periodicity(puzzle: &Puzzle) -> (Number, Number) {
    let steps = sets(puzzle).flat_map(|set| &set.runs).filter(|run| run.last.is_none());
    let named = sets(puzzle).flat_map(|set| &set.endless).filter_map(|set| set.sequence.step());
    let steps = steps.map(|run| run.step.clone()).chain(named);
    let period = steps.fold(Number::ONE, |period, step| &period * &step / period.gcd(&step));
    (period, sets(puzzle).flat_map(Values::written).map(Number::abs).max().unwrap_or_default())
}

/// Whether some equation cannot hold for cells that are the pool's lowest value plus whole steps.
fn breaks_divisibility(puzzle: &Puzzle, solved: &Solved) -> bool {
    let values = Lattice::of_pool(&puzzle.pool);
    let stated = algebra::equations(puzzle).into_iter().map(|(_, equation)| equation);
    let mut of_cells = stated.chain(solved.equations().cloned()).filter(|equation| equation.sum.is_zero());
    of_cells.any(|equation| !values.total(&equation).contains(&Number::ZERO))
}

/// Looks for a solution under ever higher caps, and gives it with its cap.
pub(super) fn small_solution(search: &Search) -> Result<(Vec<Number>, Number)> {
    let puzzle = search.puzzle();
    let step = puzzle.pool.runs.iter().map(|run| run.step.clone()).max().unwrap_or(Number::ONE);
    let constants =
        puzzle.rules.iter().filter_map(|rule| Some(rule.against_zero()?.0.constant.abs())).max().unwrap_or_default();
    let mut most = (periodicity(puzzle).1.max(constants)).max(&step * Number::whole(puzzle.cells.len()))
        + step * Number::whole(puzzle.cells.len() / 8);
    for round in 0..ROUNDS {
        search.monitor.check()?;
        if let Scope::Finite(capped) = capped(puzzle, &most)?
            && let Finding::Found(witness) =
                first(&search.about_analysed(capped, search.monitor).engine(None), Some(WORK_PER_ROUND))?
        {
            return Ok((witness.solution.values, most));
        }
        most = most * Number::whole(round + 2);
    }
    Err(needs_bound("neither a solution nor a bound on the cells could be found"))
}
