//! Collects the facts about some earlier time from which a propagator's conclusion follows.
//!
//! Each is kept as the literal that denies it. With the conclusion, they would make a clause.

use super::clause::{Claim, Clause};
use super::history::{Snapshot, Time};
use super::places::{places, places_down, places_from};
use super::store::Store;
use crate::model::{Int, Var};

/// Some values that an event took from a variable: those of a set, or all up to or from a bound.
#[derive(Clone, Copy)]
pub(super) struct Loss<'a> {
    pub var: Var,
    pub values: Claim<'a>,
}

pub(super) struct Facts<'a> {
    pub store: &'a Store,
    pub time: Time,
    pub denials: &'a mut Clause,
}

impl<'a> Facts<'a> {
    pub fn domain(&self, var: Var) -> Snapshot<'a> {
        self.store.as_of(var, self.time)
    }

    pub fn at_least(&mut self, var: Var, bound: Int) {
        match self.store.set(var).len() {
            0 => self.denials.push(var, Claim::AtMost(bound - 1)),
            words => self.lacks(var, places_from(bound - self.store.base(var), words).map(|word| !word)),
        }
    }

    pub fn at_most(&mut self, var: Var, bound: Int) {
        match self.store.set(var).len() {
            0 => self.denials.push(var, Claim::AtLeast(bound + 1)),
            words => self.lacks(var, places_from(bound + 1 - self.store.base(var), words)),
        }
    }

    /// A variable with a set has none of these values.
    pub fn lacks(&mut self, var: Var, words: impl Iterator<Item = u64>) {
        self.denials.push_among(var, words);
    }

    /// It has lost all that it has lost.
    pub fn whole(&mut self, var: Var) {
        let Snapshot { low, high, set } = self.domain(var);
        if set.is_empty() {
            self.at_least(var, low);
            self.at_most(var, high);
        } else {
            self.lacks(var, set.iter().map(|word| !word));
        }
    }

    /// The reason that always holds: a propagator reads nothing but the domains of its variables.
    pub fn all_of(&mut self, vars: impl Iterator<Item = Var>, loss: Option<Loss>) {
        for var in vars.filter(|&var| loss.is_none_or(|loss| loss.var != var)) {
            self.whole(var);
        }
        self.lost_before(loss);
    }

    /// A propagator has seen only the values within a variable's bounds. That those beyond were gone is a fact too.
    pub fn lost_before(&mut self, loss: Option<Loss>) {
        match loss {
            Some(Loss { var, values: Claim::AtMost(_) }) => self.at_least(var, self.domain(var).low),
            Some(Loss { var, values: Claim::AtLeast(_) }) => self.at_most(var, self.domain(var).high),
            Some(Loss { values: Claim::Among(_), .. }) | None => {}
        }
    }

    /// The greatest lost value below `low` and the least above `high`, if none is lost in between.
    pub fn outside(&self, Loss { var, values }: Loss, low: Int, high: Int) -> Option<(Option<Int>, Option<Int>)> {
        match values {
            Claim::AtMost(bound) => self.store.never_takes(var, low, bound).then_some((Some(bound.min(low - 1)), None)),
            Claim::AtLeast(bound) => {
                self.store.never_takes(var, bound, high).then_some((None, Some(bound.max(high + 1))))
            }
            Claim::Among(words) => {
                let value = |place: usize| self.store.base(var) + place as Int;
                let below = places_down(words).map(value).find(|&own| own < low);
                let above = places(words).map(value).find(|&own| own >= low);
                above.is_none_or(|above| above > high).then_some((below, above))
            }
        }
    }
}
