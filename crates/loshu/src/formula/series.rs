//! A rational generating function in lowest terms, and its coefficients.
//!
//! Every denominator is a product of factors 1 − x^d, and so of cyclotomic polynomials. To multiply or divide a power
//! series by such a factor takes one addition a term, and nothing else is needed.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use super::effort::Effort;
use crate::error::Result;

pub(super) const STEPS_AN_ADDITION: u64 = 10;

/// How often each cyclotomic polynomial divides a denominator, by the order of its roots.
pub(super) type Poles = BTreeMap<usize, usize>;

/// `numerator` over the product of 1 − x^d for each d of `denominator`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Series {
    /// It does not end in a zero.
    pub numerator: Vec<BigInt>,
    /// Ascending.
    pub denominator: Vec<usize>,
    /// Those that the numerator does not cancel.
    poles: Poles,
}

impl Series {
    /// The function whose series begins with `terms`, and has at most these poles. There must be as many terms as its
    /// numerator over those poles can have.
    pub(super) fn from_terms(mut terms: Vec<BigInt>, mut poles: Poles, effort: &Effort) -> Result<Self> {
        let steps = STEPS_AN_ADDITION * terms.len() as u64;
        for (&order, &times) in &poles {
            for _ in 0..times {
                multiply_by_cyclotomic(&mut terms, order, false);
                effort.spend(steps << primes_of(order).len())?;
            }
        }
        for (&order, times) in &mut poles {
            while *times > 0 && has_root(&terms, order) {
                multiply_by_cyclotomic(&mut terms, order, true);
                effort.spend(steps << primes_of(order).len())?;
                *times -= 1;
            }
        }
        poles.retain(|_, times| *times > 0);
        // The highest pole that is left takes a factor of its own, which also serves the poles that divide it.
        let (mut left, mut denominator) = (poles.clone(), Vec::new());
        while let Some((&factor, _)) = left.iter().rfind(|&(_, &times)| times > 0) {
            denominator.insert(0, factor);
            trim(&mut terms);
            terms.resize(terms.len() + factor, BigInt::ZERO);
            for order in divisors(factor) {
                match left.get_mut(&order) {
                    Some(times @ 1..) => *times -= 1,
                    _ => multiply_by_cyclotomic(&mut terms, order, false),
                }
                effort.spend(steps)?;
            }
        }
        trim(&mut terms);
        Ok(Self { numerator: terms, denominator, poles })
    }

    /// The degree of the polynomials that give the coefficients, unless those end in zeros.
    pub fn degree(&self) -> Option<usize> {
        self.poles.values().max().map(|most| most - 1)
    }

    /// After how many coefficients the same polynomial comes round again.
    pub fn period(&self) -> BigUint {
        self.poles.keys().fold(1u32.into(), |period, &order| period.lcm(&order.into()))
    }

    /// The least exponent from which the polynomials give the coefficients.
    pub fn regular_from(&self) -> usize {
        self.numerator.len().saturating_sub(self.denominator.iter().sum())
    }

    /// The first so many coefficients.
    pub fn terms(&self, count: usize) -> Vec<BigInt> {
        expanded(&self.numerator, &self.denominator, count)
    }

    /// The coefficient of x^`exponent`, in time that grows with its digits.
    ///
    /// Multiplying above and below by 1 + x^d for each odd d makes the denominator a function of x². Then only every
    /// other term of the numerator matters, and the exponent is halved (Bostan and Mori, 2021).
    pub fn term(&self, exponent: &BigUint) -> BigInt {
        let (mut numerator, mut denominator) = (self.numerator.clone(), self.denominator.clone());
        let mut exponent = exponent.clone();
        while !exponent.is_zero() {
            for factor in &mut denominator {
                if factor.is_even() {
                    *factor /= 2;
                    continue;
                }
                numerator.resize(numerator.len() + *factor, BigInt::ZERO);
                for at in (*factor..numerator.len()).rev() {
                    let (lower, upper) = numerator.split_at_mut(at);
                    upper[0] += &lower[at - *factor];
                }
            }
            numerator = numerator.into_iter().skip(exponent.is_odd().into()).step_by(2).collect();
            exponent >>= 1;
        }
        numerator.into_iter().next().unwrap_or_default()
    }

    /// The series divided by a number that divides each of its coefficients.
    pub fn divided(mut self, divisor: &BigUint) -> Self {
        let divisor = BigInt::from(divisor.clone());
        for coefficient in &mut self.numerator {
            assert!(coefficient.is_multiple_of(&divisor), "{coefficient} is no multiple of the order {divisor}");
            *coefficient /= &divisor;
        }
        self
    }
}

fn expanded(numerator: &[BigInt], denominator: &[usize], count: usize) -> Vec<BigInt> {
    let mut terms: Vec<BigInt> = numerator.iter().take(count).cloned().collect();
    terms.resize(count, BigInt::ZERO);
    denominator.iter().for_each(|&factor| divide(&mut terms, factor));
    terms
}

fn trim(terms: &mut Vec<BigInt>) {
    terms.truncate(terms.iter().rposition(|term| !term.is_zero()).map_or(0, |last| last + 1));
}

/// Divides a power series by 1 − x^`factor`.
pub(super) fn divide(terms: &mut [BigInt], factor: usize) {
    for at in factor..terms.len() {
        let (lower, upper) = terms.split_at_mut(at);
        upper[0] += &lower[at - factor];
    }
}

/// Multiplies a power series by 1 − x^`factor`.
fn multiply(terms: &mut [BigInt], factor: usize) {
    for at in (factor..terms.len()).rev() {
        let (lower, upper) = terms.split_at_mut(at);
        upper[0] -= &lower[at - factor];
    }
}

/// Multiplies by the cyclotomic polynomial of an order, or by its inverse. By Möbius inversion it is a quotient of
/// factors 1 − x^d, where d is the order over some of its primes.
fn multiply_by_cyclotomic(terms: &mut [BigInt], order: usize, inverse: bool) {
    let mut factors = vec![(order, inverse)];
    for prime in primes_of(order) {
        factors = factors.iter().flat_map(|&(factor, below)| [(factor, below), (factor / prime, !below)]).collect();
    }
    for (factor, is_below) in factors {
        if is_below { divide(terms, factor) } else { multiply(terms, factor) }
    }
}

/// Whether a polynomial is zero at the primitive roots of unity of an order. The factors 1 − x^(order / p) are zero at
/// all the other roots of x^order − 1, so that divides the product just if it is.
fn has_root(polynomial: &[BigInt], order: usize) -> bool {
    let mut folded = vec![BigInt::ZERO; order];
    for (exponent, coefficient) in polynomial.iter().enumerate() {
        folded[exponent % order] += coefficient;
    }
    for prime in primes_of(order) {
        folded = (0..order).map(|at| &folded[at] - &folded[(at + order / prime) % order]).collect();
    }
    folded.iter().all(Zero::is_zero)
}

pub(super) fn divisors(number: usize) -> impl Iterator<Item = usize> {
    let small = (1..=number.isqrt()).filter(move |&small| number.is_multiple_of(small));
    small.flat_map(move |small| [Some(small), Some(number / small).filter(|&large| large != small)]).flatten()
}

fn primes_of(number: usize) -> Vec<usize> {
    divisors(number).filter(|&divisor| divisors(divisor).count() == 2).collect()
}

/// The degree of the cyclotomic polynomial of an order.
pub(super) fn totient(order: usize) -> usize {
    primes_of(order).iter().fold(order, |count, prime| count / prime * (prime - 1))
}
