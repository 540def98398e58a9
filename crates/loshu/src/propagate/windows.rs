//! Reads and narrows the set of a variable 64 values at a time, from any value on.

use super::places::WORD;
use super::store::{Narrowed, Store};
use crate::model::{Int, Var};
use crate::walk::Work;

impl Store {
    /// Which of the 64 values from `first` on a variable with a set has.
    pub(super) fn window_from(&self, var: Var, first: Int) -> u64 {
        let set = self.set(var);
        let place = (first - self.base(var)).clamp(-(WORD as Int), (WORD * set.len()) as Int) as isize;
        let word = |index: isize| set.get(index as usize).copied().unwrap_or(0);
        let index = place.div_euclid(WORD as isize);
        ((u128::from(word(index + 1)) << WORD | u128::from(word(index))) >> place.rem_euclid(WORD as isize)) as u64
    }

    /// The same for the 64 values from `first` down.
    pub(super) fn window_down_from(&self, var: Var, first: Int) -> u64 {
        self.window_from(var, first - (WORD as Int - 1)).reverse_bits()
    }

    /// Keeps of each word of a variable's set the bits that `kept` gives for the value of its first.
    pub(super) fn keep_words(&mut self, var: Var, kept: impl Fn(&Self, Int) -> u64) -> Narrowed {
        self.work += 3 * self.set(var).len() as Work;
        self.remove_words(var, |store, index| !kept(store, store.base(var) + (WORD * index) as Int))
    }

    /// Removes the values of the window from its lower bound which are not in `kept`.
    pub(super) fn keep_window(&mut self, var: Var, kept: u64) -> Narrowed {
        let place = (self.low[var] - self.base(var)) as usize;
        let lost = u128::from(!kept) << (place % WORD);
        self.remove_words(var, |_, index| match index.checked_sub(place / WORD) {
            Some(0) => lost as u64,
            Some(1) => (lost >> WORD) as u64,
            _ => 0,
        })
    }
}
