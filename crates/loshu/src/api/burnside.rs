//! From the number of all solutions to the number of their classes.
//!
//! Where values differ, no permutation of cells fixes a solution, so it is a division. With repeated values or
//! the complement some do: Burnside's lemma then averages the fixed solutions over a small group, and for a large
//! one the smallest members are listed.

use std::collections::{HashMap, HashSet};

use num_bigint::BigUint;
use num_integer::Integer;

use super::counts::Counts;
use crate::count::total::Total;
use crate::engine::Engine;
use crate::error::{ErrorKind, Result};
use crate::monitor::{Patient, Quiet};
use crate::number::{Natural, Number};
use crate::puzzle::{CellId, Linear, Puzzle, Relation};
use crate::search::Search;
use crate::symmetry::{Chain, Permutation, Symmetry};
use crate::walk::Tally;

/// A group is listed if its order times the number of cells is at most this.
const LISTABLE: usize = 2_000_000;
/// Up to this size a figure's groups take no time, so even a stopped count gets them.
const QUICK_GROUP_CELLS: usize = 256;

/// How many solutions each permutation fixes, alone or followed by the complement.
type Fixed = HashMap<(Permutation, bool), Tally>;

pub(crate) fn classified(search: &Search, total: Total, symmetries: &[Symmetry]) -> Result<Counts> {
    let mut counts = Counts { engine: total.engine, ..Counts::blank(search) };
    let mut fixed = Fixed::from([(((0..search.puzzle().cells.len()).collect(), false), total.tally.clone())]);
    for &symmetry in symmetries.iter().filter(|symmetry| symmetry.require_for(search.puzzle()).is_ok()) {
        let patient = Patient(search.monitor);
        let monitor = if search.puzzle().cells.len() <= QUICK_GROUP_CELLS { &patient } else { search.monitor };
        let classes = match search.analysis.group(symmetry, monitor) {
            Ok(group) => {
                counts.orders.insert(symmetry, Natural(group.order()));
                classes(search, symmetry, group, &total, &mut fixed)?
            }
            Err(error) if error.kind() == ErrorKind::Stopped => {
                Some(Tally { count: total.tally.count.clone().min(1u32.into()), complete: false })
            }
            Err(error) => return Err(error),
        };
        if let Some(classes) = classes {
            counts.counts.insert(symmetry, classes.into());
        }
    }
    Ok(counts)
}

/// `None` for a symmetry that was not asked for, and whose classes could only be listed.
fn classes(
    search: &Search,
    symmetry: Symmetry,
    group: &Chain,
    Total { tally: total, engine }: &Total,
    fixed: &mut Fixed,
) -> Result<Option<Tally>> {
    let order = group.order() * if search.options.complement { 2u32 } else { 1 };
    let acts_freely = search.puzzle().values_differ() && !search.options.complement;
    let mut sum = total.clone();
    if acts_freely || !total.complete || total.count == BigUint::ZERO {
        return Ok(Some(divided(sum, &order)));
    }
    if !is_listable(group) {
        if symmetry != search.options.up_to && !search.options.complement {
            return Ok(None);
        }
        let (mut count, quiet) = (0u64, Quiet(search.monitor));
        let search = search
            .about_analysed(search.analysis.clone(), &quiet)
            .engine(None)
            .up_to(symmetry)
            .complement(search.options.complement)
            .sorted(false);
        let outcome = search.list(|_| {
            count += 1;
            true
        })?;
        return Ok(Some(Tally { count: count.into(), complete: outcome.is_complete() }));
    }
    sum.count = BigUint::ZERO;
    for (image, size) in conjugacy_classes(group) {
        if !sum.complete {
            break;
        }
        let complements: &[bool] = if search.options.complement { &[false, true] } else { &[false] };
        for &complemented in complements {
            let key = (image.clone(), complemented);
            if !fixed.contains_key(&key) {
                fixed.insert(key.clone(), fixed_by(search, &image, complemented, *engine)?);
            }
            sum.add(&size.into(), &fixed[&key]);
        }
    }
    Ok(Some(divided(sum, &order)))
}

/// `engine` counted all the solutions.
fn fixed_by(search: &Search, image: &[usize], complemented: bool, engine: Option<Engine>) -> Result<Tally> {
    let pairs_up = image.iter().enumerate().all(|(cell, &other)| image[other] == cell);
    if search.puzzle().values_differ() && !(complemented && pairs_up) {
        return Ok(Tally::exactly(0u32));
    }
    let ends = if complemented { Some(&search.analysis.complement()?.values) } else { None };
    let quiet = Quiet(search.monitor);
    let fixed = search.about(fixed_puzzle(search.puzzle(), image, ends), &quiet);
    // Where the whole has a formula, what a permutation fixes has a smaller one, and no search need be planned.
    if engine == Some(Engine::Formula)
        && !complemented
        && let Ok(total) = fixed.clone().engine(engine).total()
    {
        return Ok(total.tally);
    }
    Ok(fixed.engine(None).total()?.tally)
}

/// The puzzle of the solutions that a permutation fixes; with `ends`, after each value v is replaced by `ends` − v.
pub(super) fn fixed_puzzle(puzzle: &Puzzle, image: &[usize], ends: Option<&Number>) -> Puzzle {
    let mut puzzle = puzzle.clone();
    for (cell, &other) in image.iter().enumerate() {
        let [cell, other] = [cell, other].map(|index| Linear::cell(CellId::new(index)));
        let value = match ends {
            Some(ends) => Linear::constant(ends.clone()).minus(&other),
            None => other,
        };
        puzzle = puzzle.with_rule(cell, Relation::Equal, value);
    }
    puzzle
}

pub(super) fn is_listable(group: &Chain) -> bool {
    group.small_order(LISTABLE / group.cells).is_some()
}

/// One member of each class, and its size, the identity first. Conjugate symmetries fix equally many solutions.
pub(super) fn conjugacy_classes(group: &Chain) -> Vec<(Permutation, usize)> {
    let mut seen = HashSet::new();
    let mut classes = Vec::new();
    for element in group.elements() {
        let (before, mut fresh) = (seen.len(), vec![element.clone()]);
        while let Some(image) = fresh.pop() {
            if seen.insert(image.clone()) {
                for by in &group.generators {
                    let mut conjugate = image.clone();
                    for (cell, &to) in image.iter().enumerate() {
                        conjugate[by[cell]] = by[to];
                    }
                    fresh.push(conjugate);
                }
            }
        }
        if seen.len() > before {
            classes.push((element, seen.len() - before));
        }
    }
    classes
}

/// The classes that a total stands for: at least so many if it is incomplete.
fn divided(total: Tally, order: &BigUint) -> Tally {
    assert!(
        !total.complete || total.count.is_multiple_of(order),
        "{} is no multiple of the order {order}",
        total.count
    );
    Tally { count: total.count.div_ceil(order), ..total }
}
