//! The kinds of state, and how each is made from a model.

use std::cell::OnceCell;
use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::accounts::Accounts;
use super::bookmark::Notebook;
use super::chain::Chain;
use super::conditions::Conditions;
use super::dealing::Hands;
use super::differences::Differences;
use super::frontier::Frontier;
use super::series::Series;
use super::sweep::{Stepper, Sweep};
use super::tours::Tours;
use super::{passes, sample};
use crate::count::counter::Resources;
use crate::count::neighbours::{Neighbours, Watch};
use crate::error::Result;
use crate::model::{Model, Var};
use crate::monitor::Monitor;
use crate::random::Random;
use crate::walk::{Probe, Tally};

/// Less than this would be lost beside the program itself, and would only cost passes.
const LEAST_MEMORY: u64 = 1 << 21;
/// A layer and the next are held at once, and the gaps that buckets leave as they grow come to nearly a third.
const ROOMS_IN_MEMORY: u64 = 3;
/// A state has about so many children, which tells how many states a guess can afford.
const USUAL_CHILDREN: f64 = 4.0;
/// With fewer, a layer of a guess would often die out.
const FEWEST_GUESSING_STATES: f64 = 32.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    Series,
    Differences,
    /// With the width of the beam that orders the values.
    Tours(usize),
    Dealing,
    Frontier,
}

/// The engine's decisions about one model.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) method: Method,
    /// The method needs these variables to be fixed, so it is run for each way to do that.
    pub settled: Vec<Var>,
    /// It has digits only for shards.
    pub neighbours: Neighbours,
}

/// What has been read off one model so far.
pub(super) struct Structure<'a> {
    model: &'a Model,
    monitor: &'a dyn Monitor,
    chain: OnceCell<Result<Chain>>,
    accounts: OnceCell<Result<Accounts>>,
}

/// A method made ready for one model.
pub(super) enum Ready {
    Series(Series),
    /// Each way through the sweep stands for so many `times` its worth.
    Sweep {
        sweep: Box<dyn Sweep>,
        times: BigUint,
    },
}

impl<'a> Structure<'a> {
    pub fn new(model: &'a Model, monitor: &'a dyn Monitor) -> Self {
        Self { model, monitor, chain: OnceCell::new(), accounts: OnceCell::new() }
    }

    pub fn chain(&self) -> Result<&Chain> {
        // Givens are best taken off the chain, but one that shares a label with a neighbour has to stay on it.
        let read = |keeps_givens| Chain::new(&Conditions::new(self.model, keeps_givens, self.monitor)?);
        let has_labels = !self.model.different.is_empty();
        let chain =
            self.chain.get_or_init(|| read(false).or_else(|why| if has_labels { read(true) } else { Err(why) }));
        chain.as_ref().map_err(Clone::clone)
    }

    pub fn accounts(&self) -> Result<&Accounts> {
        self.accounts
            .get_or_init(|| Accounts::new(&Conditions::new(self.model, false, self.monitor)?))
            .as_ref()
            .map_err(Clone::clone)
    }
}

impl Method {
    /// The width of its beam.
    pub fn width(self) -> usize {
        if let Self::Tours(width) = self { width } else { 1 }
    }

    /// For the solutions in which each of some watches has so many neighbours. Only a chain's methods are asked that.
    pub fn ready(self, structure: &Structure, demands: &[(&[Watch], u32)]) -> Result<Ready> {
        let plain = |sweep| Ready::Sweep { sweep, times: 1u32.into() };
        Ok(match self {
            Self::Series => Ready::Series(Series::new(structure.model)?),
            Self::Differences => plain(Box::new(Differences::new(structure.chain()?, demands)?)),
            Self::Tours(width) => plain(Box::new(Tours::new(structure.chain()?, width, demands)?)),
            Self::Dealing => {
                let hands = Hands::new(structure.accounts()?)?;
                Ready::Sweep { times: hands.orders(), sweep: Box::new(hands.sweep()?) }
            }
            Self::Frontier => plain(Box::new(Frontier::new(structure.accounts()?.clone(), structure.monitor)?)),
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Series => "a Gaussian binomial",
            Self::Differences => "a sweep over differences",
            Self::Tours(_) => "a sweep over the graph of values",
            Self::Dealing => "a deal of the values",
            Self::Frontier => "a frontier over cells",
        })
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.method.fmt(f)
    }
}

impl Ready {
    /// A sweep keeps its bookmark in the `notebook`, in which some words tell its unit from the others.
    pub fn count(&self, resources: Resources, notebook: Option<(&Notebook, &[u64])>, monitor: &dyn Monitor) -> Tally {
        let count = match self {
            Self::Series(series) => series.count(monitor),
            Self::Sweep { sweep, times } => {
                let room = usize::try_from(resources.memory.max(LEAST_MEMORY) / ROOMS_IN_MEMORY).unwrap_or(usize::MAX);
                let notebook =
                    notebook.and_then(|(own, unit)| Some((own, sample::identity(&**sweep, unit, monitor).ok()?)));
                let stepper = Stepper { sweep: &**sweep, threads: resources.threads, room, monitor };
                passes::count(stepper, notebook).ok().map(|count| count * times)
            }
        };
        Tally { complete: count.is_some(), count: count.unwrap_or(BigUint::ZERO) }
    }

    /// An unbiased guess after about `nanoseconds` of work, if it is a sweep and was not stopped.
    pub fn guess(&self, nanoseconds: f64, random: &mut Random, monitor: &dyn Monitor) -> Option<Probe> {
        let Self::Sweep { sweep, times } = self else { return None };
        let (per_state, per_child) = sweep.prices();
        let size = nanoseconds / (sweep.steps() as f64 * (per_state + USUAL_CHILDREN * per_child));
        let size = size.max(FEWEST_GUESSING_STATES) as usize;
        let guess = sample::guess(&**sweep, size, random, monitor, |_| {}).ok()?;
        Some(Probe { solutions: guess.solutions * times.to_f64()?, ..guess })
    }
}
