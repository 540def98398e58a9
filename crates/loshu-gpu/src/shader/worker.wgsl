// What the shaders of all plans share: a worker's memory, its votes, and its loop.
//
// A worker is a workgroup whose lanes are one subgroup. It has a stack of nodes for each level but the first, and always
// takes a step at the deepest level that has a node for every lane. A step adds at most a node a lane to the next level, so
// no stack ever holds twice as many nodes as there are lanes.
//
// The lengths of the stacks are alike in all lanes, but a compiler cannot know that. So whatever decides if a barrier or a
// subgroup operation is reached goes through `agreed`, which makes it uniform by the rules of WGSL.

struct Orders {
    handfuls: u32,
    rounds: u32,
    // Which dispatch of the load this is, so that the mark of an earlier one cannot pass for its own.
    serial: u32,
}

struct Report {
    handfuls_taken: atomic<u32>,
    // The serial of the last dispatch in which some worker has had all its rounds.
    ended: atomic<u32>,
    has_overflowed: atomic<u32>,
    marks: array<u32>,
}

@group(0) @binding(0) var<uniform> constants: array<vec4<u32>, CONSTANT_VECTORS>;
@group(0) @binding(1) var<storage, read> orders: Orders;
@group(0) @binding(2) var<storage, read> roots: array<u32>;
@group(0) @binding(3) var<storage, read> allowed_words: array<u32>;
@group(0) @binding(4) var<storage, read> tables: array<u32>;
// Each worker's home: the cached stacks while it is not running, its other stacks, and their lengths.
@group(0) @binding(5) @coherent var<storage, read_write> homes: array<u32>;
@group(0) @binding(6) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> report: Report;

// An array cannot be empty.
var<workgroup> cache: array<u32, max(CACHED_WORDS, 1u)>;
var<workgroup> announced: u32;

// Stands for a level when there is nothing left to do.
const NO_LEVEL = 32u;

var<private> lane: u32;
var<private> home: u32;
// These two are the same in every lane. The first has a bit for each level.
var<private> full: u32;
var<private> roots_are_over: bool;
// The solutions that this lane has found under one root, and not yet added to its count.
var<private> held_tag: u32;
var<private> held_solutions: u32;

fn joined(low: u32, high: u32) -> u64 {
    return u64(low) | (u64(high) << 32u);
}

fn table_number(at: u32) -> i64 {
    return bitcast<i64>(joined(tables[at], tables[at + 1u]));
}

// The x for which k - x is in the set.
fn reflected(values: Set, k: i32) -> Set {
    return shifted(reversed(values), SET_BITS - 1 - k);
}

// How many lanes vote yes, and how many of those come before this one.
struct Votes {
    all: u32,
    before: u32,
}

fn vote(is_for: bool) -> Votes {
    let ballot = subgroupBallot(is_for).x;
    return Votes(countOneBits(ballot), countOneBits(ballot & ((1u << lane) - 1u)));
}

// The first lane's word. It is also a barrier for the cache.
fn agreed(word: u32) -> u32 {
    if lane == 0u {
        announced = word;
    }
    return workgroupUniformLoad(&announced);
}

// A length is below twice the lanes, which are a power of two.
fn note_length(level: u32, nodes: u32) {
    full = (full & ~(1u << level)) | ((nodes / LANES) << level);
}

fn hand_in_solutions() {
    if held_solutions > 0u {
        if atomicAdd(&counts[held_tag & ((1u << ROOT_BITS) - 1u)], held_solutions) > ~held_solutions {
            atomicStore(&report.has_overflowed, 1u);
        }
        held_solutions = 0u;
    }
}

fn count_solution(tag: u32) {
    if tag != held_tag {
        hand_in_solutions();
        held_tag = tag;
    }
    held_solutions++;
}

// A handful is one root with as many of its values as there are lanes. Taking so little keeps the workers' shares even.
fn take_handful() -> u32 {
    var own = 0u;
    if lane == 0u {
        own = atomicAdd(&report.handfuls_taken, 1u);
    }
    let handful = subgroupBroadcastFirst(own);
    roots_are_over = handful >= orders.handfuls;
    return min(handful, orders.handfuls - 1u);
}

fn next_level() -> u32 {
    if full != 0u {
        return firstLeadingBit(full);
    }
    if !roots_are_over {
        return 0u;
    }
    return shallowest_waiting();
}

// These three give false if the driver cut a loop short.
fn load_cache() -> bool {
    var word = lane;
    for (; word < CACHED_WORDS; word += LANES) {
        cache[word] = homes[home + word];
    }
    return word >= CACHED_WORDS;
}

fn store_cache() -> bool {
    var word = lane;
    for (; word < CACHED_WORDS; word += LANES) {
        homes[home + word] = cache[word];
    }
    return word >= CACHED_WORDS;
}

// All stop as soon as one has had its rounds. Otherwise those that had to wait for a place on the card would then have
// theirs, with the card half empty.
fn work() -> bool {
    var rounds = 0u;
    for (; rounds < orders.rounds; rounds++) {
        if agreed(atomicLoad(&report.ended)) == orders.serial {
            return true;
        }
        var steps = 0u;
        for (; steps < STEPS_A_ROUND; steps++) {
            let level = agreed(next_level());
            if level == NO_LEVEL {
                return true;
            }
            step_at(level);
        }
        if steps < STEPS_A_ROUND {
            return false;
        }
    }
    atomicStore(&report.ended, orders.serial);
    return rounds == orders.rounds;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) worker: vec3<u32>, @builtin(subgroup_invocation_id) own_lane: u32) {
    lane = own_lane;
    home = worker.x * HOME_WORDS;
    // If the driver has not made the lanes one subgroup, the votes would be wrong, and so no mark is left.
    if agreed(subgroupBallot(true).x) != 0xffffffffu >> (32u - LANES) {
        return;
    }
    var is_whole = true;
    let was_busy = agreed(report.marks[worker.x] & 1u) != 0u;
    if was_busy {
        load_lengths();
        is_whole &= load_cache();
    }
    storageBarrier();
    is_whole &= work();
    hand_in_solutions();
    workgroupBarrier();
    let is_busy = shallowest_waiting() != NO_LEVEL;
    if is_busy {
        store_lengths();
        is_whole &= store_cache();
    }
    if vote(is_whole).all == LANES && lane == 0u {
        report.marks[worker.x] = 2u * orders.serial + u32(is_busy);
    }
}
