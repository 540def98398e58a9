//! Statements about single variables, of which every solution makes at least one true.
//!
//! A literal speaks of a whole set of values, so a variable with a set stands in a clause only once.

use super::history::Snapshot;
use super::store::{Narrowed, Store};
use crate::model::{Int, Var};

/// What a literal says of its variable. Only one without a set has bounds said of it.
#[derive(Clone, Copy)]
pub(super) enum Claim<'a> {
    /// The words line up with those of the variable's set.
    Among(&'a [u64]),
    AtLeast(Int),
    AtMost(Int),
}

/// The same with the places of its words, or of its bound, in the clause.
#[derive(Clone, Copy)]
enum Stored {
    Among(u32, u32),
    AtLeast(u32),
    AtMost(u32),
}

#[derive(Clone, Default)]
pub(super) struct Clause {
    literals: Vec<(u32, Stored)>,
    words: Vec<u64>,
    bounds: Vec<Int>,
}

impl Claim<'_> {
    #[inline]
    pub fn is_possible(self, domain: Snapshot) -> bool {
        match self {
            Self::Among(words) => words.iter().zip(domain.set).any(|(claimed, own)| claimed & own != 0),
            Self::AtLeast(bound) => domain.high >= bound,
            Self::AtMost(bound) => domain.low <= bound,
        }
    }

    pub fn is_certain(self, domain: Snapshot) -> bool {
        match self {
            Self::Among(words) => words.iter().zip(domain.set).all(|(claimed, own)| own & !claimed == 0),
            Self::AtLeast(bound) => domain.low >= bound,
            Self::AtMost(bound) => domain.high <= bound,
        }
    }

    pub fn enforce(self, var: Var, store: &mut Store) -> Narrowed {
        match self {
            Self::Among(words) => store.remove_words(var, |_, index| !words[index]),
            Self::AtLeast(bound) => store.narrow(var, bound, store.high[var]),
            Self::AtMost(bound) => store.narrow(var, store.low[var], bound),
        }
    }
}

impl Clause {
    pub fn len(&self) -> usize {
        self.literals.len()
    }

    pub fn clear(&mut self) {
        self.literals.clear();
        self.words.clear();
        self.bounds.clear();
    }

    #[inline]
    pub fn get(&self, index: usize) -> (Var, Claim<'_>) {
        let (var, stored) = self.literals[index];
        let claim = match stored {
            Stored::Among(start, end) => Claim::Among(&self.words[start as usize..end as usize]),
            Stored::AtLeast(at) => Claim::AtLeast(self.bounds[at as usize]),
            Stored::AtMost(at) => Claim::AtMost(self.bounds[at as usize]),
        };
        (var as Var, claim)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Var, Claim<'_>)> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        self.literals.swap(a, b);
    }

    pub fn push(&mut self, var: Var, claim: Claim) {
        let at = self.bounds.len() as u32;
        let (stored, bound) = match claim {
            Claim::Among(words) => return self.push_among(var, words.iter().copied()),
            Claim::AtLeast(bound) => (Stored::AtLeast(at), bound),
            Claim::AtMost(bound) => (Stored::AtMost(at), bound),
        };
        self.bounds.push(bound);
        self.literals.push((var as u32, stored));
    }

    pub fn push_among(&mut self, var: Var, words: impl Iterator<Item = u64>) {
        let start = self.words.len() as u32;
        self.words.extend(words);
        self.literals.push((var as u32, Stored::Among(start, self.words.len() as u32)));
    }
}
