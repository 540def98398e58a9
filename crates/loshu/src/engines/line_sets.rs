//! A way to divide a count that suits [`super::sets`], stated so that any engine can count each part.

use itertools::Itertools;

use super::Walker;
use super::walk::{Counter, Tally};
use crate::model::{Int, Var};
use crate::monitor::Monitor;

/// Sorts solutions by the sets of values on some lines. A solution belongs to the first group that has the set on
/// one of those lines, and every solution has such a group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LineSets {
    pub lines: Vec<Vec<Var>>,
    /// Each set is ascending.
    pub groups: Vec<Vec<Vec<Int>>>,
}

impl LineSets {
    pub fn parts(&self) -> u64 {
        self.groups.len() as u64
    }

    /// The group of a solution, and the first line that puts it there.
    fn group(&self, values: &[Int]) -> Option<(usize, usize)> {
        let sets = self.lines.iter().map(|line| line.iter().map(|&cell| values[cell]).sorted().collect_vec());
        let groups = sets.map(|set| self.groups.iter().position(|group| group.contains(&set)));
        groups.enumerate().filter_map(|(line, group)| Some((group?, line))).min()
    }
}

/// Counts a group by walking through the solutions with each of its sets on each line, in every order.
pub(crate) struct ByWalking(pub Walker, pub LineSets);

impl Counter for ByWalking {
    fn line_sets(&self) -> Option<&LineSets> {
        Some(&self.1)
    }

    fn count(&self, fixed: &[(Var, Int)], part: usize, monitor: &dyn Monitor) -> Tally {
        let (Self(walker, sets), mut count) = (self, 0u64);
        let mut placings = sets.groups[part].iter().cartesian_product(sets.lines.iter().enumerate());
        let complete = placings.all(|(set, (index, line))| {
            set.iter().copied().permutations(set.len()).filter(|order| order.len() == line.len()).all(|order| {
                let fixed = fixed.iter().copied().chain(line.iter().copied().zip(order)).collect_vec();
                !monitor.should_stop()
                    && walker.start(&fixed).each(monitor, |values| {
                        count += u64::from(sets.group(values) == Some((part, index)));
                        true
                    })
            })
        });
        Tally { count: count.into(), complete }
    }
}

/// Counts all the groups of an engine's own line sets as one, for a cut that has none.
pub(crate) struct Undivided(pub Box<dyn Counter>);

impl Counter for Undivided {
    fn count(&self, fixed: &[(Var, Int)], _part: usize, monitor: &dyn Monitor) -> Tally {
        let mut sum = Tally::exactly(0u32);
        for part in 0..self.0.line_sets().map_or(1, LineSets::parts) {
            sum.add(&1u32.into(), &self.0.count(fixed, part as usize, monitor));
        }
        sum
    }
}
