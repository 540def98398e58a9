//! Gathers what can be said about a puzzle: its sums, candidates, symmetries and funnel, or why it has no solution.

use itertools::Itertools;

use super::board::{Board, Statement, listed};
use super::clash::Clash;
use super::combination;
use super::deduction::{Combination, Conclusion, Deduction, Difficulty, Insight, Reason, Source};
use super::funnel::{self, Stage};
use super::ladder::Ladder;
use super::possible::{Possible, possible};
use super::{checker, fit};
use crate::algebra::{self, bounds::sum_bounds};
use crate::error::Result;
use crate::number::Number;
use crate::puzzle::{Goal, Puzzle, Values};
use crate::search::Search;
use crate::search::open::Scope;
use crate::symmetry::{Chain, Symmetry};

const MOST_SUMS: usize = 400;

/// The argument about the sum.
#[derive(Clone, Debug)]
pub(crate) enum SumArgument {
    /// A step on the board without its stated sum.
    Forced(Deduction),
    /// Adding up these bounds the sum.
    Bounded(Combination, Number, Number),
}

/// What can be said about a puzzle. It prints itself through [`Answer`](crate::Answer).
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) puzzle: Puzzle,
    pub(crate) forced_sum: Option<Number>,
    pub(crate) sum_argument: Option<SumArgument>,
    pub(crate) possible_sums: Option<Vec<Number>>,
    /// For each total, how many sets of values could fill the first line.
    pub(crate) sets: Vec<(Number, u128)>,
    pub(crate) solvable: Option<bool>,
    pub(crate) is_infinite: bool,
    pub(crate) disproof: Option<Vec<Deduction>>,
    pub(crate) search_steps: Option<i64>,
    pub(crate) clash: Option<Clash>,
    pub(crate) arrangements: Option<Number>,
    pub(crate) candidates: Vec<Option<Vec<Number>>>,
    pub(crate) groups: Vec<(Symmetry, Chain)>,
    pub(crate) funnel: Option<Vec<Stage>>,
    pub(crate) is_users_funnel: bool,
}

impl Explanation {
    /// Whether there is a solution, unless that would take long to find out.
    pub fn is_solvable(&self) -> Option<bool> {
        self.solvable
    }
}

impl Puzzle {
    pub(crate) fn without_sum(&self) -> Self {
        Self { goal: Goal::Equal(Values::any()), ..self.clone() }
    }

    fn sum_argument(&self, forced: Option<&Number>) -> Option<SumArgument> {
        let (free, values) = (self.without_sum(), listed(self));
        let board = Board::new(&free, &values);
        let all_lines = combination::of_all_lines(self);
        if forced.is_none() {
            let ((least, most), Source::Equations(terms)) = (sum_bounds(self)?, &all_lines.first()?.source) else {
                return None;
            };
            return Some(SumArgument::Bounded(terms.clone(), least, most));
        }
        let is_about_sum = |step: &Deduction| match &step.reason {
            Reason::Fit(source, Insight::Arithmetic) => Statement::new(self, source.clone())
                .is_some_and(|statement| fit::last_value(&board, &statement).is_some_and(|last| last.0 == board.sum())),
            _ => false,
        };
        let simple = Statement::all(self)
            .into_iter()
            .chain(all_lines)
            .filter_map(|statement| fit::arithmetic(&board, &statement))
            .find(is_about_sum);
        let step = simple.or_else(|| Ladder::new(self).settled(&board).into_iter().find(is_about_sum))?;
        Some(Deduction { conclusion: Conclusion::place(board.sum(), forced?.clone()), ..step })
            .filter(|step| checker::follows(&board, std::slice::from_ref(step)))
            .map(SumArgument::Forced)
    }

    /// For each total, the number of sets of different values that could fill the first line.
    fn sets_by_total(&self) -> Option<Vec<(Number, u128)>> {
        let line = self.common_lines().next().filter(|line| {
            line.terms.iter().all(|term| term.1 == Number::ONE) && !self.product && self.values_differ()
        })?;
        let mut sets = vec![std::collections::BTreeMap::new(); line.terms.len() + 1];
        sets[0].insert(Number::ZERO, 1u128);
        for value in self.pool.list(64)? {
            for size in (1..sets.len()).rev() {
                for (total, ways) in sets[size - 1].clone() {
                    *sets[size].entry(total + &value).or_default() += ways;
                }
                if sets[size].len() > MOST_SUMS {
                    return None;
                }
            }
        }
        Some(sets.pop()?.into_iter().collect())
    }

    /// The ways to fill the cells that are not given, heeding only the pool.
    fn arrangements(&self) -> Option<Number> {
        let open = self.cell_ids().filter(|&cell| self.given_value(cell).is_none()).count();
        if self.cells.len() > 1_000 || self.repeats || self.values_differ() {
            let size = self.pool.as_choices().size().filter(|_| self.cells.len() <= 1_000)?;
            let used = |placed: usize| Number::whole(if self.repeats { 0 } else { placed });
            return Some((self.cells.len() - open..self.cells.len()).map(|placed| &size - used(placed)).product());
        }
        // Value by value: the ways to fill each number of cells, with up to its spare copies among them.
        let mut ways = vec![Number::ONE];
        for (copies, value) in self.pool.list(256)?.into_iter().dedup_with_count() {
            let spare =
                copies.saturating_sub(self.cell_ids().filter(|&cell| self.given_value(cell) == Some(&value)).count());
            let choose = |cells: usize, own: usize| {
                (0..own).map(|index| Number::whole(cells - index) / Number::whole(index + 1)).product::<Number>()
            };
            let filling = |cells: usize| {
                (0..=spare.min(cells)).filter_map(|own| Some(ways.get(cells - own)? * choose(cells, own))).sum()
            };
            ways = (0..=open).map(filling).collect();
        }
        ways.pop()
    }
}

impl Search<'_> {
    /// Which sums can work and why, or why there is no solution; the values of each cell; the symmetries; and how
    /// the search narrows. `funnel`, such as `"B C D E; H I J K; A"`, measures that order in place of loshu's own.
    /// What would take long is left out.
    pub fn explain(&self, funnel: Option<&str>) -> Result<Explanation> {
        let puzzle = self.puzzle;
        let users_funnel = funnel.map(|stages| funnel::users(puzzle, stages)).transpose()?;
        let scope = self.scope(1);
        let is_infinite = matches!(scope, Ok(Scope::Infinite(_)));
        let possible = match scope {
            Ok(Scope::Finite(finite)) => possible(&self.about(&finite, self.monitor).engine(None))?,
            scope => Possible { seen: Vec::new(), is_solvable: scope.ok().map(|_| is_infinite), steps: None },
        };
        let disproof = match possible.is_solvable {
            Some(true) => None,
            Some(false) => puzzle.disproof(Difficulty::Expert),
            None => puzzle.disproof(Difficulty::Easy),
        };
        self.monitor.check()?;
        let (solvable, forced_sum) =
            (possible.is_solvable.or(disproof.as_ref().map(|_| false)), algebra::forced_sum(puzzle));
        let exactly = |var| if solvable == Some(false) { Some(Vec::new()) } else { possible.exactly(var).cloned() };
        let only_sum =
            forced_sum.as_ref().or(puzzle.stated_sum()).filter(|_| solvable == Some(true)).map(|sum| vec![sum.clone()]);
        Ok(Explanation {
            puzzle: puzzle.clone(),
            sum_argument: puzzle.sums().and_then(|_| puzzle.sum_argument(forced_sum.as_ref())),
            possible_sums: puzzle.sums().and_then(|_| exactly(puzzle.cells.len()).or(only_sum)),
            sets: puzzle.sums().and_then(|_| puzzle.sets_by_total()).unwrap_or_default(),
            search_steps: possible.steps,
            clash: (solvable == Some(false)).then(|| self.clash()).transpose()?,
            arrangements: puzzle.arrangements(),
            candidates: (0..puzzle.cells.len()).map(exactly).collect(),
            groups: if puzzle.cells.len() <= 256 { Symmetry::groups(puzzle, self.monitor)? } else { Vec::new() },
            is_users_funnel: users_funnel.is_some(),
            funnel: users_funnel.or_else(|| funnel::own(puzzle)),
            forced_sum,
            solvable,
            is_infinite,
            disproof,
        })
    }
}
