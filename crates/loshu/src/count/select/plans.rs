//! Plans a count for the `batch` engine: first as it stands, and then with values pinned, which is dearer to try.
//!
//! A long count then tries further orders. That gains nothing under a second, but a tenth on large stars, and up to half
//! of the time on irregular figures.

use std::sync::Arc;

use itertools::Itertools;

use super::cases::Cases;
use super::priced::PricedCase;
use crate::count::batch::{self, Plan, Planner, Program};
use crate::count::strategy::Strategy;
use crate::engine::Engine;
use crate::error::Result;
use crate::model::{Model, Var};
use crate::random::Random;
use crate::symmetry::cases::Case;

/// The share of a job's estimated time that may go into trying pins, and the most in nanoseconds.
const PINNING_SHARE: f64 = 0.1;
const LONGEST: f64 = 3e8;
/// Samples are noisy, and many small cases gain less from further orders, so pins must leave under this share.
const CLEAR_GAIN: f64 = 0.85;
/// A narrower beam than this misses the good orders of irregular figures, by a factor of ten and more.
const WIDTH: usize = 6;
/// The first further order comes from a wider beam, and the rest from blurred ones.
const WIDE_BEAM: usize = 4 * WIDTH;
/// The nodes a level in the sample that prices a plan.
const SAMPLE: usize = 256;
/// The share that may go into further orders.
const REORDERING_SHARE: f64 = 0.06;
/// Orders are compared on larger samples, which each take an eighth of that budget, up to this many plans' worth.
const SAMPLES_A_BUDGET: f64 = 8.0;
const LARGEST_SAMPLE: f64 = 32.0;
/// In plans' worth: finding an order, and giving it bounds and a small sample. An eager selector has the last budget.
const COST_OF_ORDER: f64 = 0.5;
const COST_OF_CHALLENGE: f64 = 1.5;
const EAGER_BUDGET: f64 = 8.0;
/// An order gets the large sample if its small one is below this many times the best.
const NEAR_MISS: f64 = 1.2;
/// The nanoseconds that a plan takes to make and sample, for each pair of a cell and a value.
const EFFORT_A_PAIR: f64 = 1e3;
/// More values than this take two lanes each, and so many times that effort.
const MOST_IN_A_LANE: f64 = 64.0;
const EFFORT_IN_TWO_LANES: f64 = 8.0;
/// What an eager selector takes that to be.
const NO_EFFORT: f64 = 1e-9;
/// In plans' worth, finding bounds; and the least share of a price that they are expected to save.
const COST_OF_BOUNDS: f64 = 2.0;
const LEAST_SAVING: f64 = 0.02;

/// A case before the rest of its symmetry is broken, an order of its cells, and the cases that it comes to along that.
struct Planned {
    case: Case,
    order: Vec<Var>,
    cases: Vec<PricedCase>,
}

fn cost(planned: &[Planned]) -> f64 {
    planned.iter().map(|own| PricedCase::cost(&own.cases)).sum()
}

pub(super) struct Plans<'s, 'a> {
    work: &'s Cases<'a>,
    is_eager: bool,
    /// One for each half of the sums.
    halves: Vec<Planned>,
    random: Random,
    /// About how many nanoseconds it takes to make and sample one plan.
    effort: f64,
    /// For each plan that has been given bounds, the share of its cost that was left.
    left_by_bounds: Vec<f64>,
}

fn effort(model: &Model) -> f64 {
    let (cells, values) = (model.cells as f64, model.pool.size() as f64);
    EFFORT_A_PAIR * cells * values.max(cells) * if values > MOST_IN_A_LANE { EFFORT_IN_TWO_LANES } else { 1.0 }
}

impl<'s, 'a> Plans<'s, 'a> {
    pub fn unpinned(work: &'s Cases<'a>, is_eager: bool) -> Result<Self> {
        Engine::Batch.gate(batch::refusal(work.model))?;
        let (effort, random) = (if is_eager { NO_EFFORT } else { effort(work.model) }, Random::new(0));
        let mut plans = Self { work, is_eager, halves: Vec::new(), random, effort, left_by_bounds: Vec::new() };
        plans.halves = work.halves().into_iter().map(|half| plans.planned(half)).try_collect()?;
        Ok(plans)
    }

    pub fn cost(&self) -> f64 {
        cost(&self.halves)
    }

    /// The cases, with values pinned and further orders where those pay. Another engine's `rival` nanoseconds may make
    /// them not worth trying.
    pub fn pinned(mut self, rival: f64) -> Result<Vec<PricedCase>> {
        let budget = |best: &[Planned]| (PINNING_SHARE * cost(best).min(rival)).min(LONGEST);
        let mut all = Vec::new();
        for half in std::mem::take(&mut self.halves) {
            let mut best = vec![half];
            if budget(&best) >= self.effort {
                for cases in self.work.pinnings(&best[0].case) {
                    if cases.len() as f64 * self.effort < budget(&best) {
                        let to_beat = if self.is_eager { f64::MAX } else { CLEAR_GAIN * cost(&best) };
                        best = self.cheaper(cases, to_beat)?.unwrap_or(best);
                    }
                }
            }
            all.extend(best);
        }
        let share = (REORDERING_SHARE * cost(&all).min(rival)).min(LONGEST) / cost(&all);
        all.into_iter().map(|planned| self.reordered(planned, share)).flatten_ok().collect()
    }

    /// Plans `cases`, if together they take less than `nanoseconds`.
    fn cheaper(&mut self, cases: Vec<Case>, nanoseconds: f64) -> Result<Option<Vec<Planned>>> {
        let mut all = Vec::new();
        for case in cases {
            all.push(self.planned(case)?);
            if cost(&all) >= nanoseconds {
                return Ok(None);
            }
        }
        Ok(Some(all))
    }

    /// Orders the cells of `case`, breaks the rest of its symmetry along that order, and adds bounds if they may pay.
    fn planned(&mut self, case: Case) -> Result<Planned> {
        let Some(model) = self.work.model_of(&case)? else {
            return Ok(Planned { case, order: Vec::new(), cases: Vec::new() });
        };
        let order = Planner::new(&model, &[])?.order(WIDTH);
        let (mut cases, mut programs) = (Vec::new(), Vec::new());
        for finished in self.work.finish(&case, &model, &order)? {
            let (priced, program) =
                self.sampled(finished, Plan { order: order.clone(), bounds: Vec::new() }, SAMPLE)?;
            cases.push(priced);
            programs.push(program);
        }
        let cost = PricedCase::cost(&cases);
        if !self.is_worth_bounds(cost) {
            return Ok(Planned { case, order, cases });
        }
        let mut bounded = Vec::new();
        for (PricedCase { case, model, .. }, program) in cases.into_iter().zip(programs) {
            bounded.push(self.bounded((case, model), &order, &program)?);
        }
        self.left_by_bounds.push(PricedCase::cost(&bounded) / cost);
        Ok(Planned { case, order, cases: bounded })
    }

    /// The cheapest of as many orders as a `share` of the case's own time pays for.
    fn reordered(&mut self, Planned { case, order, cases }: Planned, share: f64) -> Result<Vec<PricedCase>> {
        let mut budget = if self.is_eager { EAGER_BUDGET } else { share * PricedCase::cost(&cases) / self.effort };
        let large = (budget / SAMPLES_A_BUDGET).clamp(1.0, LARGEST_SAMPLE);
        let (size, reserve) = ((large * SAMPLE as f64) as usize, large + COST_OF_ORDER + COST_OF_CHALLENGE);
        let model = if budget > reserve { self.work.model_of(&case)? } else { None };
        let Some(model) = model else { return Ok(cases) };
        let planner = Planner::new(&model, &[])?;
        let (mut best, mut tried) = (self.resampled(cases, size)?, vec![order]);
        while budget > reserve {
            let order = match tried.len() {
                1 => planner.order(WIDE_BEAM),
                _ => planner.blurred_order(WIDTH, &mut || 1.0 + self.random.fraction()),
            };
            budget -= COST_OF_ORDER;
            if !tried.contains(&order) {
                let other = self.along(&case, &model, &order)?;
                budget -= COST_OF_CHALLENGE;
                // The least of many small samples is too low, so a challenger is sampled afresh.
                if self.is_eager || PricedCase::cost(&other) < NEAR_MISS * PricedCase::cost(&best) {
                    let other = self.resampled(other, size)?;
                    if self.is_eager || PricedCase::cost(&other) < PricedCase::cost(&best) {
                        best = other;
                    }
                    budget -= large;
                }
            }
            tried.push(order);
        }
        Ok(best)
    }

    /// The cases that `case` comes to along `order`, with bounds.
    fn along(&mut self, case: &Case, model: &Model, order: &[Var]) -> Result<Vec<PricedCase>> {
        let mut cases = Vec::new();
        for (case, model) in self.work.finish(case, model, order)? {
            let program = Program::counting(&model, &[], &Plan { order: order.to_vec(), bounds: Vec::new() })?;
            cases.push(self.bounded((case, model), order, &program)?);
        }
        Ok(cases)
    }

    /// Prices a case with the bounds that pay in `program`, which has none yet.
    fn bounded(&mut self, (case, model): (Case, Model), order: &[Var], program: &Program) -> Result<PricedCase> {
        let plan = Plan { order: order.to_vec(), bounds: batch::bounds_for(&model, program) };
        Ok(self.sampled((case, model), plan, SAMPLE)?.0)
    }

    fn resampled(&mut self, cases: Vec<PricedCase>, size: usize) -> Result<Vec<PricedCase>> {
        let again = |PricedCase { case, model, strategy, .. }| {
            let Strategy::Batch(plan) = strategy else { unreachable!("only `batch` is planned") };
            Ok(self.sampled((case, model), plan, size)?.0)
        };
        cases.into_iter().map(again).collect()
    }

    /// Whether the saving that may be expected is more than it takes to find them.
    fn is_worth_bounds(&self, nanoseconds: f64) -> bool {
        // Samples are noisy, so the mean starts out as if two plans had been halved.
        let left = (1.0 + self.left_by_bounds.iter().sum::<f64>()) / (2 + self.left_by_bounds.len()) as f64;
        (1.0 - left).max(LEAST_SAVING) * nanoseconds > COST_OF_BOUNDS * self.effort
    }

    fn sampled(&mut self, (case, model): (Case, Model), plan: Plan, size: usize) -> Result<(PricedCase, Arc<Program>)> {
        self.work.monitor.check()?;
        let program = Program::counting(&model, &[], &plan)?;
        let probe = batch::start(&program, &[]).probe(size, &mut self.random);
        let priced = PricedCase::new((case, model), Strategy::Batch(plan), program.branches(), probe.nanoseconds);
        Ok((PricedCase { solutions: probe.solutions, ..priced }, program))
    }
}
