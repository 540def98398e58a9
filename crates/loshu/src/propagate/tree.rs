//! A place in a search tree: the domains after some choices, and the branches that are left for later.

use std::sync::Arc;

use super::conflict::{Analyser, Lesson};
use super::history::{Cause, History};
use super::network::Network;
use super::nogoods::Nogoods;
use super::queue::Queue;
use super::store::Store;
use super::trail::Choice;
use crate::model::{Int, Var};

pub(crate) struct Tree {
    pub net: Arc<Network>,
    pub store: Store,
    /// No solution is left below this node. A search sets it itself once it has visited one.
    pub is_dead_end: bool,
    /// What ran into the last dead end, unless that was a choice or a solution.
    pub culprit: Option<Cause>,
    learner: Option<Learner>,
    /// The depth of the last branch that had been left for later. To jump back past it would visit solutions again.
    floor: usize,
    fixed: Vec<(Var, Int)>,
    demanded: Option<(Var, Int)>,
    queue: Queue,
    /// Each other branch, with the depth at which it leaves the way here.
    untried: Vec<(usize, Choice)>,
}

struct Learner {
    nogoods: Nogoods,
    analyser: Analyser,
}

impl Tree {
    pub fn new(net: &Arc<Network>, fixed: &[(Var, Int)]) -> Self {
        let (mut store, mut queue) = (net.start.clone(), Queue::new(net));
        let domains = net.model.domains.iter().enumerate().map(|(var, domain)| (var, domain.low, domain.high));
        let mut bounds = domains.chain(fixed.iter().map(|&(var, value)| (var, value, value)));
        let is_dead_end = bounds.any(|(var, low, high)| store.narrow(var, low, high).is_err())
            || queue.settle(net, &mut store, None).is_err();
        let (net, fixed, untried) = (net.clone(), fixed.to_vec(), Vec::new());
        Self { net, store, is_dead_end, culprit: None, learner: None, floor: 0, fixed, demanded: None, queue, untried }
    }

    /// A tree that can [`Self::learn`]. The network must be [`Network::explained`], and a variable without a set must be
    /// branched on by one bound at a time.
    pub fn learning(net: &Arc<Network>, fixed: &[(Var, Int)]) -> Self {
        let (mut tree, variables) = (Self::new(net, fixed), net.watchers.len());
        tree.store.history = Some(History::new(variables));
        tree.learner = Some(Learner { nogoods: Nogoods::new(variables), analyser: Analyser::new(&tree.store) });
        tree
    }

    pub fn depth(&self) -> usize {
        self.store.trail.depth()
    }

    /// How many branches are left for later.
    pub fn branches(&self) -> usize {
        self.untried.len()
    }

    /// Makes a choice and draws every consequence.
    pub fn assume(&mut self, choice: Choice) {
        if self.store.history.as_ref().is_some_and(|history| history.is_too_long() || self.store.trail.is_too_long()) {
            (self.store.history, self.learner) = (None, None);
        }
        self.store.trail.begin(choice);
        self.store.changed.clear();
        self.store.begin_turn(Cause::Choice);
        let is_empty = self.store.apply(choice).is_err();
        self.culprit = if is_empty { None } else { self.settle().err() };
        self.is_dead_end = is_empty || self.culprit.is_some();
    }

    fn settle(&mut self) -> Result<(), Cause> {
        self.queue.settle(&self.net, &mut self.store, self.learner.as_mut().map(|learner| &mut learner.nogoods))
    }

    /// Goes back to an earlier node that was no dead end.
    pub fn undo(&mut self, depth: usize) {
        self.is_dead_end = false;
        if !self.store.rewind(depth) {
            let mut again = Self::new(&self.net, &self.fixed);
            if let Some((var, low)) = self.demanded {
                again.demand(var, low);
            }
            for choice in self.store.trail.choices().take(depth) {
                again.assume(choice);
            }
            assert!(!again.is_dead_end, "the search went on from each of these choices");
            again.store.work += self.store.work;
            self.store = again.store;
        }
    }

    /// Tries the values of `var` from `low` to `high`, and leaves its others for later. They must be one value of its
    /// set, or reach to one end of its range.
    pub fn branch(&mut self, var: Var, low: Int, high: Int) {
        let (least, most) = (self.store.low[var], self.store.high[var]);
        let other = if low == least {
            Choice::Between(var, high + 1, most)
        } else if high == most {
            Choice::Between(var, least, low - 1)
        } else {
            Choice::Not(var, low)
        };
        self.untried.push((self.depth(), other));
        self.assume(Choice::Between(var, low, high));
    }

    /// Takes the latest branch that was left for later. False if there is none.
    pub fn backtrack(&mut self) -> bool {
        let Some((depth, other)) = self.untried.pop() else { return false };
        self.undo(depth);
        self.assume(other);
        self.floor = self.depth();
        true
    }

    /// Leaves a dead end with a nogood that says why it was one, and jumps back to the first node at which that rules
    /// something out. `blame` hears of each variable that had a part. Where nothing can be learnt, it only backtracks.
    pub fn learn(&mut self, blame: &mut dyn FnMut(Var)) -> bool {
        let Some((Learner { nogoods, analyser }, culprit)) = self.learner.as_mut().zip(self.culprit.take()) else {
            return self.backtrack();
        };
        let Lesson { clause, failed_at, applies_at, glue } =
            analyser.analyse(&self.net, &mut self.store, nogoods, culprit, blame);
        if failed_at <= self.floor {
            self.untried.truncate(self.untried.partition_point(|&(depth, _)| depth < failed_at));
            return self.backtrack();
        }
        self.jump_to(applies_at.max(self.floor));
        self.store.changed.clear();
        let nogoods = &mut self.learner.as_mut().expect("it has just learnt").nogoods;
        self.culprit = nogoods.learn(clause, glue, &mut self.store).and_then(|()| self.settle()).err();
        self.is_dead_end = self.culprit.is_some();
        true
    }

    /// Takes back the choices past `depth`, which must all have their other branch left.
    fn jump_to(&mut self, depth: usize) {
        self.untried.truncate(self.untried.partition_point(|&(own, _)| own < depth));
        self.undo(depth);
    }

    /// Goes back to the root, and keeps `var` at `low` or above from now on. That must rule out every solution that has
    /// been visited. What was learnt still holds.
    pub fn demand(&mut self, var: Var, low: Int) {
        // A root that is refuted, or is the only solution and falls short, stays so.
        if self.is_dead_end && self.depth() == 0 {
            return;
        }
        self.jump_to(0);
        (self.floor, self.demanded) = (0, Some((var, low)));
        self.store.changed.clear();
        self.culprit = None;
        self.is_dead_end = self.store.narrow(var, low, self.store.high[var]).is_err() || self.settle().is_err();
    }

    /// Takes back every choice under which no branch has been finished. It must be at no dead end.
    pub fn start_over(&mut self) {
        self.jump_to(self.floor);
    }

    /// Goes back to the first node that has a branch left. What was refuted above it stays refuted.
    pub fn restart(&mut self) {
        if let Some(&(depth, _)) = self.untried.first() {
            self.untried.clear();
            self.undo(depth);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;
    use crate::puzzle::Puzzle;

    /// Giving the cells the lowest values in turn moves the bound of every later cell: over a million in all.
    #[test]
    fn bounds_are_restored_from_further_back_than_the_trail_reaches() {
        let cells = 1_500;
        let names: String = (0..cells).map(|cell| format!("c{cell} ")).collect();
        let puzzle = Puzzle::builder().cells(&names).rule("c0 != c1").build().unwrap();
        let mut tree = Tree::new(&Network::new(Model::as_written(&puzzle).unwrap()), &[]);
        for cell in 0..cells {
            tree.assume(Choice::Between(cell, cell as Int, cell as Int));
            assert!(!tree.is_dead_end);
        }
        assert!(!tree.store.rewind(1));
        for depth in [1_400, 900, 300, 299, 1, 0] {
            tree.undo(depth);
            let expected = |cell: usize| if cell < depth { (cell, cell) } else { (depth, cells - 1) };
            let own = |cell: usize| (tree.store.low[cell] as usize, tree.store.high[cell] as usize);
            assert!((0..cells).map(own).eq((0..cells).map(expected)), "{depth}");
        }
    }
}
