//! Chooses the engine, the way to use symmetry and the plan for a count, by sampled cost.
//!
//! Planning effort scales with the job: each further idea is tried only if it costs a small share of the best
//! estimate so far. All sampling is seeded and all budgets count work, so every machine makes the same choice.

use std::sync::Arc;

use itertools::Itertools;

use super::batch::{self, Forms, Options, Planner, Program};
use super::general::{self, General, Network};
use super::{Engine, Recipe};
use crate::chance::Chance;
use crate::error::Result;
use crate::model::{Model, Var};
use crate::monitor::Monitor;
use crate::number::Number;
use crate::puzzle::Puzzle;
use crate::symmetry::cases::Case;
use crate::symmetry::{Chain, Complement, Structure};

/// The share of a job's estimated time that may go into looking for a better plan, and the most in nanoseconds.
const PLANNING_SHARE: f64 = 0.04;
const LONGEST_PLANNING: f64 = 3e8;

/// One case of a count, and how an engine would do it.
#[derive(Clone)]
pub(crate) struct Offer {
    pub case: Case,
    /// The model of the case.
    pub model: Model,
    pub recipe: Recipe,
    /// The variables by which the case is best divided into units, in order.
    pub splits: Vec<Var>,
    pub nanoseconds: f64,
}

fn cost(offers: &[Offer]) -> f64 {
    offers.iter().map(|offer| offer.nanoseconds).sum()
}

/// What is known about a puzzle before an engine is chosen.
pub(crate) struct Survey<'a> {
    model: &'a Model,
    structure: Structure<'a>,
    /// The symmetries that act freely: all of them where values differ, else none.
    group: Chain,
    complement: Option<Complement>,
    monitor: &'a dyn Monitor,
}

impl<'a> Survey<'a> {
    pub fn new(puzzle: &Puzzle, model: &'a Model, monitor: &'a dyn Monitor) -> Result<Self> {
        let structure = Structure::new(puzzle, monitor);
        let group = if model.values_differ { structure.chain()? } else { Chain::trivial(model.cells) };
        Ok(Self { model, structure, group, complement: Complement::of(puzzle).ok(), monitor })
    }

    pub fn choose(&self, engine: Option<Engine>) -> Result<(Engine, Vec<Offer>)> {
        let Some(engine) = engine else {
            return self.choose(Some(Engine::Batch)).or_else(|_| self.choose(Some(Engine::General)));
        };
        let offers = match engine {
            Engine::Naive => vec![self.naive()],
            Engine::Anneal => return Err(engine.refuses(super::FINDS_ONE)),
            Engine::General => self.halves().iter().map(|case| self.general(case)).flatten_ok().try_collect()?,
            Engine::Batch => {
                batch::objection(self.model).map_or(Ok(()), |why| Err(engine.refuses(why)))?;
                self.halves().iter().map(|case| self.batch(case)).flatten_ok().try_collect()?
            }
        };
        Ok((engine, offers))
    }

    fn halves(&self) -> Vec<Case> {
        Case::by_sum(self.model.cells, self.model.sum.is_some(), self.complement.as_ref())
    }

    fn model_of(&self, case: &Case) -> Result<Option<Model>> {
        Ok(general::tightened(case.model(self.model)?))
    }

    /// Breaks all the symmetry that is left in `case`, as early as can be along `order`.
    fn finish(&self, case: &Case, model: &Model, order: &[Var]) -> Result<Vec<(Case, Model)>> {
        let group = if self.group.generators.is_empty() {
            self.group.clone()
        } else {
            self.structure.chain_along(&case.pinned_cells(), order)?
        };
        let mut cases = vec![case.broken(&group)];
        if let Some(complement) =
            self.complement.as_ref().filter(|_| case.mirror.is_some() && model.domains.len() <= 128)
        {
            let forms = Forms::new(
                model,
                &order.iter().copied().filter(|&cell| model.domains[cell].only().is_none()).collect_vec(),
            );
            cases = cases.swap_remove(0).mirrored(complement, &group, |cells| forms.as_ref()?.known_at(cells));
        }
        cases.into_iter().map(|case| Ok(self.model_of(&case)?.map(|model| (case, model)))).flatten_ok().collect()
    }

    fn naive(&self) -> Offer {
        let (model, size) = (self.model.clone(), self.model.pool.size() as f64);
        let arrangements = (0..model.cells).map(|placed| if model.repeats { size } else { size - placed as f64 });
        let nanoseconds = arrangements.fold(50.0, |total, choices| (total * choices).min(1e30));
        Offer { case: Case::whole(), splits: (0..model.cells).collect(), model, recipe: Recipe::Naive, nanoseconds }
    }

    fn general(&self, case: &Case) -> Result<Vec<Offer>> {
        let Some(model) = self.model_of(case)? else { return Ok(Vec::new()) };
        let order = model
            .equations()
            .flat_map(|equation| equation.vars())
            .chain(0..model.cells)
            .filter(|&var| var < model.cells);
        let order = order.unique().collect_vec();
        let offer = |(case, model): (Case, Model)| {
            let (mut walk, mut chance) = (General::new(&Network::new(model.clone()), &[]), Chance::new(0));
            let nanoseconds =
                if model.cells > 64 { 1e18 } else { (0..8).map(|_| walk.probe(&mut chance).1).sum::<f64>() / 2.0 };
            Offer { case, model, recipe: Recipe::General, splits: order.clone(), nanoseconds }
        };
        Ok(self.finish(case, &model, &order)?.into_iter().map(offer).collect())
    }

    /// The ways to pin values in `case`: none, then one, then two.
    fn pinnings(&self, case: &Case) -> impl Iterator<Item = Vec<Case>> {
        let (model, case) = (self.model, case.clone());
        let values = model.pool.iter().take(64).map(|value| model.number(0, value)).collect_vec();
        let mut choices: Vec<(Vec<Number>, bool)> = Vec::new();
        if let ([lowest, .., highest], true) = (&values[..], model.whole_pool && !self.group.generators.is_empty()) {
            let has_middle = case.mirror.is_some() && values.len() % 2 == 1;
            choices.push((vec![if has_middle { &values[values.len() / 2] } else { lowest }.clone()], has_middle));
            choices.push((vec![lowest.clone(), highest.clone()], true));
        }
        choices.into_iter().map(move |(values, reversible)| case.pinned(&values, reversible, &self.group))
    }

    fn batch(&self, case: &Case) -> Result<Vec<Offer>> {
        let mut chance = Chance::new(0);
        let effort = 600.0 * (self.model.cells * self.model.cells) as f64;
        let mut best = vec![(case.clone(), self.batch_plan(case, 1, &mut chance)?)];
        let total = |plans: &[(Case, Vec<Offer>)]| plans.iter().map(|(_, offers)| cost(offers)).sum::<f64>();
        for cases in self.pinnings(case).take_while({
            let worthwhile = total(&best) > 10.0 * effort;
            move |_| worthwhile
        }) {
            if cases.len() as f64 * effort < (0.2 * total(&best)).min(LONGEST_PLANNING) {
                let plans: Vec<_> = cases
                    .into_iter()
                    .map(|case| self.batch_plan(&case, 1, &mut chance).map(|plan| (case, plan)))
                    .try_collect()?;
                if std::env::var("LOSHU_DEBUG").is_ok() {
                    eprintln!(
                        "pins {} cases: {:.1}ms vs {:.1}ms",
                        plans.len(),
                        total(&plans) / 1e6,
                        total(&best) / 1e6
                    );
                }
                best = if total(&plans) < total(&best) { plans } else { best };
            }
        }
        let share = PLANNING_SHARE.min(LONGEST_PLANNING / total(&best));
        for (case, offers) in &mut best {
            let (mut spent, mut width) = (0.0, 2);
            while spent + width as f64 * effort < share * cost(offers) {
                let other = self.batch_plan(case, width, &mut chance)?;
                *offers = if cost(&other) < cost(offers) { other } else { std::mem::take(offers) };
                (spent, width) = (spent + width as f64 * effort, if width == 8 { 2 } else { 2 * width });
            }
        }
        if std::env::var("LOSHU_DEBUG").is_ok() {
            eprintln!("final {:.1}ms", total(&best) / 1e6);
        }
        Ok(best.into_iter().flat_map(|(_, offers)| offers).collect())
    }

    /// Plans one case with a beam and a sample that grow with `width`.
    fn batch_plan(&self, case: &Case, width: usize, chance: &mut Chance) -> Result<Vec<Offer>> {
        self.monitor.check()?;
        let Some(model) = self.model_of(case)? else { return Ok(Vec::new()) };
        let refusal = || Engine::Batch.refuses(batch::TOO_INTRICATE);
        let order = Planner::new(&model, &[])
            .ok_or_else(refusal)?
            .order(width.max(2), Some(&mut *chance).filter(|_| width > 1));
        let options = Options { lookahead: std::env::var("LA").map_or(0, |v| v.parse().unwrap()), listing: false };
        let offer = |(case, model): (Case, Model)| {
            let program = Arc::new(Program::new(&model, &[], &order, options).ok_or_else(refusal)?);
            let nanoseconds = batch::start(&program, &[]).probe(128 * width, chance).nanoseconds;
            Ok(Offer {
                case,
                model,
                recipe: Recipe::Batch { order: order.clone(), options },
                splits: program.branches().to_vec(),
                nanoseconds,
            })
        };
        self.finish(case, &model, &order)?.into_iter().map(offer).collect()
    }
}
