//! Finds one solution of a puzzle whose pool is finite, a round at a time.
//!
//! If the first rounds find nothing, reasoning strikes out the values that cannot occur, or refutes the puzzle. A wide
//! pool makes every search slow and is seldom needed, so narrow parts of it are searched beside the whole.

use std::collections::VecDeque;
use std::sync::Arc;

use super::imposed_symmetry::with_imposed_symmetry;
use super::narrow_pool::part_of_pool;
use super::portfolio::{Portfolio, Witness};
use super::{Finding, searches};
use crate::analysis::{Analysis, UsablePool};
use crate::error::Result;
use crate::monitor::Quiet;
use crate::puzzle::{Puzzle, Values};
use crate::search::Search;
use crate::switches::uses;
use crate::walk::Work;

const ROUNDS_BEFORE_REASONING: u64 = 1;
/// The first part of a pool has this many more values than there are cells, and a quarter more.
const SPARE_VALUES: usize = 2;
/// The next part, half as wide again, joins after so many rounds, and no more than so many are searched at once.
const ROUNDS_A_PART: u64 = 6;
const MOST_PARTS: usize = 2;
const WIDEST_PART: usize = 1_000;
/// Symmetry is imposed only on a puzzle that has withstood some hundredths of a second.
const ROUNDS_BEFORE_SYMMETRY: u64 = 9;

/// A portfolio for the whole pool, and one for each of some parts of it.
pub(crate) struct Finder {
    pub whole: Portfolio,
    parts: Vec<Portfolio>,
    /// One for each symmetry that may be imposed. They take turns, with half as much work in all as the whole.
    symmetric: VecDeque<Portfolio>,
    symmetric_work: Work,
    /// How many values the next part is to have, unless there is none.
    next_size: Option<usize>,
    rounds: u64,
    pub work: Work,
}

impl Finder {
    /// `search` gives the engine and the resources, here and in every round.
    pub fn new(search: &Search, analysis: Arc<Analysis>) -> Result<Self> {
        let (cells, has_parts) = (analysis.puzzle.cells.len(), search.options.engine.is_none() && uses("narrow pools"));
        let next_size = has_parts.then_some(cells + cells / 4 + SPARE_VALUES);
        Ok(Self {
            whole: searches::for_one(search, analysis)?,
            parts: Vec::new(),
            symmetric: VecDeque::new(),
            symmetric_work: 0,
            next_size,
            rounds: 0,
            work: 0,
        })
    }

    pub fn round(&mut self, search: &Search) -> Result<Finding<Witness>> {
        if self.rounds == ROUNDS_BEFORE_REASONING && search.options.engine.is_none() {
            match self.whole.analysis.usable_pool(search.monitor)? {
                UsablePool::None => return Ok(Finding::None),
                UsablePool::Fewer(pool) => self.whole = searches::for_one(search, self.with_pool(pool.clone()))?,
                UsablePool::Whole => {}
            }
        }
        if self.rounds >= ROUNDS_BEFORE_REASONING
            && (self.parts.is_empty() || self.rounds.is_multiple_of(ROUNDS_A_PART))
        {
            self.widen(search)?;
        }
        if self.rounds == ROUNDS_BEFORE_SYMMETRY && search.options.engine.is_none() && uses("imposed symmetry") {
            self.impose_symmetry(search)?;
        }
        self.rounds += 1;
        let mut round_of = |portfolio: &mut Portfolio| {
            let before = portfolio.work;
            let finding = portfolio.round(search.thread_count(), search.monitor);
            self.work += portfolio.work - before;
            finding
        };
        for index in (0..self.parts.len()).rev() {
            match round_of(&mut self.parts[index])? {
                Finding::Found(witness) => return Ok(Finding::Found(Witness { is_unique: false, ..witness })),
                Finding::None => drop(self.parts.remove(index)),
                Finding::Unknown => {}
            }
        }
        while self.symmetric_work < self.whole.work / 2
            && let Some(mut portfolio) = self.symmetric.pop_front()
        {
            let before = portfolio.work;
            let finding = round_of(&mut portfolio)?;
            self.symmetric_work += portfolio.work - before;
            match finding {
                Finding::Found(witness) => return Ok(Finding::Found(Witness { is_unique: false, ..witness })),
                Finding::None => {}
                Finding::Unknown => self.symmetric.push_back(portfolio),
            }
        }
        round_of(&mut self.whole)
    }

    fn impose_symmetry(&mut self, search: &Search) -> Result<()> {
        let quiet = &Quiet(search.monitor);
        for analysis in with_imposed_symmetry(&self.whole.analysis, quiet)?.into_iter().map(Analysis::new) {
            if !matches!(analysis.usable_pool(quiet)?, UsablePool::None) {
                self.symmetric.push_back(searches::for_one(search, analysis)?);
            }
        }
        Ok(())
    }

    fn with_pool(&self, pool: Values) -> Arc<Analysis> {
        Analysis::new(Puzzle { pool, ..self.whole.analysis.puzzle.clone() })
    }

    /// Adds the next part of the pool. The narrowest stays, and the widest makes room.
    fn widen(&mut self, search: &Search) -> Result<()> {
        let (puzzle, Some(size)) = (&self.whole.analysis.puzzle, self.next_size.take()) else { return Ok(()) };
        let Some(pool) = part_of_pool(puzzle, size) else { return Ok(()) };
        self.next_size = Some(size + size / 2).filter(|&next| next <= WIDEST_PART.max(2 * puzzle.cells.len()));
        let analysis = self.with_pool(pool);
        if !matches!(analysis.usable_pool(&Quiet(search.monitor))?, UsablePool::None) {
            self.parts.truncate(MOST_PARTS - 1);
            self.parts.push(searches::for_one(search, analysis)?);
        }
        Ok(())
    }
}

/// One solution of a puzzle whose pool is finite. With a budget, about that much work is spent.
pub(crate) fn first(search: &Search, budget: Option<Work>) -> Result<Finding<Witness>> {
    let mut finder = Finder::new(search, search.analysis.clone())?;
    loop {
        match finder.round(search)? {
            Finding::Unknown if budget.is_none_or(|budget| finder.work <= budget) => {}
            finding => return Ok(finding),
        }
    }
}
