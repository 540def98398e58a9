//! Plans a count for the `batch` engine in three stages, each dearer than the last: rough, pinned and refined.

use std::sync::Arc;

use itertools::Itertools;

use super::{Offer, Survey};
use crate::chance::Chance;
use crate::engines::batch::{self, Options, Planner, Program};
use crate::engines::switches::uses;
use crate::engines::{Engine, Recipe};
use crate::error::Result;
use crate::model::Var;
use crate::symmetry::cases::Case;

/// The shares of a job's estimated time that may go into trying pins and into refining, and the most in nanoseconds.
const PINNING_SHARE: f64 = 0.15;
const REFINING_SHARE: f64 = 0.06;
const LONGEST: f64 = 3e8;

/// A case before the rest of its symmetry is broken, and the best that has been found for it.
struct Plan {
    case: Case,
    order: Vec<Var>,
    offers: Vec<Offer>,
}

pub(super) struct Plans<'s, 'a> {
    survey: &'s Survey<'a>,
    /// The plans for each half of the sums.
    halves: Vec<Vec<Plan>>,
    chance: Chance,
    /// About how many nanoseconds it takes to make and sample one rough plan.
    effort: f64,
}

fn total(plans: &[Plan]) -> f64 {
    plans.iter().map(|plan| Offer::cost(&plan.offers)).sum()
}

impl<'s, 'a> Plans<'s, 'a> {
    pub fn rough(survey: &'s Survey<'a>) -> Result<Self> {
        batch::objection(survey.model).map_or(Ok(()), |why| Err(Engine::Batch.refuses(why)))?;
        let mut plans = Self {
            survey,
            halves: Vec::new(),
            chance: Chance::new(0),
            effort: 800.0 * survey.model.cells.pow(2) as f64,
        };
        plans.halves =
            survey.halves().iter().map(|case| plans.plan(case, 2, false).map(|plan| vec![plan])).try_collect()?;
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
                if cases.len() as f64 * self.effort < budget(&self) {
                    let plans: Vec<_> = cases.iter().map(|case| self.plan(case, 2, false)).try_collect()?;
                    if total(&plans) < total(&self.halves[half]) {
                        self.halves[half] = plans;
                    }
                }
            }
        }
        Ok(self)
    }

    /// Tries other orders for each case, and looking ahead.
    pub fn refined(mut self) -> Result<Vec<Offer>> {
        let share = if uses("sampling") { REFINING_SHARE.min(LONGEST / self.cost()) } else { 0.0 };
        let mut offers = Vec::new();
        for mut plan in std::mem::take(&mut self.halves).into_iter().flatten() {
            // In rough plans' worth. A sample takes about one for each 256 nodes a level.
            let mut budget = share * Offer::cost(&plan.offers) / self.effort;
            let size = (budget * 32.0).clamp(256.0, 8192.0) as usize;
            let trial = size as f64 / 256.0;
            if budget > 3.0 * trial {
                plan = self.sampled(&plan.case, plan.order, Options::default(), size)?;
                let mut tried = vec![plan.order.clone()];
                while budget > 3.0 * trial {
                    let other = self.plan(&plan.case, if tried.len() == 1 { 12 } else { 4 }, tried.len() > 1)?;
                    budget -= 2.0;
                    // The least of many small samples is too low, so a challenger is sampled afresh.
                    if Offer::cost(&other.offers) < 1.2 * Offer::cost(&plan.offers) && !tried.contains(&other.order) {
                        let other = self.sampled(&plan.case, other.order.clone(), Options::default(), size)?;
                        plan = if Offer::cost(&other.offers) < Offer::cost(&plan.offers) { other } else { plan };
                        budget -= trial;
                    }
                    tried.push(other.order);
                }
                for lookahead in [8, 64].into_iter().filter(|_| uses("lookahead")) {
                    let other = super::unless_refused(self.sampled(
                        &plan.case,
                        plan.order.clone(),
                        Options { lookahead, listing: false },
                        size,
                    ))?;
                    plan = other
                        .filter(|other| Offer::cost(&other.offers) < 0.9 * Offer::cost(&plan.offers))
                        .unwrap_or(plan);
                }
            }
            offers.extend(plan.offers);
        }
        Ok(offers)
    }

    fn plan(&mut self, case: &Case, width: usize, blurred: bool) -> Result<Plan> {
        let Some(model) = self.survey.model_of(case)? else {
            return Ok(Plan { case: case.clone(), order: Vec::new(), offers: Vec::new() });
        };
        let planner = Planner::new(&model, &[]).ok_or_else(|| Engine::Batch.refuses(batch::TOO_INTRICATE))?;
        let order = planner.order(width, blurred.then_some(&mut self.chance));
        self.sampled(case, order, Options::default(), 256)
    }

    fn sampled(&mut self, case: &Case, order: Vec<Var>, options: Options, size: usize) -> Result<Plan> {
        let mut offers = Vec::new();
        for case in
            self.survey.model_of(case)?.map_or(Ok(Vec::new()), |model| self.survey.finish(case, &model, &order))?
        {
            let program = Program::new(&case.1, &[], &order, options)
                .ok_or_else(|| Engine::Batch.refuses(batch::TOO_INTRICATE))?;
            let program = Arc::new(program);
            let nanoseconds = batch::start(&program, &[]).probe(size, &mut self.chance).nanoseconds;
            let splits =
                (case.1.cells..case.1.domains.len()).rev().chain(program.branches().iter().copied()).collect_vec();
            offers.push(Offer::new(case, Recipe::Batch { order: order.clone(), options }, &splits, nanoseconds));
        }
        Ok(Plan { case: case.clone(), order, offers })
    }
}
