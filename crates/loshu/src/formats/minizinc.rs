//! Writes a puzzle as a MiniZinc model with the same solutions, in whole numbers.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::limits::MAX_LISTED;
use crate::number::{Number, grouped};
use crate::puzzle::{
    CellDomains, CellId, Clearing, Condition, Expression, Operator, Puzzle, Quantity, Sequence, Values, conditions,
};

/// A longer list of values gets a name.
const LONGEST_IN_PLACE: usize = 12;
const LARGEST_IN_GECODE: i64 = i32::MAX as i64 - 1;
const PAST_GECODE: &str =
    "the model's numbers could pass the 32 bits that Gecode holds, so use a solver with 64, such as CP-SAT";
const NO_END: &str = "the pool has no end, and a solver tries only the numbers that it can hold: Gecode's have 32 bits";

impl Puzzle {
    /// A MiniZinc model with the same solutions. Fractions are scaled to whole numbers, so `any` cannot be exported.
    ///
    /// If its numbers could pass the 32 bits that Gecode holds, a comment at its top says so.
    pub fn to_minizinc(&self) -> Result<String> {
        self.minizinc_and_warning().map(|(model, _)| model)
    }

    /// The model, and the warning that stands in it if one does.
    #[doc(hidden)]
    pub fn minizinc_and_warning(&self) -> Result<(String, Option<&'static str>)> {
        self.require_totals()?;
        if self.pool.any {
            return Err(Error::new("a MiniZinc model cannot range over every rational")
                .with_advice("give a pool, as in <values=-100..100>"));
        }
        let mut writer = Writer::new(self);
        let model = writer.model()?;
        let warning = match writer.largest(&model) {
            None => Some(NO_END),
            Some(largest) if largest > i64::MAX.into() => {
                return Err(Error::new("the model's numbers could pass the 64 bits that MiniZinc holds")
                    .with_help("use smaller values or weights"));
            }
            Some(largest) => (largest > LARGEST_IN_GECODE.into()).then_some(PAST_GECODE),
        };
        Ok((warning.map(|warning| format!("% Warning: {warning}.\n")).unwrap_or_default() + &model, warning))
    }
}

/// A whole number in the model, which stands for `unit` times itself.
#[derive(Clone)]
struct Term {
    text: String,
    unit: Number,
    /// How far from zero the whole number can get, unless the pool has no end.
    reach: Option<Number>,
}

/// A set of values: its single ones as the model writes them, if it has any, and the rest.
#[derive(Clone)]
struct Parts {
    singles: Option<String>,
    rest: Values,
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    /// A cell, without its name.
    cell: Term,
    sum: Option<Term>,
    /// By the address of the quantity, which is kept so that no other can take its place.
    quantities: HashMap<*const Quantity, (Arc<Quantity>, Term)>,
    /// By the set, and the unit and reach of the term that is tested.
    sets: HashMap<(Values, Number, Option<Number>), Parts>,
    /// How many single values those hold.
    listed: usize,
    definitions: Vec<String>,
    /// How far from zero any term can get, or any part of one that a solver makes a variable or a constant.
    farthest: Number,
}

impl<'a> Writer<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let unit = puzzle.pool.grain().gcd(&Number::ONE);
        let reach =
            puzzle.pool.lowest().zip(puzzle.pool.highest()).map(|(low, high)| low.abs().max(high.abs()) / &unit);
        let cell = Term { text: String::new(), unit, reach };
        let (quantities, sets, definitions) = Default::default();
        Self { puzzle, cell, sum: None, quantities, sets, listed: 0, definitions, farthest: Number::ZERO }
    }

    /// A name holds only letters, digits and `_`, so the prefix is all it takes to keep it from being code.
    fn cell(&self, cell: CellId) -> Term {
        let name = self.puzzle.name(cell);
        let text = if name.is_ascii() { format!("cell_{name}") } else { format!("cell{}", cell.index() + 1) };
        Term { text, ..self.cell.clone() }
    }

    /// Each expression in one common unit, which is at most `coarsest`.
    fn terms(&mut self, expressions: &[&Expression], coarsest: Number) -> Result<Vec<Term>> {
        let mut all = Vec::new();
        for expression in expressions {
            let linear = &expression.linear;
            let mut parts = linear.terms.iter().map(|(cell, weight)| (self.cell(*cell), weight)).collect_vec();
            parts.extend(self.sum.clone().filter(|_| !linear.sum.is_zero()).map(|sum| (sum, &linear.sum)));
            for (quantity, weight) in &expression.quantities {
                parts.push((self.quantity(quantity)?, weight));
            }
            all.push((parts, &linear.constant));
        }
        let weights = all.iter().flat_map(|(parts, _)| parts).map(|(part, weight)| &part.unit * *weight);
        let constants = all.iter().map(|(_, constant)| (*constant).clone());
        let unit = weights.chain(constants).fold(coarsest, |a, b| a.gcd(&b)).or_one();
        let mut terms = Vec::new();
        for (parts, constant) in all {
            let (constant, mut texts) = (constant / &unit, Vec::new());
            let mut reach = Some(constant.abs());
            for (part, weight) in parts {
                let times = &part.unit * weight / &unit;
                reach = reach.zip(part.reach).map(|(reach, own)| reach + own * times.abs());
                texts.push(if times == Number::ONE { part.text } else { format!("{times} * {}", part.text) });
            }
            if texts.is_empty() || !constant.is_zero() {
                texts.push(constant.to_string());
            }
            self.reaches(reach.clone());
            terms.push(Term { text: texts.join(" + "), unit: unit.clone(), reach });
        }
        Ok(terms)
    }

    fn reaches(&mut self, reach: Option<Number>) {
        if let Some(reach) = reach.filter(|reach| *reach > self.farthest) {
            self.farthest = reach;
        }
    }

    /// Notes that the model adds or subtracts two of `terms`.
    fn combines(&mut self, terms: &[Term]) {
        self.reaches(terms.iter().map(|term| term.reach.clone()).k_largest(2).sum());
    }

    /// Gives a quantity a variable of its own, once.
    fn quantity(&mut self, quantity: &Arc<Quantity>) -> Result<Term> {
        if let Some((_, known)) = self.quantities.get(&Arc::as_ptr(quantity)) {
            return Ok(known.clone());
        }
        let mut term = self.formula(quantity)?;
        self.reaches(term.reach.clone());
        let name = format!("quantity{}", self.definitions.len() + 1);
        self.definitions.push(format!("var int: {name} = {};", std::mem::replace(&mut term.text, name.clone())));
        self.quantities.insert(Arc::as_ptr(quantity), (quantity.clone(), term.clone()));
        Ok(term)
    }

    fn formula(&mut self, quantity: &Quantity) -> Result<Term> {
        Ok(match quantity {
            Quantity::Product(factors) => {
                let (mut texts, mut unit, mut reach) = (Vec::new(), Number::ONE, Some(Number::ONE));
                for (factor, exponent) in factors {
                    let own = self.terms(&[factor], Number::ZERO)?.remove(0);
                    let text = if own.text.contains(' ') { format!("({})", own.text) } else { own.text };
                    texts.extend(std::iter::repeat_n(text, *exponent as usize));
                    unit = unit * own.unit.pow(*exponent);
                    reach = reach.zip(own.reach).map(|(all, own)| all * own.max(Number::ONE).pow(*exponent));
                }
                Term { text: texts.join(" * "), unit, reach }
            }
            // Denominators have been cleared, so this leaves no remainder.
            Quantity::Quotient(top, bottom) => {
                let of = self.terms(&[top, bottom], Number::ZERO)?;
                let text = format!("({}) div ({})", of[0].text, of[1].text);
                Term { text, unit: Number::ONE, reach: of[0].reach.clone() }
            }
            Quantity::Applied(operator, _) => {
                let (row, of) = (operator.row(), self.terms(&quantity.operands(), Number::ZERO)?);
                if let Some(definition) = row.minizinc_definition.map(str::to_owned) {
                    let no_end = || Error::new(format!("a MiniZinc model has `{}` only of bounded numbers", row.name));
                    self.cell
                        .reach
                        .as_ref()
                        .ok_or_else(|| no_end().with_advice("give a pool, as in <values=1..100>"))?;
                    if !self.definitions.contains(&definition) {
                        self.definitions.push(definition);
                    }
                }
                // The spelling of a remainder adds the modulus to something nearly as large.
                if *operator == Operator::Remainder {
                    self.combines(&[of[1].clone(), of[1].clone()]);
                }
                let ranges: Option<Vec<_>> = of.iter().map(|own| own.reach.clone().map(|far| (-&far, far))).collect();
                let reach = ranges.map(|ranges| (row.range)(&ranges)).map(|(low, high)| high.max(-low));
                let text = (row.minizinc)(&of.iter().map(|own| own.text.clone()).collect_vec());
                Term { text, unit: of[0].unit.clone(), reach }
            }
            Quantity::Truth(test) => {
                let text = format!("bool2int({})", self.condition(&test.clone().into())?);
                Term { text, unit: Number::ONE, reach: Some(Number::ONE) }
            }
        })
    }

    /// The parts of `values` that `term` can reach. A long list is written once, under a name.
    fn parts(&mut self, Term { unit, reach, .. }: &Term, values: &Values) -> Result<Parts> {
        let key = (values.clone(), unit.clone(), reach.clone().filter(|_| !values.endless.is_empty()));
        if let Some(known) = self.sets.get(&key) {
            return Ok(known.clone());
        }
        let mut rest = match &key.2 {
            Some(reach) => values.between(&-(reach * unit), &(reach * unit))?,
            None => values.clone(),
        };
        let singles = std::mem::take(&mut rest.singles).into_iter().map(|value| value / unit);
        let singles = singles.filter(Number::is_whole).dedup().collect_vec();
        self.listed += singles.len();
        if self.listed > MAX_LISTED {
            let message = format!("the model would list more than the limit of {} values", grouped(MAX_LISTED));
            return Err(Error::new(message).with_help("use smaller values"));
        }
        let mut text = format!("{{{}}}", singles.iter().join(", "));
        if singles.len() > LONGEST_IN_PLACE {
            let name = format!("values{}", self.definitions.len() + 1);
            self.definitions.push(format!("set of int: {name} = {text};"));
            text = name;
        }
        let parts = Parts { singles: (!singles.is_empty()).then_some(text), rest };
        self.sets.insert(key, parts.clone());
        Ok(parts)
    }

    /// The tests that `term` is in each part of `values`: in its single values if it has any, and in each run.
    fn memberships(&mut self, term: &Term, values: &Values) -> Result<Vec<String>> {
        let (name, unit) = (&term.text, &term.unit);
        let Parts { singles, rest: values } = self.parts(term, values)?;
        let mut tests = Vec::from_iter(singles.map(|singles| format!("{name} in {singles}")));
        let mut in_steps = |first: &Number, step: &Number, least: bool, last: Option<&Number>| {
            let grain = Number::common_step([unit, first, step]);
            let own = if grain == *unit { name.to_owned() } else { format!("{} * ({name})", unit / &grain) };
            let (first, step) = (first / &grain, step / &grain);
            self.reaches(term.reach.as_ref().map(|reach| reach * unit / &grain + first.abs()));
            let stride = (step != Number::ONE || !least).then(|| format!("({own} - {first}) mod {step} = 0"));
            let ends =
                [least.then(|| format!("{own} >= {first}")), last.map(|last| format!("{own} <= {}", last / &grain))];
            format!("({})", ends.into_iter().chain([stride]).flatten().join(" /\\ "))
        };
        tests.extend(values.runs.iter().map(|run| in_steps(&run.first, &run.step, true, run.last.as_ref())));
        for set in &values.endless {
            let no_end = || Error::new(format!("a MiniZinc model cannot hold the set `{}`", set.sequence.name()));
            let step = set.sequence.step().ok_or_else(|| no_end().with_advice("give a pool, as in <values=1..100>"))?;
            tests.push(in_steps(&Number::from(i64::from(set.sequence == Sequence::Odd)), &step, false, None));
        }
        Ok(tests)
    }

    fn among(&mut self, term: &Term, values: &Values) -> Result<String> {
        let tests = self.memberships(term, values)?;
        Ok(if tests.is_empty() { values.any.to_string() } else { tests.join(" \\/ ") })
    }

    fn condition(&mut self, condition: &Condition) -> Result<String> {
        let is_run = matches!(condition, Condition::Consecutive(_));
        let terms = self.terms(&condition.expressions(), Number::from(i64::from(is_run)))?;
        // The constants of a comparison are gathered on one side, and the ends of a run are subtracted.
        if is_run || condition.expressions().iter().any(|side| !side.linear.constant.is_zero()) {
            self.combines(&terms);
        }
        let list = format!("[{}]", terms.iter().map(|term| &term.text).join(", "));
        Ok(match condition {
            Condition::Compare(_, relation, _) => format!("{} {} {}", terms[0].text, relation.sign(), terms[1].text),
            Condition::In(_, set) => self.among(&terms[0], set)?,
            Condition::NotIn(_, set) => format!("not ({})", self.among(&terms[0], set)?),
            Condition::Equal(all) | Condition::Different(all) | Condition::Consecutive(all) if all.is_empty() => {
                "true".to_owned()
            }
            Condition::Equal(_) => format!("forall(x in {list})(x = {})", terms[0].text),
            Condition::Different(_) => format!("alldifferent({list})"),
            Condition::Consecutive(_) => {
                let (one, width) = (Number::ONE / &terms[0].unit, terms.len() - 1);
                self.reaches(Some(&one * Number::whole(width)));
                format!(
                    "let {{ array[int] of var int: t = {list} }} in alldifferent(t) /\\ max(t) - min(t) = {one} * {width} \
                     /\\ forall(x in t)(x mod {one} = 0)"
                )
            }
        })
    }

    fn pool_constraints(&mut self) -> Result<Vec<String>> {
        let (puzzle, each) = (self.puzzle, Term { text: "x".to_owned(), ..self.cell.clone() });
        let CellDomains { pool, repeats, given } = CellDomains::of(puzzle);
        let mut all = vec![format!("forall(x in cells)({})", self.among(&each, pool)?)];
        if puzzle.values_differ() {
            all.push("alldifferent(cells)".to_owned());
        } else if !repeats {
            let ranges = self.memberships(&each, &Values { singles: Vec::new(), ..pool.clone() })?;
            let singles = pool.singles.iter().map(|value| format!("x = {}", value / &each.unit));
            let copies = ranges.into_iter().chain(singles).map(|test| format!("bool2int({test})")).join(" + ");
            all.push(format!("forall(x in cells)(sum(y in cells)(bool2int(x = y)) <= {copies})"));
        }
        for cell in puzzle.cell_ids() {
            if let Some(given) = &given[cell.index()] {
                all.push(self.among(&self.cell(cell), given)?);
            }
        }
        Ok(all)
    }

    fn model(&mut self) -> Result<String> {
        let (puzzle, unit) = (self.puzzle, self.cell.unit.clone());
        if let Some(sum) = puzzle.sum_expression() {
            let definition = self.terms(&[&sum], Number::ONE)?.remove(0);
            self.definitions.push(format!("var int: total = {};", definition.text));
            self.sum = Some(Term { text: "total".to_owned(), ..definition });
        }
        let mut constraints = self.pool_constraints()?;
        for (_, condition) in conditions(puzzle) {
            constraints.push(self.condition(&Clearing::of(puzzle).condition(&condition))?);
        }
        let ends = puzzle.pool.lowest().zip(puzzle.pool.highest());
        let domain = ends.map_or("int".to_owned(), |(low, high)| format!("{}..{}", low / &unit, high / &unit));
        let names = puzzle.cell_ids().map(|cell| self.cell(cell).text).collect_vec();
        // A title has no line break, so it cannot leave its comment.
        let mut rows = puzzle.title.iter().map(|title| format!("% {title}")).collect_vec();
        if unit != Number::ONE {
            let in_total =
                self.sum.as_ref().map(|sum| format!(", and in the total for {}", sum.unit)).unwrap_or_default();
            rows.push(format!("% In a cell 1 stands for {unit}{in_total}."));
        }
        rows.push("include \"alldifferent.mzn\";\n".to_owned());
        rows.extend(names.iter().map(|name| format!("var {domain}: {name};")));
        rows.push(format!("array[int] of var int: cells = [{}];", names.join(", ")));
        rows.extend(self.definitions.iter().cloned().chain([String::new()]));
        rows.extend(constraints.into_iter().map(|constraint| format!("constraint {constraint};")));
        rows.push("\nsolve :: int_search(cells, first_fail, indomain_min) satisfy;".to_owned());
        rows.push("output [show(cells), \"\\n\"];\n".to_owned());
        Ok(rows.join("\n"))
    }

    /// The largest number that stands in `model` or that a total in it can reach, unless the pool has no end.
    fn largest(&self, model: &str) -> Option<Number> {
        self.cell.reach.as_ref()?;
        let rows = model.lines().filter(|row| !row.starts_with('%'));
        let words = rows.flat_map(|row| row.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let written = words.filter_map(|word| word.parse::<num_bigint::BigInt>().ok()).map(Number::whole);
        written.chain([self.farthest.clone()]).max()
    }
}
