//! Reads a count off the formula for every sum, where the sum is stated and the top of the pool is out of its reach.
//!
//! No sample foretells what a formula costs. So it is tried, for a share of what the searches ask that it would replace.
//! The rows of a table all want the same formula, and their shares add up until it is found.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::workers::Workers;
use crate::algebra::simplex::Optimum;
use crate::algebra::{if_quick, relaxation};
use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::formula::{Effort, Mean, Series, System, progression};
use crate::limits::MAX_ROWS;
use crate::monitor::{Monitor, Stage};
use crate::number::Number;
use crate::puzzle::{Goal, Linear, Puzzle, Run, Values};
use crate::threads::lock;

/// On a pool wider than this, planning a search takes some milliseconds, and a formula gets as long before it begins.
const WIDE_POOL: i64 = 32;
const BEFORE_PLANNING: f64 = 1e7;
/// The share of a search's price that a formula may take first.
const SHARE_OF_PRICE: f64 = 0.5;
/// Less than this is not worth starting on.
const LEAST_TRIAL: f64 = 2e5;
/// For several sums up to this, it is quicker to expand the series than to find each term by itself.
const LONGEST_EXPANDED: usize = 200_000;

/// What is known of the formulas that the counts of one question could use.
#[derive(Default)]
pub(crate) struct Formulas(Mutex<HashMap<System, Attempt>>);

#[derive(Clone, Default)]
struct Attempt {
    /// The formula, or why there will be none.
    outcome: Option<Result<Arc<Series>>>,
    /// The steps that it may take by now, and those that were too few.
    credit: f64,
    too_few: f64,
}

/// A count that a formula would answer.
pub(crate) struct ByFormula {
    /// The puzzle with a pool that has no end, and any sum.
    open: Puzzle,
    sums: Vec<BigUint>,
    pool_size: Number,
}

impl ByFormula {
    /// The pool must be finite.
    pub fn new(puzzle: &Puzzle, monitor: &dyn Monitor) -> Result<Self> {
        let refuses = |why| Engine::Formula.refuses(why);
        let whole = |sum: Number| BigUint::try_from(sum.to_i128()?).ok();
        let sums = puzzle.sums().and_then(|sums| sums.list(MAX_ROWS)?.into_iter().dedup().map(whole).collect());
        let sums = sums.ok_or_else(|| refuses("it needs a stated sum that is whole and not negative"))?;
        let run = progression(&puzzle.pool).filter(|_| puzzle.repeats || puzzle.values_differ());
        let run = run.ok_or_else(|| refuses("it needs values that are evenly spaced"))?;
        let beyond = run.last.clone().expect("the pool is finite") + &run.step;
        let pool_size = (&beyond - &run.first) / &run.step;
        let open =
            Puzzle { pool: Values { runs: vec![Run { last: None, ..run }], ..Values::default() }, ..puzzle.clone() };
        System::admits(&open).map_err(as_refusal)?;
        if !stays_below(&open, &beyond, monitor)? {
            return Err(refuses("the sum leaves room for values above the pool"));
        }
        Ok(Self { open: Puzzle { goal: Goal::Equal(Values::any()), ..open }, sums, pool_size })
    }

    /// The steps that it may take before any search has been priced.
    pub fn before_planning(&self) -> f64 {
        if self.pool_size > WIDE_POOL.into() { BEFORE_PLANNING } else { 0.0 }
    }

    /// The steps that it may take in place of a search of so many nanoseconds.
    pub fn against(price: f64) -> f64 {
        SHARE_OF_PRICE * price
    }

    /// The count, if the formula is known or can be found with `steps` more than it has had.
    pub fn count(&self, formulas: &Formulas, steps: f64, workers: Workers) -> Result<BigUint> {
        let (Workers { threads, memory, monitor, .. }, mut known) = (workers, lock(&formulas.0));
        let system = System::of(&self.open, monitor).map_err(as_refusal)?;
        let attempt = known.entry(system.clone()).or_default();
        attempt.credit += steps;
        // Each trial begins afresh, so it waits until it can go twice as far.
        if attempt.outcome.is_none() && attempt.credit > LEAST_TRIAL.max(2.0 * attempt.too_few) {
            monitor.stage(Stage::Counting);
            let (effort, mut mean) = (Effort::new(attempt.credit as u64, threads, memory, monitor), Mean::default());
            let added = mean.add(&system, &Analysis::new(self.open.clone()), 1, &effort);
            match added.and_then(|()| mean.over(&1u32.into(), &effort)) {
                Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
                Err(_) if effort.is_spent() => attempt.too_few = attempt.credit,
                outcome => attempt.outcome = Some(outcome.map(Arc::new)),
            }
        }
        let series = attempt.outcome.clone().ok_or_else(|| Engine::Formula.refuses("a search is quicker"))?;
        let total = self.total(&*series.map_err(as_refusal)?, monitor)?;
        Ok(total.try_into().expect("no count is negative"))
    }

    fn total(&self, series: &Series, monitor: &dyn Monitor) -> Result<BigInt> {
        let last = self.sums.last().and_then(BigUint::to_usize);
        if let Some(last) = last.filter(|&last| self.sums.len() > 1 && last < LONGEST_EXPANDED) {
            let terms = series.terms(last + 1);
            return Ok(self.sums.iter().filter_map(BigUint::to_usize).map(|sum| &terms[sum]).sum());
        }
        self.sums.iter().map(|sum| monitor.check().map(|()| series.term(sum))).sum()
    }
}

/// Whether the equations and inequalities keep every cell below `bound`.
fn stays_below(puzzle: &Puzzle, bound: &Number, monitor: &dyn Monitor) -> Result<bool> {
    let test = || {
        let Some(mut region) = relaxation::region(puzzle, |own| own.linear, monitor)? else { return Ok(true) };
        for cell in puzzle.cell_ids() {
            if !matches!(region.maximise(&Linear::cell(cell))?, Optimum::At(most) if most < *bound) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    Ok(if_quick(test())? == Some(true))
}

fn as_refusal(error: Error) -> Error {
    if error.kind() == ErrorKind::Stopped { error } else { Engine::Formula.refuses(error.message()) }
}
