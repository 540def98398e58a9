//! Reads lines, linear expressions and chains of relations.

use super::linear::{CellId, Linear, Relation, Rule};
use super::scanner::{MINUS_SIGNS, Scanner};
use super::text::Text;
use crate::error::{Error, Result};
use crate::limits::{self, MAX_BITS, MAX_DEPTH};
use crate::number::Number;

const TIMES_SIGNS: &[&str] = &["*", "×", "·"];

/// Longer spellings come first, so that `<=` is not read as `<`.
const RELATIONS: [(&[&str], Relation); 6] = [
    (&["!=", "<>", "≠"], Relation::Unequal),
    (&["<=", "≤"], Relation::AtMost),
    (&[">=", "≥"], Relation::AtLeast),
    (&["==", "="], Relation::Equal),
    (&["<"], Relation::Less),
    (&[">"], Relation::Greater),
];

/// Turns a name into its cell.
pub(crate) type Lookup<'a> = &'a mut dyn FnMut(&Text) -> Result<CellId>;

/// Reads `"2*A B C"` or `"A B C = 16"`: the cells, and the line's own total if it has one.
pub(crate) fn line(text: &Text, lookup: Lookup) -> Result<(Linear, Option<Number>)> {
    let mut scanner = Scanner::new(text);
    let mut line = Linear::default();
    let help = |error: Error| error.with_help("a line lists its cells, as in `A B C`, `2*A B` or `A B C = 16`");
    while scanner.peek().is_some_and(|next| next != '=') {
        let mut weight = Number::ONE;
        if !scanner.peek().is_some_and(char::is_alphabetic) {
            let mut ahead = Scanner::expected(&mut scanner, "the name of a cell");
            let negative = scanner.eat(MINUS_SIGNS);
            if !scanner.peek().is_some_and(char::is_alphabetic) {
                weight = scanner.number().map_err(|_| help(ahead.clone()))?;
                if !scanner.eat(TIMES_SIGNS) && !scanner.rest().is_empty() {
                    ahead = ahead.with_help("a name begins with a letter, and a weight is written `2*A`");
                    return Err(ahead);
                }
            }
            weight = if negative { -weight } else { weight };
        }
        let name = scanner.name().ok_or_else(|| help(scanner.expected("the name of a cell")))?;
        line.terms.push((lookup(&name)?, weight));
        while scanner.eat(&[",", ";", "+"]) {}
    }
    if line.terms.is_empty() {
        return Err(help(text.error("this line has no cells")));
    }
    let total =
        if scanner.eat(&["="]) && !scanner.eat(&["sum"]) { Some(scanner.number().map_err(help)?) } else { None };
    scanner.end("the end of the line").map_err(help)?;
    Ok((line, total))
}

pub(crate) fn expression(text: &Text, lookup: Lookup) -> Result<Linear> {
    let mut parser = Parser { scanner: Scanner::new(text), lookup };
    let expression = parser.sum(0)?;
    parser.scanner.end("`+`, `-` or the end")?;
    Ok(expression)
}

/// Reads `"A + B = C < 7"` as one rule for each relation.
pub(crate) fn rules(text: &Text, lookup: Lookup) -> Result<Vec<Rule>> {
    let mut parser = Parser { scanner: Scanner::new(text), lookup };
    let mut rules = Vec::new();
    let mut left = parser.sum(0)?;
    while let Some(&(_, relation)) = RELATIONS.iter().find(|(spellings, _)| parser.scanner.eat(spellings)) {
        let right = parser.sum(0)?;
        rules.push(Rule::new(std::mem::replace(&mut left, right.clone()), relation, right));
        if rules.len() > limits::MAX_TERMS {
            return Err(text.blame(limits::too_many_terms()));
        }
    }
    if rules.is_empty() || parser.scanner.peek().is_some() {
        let help = "a rule compares linear expressions, as in `A + B = C + D` or `2*(A - B) < 7`";
        return Err(parser.scanner.expected("`+`, `-` or a relation such as `=`").with_help(help));
    }
    Ok(rules)
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    lookup: Lookup<'a>,
}

impl Parser<'_> {
    fn sum(&mut self, depth: usize) -> Result<Linear> {
        let mut total = self.product(depth)?;
        loop {
            let sign = match () {
                () if self.scanner.eat(&["+"]) => Number::ONE,
                () if self.scanner.eat(MINUS_SIGNS) => -Number::ONE,
                () => return Ok(total),
            };
            total.add(&sign, &self.product(depth)?);
            self.within_limit([&total.sum, &total.constant])?;
        }
    }

    /// The factors that are numbers are gathered first, so that a long sum is multiplied only once.
    fn product(&mut self, depth: usize) -> Result<Linear> {
        let (mut scale, mut variable, mut dividing) = (Number::ONE, None, false);
        loop {
            while let Some(negative) =
                [false, true].into_iter().find(|&minus| self.scanner.eat(if minus { MINUS_SIGNS } else { &["+"] }))
            {
                scale = if negative { -scale } else { scale };
            }
            let place = self.scanner.here();
            let factor = self.factor(depth)?;
            let is_number = factor.is_constant();
            match () {
                () if is_number && dividing && factor.constant.is_zero() => return Err(place.error("division by zero")),
                () if is_number && dividing => scale = scale / factor.constant,
                () if is_number => scale = scale * factor.constant,
                () if variable.is_none() && !dividing => variable = Some(factor),
                () => {
                    return Err(place
                        .error("a rule must be linear, so it cannot multiply or divide by a cell")
                        .with_help("for lines with equal products, set `operation = \"product\"`"));
                }
            }
            self.within_limit([&scale])?;
            let implied =
                is_number && self.scanner.rest().starts_with(|next: char| next.is_alphabetic() || next == '(');
            dividing = !implied && self.scanner.eat(&["/", "÷", "⁄"]);
            if !(implied || dividing || self.scanner.eat(TIMES_SIGNS)) {
                let product =
                    variable.map_or_else(|| Linear::constant(scale.clone()), |variable| variable.times(&scale));
                return self.within_limit(product.numbers()).map(|()| product);
            }
        }
    }

    fn factor(&mut self, depth: usize) -> Result<Linear> {
        if let Some(number) = self.scanner.literal()? {
            return Ok(Linear::constant(number));
        }
        if let Some(name) = self.scanner.name() {
            return if name.is("sum") { Ok(Linear::common_sum()) } else { (self.lookup)(&name).map(Linear::cell) };
        }
        let opening = self.scanner.here();
        if !self.scanner.eat(&["("]) {
            return Err(self.scanner.expected("a cell, a number or `(`"));
        }
        if depth == MAX_DEPTH {
            return Err(opening.error(format!("parentheses are nested past the limit of {MAX_DEPTH}")));
        }
        let inner = self.sum(depth + 1)?;
        if self.scanner.eat(&[")"]) { Ok(inner) } else { Err(self.scanner.expected("`)`")) }
    }

    fn within_limit<'n>(&mut self, numbers: impl IntoIterator<Item = &'n Number>) -> Result<()> {
        if numbers.into_iter().all(|number| number.bits() <= MAX_BITS) {
            return Ok(());
        }
        Err(self.scanner.here().blame(limits::too_large()))
    }
}
