//! Traces a dead end back to a nogood.
//!
//! It starts from the facts on which something failed, and again and again puts the reason for the latest in its place.
//! That ends when just one of them came about at the deepest depth. The others hold further up, where they rule it out.
//! Dropping the facts that follow from the rest was measured to cost more than it saves.

use std::collections::BinaryHeap;

use itertools::Itertools;

use super::clause::{Claim, Clause};
use super::facts::{Facts, Loss};
use super::history::{Cause, Event, Time};
use super::network::Network;
use super::nogoods::Nogoods;
use super::reasons;
use super::store::Store;
use crate::model::{Int, Var};
use crate::walk::Work;

const WORK_A_REASON: Work = 15;
const WORK_A_FACT: Work = 8;

pub(super) struct Lesson {
    /// Its literals failed in falling order of time. It is empty if the model has no solution.
    pub clause: Clause,
    /// The depths at which the first and the second of them failed.
    pub failed_at: usize,
    pub applies_at: usize,
    pub glue: usize,
}

/// The part of a variable's domain that a literal speaks of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Set,
    Low,
    High,
}

/// The nogood so far: for each variable, the values whose absence it needs.
pub(super) struct Analyser {
    /// They line up with the words of the store.
    words: Vec<u64>,
    /// For each variable without a set: all values up to the first, and all from the second.
    ends: Vec<[Int; 2]>,
    /// For each side of each variable, when the last of those values went.
    times: Vec<[Option<Time>; 3]>,
    /// Those times, and some that are out of date.
    latest: BinaryHeap<(Time, Side)>,
    blamed: Vec<Var>,
    is_blamed: Vec<bool>,
    reason: Clause,
    lost: Vec<u64>,
    work: Work,
}

const NO_ENDS: [Int; 2] = [Int::MIN, Int::MAX];

/// When a claim that has failed was last possible, unless it was not even before the first choice.
fn failure(store: &Store, var: Var, claim: Claim) -> Option<Time> {
    let (history, times) = (store.history(), store.history().of(var));
    times[..times.partition_point(|&time| claim.is_possible(history.before(time)))].last().copied()
}

impl Analyser {
    pub fn new(store: &Store) -> Self {
        let variables = store.low.len();
        Self {
            words: vec![0; store.all_words()],
            ends: vec![NO_ENDS; variables],
            times: vec![[None; 3]; variables],
            latest: BinaryHeap::new(),
            blamed: Vec::new(),
            is_blamed: vec![false; variables],
            reason: Clause::default(),
            lost: Vec::new(),
            work: 0,
        }
    }

    pub fn analyse(
        &mut self,
        net: &Network,
        store: &mut Store,
        nogoods: &mut Nogoods,
        culprit: Cause,
        blame: &mut dyn FnMut(Var),
    ) -> Lesson {
        self.begin(net, store, nogoods, culprit);
        let events = &store.history().events;
        let mut literals = Vec::new();
        while let Some((time, side)) = self.pop(store) {
            if self.peek(store).is_none_or(|next| events[next].depth < events[time].depth) {
                literals.push((time, side));
                break;
            }
            self.resolve(net, store, nogoods, time, side);
        }
        literals.extend(std::iter::from_fn(|| self.pop(store)));

        let mut clause = Clause::default();
        for &(time, side) in &literals {
            clause.push(events[time].var, self.claim(store, events[time].var, side));
        }
        let depths = literals.iter().map(|&(time, _)| events[time].depth).dedup().collect_vec();
        let [failed_at, applies_at] = [0, 1].map(|index| depths.get(index).copied().unwrap_or(0));
        for var in self.blamed.drain(..) {
            self.words[store.first_word(var)..][..store.set(var).len()].fill(0);
            (self.ends[var], self.is_blamed[var]) = (NO_ENDS, false);
            blame(var);
        }
        store.work += std::mem::take(&mut self.work);
        Lesson { clause, failed_at, applies_at, glue: depths.len() }
    }

    /// Takes in the facts on which `culprit` failed.
    fn begin(&mut self, net: &Network, store: &Store, nogoods: &mut Nogoods, culprit: Cause) {
        let now = store.history().events.len();
        let emptied = store.changed.last().copied().filter(|&var| store.has_set(var) && store.size(var) == 0);
        self.reason.clear();
        let mut facts = Facts { store, time: now, denials: &mut self.reason };
        match (emptied, culprit) {
            (Some(var), _) => facts.whole(var),
            (None, Cause::Propagator(index)) => reasons::explain(net, index, None, &mut facts),
            (None, Cause::Nogood(index)) => {
                nogoods.note_use(index);
                self.reason.clone_from(nogoods.clause(index));
            }
            (None, Cause::Choice) => unreachable!("a choice is no culprit"),
        }
        self.take_in_reason(store);
        // That a variable has some value is no lesson.
        if emptied.is_some()
            && let Some((time, side)) = self.pop(store)
        {
            self.resolve(net, store, nogoods, time, side);
        }
    }

    fn claim(&self, store: &Store, var: Var, side: Side) -> Claim<'_> {
        match side {
            Side::Set => Claim::Among(&self.words[store.first_word(var)..][..store.set(var).len()]),
            Side::Low => Claim::AtMost(self.ends[var][0]),
            Side::High => Claim::AtLeast(self.ends[var][1]),
        }
    }

    fn peek(&mut self, store: &Store) -> Option<Time> {
        while let Some(&(time, side)) = self.latest.peek() {
            if self.times[store.history().events[time].var][side as usize] == Some(time) {
                return Some(time);
            }
            self.latest.pop();
        }
        None
    }

    fn pop(&mut self, store: &Store) -> Option<(Time, Side)> {
        self.peek(store)?;
        let (time, side) = self.latest.pop()?;
        self.times[store.history().events[time].var][side as usize] = None;
        Some((time, side))
    }

    fn note_time(&mut self, var: Var, side: Side, time: Time) {
        if self.times[var][side as usize] < Some(time) {
            self.times[var][side as usize] = Some(time);
            self.latest.push((time, side));
        }
    }

    fn take_in_reason(&mut self, store: &Store) {
        let reason = std::mem::take(&mut self.reason);
        for (var, claim) in reason.iter() {
            let Some(time) = failure(store, var, claim) else { continue };
            let side = match claim {
                Claim::Among(words) => {
                    for (all, own) in self.words[store.first_word(var)..].iter_mut().zip(words) {
                        *all |= own;
                    }
                    Side::Set
                }
                Claim::AtMost(bound) => {
                    self.ends[var][0] = self.ends[var][0].max(bound);
                    Side::Low
                }
                Claim::AtLeast(bound) => {
                    self.ends[var][1] = self.ends[var][1].min(bound);
                    Side::High
                }
            };
            self.note_time(var, side, time);
            if !std::mem::replace(&mut self.is_blamed[var], true) {
                self.blamed.push(var);
            }
        }
        self.reason = reason;
    }

    /// Finds the reason for the event at `time`, as far as the nogood needs what it took.
    fn find_reason(&mut self, net: &Network, store: &Store, nogoods: &Nogoods, time: Time, side: Side) {
        let Event { var, cause, .. } = store.history().events[time];
        self.reason.clear();
        match cause {
            Cause::Propagator(index) => {
                let needed = self.words[store.first_word(var)..].iter();
                self.lost.clear();
                self.lost.extend(needed.zip(store.history().before(time).set).map(|(needed, had)| needed & had));
                let values = match side {
                    Side::Set => Claim::Among(&self.lost),
                    Side::Low => Claim::AtMost(self.ends[var][0]),
                    Side::High => Claim::AtLeast(self.ends[var][1]),
                };
                let mut facts = Facts { store, time, denials: &mut self.reason };
                reasons::explain(net, index, Some(Loss { var, values }), &mut facts);
                self.work += 2 * net.scopes[index].len() as Work;
            }
            Cause::Nogood(index) => {
                for (other, claim) in nogoods.clause(index).iter().skip(1) {
                    self.reason.push(other, claim);
                }
            }
            Cause::Choice => unreachable!("a choice is the first event at its depth, and so is never resolved"),
        }
        self.work += WORK_A_REASON + WORK_A_FACT * self.reason.len() as Work;
    }

    /// Takes from the nogood the values that the event at `time` took.
    fn release(&mut self, store: &Store, time: Time, side: Side) {
        let var = store.history().events[time].var;
        match side {
            Side::Set => {
                for (needed, had) in
                    self.words[store.first_word(var)..].iter_mut().zip(store.history().before(time).set)
                {
                    *needed &= !had;
                }
                if let Some(earlier) = failure(store, var, self.claim(store, var, side)) {
                    self.note_time(var, side, earlier);
                }
            }
            Side::Low => self.ends[var][0] = NO_ENDS[0],
            Side::High => self.ends[var][1] = NO_ENDS[1],
        }
    }

    /// Puts the reason for the event at `time` in place of the values that it took.
    fn resolve(&mut self, net: &Network, store: &Store, nogoods: &mut Nogoods, time: Time, side: Side) {
        if let Cause::Nogood(index) = store.history().events[time].cause {
            nogoods.note_use(index);
        }
        self.find_reason(net, store, nogoods, time, side);
        self.release(store, time, side);
        self.take_in_reason(store);
    }
}
