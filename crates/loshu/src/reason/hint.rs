//! The next deduction, or the whole walk-through and its grade.

use itertools::Itertools;

use super::board::{Board, Marks, listed};
use super::checker;
use super::clash::Clash;
use super::deduction::{Conclusion, Deduction, Difficulty};
use super::ladder::{Climb, Ladder};
use super::possible::possible;
use crate::error::{Error, Result};
use crate::number::Number;
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::search::open::Scope;

/// The work of one walk-through: under a second.
pub(super) const BUDGET: u64 = 12_000_000;

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Solved,
    /// Only the next step was asked for.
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
    pub(crate) puzzle: Puzzle,
    pub(crate) steps: Vec<Deduction>,
    pub(crate) ending: Ending,
}

pub(super) fn grade(steps: &[Deduction]) -> Difficulty {
    steps.iter().map(|step| step.technique().1).max().unwrap_or(Difficulty::Easy)
}

pub(super) fn marks_of<'a>(values: &[Number], some: impl IntoIterator<Item = &'a Number>) -> Marks {
    some.into_iter().filter_map(|value| values.binary_search(value).ok()).map(|rank| 1 << rank).sum()
}

impl Hints {
    /// The grade of the puzzle, if the steps solve it.
    pub fn difficulty(&self) -> Option<Difficulty> {
        matches!(self.ending, Ending::Solved).then(|| grade(&self.steps))
    }

    /// Whether the entries are known to lead to no solution.
    pub fn is_wrong(&self) -> bool {
        matches!(self.ending, Ending::Wrong(_))
    }
}

impl Search<'_> {
    /// The next deduction that a person could make, from the easiest technique that has one.
    pub fn hint(&self) -> Result<Hints> {
        self.hints(1)
    }

    /// Every deduction, as far as the techniques reach.
    ///
    /// ```
    /// let puzzle = loshu::PuzzleBuilder::builtin("hexagram")?.sum(26).givens("A=8,B=1,C=2,D=11,H=7")?.build()?;
    /// assert_eq!(puzzle.search().walk_through()?.difficulty(), Some(loshu::Difficulty::Medium));
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn walk_through(&self) -> Result<Hints> {
        self.hints(usize::MAX)
    }

    fn hints(&self, most: usize) -> Result<Hints> {
        let (puzzle, values) = (self.puzzle, listed(self.puzzle));
        let (mut has_several, mut marks) = (false, Vec::new());
        let is_wrong = match self.scope(1) {
            Ok(Scope::Finite(finite)) => {
                let possible = possible(&self.about(&finite, self.monitor).engine(None))?;
                has_several = possible.seen.iter().any(|(seen, _)| seen.len() > 1);
                marks = possible
                    .seen
                    .iter()
                    .take(puzzle.cells.len())
                    .map(|(seen, _)| marks_of(&values, seen))
                    .collect_vec();
                possible.is_solvable == Some(false)
            }
            Ok(Scope::Empty) => true,
            other => {
                has_several = other.is_ok();
                false
            }
        };
        let (start, ladder) = (Board::new(puzzle, &values), Ladder::new(puzzle));
        let (mut board, mut climb) =
            (start.clone(), Climb { ladder: &ladder, possible: &marks, work: 0, budget: BUDGET });
        let mut steps = Vec::new();
        while !is_wrong
            && steps.len() < most
            && let Some(step) = climb.walk(&mut board, Difficulty::Expert, 1).pop()
        {
            self.monitor.check()?;
            if step.conclusion == Conclusion::Impossible {
                return Ok(Hints { puzzle: puzzle.clone(), steps: Vec::new(), ending: Ending::Wrong(self.clash()?) });
            }
            steps.push(step);
        }
        if !checker::follows(&start, &steps) {
            return Err(Error::new("a deduction failed its check, which is a fault in loshu")
                .with_help("please report this puzzle"));
        }
        let ending = match board.placed[..board.sum()].iter().cloned().collect::<Option<Vec<_>>>() {
            Some(values) if puzzle.accepts(&values) => Ending::Solved,
            filled if is_wrong || filled.is_some() => Ending::Wrong(self.clash()?),
            _ if steps.len() == most => Ending::More,
            _ if climb.is_spent() => Ending::Long,
            _ if has_several => Ending::Choice,
            _ => Ending::Stuck,
        };
        Ok(Hints { puzzle: puzzle.clone(), steps, ending })
    }
}
