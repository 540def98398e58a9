//! Writes the parts of a puzzle in the notation in which they are read.

use itertools::Itertools;

use super::{
    CellId, Condition, Expression, Let, Line, Linear, Operation, Operator, Puzzle, Quantity, Rule, Values, as_written,
};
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
        self.spell_own_total(line).map_or(cells.clone(), |total| format!("{cells} = {total}"))
    }

    pub(crate) fn spell_own_total(&self, line: &Line) -> Option<String> {
        line.total.as_ref().map(|total| if line.is_clue { "?".to_owned() } else { self.spell(total) })
    }

    pub(crate) fn spell_linear(&self, linear: &Linear) -> String {
        self.spell_expression(&linear.clone().into())
    }

    /// `A + 2*B - sum + C*D + 3`; the constant comes first where that avoids a leading minus.
    pub(crate) fn spell_expression(&self, Expression { linear, quantities }: &Expression) -> String {
        let terms = linear.terms.iter().map(|(cell, weight)| (weight, self.name(*cell).to_owned()));
        let terms = terms.chain((!linear.sum.is_zero()).then(|| (&linear.sum, "sum".to_owned())));
        let terms =
            terms.chain(quantities.iter().map(|(quantity, weight)| (weight, self.spell_quantity(quantity, weight))));
        let mut terms =
            terms.map(|(weight, name)| (weight.is_negative(), self.weighted(&weight.abs(), &name))).collect_vec();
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

    fn spell_quantity(&self, quantity: &Quantity, weight: &Number) -> String {
        let power = |(base, exponent): &(Expression, u32)| match exponent {
            1 => self.spell_factor(base),
            _ => format!("{}^{exponent}", self.spell_factor(base)),
        };
        match quantity {
            Quantity::Product(factors) => factors.iter().map(power).join("*"),
            Quantity::Quotient(top, bottom) => format!("{}/{}", self.spell_factor(top), self.spell_factor(bottom)),
            Quantity::Applied(Operator::Remainder, operands) => {
                let remainder = operands.iter().map(|operand| self.spell_factor(operand)).join(" mod ");
                // A weight or a sign before it would be read as part of it.
                if *weight == Number::ONE { remainder } else { format!("({remainder})") }
            }
            Quantity::Applied(Operator::Absolute, inner) => format!("|{}|", self.spell_expression(&inner[0])),
            Quantity::Applied(operator, operands) => {
                format!("{}({})", operator.row().name, operands.iter().map(|own| self.spell_expression(own)).join(", "))
            }
            Quantity::Truth(test) => format!("({})", self.spell_condition(&test.clone().into())),
        }
    }

    /// An expression in parentheses, unless it hangs together without.
    pub(super) fn spell_factor(&self, expression: &Expression) -> String {
        let text = self.spell_expression(expression);
        let is_closed = match &expression.quantities[..] {
            [] => text.chars().all(super::scanner::is_name_part),
            [(quantity, weight)] if *weight == Number::ONE && expression.linear == Linear::default() => {
                matches!(**quantity, Quantity::Applied(operator, _) if operator != Operator::Remainder)
                    || matches!(**quantity, Quantity::Truth(_))
            }
            _ => false,
        };
        if is_closed { text } else { format!("({text})") }
    }

    /// A line's total as a formula: `A + B + C`, `A × B × C` or `|A - B|`.
    pub(crate) fn spell_total(&self, line: &Linear) -> String {
        let formula = self.spell_expression(&self.total_of(line));
        if self.operation == Operation::Product { formula.replace('*', " × ") } else { formula }
    }

    /// One rule by itself, though its author's words may have made many.
    pub(crate) fn spell_rule(&self, rule: &Rule) -> String {
        rule.written.as_ref().map_or_else(|| self.spell_condition(&rule.condition), |written| written.part.clone())
    }

    /// Some rules as their author wrote them.
    pub(crate) fn spell_rules(&self, rules: &[Rule]) -> Vec<String> {
        let spell = |Rule { condition, written }: &Rule| {
            written.as_ref().map_or_else(|| self.spell_condition(condition), |written| written.whole.words.clone())
        };
        as_written(rules).map(|together| spell(&together[0])).collect()
    }

    /// All the rules, for a text that is to read back. That holds no graph, so what speaks of one is written out.
    pub(crate) fn spell_rules_without_graph(&self) -> Vec<String> {
        let spell = |together: &[Rule]| match &together[0].written {
            Some(written) if !written.whole.needs_graph => vec![written.whole.words.clone()],
            _ => together.iter().map(|rule| self.spell_condition(&rule.condition)).collect(),
        };
        as_written(&self.rules).flat_map(spell).collect()
    }

    /// What a name stands for, likewise.
    pub(crate) fn spell_let_without_graph(&self, named: &Let) -> String {
        if named.needs_graph { self.spell_expression(&named.expression) } else { named.written.clone() }
    }

    pub(crate) fn spell_condition(&self, condition: &Condition) -> String {
        let spell = |expression| self.spell_expression(expression);
        let set = |set: &Values| if set.is_empty() { "primes to 1".to_owned() } else { self.spell_values(set) };
        match condition {
            Condition::Compare(left, relation, right) => {
                format!("{} {} {}", spell(left), relation.sign(), spell(right))
            }
            Condition::In(value, values) => format!("{} in {}", spell(value), set(values)),
            Condition::NotIn(value, values) => format!("{} not in {}", spell(value), set(values)),
            Condition::Equal(members) => members.iter().map(spell).join(" = "),
            Condition::Different(members) => format!("different({})", members.iter().map(spell).join(", ")),
            Condition::Consecutive(members) => format!("{} form a run", members.iter().map(spell).join(", ")),
        }
    }

    /// What a line's total is called.
    pub(crate) fn total_word(&self) -> &'static str {
        self.operation.name()
    }
}
