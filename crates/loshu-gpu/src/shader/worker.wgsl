// What the shaders of all plans share: a worker's memory, its votes, and its loop.
//
// A worker is a workgroup whose lanes are one subgroup. It has a stack of nodes for each level, and always takes a
// step at the deepest level that has a node for every lane. A step adds at most a node a lane to the next level, so no
// stack ever holds twice as many nodes as there are lanes.

struct Orders {
    roots: u32,
    steps: u32,
    // Which dispatch of the load this is, so that the mark of an earlier one cannot pass for its own.
    serial: u32,
}

struct Report {
    roots_taken: atomic<u32>,
    has_overflowed: atomic<u32>,
    marks: array<u32>,
}

@group(0) @binding(0) var<storage, read> orders: Orders;
@group(0) @binding(1) var<storage, read> roots: array<u32>;
@group(0) @binding(2) var<storage, read> allowed_words: array<u32>;
@group(0) @binding(3) var<storage, read> tables: array<u32>;
// Each worker's home: the cached stacks while it is not running, its other stacks, and their lengths.
@group(0) @binding(4) @coherent var<storage, read_write> homes: array<u32>;
@group(0) @binding(5) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> report: Report;

var<workgroup> cache: array<u32, CACHED_WORDS>;

var<private> lane: u32;
var<private> home: u32;
// These are the same in every lane. The first two have a bit for each level.
var<private> waiting: u32;
var<private> full: u32;
var<private> roots_are_over: bool;

fn joined(low: u32, high: u32) -> u64 {
    return u64(low) | (u64(high) << 32u);
}

fn table_number(at: u32) -> i64 {
    return bitcast<i64>(joined(tables[at], tables[at + 1u]));
}

// The x for which k + x is in the set, and those for which k - x is.
fn shifted(values: Set, k: i32) -> Set {
    return down(values, k) | up(values, -k);
}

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

fn note_length(level: u32, nodes: u32) {
    let bit = 1u << level;
    waiting = select(waiting & ~bit, waiting | bit, nodes > 0u);
    full = select(full & ~bit, full | bit, nodes >= LANES);
}

fn count_solution(tag: u32) {
    if atomicAdd(&counts[tag & ((1u << ROOT_BITS) - 1u)], 1u) == 0xffffffffu {
        atomicStore(&report.has_overflowed, 1u);
    }
}

// One root at a time keeps the workers' shares even. Its first steps fill few lanes, but are few among thousands.
fn take_root() {
    var own = 0u;
    if lane == 0u {
        own = atomicAdd(&report.roots_taken, 1u);
    }
    let root = subgroupBroadcastFirst(own);
    roots_are_over = root >= orders.roots;
    if !roots_are_over {
        push_root(root);
    }
}

fn is_idle() -> bool {
    return waiting == 0u && roots_are_over;
}

// False if the driver cut a loop short.
fn work() -> bool {
    var loaded = lane;
    for (; loaded < CACHED_WORDS; loaded += LANES) {
        cache[loaded] = homes[home + loaded];
    }
    workgroupBarrier();
    var steps = 0u;
    for (; steps < orders.steps && !is_idle(); steps++) {
        if full == 0u && (waiting & 1u) == 0u && !roots_are_over {
            take_root();
        } else {
            step_at(select(firstTrailingBit(waiting), firstLeadingBit(full), full != 0u));
        }
    }
    var stored = lane;
    for (; stored < CACHED_WORDS; stored += LANES) {
        homes[home + stored] = cache[stored];
    }
    store_lengths();
    return loaded >= CACHED_WORDS && stored >= CACHED_WORDS && (steps == orders.steps || is_idle());
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) worker: vec3<u32>, @builtin(subgroup_invocation_id) own_lane: u32) {
    // If the driver has not made the lanes one subgroup, the votes would be wrong, and so no mark is left.
    if subgroupBallot(true).x != 0xffffffffu >> (32u - LANES) {
        return;
    }
    lane = own_lane;
    home = worker.x * HOME_WORDS;
    load_lengths();
    storageBarrier();
    var is_whole = true;
    if !is_idle() {
        is_whole = work();
    }
    if vote(is_whole).all == LANES && lane == 0u {
        report.marks[worker.x] = 2u * orders.serial + u32(is_idle());
    }
}
