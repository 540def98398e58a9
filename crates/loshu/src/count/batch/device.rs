//! What another executor of a program is handed, such as a graphics card.
//!
//! The kernel here grows the tree as far as some depth. The nodes there are the *roots* of a device, which counts the
//! solutions under each of them by the remaining levels. Both sides read the same levels and the same nodes.

use std::fmt::Debug;

use super::level::Level;
use super::program::Program;
use super::slots::{RankTables, ValueSet};
use super::word::CAPACITY;
use crate::error::Result;
use crate::monitor::Monitor;

/// Somewhere else to count than the processor. Only the crate `loshu-gpu` is meant to implement it.
pub trait Device: Debug + Send + Sync {
    /// How many roots keep it busy.
    fn roots_wanted(&self) -> usize;

    /// A stop is an error.
    fn compile(&self, blueprint: &Blueprint, monitor: &dyn Monitor) -> Result<Box<dyn Executor + '_>>;
}

/// A device with one program.
pub trait Executor: Send + Sync {
    /// The solutions under each root. A stop is an error, since it leaves no root's count whole.
    fn count(&self, load: &Load, monitor: &dyn Monitor) -> Result<Vec<u32>>;
}

/// The part of a program that is left below the roots.
pub struct Blueprint<'a> {
    /// At least one, and at most [`Self::MOST_LEVELS`]. A root comes with its candidates for the first.
    pub levels: &'a [Level],
    pub widths: Widths,
    pub cells: usize,
    /// Placing a value does not use it up.
    pub repeats: bool,
    /// Set if a bit stands for a rank in the pool, and not for a value.
    pub ranks: Option<RankTables<ValueSet>>,
}

impl<'a> Blueprint<'a> {
    /// A device may keep a bit for each level in one word.
    pub const MOST_LEVELS: usize = u32::BITS as usize;

    pub(crate) fn new(program: &'a Program, depth: usize) -> Self {
        Self {
            levels: &program.levels[depth..],
            widths: Widths::of(program),
            cells: program.model().cells,
            repeats: program.model().repeats,
            ranks: program.slots.are_ranks.then(|| RankTables::new(&program.slots, |set| set)),
        }
    }
}

/// How many words of 32 bits the parts of a node take. The lowest word of each comes first.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub set: usize,
    pub column: usize,
}

impl Widths {
    fn of(program: &Program) -> Self {
        Self { set: (program.width / u32::BITS) as usize, column: (program.width.min(u64::BITS) / u32::BITS) as usize }
    }

    /// Those of the candidates, the free values, and then each column.
    fn of_rows(self) -> impl Iterator<Item = usize> {
        [self.set; 2].into_iter().chain(std::iter::repeat(self.column))
    }

    /// The words of a node at `level`: its rows, and last its tag.
    pub fn of_node(self, level: &Level) -> usize {
        2 * self.set + level.gains.len() * self.column + 1
    }
}

/// The lowest `words` words of `row`.
pub fn words_of(row: ValueSet, words: usize) -> impl Iterator<Item = u32> {
    (0..words as u32).map(move |word| (row >> (word * u32::BITS)) as u32)
}

/// The roots of some units, which a device counts together.
pub struct Load {
    pub nodes: Vec<u32>,
    /// For each unit and each cell, the set of values that it may take.
    pub allowed: Vec<u32>,
    widths: Widths,
    node_words: usize,
    units: usize,
}

impl Load {
    /// A node's tag holds the number of its root in so many low bits, and that of its unit in the others.
    pub const ROOT_BITS: u32 = 20;
    const MOST_UNITS: usize = 1 << (u32::BITS - Self::ROOT_BITS);
    /// Roots come a stack at a time, so a load must have room for one more stack until it is full.
    const MOST_ROOTS: usize = (1 << Self::ROOT_BITS) - CAPACITY;

    pub(crate) fn new(blueprint: &Blueprint) -> Self {
        let (widths, node_words) = (blueprint.widths, blueprint.widths.of_node(&blueprint.levels[0]));
        Self { nodes: Vec::new(), allowed: Vec::new(), widths, node_words, units: 0 }
    }

    pub fn roots(&self) -> usize {
        self.nodes.len() / self.node_words
    }

    pub(crate) fn is_full(&self, roots_wanted: usize) -> bool {
        self.roots() >= roots_wanted.min(Self::MOST_ROOTS) || self.units == Self::MOST_UNITS
    }

    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.allowed.clear();
        self.units = 0;
    }

    /// Makes the roots that follow those of a new unit.
    pub(crate) fn begin_unit(&mut self, allowed: &[ValueSet]) {
        assert!(self.units < Self::MOST_UNITS, "a full load is sent before another unit is begun");
        self.allowed.extend(allowed.iter().flat_map(|&set| words_of(set, self.widths.set)));
        self.units += 1;
    }

    pub(crate) fn push(&mut self, rows: &[ValueSet]) {
        let tag = (self.units - 1) << Self::ROOT_BITS | self.roots();
        for (&row, words) in rows.iter().zip(self.widths.of_rows()) {
            self.nodes.extend(words_of(row, words));
        }
        self.nodes.push(tag as u32);
    }

    /// The number of the unit that `root` belongs to.
    pub(crate) fn unit(&self, root: usize) -> usize {
        (self.nodes[(root + 1) * self.node_words - 1] >> Self::ROOT_BITS) as usize
    }

    /// The rows of `root`, as they were pushed.
    pub(crate) fn rows(&self, root: usize) -> Vec<ValueSet> {
        let (mut words, mut rows) = (&self.nodes[root * self.node_words..][..self.node_words - 1], Vec::new());
        for width in self.widths.of_rows() {
            let Some((own, rest)) = words.split_at_checked(width) else { break };
            rows.push(own.iter().rev().fold(0, |row, &word| row << u32::BITS | ValueSet::from(word)));
            words = rest;
        }
        rows
    }
}
