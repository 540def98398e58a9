//! Makes the basis of a lattice short, by the method of Lenstra, Lenstra and Lovász.
//!
//! The vectors stay exact. Floating point only decides which steps to take, so rounding can cost no more than shortness.

use itertools::Itertools;

use crate::walk::Work;

/// Two neighbours change places unless the second, apart from the vectors before them, has this share of the first's
/// squared length.
const KEPT_SHARE: f64 = 0.75;

pub(super) struct Reduction {
    pub basis: Vec<Vec<i64>>,
    /// What the square of each entry counts for in a length.
    weights: Vec<f64>,
    /// For each vector: how far it goes along each earlier one that was made orthogonal, and the squared length that is left.
    shares: Vec<Vec<f64>>,
    lengths: Vec<f64>,
    /// The vectors before this one are reduced.
    next: usize,
}

impl Reduction {
    /// The vectors must be independent.
    pub fn new(basis: Vec<Vec<i64>>, weights: Vec<f64>) -> Self {
        Self { basis, weights, shares: Vec::new(), lengths: Vec::new(), next: 0 }
    }

    pub fn product(&self, a: &[i64], b: &[i64]) -> f64 {
        a.iter().zip(b).zip(&self.weights).map(|((&a, &b), weight)| a as f64 * b as f64 * weight).sum()
    }

    fn shares_of(&self, vector: &[i64]) -> Vec<f64> {
        let mut shares: Vec<f64> = Vec::new();
        for (index, earlier) in self.shares.iter().enumerate() {
            let counted: f64 = (0..index).map(|at| earlier[at] * shares[at] * self.lengths[at]).sum();
            shares.push((self.product(vector, &self.basis[index]) - counted) / self.lengths[index]);
        }
        shares
    }

    /// Takes from `vector` the whole multiple of the one at `index` that leaves it least along that. `None` on overflow.
    fn shorten(&self, vector: &mut [i64], shares: &mut [f64], index: usize) -> Option<()> {
        let times = shares[index].round();
        if times != 0.0 {
            for (own, &other) in vector.iter_mut().zip(&self.basis[index]) {
                *own = own.checked_sub(other.checked_mul(times as i64)?)?;
            }
            for (own, other) in shares.iter_mut().zip(self.shares[index].iter().chain([&1.0])) {
                *own -= times * other;
            }
        }
        Some(())
    }

    /// What is left of `vector` once a nearby point of the reduced lattice is taken from it.
    pub fn remainder(&self, mut vector: Vec<i64>) -> Option<Vec<i64>> {
        let mut shares = self.shares_of(&vector);
        (0..self.basis.len()).rev().try_for_each(|index| self.shorten(&mut vector, &mut shares, index))?;
        Some(vector)
    }

    fn swap_down(&mut self, index: usize) {
        let (share, before) = (self.shares[index][index - 1], index - 1);
        let length = self.lengths[index] + share * share * self.lengths[before];
        let new_share = share * self.lengths[before] / length;
        (self.lengths[before], self.lengths[index]) = (length, self.lengths[before] * self.lengths[index] / length);
        self.basis.swap(before, index);
        self.shares.swap(before, index);
        self.shares[before].pop();
        self.shares[index].push(new_share);
        for later in &mut self.shares[index + 1..] {
            let along = later[index];
            later[index] = later[before] - share * along;
            later[before] = along + new_share * later[index];
        }
    }

    /// Goes on for about `budget`, and says whether the basis is reduced. `None` if the numbers have got out of hand.
    pub fn advance(&mut self, budget: &mut Work) -> Option<bool> {
        while self.next < self.basis.len() && *budget > 0 {
            let (index, entries) = (self.next, self.weights.len());
            if index == self.shares.len() {
                let shares = self.shares_of(&self.basis[index]);
                let along = shares.iter().zip_eq(&self.lengths).map(|(share, length)| share * share * length);
                let length = self.product(&self.basis[index], &self.basis[index]) - along.sum::<f64>();
                if length <= 0.0 {
                    return None;
                }
                self.lengths.push(length);
                self.shares.push(shares);
                *budget -= (index * entries / 2) as Work;
            }
            let (mut vector, mut shares) =
                (std::mem::take(&mut self.basis[index]), std::mem::take(&mut self.shares[index]));
            (0..index).rev().try_for_each(|earlier| self.shorten(&mut vector, &mut shares, earlier))?;
            let is_too_short = shares
                .last()
                .is_some_and(|share| self.lengths[index] < (KEPT_SHARE - share * share) * self.lengths[index - 1]);
            (self.basis[index], self.shares[index]) = (vector, shares);
            *budget -= (entries + 4 * index) as Work;
            if is_too_short {
                self.swap_down(index);
            }
            self.next = if is_too_short { (index - 1).max(1) } else { index + 1 };
        }
        Some(self.next == self.basis.len())
    }
}
