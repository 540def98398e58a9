//! Guesses that a solution is its own complement when the figure is turned over in some way.
//!
//! Take a symmetry that swaps the cells in pairs, and let every pair add up alike. Half the cells then follow from the
//! others, and half the lines hold by themselves. Such solutions are few, but far denser among what is left to search.

use itertools::Itertools;

use crate::algebra::usable::caps::known_sum;
use crate::analysis::Analysis;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::number::Number;
use crate::puzzle::{CellId, Linear, Puzzle, Relation, Values};
use crate::random::Random;
use crate::symmetry::{Permutation, Symmetry};

/// A smaller figure needs no guess, and the group of a larger one takes too long to find.
const CELLS: std::ops::RangeInclusive<usize> = 16..=1_000;
/// The swaps are looked for among so many members of the group.
const DRAWS: usize = 100;
const MOST_SWAPS: usize = 4;
/// Pairs are made of the lowest values of a pool, up to so many.
const MOST_VALUES: usize = 1_000;

/// Symmetries that are their own inverse and leave at most one cell in its place.
fn swaps(analysis: &Analysis, monitor: &dyn Monitor) -> Result<Vec<Permutation>> {
    let group = analysis.group(Symmetry::Structure, monitor)?;
    let (cells, mut random) = ((0..group.cells).collect_vec(), Random::new(0));
    let is_swap = |image: &Permutation| {
        cells.iter().all(|&cell| image[image[cell]] == cell)
            && cells.iter().filter(|&&cell| image[cell] == cell).count() <= 1
    };
    // Swaps that take equally many lines to themselves are likely to be one guess turned round, so only one is kept.
    let lines_kept = |image: &Permutation| {
        let keeps = |line: &Linear| {
            line.terms.iter().all(|(cell, _)| line.terms.iter().any(|(own, _)| own.index() == image[cell.index()]))
        };
        analysis.puzzle.common_lines().filter(|line| keeps(line)).count()
    };
    let drawn = (0..DRAWS).map(|_| group.any_image(&cells, &mut random));
    let all = group.generators.iter().cloned().chain(drawn).filter(is_swap);
    Ok(all.unique_by(|image| lines_kept(image)).take(MOST_SWAPS).collect())
}

/// What each pair is to add up to. Where that is free, it is the least total with pairs to spare, or that with the most.
fn pair_total(puzzle: &Puzzle, sum: Option<Number>, values: &[Number]) -> Option<Number> {
    if puzzle.uses_whole_pool() {
        return Some(values.first()? + values.last()?);
    }
    if let Some(sum) = sum {
        let weight = puzzle.common_lines().map(Linear::weight).all_equal_value().ok().filter(Number::is_positive)?;
        return Some((&sum + &sum) / weight);
    }
    let values: Vec<i64> = values.iter().map(|value| value.to_i64()).collect::<Option<_>>()?;
    let totals = values.iter().tuple_combinations().map(|(&a, &b)| i128::from(a) + i128::from(b));
    let needs_middle =
        |total: i128| puzzle.cells.len() % 2 == 1 && !values.iter().any(|&own| 2 * i128::from(own) == total);
    let by_total = totals.sorted_unstable().dedup_with_count().filter(|&(_, total)| !needs_middle(total));
    let enough = 3 * puzzle.cells.len() / 4;
    let (_, total) = by_total.min_by_key(|&(pairs, total)| (enough.saturating_sub(pairs), total))?;
    Some(Number::whole(total))
}

/// Puzzles whose solutions are all solutions of this one.
pub(super) fn with_imposed_symmetry(analysis: &Analysis, monitor: &dyn Monitor) -> Result<Vec<Puzzle>> {
    let puzzle = &analysis.puzzle;
    if !CELLS.contains(&puzzle.cells.len()) || !puzzle.adds() || puzzle.sums().is_none() || !puzzle.values_differ() {
        return Ok(Vec::new());
    }
    let values = puzzle.pool.iter().take(MOST_VALUES).collect_vec();
    let Some(total) = pair_total(puzzle, known_sum(puzzle, analysis.forced_sum(monitor)?), &values) else {
        return Ok(Vec::new());
    };
    let paired = values.iter().filter(|&value| values.binary_search(&(&total - value)).is_ok()).cloned().collect_vec();
    if paired.len() < puzzle.cells.len() {
        return Ok(Vec::new());
    }
    let imposed = |image: Permutation| {
        let mut own = Puzzle { pool: Values::of(paired.iter().cloned()), ..puzzle.clone() };
        for (cell, mate) in image.into_iter().enumerate().filter(|&(cell, mate)| cell <= mate) {
            let pair = Linear::cell(CellId::new(cell)).plus(&Number::ONE, &Linear::cell(CellId::new(mate)));
            own = own.with_rule(pair.tidied(), Relation::Equal, total.clone());
        }
        own
    };
    Ok(swaps(analysis, monitor)?.into_iter().map(imposed).collect())
}
