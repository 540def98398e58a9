//! Gathers what can be said about a puzzle: its sums, candidates, symmetries and funnel, or why it has no solution.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::clash::{Clash, clash};
use super::funnel::{self, FunnelStage};
use super::possible::possible;
use crate::algebra::lightest::sum_bounds;
use crate::analysis::{Analysis, UsablePool};
use crate::deduce::board::{Board, listed};
use crate::deduce::by_cases::proof_by_cases;
use crate::deduce::deduction::{Conclusion, Deduction, Difficulty, Insight, Reason};
use crate::deduce::disproof::{Disproof, FEW_STEPS, disproof};
use crate::deduce::ladder::Ladder;
use crate::deduce::statement::Statement;
use crate::deduce::{checker, combination, fit};
use crate::error::Result;
use crate::monitor::Stage;
use crate::number::Number;
use crate::puzzle::{Goal, Puzzle, Values};
use crate::search::Search;
use crate::symmetry::{Chain, Symmetry};

const MOST_SUMS: usize = 400;
/// Nobody reads a permutation of more cells than this.
const MOST_PERMUTED: usize = 256;

/// The argument about the sum.
#[derive(Clone, Debug)]
pub(crate) enum SumArgument {
    /// A step on the board without its stated sum.
    Forced(Deduction),
    /// Adding up all the lines gives at least and at most these `totals`, which leave the `sums` from one to the other.
    Bounded { all_lines: Statement, totals: [Number; 2], sums: [Number; 2] },
}

/// A total that the first line can have.
#[derive(Clone, Debug)]
pub(crate) struct SumRow {
    pub sum: Number,
    /// How many sets of values make it.
    pub sets: u128,
    /// Whether there is a solution with this sum, in place of any that is stated.
    pub is_solvable: Option<bool>,
}

/// What can be said about a puzzle. It prints itself through [`Answer`](crate::Answer).
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) forced_sum: Option<Number>,
    pub(crate) sum_argument: Option<SumArgument>,
    pub(crate) possible_sums: Option<Vec<Number>>,
    /// Sums that have solutions, but that the puzzle rules out by stating others.
    pub(crate) other_sums: Vec<Number>,
    pub(crate) sum_rows: Vec<SumRow>,
    pub(crate) solvable: Option<bool>,
    pub(crate) is_infinite: bool,
    pub(crate) disproof: Option<Disproof>,
    pub(crate) search_steps: Option<i64>,
    pub(crate) clash: Option<Clash>,
    pub(crate) arrangements: Option<Number>,
    pub(crate) candidates: Vec<Option<Vec<Number>>>,
    pub(crate) groups: Vec<(Symmetry, Chain)>,
    pub(crate) funnel: Option<Vec<FunnelStage>>,
    pub(crate) is_users_funnel: bool,
}

impl Explanation {
    /// Whether there is a solution, unless that would take long to find out.
    pub fn is_solvable(&self) -> Option<bool> {
        self.solvable
    }
}

pub(crate) fn without_sum(puzzle: &Puzzle) -> Puzzle {
    Puzzle { goal: Goal::Equal(Values::any()), ..puzzle.clone() }
}

fn forcing(puzzle: &Puzzle, forced: &Number) -> Option<SumArgument> {
    let (free, values) = (without_sum(puzzle), listed(puzzle));
    let board = Board::new(&free, &values);
    let is_about_sum =
        |step: &Deduction| matches!(step.reason, Reason::Fit(_, Insight::Root(var, _)) if var == board.sum());
    let simple = Statement::all(&free).into_iter().chain(combination::of_all_lines(&free));
    let simple = simple.filter_map(|statement| fit::arithmetic(&board, &statement)).find(is_about_sum);
    let step = simple.or_else(|| Ladder::new(&free).settled(&board).into_iter().find(is_about_sum))?;
    let step = Deduction { conclusion: Conclusion::place(board.sum(), forced.clone()), ..step };
    checker::follows(&board, std::slice::from_ref(&step)).then_some(SumArgument::Forced(step))
}

fn bounding(puzzle: &Puzzle) -> Option<SumArgument> {
    let ((least, most), lines) = (sum_bounds(puzzle)?, Number::whole(puzzle.common_lines().count()));
    let totals = [&least * &lines, &most * &lines];
    let sums = match fit::sum_lattice(puzzle).filter(|sums| !sums.step.is_zero()) {
        Some(sums) => [sums.rounded_down(&least, true) + &sums.step, sums.rounded_down(&most, false)],
        None => [least, most],
    };
    Some(SumArgument::Bounded { all_lines: combination::of_all_lines(puzzle).into_iter().next()?, totals, sums })
}

/// For each total, the number of sets of different values that could fill the first line.
fn sets_by_total(puzzle: &Puzzle) -> Option<BTreeMap<Number, u128>> {
    let line = puzzle.common_lines().next().filter(|line| {
        line.terms.iter().all(|term| term.1 == Number::ONE) && puzzle.adds() && puzzle.values_differ()
    })?;
    let mut sets = vec![BTreeMap::new(); line.terms.len() + 1];
    sets[0].insert(Number::ZERO, 1u128);
    for value in puzzle.pool.list(64)? {
        for size in (1..sets.len()).rev() {
            for (total, ways) in sets[size - 1].clone() {
                *sets[size].entry(total + &value).or_default() += ways;
            }
            if sets[size].len() > MOST_SUMS {
                return None;
            }
        }
    }
    sets.pop()
}

/// The table of sums, and those with solutions that the puzzle rules out. `own` are those that it allows.
fn sum_table(search: &Search, own: Option<&Vec<Number>>) -> Result<(Vec<SumRow>, Vec<Number>)> {
    let puzzle = search.puzzle();
    let Some((stated, sets)) = puzzle.sums().zip(sets_by_total(puzzle)) else { return Ok(Default::default()) };
    let is_forced = search.analysis.forced_sum(search.monitor)?.is_some_and(|forced| stated.contains(forced));
    let (mut others, are_all) = if stated.any || is_forced || sets.is_empty() {
        (Vec::new(), true)
    } else {
        let free = possible(&search.about(without_sum(puzzle), search.monitor))?;
        free.seen.get(puzzle.cells.len()).cloned().unwrap_or((Vec::new(), free.is_solvable == Some(false)))
    };
    others.retain(|sum| !stated.contains(sum));
    let row = |(sum, sets)| {
        let as_other = (others.contains(&sum) || are_all).then(|| others.contains(&sum));
        let is_solvable = if stated.contains(&sum) { own.map(|own| own.contains(&sum)) } else { as_other };
        SumRow { sum, sets, is_solvable }
    };
    Ok((sets.into_iter().map(row).collect(), others))
}

/// The ways to fill the cells that are not given, heeding only the pool.
fn arrangements(puzzle: &Puzzle) -> Option<Number> {
    let open = puzzle.cell_ids().filter(|&cell| puzzle.given_value(cell).is_none()).count();
    if puzzle.cells.len() > 1_000 || puzzle.repeats || puzzle.values_differ() {
        let size = puzzle.pool.as_choices().size().filter(|_| puzzle.cells.len() <= 1_000)?;
        let used = |placed: usize| Number::whole(if puzzle.repeats { 0 } else { placed });
        return Some((puzzle.cells.len() - open..puzzle.cells.len()).map(|placed| &size - used(placed)).product());
    }
    // Value by value: the ways to fill each number of cells, with up to its spare copies among them.
    let mut ways = vec![Number::ONE];
    for (copies, value) in puzzle.pool.list(256)?.into_iter().dedup_with_count() {
        let spare =
            copies.saturating_sub(puzzle.cell_ids().filter(|&cell| puzzle.given_value(cell) == Some(&value)).count());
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

/// The group of each symmetry that means something for the puzzle.
fn groups(search: &Search) -> Result<Vec<(Symmetry, Chain)>> {
    let is_small = search.puzzle().cells.len() <= MOST_PERMUTED;
    let meaningful =
        Symmetry::OF_FIGURES.iter().filter(|symmetry| is_small && symmetry.require_for(search.puzzle()).is_ok());
    meaningful.map(|&symmetry| Ok((symmetry, search.analysis.group(symmetry, search.monitor)?.clone()))).collect()
}

/// For a puzzle without a solution: deductions, or a proof by cases where that is shorter.
fn shortest_disproof(search: &Search) -> Result<Option<Disproof>> {
    let (puzzle, monitor) = (search.puzzle(), search.monitor);
    let direct = disproof(puzzle, Difficulty::Expert);
    if direct.as_ref().is_some_and(|direct| direct.steps() <= FEW_STEPS) || puzzle.cells.len() > MOST_PERMUTED {
        return Ok(direct);
    }
    let group = search.analysis.group(Symmetry::Structure, monitor)?;
    let by_cases = proof_by_cases(puzzle, search.analysis.forced_sum(monitor)?, group, monitor);
    Ok(direct.into_iter().chain(by_cases.map(Disproof::ByCases)).min_by_key(Disproof::steps))
}

impl Search<'_> {
    /// Which sums can work and why, or why there is no solution; the values of each cell; the symmetries; and how
    /// the search narrows. `funnel`, such as `"B C D E; H I J K; A"`, measures that order in place of loshu's own.
    /// What would take long is left out.
    pub fn explain(&self, funnel: Option<&str>) -> Result<Explanation> {
        let puzzle = self.puzzle();
        puzzle.require_totals()?;
        let users_funnel = funnel.map(|stages| funnel::users(&self.analysis, stages, self.monitor)).transpose()?;
        let is_refuted = *self.analysis.usable_pool(self.monitor)? == UsablePool::None;
        let possible = possible(self)?;
        self.monitor.check()?;
        self.monitor.stage(Stage::Reasoning);
        let disproof = match possible.is_solvable {
            Some(true) => None,
            Some(false) => shortest_disproof(self)?,
            None => disproof(puzzle, Difficulty::Easy),
        };
        self.monitor.check()?;
        let solvable = if disproof.is_some() { Some(false) } else { possible.is_solvable };
        let forced_sum = self.analysis.forced_sum(self.monitor)?;
        let exactly = |var| if solvable == Some(false) { Some(Vec::new()) } else { possible.exactly(var).cloned() };
        let only_sum =
            forced_sum.or(puzzle.stated_sum()).filter(|_| solvable == Some(true)).map(|sum| vec![sum.clone()]);
        let possible_sums = puzzle.sums().and_then(|_| exactly(puzzle.cells.len()).or(only_sum));
        let (sum_rows, other_sums) = sum_table(self, possible_sums.as_ref())?;
        let own_funnel = || funnel::own(self.analysis.model(self.monitor).ok()?, puzzle);
        Ok(Explanation {
            analysis: self.analysis.clone(),
            forced_sum: forced_sum.cloned(),
            sum_argument: forced_sum.map_or_else(|| bounding(puzzle), |sum| forcing(puzzle, sum)),
            possible_sums,
            other_sums,
            sum_rows,
            solvable,
            is_infinite: possible.is_infinite,
            disproof,
            search_steps: possible.steps,
            clash: (solvable == Some(false)).then(|| clash(self)).transpose()?,
            arrangements: arrangements(puzzle),
            candidates: (0..puzzle.cells.len()).map(exactly).collect(),
            groups: groups(self)?,
            is_users_funnel: users_funnel.is_some(),
            funnel: if is_refuted { users_funnel } else { users_funnel.or_else(own_funnel) },
        })
    }
}
