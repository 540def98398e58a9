//! Finds some solutions, the same on every run.

use std::collections::HashSet;

use super::classes::{Solutions, smallest};
use crate::count::learning;
use crate::count::race::FLOWING;
use crate::error::Result;
use crate::find::first::Finder;
use crate::find::{Finding, searches};
use crate::monitor::{Glance, Stage};
use crate::search::Search;
use crate::solution::Solution;
use crate::walk::{SLICE, Work};

/// The slices that a list may go without a solution before other searches get turns too.
const LISTS_HEAD_START: usize = 20;
/// They get about as much work as the list, or so many times that if it does not learn, and so is unlikely to recover.
const SHARE_OF_OTHERS: Work = 30;

/// Hands `visit` up to `limit` classes of a puzzle whose pool is finite, until it returns false. True if those are all.
pub(crate) fn some(search: &Search, limit: usize, visit: &mut dyn FnMut(Solution) -> bool) -> Result<bool> {
    let model = search.analysis.model(search.monitor)?;
    let (mut solutions, mut others) = (Solutions::new(search, model)?, searches::for_more(search)?);
    search.monitor.stage(Stage::Searching);
    let (mut seen, mut listed, mut idle) = (HashSet::new(), 0, 0);
    let (mut given, mut finder) = (0, None::<Finder>);
    // The work that the other searches have earned while the list had no solution to show.
    let mut earned: Work = 0;
    let share = if learning::suits(model) { SLICE } else { SHARE_OF_OTHERS * SLICE };
    while given < limit {
        search.monitor.check()?;
        let mut found = solutions.next_watched(&Glance);
        if solutions.is_done() {
            return Ok(true);
        }
        (listed, idle) = if found.is_some() { (listed + 1, 0) } else { (listed, idle + 1) };
        earned += if idle > LISTS_HEAD_START { share } else { 0 };
        if others.work < earned / 2
            && found.is_none()
            && listed < FLOWING
            && let Finding::Found(witness) = others.round(1, search.monitor)?
        {
            found = Some(smallest(search, witness.solution)?);
        }
        // A wide pool, or a proof that there is none, is a matter for the whole portfolio.
        if found.is_none() && given == 0 && finder.as_ref().map_or(0, |finder| finder.work) < earned {
            let finder = match &mut finder {
                Some(finder) => finder,
                None => finder.insert(Finder::new(search, search.analysis.clone())?),
            };
            match finder.round(search)? {
                Finding::Found(witness) => found = Some(smallest(search, witness.solution)?),
                Finding::None => return Ok(true),
                Finding::Unknown => {}
            }
        }
        let Some(found) = found.filter(|found| !seen.contains(found)) else { continue };
        if listed < FLOWING {
            seen.insert(found.clone());
        }
        given += 1;
        if !visit(found) {
            return Ok(false);
        }
    }
    Ok(solutions.next_watched(&Glance).is_none() && solutions.is_done())
}
