//! Makes a puzzle of an answer, by rubbing out cells for as long as the ladder can still put them back.
//!
//! The totals of a template follow from the answer, and those of a random one say little. So that answer is first
//! changed, a cell or two at a time, towards one whose totals leave the solver less in doubt.

use std::sync::Arc;

use itertools::Itertools;

use super::exercise::Exercise;
use crate::analysis::Analysis;
use crate::count::learning::{self, Learning};
use crate::deduce::board::{Board, listed};
use crate::deduce::deduction::{Deduction, Difficulty, grade};
use crate::deduce::ladder::{Climb, Ladder, is_wide};
use crate::error::Result;
use crate::monitor::{Monitor, Quiet};
use crate::number::Number;
use crate::propagate::Network;
use crate::puzzle::{Puzzle, verify};
use crate::random::Random;
use crate::reason::hint::BUDGET;
use crate::solution::Solution;
use crate::symmetry::Permutation;
use crate::walk::{SLICE, Step, Walk, Work};

/// The changes that are judged for each cell of a template: as a rule, and where the number of givens is to be met.
const CHANGES_A_CELL: usize = 4;
const CHANGES_A_CELL_FOR_GIVENS: usize = 30;
/// Most changes break a rule of the template, which costs little to see.
const TRIES_A_CHANGE: usize = 20;

/// A puzzle is made only if half the work of a walk-through solves it, so that its hints never run out.
const JUDGING: u64 = BUDGET / 2;
/// The work of one turn of the search that must show a puzzle to have one solution.
const PROVING: Work = 30 * SLICE;
/// The turns for a puzzle that the ladder has solved. It is worth the wait: with few givens such puzzles are rare, and
/// what the ladder sees at once can take a search long.
const TURNS_FOR_FINISHED: usize = 200;

/// What an attempt is to make.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub grade: Difficulty,
    pub givens: Option<usize>,
    /// Even in a wide pool, it can be solved by steps that each list the few sets of values that fit.
    pub is_plain: bool,
}

/// What judges the puzzles on one figure, whose totals are all known.
struct Judge {
    analysis: Arc<Analysis>,
    net: Arc<Network>,
    ladder: Ladder,
}

/// The steps on the rungs up to `top`, and the board after them.
fn climbed<'a>(
    ladder: &Ladder,
    board: Board<'a>,
    answer: &[Number],
    top: Difficulty,
    lists_sets: bool,
) -> (Vec<Deduction>, Board<'a>) {
    let possible = answer.iter().map(|value| board.marks_of([value])).collect_vec();
    let steps = Climb { lists_sets, ..ladder.climb(&possible, JUDGING) }.steps(board.clone(), top).collect_vec();
    let end = board.after(steps.iter().map(|step| &step.conclusion));
    (steps, end)
}

impl Judge {
    fn new(analysis: Arc<Analysis>, monitor: &dyn Monitor) -> Result<Self> {
        let net = learning::network(analysis.model(&Quiet(monitor))?.clone());
        Ok(Self { ladder: Ladder::new(&analysis.puzzle), net, analysis })
    }

    /// The grade of an exercise, if the rungs up to `top` solve it.
    fn grade(
        &self,
        Exercise { given, solution, .. }: &Exercise,
        values: &[Number],
        top: Difficulty,
        is_plain: bool,
    ) -> Option<Difficulty> {
        let board = Board::new(&self.analysis.puzzle, values).filled(given, solution.sum.as_ref());
        if is_plain && !climbed(&self.ladder, board.clone(), &solution.values, top, true).1.is_full() {
            return None;
        }
        let (steps, end) = climbed(&self.ladder, board, &solution.values, top, false);
        end.is_full().then(|| grade(&steps))
    }

    /// Whether a search of so many `turns` proves that there is no other solution.
    fn is_unique(&self, exercise: &Exercise, turns: usize, monitor: &dyn Monitor) -> Result<bool> {
        let model = &self.net.model;
        let known = exercise.given.iter().enumerate().chain(model.sum.map(|sum| (sum, &exercise.solution.sum)));
        let fixed = known.filter_map(|(var, value)| Some((var, model.value(var, value.as_ref()?)?))).collect_vec();
        let (mut walk, mut has_one) = (Learning::new(&self.net, &fixed, 0), false);
        for _ in 0..turns {
            monitor.check()?;
            let mut budget = PROVING;
            loop {
                match walk.advance(&mut budget) {
                    Step::Found if has_one => return Ok(false),
                    Step::Found => has_one = true,
                    Step::Done => return Ok(has_one),
                    Step::Paused => break,
                }
            }
        }
        Ok(false)
    }
}

pub(super) struct Thinner<'a> {
    figure: &'a Puzzle,
    /// The figure without its clues, if it is a template, and otherwise the one judge for all its puzzles.
    kind: Kind,
    values: Vec<Number>,
    /// One of these is to keep the places of the givens.
    motions: Vec<Permutation>,
    monitor: &'a dyn Monitor,
}

enum Kind {
    Template(Box<Puzzle>),
    Fixed(Judge),
}

impl<'a> Thinner<'a> {
    pub fn new(analysis: &'a Arc<Analysis>, motions: Vec<Permutation>, monitor: &'a dyn Monitor) -> Result<Self> {
        let figure = &analysis.puzzle;
        let kind = match figure.is_template() {
            true => Kind::Template(figure.without_clues().into()),
            false => Kind::Fixed(Judge::new(analysis.clone(), monitor)?),
        };
        Ok(Self { figure, kind, values: listed(figure), motions, monitor })
    }

    /// The sets of cells that are rubbed out together, in a random order.
    fn orbits(&self, random: &mut Random) -> Vec<Vec<usize>> {
        let motion = &self.motions[random.below(self.motions.len())];
        let orbit = |cell: usize| {
            let onward = std::iter::successors(Some(cell), |&own| Some(motion[own]).filter(|&next| next != cell));
            onward.sorted().collect_vec()
        };
        let open = self.figure.cell_ids().filter(|&cell| self.figure.given_value(cell).is_none());
        let mut orbits = open.map(|cell| orbit(cell.index())).unique().collect_vec();
        random.shuffle(&mut orbits);
        orbits
    }

    pub fn has_wide_pool(&self) -> bool {
        is_wide(&self.values, self.figure)
    }

    /// A puzzle with one solution that is as wanted, or of an easier grade. Its answer is `answer`, or on a template one
    /// that grew from it.
    pub fn attempt(&self, answer: &Solution, asked: Wanted, random: &mut Random) -> Result<Option<Exercise>> {
        let (Wanted { grade: wanted, givens, is_plain }, orbits) = (asked, self.orbits(random));
        let solution = match &self.kind {
            Kind::Fixed(_) => answer.clone(),
            Kind::Template(free) => self.telling_answer(free, answer, &orbits, asked, random)?,
        };
        let totals = self.figure.chosen_totals(&solution.values);
        let judge = match &self.kind {
            Kind::Fixed(judge) => judge,
            Kind::Template(_) => &Judge::new(Analysis::new(self.figure.with_totals(&totals)), self.monitor)?,
        };
        let given = solution.values.iter().cloned().map(Some).collect();
        let mut exercise = Exercise { given, solution, totals, difficulty: Difficulty::Easy };
        let mut shown = self.figure.cells.len();
        // The cheap rungs thin the givens out first; the dear ones are asked only until the grade is reached.
        let first = if givens.is_some() { wanted } else { wanted.min(Difficulty::Medium) };
        for (top, orbit) in [first, wanted].into_iter().dedup().cartesian_product(&orbits) {
            self.monitor.check()?;
            let is_enough = match givens {
                Some(givens) => shown < givens + orbit.len(),
                None => top > Difficulty::Medium && exercise.difficulty == top,
            };
            if is_enough || exercise.given[orbit[0]].is_none() {
                continue;
            }
            let mut thinner = exercise.clone();
            orbit.iter().for_each(|&cell| thinner.given[cell] = None);
            let may_be_unique = top <= Difficulty::Medium || judge.is_unique(&thinner, 1, self.monitor)?;
            if let Some(difficulty) =
                may_be_unique.then(|| judge.grade(&thinner, &self.values, top, is_plain)).flatten()
            {
                (exercise, shown) = (Exercise { difficulty, ..thinner }, shown - orbit.len());
            }
        }
        let is_as_asked = shown < self.figure.cells.len() && givens.is_none_or(|givens| givens == shown);
        Ok((is_as_asked && judge.is_unique(&exercise, TURNS_FOR_FINISHED, self.monitor)?).then_some(exercise))
    }

    /// An answer near `answer` whose totals leave less in doubt. The last `orbits` are taken to be given, as far as there
    /// are to be givens.
    fn telling_answer(
        &self,
        free: &Puzzle,
        answer: &Solution,
        orbits: &[Vec<usize>],
        Wanted { grade: wanted, givens, .. }: Wanted,
        random: &mut Random,
    ) -> Result<Solution> {
        // The lowest rung makes nothing of a total until its line is nearly full, and the highest needs some doubt.
        if wanted == Difficulty::Easy || (wanted == Difficulty::Expert && givens.is_none()) || self.values.is_empty() {
            return Ok(answer.clone());
        }
        let (top, changes) =
            (wanted.min(Difficulty::Hard), if givens.is_some() { CHANGES_A_CELL_FOR_GIVENS } else { CHANGES_A_CELL });
        let shown = orbits.iter().rev().flatten().copied().take(givens.unwrap_or(0)).collect_vec();
        let (mut best, mut doubtful) = (answer.clone(), self.in_doubt(answer, &shown, top));
        for _ in 0..changes * answer.values.len() {
            self.monitor.check()?;
            if doubtful.is_empty() {
                break;
            }
            let mut tries =
                (0..TRIES_A_CHANGE).map(|_| self.changed(&best.values, doubtful[random.below(doubtful.len())], random));
            let Some(values) = tries.find(|values| *values != best.values && verify::accepts(free, values)) else {
                continue;
            };
            let sum = verify::sum_of(free, &values.iter().cloned().map(Some).collect_vec());
            let changed = Solution { values, sum };
            let own = self.in_doubt(&changed, &shown, top);
            if own.len() <= doubtful.len() {
                (best, doubtful) = (changed, own);
            }
        }
        Ok(best)
    }

    /// The cells that the ladder leaves open, each once for every value that it may still take.
    fn in_doubt(&self, answer: &Solution, shown: &[usize], top: Difficulty) -> Vec<usize> {
        let puzzle = self.figure.with_totals(&self.figure.chosen_totals(&answer.values));
        let given = answer.values.iter().enumerate().map(|(cell, value)| shown.contains(&cell).then(|| value.clone()));
        let board = Board::new(&puzzle, &self.values).filled(&given.collect_vec(), answer.sum.as_ref());
        let (_, end) = climbed(&Ladder::new(&puzzle), board, &answer.values, top, false);
        end.open_cells().flat_map(|cell| end.candidates(cell).map(move |_| cell)).collect()
    }

    /// The values with another in `cell`. If a cell has that already, the two change places: always without repeats, and
    /// half of the time with them.
    fn changed(&self, values: &[Number], cell: usize, random: &mut Random) -> Vec<Number> {
        let (mut values, value) = (values.to_vec(), &self.values[random.below(self.values.len())]);
        let holders = values.iter().positions(|own| own == value).collect_vec();
        if !holders.is_empty() && (!self.figure.repeats || random.below(2) == 0) {
            values.swap(cell, holders[random.below(holders.len())]);
        } else {
            values[cell] = value.clone();
        }
        values
    }
}
