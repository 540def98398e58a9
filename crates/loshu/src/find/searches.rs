//! Chooses the searches that take turns at finding one solution: when each begins, and how it is started.
//!
//! Each leaves at once if the puzzle is not of its kind. The cheap and the specialised come first.

use std::sync::Arc;

use itertools::Itertools;

use super::complete::distances::Graph;
use super::complete::pairs::Pairs;
use super::complete::weighted::Weighted;
use super::local::anneal::{self, Anneal};
use super::local::contributions;
use super::local::dives::Dives;
use super::local::errors::Penalty;
use super::local::lattice::{self, Lattice};
use super::local::tour::Tour;
use super::portfolio::{Coverage, Member, Portfolio, Start, Starter};
use super::{Finding, construct};
use crate::analysis::Analysis;
use crate::count::batch;
use crate::count::learning::{self, Learning};
use crate::count::strategy::Walker;
use crate::engine::Engine;
use crate::error::Result;
use crate::model::{Int, Model};
use crate::monitor::{Monitor, Quiet, Stage};
use crate::propagate::{has_room_for_sets, tightened};
use crate::puzzle::Relation;
use crate::search::Search;
use crate::solution::Solution;
use crate::switches::uses;
use crate::walk::{Step, Walk, Work};

/// Up to this many open cells a complete search is as good a bet as any, and beyond it the searches that swap.
const SMALL: usize = 64;
/// Lines are few if there are so many cells for each.
const CELLS_A_FEW_LINES: usize = 3;

type Started = Result<Option<Box<dyn Walk>>>;

const fn member(name: &'static str, coverage: Coverage, turns: Turns, start: Starter) -> Member {
    Member { name, coverage, first_round: turns.round, quarters: turns.quarters, start }
}

/// When a search begins, and the length of its turns in quarters of the usual.
#[derive(Clone, Copy)]
struct Turns {
    round: u64,
    quarters: Work,
}

const fn from_round(round: u64, quarters: Work) -> Turns {
    Turns { round, quarters }
}

/// Nogoods gain most on repeats and on rules, and least on sums of different values or of their powers.
fn turns_of_learning(model: &Model, is_small: bool) -> Turns {
    let first = if has_room_for_sets(model) { 0 } else { 2 };
    if model.repeats {
        from_round(first, 24)
    } else if !is_small {
        from_round(8, 1)
    } else if anneal::has_plain_sums(model) || contributions::are_known(model) {
        from_round(6, 2)
    } else if model.is_linear() {
        from_round(2, 8)
    } else {
        from_round(first, 24)
    }
}

/// Blind swaps do best where few lines hold many cells to totals of powers, and worst beside swaps that can aim.
fn turns_of_blind_swaps(model: &Model, usual: Work) -> Turns {
    let lines = model.constraints.iter().filter(|own| own.terms.len() > 2).count();
    if anneal::has_plain_sums(model) {
        from_round(8, usual)
    } else if contributions::are_known(model) && lines * CELLS_A_FEW_LINES <= model.cells {
        from_round(1, 32)
    } else {
        from_round(1, usual)
    }
}

pub(super) fn all(model: &Model) -> Vec<Member> {
    let open_cells = model.domains[..model.cells].iter().filter(|domain| domain.only().is_none()).count();
    let (has_sets, is_small) = (has_room_for_sets(model), open_cells <= SMALL);
    let (complete, swapping) = if is_small { (4, 4) } else { (1, 8) };
    // Without sets, values in order do as well as random ones, and make a plainer answer. Where givens leave a large
    // figure few open cells, `weighted` is the best bet, and has the turns that `batch` cannot take.
    let is_half_filled = is_small && model.cells > SMALL && !model.repeats;
    let by_weights = from_round(if has_sets { 0 } else { 8 }, if is_half_filled { 24 } else { complete });
    let (by_learning, by_blind_swaps) = (turns_of_learning(model, is_small), turns_of_blind_swaps(model, swapping));
    let by_lattice = if lattice::has_near_equations(model) { from_round(0, 96) } else { from_round(8, 4) };
    let batch_round = if is_small && has_sets { 4 } else { 0 };
    let mut members = vec![
        member("distances", Coverage::Classes, from_round(0, 8), |start| distances(start, false)),
        member("distances with restarts", Coverage::Classes, from_round(0, 16), |start| distances(start, true)),
        member("tour", Coverage::Some, from_round(0, 16), tour),
        member("construct", Coverage::Some, from_round(0, 64), construct),
        member("pairs", Coverage::Every, from_round(0, 48), |start| pairs(start, false)),
        member("pairs by classes", Coverage::Classes, from_round(0, 48), |start| pairs(start, true)),
        member("weighted", Coverage::Every, by_weights, weighted),
        member("learning", Coverage::Every, by_learning, learning),
        member("aimed anneal", Coverage::Some, from_round(1, swapping), |start| anneal(start, Penalty::Square)),
        member("blind anneal", Coverage::Some, by_blind_swaps, |start| anneal(start, Penalty::Absolute)),
        member("lattice", Coverage::Some, by_lattice, lattice),
        member("batch", Coverage::Classes, from_round(batch_round, 12), batch_by_classes),
        member("batch from random roots", Coverage::Some, from_round(batch_round + 2, 12), dives),
        member("parity", Coverage::Classes, from_round(6, 1), parity),
        member(
            "learning by classes",
            Coverage::Classes,
            from_round(10, by_learning.quarters / 2 + 1),
            learning_by_classes,
        ),
    ];
    if !has_sets {
        members
            .push(member("general", Coverage::Every, from_round(0, complete), |start| every(Engine::General, start)));
    }
    members
}

/// The one engine that the user asked for, if it passes its gate.
fn only(engine: Engine, model: &Model) -> Result<Member> {
    match engine {
        Engine::Anneal => engine.gate(anneal::refusal(model))?,
        _ => drop(Walker::new(engine, model)?),
    }
    let start: Starter = match engine {
        Engine::Naive => |start| every(Engine::Naive, start),
        Engine::Batch => |start| every(Engine::Batch, start),
        Engine::General => |start| every(Engine::General, start),
        Engine::Learning => learning_anyway,
        Engine::Anneal => |start| {
            let penalty = if anneal::has_plain_sums(start.model) { Penalty::Square } else { Penalty::Absolute };
            // With nothing to swap it does not start, and `general` gives the answer at once.
            anneal(start, penalty)?.map_or_else(|| every(Engine::General, start), |walk| Ok(Some(walk)))
        },
        Engine::Sets | Engine::Merging | Engine::Formula => {
            unreachable!("it visits no solutions, and its gate says so")
        }
    };
    Ok(member(engine.name(), Coverage::Every, from_round(0, 16), start))
}

fn boxed(walk: impl Walk + 'static) -> Box<dyn Walk> {
    Box::new(walk)
}

fn every(engine: Engine, start: Start) -> Started {
    Ok(Some(Walker::new(engine, start.model)?.start(&[])))
}

/// The model with rules that leave one solution of each class. They make a proof that there is none as many times shorter
/// as the group has members.
fn by_classes(start: Start) -> Result<Model> {
    start.model.with_rules(&start.analysis.free_group(start.monitor)?.breakers(Relation::Less))
}

fn batch_by_classes(start: Start) -> Started {
    if batch::refusal(start.model).is_some() {
        return Ok(None);
    }
    Ok(Walker::new(Engine::Batch, &by_classes(start)?).ok().map(|walker| walker.start(&[])))
}

/// The model with its bounds narrowed, if a search has no reason to refuse it.
fn admitted(start: Start, refusal: fn(&Model) -> Option<&'static str>) -> Option<Model> {
    refusal(start.model).is_none().then(|| tightened(start.model.clone()))?
}

/// Narrow bounds make short sets. If they refute the puzzle, the search sees that again at once.
fn weighted(start: Start) -> Started {
    let model = tightened(start.model.clone()).unwrap_or_else(|| start.model.clone());
    Ok(Some(boxed(Weighted::new(model, start.seed))))
}

fn learning(start: Start) -> Started {
    if learning::suits(start.model) { learning_anyway(start) } else { Ok(None) }
}

fn learning_anyway(start: Start) -> Started {
    Ok(Some(boxed(Learning::new(&learning::network(start.model.clone()), &[], start.seed))))
}

fn learning_by_classes(start: Start) -> Started {
    if !learning::suits(start.model) || start.analysis.free_group(start.monitor)?.generators.is_empty() {
        return Ok(None);
    }
    learning(Start { model: &by_classes(start)?, ..start })
}

fn lattice(start: Start) -> Started {
    Ok(Lattice::new(start.model, start.seed).map(boxed))
}

fn parity(start: Start) -> Started {
    Ok(learning::is_refuted_by_parity(start.model).then(|| boxed(Refuted)))
}

/// The walk through a puzzle that is known to have no solution.
struct Refuted;

impl Walk for Refuted {
    fn advance(&mut self, _: &mut Work) -> Step {
        Step::Done
    }

    fn values(&self) -> &[Int] {
        unreachable!("it finds nothing")
    }
}

fn anneal(start: Start, penalty: Penalty) -> Started {
    if penalty == Penalty::Square && !anneal::has_plain_sums(start.model) {
        return Ok(None);
    }
    Ok(admitted(start, anneal::refusal).and_then(|model| Anneal::new(model, penalty, start.seed)).map(boxed))
}

fn dives(start: Start) -> Started {
    let Some(model) = admitted(start, batch::refusal) else { return Ok(None) };
    Ok(Walker::new(Engine::Batch, &model).ok().map(|walker| boxed(Dives::new(walker, &model, start.seed))))
}

fn distances(start: Start, restarts: bool) -> Started {
    let graph = Graph::of(&start.analysis.puzzle);
    Ok(graph.map(|graph| ByRank::boxed(graph.search(restarts.then_some(start.seed)), start.model)))
}

/// Linear totals of pairs, and their distances alone, have quicker searches.
fn pairs(start: Start, has_symmetry: bool) -> Started {
    if start.model.is_linear() || Graph::of(&start.analysis.puzzle).is_some() || !Pairs::takes(start.model) {
        return Ok(None);
    }
    let breakers = start.analysis.free_group(start.monitor)?.breakers(Relation::Less);
    if breakers.is_empty() == has_symmetry {
        return Ok(None);
    }
    Ok(Pairs::new(&start.model.with_rules(&breakers)?).map(|walk| ByRank::boxed(boxed(walk), start.model)))
}

/// It has the same solution to offer every time, so only one seed gets it.
fn construct(start: Start) -> Started {
    Ok((start.seed == 0).then(|| construct::start(&start.analysis.puzzle, start.model)).flatten())
}

fn tour(start: Start) -> Started {
    Ok(Tour::new(&start.analysis.puzzle, start.seed).map(|walk| ByRank::boxed(boxed(walk), start.model)))
}

/// Turns a walk that gives ranks in the pool into one that gives those of its candidates which are solutions.
struct ByRank {
    walk: Box<dyn Walk>,
    model: Model,
    pool: Vec<Int>,
    values: Vec<Int>,
}

impl ByRank {
    fn boxed(walk: Box<dyn Walk>, model: &Model) -> Box<dyn Walk> {
        Box::new(Self { walk, pool: model.pool.iter().collect(), values: Vec::new(), model: model.clone() })
    }
}

impl Walk for ByRank {
    fn advance(&mut self, budget: &mut Work) -> Step {
        loop {
            let step = self.walk.advance(budget);
            if step != Step::Found {
                return step;
            }
            if let Some(values) =
                self.model.solution_of(self.walk.values().iter().map(|&rank| self.pool[rank as usize]))
            {
                self.values = values;
                return step;
            }
            *budget -= 10 * self.model.domains.len() as Work;
        }
    }

    fn values(&self) -> &[Int] {
        &self.values
    }
}

/// The searches for one solution of the puzzle of `analysis`. A best one is found by asking again and again for a better.
pub(super) fn for_one(search: &Search, analysis: Arc<Analysis>) -> Result<Portfolio> {
    let model = analysis.model(search.monitor)?;
    search.monitor.stage(Stage::Searching);
    let members = match search.options.engine {
        Some(engine) => vec![only(engine, model)?],
        None => announced(all(model), model, search.monitor),
    };
    Ok(Portfolio::new(analysis, members, 0))
}

fn guessers(model: &Model) -> impl Iterator<Item = Member> {
    all(model).into_iter().filter(|member| member.coverage == Coverage::Some)
}

/// Searches that come upon further solutions where a list would take too long to reach any.
pub(crate) fn for_more(search: &Search) -> Result<Portfolio> {
    let model = search.analysis.model(search.monitor)?;
    let members = guessers(model).filter(|_| search.options.engine.is_none()).collect();
    Ok(Portfolio::new(search.analysis.clone(), announced(members, model, search.monitor), 0))
}

/// A solution from anywhere in the figure, unless there is none, by the searches that have one for every seed.
pub(crate) fn draw(search: &Search, seed: u64) -> Result<Option<Solution>> {
    let model = search.analysis.model(search.monitor)?;
    let members =
        [member("weighted", Coverage::Classes, from_round(0, 4), weighted)].into_iter().chain(guessers(model));
    let mut portfolio = Portfolio::new(search.analysis.clone(), members.collect(), seed);
    loop {
        match portfolio.round(1, &Quiet(search.monitor))? {
            Finding::Found(witness) => return Ok(Some(witness.solution)),
            Finding::None => return Ok(None),
            Finding::Unknown => {}
        }
    }
}

fn announced(mut members: Vec<Member>, model: &Model, monitor: &dyn Monitor) -> Vec<Member> {
    members.retain(|member| uses(member.name));
    monitor.note(&|| {
        let gates = [("anneal", anneal::refusal(model)), ("batch", batch::refusal(model))];
        let refusals = gates.into_iter().filter_map(|(name, why)| Some(format!("\n  `{name}` refuses: {}", why?)));
        let names = members.iter().map(|member| format!("`{}`", member.name)).join(", ");
        format!("these take turns, each if the puzzle is of its kind: {names}{}", refusals.collect::<String>())
    });
    members
}
