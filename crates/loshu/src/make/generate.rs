//! Makes puzzles with exactly one solution and an honest grade.
//!
//! Each attempt draws a solution at random and rubs out cells for as long as the ladder can still put them back.
//! Attempts are numbered and seeded by their number, so a set does not depend on the platform or the threads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::bounded::bounded;
use crate::analysis::Analysis;
use crate::count::learning::{self, Learning};
use crate::deduce::board::{Board, listed};
use crate::deduce::deduction::{Difficulty, grade};
use crate::deduce::ladder::Ladder;
use crate::error::{Error, ErrorKind, Result};
use crate::find::searches::draw;
use crate::monitor::Stage;
use crate::number::Number;
use crate::propagate::Network;
use crate::random::Random;
use crate::reason::hint::BUDGET;
use crate::search::Search;
use crate::solution::Solution;
use crate::symmetry::{Chain, Complement, Symmetry};
use crate::threads;
use crate::walk::{SLICE, Step, Walk};

/// After this many attempts in a row without a new puzzle, there are taken to be no more.
const PATIENCE: usize = 400;
const MOST_PUZZLES: usize = 10_000;
const MOST_CLASSES: usize = 1_000;
const LARGEST: usize = 400;

/// One puzzle of a [`Book`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// The value shown in each cell, if one is.
    pub given: Vec<Option<Number>>,
    /// The only solution, given those values and its sum.
    pub solution: Solution,
}

impl Exercise {
    /// The smallest givens and sum of a puzzle that is the same as this one.
    fn class(&self, group: &Chain, complement: Option<&Complement>) -> (Vec<Option<Number>>, Option<Number>) {
        let own = (group.smallest(&self.given), self.solution.sum.clone());
        let Some(complement) = complement else { return own };
        let given = self.given.iter().map(|value| value.as_ref().map(|value| &complement.values - value)).collect_vec();
        own.min((group.smallest(&given), self.solution.sum.as_ref().map(|sum| complement.of_sum(sum))))
    }
}

/// A set of puzzles on one figure. It prints itself through [`Answer`](crate::Answer) and [`Book::sheet`].
#[derive(Clone, Debug)]
pub struct Book {
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) exercises: Vec<Exercise>,
    pub(crate) difficulty: Difficulty,
    pub(crate) seed: u64,
    /// Whether the puzzles rest on a bound that was put on a pool without end.
    pub(crate) is_bounded: bool,
    /// For a "find them all" sheet: what counts as the same, and how many blank figures to show.
    pub(crate) open: Option<(Symmetry, bool, usize)>,
}

impl Book {
    /// The puzzles; on a "find them all" sheet, one for each class.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }
}

fn unattainable(message: String, help: String) -> Error {
    Error::new(message).with_advice(help).of_kind(ErrorKind::Unattainable)
}

fn no_solution() -> Error {
    unattainable("the figure has no solution to make puzzles from".to_owned(), "<?explain> says why".to_owned())
}

struct Generator<'a> {
    search: Search<'a>,
    net: Arc<Network>,
    ladder: Ladder,
    values: Vec<Number>,
    difficulty: Difficulty,
}

impl Generator<'_> {
    /// The grade of an exercise, if the rungs up to `top` solve it.
    fn grade(&self, exercise: &Exercise, top: Difficulty) -> Option<Difficulty> {
        let Exercise { given, solution } = exercise;
        let board = Board::new(self.search.puzzle(), &self.values).filled(given, solution.sum.as_ref());
        let possible = solution.values.iter().map(|value| board.marks_of([value])).collect_vec();
        let steps = self.ladder.climb(&possible, BUDGET / 2).steps(board.clone(), top).collect_vec();
        let placed: usize = steps.iter().map(|step| step.conclusion.placed().len()).sum();
        (placed == board.open_cells().count()).then(|| grade(&steps))
    }

    /// Whether a search of bounded length proves that there is no other solution.
    fn is_unique(&self, exercise: &Exercise) -> bool {
        let model = &self.net.model;
        let known = exercise.given.iter().enumerate().chain(model.sum.map(|sum| (sum, &exercise.solution.sum)));
        let fixed = known.filter_map(|(var, value)| Some((var, model.value(var, value.as_ref()?)?))).collect_vec();
        let (mut walk, mut budget) = (Learning::new(&self.net, &fixed, 0), 30 * SLICE);
        walk.advance(&mut budget) == Step::Found && walk.advance(&mut budget) == Step::Done
    }

    fn attempt(&self, mut random: Random) -> Result<Option<(Exercise, Difficulty)>> {
        let puzzle = self.search.puzzle();
        let solution = draw(&self.search, random.bits())?.ok_or_else(no_solution)?;
        let mut exercise = Exercise { given: solution.values.iter().cloned().map(Some).collect(), solution };
        let mut cells =
            puzzle.cell_ids().filter(|&cell| puzzle.given_value(cell).is_none()).map(|cell| cell.index()).collect_vec();
        random.shuffle(&mut cells);
        // The cheap rungs thin the givens out first; the dear ones are asked only until the grade is reached.
        let mut reached = None;
        for top in [self.difficulty.min(Difficulty::Medium), self.difficulty].into_iter().dedup() {
            for &cell in &cells {
                self.search.monitor.check()?;
                let is_enough = top > Difficulty::Medium && reached == Some(top);
                let Some(value) = exercise.given[cell].take_if(|_| !is_enough) else { continue };
                let may_be_unique = top <= Difficulty::Medium || self.is_unique(&exercise);
                match may_be_unique.then(|| self.grade(&exercise, top)).flatten() {
                    Some(grade) => reached = Some(grade),
                    None => exercise.given[cell] = Some(value),
                }
            }
        }
        Ok(reached.filter(|_| self.is_unique(&exercise)).map(|grade| (exercise, grade)))
    }
}

impl Search<'_> {
    /// Makes `number` puzzles of one grade, no two the same up to symmetry; by default one. The same seed gives the
    /// same puzzles everywhere. If they cannot be had, the error is [`ErrorKind::Unattainable`] and says what can.
    ///
    /// A pool without end is cut off at a round number, which the book states.
    ///
    /// [`Difficulty::Open`] gives every class under [`Self::up_to`], and `number` is then how many blank figures to show.
    ///
    /// ```
    /// use loshu::{Difficulty, Puzzle};
    ///
    /// let book = Puzzle::builtin("hexagram")?.search().generate(Difficulty::Medium, 3, 7)?;
    /// assert_eq!(book.exercises().len(), 3);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn generate(&self, difficulty: Difficulty, number: impl Into<Option<usize>>, seed: u64) -> Result<Book> {
        let (puzzle, number) = (self.puzzle(), number.into());
        self.validate()?;
        if number.is_some_and(|number| !(1..=MOST_PUZZLES).contains(&number)) || puzzle.cells.len() > LARGEST {
            return Err(Error::new(format!(
                "a set has from 1 to the limit of {MOST_PUZZLES} puzzles, on a figure of up to {LARGEST} cells"
            )));
        }
        let mut search = self.clone();
        let is_endless = !puzzle.pool.is_finite() && self.analysis.model(self.monitor).is_err();
        if is_endless
            && difficulty != Difficulty::Open
            && let Some(analysis) = bounded(self)?
        {
            search.analysis = analysis;
        }
        let exercises = if difficulty == Difficulty::Open {
            every_class(self)?
        } else {
            graded(&search, difficulty, number.unwrap_or(1), seed)?
        };
        let open = (difficulty == Difficulty::Open)
            .then(|| (self.options.up_to, self.options.complement, number.unwrap_or(exercises.len())));
        let is_bounded = !Arc::ptr_eq(&search.analysis, &self.analysis);
        Ok(Book { analysis: search.analysis, exercises, difficulty, seed, is_bounded, open })
    }
}

fn every_class(search: &Search) -> Result<Vec<Exercise>> {
    let given = search.puzzle().cell_ids().map(|cell| search.puzzle().given_value(cell).cloned()).collect_vec();
    let mut exercises = Vec::new();
    let outcome = search.clone().limit(MOST_CLASSES + 1).list(|solution| {
        exercises.push(Exercise { given: given.clone(), solution });
        true
    })?;
    match exercises.len() {
        _ if outcome.was_stopped() => Err(Error::stopped()),
        0 => Err(no_solution()),
        ..=MOST_CLASSES if outcome.general_form().is_none() => Ok(exercises),
        _ => Err(unattainable(
            format!("there are more than {MOST_CLASSES} solutions to find"),
            "narrow them with <up_to=structure>, <sum> or <given>".to_owned(),
        )),
    }
}

fn graded(search: &Search, difficulty: Difficulty, number: usize, seed: u64) -> Result<Vec<Exercise>> {
    let puzzle = search.puzzle();
    let net = learning::network(search.analysis.model(search.monitor)?.clone());
    let generator =
        Generator { search: search.clone(), net, ladder: Ladder::new(puzzle), values: listed(puzzle), difficulty };
    let group = search.analysis.group(Symmetry::Structure, search.monitor)?;
    let complement = if search.options.complement { Some(search.analysis.complement()?) } else { None };
    search.monitor.stage(Stage::Generating);
    let (mut seeds, mut seen, mut others) = (Random::new(seed), BTreeSet::new(), BTreeSet::new());
    let (mut exercises, mut idle, threads) = (Vec::new(), 0, search.thread_count());
    while exercises.len() < number && idle < PATIENCE {
        let round = (0..(number - exercises.len()).clamp(threads, 8 * threads)).map(|_| seeds.bits()).collect_vec();
        let results = Mutex::new(BTreeMap::new());
        threads::share(threads, round.len() as u64, |index| {
            let result = generator.attempt(Random::new(round[index as usize]));
            threads::lock(&results).insert(index, result).is_none()
        });
        for result in results.into_inner().unwrap_or_default().into_values() {
            if exercises.len() == number || idle == PATIENCE {
                break;
            }
            idle += 1;
            match result? {
                Some((_, grade)) if grade != difficulty => drop(others.insert(grade)),
                Some((exercise, _)) if seen.insert(exercise.class(group, complement)) => {
                    exercises.push(exercise);
                    idle = 0;
                }
                _ => {}
            }
        }
        search.monitor.progress(exercises.len() as f64 / number as f64);
    }
    match (exercises.len(), others.last()) {
        (found, _) if found == number => Ok(exercises),
        (0, hardest) => Err(unattainable(
            format!("no {difficulty} puzzle was found on this figure in {PATIENCE} attempts"),
            format!("try <difficulty={}>", hardest.unwrap_or(&Difficulty::Open)),
        )),
        (found, _) => Err(unattainable(
            format!("only {found} different {difficulty} puzzles were found on this figure"),
            format!("try <number={found}>"),
        )),
    }
}
