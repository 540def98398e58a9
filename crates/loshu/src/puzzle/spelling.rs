//! Writes the parts of a puzzle in the notation in which they are read.

use itertools::Itertools;

use super::{CellId, Line, Linear, Puzzle, Rule, Values};
use crate::number::Number;

impl Puzzle {
    /// A number as this puzzle's author would write it: `0.25` or `1/4`.
    pub(crate) fn spell(&self, number: &Number) -> String {
        let decimal = if self.reading.decimals && !number.is_whole() { number.decimal() } else { None };
        decimal.unwrap_or_else(|| number.to_string())
    }

    pub(crate) fn spell_values(&self, values: &Values) -> String {
        values.write(|number| self.spell(number))
    }

    pub(crate) fn spell_cells(&self, cells: impl IntoIterator<Item = CellId>) -> String {
        cells.into_iter().map(|cell| self.name(cell)).join(" ")
    }

    fn weighted(&self, weight: &Number, name: &str) -> String {
        if *weight == Number::ONE { name.to_owned() } else { format!("{}*{name}", self.spell(weight)) }
    }

    /// `2*A B C = 16`
    pub(crate) fn spell_line(&self, line: &Line) -> String {
        let cells = line.cells.terms.iter().map(|(cell, weight)| self.weighted(weight, self.name(*cell))).join(" ");
        line.total.as_ref().map_or(cells.clone(), |total| format!("{cells} = {}", self.spell(total)))
    }

    /// `A + 2*B - sum + 3`; the constant comes first where that avoids a leading minus.
    pub(crate) fn spell_linear(&self, linear: &Linear) -> String {
        let terms = linear.terms.iter().map(|(cell, weight)| (weight, self.name(*cell)));
        let terms = terms.chain((!linear.sum.is_zero()).then_some((&linear.sum, "sum")));
        let mut terms =
            terms.map(|(weight, name)| (weight.is_negative(), self.weighted(&weight.abs(), name))).collect_vec();
        if terms.is_empty() || !linear.constant.is_zero() {
            let leads = linear.constant.is_positive() && terms.first().is_some_and(|term| term.0);
            terms.insert(
                if leads { 0 } else { terms.len() },
                (linear.constant.is_negative(), self.spell(&linear.constant.abs())),
            );
        }
        let signed = terms.iter().enumerate().map(|(place, (negative, term))| match (place, negative) {
            (0, false) => term.clone(),
            (0, true) => format!("-{term}"),
            (_, false) => format!(" + {term}"),
            (_, true) => format!(" - {term}"),
        });
        signed.collect()
    }

    /// A line's total as a formula: `A + B + C`, or `A × B × C`.
    pub(crate) fn spell_total(&self, line: &Linear) -> String {
        let power = |(cell, exponent): &(CellId, Number)| match exponent.to_i64() {
            Some(1) => self.name(*cell).to_owned(),
            _ => format!("{}^{exponent}", self.name(*cell)),
        };
        if self.product { line.terms.iter().map(power).join(" × ") } else { self.spell_linear(line) }
    }

    pub(crate) fn spell_rule(&self, rule: &Rule) -> String {
        format!("{} {} {}", self.spell_linear(&rule.left), rule.relation.sign(), self.spell_linear(&rule.right))
    }

    /// What a line's total is called.
    pub(crate) fn total_word(&self) -> &'static str {
        if self.product { "product" } else { "sum" }
    }
}
