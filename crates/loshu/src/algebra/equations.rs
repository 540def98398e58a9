//! The linear equations that every solution satisfies, each with the reason why.

use super::echelon::Row;
use crate::number::Number;
use crate::puzzle::{CellId, Linear, Puzzle, Relation};

/// Where an equation comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Premise {
    Line(usize),
    Rule(usize),
    Given(CellId),
    StatedSum,
    /// The pool is used up, so all the cells add up to it.
    WholePool,
}

impl Puzzle {
    /// The expression that `premise` says is zero, if it holds for this puzzle.
    pub(crate) fn equation(&self, premise: Premise) -> Option<Linear> {
        let (left, right) = match premise {
            Premise::Line(index) => {
                let line = self.lines.get(index).filter(|_| !self.product)?;
                let common = || self.sums().map(|_| Linear::common_sum());
                (line.cells.clone(), line.total.clone().map(Linear::constant).or_else(common)?)
            }
            Premise::Rule(index) => {
                let rule = self.rules.get(index).filter(|rule| rule.relation == Relation::Equal)?;
                (rule.left.clone(), rule.right.clone())
            }
            Premise::Given(cell) => (Linear::cell(cell), Linear::constant(self.given_value(cell)?.clone())),
            Premise::StatedSum => (Linear::common_sum(), Linear::constant(self.stated_sum()?.clone())),
            Premise::WholePool => {
                let total = self.uses_whole_pool().then(|| self.pool.iter().sum())?;
                (Linear::total_of(self.cell_ids()), Linear::constant(total))
            }
        };
        Some(left.minus(&right))
    }

    pub(crate) fn equations(&self) -> Vec<(Premise, Linear)> {
        let premises = (0..self.lines.len()).map(Premise::Line).chain((0..self.rules.len()).map(Premise::Rule));
        let premises =
            premises.chain([Premise::WholePool]).chain(self.cell_ids().map(Premise::Given)).chain([Premise::StatedSum]);
        premises.filter_map(|premise| Some((premise, self.equation(premise)?))).collect()
    }

    /// A tidied expression as a row: a column for each cell, then one for the sum and one for the constant.
    pub(crate) fn row(&self, linear: &Linear) -> Row {
        let cells = linear.terms.iter().map(|(cell, weight)| (cell.index(), weight.clone()));
        let rest = [(self.cells.len(), linear.sum.clone()), (self.cells.len() + 1, linear.constant.clone())];
        cells.chain(rest).filter(|(_, value)| !value.is_zero()).collect()
    }

    /// The inverse of [`Self::row`].
    pub(crate) fn linear(&self, row: &Row) -> Linear {
        let cells = self.cells.len();
        let terms = row
            .iter()
            .filter(|(column, _)| *column < cells)
            .map(|(column, weight)| (CellId::new(*column), weight.clone()));
        let at = |column| -> Number { super::echelon::entry(row, column) };
        Linear { terms: terms.collect(), sum: at(cells), constant: at(cells + 1) }
    }
}
