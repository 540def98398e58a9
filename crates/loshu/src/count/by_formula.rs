//! Reads a count off the formula for every sum, where the sum is stated and the top of the pool is out of its reach.
//!
//! No sample foretells what a formula costs. So it is tried, for a share of what the searches ask that it would replace.
//! The rows of a table by sum all want the same formula, and their shares add up until it is found.

use std::collections::VecDeque;
use std::sync::Mutex;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{CheckedSub, ToPrimitive};

use super::workers::Workers;
use crate::algebra::simplex::Optimum;
use crate::algebra::{if_quick, relaxation};
use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::formula::{Effort, Series, System, progression};
use crate::limits::MAX_ROWS;
use crate::monitor::{Monitor, Stage};
use crate::number::Number;
use crate::puzzle::{Goal, Linear, Puzzle, Relation, Run, Values};
use crate::threads::lock;

/// On a pool wider than this, planning a search takes some milliseconds. The first formula of a question gets as long
/// before that begins.
const WIDE_POOL: i64 = 32;
const BEFORE_PLANNING: f64 = 1e7;
/// The share of a search's price that a formula may take first.
const SHARE_OF_PRICE: f64 = 0.5;
/// Less than this is not worth starting on.
const LEAST_TRIAL: f64 = 2e6;
/// Enough formulas for the classes of a large group, and terms for some megabytes. The oldest are forgotten first.
const MOST_KEPT: usize = 256;
const MOST_KEPT_TERMS: usize = 200_000;
/// For several sums up to this, it is quicker to expand the series than to find each term by itself.
const LONGEST_EXPANDED: usize = 200_000;

/// What is known of the formulas that the counts of one question could use.
#[derive(Default)]
pub(crate) struct Formulas(Mutex<VecDeque<Attempt>>);

struct Attempt {
    /// The puzzle with a pool that has no end, and any sum.
    open: Puzzle,
    /// The least value beyond the pool.
    beyond: Number,
    /// The sums at which a cell may reach that, once they are needed.
    reach: Option<Reach>,
    /// The series of the sums less some shift, or why there will be none.
    outcome: Option<Result<(Series, usize)>>,
    /// The steps that it may take by now, and those that were too few.
    credit: f64,
    too_few: f64,
}

enum Reach {
    From(Number),
    /// Only some cells have been looked at.
    NoLaterThan(Number),
    Never,
}

/// A count that a formula may answer.
pub(crate) struct ByFormula {
    open: Puzzle,
    beyond: Number,
    /// Ascending.
    sums: Vec<BigUint>,
    is_wide: bool,
}

impl ByFormula {
    /// The pool must be finite.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        let refuses = |why| Engine::Formula.refuses(why);
        let whole = |sum: Number| BigUint::try_from(sum.to_i128()?).ok();
        let sums = puzzle.sums().and_then(|sums| sums.list(MAX_ROWS)?.into_iter().dedup().map(whole).collect());
        let sums = sums.ok_or_else(|| refuses("it needs a stated sum that is whole and not negative"))?;
        let run = progression(&puzzle.pool).filter(|_| puzzle.repeats || puzzle.values_differ());
        let run = run.ok_or_else(|| refuses("it needs values that are evenly spaced"))?;
        let beyond = run.last.clone().expect("the pool is finite") + &run.step;
        let is_wide = (&beyond - &run.first) / &run.step > WIDE_POOL.into();
        let pool = Values { runs: vec![Run { last: None, ..run }], ..Values::default() };
        let open = Puzzle { pool, goal: Goal::Equal(Values::any()), ..puzzle.clone() };
        System::admits(&open).map_err(as_refusal)?;
        Ok(Self { open, beyond, sums, is_wide })
    }

    /// The steps that it may take before any search has been priced.
    pub fn before_planning(&self, formulas: &Formulas) -> f64 {
        if self.is_wide && lock(&formulas.0).is_empty() { BEFORE_PLANNING } else { 0.0 }
    }

    /// The steps that it may take in place of a search of so many nanoseconds.
    pub fn against(price: f64) -> f64 {
        SHARE_OF_PRICE * price
    }

    /// The count, if the formula is known or can be found with `steps` more than it has had.
    pub fn count(&self, formulas: &Formulas, steps: f64, workers: Workers) -> Result<BigUint> {
        let mut known = lock(&formulas.0);
        let attempt = self.attempt_among(&mut known);
        attempt.credit += steps;
        // Each trial begins afresh, so it waits until it can go twice as far.
        let is_due = attempt.outcome.is_none() && attempt.credit > LEAST_TRIAL.max(2.0 * attempt.too_few);
        let highest = Number::whole(self.sums.last().cloned().unwrap_or_default());
        if (is_due || attempt.outcome.is_some()) && !attempt.fits(&highest, workers.monitor)? {
            return Err(Engine::Formula.refuses("the lines and the sum leave room for values above the pool"));
        }
        if is_due {
            attempt.try_to_find(workers)?;
        }
        match &attempt.outcome {
            Some(Ok((series, shift))) => self.total(series, *shift, workers.monitor),
            Some(Err(error)) => Err(as_refusal(error.clone())),
            None => Err(Engine::Formula.refuses("a search is quicker")),
        }
    }

    fn attempt_among<'a>(&self, known: &'a mut VecDeque<Attempt>) -> &'a mut Attempt {
        let place = known.iter().position(|own| own.beyond == self.beyond && own.open == self.open);
        let place = place.unwrap_or_else(|| {
            while known.len() >= MOST_KEPT || known.iter().map(Attempt::terms).sum::<usize>() > MOST_KEPT_TERMS {
                known.pop_front();
            }
            let (open, beyond) = (self.open.clone(), self.beyond.clone());
            known.push_back(Attempt { open, beyond, reach: None, outcome: None, credit: 0.0, too_few: 0.0 });
            known.len() - 1
        });
        &mut known[place]
    }

    fn total(&self, series: &Series, shift: usize, monitor: &dyn Monitor) -> Result<BigUint> {
        let exponents = self.sums.iter().filter_map(|sum| sum.checked_sub(&shift.into())).collect_vec();
        let total: BigInt = match exponents.last().and_then(BigUint::to_usize) {
            Some(last) if exponents.len() > 1 && last < LONGEST_EXPANDED => {
                let terms = series.terms(last + 1);
                exponents.iter().filter_map(BigUint::to_usize).map(|exponent| &terms[exponent]).sum()
            }
            _ => exponents.iter().map(|own| monitor.check().map(|()| series.term(own))).sum::<Result<_>>()?,
        };
        Ok(total.try_into().expect("no count is negative"))
    }
}

impl Attempt {
    fn terms(&self) -> usize {
        if let Some(Ok((series, _))) = &self.outcome { series.numerator.len() } else { 0 }
    }

    /// Whether the equations and inequalities keep every cell within the pool, for each sum up to `highest`.
    fn fits(&mut self, highest: &Number, monitor: &dyn Monitor) -> Result<bool> {
        let is_unsettled = match &self.reach {
            Some(Reach::NoLaterThan(bound)) => highest < bound,
            known => known.is_none(),
        };
        if is_unsettled {
            let mut least: Option<Number> = None;
            for cell in self.open.cell_ids() {
                let high = self.open.clone().with_rule(Linear::cell(cell), Relation::AtLeast, self.beyond.clone());
                least = least.into_iter().chain(least_sum(&high, monitor)?).min();
                // Most pools end well within reach, and one cell shows it.
                if let Some(bound) = least.take_if(|least| *least <= *highest) {
                    self.reach = Some(Reach::NoLaterThan(bound));
                    return Ok(false);
                }
            }
            self.reach = Some(least.map_or(Reach::Never, Reach::From));
        }
        Ok(!matches!(&self.reach, Some(Reach::From(least) | Reach::NoLaterThan(least)) if least <= highest))
    }

    fn try_to_find(&mut self, Workers { threads, memory, monitor, .. }: Workers) -> Result<()> {
        monitor.stage(Stage::Counting);
        let effort = Effort::new(self.credit as u64, threads, memory, monitor);
        let analysis = Analysis::new(self.open.clone());
        match System::of(&self.open, monitor).and_then(|system| system.shifted_series(&analysis, &effort)) {
            Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
            Err(_) if effort.is_spent() => self.too_few = self.credit,
            outcome => self.outcome = Some(outcome),
        }
        Ok(())
    }
}

/// A bound on the sum from below, unless there is no solution even in real numbers.
fn least_sum(puzzle: &Puzzle, monitor: &dyn Monitor) -> Result<Option<Number>> {
    let least = || {
        let Some(mut region) = relaxation::region(puzzle, |own| own.linear, monitor)? else { return Ok(None) };
        Ok(Some(match region.maximise(&Linear::common_sum().negated())? {
            Optimum::At(most) => -most,
            Optimum::Along(_) => Number::ZERO,
        }))
    };
    Ok(if_quick(least())?.unwrap_or(Some(Number::ZERO)))
}

fn as_refusal(error: Error) -> Error {
    Engine::Formula.refuses(error.message())
}
