//! Random small puzzles with every kind of condition, and plans for them that a planner would keep for long counts.

use itertools::Itertools;
use loshu::{Answer, Checkpoint, Engine, Puzzle, Search};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

/// So many meet every kind of pass.
pub const PUZZLES: usize = 80;
/// Pools for each width of set, as values and as ranks. The first may be repeated.
const SMALL_POOLS: &[&str] = &["-3..4", "1..7", "1..9", "1..8, 30..32", "1..7, 58..62", "1..8, 200..203, 400"];
/// With these, two cells are all but given, so that the count stays short.
const LARGE_POOLS: &[&str] = &["1..6, 1000..1031", "1..4, 60..125", "1..70, 500..503"];
const FIGURES: &[&[&str]] = &[
    &["A B C", "C D E", "E F G"],
    &["A B C D", "D E F", "F G A"],
    &["2*A D F", "B 3*C D", "E F G"],
    &["A B C", "D E 2*F", "A D G", "C F G"],
];
const RULES: &[&str] = &[
    "A < G",
    "2*B - 3*C <= 4",
    "A + G != 9",
    "A + B in primes",
    "3*A - F in odd",
    "|B - F| > 2",
    "A*F > B + 9",
    "B*E != 12",
    "|A*B - F*G| > 3",
    "B*C + G in primes",
    "A*G - D in 1..100000 step 3",
    "max(A, D, G) >= min(B, E) + 2",
    "(B - E) mod 3 = 1",
    "B^2 - F^2 < 20",
    "8000000*B - 7999999*F <= 24000000",
    "7000000*A + 6999999*G - 5000001*E >= 30000000",
];

fn summed() -> impl Strategy<Value = Puzzle> {
    let pools = select([SMALL_POOLS, LARGE_POOLS].concat());
    (pools, select(FIGURES), prop::sample::subsequence(RULES, 0..=2)).prop_map(|(values, lines, rules)| {
        let mut puzzle = Puzzle::builder().values(values).repeats(values == SMALL_POOLS[0]);
        if LARGE_POOLS.contains(&values) {
            puzzle = puzzle.given("C", "2..3").given("D", "3..4");
        }
        let puzzle = lines.iter().fold(puzzle, |own, line| own.line(line));
        rules.iter().fold(puzzle, |own, rule| own.rule(rule)).build().unwrap()
    })
}

/// Paths and a triangle with a tail, whose totals or differences all differ.
fn claimed() -> impl Strategy<Value = Puzzle> {
    let graphs: &[&[&str]] = &[&["A B", "B C", "C D", "D E", "E F"], &["A B", "B C", "C A", "C D", "D E", "E F"]];
    let pools = select(&["0..7", "0..5, 30..33"][..]);
    (select(graphs), pools, select(&["sum", "difference"][..])).prop_map(|(lines, values, operation)| {
        let puzzle = Puzzle::builder().values(values).operation(operation).sum("distinct");
        lines.iter().fold(puzzle, |own, line| own.line(line)).build().unwrap()
    })
}

/// What a checkpoint may advise about each of its parts.
#[derive(Clone, Debug)]
pub struct Advice {
    bounds: bool,
    /// The price, by which the depth of the roots is chosen.
    microseconds: u64,
}

/// The same puzzles on every run. `PROPTEST_CASES` asks for more than `usual`.
pub fn sample(usual: usize) -> Vec<(Puzzle, Advice)> {
    let advice = (any::<bool>(), select(&[1, 20_000, 1_000_000][..]))
        .prop_map(|(bounds, microseconds)| Advice { bounds, microseconds });
    let (cases, mut runner) = ((prop_oneof![4 => summed(), 1 => claimed()], advice), TestRunner::deterministic());
    let count = std::env::var("PROPTEST_CASES").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(|_| cases.new_tree(&mut runner).unwrap().current()).collect_vec()
}

/// The cut of `batch`, with other advice. `None` if that engine refuses the puzzle.
pub fn advised(search: &Search, advice: &Advice) -> Option<Checkpoint> {
    let plan = search.clone().engine(Engine::Batch).plan().ok()?;
    let mut file: Value = serde_json::from_str(&plan.to_json()).unwrap();
    for part in file["cut"].as_array_mut().unwrap() {
        part["advice"]["bounds"] = advice.bounds.into();
        part["advice"]["microseconds"] = advice.microseconds.into();
    }
    file.as_object_mut().unwrap().remove("checksum");
    file.sort_all_objects();
    file["checksum"] = format!("{:08x}", crc32fast::hash(file.to_string().as_bytes())).into();
    Some(Checkpoint::read("the plan", file.to_string().as_bytes()).unwrap())
}
