//! Where a worker keeps the nodes of each level.
//!
//! A stack is stored word by word, so that neighbouring lanes touch neighbouring addresses. The deep levels, which take
//! most of the steps and have the smallest nodes, are cached in workgroup memory for as far as that reaches.

use loshu::front::device::Blueprint;

use super::Worker;

#[derive(Clone, Copy)]
pub struct Stack {
    /// The place of its first word, in the cache and in the worker's home alike.
    start: usize,
    capacity: usize,
    pub is_cached: bool,
}

pub struct Stacks {
    /// The deepest first. The first level has none, since its nodes are the roots.
    stacks: Vec<Stack>,
    /// These come first. An array cannot be empty, so there is a word for each lane at the least.
    pub cached_words: usize,
    pub words: usize,
}

impl Stacks {
    pub fn new(blueprint: &Blueprint, worker: Worker) -> Self {
        let capacity = 2 * worker.lanes;
        let (mut stacks, mut cached_words, mut words) = (Vec::new(), worker.lanes, worker.lanes);
        for level in blueprint.levels[1..].iter().rev() {
            let start = words;
            words += capacity * blueprint.widths.of_node(level);
            let is_cached = words <= worker.cached_words;
            if is_cached {
                cached_words = words;
            }
            stacks.push(Stack { start, capacity, is_cached });
        }
        Self { stacks, cached_words, words }
    }

    pub fn at(&self, depth: usize) -> Stack {
        self.stacks[self.stacks.len() - depth]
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
