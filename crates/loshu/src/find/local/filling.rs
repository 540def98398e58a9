//! A value for every variable of a model, and the cost of what is wrong with them.
//!
//! The cost is how far each constraint is off, how far each variable would lie outside its values, and how many pairs
//! that must differ do not. A total that lines share is a variable of its own; other quantities follow their operands.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::errors::{Errors, Penalty, Total};
use crate::model::{Affine, Constraint, Definition, Int, Model, Var};
use crate::switches::uses;
use crate::walk::Work;

/// While no value and no total is larger, no cost overflows.
pub(super) const LARGEST: Int = 1 << 50;

/// A variable's value, which is within its bounds, and how far it would lie outside its values otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Placed {
    value: i64,
    stray: i64,
}

pub(super) struct Filling {
    pub model: Model,
    pub values: Vec<Int>,
    /// One for each of the model's constraints.
    pub errors: Errors,
    pub cost: i128,
    pub work: Work,
    strays: Vec<i64>,
    /// For each variable: the groups in which it must differ, and the quantities that follow it, in order.
    groups_of: Vec<Vec<usize>>,
    dependants: Vec<Vec<Var>>,
    /// What it takes to compute each quantity.
    work_of: Vec<Work>,
    /// How often each group has each value.
    uses: FxHashMap<(usize, i64), i128>,
    /// What the last change has replaced.
    replaced: Vec<(Var, Placed)>,
}

fn rounded(total: &Affine, values: &[Int]) -> Int {
    let times = total.terms.iter().map(|&(var, weight)| weight * values[var]).sum::<Int>() + total.constant;
    if total.divisor == 1 { times } else { (times + total.divisor / 2).div_euclid(total.divisor) }
}

/// About half of what a total changes by when a cell takes the next value. Temperatures suit errors of that size, so
/// without it a total of squares would freeze long before one of the cells themselves.
fn grain(model: &Model, constraint: &Constraint) -> i64 {
    let is_stepped = |var: Var| var < model.cells || matches!(model.definition(var), Definition::Product(_));
    let spans = constraint.terms.iter().filter(|&&(var, _)| is_stepped(var));
    let spans = spans.map(|&(var, weight)| weight.abs() * (model.domains[var].high - model.domains[var].low));
    (spans.filter(|&span| span > 0).min().unwrap_or(0) / (2 * model.pool.size().max(1))).max(1) as i64
}

/// For each variable, the quantities that are computed from it, however indirectly, in order.
fn dependants(model: &Model) -> Vec<Vec<Var>> {
    let mut all = vec![Vec::new(); model.domains.len()];
    for (var, definition) in model.quantities().collect_vec().into_iter().rev() {
        all[var] = std::mem::take(&mut all[var]).into_iter().sorted_unstable().dedup().collect();
        if !matches!(definition, Definition::Shared(_)) {
            let own = [&all[var][..], &[var]].concat();
            for operand in definition.operands() {
                all[operand].extend(&own);
            }
        }
    }
    all.into_iter().map(|own| own.into_iter().sorted_unstable().dedup().collect()).collect()
}

impl Filling {
    /// The cells get `cells`, and the quantities what follows.
    pub fn new(model: Model, penalty: Penalty, cells: impl Iterator<Item = (Var, i64)>) -> Self {
        let (vars, values) = (model.domains.len(), model.domains.iter().map(|domain| domain.low).collect_vec());
        let mut errors = Errors::new(vars, penalty);
        for own in &model.constraints {
            let grain = if penalty == Penalty::Absolute && uses("grain") { grain(&model, own).ilog2() } else { 0 };
            let total = Total { test: own.test, excess: (own.total(&values) - own.bound) as i64, grain };
            errors.push(total, own.terms.iter().map(|&(var, weight)| (var, weight as i64)));
        }
        let (mut cost, mut groups_of, mut used) = (errors.cost(), vec![Vec::new(); vars], FxHashMap::default());
        for (index, group) in model.different.iter().enumerate() {
            for &var in group {
                groups_of[var].push(index);
                let times = used.entry((index, values[var] as i64)).or_default();
                cost += *times;
                *times += 1;
            }
        }
        let (strays, dependants, replaced) = (vec![0; vars], dependants(&model), Vec::new());
        let work_of = model.quantities().map(|(_, definition)| 2 + definition.operands().len() as Work).collect();
        let mut filling =
            Self { model, values, errors, cost, work: 0, strays, groups_of, dependants, work_of, uses: used, replaced };
        for (cell, value) in cells {
            filling.set(cell, value);
        }
        for var in filling.model.cells..vars {
            filling.recompute(var);
            // A shared total only starts from its first line. How far that is off is the line's cost, and not its own.
            if matches!(filling.model.definition(var), Definition::Shared(_)) {
                filling.set(var, filling.values[var] as i64);
            }
        }
        filling
    }

    /// Gives some variables new values, and returns the rise in cost.
    pub fn change(&mut self, changes: &[(Var, i64)]) -> i128 {
        let before = self.cost;
        self.replaced.clear();
        for &(var, value) in changes {
            self.set(var, value);
        }
        for &(var, _) in changes {
            for index in 0..self.dependants[var].len() {
                self.recompute(self.dependants[var][index]);
            }
        }
        self.cost - before
    }

    /// Takes the last change back.
    pub fn undo(&mut self) {
        while let Some((var, placed)) = self.replaced.pop() {
            self.put(var, placed);
        }
    }

    /// Whether a cell, and all that follows from it, has a value that it may have.
    pub fn is_at_home(&self, cell: Var) -> bool {
        self.strays[cell] == 0 && self.dependants[cell].iter().all(|&var| self.strays[var] == 0)
    }

    fn placed(&self, var: Var) -> Placed {
        Placed { value: self.values[var] as i64, stray: self.strays[var] }
    }

    fn put(&mut self, var: Var, new: Placed) {
        let (old, penalty) = (self.placed(var), self.errors.penalty);
        (self.values[var], self.strays[var]) = (new.value.into(), new.stray);
        self.cost += self.errors.shift(var, new.value - old.value) + penalty.of(new.stray) - penalty.of(old.stray);
        for &group in &self.groups_of[var] {
            let left = self.uses.entry((group, old.value)).or_default();
            *left -= 1;
            self.cost -= *left;
            let joined = self.uses.entry((group, new.value)).or_default();
            self.cost += *joined;
            *joined += 1;
        }
        self.work += (1 + self.errors.terms_of[var].len() + 4 * self.groups_of[var].len()) as Work;
    }

    /// Gives a variable the value nearest to `wanted` that is within its bounds, so that no quantity overflows.
    fn set(&mut self, var: Var, wanted: i64) {
        let domain = &self.model.domains[var];
        let value = wanted.clamp(domain.low as i64, domain.high as i64);
        let new = Placed { value, stray: (wanted - value).abs() + i64::from(!domain.contains(value.into())) };
        if new != self.placed(var) {
            self.replaced.push((var, self.placed(var)));
            self.put(var, new);
        }
    }

    fn recompute(&mut self, var: Var) {
        let wanted = match self.model.definition(var) {
            Definition::Shared(total) | Definition::Total(total) => Some(rounded(total, &self.values)),
            not_linear => not_linear.value(&self.values),
        };
        self.work += self.work_of[var - self.model.cells];
        let past_end = self.model.domains[var].high + 1;
        self.set(var, wanted.unwrap_or(past_end).clamp(-2 * LARGEST, 2 * LARGEST) as i64);
    }
}
