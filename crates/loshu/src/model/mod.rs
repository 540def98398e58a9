//! A puzzle with a finite pool, in whole numbers: the form that the engines search.
//!
//! The pool is shifted to start at 0 and divided by its common step, so fractions, decimals and 101..112 all cost
//! what 1..12 costs. The variables are the cells, then the quantities, which the cells determine.

mod amount;
mod definition;
#[allow(missing_docs, reason = "what it shows to `loshu-gpu` is no part of the API")]
mod ints;
mod links;
mod lower;
mod memberships;
mod parity;
mod quantities;
mod scale;

use std::sync::Arc;

use itertools::Itertools;

pub(crate) use definition::{Affine, Definition, Var};
pub(crate) use ints::Int;
pub use ints::{Ints, Progression};
pub(crate) use quantities::Ceiling;
use scale::Scale;

use crate::number::Number;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub cells: usize,
    pub domains: Vec<Domain>,
    pub pool: Arc<Ints>,
    pub repeats: bool,
    /// No two cells can hold the same value.
    pub values_differ: bool,
    /// Every solution uses up the pool.
    pub whole_pool: bool,
    pub constraints: Vec<Constraint>,
    /// Consequences of the equations, which help to narrow bounds.
    pub implied: Vec<Constraint>,
    /// One for each variable after the cells.
    definitions: Arc<Vec<Definition>>,
    /// Groups of variables that must differ, besides what the pool demands.
    pub different: Vec<Vec<Var>>,
    pub sum: Option<Var>,
    scales: Arc<Vec<Scale>>,
}

/// All that a model demands besides its pool. An engine's gate takes this apart with no `..`, so that a new kind of
/// constraint does not compile until each has taken or refused it.
pub(crate) struct Demands<'a> {
    pub domains: &'a [Domain],
    pub definitions: &'a [Definition],
    pub constraints: &'a [Constraint],
    pub different: &'a [Vec<Var>],
}

/// The values that a variable may take. A cell's must also be in the pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Domain {
    pub low: Int,
    pub high: Int,
    pub within: Option<Arc<Ints>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Equal,
    Unequal,
    AtMost,
}

/// Weighted variables, in ascending order and each once, compared with a bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Constraint {
    pub terms: Vec<(Var, Int)>,
    pub test: Test,
    pub bound: Int,
}

impl Domain {
    pub fn only(&self) -> Option<Int> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(&self, value: Int) -> bool {
        (self.low..=self.high).contains(&value) && self.within.as_ref().is_none_or(|within| within.copies(value) > 0)
    }

    /// How far from zero it reaches.
    pub fn largest(&self) -> Int {
        self.low.abs().max(self.high.abs())
    }

    /// Keeps only `members`. It must have no such set yet.
    pub fn restrict(&mut self, members: Arc<Ints>) {
        let low = members.at_least(self.low).unwrap_or(self.high + 1);
        self.narrow(low, members.at_most(self.high).unwrap_or(self.high));
        self.within = Some(members);
    }

    pub fn narrow(&mut self, low: Int, high: Int) {
        (self.low, self.high) = (self.low.max(low), self.high.min(high));
    }
}

impl Constraint {
    pub fn vars(&self) -> impl Iterator<Item = Var> + Clone {
        self.terms.iter().map(|&(var, _)| var)
    }

    pub fn total(&self, values: &[Int]) -> Int {
        self.terms.iter().map(|&(var, weight)| weight * values[var]).sum()
    }

    pub fn holds(&self, total: Int) -> bool {
        match self.test {
            Test::Equal => total == self.bound,
            Test::Unequal => total != self.bound,
            Test::AtMost => total <= self.bound,
        }
    }
}

impl Model {
    pub fn demands(&self) -> Demands<'_> {
        let Self {
            domains,
            definitions,
            constraints,
            different,
            // These say what the pool is.
            pool: _,
            repeats: _,
            values_differ: _,
            whole_pool: _,
            // These demand nothing more.
            cells: _,
            implied: _,
            sum: _,
            scales: _,
        } = self;
        Demands { domains, definitions, constraints, different }
    }

    pub fn definition(&self, var: Var) -> &Definition {
        &self.definitions[var - self.cells]
    }

    /// Each variable after the cells, with its definition.
    pub fn quantities(&self) -> impl Iterator<Item = (Var, &Definition)> + Clone {
        (self.cells..).zip(self.definitions.iter())
    }

    /// The totals that lines share, which a search does well to choose first. The sum comes first.
    pub fn shared_totals(&self) -> impl Iterator<Item = Var> {
        self.quantities().filter(|(_, definition)| matches!(definition, Definition::Shared(_))).map(|(var, _)| var)
    }

    /// Whether the constraints say all that the definitions do.
    pub fn is_linear(&self) -> bool {
        self.definitions.iter().all(Definition::is_linear)
    }

    /// Fills in the quantities from the cells. False if one has no value in its domain.
    pub fn compute(&self, values: &mut [Int]) -> bool {
        for (var, definition) in self.quantities() {
            match definition.value(values).filter(|&value| self.domains[var].contains(value)) {
                Some(value) => values[var] = value,
                None => return false,
            }
        }
        true
    }

    /// Whether a value for each variable is a solution, in so far as the pool is not concerned.
    pub fn is_met_by(&self, values: &[Int]) -> bool {
        let Demands { domains, definitions, constraints, different } = self.demands();
        domains.iter().zip(values).all(|(domain, &value)| domain.contains(value))
            && definitions.iter().zip(&values[self.cells..]).all(|(own, &value)| own.value(values) == Some(value))
            && constraints.iter().all(|constraint| constraint.holds(constraint.total(values)))
            && different.iter().all(|group| group.iter().map(|&var| values[var]).all_unique())
    }

    /// Whether a value for each variable is a solution.
    pub fn is_solution(&self, values: &[Int]) -> bool {
        let mut uses = values[..self.cells].iter().sorted_unstable().dedup_with_count();
        uses.all(|(uses, &value)| self.pool.copies(value) >= if self.repeats { 1 } else { uses })
            && self.is_met_by(values)
    }

    /// The value of each variable, if these values of the cells are a solution.
    pub fn solution_of(&self, cells: impl Iterator<Item = Int>) -> Option<Vec<Int>> {
        let mut values = cells.collect_vec();
        // Quantities are safe from overflow only for cells within their domains.
        let is_allowed = self.domains.iter().zip(&values).all(|(domain, &value)| domain.contains(value));
        values.resize(self.domains.len(), 0);
        (is_allowed && self.compute(&mut values) && self.is_solution(&values)).then_some(values)
    }

    pub fn equations(&self) -> impl Iterator<Item = &Constraint> + Clone {
        self.constraints.iter().filter(|constraint| constraint.test == Test::Equal)
    }

    /// Whether a constraint says no more than that the pool is used up.
    pub fn is_pool_total(&self, constraint: &Constraint) -> bool {
        self.whole_pool
            && constraint.test == Test::Equal
            && constraint.terms.iter().copied().eq((0..self.cells).map(|cell| (cell, 1)))
            && constraint.bound == self.pool.iter().sum()
    }

    /// The number of ways to fill the cells from the pool, with copies of a value told apart.
    pub fn arrangements(&self) -> f64 {
        (0..self.cells).map(|placed| self.pool.size() as f64 - if self.repeats { 0.0 } else { placed as f64 }).product()
    }

    /// How many values a set that starts at 0 needs room for: one more than the highest of the pool. The factors of a
    /// product may be negative, and then no such set will do.
    pub fn span(&self) -> Int {
        if self.pool.at_most(-1).is_some() {
            return u64::MAX.into();
        }
        self.pool.at_most(Int::MAX / 2).map_or(0, |highest| highest + 1)
    }

    /// The number that `value` of `var` stands for.
    pub fn number(&self, var: Var, value: Int) -> Number {
        let scale = &self.scales[var];
        Number::whole(value) * &scale.step + &scale.offset
    }

    /// The value of `var` that stands for `number`, if one does.
    pub fn value(&self, var: Var, number: &Number) -> Option<Int> {
        let scale = &self.scales[var];
        ((number - &scale.offset) / &scale.step).to_i128()
    }

    pub fn fix(&mut self, var: Var, value: Int) {
        self.domains[var].narrow(value, value);
    }

    /// The same model with some variables fixed.
    pub fn with(&self, fixed: &[(Var, Int)]) -> Self {
        let mut model = self.clone();
        fixed.iter().for_each(|&(var, value)| model.fix(var, value));
        model
    }

    /// The values that `var` may take, in ascending order and each once.
    pub fn choices(&self, var: Var) -> impl Iterator<Item = Int> {
        let domain = &self.domains[var];
        let next = move |mut value: Int| {
            while value <= domain.high {
                let in_pool = if var < self.cells { self.pool.at_least(value)? } else { value };
                match domain.within.as_ref().map_or(Some(in_pool), |within| within.at_least(in_pool))? {
                    same if same == value => return Some(value),
                    later => value = later,
                }
            }
            None
        };
        std::iter::successors(next(domain.low), move |value| next(value + 1))
    }
}
