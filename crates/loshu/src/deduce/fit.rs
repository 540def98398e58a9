//! What one statement says about the cells that are still open in it.

use itertools::Itertools;

use super::board::{Board, Marks};
use super::deduction::{Conclusion, Deduction, Fillings, Insight, Reason};
use super::statement::{Statement, value_of};
use crate::algebra::lightest::total_range;
use crate::algebra::usable::lattice::Lattice;
use crate::bits::members;
use crate::model::Var;
use crate::number::Number;
use crate::puzzle::{Expression, Puzzle};

/// The most ways to fill a linear statement that are gone through one by one.
const MOST_FILLINGS: u64 = 20_000;
/// The same where each has to be tried out.
const MOST_TRIED: u64 = 2_500;
/// The most sets of values that a step lists.
const SHOWN: usize = 6;

fn deduction(statement: &Statement, insight: Insight, conclusion: Conclusion) -> Deduction {
    Deduction { reason: Reason::Fit(statement.clone(), insight), conclusion }
}

fn pool_lattice(puzzle: &Puzzle) -> Option<Lattice> {
    Some(Lattice { offset: puzzle.pool.lowest()?.clone(), step: puzzle.pool.step() })
}

/// The evenly spaced numbers among which every sum lies.
pub(crate) fn sum_lattice(puzzle: &Puzzle) -> Option<Lattice> {
    Some(pool_lattice(puzzle)?.total(puzzle.common_lines().next().filter(|_| puzzle.adds())?))
}

/// The value of `var` that makes `difference` zero, which is of the first degree in it, as `72 - 8*C` is.
fn root(difference: &Expression, entries: &mut [Option<Number>], var: Var) -> Option<Number> {
    let mut at = |value: Number| {
        entries[var] = Some(value);
        value_of(difference, entries)
    };
    let start = at(Number::ZERO)?;
    let slope = at(Number::ONE)? - &start;
    (!slope.is_zero()).then(|| -start / slope)
}

/// For a statement with at most one unknown.
pub(crate) fn arithmetic(board: &Board, statement: &Statement) -> Option<Deduction> {
    if board.unknowns(&statement.linear) > 1 {
        return None;
    }
    let (open, known) = board.split(&statement.linear);
    let [(var, weight)] = open[..] else {
        let is_false = statement.is_broken(&board.placed, &known);
        return is_false.then(|| deduction(statement, Insight::False, Conclusion::Impossible));
    };
    let value = match statement.first_degree_in(board.puzzle, var) {
        Some(difference) => root(difference, &mut board.placed.clone(), var),
        None => statement.is_equation().then(|| -known / weight),
    };
    let Some(value) = value else { return by_trial(board, statement) };
    let can_be_total = |sums: Lattice| sums.step.is_zero() || sums.contains(&value);
    let fits = board.admits(var, &value) && (var != board.sum() || sum_lattice(board.puzzle).is_none_or(can_be_total));
    let conclusion = if fits { Conclusion::place(var, value.clone()) } else { Conclusion::Impossible };
    Some(deduction(statement, Insight::Root(var, value), conclusion))
}

/// For one unknown that cannot be solved for. Only a single value that fits is as easy to see as a line's last cell.
fn by_trial(board: &Board, statement: &Statement) -> Option<Deduction> {
    if statement.is_linear() {
        return None;
    }
    let conclusion = narrowed(board, Supports::new(board, statement, 0, &mut 0)?.kept)?;
    conclusion.ruled_out().is_empty().then(|| deduction(statement, Insight::Trial, conclusion))
}

/// For two unknowns that a statement makes equal though they must differ.
pub(super) fn equality(board: &Board, statement: &Statement) -> Option<Deduction> {
    let (open, known) = board.split(&statement.linear);
    let [(a, plus), (b, minus)] = open[..] else { return None };
    let are_equal = statement.is_equation() && b != board.sum() && known.is_zero() && (plus + minus).is_zero();
    (are_equal && board.must_differ(a, b)).then(|| deduction(statement, Insight::Equal, Conclusion::Impossible))
}

/// What is concluded when each of `cells` can keep only some of its marks.
fn narrowed(board: &Board, cells: impl IntoIterator<Item = (Var, Marks)>) -> Option<Conclusion> {
    let (mut place, mut rule_out) = (Vec::new(), Vec::new());
    for (cell, kept) in cells {
        match kept.count_ones() {
            0 => return Some(Conclusion::Impossible),
            _ if kept == board.marks[cell] => {}
            1 => place.push((cell, board.values[kept.trailing_zeros() as usize].clone())),
            _ => rule_out.push((cell, board.marked(board.marks[cell] & !kept).cloned().collect())),
        }
    }
    (!place.is_empty() || !rule_out.is_empty()).then_some(Conclusion::Narrow { place, rule_out })
}

/// What all the ways to fill a statement have in common.
#[derive(PartialEq)]
pub(super) struct Supports {
    /// The values that each of its open cells takes in some way.
    kept: Vec<(Var, Marks)>,
    /// The values that a way must use.
    confined: Marks,
    /// The values that every way uses, leaving no copy for another cell.
    used_up: Marks,
    /// The first few sets of values, by rank.
    sets: Vec<Vec<usize>>,
}

/// Goes through the ways to fill a statement's cells from their marks.
struct Filler<'a> {
    board: &'a Board<'a>,
    statement: &'a Statement,
    open: Vec<(Var, &'a Number)>,
    /// For a statement that is not linear: its equation, if that gives the last open cell outright.
    solvable: Option<&'a Expression>,
    /// The rank of the value in each open cell so far. `entries` holds those values, among the placed ones.
    chosen: Vec<usize>,
    entries: Vec<Option<Number>>,
    found: Supports,
    work: u64,
}

impl Filler<'_> {
    /// `total` is what the statement's linear part comes to so far.
    fn fill(&mut self, total: Number) {
        let board = self.board;
        self.work += 1;
        let Some(&(cell, weight)) = self.open.get(self.chosen.len()) else { return self.finish(&total) };
        let mut marks = board.marks[cell];
        if self.chosen.len() + 1 == self.open.len() {
            if self.statement.is_equation() {
                marks &= board.marks_of([&(-&total / weight)]);
            } else if let Some(difference) = self.solvable {
                self.work += 2 * self.statement.linear.terms.len() as u64;
                marks &= root(difference, &mut self.entries, cell).map_or(marks, |value| board.marks_of([&value]));
            }
        }
        for rank in members(marks) {
            let mut holders = self.chosen.iter().positions(|&own| own == rank);
            if holders.clone().count() < board.supply[rank]
                && !holders.any(|place| board.share_a_group(cell, self.open[place].0))
            {
                self.chosen.push(rank);
                self.entries[cell] = Some(board.values[rank].clone());
                self.fill(&total + weight * &board.values[rank]);
                self.chosen.pop();
            }
        }
    }

    fn finish(&mut self, total: &Number) {
        let (chosen, found) = (&self.chosen, &mut self.found);
        if !self.statement.is_linear() {
            self.work += self.entries.len() as u64;
        }
        if !members(found.confined).all(|rank| chosen.contains(&rank)) || self.statement.is_broken(&self.entries, total)
        {
            return;
        }
        for ((_, kept), rank) in found.kept.iter_mut().zip(chosen) {
            *kept |= 1 << rank;
        }
        let is_last_copy = |&rank: &usize| chosen.iter().filter(|&&own| own == rank).count() == self.board.supply[rank];
        found.used_up = members(found.used_up).filter(is_last_copy).map(|rank| 1 << rank).sum();
        if found.sets.len() <= SHOWN {
            let set = chosen.iter().copied().sorted_unstable().collect_vec();
            found.sets.extend((!found.sets.contains(&set)).then_some(set));
        }
    }
}

/// The values that must still be used, and that only the cells of `statement` can take.
pub(super) fn confined(board: &Board, statement: &Statement) -> Marks {
    if !board.puzzle.uses_whole_pool() {
        return 0;
    }
    let (inside, outside): (Vec<_>, Vec<_>) =
        board.open_cells().partition(|&cell| statement.linear.cells().any(|own| own.index() == cell));
    board.marks_in(inside) & !board.marks_in(outside)
}

impl Supports {
    /// Goes through the ways that use all the `confined` values, unless there are too many. The effort is added to `work`.
    pub fn new(board: &Board, statement: &Statement, confined: Marks, work: &mut u64) -> Option<Self> {
        let (open, known) = board.split(&statement.linear);
        let last = open.last().filter(|last| board.has_marks() && last.0 != board.sum())?.0;
        let solvable = statement.first_degree_in(board.puzzle, last);
        let free = &open[..open.len() - usize::from(statement.is_equation() || solvable.is_some())];
        let ways = free.iter().fold(1u64, |ways, term| ways.saturating_mul(board.marks[term.0].count_ones().into()));
        if ways > if statement.is_linear() { MOST_FILLINGS } else { MOST_TRIED } {
            return None;
        }
        let kept = open.iter().map(|&(cell, _)| (cell, 0)).collect();
        let used_up = board.marks_in(open.iter().map(|term| term.0));
        let (found, entries) = (Self { kept, confined, used_up, sets: Vec::new() }, board.placed.clone());
        let mut filler = Filler { board, statement, open, solvable, chosen: Vec::new(), entries, found, work: 0 };
        filler.fill(known);
        *work += filler.work;
        Some(filler.found)
    }

    /// Rules out the values that take part in no way, and strikes those that the statement uses up from other cells.
    pub fn step(&self, board: &Board, statement: &Statement) -> Option<Deduction> {
        // Placing a value rubs it out elsewhere without a word.
        let placed = self.kept.iter().filter(|(cell, kept)| kept.is_power_of_two() && *kept != board.marks[*cell]);
        let used_up = placed.fold(self.used_up, |used_up, (_, kept)| used_up & !kept);
        let others = board.open_cells().filter(|cell| !self.kept.iter().any(|own| own.0 == *cell));
        let others = others.map(|cell| (cell, board.marks[cell] & !used_up)).filter(|other| other.1 != 0);
        let conclusion = narrowed(board, self.kept.iter().copied().chain(others))?;
        let sets = self.sets.iter().map(|set| set.iter().map(|&rank| board.values[rank].clone()).collect());
        let sets = (self.sets.len() <= SHOWN).then(|| sets.collect());
        let fillings = Fillings { sets, confined: board.marked(self.confined).cloned().collect() };
        Some(deduction(statement, Insight::Fillings(fillings), conclusion))
    }
}

/// All that the ways to fill a statement rule out. The effort is added to `work`.
pub(crate) fn fillings(board: &Board, statement: &Statement, work: &mut u64) -> Option<Deduction> {
    match Supports::new(board, statement, confined(board, statement), work) {
        Some(supports) => supports.step(board, statement),
        None => by_parity_or_bounds(board, statement, work),
    }
}

/// Why `open` terms cannot come to `wanted`, if parity or size shows it. `taken` is a rank that is used besides.
fn obstacle(board: &Board, open: &[(Var, &Number)], wanted: &Number, taken: Option<usize>) -> Option<Insight> {
    let mut totals = Lattice::point(Number::ZERO);
    for &(var, weight) in open {
        let own = if var == board.sum() {
            sum_lattice(board.puzzle)?
        } else if board.has_marks() {
            let step = board.candidates(var).tuple_windows().fold(Number::ZERO, |step, (a, b)| step.gcd(&(b - a)));
            Lattice { offset: board.candidates(var).next()?.clone(), step }
        } else {
            pool_lattice(board.puzzle)?
        };
        totals = Lattice { offset: totals.offset + own.offset * weight, step: totals.step.gcd(&(own.step * weight)) };
    }
    if !totals.step.is_zero() && !totals.contains(wanted) {
        return Some(Insight::Divisibility);
    }
    let marks = open.iter().try_fold(0, |all: Marks, &(var, _)| Some(all | board.marks.get(var)?))?;
    let copies = |rank: usize| board.supply[rank].saturating_sub(usize::from(taken == Some(rank))).min(open.len());
    let values = members(marks).flat_map(|rank| vec![board.values[rank].clone(); copies(rank)]).collect_vec();
    let weights = open.iter().map(|&(_, weight)| weight.clone()).collect_vec();
    let (least, most) = total_range(&weights, &values, false).filter(|_| values.len() >= open.len())?;
    (*wanted < least || *wanted > most).then_some(Insight::Bounds(least, most))
}

/// A contradiction that arithmetic, parity or size shows at once.
pub(crate) fn contradiction(board: &Board, statement: &Statement) -> Option<Deduction> {
    arithmetic(board, statement).filter(Deduction::is_contradiction).or_else(|| {
        let (open, known) = board.split(&statement.linear);
        let insight = obstacle(board, &open, &-known, None).filter(|_| statement.is_equation())?;
        Some(deduction(statement, insight, Conclusion::Impossible))
    })
}

/// For an equation too long to go through: the values of one cell that parity or size rules out.
pub(super) fn by_parity_or_bounds(board: &Board, statement: &Statement, work: &mut u64) -> Option<Deduction> {
    let (open, known) = board.split(&statement.linear);
    if !statement.is_equation() || !board.has_marks() || open.last()?.0 == board.sum() {
        return None;
    }
    // Cells alike in weight and marks fare alike.
    (0..open.len()).unique_by(|&place| (open[place].1, board.marks[open[place].0])).take(6).find_map(|place| {
        let mut others = open.clone();
        let (cell, weight) = others.remove(place);
        *work += 20 * (open.len() * board.values.len()) as u64;
        let (mut kept, mut insight) = (board.marks[cell], None);
        for rank in members(kept) {
            if let Some(own) = obstacle(board, &others, &(-&known - weight * &board.values[rank]), Some(rank)) {
                (kept, insight) = (kept & !(1 << rank), Some(own));
            }
        }
        Some(deduction(statement, insight?, narrowed(board, [(cell, kept)])?))
    })
}
