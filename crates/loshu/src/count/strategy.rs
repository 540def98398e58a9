//! An engine's decisions about one model, from which a counter or a walk is made.

use std::sync::Arc;

use super::batch::{self, Batch, Plan, Planner, Program};
use super::counter::{Counter, Resources};
use super::general::General;
use super::learning::{self, Learning};
use super::merging;
use super::naive::Naive;
use super::race::Race;
use super::sets::Sets;
use super::{parts, trial};
use crate::engine::{Engine, FINDS_ONE, UNDIVIDED};
use crate::error::Result;
use crate::model::{Int, Model, Var};
use crate::monitor::{Monitor, Unwatched};
use crate::propagate::{Network, tightened};
use crate::random::Random;
use crate::walk::{Step, Tally, Walk, Work};

/// The width of the beam for a plan that is not sampled, unless the figure has so few cells that any order will do.
const QUICK_BEAM: usize = 8;
const FEW_CELLS: usize = 16;
/// The nodes a level from which a list is priced.
const SAMPLE: usize = 64;
const VISITS_NONE: &str = "it counts solutions without visiting them";

#[derive(Clone)]
pub(crate) enum Strategy {
    Naive,
    General,
    Learning,
    Sets,
    Batch(Plan),
    Merging(merging::Plan),
}

impl Strategy {
    /// A strategy for a model whose cases and units were chosen by someone else.
    pub fn new(engine: Engine, model: &Model, first: &[Var], monitor: &dyn Monitor) -> Result<Self> {
        Ok(match engine {
            Engine::Naive => Self::Naive,
            Engine::General => Self::General,
            Engine::Learning => Self::Learning,
            Engine::Sets if Sets::new(model, first).is_ok() => Self::Sets,
            Engine::Sets | Engine::Merging => Self::Merging(merging::offer(model, f64::MAX, monitor)?.plan),
            Engine::Anneal => return Err(engine.refuses(FINDS_ONE)),
            Engine::Formula => return Err(engine.refuses(UNDIVIDED)),
            Engine::Batch => {
                engine.gate(batch::refusal(model))?;
                let width = if model.cells > FEW_CELLS { QUICK_BEAM } else { 1 };
                Self::Batch(Plan { order: Planner::new(model, first)?.order(width), bounds: Vec::new() })
            }
        })
    }

    pub fn engine(&self) -> Engine {
        match self {
            Self::Naive => Engine::Naive,
            Self::General => Engine::General,
            Self::Learning => Engine::Learning,
            Self::Sets => Engine::Sets,
            Self::Batch(_) => Engine::Batch,
            Self::Merging(_) => Engine::Merging,
        }
    }

    /// Every unit that is counted must fix the variables `first`, and may take `resources`.
    pub fn counter(&self, model: &Model, first: &[Var], resources: Resources) -> Result<Box<dyn Counter>> {
        Ok(match self {
            Self::Sets => Box::new(Sets::new(model, first)?),
            Self::Merging(plan) => plan.counter(model, resources),
            Self::Naive | Self::General => Box::new(self.walker(model, first)?),
            Self::Learning => Box::new(ByLearning(learning::network(model.clone()))),
            Self::Batch(plan) => Box::new(Batch::new(Program::counting(model, first, plan)?)),
        })
    }

    /// Visits the solutions that it counts. Every walk must fix the variables `first`.
    pub fn walker(&self, model: &Model, first: &[Var]) -> Result<Walker> {
        match self {
            Self::Sets | Self::Merging(_) => Err(self.engine().refuses(VISITS_NONE)),
            Self::Naive => Ok(Walker::Naive(model.clone())),
            Self::General => Ok(Walker::General(Network::new(model.clone()))),
            Self::Learning => Ok(Walker::Learning(learning::network(model.clone()))),
            Self::Batch(plan) => Program::listing(model, first, plan).map(Walker::Batch),
        }
    }
}

/// Starts walks through the solutions of one model.
pub(crate) enum Walker {
    Naive(Model),
    General(Arc<Network>),
    Learning(Arc<Network>),
    Batch(Arc<Program>),
    /// Another walker, which `learning` joins whenever it stalls.
    Race(Box<Self>, Arc<Model>),
}

impl Walker {
    pub fn new(engine: Engine, model: &Model) -> Result<Self> {
        if engine.only_counts() {
            return Err(engine.refuses(VISITS_NONE));
        }
        if engine != Engine::Batch {
            return Strategy::new(engine, model, &[], &Unwatched)?.walker(model, &[]);
        }
        engine.gate(batch::refusal(model))?;
        match tightened(model.clone()) {
            Some(model) => Strategy::new(engine, &model, &[], &Unwatched)?.walker(&model, &[]),
            // There is no solution, which `general` says at once.
            None => Strategy::General.walker(model, &[]),
        }
    }

    /// The price of `batch`'s walk; that of another is not known.
    pub(crate) fn sampled_nanoseconds(&self) -> f64 {
        let Self::Batch(program) = self else { return 0.0 };
        batch::start(program, &[]).probe(SAMPLE, &mut Random::new(0)).nanoseconds
    }

    /// In a debug build, every solution of the walk is checked against the model.
    pub fn start(&self, fixed: &[(Var, Int)]) -> Box<dyn Walk> {
        if !cfg!(debug_assertions) {
            return self.start_unchecked(fixed);
        }
        let model = match self {
            Self::Naive(model) => model,
            Self::General(net) | Self::Learning(net) => &net.model,
            Self::Batch(program) => program.model(),
            Self::Race(_, model) => model,
        };
        Box::new(Checked(self.start_unchecked(fixed), model.with(fixed)))
    }

    fn start_unchecked(&self, fixed: &[(Var, Int)]) -> Box<dyn Walk> {
        match self {
            Self::Naive(model) => Box::new(Naive::new(model.with(fixed))),
            Self::General(net) => Box::new(General::new(net, fixed)),
            Self::Learning(net) => Box::new(Learning::new(net, fixed, 0)),
            Self::Batch(program) => batch::start(program, fixed),
            Self::Race(plain, model) => Box::new(Race::new(plain.start_unchecked(fixed), model, fixed)),
        }
    }

    /// The cells that are cheapest to fix first.
    pub fn splits(&self) -> Vec<Var> {
        match self {
            Self::Naive(model) => (0..model.cells).collect(),
            Self::General(net) | Self::Learning(net) => (0..net.model.cells).collect(),
            Self::Batch(program) => program.branches().to_vec(),
            Self::Race(plain, _) => plain.splits(),
        }
    }
}

impl Counter for Walker {
    fn count(&self, fixed: &[(Var, Int)], _part: usize, monitor: &dyn Monitor) -> Tally {
        self.start_unchecked(fixed).tally(monitor)
    }
}

/// Counts by parts where a puzzle has many solutions and falls apart, and otherwise visits them.
struct ByLearning(Arc<Network>);

impl Counter for ByLearning {
    fn count(&self, fixed: &[(Var, Int)], _part: usize, monitor: &dyn Monitor) -> Tally {
        let walk: &mut dyn Walk = &mut Learning::new(&self.0, fixed, 0);
        let mut seen = trial::visit(walk, &mut { Work::MAX }, monitor);
        if seen.complete {
            return seen;
        }
        if let Some(all) =
            parts::takes(&self.0.model).then(|| parts::count(&self.0, fixed, Work::MAX, monitor)).flatten()
        {
            return Tally::exactly(all);
        }
        let rest = walk.tally(monitor);
        seen.count += rest.count;
        Tally { complete: rest.complete, ..seen }
    }
}

struct Checked(Box<dyn Walk>, Model);

impl Walk for Checked {
    fn advance(&mut self, budget: &mut Work) -> Step {
        let step = self.0.advance(budget);
        assert!(step != Step::Found || self.1.is_solution(self.0.values()), "{:?} is no solution", self.0.values());
        step
    }

    fn values(&self) -> &[Int] {
        self.0.values()
    }
}
