//! A walk through the solutions that can pause.

use num_bigint::BigUint;

use crate::model::Int;
use crate::monitor::Monitor;

/// Work in steps of a few nanoseconds. Budgets count work, not time, so that answers never depend on a clock.
pub(crate) type Work = i64;

/// The work between two looks at the monitor: about a millisecond.
pub(crate) const SLICE: Work = 300_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Found,
    /// The budget ran out; the walk can go on.
    Paused,
    Done,
}

pub(crate) trait Walk: Send {
    /// Goes on to the next solution, spending from `budget`.
    fn advance(&mut self, budget: &mut Work) -> Step;

    /// The value of every variable in the solution just found.
    fn values(&self) -> &[Int];
}

impl dyn Walk + '_ {
    /// Visits solutions until they end, which gives true, or until `visit` or the monitor says to stop.
    pub fn each(&mut self, monitor: &dyn Monitor, visit: impl FnMut(&[Int]) -> bool) -> bool {
        self.each_costing(20, monitor, visit)
    }

    /// The same where a visit takes the work `each`, so that the monitor is asked no less often.
    pub fn each_costing(&mut self, each: Work, monitor: &dyn Monitor, mut visit: impl FnMut(&[Int]) -> bool) -> bool {
        let mut budget = SLICE;
        loop {
            if budget <= 0 {
                if monitor.should_stop() {
                    return false;
                }
                budget = SLICE;
            }
            match self.advance(&mut budget) {
                Step::Found if visit(self.values()) => budget -= each,
                Step::Paused => budget = 0,
                step => return step == Step::Done,
            }
        }
    }

    /// Visits solutions, at a cost of `each`, until they end, which gives true, or until `budget` does.
    pub fn each_within(&mut self, budget: &mut Work, each: Work, mut visit: impl FnMut(&[Int])) -> bool {
        loop {
            match self.advance(budget) {
                Step::Found => visit(self.values()),
                step => return step == Step::Done,
            }
            if *budget <= 0 {
                return false;
            }
            *budget -= each;
        }
    }

    pub fn tally(&mut self, monitor: &dyn Monitor) -> Tally {
        let mut count = 0u64;
        let complete = self.each(monitor, |_| {
            count += 1;
            true
        });
        Tally { count: count.into(), complete }
    }
}

/// The solutions counted, which are all of them only if it is complete.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub count: BigUint,
    pub complete: bool,
}

impl Tally {
    pub fn exactly(count: impl Into<BigUint>) -> Self {
        Self { count: count.into(), complete: true }
    }

    pub fn add(&mut self, times: &BigUint, other: &Self) {
        self.count += times * &other.count;
        self.complete &= other.complete;
    }
}

/// What a sample suggests about a whole tree.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    pub solutions: f64,
    pub nanoseconds: f64,
    /// The nanoseconds that the sample itself took, by its work.
    pub effort: f64,
    /// The solutions that its heaviest node would have given, had it fared like those that lived on. It is 0 for a sample
    /// that keeps no light nodes beside heavy ones.
    pub at_stake: f64,
    /// False if the sample was cut short, so that the figures are guesses.
    pub is_unbiased: bool,
}

/// The samples of several trees, taken together.
impl std::iter::Sum for Probe {
    fn sum<I: Iterator<Item = Self>>(probes: I) -> Self {
        probes.fold(Self { is_unbiased: true, ..Self::default() }, |sum, probe| Self {
            solutions: sum.solutions + probe.solutions,
            nanoseconds: sum.nanoseconds + probe.nanoseconds,
            effort: sum.effort + probe.effort,
            at_stake: sum.at_stake.max(probe.at_stake),
            is_unbiased: sum.is_unbiased && probe.is_unbiased,
        })
    }
}

/// The Luby sequence 1, 1, 2, 1, 1, 2, 4, …, by which restarts lose at most a logarithm to the best fixed length.
/// It grows without bound, so a search that restarts by it stays complete.
pub(crate) fn luby(index: u64) -> u64 {
    let mut place = index + 1;
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}
