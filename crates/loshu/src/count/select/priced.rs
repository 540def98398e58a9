//! One case of a count, with how an engine would do it and at what price.

use itertools::Itertools;

use crate::count::strategy::{Strategy, Walker};
use crate::error::Result;
use crate::model::{Model, Var};
use crate::symmetry::cases::Case;

#[derive(Clone)]
pub(crate) struct PricedCase {
    pub case: Case,
    /// The model of the case.
    pub model: Model,
    pub strategy: Strategy,
    /// The variables by which the case is best divided into units, in order.
    pub splits: Vec<Var>,
    pub nanoseconds: f64,
    /// What a sample suggests, or 0 if there was none.
    pub solutions: f64,
}

impl PricedCase {
    /// It is divided by the totals that lines share, the sum first, and then by `cells`.
    pub(super) fn new((case, model): (Case, Model), strategy: Strategy, cells: &[Var], nanoseconds: f64) -> Self {
        let splits = model.shared_totals().chain(cells.iter().copied()).unique().collect();
        Self { case, model, strategy, splits, nanoseconds, solutions: 0.0 }
    }

    /// Visits its solutions. Keeping their values takes `batch` more columns, and where those do not fit `general` walks.
    pub fn walker(&self, first: &[Var]) -> Result<Walker> {
        self.strategy.walker(&self.model, first).or_else(|_| Strategy::General.walker(&self.model, first))
    }

    pub fn cost(cases: &[Self]) -> f64 {
        cases.iter().map(|case| case.nanoseconds).sum()
    }
}
