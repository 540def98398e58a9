//! Unbiased guesses at the number of solutions of one case.

use std::sync::Arc;

use super::batch::{self, Program};
use super::merging::Guesser;
use super::select::PricedCase;
use super::strategy::Strategy;
use super::stratified;
use crate::engine::Engine;
use crate::monitor::{Monitor, Unwatched};
use crate::propagate::Network;
use crate::random::Random;
use crate::walk::Probe;

/// The nodes a stratum of the sample that shows what one of them takes.
const PILOT: usize = 2;
/// A pilot that dies early says too little, so a node is taken to cost at least so many nanoseconds for each cell.
const LEAST_A_CELL: f64 = 500.0;

pub(crate) enum Sampler {
    /// A program, and the nanoseconds that one more node on each of its levels takes.
    Batch(Arc<Program>, f64),
    /// A network, and the same for one more node in each stratum.
    General(Arc<Network>, f64),
    Merging(Guesser),
}

impl Sampler {
    pub fn new(priced: &PricedCase, monitor: &dyn Monitor) -> Self {
        if let Strategy::Merging(plan) = &priced.strategy
            && let Some(guesser) = Guesser::new(&priced.model, plan)
        {
            return Self::Merging(guesser);
        }
        let strategy = match &priced.strategy {
            own @ Strategy::Batch(_) => Some(own.clone()),
            _ => Strategy::new(Engine::Batch, &priced.model, &[], &Unwatched).ok(),
        };
        let program = strategy.and_then(|strategy| match strategy {
            Strategy::Batch(plan) => Program::counting(&priced.model, &[], &plan).ok(),
            _ => None,
        });
        match program.filter(|program| batch::start(program, &[]).probe(1, &mut Random::new(0)).is_unbiased) {
            Some(program) => Self::Batch(program, 2.0 * priced.model.cells.pow(2) as f64),
            None => {
                let net = Network::new(priced.model.clone());
                let pilot = stratified::sample(&net, PILOT, &mut Random::new(0), monitor);
                Self::General(net, (pilot.effort / PILOT as f64).max(LEAST_A_CELL * priced.model.cells as f64))
            }
        }
    }

    /// One guess at the solutions, after about `nanoseconds` of work. Beside it stands one at the nanoseconds that the
    /// engine of the sample would take to count them.
    pub fn guess(&self, nanoseconds: f64, random: &mut Random, monitor: &dyn Monitor) -> Probe {
        match self {
            Self::Batch(program, each) => {
                batch::start(program, &[]).probe((nanoseconds / each).max(16.0) as usize, random)
            }
            Self::Merging(guesser) => guesser.guess(nanoseconds, random, monitor),
            Self::General(net, each) => {
                stratified::sample(net, (nanoseconds / each).max(1.0) as usize, random, monitor)
            }
        }
    }
}
