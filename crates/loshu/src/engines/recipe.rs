//! An engine's decisions about one model, from which a counter or a walk is made.

use std::sync::Arc;

use super::Engine;
use super::batch::{self, Batch, Options, Planner, Program};
use super::general::{self, General, Network};
use super::join::Join;
use super::naive::Naive;
use super::sets::Sets;
use super::walk::{Counter, Tally, Walk};
use crate::error::Result;
use crate::model::{Int, Model, Var};
use crate::monitor::Monitor;

#[derive(Clone)]
pub(crate) enum Recipe {
    Naive,
    General,
    Join,
    Sets,
    Batch { order: Vec<Var>, options: Options },
}

impl Recipe {
    /// A recipe for a model whose cases and units were chosen by someone else.
    pub fn new(engine: Engine, model: &Model, first: &[Var]) -> Result<Self> {
        Ok(match engine {
            Engine::Naive => Self::Naive,
            Engine::General => Self::General,
            Engine::Join => Self::Join,
            Engine::Sets => Self::Sets,
            Engine::Anneal => return Err(engine.refuses(super::FINDS_ONE)),
            Engine::Batch => {
                let planner =
                    batch::objection(model).map_or_else(|| Planner::new(model, first).ok_or(batch::TOO_INTRICATE), Err);
                let width = if model.cells > 16 { 8 } else { 1 };
                Self::Batch {
                    order: planner.map_err(|why| engine.refuses(why))?.order(width, None),
                    options: Options::default(),
                }
            }
        })
    }

    pub fn engine(&self) -> Engine {
        match self {
            Self::Naive => Engine::Naive,
            Self::General => Engine::General,
            Self::Join => Engine::Join,
            Self::Sets => Engine::Sets,
            Self::Batch { .. } => Engine::Batch,
        }
    }

    /// Every unit that is counted must fix the variables `first`. Each thread may take `memory` bytes.
    pub fn counter(&self, model: &Model, first: &[Var], memory: u64) -> Result<Box<dyn Counter>> {
        Ok(match self {
            Self::Join => Box::new(Join::new(model, first, memory)?),
            Self::Sets => Box::new(Sets::new(model, first, memory)?),
            Self::Naive => Box::new(Walker::Naive(model.clone())),
            Self::General => Box::new(Walker::General(Network::new(model.clone()))),
            Self::Batch { order, options } => Box::new(Batch::new(program(model, first, order, options)?)),
        })
    }
}

pub(super) fn program(model: &Model, first: &[Var], order: &[Var], options: &Options) -> Result<Program> {
    Program::new(model, first, order, options).ok_or_else(|| Engine::Batch.refuses(batch::TOO_INTRICATE))
}

/// Starts walks through the solutions of one model.
pub(crate) enum Walker {
    Naive(Model),
    General(Arc<Network>),
    Batch(Arc<Program>),
}

impl Walker {
    /// With no engine named, `batch` where it can and `general` where not.
    pub fn new(engine: Option<Engine>, model: &Model) -> Result<Self> {
        let general = || Self::General(Network::new(model.clone()));
        match engine {
            None => Ok(Self::new(Some(Engine::Batch), model).unwrap_or_else(|_| general())),
            Some(Engine::Naive) => Ok(Self::Naive(model.clone())),
            Some(Engine::General) => Ok(general()),
            Some(engine @ (Engine::Join | Engine::Sets)) => {
                Err(engine.refuses("it counts solutions without visiting them"))
            }
            Some(engine @ Engine::Anneal) => Err(engine.refuses(super::FINDS_ONE)),
            Some(engine @ Engine::Batch) => {
                batch::objection(model).map_or(Ok(()), |why| Err(engine.refuses(why)))?;
                let Some(model) = general::tightened(model.clone()) else { return Ok(general()) };
                let Recipe::Batch { order, options } = Recipe::new(engine, &model, &[])? else { return Ok(general()) };
                Ok(Self::Batch(Arc::new(program(&model, &[], &order, &Options { listing: true, ..options })?)))
            }
        }
    }

    pub fn start(&self, fixed: &[(Var, Int)]) -> Box<dyn Walk> {
        match self {
            Self::Naive(model) => Box::new(Naive::new(model.with(fixed))),
            Self::General(net) => Box::new(General::new(net, fixed)),
            Self::Batch(program) => batch::start(program, fixed),
        }
    }

    /// The cells that are cheapest to fix first.
    pub fn splits(&self) -> Vec<Var> {
        match self {
            Self::Naive(model) => (0..model.cells).collect(),
            Self::General(net) => (0..net.model.cells).collect(),
            Self::Batch(program) => program.branches().to_vec(),
        }
    }
}

impl Counter for Walker {
    fn count(&self, fixed: &[(Var, Int)], _part: usize, monitor: &dyn Monitor) -> Tally {
        self.start(fixed).tally(monitor)
    }
}
