//! What a puzzle is: cells, a pool of values, lines, rules, givens and perhaps a layout.

mod assemble;
mod builder;
pub(crate) mod expression;
pub(crate) mod geometry;
pub(crate) mod layout;
mod linear;
pub(crate) mod names;
pub(crate) mod scanner;
mod spelling;
pub(crate) mod straight;
mod text;
mod values;
pub(crate) mod verify;

pub use builder::PuzzleBuilder;
pub(crate) use builder::{DefaultPool, Placement};
pub(crate) use layout::Layout;
pub(crate) use linear::{CellId, Linear, Relation, Rule};
pub(crate) use text::Text;
pub(crate) use values::{Run, Values};

use crate::error::Result;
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
    /// Lines multiply their cells, and a weight is an exponent.
    pub(crate) product: bool,
    pub(crate) rules: Vec<Rule>,
    pub(crate) distinct: Vec<Vec<CellId>>,
    /// For each cell, the values that it may take, if the puzzle says.
    pub(crate) given: Vec<Option<Values>>,
    pub(crate) layout: Option<Layout>,
    pub(crate) reading: Reading,
}

/// How the puzzle was written down. It changes the wording of answers, never their content.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    /// The user wrote fractions with a decimal point.
    pub decimals: bool,
    /// The lines were inferred, so an answer lists them.
    pub inferred: bool,
    /// What was assumed, in sentences.
    pub notes: Vec<String>,
    /// Other readings to suggest if there turns out to be no solution.
    pub doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    /// Weighted cells alone, in the order in which they were written.
    pub cells: Linear,
    /// A total of its own, in place of the common one.
    pub total: Option<Number>,
}

/// What the totals of the lines, other than those with a total of their own, must be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal {
    /// The same, and one of these.
    Equal(Values),
    Distinct,
    Consecutive,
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

    /// The sums allowed, if the puzzle has a common sum at all.
    pub(crate) fn sums(&self) -> Option<&Values> {
        let used = self.common_lines().next().is_some() || self.rules.iter().any(Rule::mentions_sum);
        match &self.goal {
            Goal::Equal(sums) if used => Some(sums),
            _ => None,
        }
    }

    /// The rules that are equations in the sum, each as an expression that is zero.
    pub(crate) fn sum_equations(&self) -> impl Iterator<Item = Linear> {
        let rules = self.rules.iter().filter(|rule| rule.relation == Relation::Equal && rule.mentions_sum());
        rules.map(|rule| rule.left.minus(&rule.right))
    }

    pub(crate) fn stated_sum(&self) -> Option<&Number> {
        self.sums()?.only()
    }

    pub(crate) fn given_value(&self, cell: CellId) -> Option<&Number> {
        self.given[cell.index()].as_ref()?.only()
    }

    /// Whether every solution holds each value of the pool exactly as often as it is listed.
    pub(crate) fn uses_whole_pool(&self) -> bool {
        !self.repeats && self.pool.size() == Some(Number::whole(self.cells.len()))
    }

    /// Whether no two cells can hold the same value. Ranges that overlap count as sharing one.
    pub(crate) fn values_differ(&self) -> bool {
        use itertools::Itertools;
        let apart = |(a, b): (&Run, &Run)| a.last.as_ref().is_some_and(|last| *last < b.first);
        !self.repeats
            && match self.pool.list(crate::limits::MAX_TERMS) {
                Some(values) => values.iter().tuple_windows().all(|(a, b)| a != b),
                None => {
                    self.pool.runs.iter().tuple_windows().all(apart)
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

    /// The same puzzle with the common sum `sum`.
    pub(crate) fn with_sum(mut self, sum: &Number) -> Self {
        self.goal = Goal::Equal(Values::one(sum.clone()));
        self
    }

    /// The same puzzle with one more rule.
    pub(crate) fn with_rule(mut self, left: Linear, relation: Relation, right: Linear) -> Self {
        self.rules.push(Rule::new(left, relation, right));
        self
    }
}
