//! Gives a pool without end a round bound, so that puzzles can be drawn from it.

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::error::Result;
use crate::find::first::first;
use crate::number::Number;
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::walk::Work;

/// Bounds that look natural on a worksheet.
const ROUND: [i64; 13] = [10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000];
/// The work of looking for a solution within one bound: some hundredths of a second.
const LOOKING: Work = 20_000_000;

/// The puzzle with its pool cut off one round number beyond the first that allows a solution, which leaves room for many.
pub(super) fn bounded(search: &Search) -> Result<Option<Arc<Analysis>>> {
    let puzzle = search.puzzle();
    if puzzle.pool.any {
        return Ok(None);
    }
    let within = |bound: i64| -> Result<Puzzle> {
        Ok(Puzzle { pool: puzzle.pool.between(&Number::from(-bound), &Number::from(bound))?, ..puzzle.clone() })
    };
    let fewest = Number::whole(if puzzle.repeats { 1 } else { puzzle.cells.len() });
    for pair in ROUND.windows(2) {
        let tight = within(pair[0])?;
        if tight.pool.size().is_some_and(|size| size >= fewest)
            && first(&search.about(tight.without_clues(), search.monitor), Some(LOOKING))?.exists() == Some(true)
        {
            return Ok(Some(Analysis::new(within(pair[1])?)));
        }
    }
    Ok(None)
}
