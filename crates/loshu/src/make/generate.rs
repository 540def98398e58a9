//! A set of new puzzles on one figure.

use std::sync::Arc;

use itertools::Itertools;

use super::answers::History;
use super::bounded::bounded;
use super::exercise::Exercise;
use super::graded::{graded, no_solution, unattainable};
use super::order::Order;
use crate::analysis::Analysis;
use crate::deduce::deduction::Difficulty;
use crate::error::{Error, Result};
use crate::monitor::Quiet;
use crate::puzzle::Puzzle;
use crate::reason::Hints;
use crate::search::Search;
use crate::symmetry::Symmetry;

const MOST_PUZZLES: usize = 10_000;
const MOST_CLASSES: usize = 1_000;
const LARGEST: usize = 400;
/// A longer bank would take more room than its figure.
pub(crate) const LARGEST_BANK: usize = 50;

/// A set of puzzles on one figure. It prints itself through [`Answer`](crate::Answer) and [`Book::sheet`].
#[derive(Clone, Debug)]
pub struct Book {
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) order: Order,
    pub(crate) exercises: Vec<Exercise>,
    /// The steps that solve each, if the key is to show them.
    pub(crate) workings: Vec<Hints>,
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

    /// One of them as a puzzle of its own, with all that its sheet says: its givens, its totals and its sum.
    pub fn puzzle(&self, exercise: &Exercise) -> Puzzle {
        let puzzle = self.analysis.puzzle.with_totals(&exercise.totals).with_entries(&exercise.given);
        exercise.solution.sum.iter().filter(|_| self.open.is_none()).fold(puzzle, Puzzle::with_sum)
    }
}

impl Search<'_> {
    /// Makes `number` puzzles of one grade, by default one, as [`Self::make`] does.
    ///
    /// ```
    /// use loshu::{Difficulty, Puzzle};
    ///
    /// let book = Puzzle::builtin("hexagram")?.search().generate(Difficulty::Medium, 3, 7)?;
    /// assert_eq!(book.exercises().len(), 3);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn generate(&self, difficulty: Difficulty, number: impl Into<Option<usize>>, seed: u64) -> Result<Book> {
        self.make(&Order::new(difficulty).number(number).seed(seed))
    }

    /// Makes puzzles with one solution each. No two are the same up to symmetry, and no two have the same answer while the
    /// figure has others. If they cannot be had, the error is [`ErrorKind::Unattainable`](crate::ErrorKind) and says what can.
    ///
    /// A total that is written `?` is chosen for each puzzle. A pool without end, other than `any`, is cut off at a round
    /// number, which the book states.
    ///
    /// [`Difficulty::Open`] gives every class under [`Self::up_to`], and the number is then of the blank figures to show.
    pub fn make(&self, order: &Order) -> Result<Book> {
        self.make_after(order, &mut History::default())
    }

    /// The same, with nothing that `history` has.
    pub(super) fn make_after(&self, order: &Order, history: &mut History) -> Result<Book> {
        self.require_possible(order)?;
        let mut search = self.clone();
        if !order.is_open()
            && !self.puzzle().pool.is_finite()
            && let Some(analysis) = bounded(self)?
        {
            search.analysis = analysis;
        }
        if order.bank && search.puzzle().pool.list(LARGEST_BANK).is_none() {
            let error = Error::new(format!("a bank has at most {LARGEST_BANK} numbers, and this pool has more"));
            return Err(error.with_advice("leave out <bank>, or narrow <values>"));
        }
        let exercises = if order.is_open() { every_class(self)? } else { graded(&search, order, history)? };
        let blanks = order.number.unwrap_or(exercises.len());
        let open = order.is_open().then_some((self.options.up_to, self.options.complement, blanks));
        let is_bounded = !Arc::ptr_eq(&search.analysis, &self.analysis);
        let mut book =
            Book { analysis: search.analysis, order: order.clone(), exercises, workings: Vec::new(), is_bounded, open };
        if order.worked {
            let working = |exercise| self.about(book.puzzle(exercise), &Quiet(self.monitor)).walk_through();
            book.workings = book.exercises.iter().map(working).try_collect()?;
        }
        Ok(book)
    }

    /// Fails if the order makes no sense for the figure.
    pub(super) fn require_possible(&self, order: &Order) -> Result<()> {
        let puzzle = self.puzzle();
        if puzzle.is_template() && order.is_open() {
            let error = Error::new("a \"find them all\" sheet needs every total");
            return Err(error.with_advice("choose a grade for <difficulty>, or write a number for each `?`"));
        }
        if !puzzle.is_template() {
            self.validate()?;
        }
        if order.number.is_some_and(|number| !(1..=MOST_PUZZLES).contains(&number)) || puzzle.cells.len() > LARGEST {
            return Err(Error::new(format!(
                "a set has from 1 to the limit of {MOST_PUZZLES} puzzles, on a figure of up to {LARGEST} cells"
            )));
        }
        let options = [("givens", order.givens.is_some()), ("symmetric", order.symmetric), ("worked", order.worked)];
        if let Some((option, _)) = options.iter().find(|(_, is_set)| *is_set && order.is_open()) {
            let error = Error::new("a \"find them all\" sheet has no givens to choose, and no steps");
            return Err(error.with_advice(format!("leave out <{option}>")));
        }
        let fixed = puzzle.cell_ids().filter_map(|cell| puzzle.given_value(cell)).count();
        if order.givens.is_some_and(|givens| !(fixed..puzzle.cells.len()).contains(&givens)) {
            let range = format!("from {fixed} to {}", puzzle.cells.len() - 1);
            return Err(
                Error::new(format!("a puzzle on this figure can have {range} givens")).with_advice("change <givens>")
            );
        }
        Ok(())
    }
}

fn every_class(search: &Search) -> Result<Vec<Exercise>> {
    let given = search.puzzle().cell_ids().map(|cell| search.puzzle().given_value(cell).cloned()).collect_vec();
    let mut exercises = Vec::new();
    let outcome = search.clone().limit(MOST_CLASSES + 1).list(|solution| {
        exercises.push(Exercise { given: given.clone(), solution, totals: Vec::new(), difficulty: Difficulty::Open });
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
