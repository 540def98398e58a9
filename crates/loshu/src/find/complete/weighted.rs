//! Backtracking that weighs each variable by how often its constraints have failed, and restarts.
//!
//! It branches on what is scarcest: the variable with the fewest values for its weight, or a value that must be used
//! and has fewer places still. So it turns to the hard part of a puzzle, and a restart undoes an unlucky first choice.
//! The restarts grow ever longer, so it is complete.

use itertools::Itertools;

use crate::model::{Int, Model, Var};
use crate::propagate::{Cause, Network, Occurrences, Propagator, Tree, aim};
use crate::random::Random;
use crate::walk::{Step, Walk, Work, luby};

/// The dead ends of the shortest run between two restarts.
const SHORTEST_RUN: u64 = 60;
/// Each run picks the best of so many random values for a choice, in turn: from blind to well aimed.
const TRIES: [usize; 4] = [6, 1, 3, 12];
const WORK_A_CHOICE: Work = 20;

pub(crate) struct Weighted {
    tree: Tree,
    /// The totals that lines share, and the cells. The rest follows from them.
    decisions: Vec<Var>,
    /// For each variable, its propagators, and how often they have failed.
    weights: Vec<u64>,
    runs: u64,
    /// None once a solution is found: the rest of that run then visits every other.
    dead_ends_left: Option<u64>,
    /// Its place in [`TRIES`] during the first run.
    first_tries: usize,
    random: Random,
    seen: Occurrences,
}

impl Weighted {
    /// A seed other than 0 asks for a solution from anywhere, so its first run is blind.
    pub fn new(model: Model, seed: u64) -> Self {
        let net = Network::with_sets(model);
        Self {
            tree: Tree::new(&net, &[]),
            decisions: net.model.shared_totals().chain(0..net.model.cells).collect(),
            weights: net.watchers.iter().map(|watchers| 1 + watchers.len() as u64).collect(),
            runs: 0,
            dead_ends_left: Some(SHORTEST_RUN),
            first_tries: usize::from(seed != 0),
            random: Random::new(seed),
            seen: Occurrences::default(),
        }
    }

    /// With how many values it has.
    fn scarcest_variable(&mut self) -> Option<(Var, u64)> {
        let (Tree { net, store, .. }, mut best) = (&mut self.tree, None);
        store.work += 2 * self.decisions.len() as Work;
        let (before, after) = self.decisions.split_at(self.random.below(self.decisions.len()));
        for &var in after.iter().chain(before).filter(|&&var| store.is_open(var)) {
            if var >= net.model.cells && self.runs.is_multiple_of(2) {
                // Every other run fixes the shared totals first, which makes each line tight.
                return Some((var, 0));
            }
            let size = store.size(var);
            let is_scarcer = |(other, least): (Var, u64)| {
                u128::from(size) * u128::from(self.weights[other]) < u128::from(least) * u128::from(self.weights[var])
            };
            if best.is_none_or(is_scarcer) {
                best = Some((var, size));
            }
        }
        best
    }

    /// One of the places of a value that must be used, if it has fewer than `most`.
    fn scarcest_value(&mut self, mut most: u64) -> Option<(Var, Int)> {
        let (Tree { net, store, .. }, mut best, mut work) = (&mut self.tree, None, 0);
        for group in net.groups_with_sets() {
            let open = || group.iter().copied().filter(|&var| store.is_open(var));
            self.seen.count(store, open(), group[0]);
            if self.seen.size() != open().count() {
                continue;
            }
            // The values at the ends are the hardest to place, so only they are looked at.
            let Some((lowest, highest)) = self.seen.values(store.base(group[0])).minmax().into_option() else {
                continue;
            };
            for value in [lowest, highest] {
                let places = || open().filter(|&var| store.contains(var, value));
                let count = places().count();
                work += 2 * group.len() as Work;
                if (count as u64) < most {
                    most = count as u64;
                    best = places().nth(self.random.below(count)).map(|var| (var, value));
                }
            }
        }
        store.work += work;
        best
    }

    /// The values to try first: one, or half the range of a variable that has no set.
    fn first_values(&mut self, var: Var) -> (Int, Int) {
        let store = &self.tree.store;
        let (low, high) = (store.low[var], store.high[var]);
        if !store.has_set(var) {
            let middle = low + (high - low) / 2;
            return if self.random.bits().is_multiple_of(2) { (low, middle) } else { (middle + 1, high) };
        }
        let tries = TRIES[(self.first_tries + self.runs as usize / 2) % TRIES.len()];
        let value = aim::nearest_of_some(&self.tree.net, &mut self.tree.store, var, tries, &mut self.random);
        (value, value)
    }

    fn blame(&mut self) {
        let net = &self.tree.net;
        let Some(Cause::Propagator(index)) = self.tree.culprit.take() else { return };
        match &net.propagators[index] {
            Propagator::Linear(line) if line.terms.len() <= aim::LONGEST_TELLING => {
                for &(var, _) in &line.terms {
                    self.weights[var] += 1;
                }
            }
            &Propagator::Quantity(var) => {
                for operand in net.model.definition(var).operands() {
                    self.weights[operand] += 1;
                }
            }
            Propagator::Linear(_) | Propagator::Different(_) => {}
        }
    }

    /// Takes back the last choice and rules it out, or after too many dead ends takes back all. False at the end.
    fn go_back(&mut self) -> bool {
        self.blame();
        if self.dead_ends_left == Some(0) && self.tree.branches() > 1 {
            self.runs += 1;
            self.dead_ends_left = Some(SHORTEST_RUN * luby(self.runs));
            self.tree.restart();
            return true;
        }
        self.dead_ends_left = self.dead_ends_left.map(|left| left.saturating_sub(1));
        self.tree.backtrack()
    }
}

impl Walk for Weighted {
    fn advance(&mut self, budget: &mut Work) -> Step {
        while *budget > 0 {
            if self.tree.is_dead_end {
                if !self.go_back() {
                    return Step::Done;
                }
            } else if let Some((var, size)) = self.scarcest_variable() {
                let (var, (low, high)) = match self.scarcest_value(size) {
                    Some((place, value)) => (place, (value, value)),
                    None => (var, self.first_values(var)),
                };
                self.tree.branch(var, low, high);
            } else {
                (self.tree.is_dead_end, self.dead_ends_left) = (true, None);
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
