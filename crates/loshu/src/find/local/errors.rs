//! How far some linear totals are from their bounds, kept up as the variables change.

use crate::model::{Test, Var};

/// What an error costs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Penalty {
    Absolute,
    Square,
}

impl Penalty {
    pub fn of(self, error: i64) -> i128 {
        match self {
            Self::Absolute => error.unsigned_abs().into(),
            Self::Square => i128::from(error).wrapping_mul(error.into()),
        }
    }
}

pub(crate) struct Total {
    pub test: Test,
    /// The total less its bound.
    pub excess: i64,
    /// An equation's error counts in steps of 2 to this power.
    pub grain: u32,
}

impl Total {
    #[inline(always)]
    fn add(&mut self, change: i64, penalty: Penalty) -> i128 {
        let before = penalty.of(self.error());
        self.excess += change;
        penalty.of(self.error()) - before
    }

    #[inline(always)]
    pub fn error(&self) -> i64 {
        match self.test {
            Test::Equal if self.grain == 0 => self.excess,
            Test::Equal => -(-self.excess.abs() >> self.grain),
            Test::AtMost => self.excess.max(0),
            Test::Unequal => i64::from(self.excess == 0),
        }
    }
}

pub(crate) struct Errors {
    pub penalty: Penalty,
    pub totals: Vec<Total>,
    /// For each variable, the totals that it stands in, with its weight there.
    pub terms_of: Vec<Vec<(usize, i64)>>,
}

impl Errors {
    pub fn new(variables: usize, penalty: Penalty) -> Self {
        Self { penalty, totals: Vec::new(), terms_of: vec![Vec::new(); variables] }
    }

    pub fn push(&mut self, total: Total, terms: impl Iterator<Item = (Var, i64)>) {
        for (var, weight) in terms {
            self.terms_of[var].push((self.totals.len(), weight));
        }
        self.totals.push(total);
    }

    pub fn cost(&self) -> i128 {
        self.totals.iter().map(|total| self.penalty.of(total.error())).sum()
    }

    /// Adds to one total, and gives the rise in cost.
    #[inline]
    pub fn add(&mut self, index: usize, change: i64) -> i128 {
        self.totals[index].add(change, self.penalty)
    }

    /// Notes that `var` has risen by `change`, and gives the rise in cost.
    #[inline]
    pub fn shift(&mut self, var: Var, change: i64) -> i128 {
        let mut rise = 0;
        for &(index, weight) in &self.terms_of[var] {
            rise += self.totals[index].add(weight * change, self.penalty);
        }
        rise
    }
}
