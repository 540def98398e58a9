//! The ladder of deductions. Each step is taken from the lowest rung that has one.

use std::sync::OnceLock;

use itertools::Itertools;

use super::board::{Board, Marks};
use super::combination;
use super::deduction::{Conclusion, Deduction, Difficulty, Insight, Reason};
use super::fit;
use super::statement::Statement;
use crate::algebra::Premise;
use crate::model::Var;
use crate::number::Number;
use crate::puzzle::{Linear, Puzzle};

/// The most unknowns in a sum of a few lines that a person would still go through.
const SHORT: usize = 3;
/// Past this many cells, lines are added up only all at once or around one cell.
const LARGEST: usize = 400;

/// With over twice as many values as cells, going through all that fit a line is no work for a pencil.
pub(crate) fn is_wide(values: &[Number], puzzle: &Puzzle) -> bool {
    values.len() > 2 * puzzle.cells.len()
}

/// What the rungs need of a figure, whatever is given in it.
pub(crate) struct Ladder {
    statements: Vec<Statement>,
    premises: Vec<(Premise, Linear)>,
    sums: OnceLock<Vec<Statement>>,
}

/// One climb, with its budget of work.
pub(crate) struct Climb<'a> {
    pub ladder: &'a Ladder,
    /// For each cell, values that some solution has. No deduction can rule those out, so none is sought.
    pub possible: &'a [Marks],
    pub work: u64,
    pub budget: u64,
    /// Whether it passes over the statements that too many sets of values fit to list them.
    pub lists_sets: bool,
}

impl Ladder {
    pub fn new(puzzle: &Puzzle) -> Self {
        let premises = if puzzle.cells.len() <= LARGEST { combination::premises(puzzle) } else { Vec::new() };
        Self { statements: Statement::all(puzzle), premises, sums: OnceLock::new() }
    }

    pub fn climb<'a>(&'a self, possible: &'a [Marks], budget: u64) -> Climb<'a> {
        Climb { ladder: self, possible, work: 0, budget, lists_sets: false }
    }

    fn sums(&self, puzzle: &Puzzle) -> &[Statement] {
        self.sums.get_or_init(|| combination::simple(puzzle, &self.premises))
    }

    /// The sums of lines that a person would try on `board`: those with few unknowns, and those of many lines.
    fn usable_sums(&self, board: &Board) -> Vec<&Statement> {
        let is_usable = |sum: &&Statement| sum.terms().len() > 3 || (1..=SHORT).contains(&board.unknowns(&sum.linear));
        self.sums(board.puzzle).iter().filter(is_usable).collect()
    }

    /// What the rungs up to `top` look at on `board`, simplest first.
    pub(super) fn statements_up_to(&self, board: &Board, top: Difficulty) -> Vec<&Statement> {
        let open = self.statements.iter().filter(|statement| board.unknowns(&statement.linear) > 0);
        open.chain(if top < Difficulty::Hard { Vec::new() } else { self.usable_sums(board) }).collect()
    }

    /// What the equations settle outright, simplest first: contradictions, single values, and equal cells.
    pub fn settled(&self, board: &Board) -> Vec<Deduction> {
        let sums = combination::decisive(board, &self.premises).unwrap_or_default();
        sums.iter().filter_map(|sum| fit::arithmetic(board, sum).or_else(|| fit::equality(board, sum))).collect()
    }

    /// A contradiction in a single step, if there is one. The ways to find one come in the order of their ease.
    pub fn refutation(&self, board: &Board) -> Option<Deduction> {
        if let Some(cell) = board.unsupplied {
            return Some(Deduction { reason: Reason::ValuesLeft(cell), conclusion: Conclusion::Impossible });
        }
        let by_arithmetic = |sum: &Statement| fit::arithmetic(board, sum).filter(Deduction::is_contradiction);
        let by_elimination = || {
            let contradictions = self.settled(board).into_iter().filter(Deduction::is_contradiction);
            contradictions.min_by_key(|step| !matches!(step.reason, Reason::Fit(_, Insight::Equal)))
        };
        let sums = || self.sums(board.puzzle).iter();
        let by_one_line = self.statements.iter().find_map(|statement| fit::contradiction(board, statement));
        by_one_line
            .or_else(|| combination::of_all_lines(board.puzzle).iter().find_map(by_arithmetic))
            .or_else(|| sums().find_map(|sum| fit::equality(board, sum).or_else(|| by_arithmetic(sum))))
            .or_else(by_elimination)
            .or_else(|| sums().rev().find_map(|sum| fit::contradiction(board, sum)))
    }
}

/// The step for a cell that has one value left, or none.
pub(super) fn only_value(board: &Board, cell: Var) -> Option<Deduction> {
    let value = board.candidates(cell).at_most_one().ok()?;
    let conclusion = value.map_or(Conclusion::Impossible, |value| Conclusion::place(cell, value.clone()));
    Some(Deduction { reason: Reason::ValuesLeft(cell), conclusion })
}

/// The step for a value that must still be used and has one place left, or none.
pub(super) fn only_place(board: &Board, rank: usize) -> Option<Deduction> {
    let place = board.open_cells().filter(|&cell| board.marks[cell] >> rank & 1 == 1).at_most_one().ok()?;
    let value = board.values[rank].clone();
    let conclusion = place.map_or(Conclusion::Impossible, |cell| Conclusion::place(cell, value.clone()));
    Some(Deduction { reason: Reason::PlacesLeft(value), conclusion })
}

/// The same for the lowest value that has such a step.
pub(super) fn first_only_place(board: &Board) -> Option<Deduction> {
    if !board.puzzle.uses_whole_pool() {
        return None;
    }
    (0..board.values.len()).filter(|&rank| board.supply[rank] > 0).find_map(|rank| only_place(board, rank))
}

impl Climb<'_> {
    pub fn is_spent(&self) -> bool {
        self.work > self.budget
    }

    /// Takes steps on the rungs up to `top`, until the board is full, contradicts itself, or yields nothing.
    pub fn steps(&mut self, mut board: Board, top: Difficulty) -> impl Iterator<Item = Deduction> {
        let steps = std::iter::from_fn(move || self.next(&board, top).inspect(|step| board.apply(&step.conclusion)));
        steps.take_while_inclusive(|step| !step.is_contradiction())
    }

    fn next(&mut self, board: &Board, top: Difficulty) -> Option<Deduction> {
        if self.is_spent() {
            return None;
        }
        self.work += self.ladder.statements.iter().map(|own| own.linear.terms.len() as u64).sum::<u64>() / 4;
        // A full board can still break a line, which the lowest rung sees.
        let top = if board.is_full() { Difficulty::Easy } else { top };
        let rungs = [Self::easy, Self::medium, Self::hard, Self::expert];
        rungs.iter().take(top as usize + 1).find_map(|rung| rung(self, board))
    }

    fn easy(&mut self, board: &Board) -> Option<Deduction> {
        let by_line = self.ladder.statements.iter().find_map(|statement| fit::arithmetic(board, statement));
        by_line.or_else(|| board.open_cells().filter(|_| board.has_marks()).find_map(|cell| only_value(board, cell)))
    }

    /// The marks of a cell that a deduction might rule out.
    fn doubtful(&self, board: &Board, cell: Var) -> Marks {
        if board.is_open(cell) { board.marks[cell] & !self.possible.get(cell).unwrap_or(&0) } else { 0 }
    }

    /// The first of `statements`, shortest first, that rules something out.
    fn fit<'s>(&mut self, board: &Board, statements: impl IntoIterator<Item = &'s Statement>) -> Option<Deduction> {
        let has_doubt = |own: &&Statement| own.linear.cells().any(|cell| self.doubtful(board, cell.index()) != 0);
        let mut doubtful =
            statements.into_iter().filter(has_doubt).sorted_by_cached_key(|own| board.unknowns(&own.linear));
        doubtful.find_map(|own| {
            let step = if self.is_spent() { None } else { fit::fillings(board, own, &mut self.work) };
            step.filter(|step| !self.lists_sets || step.lists_its_sets())
        })
    }

    fn medium(&mut self, board: &Board) -> Option<Deduction> {
        first_only_place(board).or_else(|| self.fit(board, &self.ladder.statements))
    }

    fn hard(&mut self, board: &Board) -> Option<Deduction> {
        self.work += (self.ladder.sums(board.puzzle).len() + 20 * self.ladder.premises.len() * board.sum()) as u64;
        let sums = self.ladder.usable_sums(board);
        let by_few = sums.iter().find_map(|statement| fit::arithmetic(board, statement));
        by_few.or_else(|| self.ladder.settled(board).into_iter().next()).or_else(|| self.fit(board, sums))
    }

    fn expert(&mut self, board: &Board) -> Option<Deduction> {
        let cells = board.open_cells().sorted_by_key(|&cell| board.marks[cell].count_ones());
        let guesses = cells.flat_map(|cell| board.marked(self.doubtful(board, cell)).map(move |value| (cell, value)));
        let guesses = guesses.collect_vec();
        for top in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            for &(cell, value) in &guesses {
                let mut climb = Climb { possible: &[], ..*self };
                let steps = climb.steps(board.with(cell, value), top).take(4 * board.sum()).collect_vec();
                self.work = climb.work;
                if steps.last().is_some_and(Deduction::is_contradiction) {
                    let reason = Reason::Suppose(cell, value.clone(), steps);
                    return Some(Deduction { reason, conclusion: Conclusion::rule_out(cell, value.clone()) });
                }
            }
        }
        None
    }
}
