//! How each variable after the cells is computed from earlier ones.

use std::sync::Arc;

use itertools::Itertools;
use num_integer::Integer;

use super::ints::{Int, Ints};
use crate::number::Number;
use crate::puzzle::Operator;

pub(crate) type Var = usize;

/// Weighted variables plus a constant, divided by a divisor above 0. Unless that leaves no remainder, it has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Affine {
    pub terms: Vec<(Var, Int)>,
    pub constant: Int,
    pub divisor: Int,
}

/// A quantity in whole numbers. Every engine matches on it exhaustively, in its gate or in its search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Definition {
    /// A linear total of cells that several lines share, so that a search does well to choose it first.
    Shared(Affine),
    /// Any other linear total. Like a shared one, it also stands among the model's equations.
    Total(Affine),
    Product(Vec<Var>),
    Absolute(Var),
    Greatest(Vec<Var>),
    /// The first divided by the second, rounded down. It has no value unless the second is above 0.
    Floor(Var, Var),
    /// 1 if the variable is in the set, and otherwise 0.
    Within(Var, Arc<Ints>),
    /// Any other operator. An engine knows it only by [`Self::value`] and [`Self::range`], or else refuses it.
    Applied(Operator, Vec<Var>),
}

impl Definition {
    pub fn operands(&self) -> Vec<Var> {
        match self {
            Self::Shared(total) | Self::Total(total) => total.terms.iter().map(|&(var, _)| var).collect(),
            Self::Product(vars) | Self::Greatest(vars) | Self::Applied(_, vars) => vars.clone(),
            Self::Absolute(var) | Self::Within(var, _) => vec![*var],
            Self::Floor(top, bottom) => vec![*top, *bottom],
        }
    }

    /// Whether the model's equations already say all that it says.
    pub fn is_linear(&self) -> bool {
        match self {
            Self::Shared(_) | Self::Total(_) => true,
            Self::Product(_) | Self::Absolute(_) | Self::Greatest(_) | Self::Floor(..) => false,
            Self::Within(..) | Self::Applied(..) => false,
        }
    }

    /// Its value, given values within their domains for the earlier variables.
    pub fn value(&self, values: &[Int]) -> Option<Int> {
        self.value_by(|var| values[var])
    }

    pub fn value_by(&self, of: impl Fn(Var) -> Int) -> Option<Int> {
        match self {
            Self::Shared(total) | Self::Total(total) => {
                let times = total.terms.iter().map(|&(var, weight)| weight * of(var)).sum::<Int>() + total.constant;
                if total.divisor == 1 {
                    return Some(times);
                }
                let (value, rest) = times.div_rem(&total.divisor);
                (rest == 0).then_some(value)
            }
            Self::Product(factors) => Some(factors.iter().map(|&var| of(var)).product()),
            Self::Absolute(var) => Some(of(*var).abs()),
            Self::Greatest(vars) => vars.iter().map(|&var| of(var)).max(),
            Self::Floor(top, bottom) => (of(*bottom) > 0).then(|| of(*top).div_euclid(of(*bottom))),
            Self::Within(var, set) => Some((set.at_least(of(*var)) == Some(of(*var))).into()),
            Self::Applied(operator, vars) => {
                (operator.row().value)(&vars.iter().map(|&var| Number::whole(of(var))).collect_vec()).to_i128()
            }
        }
    }

    /// Bounds on its value, given those that `range_of` puts on the earlier variables. Once those are single
    /// values, so is it. Where it would overflow, it saturates.
    pub fn range(&self, range_of: impl Fn(Var) -> (Int, Int)) -> (Int, Int) {
        let corners = |(a, b): (Int, Int), (c, d): (Int, Int), combine: fn(Int, Int) -> Int| {
            let all = [combine(a, c), combine(a, d), combine(b, c), combine(b, d)];
            all.into_iter().fold((Int::MAX, Int::MIN), |(low, high), own| (low.min(own), high.max(own)))
        };
        match self {
            Self::Shared(total) | Self::Total(total) => {
                let terms = total.terms.iter().map(|&(var, by)| corners(range_of(var), (by, by), Int::saturating_mul));
                let (low, high) = terms.fold((total.constant, total.constant), |a, b| (a.0 + b.0, a.1 + b.1));
                (-(-low).div_euclid(total.divisor), high.div_euclid(total.divisor))
            }
            Self::Product(factors) => {
                factors.iter().fold((1, 1), |all, &var| corners(all, range_of(var), Int::saturating_mul))
            }
            Self::Absolute(var) => {
                let (low, high) = range_of(*var);
                (low.max(-high).max(0), high.max(-low))
            }
            Self::Greatest(vars) => {
                vars.iter().map(|&var| range_of(var)).fold((Int::MIN, Int::MIN), |a, b| (a.0.max(b.0), a.1.max(b.1)))
            }
            Self::Floor(top, bottom) => {
                let (low, high) = range_of(*bottom);
                corners(range_of(*top), (low.max(1), high.max(1)), Int::div_euclid)
            }
            Self::Within(var, set) => {
                let (low, high) = range_of(*var);
                let (has_some, has_all) = (set.at_least(low).is_some_and(|first| first <= high), set.spans(low, high));
                ((has_some && has_all).into(), has_some.into())
            }
            Self::Applied(operator, vars) => {
                let ranges = vars.iter().map(|&var| range_of(var));
                let ranges = ranges.map(|(low, high)| (Number::whole(low), Number::whole(high))).collect_vec();
                let (low, high) = operator.range(&ranges);
                (low.to_i128().unwrap_or(Int::MIN), high.to_i128().unwrap_or(Int::MAX))
            }
        }
    }
}
