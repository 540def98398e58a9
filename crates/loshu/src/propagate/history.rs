//! Every change of a domain since the first choice, with its cause, so that a dead end can be traced back.

use crate::model::{Int, Var};

/// Some 60 MB. A search that needs more goes on without learning.
const LONGEST: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Choice,
    Propagator(usize),
    Nogood(usize),
}

/// The place of an event in the history.
pub(super) type Time = usize;

/// All that one turn of its cause took from one variable.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub var: Var,
    pub cause: Cause,
    /// How many choices had been made.
    pub depth: usize,
    /// The domain that it had before: its bounds, and where its set lies among the words.
    low: Int,
    high: Int,
    words: (usize, usize),
}

/// The domain of a variable at some time. Its set is empty if it has only bounds.
#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    pub low: Int,
    pub high: Int,
    pub set: &'a [u64],
}

#[derive(Clone)]
pub(super) struct History {
    pub events: Vec<Event>,
    words: Vec<u64>,
    /// For each variable, the times of its events.
    times: Vec<Vec<Time>>,
    cause: Cause,
    /// When the present turn of that cause began.
    turn: Time,
}

impl History {
    pub fn new(variables: usize) -> Self {
        Self {
            events: Vec::new(),
            words: Vec::new(),
            times: vec![Vec::new(); variables],
            cause: Cause::Choice,
            turn: 0,
        }
    }

    pub fn is_too_long(&self) -> bool {
        self.events.len().max(self.words.len() / 4) > LONGEST
    }

    pub fn begin_turn(&mut self, cause: Cause) {
        (self.cause, self.turn) = (cause, self.events.len());
    }

    /// What is lost before the first choice is lost for good, and needs no cause.
    pub fn record(&mut self, var: Var, depth: usize, Snapshot { low, high, set }: Snapshot) {
        if depth > 0 && self.times[var].last().is_none_or(|&last| last < self.turn) {
            let words = (self.words.len(), self.words.len() + set.len());
            self.times[var].push(self.events.len());
            self.events.push(Event { var, cause: self.cause, depth, low, high, words });
            self.words.extend(set.iter().copied());
        }
    }

    pub fn rewind(&mut self, depth: usize) {
        while let Some(event) = self.events.pop_if(|event| event.depth > depth) {
            self.times[event.var].pop();
            self.words.truncate(event.words.0);
        }
    }

    /// The domain that the event at `time` narrowed.
    pub fn before(&self, time: Time) -> Snapshot<'_> {
        let Event { low, high, words: (start, end), .. } = self.events[time];
        Snapshot { low, high, set: &self.words[start..end] }
    }

    /// The times of a variable's events, ascending.
    pub fn of(&self, var: Var) -> &[Time] {
        &self.times[var]
    }
}
