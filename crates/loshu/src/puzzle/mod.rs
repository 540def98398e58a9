//! What a puzzle is: cells, a pool of values, lines, rules, givens and perhaps a layout.

mod assemble;
mod builder;
mod condition;
mod desugar;
mod endless;
pub(crate) mod expand;
mod expression;
pub(crate) mod geometry;
pub(crate) mod groups;
pub(crate) mod layout;
mod lexicon;
mod line;
mod linear;
mod logic;
pub(crate) mod names;
pub(crate) mod numerals;
mod operator;
pub(crate) mod parser;
mod plain;
mod pool;
mod quotients;
pub(crate) mod scanner;
mod set_notation;
mod spelling;
pub(crate) mod straight;
mod syntax;
mod text;
pub(crate) mod typeset;
mod values;
pub(crate) mod verify;

pub use builder::PuzzleBuilder;
pub(crate) use builder::{Combined, DefaultPool, Placement, Reading, Rereading, Task};
pub(crate) use condition::{Condition, Rule, as_written};
pub(crate) use desugar::{CellDomains, Origin, conditions};
pub(crate) use endless::Sequence;
pub(crate) use expression::{Expression, Filling, Let, Quantity, Test};
pub(crate) use layout::Layout;
pub(crate) use lexicon::Lexicon;
pub(crate) use line::Line;
pub(crate) use linear::{CellId, Linear, LinearIn, Relation};
pub(crate) use operator::Operator;
pub(crate) use plain::{Aim, GraphCells, Plain};
pub(crate) use quotients::Clearing;
pub(crate) use text::Text;
pub(crate) use values::{Run, Values};

use itertools::Itertools;

use crate::error::{Error, Result, quoted, suggestion};
use crate::number::Number;

/// A figure with its pool of values and everything that a solution must satisfy. One that exists is valid.
///
/// Get one from [`Puzzle::builtin`], [`Puzzle::parse`] or [`Puzzle::builder`], and ask it questions through
/// [`Puzzle::search`].
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub(crate) title: Option<String>,
    pub(crate) cells: Vec<String>,
    pub(crate) pool: Values,
    pub(crate) repeats: bool,
    pub(crate) lines: Vec<Line>,
    pub(crate) goal: Goal,
    /// A set that holds each line's total.
    pub(crate) totals: Option<Values>,
    pub(crate) operation: Operation,
    /// The powers of their cells in which the lines agree. The first gives their totals.
    pub(crate) powers: Vec<u32>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) lets: Vec<Let>,
    pub(crate) distinct: Vec<Vec<CellId>>,
    /// For each cell, the values that it may take, if the puzzle says.
    pub(crate) given: Vec<Option<Values>>,
    pub(crate) layout: Option<Layout>,
    pub(crate) reading: Reading,
}

/// How the cells of a line make its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Sum,
    /// A weight is then an exponent.
    Product,
    /// A line has two cells, and its total is how far they are apart.
    Difference,
}

impl Operation {
    pub const ALL: [Self; 3] = [Self::Sum, Self::Product, Self::Difference];

    pub fn named(name: &Text) -> Result<Self> {
        Self::ALL.into_iter().find(|operation| name.is(operation.name())).ok_or_else(|| {
            let error = name.error(format!("there is no operation {}", quoted(name)));
            error.with_help(suggestion(name, &Self::ALL.map(Self::name)))
        })
    }

    /// The rule that one cell is made of two others.
    pub fn rule(self, made: &str, left: &str, right: &str) -> String {
        match self {
            Self::Sum => format!("{made} = {left} + {right}"),
            Self::Product => format!("{made} = {left}*{right}"),
            Self::Difference => format!("{made} = abs({left} - {right})"),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Product => "product",
            Self::Difference => "difference",
        }
    }
}

/// What the totals of the lines, other than those with a total of their own, must be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal {
    /// The same, and one of these.
    Equal(Values),
    Distinct,
    Consecutive,
    /// They need not agree.
    Free,
}

/// The weighted total of a power of each cell.
fn total_of_powers(line: &Linear, power: u32) -> Expression {
    if power == 1 {
        return line.clone().into();
    }
    let raised = |cell: CellId| Quantity::Product(vec![(cell.into(), power)]).into();
    let quantities = line.terms.iter().map(|(cell, weight)| (raised(*cell), weight.clone())).collect();
    Expression { quantities, ..Expression::default() }
}

impl Puzzle {
    /// Starts a puzzle with nothing in it.
    pub fn builder() -> PuzzleBuilder {
        PuzzleBuilder::default()
    }

    /// The title, if the puzzle has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The names of the cells, in the order in which a solution lists their values.
    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    pub(crate) fn cell_ids(&self) -> impl Iterator<Item = CellId> + Clone + use<> {
        (0..self.cells.len()).map(CellId::new)
    }

    pub(crate) fn name(&self, cell: CellId) -> &str {
        &self.cells[cell.index()]
    }

    pub(crate) fn cell_named(&self, name: &Text) -> Result<CellId> {
        let index = self.cells.iter().position(|cell| **cell == **name);
        index.map(CellId::new).ok_or_else(|| names::unknown_cell(name, &self.cells))
    }

    /// The lines whose totals the goal speaks of.
    pub(crate) fn common_lines(&self) -> impl Iterator<Item = &Linear> + Clone {
        self.lines.iter().filter(|line| line.total.is_none()).map(|line| &line.cells)
    }

    /// Whether the total of a line is linear in its cells.
    pub(crate) fn adds(&self) -> bool {
        self.operation == Operation::Sum && self.powers[0] == 1
    }

    pub(crate) fn total_of(&self, line: &Linear) -> Expression {
        match self.operation {
            Operation::Sum => total_of_powers(line, self.powers[0]),
            Operation::Product => {
                let exponent = |weight: &Number| weight.to_i64().expect("exponents are checked") as u32;
                Quantity::Product(line.terms.iter().map(|(cell, weight)| ((*cell).into(), exponent(weight))).collect())
                    .into()
            }
            Operation::Difference => {
                let mut apart = line.clone();
                apart.terms[1].1 = -&apart.terms[1].1;
                Quantity::Applied(Operator::Absolute, vec![apart.into()]).into()
            }
        }
    }

    /// What a line's total must equal, if anything: a total of its own, or the common sum.
    pub(crate) fn target_of(&self, line: &Line) -> Option<Linear> {
        if line.is_clue {
            return None;
        }
        line.total.clone().map(Linear::constant).or(matches!(self.goal, Goal::Equal(_)).then(Linear::common_sum))
    }

    /// The sums allowed, if the puzzle has a common sum at all.
    pub(crate) fn sums(&self) -> Option<&Values> {
        let used = self.common_lines().next().is_some() || self.rules.iter().any(Rule::mentions_sum);
        match &self.goal {
            Goal::Equal(sums) if used => Some(sums),
            _ => None,
        }
    }

    /// What the common sum is in terms of the cells, by the first line or rule that says.
    pub(crate) fn sum_definition(&self) -> Option<Expression> {
        self.common_lines().next().map(|line| self.total_of(line)).or_else(|| self.sum_by_rules().next())
    }

    /// What the common sum is by each rule that is an equation for it.
    pub(crate) fn sum_by_rules(&self) -> impl Iterator<Item = Expression> {
        self.rules.iter().filter_map(|rule| {
            let Condition::Compare(left, Relation::Equal, right) = &rule.condition else { return None };
            let mut rest = left.minus(right);
            let times = std::mem::take(&mut rest.linear.sum);
            let is_plain = !times.is_zero() && !rest.mentions_sum() && !rest.divides();
            is_plain.then(|| rest.times(&(-Number::ONE / times)))
        })
    }

    /// What the common sum is, if there is one: by the cells, or else as it is stated.
    pub(crate) fn sum_expression(&self) -> Option<Expression> {
        let sums = self.sums()?;
        Some(self.sum_definition().unwrap_or_else(|| sums.only().cloned().unwrap_or_default().into()))
    }

    pub(crate) fn is_template(&self) -> bool {
        self.lines.iter().any(|line| line.is_clue)
    }

    /// Fails for a template, which has no solutions of its own.
    pub(crate) fn require_totals(&self) -> Result<()> {
        let Some(line) = self.lines.iter().find(|line| line.is_clue) else { return Ok(()) };
        Err(Error::new(format!("the line {} has no total yet", quoted(&self.spell_line(line))))
            .with_advice("write a number for the `?`, or let <?generate> choose one"))
    }

    pub(crate) fn stated_sum(&self) -> Option<&Number> {
        self.sums()?.only()
    }

    pub(crate) fn given_value(&self, cell: CellId) -> Option<&Number> {
        self.given[cell.index()].as_ref()?.only()
    }

    /// Whether the pool can fill the cells. Only one that has been cut down may not.
    pub(crate) fn has_enough_values(&self) -> bool {
        self.pool.size().is_none_or(|size| size >= Number::whole(if self.repeats { 1 } else { self.cells.len() }))
    }

    /// Whether every solution holds each value of the pool exactly as often as it is listed.
    pub(crate) fn uses_whole_pool(&self) -> bool {
        !self.repeats && self.pool.size() == Some(Number::whole(self.cells.len()))
    }

    /// Whether no two cells can hold the same value. Ranges that overlap count as sharing one.
    pub(crate) fn values_differ(&self) -> bool {
        let apart = |(a, b): (&Run, &Run)| a.last.as_ref().is_some_and(|last| *last < b.first);
        let is_one_run = self.pool.runs.len() == 1 && self.pool.singles.is_empty();
        !self.repeats
            && match (!is_one_run).then(|| self.pool.list(crate::limits::MAX_TERMS)).flatten() {
                Some(values) => values.iter().tuple_windows().all(|(a, b)| a != b),
                None => {
                    self.pool.runs.iter().tuple_windows().all(apart)
                        && self.pool.endless.len() <= usize::from(self.pool.runs.is_empty())
                        && self.pool.singles.iter().all(|value| self.pool.copies(value) == 1)
                }
            }
    }

    /// The same puzzle with `cell` holding `value`, on top of what is given already.
    pub(crate) fn with_value(mut self, cell: CellId, value: &Number) -> Self {
        let allowed = self.given[cell.index()].as_ref().is_none_or(|given| given.contains(value));
        self.given[cell.index()] = Some(Values::of(allowed.then(|| value.clone())));
        self
    }

    /// The same puzzle with the entries given.
    pub(crate) fn with_entries(&self, entries: &[Option<Number>]) -> Self {
        let filled = self.cell_ids().zip(entries).filter_map(|(cell, entry)| Some((cell, entry.as_ref()?)));
        let mut puzzle = self.clone();
        for (cell, value) in filled {
            // What was written no longer says all.
            puzzle.reading.original = None;
            puzzle = puzzle.with_value(cell, value);
        }
        puzzle
    }

    /// The same puzzle with the common sum `sum`.
    pub(crate) fn with_sum(mut self, sum: &Number) -> Self {
        self.goal = Goal::Equal(Values::one(sum.clone()));
        self
    }

    /// The same puzzle with one more rule.
    pub(crate) fn with_rule(
        mut self,
        left: impl Into<Expression>,
        relation: Relation,
        right: impl Into<Expression>,
    ) -> Self {
        self.rules.push(Rule::new(left, relation, right));
        self
    }
}
