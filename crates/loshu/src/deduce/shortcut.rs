//! The shortest way to the next number.
//!
//! The ladder strikes out whatever it can until a number falls out, which is right for grading and tedious to follow.
//! Here its steps are trimmed, and a breadth-first search over the same rungs looks for a number that takes fewer.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use itertools::Itertools;

use super::board::{Board, Marks};
use super::checker;
use super::deduction::{Conclusion, Deduction, Difficulty, Fillings, Insight, Reason, grade};
use super::fit::{self, Supports};
use super::ladder::{self, Ladder};
use super::statement::Statement;
use super::trim::Trimmer;
use crate::algebra::Premise;

/// The work of the search for one number: a few hundredths of a second.
const BUDGET: u64 = 300_000;
/// How many steps are tried at each depth. The more statements there are, the fewer chains go on.
const STEPS_A_DEPTH: usize = 2_000;
/// The work of making a step from ways that have been gone through before.
const LOOKUP_WORK: u64 = 25;
/// Of the chains of the least length, this many are trimmed and compared.
const FINALISTS: usize = 4;
/// Following one more line is about as hard as reading this many sets of values.
const SETS_A_LINE: usize = 8;

/// A checked chain from `board` to a placed number, on no higher rung than `walked`, which is the ladder's own way to
/// one. The effort is added to `work`.
pub(crate) fn shortest(board: &Board, ladder: &Ladder, walked: Vec<Deduction>, work: &mut u64) -> Vec<Deduction> {
    let top = grade(&walked);
    if top == Difficulty::Easy {
        return walked;
    }
    let mut trimmer = Trimmer::default();
    let mut chains = to_each_number(board, &walked, &mut trimmer);
    // The ladder supposes only where no chain on the lower rungs leads anywhere.
    if top < Difficulty::Expert {
        let longest = chains.iter().map(Vec::len).min().unwrap_or(walked.len());
        let mut search =
            BreadthFirst { statements: ladder.statements_up_to(board, top), supports: HashMap::new(), work: 0 };
        for chain in search.chains(board.clone(), longest) {
            chains.extend(to_each_number(board, &chain, &mut trimmer));
        }
        *work += search.work;
    }
    *work += trimmer.work;
    chains.sort_by_cached_key(|chain| (chain.len(), chain.iter().map(burden).sum::<usize>()));
    chains.into_iter().find(|chain| checker::follows(board, chain)).unwrap_or(walked)
}

/// For each number that the last of `steps` places, the steps that it needs.
fn to_each_number(board: &Board, steps: &[Deduction], trimmer: &mut Trimmer) -> Vec<Vec<Deduction>> {
    let Some((last, earlier)) = steps.split_last() else { return Vec::new() };
    let mut chains = Vec::new();
    for (var, value) in last.conclusion.placed() {
        let aim = Deduction { reason: last.reason.clone(), conclusion: Conclusion::place(*var, value.clone()) };
        let chain = trimmer.trimmed(board, &[earlier, &[aim]].concat());
        chains.push(trimmer.in_full(board, &chain).unwrap_or(chain));
    }
    chains
}

/// About how much a step asks of its reader: few lines, small multipliers and few sets of values ask least.
fn burden(step: &Deduction) -> usize {
    match &step.reason {
        Reason::Fit(statement, insight) => {
            let lines = statement.terms().iter().filter(|term| term.0 != Premise::WholePool);
            let lines: f64 = lines.map(|(_, times)| times.abs().to_f64()).sum();
            let sets = match insight {
                Insight::False | Insight::Root(..) | Insight::Trial | Insight::Equal => 0,
                Insight::Fillings(Fillings { sets: Some(sets), confined }) if confined.is_empty() => sets.len(),
                Insight::Fillings(_) | Insight::Divisibility | Insight::Bounds(..) => SETS_A_LINE,
            };
            usize::from(lines as u16).max(1) * SETS_A_LINE + sets
        }
        Reason::Suppose(.., steps) => steps.iter().map(burden).sum(),
        Reason::ValuesLeft(_) | Reason::PlacesLeft(_) => SETS_A_LINE,
    }
}

/// Nothing is placed on the way to a number, so the boards of this search differ only in their marks.
struct BreadthFirst<'a> {
    statements: Vec<&'a Statement>,
    /// The ways to fill a statement when its cells have these marks and must hold these values.
    supports: HashMap<(usize, Vec<Marks>, Marks), Option<Supports>>,
    work: u64,
}

impl BreadthFirst<'_> {
    /// The easiest of the shortest chains of up to `longest` steps that it finds.
    fn chains(&mut self, mut board: Board, longest: usize) -> Vec<Vec<Deduction>> {
        let width = (STEPS_A_DEPTH / self.statements.len().max(1)).max(1);
        // Chains that only strike values out, each with the marks that it leaves.
        let mut frontier = vec![(Vec::new(), board.marks.clone())];
        let (mut seen, mut arrived) = (HashSet::new(), Vec::new());
        for _ in 0..longest {
            for (chain, marks) in std::mem::take(&mut frontier) {
                board.marks.clone_from(&marks);
                for step in self.steps(&board).into_iter().map(Rc::new) {
                    let chain = [&chain[..], std::slice::from_ref(&step)].concat();
                    if step.places() {
                        arrived.push(chain);
                        continue;
                    }
                    board.marks.clone_from(&marks);
                    board.apply(&step.conclusion);
                    frontier.extend(seen.insert(board.marks.clone()).then(|| (chain, board.marks.clone())));
                }
            }
            if !arrived.is_empty() {
                break;
            }
            frontier.sort_by_cached_key(|(_, marks)| marks.iter().map(|marks| marks.count_ones()).sum::<u32>());
            frontier.truncate(width);
        }
        arrived.sort_by_cached_key(|chain| chain.iter().map(|step| burden(step)).sum::<usize>());
        arrived.into_iter().take(FINALISTS).map(|chain| chain.into_iter().map(Rc::unwrap_or_clone).collect()).collect()
    }

    /// Every step that can be taken on `board`, while the budget lasts.
    fn steps(&mut self, board: &Board) -> Vec<Deduction> {
        let mut steps = Vec::new();
        for (index, statement) in self.statements.iter().enumerate() {
            if self.work > BUDGET {
                return steps;
            }
            self.work += LOOKUP_WORK + board.sum() as u64;
            steps.extend(fit::arithmetic(board, statement).or_else(|| {
                let marks = statement.linear.cells().map(|cell| board.marks[cell.index()]).collect_vec();
                let confined = fit::confined(board, statement);
                let supports = self.supports.entry((index, marks, confined));
                let supports = supports.or_insert_with(|| Supports::new(board, statement, confined, &mut self.work));
                supports.as_ref()?.step(board, statement)
            }));
        }
        steps.extend(ladder::first_only_place(board));
        steps
    }
}
