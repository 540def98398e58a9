//! Anneals what a technique has left over: swaps values within blocks of cells until every total balances.
//!
//! The values within a block lie close together, so totals miss by little, and one low temperature is enough.

use super::figure::Balance;
use crate::find::local::errors::{Errors, Penalty, Total};
use crate::find::local::temperature::Temperature;
use crate::model::Test;
use crate::random::Random;
use crate::walk::Work;

const WORK_A_SWAP: Work = 20;

pub(super) struct Mending {
    /// Each cell's centred value.
    pub values: Vec<i64>,
    /// The cells form blocks of this many in a row.
    block: usize,
    /// Whether a value may turn into its opposite as it moves.
    may_flip: bool,
    errors: Errors,
    cost: i128,
    temperature: Temperature,
}

impl Mending {
    /// `acceptance` is the chance of accepting a rise of 1 in the errors.
    pub fn new(balances: &[Balance], values: Vec<i64>, block: usize, may_flip: bool, acceptance: f64) -> Self {
        let mut errors = Errors::new(values.len(), Penalty::Absolute);
        for balance in balances {
            let excess = balance.iter().map(|&(cell, weight)| weight * values[cell]).sum();
            errors.push(Total { test: Test::Equal, excess, grain: 0 }, balance.iter().copied());
        }
        Self { values, block, may_flip, cost: errors.cost(), errors, temperature: Temperature::new(acceptance) }
    }

    pub fn is_balanced(&self) -> bool {
        self.cost == 0
    }

    pub fn try_swap(&mut self, random: &mut Random, budget: &mut Work) {
        *budget -= WORK_A_SWAP;
        let a = random.below(self.values.len());
        let b = a - a % self.block + random.below(self.block);
        let before = [self.values[a], self.values[b]];
        let [to_b, to_a] = before.map(|value| if self.may_flip && random.below(2) == 0 { -value } else { value });
        let rise = self.put(a, to_a) + self.put(b, to_b);
        if self.temperature.accepts(rise, random) {
            self.cost += rise;
        } else {
            self.put(a, before[0]);
            self.put(b, before[1]);
        }
    }

    /// Gives the rise in cost.
    fn put(&mut self, cell: usize, value: i64) -> i128 {
        let change = value - std::mem::replace(&mut self.values[cell], value);
        self.errors.shift(cell, change)
    }
}
