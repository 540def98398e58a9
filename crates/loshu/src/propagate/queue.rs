//! The loop that runs propagators until none has more to say.

use std::collections::VecDeque;

use super::history::Cause;
use super::network::{Network, Propagator};
use super::nogoods::Nogoods;
use super::store::{Narrowed, NoValue, Store};
use super::{different, linear, quantities};
use crate::model::{Int, Var};

/// Bounds that chase each other across a range as wide as this are left to the search, after so many turns for each
/// propagator. A variable that is down to one value always wakes its watchers, so a full assignment is checked exactly.
const WIDE: Int = 4_096;
const PATIENCE: usize = 200;

#[derive(Default)]
pub(super) struct Queue {
    /// Cells that are down to one value, which goes first from the others of their group.
    holders: Vec<(usize, Var)>,
    waiting: VecDeque<usize>,
    /// Groups are dear, so they wait until the others are done.
    groups: VecDeque<usize>,
    is_queued: Vec<bool>,
    /// The variables whose nogoods are yet to hear of a change. Those are cheapest, and go first.
    unwatched: VecDeque<Var>,
    linear: linear::Scratch,
    different: different::Scratch,
}

impl Queue {
    /// Every propagator waits for its first turn.
    pub fn new(net: &Network) -> Self {
        let mut queue = Self { is_queued: vec![false; net.propagators.len()], ..Self::default() };
        for index in 0..net.propagators.len() {
            queue.push(net, index);
        }
        queue
    }

    fn push(&mut self, net: &Network, index: usize) {
        if !std::mem::replace(&mut self.is_queued[index], true) {
            let is_group = matches!(net.propagators[index], Propagator::Different(_));
            if is_group { self.groups.push_back(index) } else { self.waiting.push_back(index) }
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let index = self.waiting.pop_front().or_else(|| self.groups.pop_front())?;
        self.is_queued[index] = false;
        Some(index)
    }

    /// Draws every consequence of what has changed. An error is what failed.
    pub fn settle(&mut self, net: &Network, store: &mut Store, nogoods: Option<&mut Nogoods>) -> Result<(), Cause> {
        self.run_all(net, store, nogoods).inspect_err(|_| {
            self.holders.clear();
            self.unwatched.clear();
            while self.pop().is_some() {}
        })
    }

    fn run_all(&mut self, net: &Network, store: &mut Store, mut nogoods: Option<&mut Nogoods>) -> Result<(), Cause> {
        let mut turns_left = PATIENCE.saturating_mul(net.propagators.len());
        loop {
            for var in store.changed.drain(..) {
                if turns_left > 0 || store.high[var] - store.low[var] < WIDE {
                    if nogoods.is_some() {
                        self.unwatched.push_back(var);
                    }
                    for &index in &net.watchers[var] {
                        if Some(index) != net.pool_by_bounds {
                            self.push(net, index);
                        } else if store.low[var] == store.high[var] && !self.is_queued[index] {
                            self.holders.push((index, var));
                        }
                    }
                }
            }
            if let Some((nogoods, var)) = nogoods.as_mut().zip(self.unwatched.pop_front()) {
                nogoods.propagate(var, store)?;
                continue;
            }
            let (index, outcome) = if let Some((index, cell)) = self.holders.pop() {
                (index, different::withdraw(store, cell))
            } else if let Some(index) = self.pop() {
                turns_left = turns_left.saturating_sub(1);
                (index, self.run(net, index, store))
            } else {
                return Ok(());
            };
            outcome.map_err(|NoValue| Cause::Propagator(index))?;
        }
    }

    fn run(&mut self, net: &Network, index: usize, store: &mut Store) -> Narrowed {
        store.begin_turn(Cause::Propagator(index));
        match &net.propagators[index] {
            Propagator::Linear(own) => own.propagate(store, &mut self.linear),
            Propagator::Quantity(var) => quantities::propagate(store, *var, net.model.definition(*var)),
            Propagator::Different(group) => group.propagate(store, &mut self.different),
        }
    }
}
