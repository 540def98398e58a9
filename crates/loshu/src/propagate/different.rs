//! What a group of variables that must differ rules out.

use std::sync::Arc;

use itertools::Itertools;

use super::places::places;
use super::store::{Narrowed, NoValue, Store};
use crate::model::{Int, Ints, Var};
use crate::walk::Work;

pub(crate) struct Different {
    pub vars: Vec<Var>,
    /// They all have sets, whose bits line up, and each value can be had only once.
    pub has_sets: bool,
    /// A pool that lists some values several times, each of which may then be taken so often.
    pub copies: Option<Arc<Ints>>,
}

/// The values that some member of a group has, and those that several have.
#[derive(Default)]
pub(crate) struct Occurrences {
    once: Vec<u64>,
    twice: Vec<u64>,
}

/// Room that is kept from one group to the next.
#[derive(Default)]
pub(super) struct Scratch {
    occurrences: Occurrences,
    taken: Vec<Int>,
    /// The first and last of each run of values that are used up.
    runs: Vec<(Int, Int)>,
}

impl Occurrences {
    /// The sets of `vars` must line up with that of `like`.
    pub fn count(&mut self, store: &Store, vars: impl Iterator<Item = Var>, like: Var) {
        for set in [&mut self.once, &mut self.twice] {
            set.clear();
            set.resize(store.set(like).len(), 0);
        }
        for var in vars {
            for ((once, twice), own) in self.once.iter_mut().zip(&mut self.twice).zip(store.set(var)) {
                *twice |= *once & own;
                *once |= own;
            }
        }
    }

    /// How many values they have among them.
    pub fn size(&self) -> usize {
        self.once.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Those values, ascending, if the first bit stands for `base`.
    pub fn values(&self, base: Int) -> impl Iterator<Item = Int> {
        places(&self.once).map(move |place| base + place as Int)
    }
}

impl Different {
    pub(super) fn new(vars: Vec<Var>, copies: Option<Arc<Ints>>, store: &Store) -> Self {
        let shapes = vars.iter().map(|&var| (store.base(var), store.set(var).len()));
        let has_sets = copies.is_none() && { shapes }.all_equal_value().is_ok_and(|(_, words)| words > 0);
        Self { vars, has_sets, copies }
    }

    pub(super) fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Narrowed {
        if self.has_sets { self.by_sets(store, &mut scratch.occurrences) } else { self.by_bounds(store, scratch) }
    }

    /// Moves each bound off the values that are used up.
    fn by_bounds(&self, store: &mut Store, Scratch { taken, runs, .. }: &mut Scratch) -> Narrowed {
        store.work += 2 * self.vars.len() as Work;
        taken.clear();
        taken.extend(self.vars.iter().filter_map(|&var| store.only(var)));
        taken.sort_unstable();
        runs.clear();
        for (uses, &value) in taken.iter().dedup_with_count() {
            let copies = self.copies.as_ref().map_or(1, |pool| pool.copies(value));
            match runs.last_mut() {
                _ if uses > copies => return Err(NoValue),
                _ if uses < copies => {}
                Some((_, last)) if *last + 1 == value => *last = value,
                _ => runs.push((value, value)),
            }
        }
        let run_of = |value: Int| runs.get(runs.partition_point(|run| run.1 < value)).filter(|run| run.0 <= value);
        for &var in &self.vars {
            if !store.is_open(var) {
                store.note_holder(var);
                continue;
            }
            while let Some(&(_, last)) = run_of(store.low[var]) {
                store.narrow(var, last + 1, store.high[var])?;
            }
            while let Some(&(first, _)) = run_of(store.high[var]) {
                store.narrow(var, store.low[var], first - 1)?;
            }
        }
        Ok(())
    }

    /// Removes each value that is taken. If every value is needed, one that has one place left goes there.
    fn by_sets(&self, store: &mut Store, seen: &mut Occurrences) -> Narrowed {
        let (vars, first) = (&self.vars, self.vars[0]);
        store.work += (vars.len() * (2 + store.set(first).len())) as Work;
        seen.count(store, vars.iter().copied().filter(|&var| !store.is_open(var)), first);
        if seen.twice.iter().any(|&word| word != 0) {
            return Err(NoValue);
        }
        for &var in vars {
            if store.is_open(var) {
                store.remove_words(var, |_, index| seen.once[index])?;
            }
        }
        seen.count(store, vars.iter().copied(), first);
        if seen.size() != vars.len() {
            return if seen.size() < vars.len() { Err(NoValue) } else { Ok(()) };
        }
        for &var in vars {
            let has_own = store.set(var).iter().zip(&seen.twice).any(|(own, twice)| own & !twice != 0);
            if has_own && store.is_open(var) {
                store.remove_words(var, |_, index| seen.twice[index])?;
                store.narrow(var, store.low[var], store.low[var])?;
            }
        }
        Ok(())
    }
}

/// Moves the bounds of all other cells off the one value that `holder` has left.
pub(super) fn withdraw(store: &mut Store, holder: Var) -> Narrowed {
    let (value, cells) = (store.low[holder], store.avoiding_held);
    store.work += cells as Work / 2;
    store.note_holder(holder);
    for cell in 0..cells {
        if (store.low[cell] == value || store.high[cell] == value) && cell != holder {
            store.remove(cell, value)?;
        }
    }
    Ok(())
}
