//! A short argument that a puzzle has no solution.

use itertools::Itertools;

use super::argument_checker::{self, Working};
use super::board::{Board, listed};
use super::by_cases::tree::CaseProof;
use super::checker;
use super::deduction::{Deduction, Difficulty, Reason};
use super::ladder::Ladder;
use super::trim::Trimmer;
use crate::algebra::{forced_sum, usable};
use crate::monitor::Unwatched;
use crate::puzzle::Puzzle;

/// The most steps that still make an argument for a person.
const LONGEST: usize = 30;
/// Some hundredths of a second.
const BUDGET: u64 = 600_000;
/// Up to this length the ladder's steps, which name cells and values, are easier than an argument about the pool.
const EASY_LENGTH: usize = 20;
/// A disproof of up to this many steps can be told in passing, and needs no better.
pub(crate) const FEW_STEPS: usize = 4;
/// On a larger figure, looking for a few steps takes longer than the search did.
const MOST_CELLS_FOR_STEPS: usize = 15;

/// Each has been verified by its checker.
#[derive(Clone, Debug)]
pub(crate) enum Disproof {
    /// They end in a contradiction.
    Deductions(Vec<Deduction>),
    AboutThePool(Vec<Working>),
    ByCases(CaseProof),
}

impl Disproof {
    /// The number of steps, with those inside suppositions.
    pub fn steps(&self) -> usize {
        match self {
            Self::Deductions(steps) => weighed(steps, &|_| 1),
            Self::AboutThePool(_) => 1,
            Self::ByCases(proof) => proof.steps(),
        }
    }
}

/// The total `weight` of the steps, with those inside suppositions.
fn weighed(steps: &[Deduction], weight: &dyn Fn(&Reason) -> usize) -> usize {
    let within = |reason: &Reason| if let Reason::Suppose(.., steps) = reason { weighed(steps, weight) } else { 0 };
    steps.iter().map(|step| weight(&step.reason) + within(&step.reason)).sum()
}

/// About how much there is to read. "Add up all the lines" is short, however many they are.
fn length(steps: &[Deduction]) -> usize {
    weighed(steps, &|reason| match reason {
        Reason::Fit(own, _) if !own.terms().iter().rev().skip(1).map(|term| &term.1).all_equal() => {
            3 * own.terms().len()
        }
        _ => 5,
    })
}

/// A disproof by the pool or on the rungs up to `top`, if one is short enough.
pub(crate) fn disproof(puzzle: &Puzzle, top: Difficulty) -> Option<Disproof> {
    let Some(argued) = about_the_pool(puzzle) else { return by_ladder(puzzle, top).map(Disproof::Deductions) };
    let easier = by_ladder(puzzle, top.min(Difficulty::Medium)).filter(|steps| length(steps) <= EASY_LENGTH);
    Some(easier.map_or(argued, Disproof::Deductions))
}

/// One that is quick to find and to tell. A longer one is left to `explain`.
pub(crate) fn short_disproof(puzzle: &Puzzle) -> Option<Disproof> {
    let is_small = puzzle.cells.len() <= MOST_CELLS_FOR_STEPS;
    let found = if is_small { disproof(puzzle, Difficulty::Medium) } else { about_the_pool(puzzle) };
    found.filter(|found| found.steps() <= FEW_STEPS)
}

fn about_the_pool(puzzle: &Puzzle) -> Option<Disproof> {
    let forced = forced_sum(puzzle, &Unwatched).ok().flatten();
    let argument = usable::argument(puzzle, forced.as_ref(), &Unwatched).ok()??;
    argument_checker::checked(puzzle, &argument).map(Disproof::AboutThePool)
}

fn by_ladder(puzzle: &Puzzle, top: Difficulty) -> Option<Vec<Deduction>> {
    let (values, ladder) = (listed(puzzle), Ladder::new(puzzle));
    let board = Board::new(puzzle, &values);
    let walked = ladder.climb(&[], BUDGET).steps(board.clone(), top).take(LONGEST).collect_vec();
    let walked =
        walked.last().is_some_and(Deduction::is_contradiction).then(|| Trimmer::default().trimmed(&board, &walked));
    let proofs = ladder.refutation(&board).map(|step| vec![step]).into_iter().chain(walked);
    proofs.sorted_by_key(|steps| length(steps)).find(|steps| checker::follows(&board, steps))
}
