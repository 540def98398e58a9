//! A sum of many rational functions, kept apart by their denominators until the end.
//!
//! The denominators tell which poles the sum can have, and so how long its numerator can be. That many terms of the
//! series then determine it.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;

use super::effort::{Effort, overflow, too_large};
use super::series::{Poles, STEPS_AN_ADDITION, Series, divide, divisors, totient};
use crate::error::Result;
use crate::number::grouped;

/// A longer numerator would be of no use to anybody, and would take minutes to bring to lowest terms.
pub(super) const MOST_TERMS: usize = 100_000;

/// The numerator for each denominator, whose factors 1 − x^d are given by ascending d.
#[derive(Default)]
pub(super) struct Fractions {
    numerators: BTreeMap<Vec<u32>, Vec<i128>>,
    coefficients: usize,
}

pub(super) fn too_long() -> crate::Error {
    too_large(&format!("its numerator would have more than the limit of {} terms", grouped(MOST_TERMS)))
}

impl Fractions {
    /// Adds `weight` times a fraction, whose numerator has these exponents and coefficients.
    pub fn add(
        &mut self,
        denominator: Vec<u32>,
        numerator: impl Iterator<Item = (usize, i128)>,
        weight: i128,
    ) -> Result<()> {
        let known = self.numerators.entry(denominator).or_default();
        for (exponent, coefficient) in numerator {
            if exponent >= MOST_TERMS {
                return Err(too_long());
            }
            if exponent >= known.len() {
                self.coefficients += exponent + 1 - known.len();
                known.resize(exponent + 1, 0);
            }
            let sum = coefficient.checked_mul(weight).and_then(|added| added.checked_add(known[exponent]));
            known[exponent] = sum.ok_or_else(overflow)?;
        }
        Ok(())
    }

    /// Adds `weight` times x^`shift` times `other`.
    pub fn add_all(&mut self, other: Self, weight: i128, shift: usize, effort: &Effort) -> Result<()> {
        effort.spend(STEPS_AN_ADDITION * other.coefficients as u64)?;
        for (denominator, numerator) in other.numerators {
            self.add(denominator, (shift..).zip(numerator), weight)?;
        }
        effort.require_room(self.coefficients as u64 * size_of::<i128>() as u64, "its partial fractions")
    }

    pub fn series(mut self, effort: &Effort) -> Result<Series> {
        self.numerators.retain(|_, numerator| numerator.iter().any(|&coefficient| coefficient != 0));
        let (mut poles, mut excess) = (Poles::new(), 0);
        for (denominator, numerator) in &self.numerators {
            let orders = denominator.iter().flat_map(|&factor| divisors(factor as usize)).sorted();
            for (times, order) in orders.dedup_with_count() {
                let known = poles.entry(order).or_default();
                *known = times.max(*known);
            }
            excess = excess.max(numerator.len().saturating_sub(denominator.iter().sum::<u32>() as usize));
        }
        let degree: u64 = poles.iter().map(|(&order, &times)| totient(order) as u64 * times as u64).sum();
        if degree + excess as u64 > MOST_TERMS as u64 {
            return Err(too_long());
        }
        let fractions = self.numerators.iter().collect_vec();
        Series::from_terms(expanded(&fractions, 0, degree as usize + excess, effort)?, poles, effort)
    }
}

/// The first `count` terms of some fractions, without the first `shared` factors, in which their denominators agree.
fn expanded(
    fractions: &[(&Vec<u32>, &Vec<i128>)],
    shared: usize,
    count: usize,
    effort: &Effort,
) -> Result<Vec<BigInt>> {
    let mut sum = vec![BigInt::ZERO; count];
    for alike in fractions.chunk_by(|a, b| a.0.get(shared) == b.0.get(shared)) {
        let (denominator, numerator) = alike[0];
        match denominator.get(shared) {
            None => sum.iter_mut().zip(numerator).for_each(|(term, &coefficient)| *term += coefficient),
            Some(&factor) => {
                let mut part = expanded(alike, shared + 1, count, effort)?;
                divide(&mut part, factor as usize);
                sum.iter_mut().zip(part).for_each(|(term, own)| *term += own);
                effort.spend(3 * STEPS_AN_ADDITION * count as u64)?;
            }
        }
    }
    Ok(sum)
}
