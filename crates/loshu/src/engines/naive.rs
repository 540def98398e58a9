//! Tries every arrangement and tests it at the end: the oracle that the other engines are tested against.

use itertools::Itertools;

use super::walk::{Step, Walk, Work};
use crate::model::{Int, Model};

pub(crate) struct Naive {
    model: Model,
    values: Vec<Int>,
    /// How many cells hold a value; the next one tries what comes after `values[placed]`.
    placed: usize,
}

const BEFORE_ALL: Int = Int::MIN / 4;

impl Naive {
    pub fn new(model: Model) -> Self {
        Self { values: vec![BEFORE_ALL; model.domains.len()], model, placed: 0 }
    }

    fn is_solution(&mut self) -> bool {
        let (model, values) = (&self.model, &mut self.values);
        for product in &model.products {
            values[product.result] = product.factors.iter().map(|&var| values[var]).product();
        }
        // Each other total is the last variable of some equation, or else was stated.
        for var in model.cells + model.products.len()..values.len() {
            values[var] = 0;
            let defining = model
                .equations()
                .find_map(|equation| Some(equation).zip(equation.terms.last().filter(|last| last.0 == var)));
            values[var] = defining
                .map_or(model.domains[var].low, |(equation, last)| (equation.bound - equation.total(values)) / last.1);
            if !model.domains[var].contains(values[var]) {
                return false;
            }
        }
        model.constraints.iter().all(|constraint| constraint.holds(constraint.total(values)))
            && model.domains.iter().zip(&*values).all(|(domain, &value)| domain.contains(value))
            && model.different.iter().all(|group| group.iter().map(|&var| values[var]).all_unique())
    }
}

impl Walk for Naive {
    fn advance(&mut self, budget: &mut Work) -> Step {
        while *budget > 0 {
            *budget -= 10 + self.placed as Work;
            let (cell, domain) = (self.placed, &self.model.domains[self.placed]);
            let next =
                self.model.pool.at_least(domain.low.max(self.values[cell] + 1)).filter(|&value| value <= domain.high);
            let Some(value) = next else {
                if cell == 0 {
                    return Step::Done;
                }
                (self.values[cell], self.placed) = (BEFORE_ALL, cell - 1);
                continue;
            };
            self.values[cell] = value;
            let used = self.values[..cell].iter().filter(|&&other| other == value).count();
            if self.model.repeats || used < self.model.pool.copies(value) {
                if cell + 1 < self.model.cells {
                    self.placed += 1;
                } else if self.is_solution() {
                    return Step::Found;
                }
            }
        }
        Step::Paused
    }

    fn values(&self) -> &[Int] {
        &self.values
    }
}
