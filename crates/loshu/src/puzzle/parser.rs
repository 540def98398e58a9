//! Reads a line, and reads a rule or an expression into its syntax.

use std::ops::Range;

use itertools::Itertools;

use super::groups::words::{GroupWord, Size};
use super::line::Line;
use super::linear::{CellId, Linear, Relation};
use super::operator::Operator;
use super::scanner::{MINUS_SIGNS, Scanner, is_name_part};
use super::set_notation::is_set_word;
use super::syntax::{Callee, Clause, Kind, Link, Node, Step, Syntax};
use super::text::Text;
use crate::error::{Error, Result, quoted, suggestion};
use crate::limits::{self, MAX_DEPTH, MAX_EXPONENT, MAX_TERMS};
use crate::number::Number;

/// Turns a name into its cell.
pub(crate) type Lookup<'a> = &'a mut dyn FnMut(&Text) -> Result<CellId>;

const TIMES_SIGNS: &[&str] = &["*", "×", "·"];
const DIVISION_SIGNS: &[&str] = &["/", "÷", "⁄"];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Longer spellings come first, so that `<=` is not read as `<`.
const RELATIONS: [(&[&str], Relation); 6] = [
    (&["!=", "<>", "≠"], Relation::Unequal),
    (&["<=", "≤"], Relation::AtMost),
    (&[">=", "≥"], Relation::AtLeast),
    (&["==", "="], Relation::Equal),
    (&["<"], Relation::Less),
    (&[">"], Relation::Greater),
];

/// The words that follow an operand. They end a set.
const CONNECTIVES: [&str; 8] = ["and", "or", "then", "else", "for", "if", "in", "mod"];
/// A term comes with a weight, a sign and some brackets. More parts than this are past the limit on terms.
const MOST_NODES: usize = 4 * MAX_TERMS;

pub(super) const HELP_FOR_RULE: &str =
    "a rule compares expressions, as in `A + B = C*D`, `|A - B| > 1` or `A + B in primes`";

/// Reads `"2*A B C"` or `"A B C = 16"`: the cells, and the line's own total if it has one.
pub(crate) fn line(text: &Text, lookup: Lookup) -> Result<Line> {
    let mut scanner = Scanner::new(text);
    let mut line = Linear::default();
    let help = |error: Error| error.with_help("a line lists its cells, as in `A B C`, `2*A B` or `A B C = 16`");
    while scanner.peek().is_some_and(|next| next != '=') {
        let mut weight = Number::ONE;
        if !scanner.peek().is_some_and(char::is_alphabetic) {
            let no_name = scanner.expected("the name of a cell");
            let negative = scanner.eat(MINUS_SIGNS);
            if !scanner.peek().is_some_and(char::is_alphabetic) {
                weight = scanner.number().map_err(|_| help(no_name.clone()))?;
                if !scanner.eat(TIMES_SIGNS) && !scanner.rest().is_empty() {
                    return Err(no_name.with_help("a name begins with a letter, and a weight is written `2*A`"));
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
    let has_total = scanner.eat(&["="]) && !scanner.eat(&["sum"]);
    let is_clue = has_total && scanner.eat(&["?"]);
    let total =
        if is_clue { Some(Line::UNCHOSEN) } else { has_total.then(|| scanner.number()).transpose().map_err(help)? };
    scanner.end("the end of the line").map_err(help)?;
    Ok(Line { cells: line, total, is_clue })
}

pub(crate) fn expression(text: &Text) -> Result<Syntax> {
    let mut parser = Parser::new(text);
    let root = parser.sum(0)?;
    parser.refuse_bare_for("sum")?;
    parser.scanner.end("`+`, `-` or the end")?;
    Ok(Syntax { text: text.clone(), root, depth: parser.depth })
}

pub(crate) fn rule(text: &Text) -> Result<Syntax> {
    let mut parser = Parser::new(text);
    let root = parser.test(0)?;
    parser.refuse_bare_for("all")?;
    if parser.is_next("if") {
        return Err(parser.scanner.expected("the end of the rule").with_help("write it as `if TEST then TEST`"));
    }
    parser.scanner.end("`+`, `-` or a relation such as `=`").map_err(|error| error.with_help(HELP_FOR_RULE))?;
    Ok(Syntax { text: text.clone(), root, depth: parser.depth })
}

struct Parser<'a> {
    text: &'a Text,
    scanner: Scanner<'a>,
    /// The deepest so far.
    depth: usize,
    nodes: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a Text) -> Self {
        Self { text, scanner: Scanner::new(text), depth: 0, nodes: 0 }
    }

    /// Where the next word or sign begins.
    fn start(&self) -> usize {
        self.text.len() - self.scanner.rest().trim_start().len()
    }

    fn since(&self, start: usize) -> Range<usize> {
        start..self.text[..self.text.len() - self.scanner.rest().len()].trim_end().len().max(start)
    }

    fn node(&self, start: usize, kind: Kind) -> Node {
        Node { span: self.since(start), kind }
    }

    fn is_next(&self, word: &str) -> bool {
        self.scanner.clone().eat_words(&[word])
    }

    fn deeper(&mut self, depth: usize) -> Result<usize> {
        if depth >= MAX_DEPTH {
            return Err(self.scanner.here().blame(limits::too_deep()));
        }
        self.depth = self.depth.max(depth + 1);
        Ok(depth + 1)
    }

    fn refuse_bare_for(&mut self, function: &str) -> Result<()> {
        if !self.is_next("for") {
            return Ok(());
        }
        let help = format!("write it as in `{function}(… for c in cells)`");
        Err(self.scanner.here().error("`for` stands only within a function").with_help(help))
    }

    /// A test, or else a bare expression.
    fn test(&mut self, depth: usize) -> Result<Node> {
        self.joined("or", Kind::Or, |parser| parser.joined("and", Kind::And, |parser| parser.opened(depth)))
    }

    fn joined(
        &mut self,
        word: &str,
        kind: fn(Vec<Node>) -> Kind,
        part: impl Fn(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let (start, mut parts) = (self.start(), vec![part(self)?]);
        while self.scanner.eat_words(&[word]) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { self.node(start, kind(parts)) })
    }

    /// A test that opens with `not` or `if`, or a chain.
    fn opened(&mut self, depth: usize) -> Result<Node> {
        let start = self.start();
        if self.eat_opening("not") {
            let depth = self.deeper(depth)?;
            let inner = self.opened(depth)?;
            return Ok(self.node(start, Kind::Not(inner.into())));
        }
        if !self.eat_opening("if") {
            return self.chain(depth);
        }
        let depth = self.deeper(depth)?;
        let test = self.test(depth)?.into();
        if !self.scanner.eat_words(&["then"]) {
            return Err(self.scanner.expected("`then`").with_help("write it as in `if A > 3 then B = 1 else B = 2`"));
        }
        let then = self.test(depth)?.into();
        let otherwise = if self.scanner.eat_words(&["else"]) { Some(self.test(depth)?.into()) } else { None };
        Ok(self.node(start, Kind::If { test, then, otherwise }))
    }

    /// Passes over `word` if an operand follows. Otherwise it is the name of a cell.
    fn eat_opening(&mut self, word: &str) -> bool {
        let mut ahead = self.scanner.clone();
        if !ahead.eat_words(&[word]) {
            return false;
        }
        let mut after = ahead.rest().trim_start().chars();
        let opens = match after.next() {
            // The minus of `if -A > 0` clings to its operand.
            Some('-' | '−') => ahead.rest().starts_with(' ') && after.next().is_some_and(|next| next != ' '),
            Some(next) => next.is_alphanumeric() || "(|.".contains(next),
            None => false,
        };
        let goes_on = |words: &[&str]| ahead.clone().eat_words(words);
        let is_word = opens && !goes_on(&["in"]) && !goes_on(&["not", "in"]) && !goes_on(&["mod"]);
        if is_word {
            self.scanner = ahead;
        }
        is_word
    }

    fn chain(&mut self, depth: usize) -> Result<Node> {
        let (start, first, mut links) = (self.start(), self.sum(depth)?, Vec::new());
        while let Some(&(_, relation)) = RELATIONS.iter().find(|(spellings, _)| self.scanner.eat(spellings)) {
            links.push((Link::Compare(relation), self.sum(depth)?));
        }
        if self.scanner.eat_words(&["in"]) || self.scanner.eat(&["∈"]) {
            links.push((Link::In, self.collection(depth)?));
        } else if self.scanner.eat_words(&["not", "in"]) || self.scanner.eat(&["∉"]) {
            links.push((Link::NotIn, self.collection(depth)?));
        }
        Ok(if links.is_empty() { first } else { self.node(start, Kind::Chain(first.into(), links)) })
    }

    /// What stands after `in`: a group, a family, a list or a set.
    fn collection(&mut self, depth: usize) -> Result<Node> {
        let (start, rest) = (self.start(), self.scanner.rest().trim_start());
        let set = set_at(rest);
        let word = &rest[..rest.find(|c| !is_name_part(c)).unwrap_or(rest.len())];
        let is_name = word.starts_with(char::is_alphabetic) && !is_set_word(word);
        let is_listed = rest.starts_with(['(', '[']) || (rest.starts_with('{') && has_names(set));
        if (is_name || is_listed) && !is_range(set) {
            return self.factor(depth);
        }
        if set.is_empty() {
            return Err(self.scanner.expected("a set or a group").with_help("write it as in `1..5` or `corners`"));
        }
        self.scanner.skip_to(&rest[set.len()..]);
        Ok(self.node(start, Kind::Set))
    }

    fn sum(&mut self, depth: usize) -> Result<Node> {
        let (start, mut terms) = (self.start(), vec![(Number::ONE, self.product(depth)?)]);
        loop {
            if self.scanner.eat(&["+"]) {
                terms.push((Number::ONE, self.product(depth)?));
            } else if self.scanner.eat(MINUS_SIGNS) {
                terms.push((-Number::ONE, self.product(depth)?));
            } else {
                return Ok(if terms.len() == 1 { terms.remove(0).1 } else { self.node(start, Kind::Sum(terms)) });
            }
        }
    }

    fn product(&mut self, mut depth: usize) -> Result<Node> {
        let (start, mut factors, mut step) = (self.start(), Vec::new(), Step::Times);
        loop {
            let before_sign = self.start();
            if self.is_negated() {
                factors.push((Step::Times, self.node(before_sign, Kind::Number(-Number::ONE))));
            }
            let factor = self.power(depth)?;
            let is_implied = self.implies_times(&factor);
            factors.push((step, factor));
            while !is_implied && (self.scanner.eat_words(&["mod"]) || self.scanner.eat(&["%"])) {
                depth = self.deeper(depth)?;
                let modulus = self.power(depth).map_err(|error| error.with_help("write it as in `(A - B) mod 3`"))?;
                factors.push((Step::Modulo, modulus));
            }
            step = if !is_implied && self.scanner.eat(DIVISION_SIGNS) { Step::Over } else { Step::Times };
            if !(is_implied || step == Step::Over || self.scanner.eat(TIMES_SIGNS)) {
                let is_alone = factors.len() == 1;
                return Ok(if is_alone { factors.remove(0).1 } else { self.node(start, Kind::Product(factors)) });
            }
        }
    }

    /// Whether a factor follows with no sign, as in `2A`, `2(A + B)` or `(A + B)(C + D)`.
    fn implies_times(&self, factor: &Node) -> bool {
        let rest = self.scanner.rest();
        let is_closed = self.text[..self.text.len() - rest.len()].ends_with(')');
        (is_closed && rest.starts_with('('))
            || (rest.starts_with(|next: char| next.is_alphabetic() || next == '(') && factor.is_constant())
    }

    /// Passes over any signs.
    fn is_negated(&mut self) -> bool {
        let mut is_negated = false;
        loop {
            if self.scanner.eat(MINUS_SIGNS) {
                is_negated = !is_negated;
            } else if !self.scanner.eat(&["+"]) {
                return is_negated;
            }
        }
    }

    fn power(&mut self, depth: usize) -> Result<Node> {
        let (start, base) = (self.start(), self.factor(depth)?);
        let Some((exponent, place)) = self.exponent()? else { return Ok(base) };
        let Some(exponent) = as_exponent(&exponent) else {
            return Err(place.error(format!("an exponent must be a whole number from 1 to {MAX_EXPONENT}")));
        };
        if self.exponent()?.is_some() {
            return Err(place.error("a power of a power needs parentheses").with_help("write it as in `(A^2)^3`"));
        }
        Ok(self.node(start, Kind::Power(base.into(), exponent)))
    }

    /// The exponent that stands next, as in `^2` or `²`, and its place.
    fn exponent(&mut self) -> Result<Option<(Number, Text)>> {
        let raised = self.scanner.take_while(|next| SUPERSCRIPTS.contains(&next));
        if !raised.is_empty() {
            let digits = raised.chars().filter_map(|sign| SUPERSCRIPTS.iter().position(|&digit| digit == sign));
            let exponent = digits.fold(0i64, |high, digit| high.saturating_mul(10).saturating_add(digit as i64));
            return Ok(Some((exponent.into(), self.text.piece(raised))));
        }
        // Looking for the sign passes over spaces, which must stay to show that no factor is implied.
        if !["^", "**"].iter().any(|sign| self.scanner.rest().trim_start().starts_with(sign)) {
            return Ok(None);
        }
        self.scanner.eat(&["^", "**"]);
        let place = self.scanner.here();
        Ok(Some((self.scanner.literal()?.unwrap_or_default(), place)))
    }

    fn factor(&mut self, depth: usize) -> Result<Node> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return Err(self.scanner.here().blame(limits::too_many_terms()));
        }
        let start = self.start();
        let kind = if let Some(number) = self.scanner.mixed_literal()? {
            Kind::Number(number)
        } else if let Some(name) = self.scanner.name() {
            self.named(&name, depth)?
        } else if self.scanner.eat(&["|"]) {
            let depth = self.deeper(depth)?;
            let inner = self.sum(depth)?;
            if !self.scanner.eat(&["|"]) {
                return Err(self.scanner.expected("`|`"));
            }
            Kind::Call(Callee::Operator(Operator::Absolute), vec![inner])
        } else {
            let items = self.bracketed(depth)?;
            if matches!(items[..], [Node { kind: Kind::Each(..), .. }]) {
                let error = self.text.slice(self.since(start)).error("`for` stands only within a function");
                return Err(error.with_help("put `all`, `any`, `count` or `sum` before the parenthesis"));
            }
            Kind::Bracketed(items)
        };
        Ok(self.node(start, kind))
    }

    fn named(&mut self, name: &Text, depth: usize) -> Result<Kind> {
        let rest = self.scanner.rest();
        if rest.trim_start().starts_with('(') {
            if let Some((_, callee)) = Callee::all().find(|(known, _)| name.is(known)) {
                return Ok(Kind::Call(callee, self.bracketed(depth)?));
            } else if rest.starts_with('(') {
                let known = Callee::all().map(|(known, _)| known).collect_vec();
                let help = format!("{}; a product is written `A*(B + C)`", suggestion(name, &known));
                return Err(name.error(format!("there is no function {}", quoted(name))).with_help(help));
            }
        }
        if rest.trim_start().starts_with(|next: char| next.is_ascii_digit())
            && let Some(word) = GroupWord::named(name).filter(|word| word.takes_size())
        {
            return Ok(Kind::Sized(word, Size::read(&mut self.scanner)?));
        }
        Ok(Kind::Name)
    }

    /// What stands between a pair of brackets.
    fn bracketed(&mut self, depth: usize) -> Result<Vec<Node>> {
        let Some((_, closing)) =
            [("(", ")"), ("[", "]"), ("{", "}")].into_iter().find(|(own, _)| self.scanner.eat(&[own]))
        else {
            return Err(self.scanner.expected("a cell, a number or `(`"));
        };
        let (depth, mut items) = (self.deeper(depth)?, Vec::new());
        while !self.scanner.eat(&[closing]) {
            if !items.is_empty() && !self.scanner.eat(&[",", ";"]) {
                return Err(self.scanner.expected(&format!("`{closing}`")));
            }
            let (start, item) = (self.start(), self.test(depth)?);
            if items.is_empty() && self.is_next("for") {
                let clauses = self.clauses(depth)?;
                let each = self.node(start, Kind::Each(item.into(), clauses));
                let is_closed = self.scanner.eat(&[closing]);
                return if is_closed { Ok(vec![each]) } else { Err(self.scanner.expected(&format!("`{closing}`"))) };
            }
            items.push(item);
        }
        Ok(items)
    }

    fn clauses(&mut self, mut depth: usize) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            if self.scanner.eat_words(&["for"]) {
                depth = self.deeper(depth)?;
                clauses.push(Clause::For(self.variables()?, self.collection(depth)?));
            } else if self.scanner.eat_words(&["if"]) {
                depth = self.deeper(depth)?;
                clauses.push(Clause::If(self.test(depth)?));
            } else {
                return Ok(clauses);
            }
        }
    }

    /// The names between `for` and `in`.
    fn variables(&mut self) -> Result<Vec<Text>> {
        let help = "write it as in `for c in cells` or `for a, b in neighbours`";
        let (is_bracketed, mut names) = (self.scanner.eat(&["("]), Vec::<Text>::new());
        while names.is_empty() || self.scanner.eat(&[","]) {
            let name = self.scanner.name().ok_or_else(|| self.scanner.expected("a variable").with_help(help))?;
            if names.iter().any(|other| **other == *name) {
                return Err(name.error(format!("the variable {} stands twice", quoted(&name))).with_help(help));
            }
            names.push(name);
        }
        if (is_bracketed && !self.scanner.eat(&[")"])) || !(self.scanner.eat_words(&["in"]) || self.scanner.eat(&["∈"]))
        {
            return Err(self.scanner.expected("`in`").with_help(help));
        }
        Ok(names)
    }
}

/// The set with which `text` begins. It ends at a connective, at a bracket that it did not open, or at the comma before
/// a further test.
fn set_at(text: &str) -> &str {
    let (mut depth, mut comma) = (0usize, None);
    for (at, sign) in text.char_indices() {
        let opens_word = sign.is_alphabetic() && !text[..at].ends_with(is_name_part);
        let word = if opens_word { text[at..].split(|c| !is_name_part(c)).next().unwrap_or_default() } else { "" };
        let is = |known: &str| word.eq_ignore_ascii_case(known);
        let is_relation = ("<>!≠≤≥∈∉".contains(sign) || (sign == '=' && !text[..at].ends_with(".."))) || is("in");
        match sign {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 0 => return text[..at].trim_end(),
            ')' | ']' | '}' => depth -= 1,
            _ if depth > 0 => {}
            ',' | ';' => comma = Some(at),
            _ if is_relation || is("not") => return text[..comma.unwrap_or(at)].trim_end(),
            _ if CONNECTIVES.into_iter().any(is) => return text[..at].trim_end(),
            _ => {}
        }
    }
    text.trim_end()
}

fn has_names(set: &str) -> bool {
    set.split(|c| !is_name_part(c)).any(|word| word.starts_with(char::is_alphabetic) && !is_set_word(word))
}

/// Whether a set opens with a range, whose first end may be a name or stand in brackets.
fn is_range(set: &str) -> bool {
    set.split_once("..")
        .is_some_and(|(first, _)| !first.contains(',') && first.matches('(').count() == first.matches(')').count())
}

/// An exponent that is within the limit.
pub(super) fn as_exponent(number: &Number) -> Option<u32> {
    number.to_i64().filter(|exponent| (1..=MAX_EXPONENT).contains(exponent)).map(|exponent| exponent as u32)
}
