//! Lets `learning` try a count before another engine begins a long one.
//!
//! No sample foretells how much it will gain by its nogoods, so it simply runs for a share of the other's price. It
//! gives up early on a puzzle with many solutions, unless that falls into parts.

use num_bigint::BigUint;

use super::learning::{self, Learning};
use super::parts;
use super::race::FLOWING;
use crate::model::Model;
use crate::monitor::Monitor;
use crate::walk::{SLICE, Step, Tally, Walk, Work};

/// Where the parts are still large after so long, `general` can at least show progress and a lower bound.
const LONGEST_BY_PARTS: Work = 3_000 * SLICE;

/// Visits solutions until they end, or flow, or `budget` or the monitor says to stop.
pub(crate) fn visit(walk: &mut dyn Walk, budget: &mut Work, monitor: &dyn Monitor) -> Tally {
    let (mut count, mut step) = (0, Step::Paused);
    while step != Step::Done && count < FLOWING && *budget > 0 && !monitor.should_stop() {
        let mut slice = SLICE;
        while step != Step::Done && slice > 0 {
            step = walk.advance(&mut slice);
            count += usize::from(step == Step::Found);
            slice -= Work::from(step == Step::Found);
        }
        *budget -= SLICE;
    }
    Tally { count: count.into(), complete: step == Step::Done }
}

/// The solutions of `model`, or those that were seen before the trial ended.
pub(crate) fn count(model: &Model, mut budget: Work, monitor: &dyn Monitor) -> Tally {
    if learning::is_refuted_by_parity(model) {
        return Tally::exactly(0u32);
    }
    let net = learning::network(model.clone());
    let seen = visit(&mut Learning::new(&net, &[], 0), &mut budget, monitor);
    if seen.complete || seen.count < BigUint::from(FLOWING) || !parts::takes(model) {
        return seen;
    }
    parts::count(&net, &[], budget.min(LONGEST_BY_PARTS), monitor).map_or(seen, Tally::exactly)
}
