//! Counts apart the parts of a puzzle that have nothing left to do with each other, and multiplies.
//!
//! Once some cells are placed, the open variables may fall into parts that share no propagator. Each way to finish one
//! part goes with each way to finish another, so their solutions need not be visited together.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::model::{Int, Model, Var};
use crate::monitor::Monitor;
use crate::propagate::{Choice, Network, Tree, has_room_for_sets};
use crate::switches::uses;
use crate::walk::{SLICE, Work};

/// It calls itself for each cell that is placed, and the smallest stack, that of the page, has room for so many.
const MOST_CELLS: usize = 2_000;
/// A count that has not fallen apart anywhere after this much work is given up.
const WORK_TO_FIRST_SPLIT: Work = 10 * SLICE;
/// What it takes to choose a cell, for each variable of its part.
const WORK_A_VARIABLE: Work = 20;

struct Parts<'a> {
    tree: Tree,
    /// The search for parts that last reached each variable and each propagator, by `searches`.
    var_seen: Vec<u64>,
    propagator_seen: Vec<u64>,
    searches: u64,
    has_split: bool,
    spent: Work,
    budget: Work,
    monitor: &'a dyn Monitor,
}

/// Cells that share a pool never fall apart.
pub(crate) fn takes(model: &Model) -> bool {
    model.repeats && model.cells <= MOST_CELLS && has_room_for_sets(model) && uses("parts")
}

/// The solutions of a model that it [`takes`], unless that needs more work than `budget` or the monitor stops it.
pub(crate) fn count(net: &Arc<Network>, fixed: &[(Var, Int)], budget: Work, monitor: &dyn Monitor) -> Option<BigUint> {
    let (tree, variables) = (Tree::new(net, fixed), net.watchers.len());
    let (var_seen, propagator_seen) = (vec![0; variables], vec![0; net.scopes.len()]);
    let mut parts = Parts { tree, var_seen, propagator_seen, searches: 0, has_split: false, spent: 0, budget, monitor };
    parts.count_all(&(0..variables).collect_vec())
}

impl Parts<'_> {
    /// The open ones among `vars`, in parts, with the smallest first.
    fn parts_of(&mut self, vars: &[Var]) -> Vec<Vec<Var>> {
        let (Tree { net, store, .. }, mut parts) = (&mut self.tree, Vec::new());
        self.searches += 1;
        let is_new = |seen: &mut u64| std::mem::replace(seen, self.searches) != self.searches;
        for &first in vars {
            let mut part = Vec::from_iter((store.is_open(first) && is_new(&mut self.var_seen[first])).then_some(first));
            let mut next = 0;
            while let Some(&var) = part.get(next) {
                for &index in net.watchers[var].iter().filter(|&&index| is_new(&mut self.propagator_seen[index])) {
                    store.work += net.scopes[index].len() as Work;
                    let open = net.scopes[index].iter().filter(|&&other| store.is_open(other));
                    part.extend(open.filter(|&&other| is_new(&mut self.var_seen[other])));
                }
                next += 1;
            }
            if !part.is_empty() {
                parts.push(part);
            }
        }
        parts.sort_by_key(Vec::len);
        parts
    }

    fn count_all(&mut self, vars: &[Var]) -> Option<BigUint> {
        if self.tree.is_dead_end {
            return Some(BigUint::ZERO);
        }
        let (parts, mut product) = (self.parts_of(vars), BigUint::from(1u32));
        self.has_split |= parts.len() > 1;
        for part in parts {
            product *= self.count_part(&part)?;
            if product.is_zero() {
                break;
            }
        }
        Some(product)
    }

    /// Branches on the cell with the fewest values for the open variables beside it, since that is likeliest to split it.
    fn count_part(&mut self, part: &[Var]) -> Option<BigUint> {
        let Tree { net, store, .. } = &self.tree;
        let ties = |cell: Var| {
            net.watchers[cell].iter().flat_map(|&index| &net.scopes[index]).filter(|&&var| store.is_open(var)).count()
        };
        let cells = part.iter().copied().filter(|&var| var < net.model.cells);
        let scored = cells.map(|cell| (cell, store.size(cell) as f64 / (1 + ties(cell)) as f64));
        let (cell, _) = scored.min_by(|a, b| a.1.total_cmp(&b.1)).expect("quantities are known once their cells are");
        let (values, depth, mut total) = (store.values(cell).collect_vec(), self.tree.depth(), BigUint::ZERO);
        for value in values {
            self.tree.assume(Choice::Between(cell, value, value));
            self.spend(WORK_A_VARIABLE * part.len() as Work)?;
            total += self.count_all(part)?;
            self.tree.undo(depth);
        }
        Some(total)
    }

    /// `None` if the count must end.
    fn spend(&mut self, work: Work) -> Option<()> {
        let slices = self.spent / SLICE;
        self.spent += work + std::mem::take(&mut self.tree.store.work);
        let is_over = self.spent > if self.has_split { self.budget } else { self.budget.min(WORK_TO_FIRST_SPLIT) };
        (!is_over && (self.spent / SLICE == slices || !self.monitor.should_stop())).then_some(())
    }
}
