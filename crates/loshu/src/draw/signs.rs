//! Recognises the rules that a grid can show: a cage with a clue as in KenKen, and a sign between two squares.

use itertools::Itertools;

use crate::number::Number;
use crate::puzzle::{CellId, Condition, Expression, Operator, Puzzle, Quantity, Relation};

/// The cells of a rule that can be a cage, and its clue such as `12×`.
pub(super) fn cage(puzzle: &Puzzle, condition: &Condition) -> Option<(Vec<CellId>, String)> {
    let Condition::Compare(left, Relation::Equal, right) = condition else { return None };
    let difference = left.minus(right);
    let Expression { linear, quantities } = &difference;
    let cells = difference.cells().sorted().dedup().collect_vec();
    if difference.mentions_sum() || cells.len() < 2 {
        return None;
    }
    let (number, sign) = match &quantities[..] {
        [] => (-&linear.constant / linear.terms.iter().map(|term| &term.1).all_equal_value().ok()?, '+'),
        _ if !linear.terms.is_empty() => return None,
        [(quantity, weight)] => (-&linear.constant / weight, sign_of(quantity, &cells)?),
        // The greater is so many times the lesser.
        [first, second] if linear.constant.is_zero() => {
            let (greater, lesser) =
                if is_of(&first.0, Operator::Greatest, &cells) { (first, second) } else { (second, first) };
            let is_ratio = is_of(&greater.0, Operator::Greatest, &cells) && is_of(&lesser.0, Operator::Least, &cells);
            let has_no_zero = puzzle.pool.lowest().is_some_and(Number::is_positive);
            (-&lesser.1 / &greater.1, (is_ratio && has_no_zero).then_some('÷')?)
        }
        _ => return None,
    };
    Some((cells, format!("{}{sign}", puzzle.spell(&number))))
}

/// Whether `quantity` applies `operator` to the two `cells`.
fn is_of(quantity: &Quantity, operator: Operator, cells: &[CellId]) -> bool {
    let Quantity::Applied(own, operands) = quantity else { return false };
    *own == operator
        && cells.len() == 2
        && operands.iter().map(Expression::as_cell).sorted().eq(cells.iter().copied().map(Some))
}

fn sign_of(quantity: &Quantity, cells: &[CellId]) -> Option<char> {
    let is_just = |own: &Expression, operator: Operator| match &own.quantities[..] {
        [(quantity, _)] => *own == Expression::from((**quantity).clone()) && is_of(quantity, operator, cells),
        _ => false,
    };
    match quantity {
        Quantity::Product(factors) => {
            let are_cells = factors.iter().all(|(factor, exponent)| factor.as_cell().is_some() && *exponent == 1);
            (are_cells && factors.len() == cells.len()).then_some('×')
        }
        Quantity::Applied(Operator::Absolute, inner) if cells.len() == 2 => {
            let apart = Expression::from(cells[0]).minus(&cells[1].into());
            (inner[0].minus(&apart) == Expression::default()
                || inner[0].minus(&apart.negated()) == Expression::default())
            .then_some('−')
        }
        Quantity::Quotient(above, below) => {
            (is_just(above, Operator::Greatest) && is_just(below, Operator::Least)).then_some('÷')
        }
        Quantity::Applied(..) | Quantity::Truth(_) => None,
    }
}

/// The lesser and the greater cell of a rule such as `A < B`.
pub(super) fn order(condition: &Condition) -> Option<[CellId; 2]> {
    let Condition::Compare(left, relation, right) = condition else { return None };
    let (lesser, Relation::Less, greater) = relation.ascending(left, right) else { return None };
    Some([lesser.as_cell()?, greater.as_cell()?])
}
