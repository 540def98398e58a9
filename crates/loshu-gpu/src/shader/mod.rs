//! Writes the shader for one plan, in WGSL.
//!
//! `worker.wgsl` has the loop, and the files beside it the sets of each width. What is written here is one function for
//! each level, and the few that depend on the sizes of things.
//!
//! The text holds only the *shape* of the plan: its passes, the columns that they read, and the weights and divisors by
//! which a compiler can shorten the arithmetic. Cells, gains, the places of fields, bounds and sets go into buffers.

mod formulas;
mod passes;
mod stacks;
mod step;
mod text;

use loshu::front::device::{Blueprint, Load, ValueSet};

use stacks::Stacks;
use text::{Text, joined, literal};

/// The words of a report that come before the workers' marks.
pub const REPORT_WORDS: usize = 3;
/// Between rounds of so many steps a worker looks whether its dispatch has ended.
const STEPS_A_ROUND: u32 = 64;
/// A unit of a card has 64 KiB of workgroup memory or more, and hides its waits only with many workers at once. This
/// gives 32 lanes 4 KiB, so that sixteen workers fit at the least.
const WORKGROUP_WORDS_A_LANE: usize = 32;

/// What a worker says at the end of a dispatch: whether it has nodes left on its stacks.
#[derive(Clone, Copy)]
pub enum Mark {
    Idle = 0,
    Busy = 1,
}

impl Mark {
    pub fn in_dispatch(self, serial: u32) -> u32 {
        2 * serial + self as u32
    }
}

/// What an adapter gives each worker.
#[derive(Clone, Copy, Debug)]
pub struct Worker {
    pub lanes: usize,
    pub cached_words: usize,
    /// Those of a uniform buffer.
    pub constant_words: usize,
    /// A buffer can be marked `@coherent`, without which Vulkan does not promise that lanes see each other's writes.
    pub has_coherence: bool,
}

impl Worker {
    pub fn new(lanes: usize, constant_words: usize, has_coherence: bool) -> Self {
        // One word is `announced`.
        Self { lanes, cached_words: WORKGROUP_WORDS_A_LANE * lanes - 1, constant_words, has_coherence }
    }
}

pub struct Shader {
    pub source: String,
    pub constants: Vec<u32>,
    pub tables: Vec<u32>,
    /// The words that each worker keeps from one dispatch to the next.
    pub home_words: usize,
    /// A worker takes a root with as many of its values at a time as it has lanes.
    pub handfuls_a_root: u32,
}

impl Shader {
    pub fn new(blueprint: &Blueprint, worker: Worker) -> Self {
        let (mut text, stacks) = (Text::new(blueprint.widths, worker.constant_words), Stacks::new(blueprint, worker));
        // After the stacks come their lengths.
        let home_words = (stacks.words + blueprint.levels.len()).next_multiple_of(worker.lanes);
        let handfuls_a_root = blueprint.widths.set as u32 * u32::BITS / worker.lanes as u32;
        text.line(format!("const HANDFULS_A_ROOT = {handfuls_a_root}u;"));
        text.line(format!("const STEPS_A_ROUND = {STEPS_A_ROUND}u;"));
        text.line(format!("const LANES = {}u;", worker.lanes));
        text.line(format!("const CACHED_WORDS = {}u;", stacks.cached_words));
        text.line(format!("const HOME_WORDS = {home_words}u;"));
        text.line(format!("const ROOT_BITS = {}u;", Load::ROOT_BITS));
        let source = include_str!("worker.wgsl");
        text.line(if worker.has_coherence { source.to_owned() } else { source.replace("@coherent ", "") });
        text.line(match blueprint.widths.set {
            1 => include_str!("sets32.wgsl"),
            2 => concat!(include_str!("halves.wgsl"), include_str!("sets64.wgsl")),
            _ => concat!(include_str!("halves.wgsl"), include_str!("sets128.wgsl")),
        });
        write_sets(&mut text, blueprint);
        write_values(&mut text, blueprint);
        write_lengths(&mut text, &stacks, blueprint.levels.len());
        text.line("fn step_at(level: u32) { switch level {");
        for depth in 0..blueprint.levels.len() {
            text.line(format!("case {depth}u: {{ step{depth}(); }}"));
        }
        text.line("default: {} } }");
        for depth in 0..blueprint.levels.len() {
            step::write(&mut text, blueprint, &stacks, depth);
        }
        text.close_constants();
        Self { source: text.source, constants: text.constants, tables: text.tables, home_words, handfuls_a_root }
    }
}

/// The sets that are constant, and those that are read from buffers.
fn write_sets(text: &mut Text, blueprint: &Blueprint) {
    let (words, cells) = (blueprint.widths.set, text.index(blueprint.cells));
    let read = |buffer: &str| joined(words, |word| format!("{buffer}[at + {word}u]"));
    for (name, set) in [("NONE", 0), ("FIRST", 1), ("EVERY", ValueSet::MAX)] {
        text.line(format!("const {name} = {};", literal(set, words)));
    }
    text.line(format!("fn table_set(at: u32) -> Set {{ return {}; }}", read("tables")));
    text.line("fn allowed(tag: u32, cell: u32) -> Set {");
    text.line(format!("let at = ((tag >> ROOT_BITS) * {cells} + cell) * {words}u;"));
    text.line(format!("return {}; }}", read("allowed_words")));
}

/// The value of a bit, the bit of a value if it has one, and the bits of the values from `edge` up.
fn write_values(text: &mut Text, blueprint: &Blueprint) {
    let [value_of, bit_of, at_least] = match &blueprint.ranks {
        None => ["position(bit)", "up(FIRST, value)", "up(EVERY, max(edge, 0))"].map(str::to_owned),
        Some(ranks) => {
            let values = text.table(ranks.values.iter().copied(), 1);
            [
                format!("i32(tables[{} + u32(max(position(bit), 0))])", text.index(values)),
                text.looked_up(&ranks.bit, "value"),
                format!("~{}", text.looked_up(&ranks.below, "max(edge, 0)")),
            ]
        }
    };
    text.line(format!("fn value_of(bit: Set) -> i32 {{ return {value_of}; }}"));
    text.line(format!("fn bit_of(value: i32) -> Set {{ return {bit_of}; }}"));
    text.line(format!("fn at_least(edge: i32) -> Set {{ return {at_least}; }}"));
}

/// The lengths of the stacks are variables of their own, since an array of them would not stay in registers.
fn write_lengths(text: &mut Text, stacks: &Stacks, levels: usize) {
    let stored = |depth: usize| format!("homes[home + {}u]", stacks.words + depth);
    for depth in 1..levels {
        text.line(format!("var<private> length{depth}: u32;"));
    }
    text.line("fn load_lengths() {");
    for depth in 1..levels {
        text.line(format!(
            "length{depth} = subgroupBroadcastFirst({}); note_length({depth}u, length{depth});",
            stored(depth)
        ));
    }
    text.line("}");
    text.line("fn store_lengths() { if lane == 0u {");
    for depth in 1..levels {
        text.line(format!("{} = length{depth};", stored(depth)));
    }
    text.line("} }");
    text.line("fn shallowest_waiting() -> u32 {");
    for depth in 1..levels {
        text.line(format!("if length{depth} > 0u {{ return {depth}u; }}"));
    }
    text.line("return NO_LEVEL; }");
}
