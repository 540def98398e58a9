//! Plans a count for the `batch` engine in three stages, each dearer than the last: rough, pinned and refined.

use std::sync::Arc;

use itertools::Itertools;

use super::{Offer, Survey};
use crate::chance::Chance;
use crate::engines::batch::{self, Options, Planner};
use crate::engines::switches::uses;
use crate::engines::{Engine, Recipe, recipe};
use crate::error::Result;
use crate::model::{Model, Var};
use crate::symmetry::cases::Case;

/// The shares of a job's estimated time that may go into trying pins and into refining, and the most in nanoseconds.
const PINNING_SHARE: f64 = 0.15;
const REFINING_SHARE: f64 = 0.06;
const LONGEST: f64 = 3e8;
/// A narrower beam than this misses the good orders of irregular figures, by a factor of ten and more.
const WIDTH: usize = 6;

/// A case before the rest of its symmetry is broken, and the best that has been found for it.
#[derive(Clone)]
struct Plan {
    case: Case,
    order: Vec<Var>,
    offers: Vec<Offer>,
}

impl Plan {
    fn cost(&self) -> f64 {
        Offer::cost(&self.offers)
    }

    /// The plan with other options, which has to be priced anew.
    fn with(mut self, change: impl Fn(&Model, &[Var], &mut Options)) -> Self {
        for Offer { model, recipe, .. } in &mut self.offers {
            if let Recipe::Batch { order, options } = recipe {
                change(model, order, options);
            }
        }
        self
    }

    fn bounded(self) -> Self {
        self.with(|model, order, options| options.bounds = batch::bounds(model, order))
    }
}

pub(super) struct Plans<'s, 'a> {
    survey: &'s Survey<'a>,
    /// The plans for each half of the sums.
    halves: Vec<Vec<Plan>>,
    chance: Chance,
    /// About how many nanoseconds it takes to make and sample one rough plan.
    effort: f64,
    /// For each plan that has been given bounds, the share of its cost that was left.
    left_by_bounds: Vec<f64>,
}

fn total(plans: &[Plan]) -> f64 {
    plans.iter().map(Plan::cost).sum()
}

fn planner(model: &Model) -> Result<Planner> {
    Planner::new(model, &[]).ok_or_else(|| Engine::Batch.refuses(batch::TOO_INTRICATE))
}

impl<'s, 'a> Plans<'s, 'a> {
    pub fn rough(survey: &'s Survey<'a>) -> Result<Self> {
        batch::objection(survey.model).map_or(Ok(()), |why| Err(Engine::Batch.refuses(why)))?;
        let mut plans = Self {
            survey,
            halves: Vec::new(),
            chance: Chance::new(0),
            left_by_bounds: Vec::new(),
            effort: 1000.0 * survey.model.cells.pow(2) as f64,
        };
        plans.halves =
            survey.halves().iter().map(|case| plans.rough_plan(case).map(|plan| vec![plan])).try_collect()?;
        Ok(plans)
    }

    pub fn cost(&self) -> f64 {
        self.halves.iter().map(|plans| total(plans)).sum()
    }

    /// Tries pinning values, unless another engine's `rival` nanoseconds make that not worth the time.
    pub fn pinned(mut self, rival: f64) -> Result<Self> {
        for half in 0..self.halves.len() {
            let budget = |plans: &Self| (PINNING_SHARE * total(&plans.halves[half]).min(rival)).min(LONGEST);
            if budget(&self) < self.effort {
                continue;
            }
            for cases in self.survey.pinnings(&self.halves[half][0].case) {
                if cases.len() as f64 * self.effort < budget(&self)
                    && let Some(plans) = self.cheaper(&cases, total(&self.halves[half]))?
                {
                    self.halves[half] = plans;
                }
            }
        }
        Ok(self)
    }

    /// Rough plans for `cases`, if together they take less than `nanoseconds`.
    fn cheaper(&mut self, cases: &[Case], mut nanoseconds: f64) -> Result<Option<Vec<Plan>>> {
        let mut plans = Vec::new();
        for case in cases {
            let plan = self.rough_plan(case)?;
            nanoseconds -= plan.cost();
            if nanoseconds <= 0.0 {
                return Ok(None);
            }
            plans.push(plan);
        }
        Ok(Some(plans))
    }

    /// Tries other orders for each case, and looking ahead.
    pub fn refined(mut self) -> Result<Vec<Offer>> {
        let share = if uses("sampling") { REFINING_SHARE.min(LONGEST / self.cost()) } else { 0.0 };
        let plans = std::mem::take(&mut self.halves).into_iter().flatten();
        plans.map(|plan| Ok(self.refined_plan(share * plan.cost() / self.effort, plan)?.offers)).flatten_ok().collect()
    }

    /// The `budget` is in rough plans' worth. A sample takes about one for each 256 nodes a level.
    fn refined_plan(&mut self, mut budget: f64, plan: Plan) -> Result<Plan> {
        let size = (budget * 32.0).clamp(256.0, 8192.0) as usize;
        let trial = size as f64 / 256.0;
        let Some(model) = (budget > 3.0 * trial).then(|| self.survey.model_of(&plan.case)).transpose()?.flatten()
        else {
            return Ok(plan);
        };
        let (planner, mut tried) = (planner(&model)?, vec![plan.order.clone()]);
        let mut best = self.sampled(plan, size)?;
        while budget > 3.0 * trial {
            let order = match tried.len() {
                1 => planner.order(4 * WIDTH, None),
                _ => planner.order(WIDTH, Some(&mut self.chance)),
            };
            budget -= 0.5;
            if !tried.contains(&order) {
                let other = self.sampled(self.unpriced(&best.case, &model, &order)?.bounded(), 256)?;
                budget -= 1.5;
                // The least of many small samples is too low, so a challenger is sampled afresh.
                if other.cost() < 1.2 * best.cost() {
                    let other = self.sampled(other, size)?;
                    best = if other.cost() < best.cost() { other } else { best };
                    budget -= trial;
                }
            }
            tried.push(order);
        }
        for lookahead in [8, 64].into_iter().filter(|_| uses("lookahead")) {
            let other = best.clone().with(|_, _, options| options.lookahead = lookahead);
            let other = super::unless_refused(self.sampled(other, size))?;
            best = other.filter(|other| other.cost() < 0.9 * best.cost()).unwrap_or(best);
        }
        Ok(best)
    }

    fn rough_plan(&mut self, case: &Case) -> Result<Plan> {
        let Some(model) = self.survey.model_of(case)? else {
            return Ok(Plan { case: case.clone(), order: Vec::new(), offers: Vec::new() });
        };
        let plan = self.sampled(self.unpriced(case, &model, &planner(&model)?.order(WIDTH, None))?, 256)?;
        let cost = plan.cost();
        if !self.is_worth_bounds(cost) {
            return Ok(plan);
        }
        let plan = self.sampled(plan.bounded(), 256)?;
        self.left_by_bounds.push(plan.cost() / cost);
        Ok(plan)
    }

    /// Whether the saving that may be expected is more than the two rough plans' worth that it takes to find them.
    fn is_worth_bounds(&self, nanoseconds: f64) -> bool {
        // Samples are noisy, so the mean starts out as if two plans had been halved.
        let left = (1.0 + self.left_by_bounds.iter().sum::<f64>()) / (2 + self.left_by_bounds.len()) as f64;
        (1.0 - left).max(0.02) * nanoseconds > 2.0 * self.effort
    }

    fn unpriced(&self, case: &Case, model: &Model, order: &[Var]) -> Result<Plan> {
        let recipe = Recipe::Batch { order: order.to_vec(), options: Options::default() };
        let offers = self.survey.finish(case, model, order)?.into_iter();
        let offers = offers.map(|case| Offer::new(case, recipe.clone(), &[], 0.0)).collect();
        Ok(Plan { case: case.clone(), order: order.to_vec(), offers })
    }

    /// Prices a plan on `size` nodes a level.
    fn sampled(&mut self, mut plan: Plan, size: usize) -> Result<Plan> {
        for Offer { model, recipe, splits, nanoseconds, .. } in &mut plan.offers {
            self.survey.monitor.check()?;
            let Recipe::Batch { order, options } = recipe else { continue };
            let program = Arc::new(recipe::program(model, &[], order, options)?);
            *nanoseconds = batch::start(&program, &[]).probe(size, &mut self.chance).nanoseconds;
            let totals = model.sum.into_iter().chain((model.cells..model.domains.len()).rev());
            *splits = totals.chain(program.branches().iter().copied()).unique().collect();
        }
        Ok(plan)
    }
}
