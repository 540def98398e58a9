//! Chooses the engine for a count, for a list, and for what a stored count has left.
//!
//! Planning effort scales with the job: each further engine is priced only if that costs a small share of the best
//! price so far.

use std::sync::Arc;

use itertools::Itertools;

use super::cases::Cases;
use super::plans::Plans;
use super::priced::PricedCase;
use crate::analysis::Analysis;
use crate::count::counter::{Counter, LineSets, Resources};
use crate::count::line_sets::{ByWalking, Undivided};
use crate::count::neighbours::Neighbours;
use crate::count::price::spelled;
use crate::count::race::FLOWING;
use crate::count::sets::Sets;
use crate::count::strategy::{Strategy, Walker};
use crate::count::{general, learning, merging, naive, parts};
use crate::engine::{Engine, FINDS_ONE, UNDIVIDED};
use crate::error::{ErrorKind, Result};
use crate::model::{Int, Model, Var};
use crate::monitor::{Monitor, Stage};
use crate::symmetry::Chain;
use crate::symmetry::cases::Case;
use crate::walk::{SLICE, Work};

/// For a job shorter than so many nanoseconds, pricing the engine would cost more than it could save.
const WORTH_TABLES: f64 = 1e7;
const WORTH_GENERAL: f64 = 3e8;
const WORTH_GENERAL_IN_A_LIST: f64 = 5e7;
/// With so few equations on so wide a pool, a table is priced first, since it may be done before a plan is made.
const MOST_LOOSE_EQUATIONS: usize = 2;
const LEAST_LOOSE_SPAN: Int = 32;
/// Pins and further orders have never cut a price by nearly this factor.
const MOST_GAIN_OF_PINS: f64 = 1e3;
/// A count of a month is likely to be cut short. An engine that visits solutions then has a lower bound to show.
const OUT_OF_REACH: f64 = 2.6e15;
/// A count of fewer nanoseconds than this gets no trial.
const WORTH_A_TRIAL: f64 = 2e8;
/// The work of a trial for each nanosecond of the other's price: about a twentieth of its time.
const WORK_A_NANOSECOND: f64 = 0.01;
/// The other engines are quick for their price even on hard puzzles, so against them a trial ends after some seconds.
const LONGEST_AGAINST_OTHERS: Work = 2_000 * SLICE;

#[derive(Clone, Copy)]
pub(crate) struct Selector<'a> {
    pub analysis: &'a Arc<Analysis>,
    /// The engine that the user asked for.
    pub forced: Option<Engine>,
    pub monitor: &'a dyn Monitor,
    /// Take every dear path, however short the job, so that tests reach them on puzzles small enough for brute force.
    pub is_eager: bool,
}

/// What the cases of a count are wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Count,
    /// A long count must be divided into many units, even where that makes it longer.
    Checkpoint,
    /// The solutions must be met one by one.
    Visit,
}

/// An engine with its cases.
pub(crate) struct Choice {
    pub engine: Engine,
    pub cases: Vec<PricedCase>,
}

impl Choice {
    pub fn cost(&self) -> f64 {
        PricedCase::cost(&self.cases)
    }

    /// The work that a [trial](crate::count::trial) of `learning` may take before this begins, if it is worth one.
    pub fn trial_budget(&self) -> Option<Work> {
        let has_many = |case: &PricedCase| case.solutions > FLOWING as f64 && !parts::takes(&case.model);
        let is_worth_it = self.cost() > WORTH_A_TRIAL
            && self.cases.iter().all(|case| learning::suits(&case.model) && !has_many(case));
        let most = if self.engine == Engine::General { Work::MAX } else { LONGEST_AGAINST_OTHERS };
        is_worth_it.then(|| most.min((self.cost() * WORK_A_NANOSECOND) as Work))
    }
}

impl<'a> Selector<'a> {
    pub fn new(analysis: &'a Arc<Analysis>, forced: Option<Engine>, monitor: &'a dyn Monitor) -> Self {
        Self { analysis, forced, monitor, is_eager: false }
    }

    pub fn count(&self, purpose: Purpose) -> Result<Choice> {
        self.choose(&Cases::new(self.analysis, self.monitor)?, purpose, f64::MAX)
    }

    /// Whether [`Self::visits`] may be asked.
    pub fn can_visit_cases(&self) -> bool {
        matches!(self.forced, None | Some(Engine::Batch | Engine::General))
    }

    /// The cases for an engine that visits the solutions which it counts, and the group that they stand for. `None` if
    /// that would take `limit` nanoseconds or more.
    pub fn visits(&self, limit: f64) -> Result<Option<(Choice, Chain)>> {
        if let Some(engine) = self.forced.filter(|_| !self.can_visit_cases()) {
            return Err(engine.refuses("only `batch` and `general` visit the cases of a count"));
        }
        let work = Cases::new(self.analysis, self.monitor)?;
        let choice = self.choose(&work, Purpose::Visit, limit);
        // `general` refuses only because of the limit.
        let choice = if self.forced == Some(Engine::Batch) { Some(choice?) } else { unless_refused(choice)? };
        Ok(choice.filter(|choice| choice.cost() < limit).map(|choice| (choice, work.group.clone())))
    }

    /// The engine that lists the solutions of `model`, which is the puzzle's own or a part of it.
    pub fn list(&self, model: &Model) -> Result<Walker> {
        if let Some(engine) = self.forced {
            return Walker::new(engine, model);
        }
        let plain = self.plain_list(model)?;
        Ok(if learning::suits(model) { Walker::Race(Box::new(plain), Arc::new(model.clone())) } else { plain })
    }

    fn plain_list(&self, model: &Model) -> Result<Walker> {
        if let Some(batch) = self.heard(Walker::new(Engine::Batch, model))? {
            let price = batch.sampled_nanoseconds();
            self.tell_price(Engine::Batch, price);
            let general = || unless_refused(general::nanoseconds(model, price / general::DOUBT, self.monitor));
            if price <= WORTH_GENERAL_IN_A_LIST || general()?.is_none() {
                self.monitor.note(&|| "`batch` lists".to_owned());
                return Ok(batch);
            }
        }
        self.monitor.note(&|| "`general` lists".to_owned());
        Walker::new(Engine::General, model)
    }

    /// Who counts a stored part, whose units fix the variables `first` and take one of the groups of `sets`. The strategy
    /// that was `advised` holds, unless the user names another engine or it cannot be followed.
    pub fn resume(
        &self,
        model: &Model,
        advised: Option<Strategy>,
        (first, sets): (&[Var], Option<LineSets>),
        resources: Resources,
    ) -> Result<(Strategy, Box<dyn Counter>)> {
        let ready = |strategy: Strategy| strategy.counter(model, first, resources).map(|counter| (strategy, counter));
        let (strategy, counter) = match (self.forced, advised) {
            (None, Some(advised)) => ready(advised).or_else(|_| ready(Strategy::General)),
            (None, None) => ready(Strategy::General),
            (Some(engine), Some(advised)) if advised.engine() == engine => ready(advised),
            (Some(engine), _) => ready(Strategy::new(engine, model, first, self.monitor)?),
        }?;
        let lister = Self { forced: self.forced.filter(|engine| !engine.only_counts()), ..*self };
        Ok(match sets {
            _ if counter.line_sets() == sets.as_ref() => (strategy, counter),
            Some(sets) => (strategy, Box::new(ByWalking(lister.list(model)?, sets))),
            None => (strategy, Box::new(Undivided(counter))),
        })
    }

    /// The same for a part that is divided by `neighbours`, which only `merging` can count.
    pub fn resume_by_neighbours(
        &self,
        advised: Option<Strategy>,
        model: &Model,
        neighbours: Neighbours,
    ) -> Result<Strategy> {
        if let Some(engine) = self.forced.filter(|engine| !matches!(engine, Engine::Sets | Engine::Merging)) {
            return Err(engine.refuses("its count was cut into units that only `merging` can count"));
        }
        let Some(Strategy::Merging(plan)) = advised else {
            return Err(Engine::Merging.refuses("it is no row or circle"));
        };
        plan.divided_by(neighbours, model, self.monitor).map(Strategy::Merging)
    }

    fn choose(&self, work: &Cases, purpose: Purpose, limit: f64) -> Result<Choice> {
        self.monitor.stage(Stage::Planning);
        let choice = match self.forced {
            Some(engine) => self.offer(engine, work, purpose, limit)?,
            None => self.cheapest(work, purpose, limit)?,
        };
        self.monitor.note(&|| self.described(&choice));
        Ok(choice)
    }

    /// An engine may refuse as soon as it shows that the count would take over `limit` nanoseconds.
    fn offer(&self, engine: Engine, work: &Cases, purpose: Purpose, limit: f64) -> Result<Choice> {
        let cases = match engine {
            Engine::Naive => vec![by_naive(work.model.clone())],
            Engine::General => by_general(work, limit)?,
            Engine::Learning => by_learning(work)?,
            Engine::Batch => Plans::unpinned(work, self.is_eager)?.pinned(limit)?,
            Engine::Sets => match by_sets(work) {
                Err(why) if self.forced.is_some() => unless_refused(by_merging(work, purpose, limit))?.ok_or(why)?,
                cases => cases?,
            },
            Engine::Merging => by_merging(work, purpose, limit)?,
            Engine::Anneal => return Err(engine.refuses(FINDS_ONE)),
            Engine::Formula => return Err(engine.refuses(UNDIVIDED)),
        };
        Ok(Choice { engine, cases })
    }

    /// Asks `batch`, `sets`, `merging` and `general` in turn. The last takes every model.
    fn cheapest(&self, work: &Cases, purpose: Purpose, limit: f64) -> Result<Choice> {
        let only_counts = purpose != Purpose::Visit;
        let is_loose = work.model.equations().count() <= MOST_LOOSE_EQUATIONS && work.model.span() > LEAST_LOOSE_SPAN;
        if only_counts && is_loose {
            let merging = unless_refused(self.offer(Engine::Merging, work, purpose, WORTH_TABLES))?;
            if let Some(merging) = merging.filter(|merging| merging.cost() < WORTH_TABLES) {
                return Ok(merging);
            }
        }
        let plans = self.heard(Plans::unpinned(work, self.is_eager))?;
        let unpinned = plans.as_ref().map(Plans::cost).inspect(|&price| self.tell_price(Engine::Batch, price));
        let mut offers = Vec::new();
        // Where `batch` refuses, a count that is short for `general` sets the price that tables must beat.
        // Its sample grows with the limit, so the shortest counts are looked for first.
        for short in [WORTH_TABLES, WORTH_GENERAL] {
            if plans.is_none() && only_counts && offers.is_empty() {
                offers.extend(unless_refused(self.offer(Engine::General, work, purpose, short))?);
            }
        }
        for engine in [Engine::Sets, Engine::Merging].into_iter().filter(|_| only_counts) {
            let best = offers.iter().map(Choice::cost).chain(unpinned).fold(OUT_OF_REACH, f64::min);
            if self.is_worth_pricing(engine, best, WORTH_TABLES) {
                offers.extend(self.rival(engine, work, purpose, best)?.filter(|offer| offer.cost() < best));
            }
        }
        // Pins are dear to try, so they wait for the rivals that can make them pointless.
        let rival = offers.iter().map(Choice::cost).fold(limit, f64::min);
        if let Some(plans) = plans.filter(|plans| offers.is_empty() || plans.cost() < MOST_GAIN_OF_PINS * rival) {
            offers.push(Choice { engine: Engine::Batch, cases: plans.pinned(rival)? });
        }
        let Some(best) = offers.into_iter().min_by(|a, b| a.cost().total_cmp(&b.cost())) else {
            return self.offer(Engine::General, work, purpose, limit);
        };
        if !self.is_worth_pricing(Engine::General, best.cost(), WORTH_GENERAL) {
            return Ok(best);
        }
        let to_beat = limit.min(best.cost() / general::DOUBT);
        Ok(self.rival(Engine::General, work, purpose, to_beat)?.unwrap_or(best))
    }

    /// An engine's offer unless it refuses. The monitor hears which.
    fn rival(&self, engine: Engine, work: &Cases, purpose: Purpose, limit: f64) -> Result<Option<Choice>> {
        let offer = self.heard(self.offer(engine, work, purpose, limit))?;
        Ok(offer.inspect(|offer| self.tell_price(engine, offer.cost())))
    }

    /// Tells the monitor of a refusal, and gives it as `None`.
    fn heard<T>(&self, answer: Result<T>) -> Result<Option<T>> {
        if let Some(refusal) = answer.as_ref().err().filter(|error| error.kind() != ErrorKind::Stopped) {
            self.monitor.note(&|| refusal.message().to_owned());
        }
        unless_refused(answer)
    }

    fn tell_price(&self, engine: Engine, nanoseconds: f64) {
        self.monitor.note(&|| format!("`{engine}` asks {}", spelled(nanoseconds)));
    }

    fn is_worth_pricing(&self, engine: Engine, best: f64, worth: f64) -> bool {
        if best <= worth {
            self.monitor.note(&|| format!("`{engine}` is not priced: the count takes only {}", spelled(best)));
        }
        best > worth
    }

    fn described(&self, choice: &Choice) -> String {
        let (puzzle, cost) = (&self.analysis.puzzle, spelled(choice.cost()));
        let mut text = format!("`{}` counts, in about {cost}; cases: {}", choice.engine, choice.cases.len());
        for PricedCase { case, strategy, nanoseconds, .. } in &choice.cases {
            let pins = case.pins.iter().map(|(cell, value)| format!("{} = {value}", puzzle.name(*cell)));
            let demands = pins.chain(case.rules.iter().map(|rule| puzzle.spell_rule(rule))).join(", ");
            text += &format!("\n  {} × [{demands}], {}", case.weight, spelled(*nanoseconds));
            match strategy {
                Strategy::Batch(plan) => {
                    let order = plan.order.iter().map(|&cell| &puzzle.cells[cell]).join(" ");
                    text += &format!(": order {order}, {} bounds", plan.bounds.len());
                }
                Strategy::Merging(plan) => text += &format!(": {plan}"),
                Strategy::Naive | Strategy::General | Strategy::Learning | Strategy::Sets => {}
            }
        }
        text
    }
}

/// An engine's refusal as `None`. A stop stays an error.
pub(crate) fn unless_refused<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() != ErrorKind::Stopped => Ok(None),
        result => result.map(Some),
    }
}

fn by_naive(model: Model) -> PricedCase {
    let (splits, nanoseconds) = ((0..model.cells).collect(), naive::nanoseconds(&model));
    PricedCase { case: Case::whole(), model, strategy: Strategy::Naive, splits, nanoseconds, solutions: 0.0 }
}

fn by_general(work: &Cases, mut limit: f64) -> Result<Vec<PricedCase>> {
    let mut cases = Vec::new();
    for half in work.halves() {
        let Some(model) = work.model_of(&half)? else { continue };
        let in_equations = model.equations().flat_map(|equation| equation.vars());
        let order = in_equations.chain(0..model.cells).filter(|&var| var < model.cells).unique().collect_vec();
        for finished in work.finish(&half, &model, &order)? {
            let nanoseconds = general::nanoseconds(&finished.1, limit, work.monitor)?;
            limit -= nanoseconds;
            cases.push(PricedCase::new(finished, Strategy::General, &order, nanoseconds));
        }
    }
    Ok(cases)
}

/// It is never priced, and is not divided, since each unit would have to learn everything again.
fn by_learning(work: &Cases) -> Result<Vec<PricedCase>> {
    let Some(model) = work.model_of(&Case::whole())? else { return Ok(Vec::new()) };
    let whole = |finished| PricedCase { splits: Vec::new(), ..PricedCase::new(finished, Strategy::Learning, &[], 1.0) };
    Ok(work.finish(&Case::whole(), &model, &[])?.into_iter().map(whole).collect())
}

/// `sets` uses the symmetry of the lines by itself, so it takes the puzzle whole.
fn by_sets(work: &Cases) -> Result<Vec<PricedCase>> {
    let Some(model) = work.model_of(&Case::whole())? else { return Ok(Vec::new()) };
    let (nanoseconds, splits) = (Sets::new(&model, &[])?.nanoseconds(), Vec::new());
    Ok(vec![PricedCase { case: Case::whole(), model, strategy: Strategy::Sets, splits, nanoseconds, solutions: 0.0 }])
}

/// States of different cases or units do not merge, so `merging` takes the puzzle whole too.
fn by_merging(work: &Cases, purpose: Purpose, limit: f64) -> Result<Vec<PricedCase>> {
    let Some(model) = work.model_of(&Case::whole())? else { return Ok(Vec::new()) };
    let offer = merging::offer(&model, limit, work.monitor)?;
    let is_stored = purpose == Purpose::Checkpoint && offer.nanoseconds < limit;
    let merging::Offer { plan, nanoseconds } = if is_stored { offer.divided(&model, work.monitor)? } else { offer };
    let (case, splits, strategy) = (Case::whole(), plan.settled.clone(), Strategy::Merging(plan));
    Ok(vec![PricedCase { case, model, strategy, splits, nanoseconds, solutions: 0.0 }])
}
