//! Backtracking through the values in order: the engine that takes every model.

use std::sync::Arc;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::model::{Definition, Int, Model, Var};
use crate::monitor::Monitor;
use crate::propagate::{Choice, Network, Store, Tree};
use crate::random::Random;
use crate::walk::{Probe, Step, Walk, Work};

/// A range wider than this is halved, not stepped through.
pub(super) const NARROW: Int = 64;
/// A price is the mean of some ways down the tree. Most of a tree hangs on a few of them, so a small sample is nearly
/// always too low. Against a rival there are therefore as many as a share of its price pays for.
const FEWEST_PROBES: f64 = 8.0;
const MOST_PROBES: f64 = 400.0;
const PROBING_SHARE: f64 = 0.03;
const NANOSECONDS_A_PROBED_PAIR: f64 = 300.0;
/// For the same reason it must beat another engine's price by this factor.
pub(crate) const DOUBT: f64 = 3.0;
/// On a larger figure one way down takes too long, and a count is taken to be out of reach.
const MOST_PROBED_CELLS: usize = 64;
const UNKNOWN_PRICE: f64 = 1e18;
pub(super) const NANOSECONDS_A_STEP: f64 = 4.0;
/// What a choice costs besides its narrowing.
const WORK_A_CHOICE: Work = 10;

pub(crate) struct General {
    pub(super) tree: Tree,
    /// The variables to settle; the walk visits each way to do so that the propagators do not refute.
    pub(super) targets: Vec<Var>,
    /// For each variable, the fewest open variables of an equation or a quantity that it stands in.
    urgency: Vec<usize>,
    /// The work that all its probes have taken.
    probed: Work,
}

/// It takes every model, at about this price. It refuses as soon as the price shows to be over `limit`.
pub(crate) fn nanoseconds(model: &Model, limit: f64, monitor: &dyn Monitor) -> Result<f64> {
    let mut total = 0.0;
    if model.cells > MOST_PROBED_CELLS {
        total = UNKNOWN_PRICE;
    } else {
        let (mut walk, mut random) = (General::new(&Network::new(model.clone()), &[]), Random::new(0));
        let affordable = PROBING_SHARE * limit / (NANOSECONDS_A_PROBED_PAIR * model.cells.pow(2) as f64);
        let planned =
            if limit < UNKNOWN_PRICE { affordable.clamp(FEWEST_PROBES, MOST_PROBES).floor() } else { FEWEST_PROBES };
        let mut probes = 0.0;
        // On a wide pool a probe takes far longer than its cells suggest.
        let is_affordable = |walk: &General| NANOSECONDS_A_STEP * (walk.probed as f64) < PROBING_SHARE * limit;
        while probes < planned && total <= limit * planned && (probes < FEWEST_PROBES || is_affordable(&walk)) {
            monitor.check()?;
            total += walk.probe(&mut random, limit * planned - total).nanoseconds;
            probes += 1.0;
        }
        total /= f64::max(probes, 1.0);
    }
    if total > limit { Err(Error::new("`general` asks more than another engine")) } else { Ok(total) }
}

/// The range from `low` to `high` in at most [`NARROW`] pieces. The last takes what does not divide.
pub(super) fn pieces(low: Int, high: Int) -> impl Iterator<Item = (Int, Int)> {
    let count = (high - low + 1).min(NARROW);
    let width = (high - low + 1) / count;
    (0..count).map(move |index| {
        let start = low + width * index;
        (start, if index + 1 == count { high } else { start + width - 1 })
    })
}

/// The variables, but for those of truths, remainders and common divisors. These have few values, and so would be chosen
/// early, yet say little about the cells, from which they follow anyway.
fn worth_choosing(model: &Model) -> Vec<Var> {
    let mut is_idle = vec![false; model.domains.len()];
    for (var, definition) in model.quantities() {
        let operands = definition.operands();
        let is_coarse = matches!(definition, Definition::Within(..) | Definition::Floor(..) | Definition::Applied(..));
        is_idle[var] = is_coarse || operands.iter().any(|&operand| is_idle[operand]);
    }
    for (_, definition) in model.quantities() {
        if let &Definition::Within(tested, _) = definition {
            is_idle[tested] |= tested >= model.cells && Some(tested) != model.sum;
        }
    }
    is_idle.into_iter().positions(|is_idle| !is_idle).collect()
}

impl General {
    pub fn new(net: &Arc<Network>, fixed: &[(Var, Int)]) -> Self {
        Self::over(net, fixed, worth_choosing(&net.model))
    }

    pub fn over(net: &Arc<Network>, fixed: &[(Var, Int)], targets: Vec<Var>) -> Self {
        Self { tree: Tree::new(net, fixed), targets, urgency: Vec::new(), probed: 0 }
    }

    /// Before the walk begins: what is left for each variable, unless there plainly is no solution.
    pub fn bounds(&self) -> Option<&Store> {
        (!self.tree.is_dead_end).then_some(&self.tree.store)
    }

    /// The open variable with the fewest values, favouring those whose lines are nearly full.
    pub(super) fn choose(&mut self) -> Option<Var> {
        let Tree { net, store, .. } = &mut self.tree;
        if let Ok(last) = self.targets.iter().filter(|&&var| store.is_open(var)).at_most_one() {
            return last.copied();
        }
        self.urgency.clear();
        self.urgency.resize(net.watchers.len(), net.watchers.len());
        let mut note = |vars: &mut dyn Iterator<Item = Var>, open: usize| {
            for var in vars {
                self.urgency[var] = self.urgency[var].min(open);
            }
        };
        for equation in net.model.equations() {
            note(&mut equation.vars(), equation.vars().filter(|&var| store.is_open(var)).count());
            store.work += equation.terms.len() as Work;
        }
        for (var, definition) in net.model.quantities().filter(|(_, definition)| !definition.is_linear()) {
            let operands = definition.operands();
            let open = operands.iter().chain([&var]).filter(|&&var| store.is_open(var)).count();
            note(&mut operands.into_iter(), open);
        }
        let score = |&var: &Var| u128::from(store.size(var)) * (self.urgency[var] as u128).pow(2);
        self.targets.iter().copied().filter(|&var| store.is_open(var)).min_by_key(score)
    }

    /// What one way down the tree at random suggests. It is given up once the price passes `limit`.
    fn probe(&mut self, random: &mut Random, limit: f64) -> Probe {
        if self.tree.is_dead_end {
            return Probe::default();
        }
        let (root, mut paths, mut work) = (self.tree.depth(), 1.0, 0.0);
        let probed_before = self.probed;
        while let Some(var) = self.choose() {
            let (tree, mut alive) = (&mut self.tree, Vec::new());
            let here = tree.depth();
            for (low, high) in pieces(tree.store.low[var], tree.store.high[var]) {
                tree.assume(Choice::Between(var, low, high));
                if !tree.is_dead_end {
                    alive.push(Choice::Between(var, low, high));
                }
                tree.undo(here);
            }
            self.probed += tree.store.work;
            work += paths * NANOSECONDS_A_STEP * std::mem::take(&mut tree.store.work) as f64;
            paths *= alive.len() as f64;
            if work > limit || alive.is_empty() {
                break;
            }
            tree.assume(alive[random.below(alive.len())]);
        }
        self.tree.undo(root);
        let effort = NANOSECONDS_A_STEP * (self.probed - probed_before) as f64;
        Probe { solutions: paths, nanoseconds: work, effort, at_stake: 0.0, is_unbiased: work <= limit }
    }
}

impl Walk for General {
    fn advance(&mut self, budget: &mut Work) -> Step {
        while *budget > 0 {
            if self.tree.is_dead_end {
                if !self.tree.backtrack() {
                    return Step::Done;
                }
            } else if let Some(var) = self.choose() {
                let (low, high) = (self.tree.store.low[var], self.tree.store.high[var]);
                let is_wide = self.tree.store.size(var) > NARROW as u64;
                self.tree.branch(var, low, if is_wide { low + (high - low) / 2 } else { low });
            } else {
                self.tree.is_dead_end = true;
                return Step::Found;
            }
            *budget -= WORK_A_CHOICE + std::mem::take(&mut self.tree.store.work);
        }
        Step::Paused
    }

    fn values(&self) -> &[Int] {
        &self.tree.store.low
    }
}
