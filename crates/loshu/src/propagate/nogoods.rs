//! The clauses that a search has learnt, and what they rule out.
//!
//! A clause says nothing while two of its literals are possible. So only its first two are watched, and when one of
//! them fails another takes its place. If there is none, the first must hold.

use itertools::Itertools;

use super::clause::{Claim, Clause};
use super::history::Cause;
use super::store::Store;
use crate::model::Var;
use crate::walk::Work;

/// At first so many are kept, and after each weeding so many more, up to the last figure. Long lists of watches
/// would cost more than their clauses save. Tests must reach a weeding on small puzzles.
const FIRST_ROOM: usize = if cfg!(test) { 10 } else { 500 };
const MORE_ROOM: usize = FIRST_ROOM / 5;
const MOST_ROOM: usize = 20_000;

struct Nogood {
    clause: Clause,
    /// At how many depths its literals failed. The fewer, the more often it is of use.
    glue: usize,
    /// It has helped to explain a dead end since the last weeding.
    was_used: bool,
}

/// A short test that a literal is still possible, so that its clause need not be read.
#[derive(Clone, Copy)]
enum Support {
    /// A word of the store, and values in it.
    Among(u32, u64),
    AtLeast(i64),
    AtMost(i64),
    /// The bound is too large to be kept here.
    Unknown,
}

#[derive(Clone, Copy)]
struct Watch {
    nogood: u32,
    support: Support,
}

pub(super) struct Nogoods {
    all: Vec<Nogood>,
    /// For each variable.
    watches: Vec<Vec<Watch>>,
    room: usize,
}

fn watch(nogood: usize, (var, claim): (Var, Claim), store: &Store) -> Watch {
    let support = match claim {
        Claim::Among(words) => {
            let index = words.iter().zip(store.set(var)).position(|(claimed, own)| claimed & own != 0).unwrap_or(0);
            Support::Among((store.first_word(var) + index) as u32, words[index])
        }
        Claim::AtLeast(bound) => bound.try_into().map_or(Support::Unknown, Support::AtLeast),
        Claim::AtMost(bound) => bound.try_into().map_or(Support::Unknown, Support::AtMost),
    };
    Watch { nogood: nogood as u32, support }
}

impl Support {
    fn holds(self, var: Var, store: &Store) -> bool {
        match self {
            Self::Among(word, values) => store.word(word as usize) & values != 0,
            Self::AtLeast(bound) => store.high[var] >= bound.into(),
            Self::AtMost(bound) => store.low[var] <= bound.into(),
            Self::Unknown => false,
        }
    }
}

fn is_possible((var, claim): (Var, Claim), store: &Store) -> bool {
    claim.is_possible(store.now(var))
}

impl Nogoods {
    pub fn new(variables: usize) -> Self {
        Self { all: Vec::new(), watches: vec![Vec::new(); variables], room: FIRST_ROOM }
    }

    /// If it has caused an event, that was by its first literal.
    pub fn clause(&self, index: usize) -> &Clause {
        &self.all[index].clause
    }

    pub fn note_use(&mut self, index: usize) {
        self.all[index].was_used = true;
    }

    /// Adds a clause of which only the first literal is possible, and the second failed last. The first is enforced.
    pub fn learn(&mut self, clause: Clause, glue: usize, store: &mut Store) -> Result<(), Cause> {
        if self.all.len() >= self.room {
            self.weed(store);
        }
        let index = self.all.len();
        for literal in clause.iter().take(if clause.len() > 1 { 2 } else { 0 }) {
            self.watches[literal.0].push(watch(index, literal, store));
        }
        self.all.push(Nogood { clause, glue, was_used: true });
        self.enforce(index, store)
    }

    fn enforce(&self, index: usize, store: &mut Store) -> Result<(), Cause> {
        let ((var, claim), cause) = (self.all[index].clause.get(0), Cause::Nogood(index));
        store.begin_turn(cause);
        if is_possible((var, claim), store) { claim.enforce(var, store).map_err(|_| cause) } else { Err(cause) }
    }

    /// Draws the consequences of a change of `var`. An error is the nogood that failed.
    pub fn propagate(&mut self, var: Var, store: &mut Store) -> Result<(), Cause> {
        store.work += self.watches[var].len() as Work / 2;
        let mut at = 0;
        while let Some(&Watch { nogood, support }) = self.watches[var].get(at) {
            if support.holds(var, store) {
                at += 1;
                continue;
            }
            store.work += 4;
            let (index, clause) = (nogood as usize, &mut self.all[nogood as usize].clause);
            let has_failed = |literal: (Var, Claim)| literal.0 == var && !is_possible(literal, store);
            if has_failed(clause.get(0)) {
                clause.swap(0, 1);
            } else if !has_failed(clause.get(1)) {
                self.watches[var][at] = watch(index, clause.get(usize::from(clause.get(0).0 != var)), store);
                at += 1;
                continue;
            }
            let (first, claim) = clause.get(0);
            if claim.is_certain(store.now(first)) {
                at += 1;
            } else if let Some(other) = (2..clause.len()).find(|&other| is_possible(clause.get(other), store)) {
                store.work += other as Work;
                clause.swap(1, other);
                self.watches[var].swap_remove(at);
                self.watches[clause.get(1).0].push(watch(index, clause.get(1), store));
            } else {
                store.work += clause.len() as Work;
                self.watches[var][at] = watch(index, clause.get(1), store);
                self.enforce(index, store)?;
                at += 1;
            }
        }
        Ok(())
    }

    /// Drops the less useful half, but for those that are the cause of something.
    fn weed(&mut self, store: &mut Store) {
        let events = &mut store.history.as_mut().expect("a search that learns keeps a history").events;
        let by_worth =
            (0..self.all.len()).rev().sorted_by_key(|&index| (!self.all[index].was_used, self.all[index].glue));
        let mut is_kept = vec![false; self.all.len()];
        for index in by_worth.take(self.all.len() / 2) {
            is_kept[index] = true;
        }
        for event in events.iter() {
            if let Cause::Nogood(index) = event.cause {
                is_kept[index] = true;
            }
        }
        let mut places = vec![0; self.all.len()];
        for (place, index) in is_kept.iter().positions(|&is_kept| is_kept).enumerate() {
            self.all.swap(place, index);
            self.all[place].was_used = false;
            places[index] = place;
        }
        self.all.truncate(is_kept.iter().filter(|&&is_kept| is_kept).count());
        for event in events {
            if let Cause::Nogood(index) = &mut event.cause {
                *index = places[*index];
            }
        }
        for watches in &mut self.watches {
            watches.retain(|watch| is_kept[watch.nogood as usize]);
            for watch in watches {
                watch.nogood = places[watch.nogood as usize] as u32;
            }
        }
        self.room = (self.room + MORE_ROOM).min(MOST_ROOM).max(self.all.len() + MORE_ROOM);
    }
}
