//! Linear inequalities that every solution satisfies, for linear programming to bound the cells by.

use itertools::Itertools;

use super::Unfinished;
use super::equations::equations;
use super::simplex::Region;
use crate::monitor::Monitor;
use crate::number::Number;
use crate::puzzle::{
    CellDomains, Condition, Expression, Linear, Operator, Puzzle, Quantity, Relation, Values, conditions,
};

/// An expression that is at least zero.
pub(crate) struct Inequality {
    pub linear: Linear,
    /// It is above zero.
    pub is_strict: bool,
}

/// A linear expression that is at most `expression` in every solution, if one is plain to see. A distance is at least
/// its inside times `sign`.
fn minorant(puzzle: &Puzzle, expression: &Expression, sign: &Number) -> Option<Linear> {
    let mut total = expression.linear.clone();
    for (quantity, weight) in &expression.quantities {
        let own = match (&**quantity, weight.is_positive()) {
            // Of numbers from 1 up, the product is at least 1 plus what each is above 1.
            (Quantity::Product(factors), true) if puzzle.pool.lowest() >= Some(&Number::ONE) => {
                let cells: Vec<_> = factors.iter().map(|(factor, _)| factor.as_cell()).collect::<Option<_>>()?;
                let constant = Number::ONE - Number::whole(cells.len());
                Linear { constant, ..Linear::total_of(cells) }.times(weight)
            }
            (Quantity::Applied(Operator::Absolute, inner), true) => {
                minorant(puzzle, &inner[0].times(&(weight * sign)), sign)?
            }
            // The mean lies between the least and the greatest.
            (Quantity::Applied(Operator::Greatest, items), true)
            | (Quantity::Applied(Operator::Least, items), false) => {
                minorant(puzzle, &Expression::total_of(items).times(&(weight / Number::whole(items.len()))), sign)?
            }
            (Quantity::Applied(Operator::Remainder, operands), false) => operands[1].as_linear()?.times(weight),
            (Quantity::Applied(operator, _), true) if operator.row().is_never_negative => Linear::default(),
            (Quantity::Truth(_), _) => Linear::constant(weight.clone().min(Number::ZERO)),
            (Quantity::Product(_) | Quantity::Quotient(..) | Quantity::Applied(..), _) => return None,
        };
        total.add(&Number::ONE, &own);
    }
    Some(total.tidied())
}

/// The expressions that are at most zero if `value` is in `set`. None is strictly so.
fn within(value: &Expression, set: &Values) -> Vec<(Expression, bool)> {
    let below = set.lowest().map(|lowest| Expression::from(lowest.clone()).minus(value));
    let above = set.highest().map(|highest| value.minus(&highest.clone().into()));
    below.into_iter().chain(above).map(|excess| (excess, false)).collect()
}

/// The expressions that a condition keeps at most zero, each with whether strictly. Linear equations are dealt with as such.
fn at_most_zero(condition: &Condition) -> Vec<(Expression, bool)> {
    match condition {
        Condition::Compare(left, Relation::Equal, right) if left.as_linear().and(right.as_linear()).is_some() => {
            Vec::new()
        }
        Condition::Compare(..) => condition.at_most_zero(),
        Condition::In(value, set) if value.linear == Linear::common_sum() && set.only().is_some() => Vec::new(),
        Condition::In(value, set) => within(value, set),
        Condition::Consecutive(members) => {
            let reach = Values::of([-Number::whole(members.len()), Number::whole(members.len())]);
            members.iter().flat_map(|member| within(&member.minus(&members[0]), &reach)).collect()
        }
        Condition::NotIn(..) | Condition::Equal(_) | Condition::Different(_) => Vec::new(),
    }
}

pub(crate) fn inequalities(puzzle: &Puzzle) -> Vec<Inequality> {
    let CellDomains { pool, repeats: _, given } = CellDomains::of(puzzle);
    let mut excesses = Vec::new();
    for cell in puzzle.cell_ids().filter(|&cell| puzzle.given_value(cell).is_none()) {
        excesses.extend([pool].into_iter().chain(&given[cell.index()]).flat_map(|set| within(&cell.into(), set)));
    }
    excesses.extend(conditions(puzzle).iter().flat_map(|(_, condition)| at_most_zero(condition)));
    let mut found = Vec::new();
    for (excess, is_strict) in excesses {
        let bounds = [Number::ONE, -Number::ONE].map(|sign| minorant(puzzle, &excess, &sign));
        found.extend(bounds.iter().flatten().dedup().map(|bound| Inequality { linear: bound.negated(), is_strict }));
    }
    found
}

/// The real points that satisfy the equations, and the inequalities as `closed` gives each: something at least zero.
pub(crate) fn region<'a>(
    puzzle: &Puzzle,
    closed: impl Fn(Inequality) -> Linear,
    monitor: &'a dyn Monitor,
) -> Result<Option<Region<'a>>, Unfinished> {
    let equations = equations(puzzle).into_iter().map(|(_, equation)| equation).collect_vec();
    let bounds = inequalities(puzzle).into_iter().map(closed).collect_vec();
    Region::new(puzzle.cells.len(), &equations, &bounds, monitor)
}
