//! Where a worker keeps the nodes of each level.
//!
//! A stack is stored word by word, so that neighbouring lanes touch neighbouring addresses. The levels that take most of
//! the steps are cached in workgroup memory, for as far as that reaches. The others stay in the worker's home.

use std::collections::BTreeMap;

use itertools::Itertools;
use loshu::front::device::Blueprint;

use super::Worker;

/// The most steps are taken so many levels above the last, and fewer the further from there: the tree widens until
/// the sieves leave almost nothing. Of a star's steps that level has half and its two neighbours a third, while the last
/// has under 1%. Squares, polygons and rings are much the same.
const BUSIEST_ABOVE_LAST: usize = 2;

#[derive(Clone, Copy)]
pub struct Stack {
    /// The place of its first word, in the cache and in the worker's home alike.
    start: usize,
    capacity: usize,
    pub is_cached: bool,
}

pub struct Stacks {
    /// By depth. The first level has none, since its nodes are the roots.
    stacks: BTreeMap<usize, Stack>,
    /// These come first.
    pub cached_words: usize,
    pub words: usize,
}

impl Stacks {
    pub fn new(blueprint: &Blueprint, worker: Worker) -> Self {
        let (capacity, last) = (2 * worker.lanes, blueprint.levels.len() - 1);
        let busiest = last.saturating_sub(BUSIEST_ABOVE_LAST);
        let (mut stacks, mut cached_words, mut words) = (BTreeMap::new(), 0, 0);
        // Of two levels that are equally far, the shallower is the busier.
        for depth in (1..=last).sorted_by_key(|&depth| (depth.abs_diff(busiest), depth)) {
            let start = words;
            words += capacity * blueprint.widths.of_node(&blueprint.levels[depth]);
            let is_cached = words <= worker.cached_words;
            if is_cached {
                cached_words = words;
            }
            stacks.insert(depth, Stack { start, capacity, is_cached });
        }
        Self { stacks, cached_words, words }
    }

    pub fn at(&self, depth: usize) -> Stack {
        self.stacks[&depth]
    }
}

impl Stack {
    /// One word of the node at `slot`.
    pub fn word(self, word: usize, slot: &str) -> String {
        let place = self.start + word * self.capacity;
        if self.is_cached { format!("cache[{place}u + {slot}]") } else { format!("homes[home + {place}u + {slot}]") }
    }

    /// The statement that keeps one lane's use of it apart from another's.
    pub fn barrier(self) -> &'static str {
        if self.is_cached { "workgroupBarrier();" } else { "storageBarrier();" }
    }
}
