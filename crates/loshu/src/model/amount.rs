//! Numbers that depend on a model's variables, and the constraints and variables that are made of them.

use std::sync::Arc;

use super::scale::{ROOM, Scale, int, too_large};
use super::{Affine, Constraint, Definition, Domain, Int, Model, Test, Var};
use crate::error::Result;
use crate::number::Number;
use crate::puzzle::{Linear, LinearIn, Relation};

/// Weighted variables plus a constant. The sum is a variable like any other, so the field for it stays zero.
pub(super) type Amount = LinearIn<Var>;

fn whole_terms(amount: &Amount, unit: &Number) -> Result<Vec<(Var, Int)>> {
    amount.terms.iter().map(|(var, weight)| Ok((*var, int(&(weight / unit))?))).collect()
}

impl Model {
    pub(super) fn variable(&self, var: Var) -> Amount {
        let Scale { offset, step } = self.scales[var].clone();
        Amount { terms: vec![(var, step)], ..Amount::constant(offset) }
    }

    /// The variable of `scale` that a tidied amount is, if it is just one.
    pub(super) fn as_variable(&self, amount: &Amount, scale: &Scale) -> Option<Var> {
        let &(var, _) = amount.terms.first()?;
        (self.scales[var] == *scale && self.variable(var) == *amount).then_some(var)
    }

    pub(super) fn amount(&self, linear: &Linear) -> Amount {
        let sum = self.sum.map(|sum| (sum, &linear.sum));
        let mut total = Amount::constant(linear.constant.clone());
        for (var, weight) in linear.terms.iter().map(|(cell, weight)| (cell.index(), weight)).chain(sum) {
            let Scale { offset, step } = &self.scales[var];
            total.terms.push((var, step * weight));
            total.constant = total.constant + offset * weight;
        }
        total
    }

    /// Every number between the least and the most of a total that its step allows, unless they are more than `most`.
    pub fn steps_of(&self, linear: &Linear, most: usize) -> Option<Vec<Number>> {
        let amount = self.amount(linear);
        let ((low, high), step) = (self.range(&amount), amount.step());
        let steps = std::iter::successors(Some(low), |value| step.is_positive().then(|| value + &step));
        Some(steps.take_while(|value| *value <= high).take(most + 1).collect::<Vec<_>>())
            .filter(|all| all.len() <= most)
    }

    pub(super) fn range(&self, amount: &Amount) -> (Number, Number) {
        let (mut least, mut most) = (amount.constant.clone(), amount.constant.clone());
        for (var, weight) in &amount.terms {
            let [a, b] = [self.domains[*var].low, self.domains[*var].high].map(|end| weight * Number::whole(end));
            (least, most) = if a <= b { (least + a, most + b) } else { (least + b, most + a) };
        }
        (least, most)
    }

    /// Adds a variable for the numbers of `scale` in `range`.
    pub(super) fn add_variable(&mut self, scale: Scale, range: &(Number, Number)) -> Result<Var> {
        let (least, most) = range;
        let (low, high) = (int(&scale.place(least).ceil())?, int(&scale.place(most).floor())?);
        self.domains.push(Domain { low, high, within: None });
        Arc::make_mut(&mut self.scales).push(scale);
        Ok(self.domains.len() - 1)
    }

    /// Adds a variable that `definition` computes, which counts from zero in `step`.
    pub(super) fn add_quantity(&mut self, definition: Definition, step: Number) -> Result<Amount> {
        let (low, high) = definition.range(|var| (self.domains[var].low, self.domains[var].high));
        if low < -ROOM || high > ROOM {
            return Err(too_large());
        }
        self.domains.push(Domain { low, high, within: None });
        Arc::make_mut(&mut self.scales).push(Scale::of_multiples(step));
        Arc::make_mut(&mut self.definitions).push(definition);
        Ok(self.variable(self.domains.len() - 1))
    }

    /// Says that the latest variable is `amount`. The caller must also require that as an equation.
    pub(super) fn define_latest(&mut self, amount: &Amount, is_shared: bool) -> Result<()> {
        let scale = &self.scales[self.domains.len() - 1];
        let placed = amount.minus(&Amount::constant(scale.offset.clone())).times(&(Number::ONE / &scale.step));
        let unit = placed.step().gcd(&placed.constant).gcd(&Number::ONE);
        let terms = whole_terms(&placed, &unit)?;
        self.reach(&terms)?;
        let is_of_cells = terms.iter().all(|&(var, _)| var < self.cells || self.definition(var).is_linear());
        let total = Affine { terms, constant: int(&(placed.constant / &unit))?, divisor: int(&(Number::ONE / unit))? };
        let definition = if is_shared && is_of_cells { Definition::Shared(total) } else { Definition::Total(total) };
        Arc::make_mut(&mut self.definitions).push(definition);
        Ok(())
    }

    /// Adds a variable of `scale` that is `amount`.
    pub(super) fn add_total(&mut self, amount: &Amount, scale: Scale) -> Result<Var> {
        let var = self.add_variable(scale, &self.range(amount))?;
        self.define_latest(amount, false)?;
        self.require(amount.minus(&self.variable(var)), Relation::Equal)?;
        Ok(var)
    }

    pub(super) fn require(&mut self, amount: Amount, relation: Relation) -> Result<()> {
        let constraint = self.constraint(amount, relation)?;
        self.constraints.push(constraint);
        Ok(())
    }

    /// How far from zero a total of `terms` can get, unless that leaves no room.
    pub(super) fn reach(&self, terms: &[(Var, Int)]) -> Result<Int> {
        let mut reach: Int = 0;
        for &(var, weight) in terms {
            let size = weight.abs().checked_mul(self.domains[var].largest());
            reach =
                size.and_then(|size| reach.checked_add(size)).filter(|&reach| reach < ROOM).ok_or_else(too_large)?;
        }
        Ok(reach)
    }

    /// "`amount` stands in `relation` to zero", in lowest terms. With no terms it is simply true or false.
    pub(super) fn constraint(&self, amount: Amount, relation: Relation) -> Result<Constraint> {
        let amount = amount.tidied();
        let step = amount.step().or_one();
        let terms = whole_terms(&amount, &step)?;
        let reach = Number::whole(self.reach(&terms)? + 1);
        let bound = (-amount.constant / step).clamp(-&reach, reach);
        let (test, bound) = match relation {
            Relation::Equal => (Test::Equal, bound),
            Relation::Unequal => (Test::Unequal, bound),
            Relation::Less => (Test::AtMost, bound.ceil() - Number::ONE),
            Relation::AtMost => (Test::AtMost, bound.floor()),
            Relation::Greater | Relation::AtLeast => unreachable!("relations are turned to ascend first"),
        };
        Ok(if bound.is_whole() {
            Constraint { terms, test, bound: int(&bound)? }
        } else {
            Constraint { terms: Vec::new(), test, bound: 1 }
        })
    }
}
