//! What a setter asks of their own puzzle: whether it has one solution, how hard it is, and which givens it can spare.

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::deduce::deduction::Difficulty;
use crate::error::{Error, Result};
use crate::monitor::{Quiet, Stage};
use crate::puzzle::{CellId, Condition};
use crate::reason::clash::{Clash, clash};
use crate::search::Search;
use crate::solution::Solution;

/// What [`Search::grade`] found. It prints itself through [`Answer`](crate::Answer).
#[derive(Clone, Debug)]
pub struct Grade {
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) needless: Vec<CellId>,
    /// Why there is no solution.
    pub(crate) clash: Option<Clash>,
}

impl Grade {
    /// None, the only one, or two of several.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// The grade, if there is one solution and the techniques of [`Search::hint`] reach it.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    /// If there is one solution, the cells whose given could go by itself and leave it the only one.
    pub fn needless(&self) -> Vec<&str> {
        self.needless.iter().map(|&cell| self.analysis.puzzle.name(cell)).collect()
    }
}

impl Search<'_> {
    /// Says whether the puzzle has no solution, one or several; and if one, its grade and its needless givens.
    ///
    /// ```
    /// let puzzle = loshu::PuzzleBuilder::builtin("square:3")?.givens("r1c1=2,r1c2=7,r2c2=5")?.build()?;
    /// assert_eq!(puzzle.search().grade()?.needless(), ["r2c2"]);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn grade(&self) -> Result<Grade> {
        let plain = self.about_analysed(self.analysis.clone(), self.monitor);
        let mut grade = Grade {
            analysis: self.analysis.clone(),
            solutions: Vec::new(),
            difficulty: None,
            needless: Vec::new(),
            clash: None,
        };
        let outcome = plain.clone().sorted(false).limit(2).list(|solution| {
            grade.solutions.push(solution);
            true
        })?;
        if outcome.was_stopped() {
            return Err(Error::stopped());
        }
        grade.solutions.sort();
        grade.clash = grade.solutions.is_empty().then(|| clash(&plain)).transpose()?;
        if grade.solutions.len() != 1 {
            return Ok(grade);
        }
        if !outcome.is_complete() {
            return Err(crate::open::needs_bound("whether it has a second solution could not be shown"));
        }
        grade.difficulty = plain.walk_through()?.difficulty();
        self.monitor.stage(Stage::Searching);
        for (cell, given) in self.puzzle().cell_ids().zip(&self.puzzle().given) {
            let Some(given) = given else { continue };
            // A second solution would have to break the given.
            let mut without = self.puzzle().clone();
            without.given[cell.index()] = None;
            without.rules.push(Condition::NotIn(cell.into(), given.clone()).into());
            without.reading.original = None;
            if self.about(without, &Quiet(self.monitor)).solve()?.is_none() {
                grade.needless.push(cell);
            }
        }
        Ok(grade)
    }
}
