//! What is needed to take choices back, in memory that grows with the model and not with its square.
//!
//! A choice saves each variable at most once. On a large model every choice may still move them all, so the older half
//! of a long trail is forgotten. Going back that far means making the choices before it again.

use crate::model::{Int, Var};

/// Some 25 MB.
const LONGEST: usize = 1 << 19;

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Between(Var, Int, Int),
    Not(Var, Int),
}

/// The bounds that a variable had.
#[derive(Clone, Copy)]
pub(super) struct Saved {
    pub var: Var,
    pub low: Int,
    pub high: Int,
}

#[derive(Clone)]
struct Level {
    choice: Choice,
    /// Where its saved bounds and words begin, unless they are forgotten.
    bounds: usize,
    words: usize,
}

#[derive(Clone, Default)]
pub(super) struct Trail {
    levels: Vec<Level>,
    /// How many of the first levels have lost what they saved.
    forgotten: usize,
    bounds: Vec<Saved>,
    words: Vec<u64>,
    /// For each variable, the last choice that saved it, by `serial`.
    saved_by: Vec<u64>,
    serial: u64,
}

impl Trail {
    /// What is narrowed before the first choice is never taken back, and so is not saved.
    pub fn new(variables: usize) -> Self {
        Self { saved_by: vec![0; variables], ..Self::default() }
    }

    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    pub fn is_too_long(&self) -> bool {
        self.bounds.len() > LONGEST
    }

    pub fn begin(&mut self, choice: Choice) {
        if self.is_too_long() {
            self.forget_half();
        }
        self.levels.push(Level { choice, bounds: self.bounds.len(), words: self.words.len() });
        self.serial += 1;
    }

    pub fn save(&mut self, bounds: Saved, set: &[u64]) {
        if self.saved_by[bounds.var] != self.serial {
            self.saved_by[bounds.var] = self.serial;
            self.bounds.push(bounds);
            self.words.extend(set.iter().copied());
        }
    }

    fn starts(&self, depth: usize) -> (usize, usize) {
        self.levels.get(depth).map_or((self.bounds.len(), self.words.len()), |level| (level.bounds, level.words))
    }

    #[cold]
    fn forget_half(&mut self) {
        self.forgotten += self.levels[self.forgotten..].partition_point(|level| level.bounds < self.bounds.len() / 2);
        let (bounds, words) = self.starts(self.forgotten);
        for level in &mut self.levels[self.forgotten..] {
            level.bounds -= bounds;
            level.words -= words;
        }
        self.bounds.drain(..bounds);
        self.words.drain(..words);
    }

    /// Takes back all but the first `depth` choices, and gives what they saved, the latest first. `None` if that is
    /// forgotten.
    pub fn rewind(&mut self, depth: usize) -> Option<(impl Iterator<Item = Saved>, impl Iterator<Item = u64>)> {
        if depth < self.forgotten {
            return None;
        }
        let (bounds, words) = self.starts(depth);
        self.levels.truncate(depth);
        // What a nogood now takes away belongs to the last choice that is left.
        self.serial += 1;
        Some((self.bounds.drain(bounds..).rev(), self.words.drain(words..).rev()))
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.levels.iter().map(|level| level.choice)
    }
}
