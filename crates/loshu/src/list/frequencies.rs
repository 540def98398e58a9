//! Counts how often each cell holds each value.
//!
//! The cells of one orbit hold a value equally often, so one walk through the cases of a count tallies them all. A
//! figure whose solutions are too many to visit is counted once for each orbit and value instead.

use std::sync::Mutex;

use itertools::Itertools;
use num_bigint::BigUint;

use super::traversal::Traversal;
use crate::count::select::Purpose;
use crate::count::total::Total;
use crate::error::{Error, Result};
use crate::limits::MAX_ROWS;
use crate::model::{Int, Model};
use crate::monitor::{Share, Stage};
use crate::number::{Natural, Number, grouped};
use crate::puzzle::CellId;
use crate::search::Search;
use crate::symmetry::Symmetry;
use crate::threads;
use crate::walk::Tally;

/// For each cell, the values that it holds in some solution, ascending, and in how many.
pub(crate) type ByCell = Vec<Vec<(Number, Natural)>>;

/// For each orbit of cells, how often one of them holds each value of the pool.
struct ByOrbit {
    orbits: Vec<Vec<usize>>,
    counts: Vec<Vec<BigUint>>,
    complete: bool,
}

/// The pool must be finite.
pub(crate) fn by_cell(search: &Search) -> Result<(ByCell, Total)> {
    let model = search.analysis.model(search.monitor)?;
    let pool = model.pool.iter().dedup().take(MAX_ROWS + 1).collect_vec();
    if pool.len() * model.cells > MAX_ROWS {
        let error =
            format!("a table of cells and values would have more than the limit of {} entries", grouped(MAX_ROWS));
        return Err(Error::new(error).with_advice("narrow it with <values>, or count <by> one cell"));
    }
    let choice = search.selector().count(Purpose::Count)?;
    // The counts with one cell given take about as long together as the whole does without symmetry.
    let counted_apart = choice.cost() * (model.cells * pool.len()) as f64;
    let limit = if choice.engine.only_counts() { counted_apart } else { f64::MAX };
    let traversal = if search.selector().can_visit_cases() { Traversal::by_cases(search, limit)? } else { None };
    let ByOrbit { orbits, counts, complete } = match traversal {
        Some(traversal) => by_walking(search, &traversal, model, &pool),
        None => by_counting(search, model, &pool)?,
    };
    let tally = Tally { count: counts[0].iter().sum(), complete };
    let mut by_cell = vec![Vec::new(); model.cells];
    for (orbit, counts) in orbits.iter().zip(counts) {
        let held = pool.iter().zip(counts).filter(|(_, count)| *count != BigUint::ZERO);
        let held = held.map(|(&value, count)| (model.number(0, value), Natural(count))).collect_vec();
        for &cell in orbit {
            by_cell[cell].clone_from(&held);
        }
    }
    Ok((by_cell, Total { tally, engine: Some(choice.engine) }))
}

fn by_walking(search: &Search, traversal: &Traversal, model: &Model, pool: &[Int]) -> ByOrbit {
    search.monitor.stage(Stage::Counting);
    let is_run = model.span() == pool.len() as Int;
    let rank = |value: Int| if is_run { value as usize } else { pool.partition_point(|&lower| lower < value) };
    let all = Mutex::new(vec![0u64; model.cells * pool.len()]);
    let complete = threads::share(search.thread_count(), traversal.units(), |unit| {
        search.monitor.progress(unit as f64 / traversal.units() as f64);
        let mut own = vec![0u64; model.cells * pool.len()];
        let complete = traversal.walk(unit, model.cells as i64, search.monitor, |values| {
            for (counts, &value) in own.chunks_exact_mut(pool.len()).zip(values) {
                counts[rank(value)] += 1;
            }
            true
        });
        for (all, own) in threads::lock(&all).iter_mut().zip(own) {
            *all += own;
        }
        complete
    });
    let (all, order, orbits) = (threads::lock(&all), traversal.group.order(), traversal.group.orbits());
    let of_orbit = |orbit: &Vec<usize>| {
        let visited = |rank: usize| orbit.iter().map(|cell| all[cell * pool.len() + rank]).sum::<u64>();
        (0..pool.len()).map(|rank| &order / orbit.len() * visited(rank)).collect()
    };
    ByOrbit { counts: orbits.iter().map(of_orbit).collect(), orbits, complete }
}

fn by_counting(search: &Search, model: &Model, pool: &[Int]) -> Result<ByOrbit> {
    let orbits = search.analysis.group(Symmetry::Structure, search.monitor)?.orbits();
    let (mut counts, mut complete) = (vec![vec![BigUint::ZERO; pool.len()]; orbits.len()], true);
    for (index, (orbit, rank)) in (0..orbits.len()).cartesian_product(0..pool.len()).enumerate() {
        let puzzle = search.puzzle().clone().with_value(CellId::new(orbits[orbit][0]), &model.number(0, pool[rank]));
        let tally = search.about(puzzle, &Share::nth(search.monitor, index, orbits.len() * pool.len())).total()?.tally;
        (counts[orbit][rank], complete) = (tally.count, tally.complete);
        if !complete {
            break;
        }
    }
    Ok(ByOrbit { orbits, counts, complete })
}
