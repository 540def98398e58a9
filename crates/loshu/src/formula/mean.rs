//! The weighted mean of the series of some puzzles, as Burnside's lemma asks for.

use num_bigint::BigUint;

use super::effort::Effort;
use super::fractions::Fractions;
use super::series::Series;
use super::system::System;
use crate::analysis::Analysis;
use crate::error::Result;

#[derive(Default)]
pub(crate) struct Mean(Fractions);

impl Mean {
    /// Adds `times` the solutions of `analysis`, whose system is given.
    pub fn add(&mut self, system: &System, analysis: &Analysis, times: usize, effort: &Effort) -> Result<()> {
        let (fractions, shift) = system.fractions(analysis, effort)?;
        self.0.add_all(fractions, times as i128, shift, effort)
    }

    /// What was added, divided by a number that divides each of its coefficients.
    pub fn over(self, order: &BigUint, effort: &Effort) -> Result<Series> {
        Ok(self.0.series(effort)?.divided(order))
    }
}
