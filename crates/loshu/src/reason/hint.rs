//! The way to the next number, or the whole walk-through and its grade.
//!
//! The ladder's own walk decides the grade and how far deduction goes, just as it does for `generate`. What is shown is
//! that walk told again, by the shortest chain to each number.

use std::sync::Arc;

use itertools::Itertools;

use super::clash::{Clash, clash};
use super::possible::possible;
use crate::analysis::Analysis;
use crate::deduce::board::{Board, listed};
use crate::deduce::deduction::{Deduction, Difficulty, grade};
use crate::deduce::ladder::{Climb, Ladder, is_wide};
use crate::deduce::trim::Trimmer;
use crate::deduce::{checker, shortcut};
use crate::error::{Error, Result};
use crate::monitor::{Monitor, Stage};
use crate::puzzle::{Puzzle, verify};
use crate::search::Search;

/// The work of one walk-through: under a second.
pub(crate) const BUDGET: u64 = 12_000_000;
/// The work of looking for a plainer way to one number.
const PLAIN_BUDGET: u64 = BUDGET / 20;

/// How far the hints go.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    NextStep,
    NextCell,
    End,
}

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Solved(Difficulty),
    /// Only the next number was asked for.
    More,
    /// There are several solutions, and the ladder has no more to say.
    Choice,
    Stuck,
    /// The budget ran out.
    Long,
    Wrong(Clash),
}

/// Steps towards a solution. It prints itself through [`Answer`](crate::Answer).
#[derive(Clone, Debug)]
pub struct Hints {
    pub(crate) analysis: Arc<Analysis>,
    /// The puzzle that the steps are about, which states its sum if that is forced.
    pub(crate) puzzle: Puzzle,
    pub(crate) steps: Vec<Deduction>,
    pub(crate) ending: Ending,
}

impl Hints {
    /// The grade of the puzzle, if the steps solve it.
    pub fn difficulty(&self) -> Option<Difficulty> {
        if let Ending::Solved(grade) = self.ending { Some(grade) } else { None }
    }

    /// Whether the entries are known to lead to no solution.
    pub fn is_wrong(&self) -> bool {
        matches!(self.ending, Ending::Wrong(_))
    }
}

impl Search<'_> {
    /// The shortest chain of deductions that fills a cell, by the easiest techniques that can. If none does, the next
    /// deduction.
    pub fn hint(&self) -> Result<Hints> {
        hints(self, Reach::NextCell)
    }

    /// A chain to each number in turn, as far as the techniques reach.
    ///
    /// ```
    /// let puzzle = loshu::PuzzleBuilder::builtin("hexagram")?.sum(26).givens("A=8,B=1,C=2,D=11,H=7")?.build()?;
    /// assert_eq!(puzzle.search().walk_through()?.difficulty(), Some(loshu::Difficulty::Medium));
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn walk_through(&self) -> Result<Hints> {
        hints(self, Reach::End)
    }
}

/// The puzzle as its solver knows it. The heading tells a forced sum, so that is as good as stated.
fn as_told(search: &Search) -> Result<Puzzle> {
    let puzzle = search.puzzle().clone();
    Ok(match search.analysis.forced_sum(search.monitor)? {
        Some(sum) if puzzle.sums().is_some_and(|sums| sums.contains(sum)) => puzzle.with_sum(sum),
        _ => puzzle,
    })
}

fn hints(search: &Search, mut reach: Reach) -> Result<Hints> {
    search.puzzle().require_totals()?;
    let (puzzle, values, possible) = (as_told(search)?, listed(search.puzzle()), possible(search)?);
    search.monitor.stage(Stage::Reasoning);
    let (start, ladder) = (Board::new(&puzzle, &values), Ladder::new(&puzzle));
    let marks = possible.seen.iter().take(start.sum()).map(|(seen, _)| start.marks_of(seen)).collect_vec();
    let can_vary = |cell: usize| marks.get(cell).is_some_and(|marks| marks.count_ones() > 1);
    if reach == Reach::NextCell && start.open_cells().all(can_vary) {
        reach = Reach::NextStep;
    }
    let is_far_enough = |step: &Deduction| match reach {
        Reach::NextStep => true,
        Reach::NextCell => step.conclusion.placed().iter().any(|(var, _)| *var != start.sum()),
        Reach::End => false,
    };
    let (mut climb, mut is_wrong) = (ladder.climb(&marks, BUDGET), possible.is_solvable == Some(false));
    let mut walked = if is_wrong { Vec::new() } else { walk_until(&mut climb, &start, search.monitor, is_far_enough)? };
    if walked.last().is_some_and(Deduction::is_contradiction) {
        (walked, is_wrong) = (Vec::new(), true);
    }
    if reach == Reach::NextCell && !walked.last().is_some_and(is_far_enough) {
        walked.truncate(1);
    }
    let (grade, is_spent) = (grade(&walked), climb.is_spent());
    let steps = retold(climb, &start, search.monitor, &walked, reach)?.unwrap_or_else(|| each_trimmed(&start, &walked));
    if !checker::follows(&start, &steps) {
        let fault = Error::new("a deduction failed its check, which is a fault in loshu");
        return Err(fault.with_help("please report this puzzle"));
    }
    let ending = match after(&start, &steps).placed[..start.sum()].iter().cloned().collect::<Option<Vec<_>>>() {
        Some(values) if verify::accepts(&puzzle, &values) => Ending::Solved(grade),
        filled if is_wrong || filled.is_some() => Ending::Wrong(clash(search)?),
        _ if reach != Reach::End && !steps.is_empty() => Ending::More,
        _ if is_spent => Ending::Long,
        _ if possible.is_infinite || possible.seen.iter().any(|(seen, _)| seen.len() > 1) => Ending::Choice,
        _ => Ending::Stuck,
    };
    Ok(Hints { analysis: search.analysis.clone(), puzzle, steps, ending })
}

fn after<'a>(start: &Board<'a>, steps: &[Deduction]) -> Board<'a> {
    start.after(steps.iter().map(|step| &step.conclusion))
}

/// The same conclusions, each for the least reason that gives it.
fn each_trimmed(start: &Board, steps: &[Deduction]) -> Vec<Deduction> {
    let mut trimmer = Trimmer::default();
    start.before_each(steps).flat_map(|(board, step)| trimmer.trimmed(&board, std::slice::from_ref(step))).collect()
}

/// The ladder's steps from `start`, up to a contradiction or the first that `is_last`.
fn walk_until(
    climb: &mut Climb,
    start: &Board,
    monitor: &dyn Monitor,
    is_last: impl Fn(&Deduction) -> bool,
) -> Result<Vec<Deduction>> {
    let steps = climb.steps(start.clone(), Difficulty::Expert).take_while_inclusive(|step| !is_last(step));
    steps.map(|step| monitor.check().map(|()| step)).collect()
}

/// In a wide pool, the ladder's steps to a number on the rungs up to `top`, if it needs none with too many sets to list.
/// Those creep towards it by one bound after another.
fn plain_lead(climb: &Climb, board: &Board, top: Difficulty) -> Option<Vec<Deduction>> {
    if !is_wide(board.values, board.puzzle) {
        return None;
    }
    let mut plain = Climb { lists_sets: true, work: 0, budget: PLAIN_BUDGET, ..*climb };
    let steps = plain.steps(board.clone(), top).take_while_inclusive(|step| !step.places()).collect_vec();
    steps.last()?.places().then_some(steps)
}

/// Short chains that get as far as `walked` does, unless there is nothing to shorten or they cost too much to find.
fn retold(
    mut climb: Climb,
    start: &Board,
    monitor: &dyn Monitor,
    walked: &[Deduction],
    reach: Reach,
) -> Result<Option<Vec<Deduction>>> {
    let Some(first) = walked.iter().position(Deduction::places).filter(|_| grade(walked) > Difficulty::Easy) else {
        return Ok(None);
    };
    let (end, was_spent) = (after(start, walked), climb.is_spent());
    let is_there = |board: &Board| match reach {
        Reach::NextStep => true,
        Reach::NextCell => board.open_cells().count() < start.open_cells().count(),
        Reach::End => board.open_cells().all(|cell| end.is_open(cell)),
    };
    climb.work = 0;
    let (mut board, mut told, mut lead, mut work) = (start.clone(), Vec::new(), walked[..=first].to_vec(), 0);
    loop {
        lead = plain_lead(&climb, &board, grade(walked)).unwrap_or(lead);
        let chain = if work > BUDGET { lead } else { shortcut::shortest(&board, climb.ladder, lead, &mut work) };
        board = after(&board, &chain);
        told.extend(chain);
        if is_there(&board) {
            break;
        }
        lead = walk_until(&mut climb, &board, monitor, Deduction::places)?;
        if !lead.last().is_some_and(Deduction::places) {
            return Ok(None);
        }
    }
    // What can still be struck out after the last number helps with the choice that is left.
    if reach == Reach::End && !was_spent {
        told.extend(each_trimmed(&board, &walk_until(&mut climb, &board, monitor, |_| false)?));
    }
    let is_faithful = grade(&told) <= grade(walked) && !told.iter().any(Deduction::is_contradiction);
    Ok(is_faithful.then_some(told))
}
