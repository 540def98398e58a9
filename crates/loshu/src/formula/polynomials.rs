//! The polynomials that give a series, one for each remainder of the exponent.
//!
//! The poles prove their degree and period, so each is the one polynomial through that many coefficients.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::series::Series;

/// More are no help to a reader, and a longer period has never had so few.
const MOST_POLYNOMIALS: usize = 12;
const LONGEST_PERIOD: usize = 120;

/// Whole coefficients over one denominator, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Polynomial {
    /// From the constant up. They do not end in a zero.
    pub coefficients: Vec<BigInt>,
    pub denominator: BigInt,
}

/// Each different polynomial with the remainders that it is for, if they are few.
pub(crate) fn polynomials(series: &Series) -> Option<Vec<(Polynomial, Vec<usize>)>> {
    let period = series.period().to_usize().filter(|&period| period <= LONGEST_PERIOD)?;
    let (from, points) = (series.regular_from().next_multiple_of(period), series.degree().map_or(1, |own| own + 1));
    let terms = series.terms(from + period * points);
    let mut found: Vec<(Polynomial, Vec<usize>)> = Vec::new();
    for remainder in 0..period {
        let polynomial =
            through(terms[from + remainder..].iter().step_by(period).cloned().collect(), from + remainder, period);
        match found.iter_mut().find(|(known, _)| *known == polynomial) {
            Some((_, remainders)) => remainders.push(remainder),
            None => found.push((polynomial, vec![remainder])),
        }
    }
    (found.len() <= MOST_POLYNOMIALS).then_some(found)
}

/// The polynomial with these values at `first`, `first + step` and so on, by Newton's differences.
fn through(mut values: Vec<BigInt>, first: usize, step: usize) -> Polynomial {
    let mut differences = Vec::new();
    while let Some(value) = values.first() {
        differences.push(value.clone());
        values = values.iter().tuple_windows().map(|(a, b)| b - a).collect();
    }
    let (mut coefficients, mut denominator) = (Vec::new(), BigInt::from(1));
    for (order, difference) in differences.iter().enumerate().rev() {
        denominator *= (order + 1) * step;
        coefficients.insert(0, difference * &denominator);
        for power in 1..coefficients.len() {
            let lower = &coefficients[power] * (first + order * step);
            coefficients[power - 1] -= lower;
        }
    }
    while coefficients.last().is_some_and(Zero::is_zero) {
        coefficients.pop();
    }
    let common = coefficients.iter().fold(denominator.clone(), |common, own| common.gcd(own));
    Polynomial {
        coefficients: coefficients.iter().map(|own| own / &common).collect(),
        denominator: denominator / common,
    }
}
