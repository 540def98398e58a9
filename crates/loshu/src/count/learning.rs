//! Backtracking that learns a nogood from each dead end, and so does not run into the same one under other choices.
//!
//! It branches on the variables that had a part in recent dead ends, and gives them the values that they last had. So
//! it turns to the hard part of a puzzle, and a part that is solved stays solved. It visits each solution once.

use std::sync::Arc;

use crate::model::{Definition, Int, Model, Var};
use crate::propagate::{Network, Tree, aim, tightened};
use crate::random::Random;
use crate::switches::uses;
use crate::walk::{SLICE, Step, Walk, Work, luby};

/// The dead ends of the shortest run between two restarts.
const SHORTEST_RUN: u64 = 20;
/// Each dead end counts for this share of the next. Past the second figure, all activities are scaled down by it.
const DECAY: f64 = 0.95;
const HIGHEST_BUMP: f64 = 1e100;
/// A first value is the nearest to its aim of so many random ones.
const TRIES: usize = 4;
const MOST_SHARING_CELLS: usize = 200;
const WIDEST_QUANTITY: Int = 256;
const WORK_A_CHOICE: Work = 20;

/// Parity is tried on a model of up to so many variables, for some milliseconds.
const MOST_PARITIES: usize = 1_000;
const PARITY_WORK: Work = 5 * SLICE;

/// How one run branches. Each way solves puzzles on which the others stall, so it is drawn anew at each restart.
#[derive(Clone, Copy)]
struct Manner {
    /// It favours variables with few values.
    minds_size: bool,
    /// Where a variable has no value to go back to, it halves its range and tries no single value.
    halves: bool,
}

pub(crate) struct Learning {
    tree: Tree,
    /// For each variable: how much it had to do with recent dead ends, and the value that it last had.
    activities: Vec<f64>,
    phases: Vec<Option<Int>>,
    /// For each variable, the widest range at which it may be branched on.
    widest: Vec<Int>,
    /// What a part in a dead end adds now. It grows, so that older ones count for less.
    bump: f64,
    /// Values near which a solution is likely.
    guide: Option<Vec<Int>>,
    manner: Manner,
    runs: u64,
    dead_ends_left: u64,
    random: Random,
}

/// Whether it is worth a turn. Among many cells that share a pool, each choice narrows them all, and nogoods say little.
pub(crate) fn suits(model: &Model) -> bool {
    let open_cells = model.domains[..model.cells].iter().filter(|domain| domain.only().is_none()).count();
    (model.repeats || open_cells <= MOST_SHARING_CELLS) && uses("learning")
}

/// The model made ready for [`Learning`]. If narrowing its bounds refutes it, the search sees that again at once.
pub(crate) fn network(model: Model) -> Arc<Network> {
    let model = if uses("links") { model.with_links() } else { model };
    Network::explained(tightened(model.clone()).unwrap_or(model))
}

/// Whether a short search shows that odd and even alone leave no solution.
pub(crate) fn is_refuted_by_parity(model: &Model) -> bool {
    uses("parity")
        && model.domains.len() <= MOST_PARITIES
        && Learning::new(&Network::explained(model.parities()), &[], 0).advance(&mut { PARITY_WORK }) == Step::Done
}

/// A quantity follows from the cells. To branch on it helps while it has few values, but else goes through many that no
/// filling makes; and to choose the value of a common divisor narrows nothing.
fn widest(model: &Model, var: Var) -> Int {
    match (var >= model.cells).then(|| model.definition(var)) {
        None | Some(Definition::Shared(_)) => Int::MAX,
        Some(Definition::Applied(..)) => 0,
        Some(_) => WIDEST_QUANTITY,
    }
}

impl Learning {
    /// The network must be [`Network::explained`].
    pub fn new(net: &Arc<Network>, fixed: &[(Var, Int)], seed: u64) -> Self {
        let activities: Vec<_> = net.watchers.iter().map(|watchers| 1.0 + watchers.len() as f64).collect();
        Self {
            tree: Tree::learning(net, fixed),
            phases: vec![None; activities.len()],
            activities,
            widest: (0..net.watchers.len()).map(|var| widest(&net.model, var)).collect(),
            bump: 1.0,
            guide: None,
            manner: Manner { minds_size: true, halves: false },
            runs: 0,
            dead_ends_left: SHORTEST_RUN,
            random: Random::new(seed),
        }
    }

    /// Begins again with all that it has learnt, for solutions near `guide` in which `var` is at least `low`. No
    /// solution that it has visited may reach that.
    pub fn demand(&mut self, var: Var, low: Int, guide: Vec<Int>) {
        self.tree.demand(var, low);
        self.phases = guide.iter().copied().map(Some).collect();
        self.guide = Some(guide);
    }

    /// The open variable that is most active. The others' values are noted on the way.
    fn choose(&mut self) -> Option<Var> {
        let (store, mut best) = (&mut self.tree.store, None);
        store.work += self.activities.len() as Work;
        for (var, &activity) in self.activities.iter().enumerate() {
            if !store.is_open(var) {
                self.phases[var] = Some(store.low[var]);
                continue;
            }
            if store.high[var] - store.low[var] > self.widest[var] {
                continue;
            }
            // Its size is dear to count, and is at least 2, so its score is at most its activity.
            if best.is_none_or(|(_, most)| activity > most) {
                let score =
                    if self.manner.minds_size { 2.0 * activity / store.listed_size(var) as f64 } else { activity };
                if best.is_none_or(|(_, most)| score > most) {
                    best = Some((var, score));
                }
            }
        }
        best.map(|(var, _)| var)
    }

    /// The values to try first. Those of a variable without a set reach to one end of its range.
    fn first_values(&mut self, var: Var) -> (Int, Int) {
        let Tree { net, store, .. } = &mut self.tree;
        let (low, high) = (store.low[var], store.high[var]);
        let middle = low + (high - low) / 2;
        let half = |is_upper: bool| if is_upper { (middle + 1, high) } else { (low, middle) };
        match self.phases[var].filter(|phase| (low..=high).contains(phase)) {
            Some(phase) if !store.has_set(var) => return if phase > low { (phase, high) } else { (low, phase) },
            Some(phase) if store.contains(var, phase) => return (phase, phase),
            _ if !store.has_set(var) => return half(self.random.below(2) == 0),
            _ if self.manner.halves => return half(aim::of(net, store, var) > middle as f64),
            _ => {}
        }
        let value = aim::nearest_of_some(net, store, var, TRIES, &mut self.random);
        (value, value)
    }

    /// False at the end.
    fn go_back(&mut self) -> bool {
        self.dead_ends_left = self.dead_ends_left.saturating_sub(1);
        self.bump /= DECAY;
        if self.bump > HIGHEST_BUMP {
            for activity in self.activities.iter_mut().chain([&mut self.bump]) {
                *activity /= HIGHEST_BUMP;
            }
        }
        self.tree.learn(&mut |var| self.activities[var] += self.bump)
    }

    fn restart(&mut self) {
        self.runs += 1;
        self.dead_ends_left = SHORTEST_RUN * luby(self.runs);
        self.manner = Manner { minds_size: self.random.below(2) == 0, halves: self.random.below(2) == 0 };
        // Going back to the same values for ever would keep it in one corner.
        match (self.random.below(3), &self.guide) {
            (0, _) | (1, None) => self.phases.fill(None),
            (1, Some(guide)) => self.phases = guide.iter().copied().map(Some).collect(),
            _ => {}
        }
        self.tree.start_over();
    }
}

impl Walk for Learning {
    fn advance(&mut self, budget: &mut Work) -> Step {
        while *budget > 0 {
            if self.tree.is_dead_end {
                if !self.go_back() {
                    return Step::Done;
                }
            } else if self.dead_ends_left == 0 {
                self.restart();
            } else if let Some(var) = self.choose() {
                let (low, high) = self.first_values(var);
                self.tree.branch(var, low, high);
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
