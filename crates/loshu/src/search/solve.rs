//! Finds one solution, some or all, and says how the search ended.

use super::Search;
use super::list::{Solution, solution};
use crate::engines::Walker;
use crate::engines::walk::{SLICE, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::model::Model;
use crate::number::Number;
use crate::symmetry::Complement;

/// How a listing ended.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub(crate) listed: u64,
    pub(crate) complete: bool,
    pub(crate) stopped: bool,
}

impl Outcome {
    /// How many solutions were listed.
    pub fn listed(&self) -> u64 {
        self.listed
    }

    /// Whether the list is known to hold every solution, or one of every class.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether the monitor stopped the search before it had what was asked for.
    pub fn was_stopped(&self) -> bool {
        self.stopped
    }
}

impl Search<'_> {
    /// One solution, the same on every run, or `None` if there is none.
    ///
    /// ```
    /// let puzzle = loshu::PuzzleBuilder::builtin("square:3")?.given("r1c1", 2).given("r1c2", 7).build()?;
    /// let solution = puzzle.search().solve()?.unwrap();
    /// assert_eq!(solution.values, [2, 7, 6, 9, 5, 1, 4, 3, 8].map(Into::into));
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn solve(&self) -> Result<Option<Solution>> {
        let mut found = None;
        let outcome = self.clone().limit(1).list(|solution| found.replace(solution).is_none())?;
        if outcome.stopped { Err(Error::stopped()) } else { Ok(found) }
    }

    /// Hands `visit` the smallest member of each class, until it returns false or [`Self::limit`] is reached.
    pub fn list(&self, mut visit: impl FnMut(Solution) -> bool) -> Result<Outcome> {
        self.validate()?;
        let (mut listed, mut wanted) = (0, true);
        let mut visit = |solution| {
            listed += 1;
            wanted = visit(solution);
            wanted
        };
        let complete = match self.limit {
            None => self.list_all(&Model::new(self.puzzle)?, &mut visit),
            Some(1) => self.list_one(&mut visit),
            Some(limit) => self.list_some(limit, &mut visit),
        };
        let complete =
            complete.or_else(|error| if error.kind() == ErrorKind::Stopped { Ok(false) } else { Err(error) })?;
        let stopped = !complete && wanted && self.limit.is_none_or(|limit| listed < limit as u64);
        Ok(Outcome { listed, complete, stopped })
    }

    fn list_one(&self, visit: &mut dyn FnMut(Solution) -> bool) -> Result<bool> {
        let model = Model::new(self.puzzle)?;
        let mut walk = Walker::new(self.engine, &model)?.start(&[]);
        let mut found = None;
        let is_empty = walk.each(self.monitor, |values| {
            found = Some(solution(&model, &values[..model.sum.map_or(model.cells, |sum| sum + 1)]));
            false
        });
        let Some(found) = found else { return Ok(is_empty) };
        visit(self.smallest(found)?);
        // A glance further often shows that it is the only one.
        Ok(walk.advance(&mut { SLICE }) == Step::Done)
    }

    fn list_some(&self, limit: usize, visit: &mut dyn FnMut(Solution) -> bool) -> Result<bool> {
        let mut solutions = self.solutions()?;
        let mut some = std::iter::from_fn(|| solutions.next_watched(self.monitor)).take(limit);
        let all_wanted = if self.sorted { itertools::sorted(some).all(visit) } else { some.all(visit) };
        Ok(all_wanted && solutions.next_watched(&Glance).is_none() && solutions.is_done())
    }

    /// The smallest member of a solution's class.
    pub(crate) fn smallest(&self, solution: Solution) -> Result<Solution> {
        let group = self.up_to.group(self.puzzle, self.monitor)?;
        let own = Solution { values: group.smallest(&solution.values), ..solution };
        if !self.complement {
            return Ok(own);
        }
        let complement = Complement::of(self.puzzle)?;
        let values: Vec<Number> = own.values.iter().map(|value| &complement.values - value).collect();
        Ok(Solution { values: group.smallest(&values), sum: own.sum.as_ref().map(|sum| &complement.sums - sum) }
            .min(own))
    }
}

/// Allows one slice of work.
struct Glance;

impl crate::monitor::Monitor for Glance {
    fn should_stop(&self) -> bool {
        true
    }
}
