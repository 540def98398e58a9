//! Holds each search for one solution to the naive engine, by itself and among the others.

use itertools::Itertools;

use super::portfolio::{Coverage, Start};
use super::searches;
use crate::analysis::Analysis;
use crate::count::strategy::Walker;
use crate::engine::Engine;
use crate::monitor::Unwatched;
use crate::puzzle::{Puzzle, PuzzleBuilder};
use crate::random::Random;
use crate::walk::{SLICE, Step};

const PUZZLES: u64 = 400;
const CELLS: [&str; 7] = ["A", "B", "C", "D", "E", "F", "G"];
const RULES: [&str; 7] =
    ["A < B", "A + C != 7", "2*C - D <= 5", "A + B in odd", "|B - D| > 1", "A*B > C + D", "max(A, C) mod 3 = 1"];

fn pick<'a>(items: &[&'a str], random: &mut Random) -> &'a str {
    items[random.below(items.len())]
}

fn with_lines(
    mut puzzle: PuzzleBuilder,
    cells: usize,
    lines: usize,
    length: usize,
    random: &mut Random,
) -> PuzzleBuilder {
    let mut seen = Vec::new();
    for _ in 0..lines {
        let mut line = CELLS[..cells].to_vec();
        random.shuffle(&mut line);
        let line = line[..length].iter().sorted().join(" ");
        if !seen.contains(&line) {
            puzzle = puzzle.line(&line);
            seen.push(line);
        }
    }
    puzzle
}

fn random_puzzle(random: &mut Random) -> Puzzle {
    let cells = 4 + random.below(3);
    let bare = Puzzle::builder().cells(&CELLS[..cells].join(" "));
    let mut puzzle = match random.below(6) {
        5 => {
            let label = pick(&["(a + b) mod 7", "a*b mod 8", "gcd(a, b) + max(a, b)", "|a - b| + (a + b > 6)"], random);
            let rule = format!("different({label} for a, b in neighbours)");
            with_lines(bare, cells, 3 + random.below(6), 2, random).totals("any").rule(&rule)
        }
        0 => {
            let values = format!("0..{}", cells - 1 + random.below(3));
            return with_lines(bare, cells, 3 + random.below(6), 2, random)
                .operation("difference")
                .sum("distinct")
                .values(&values)
                .build()
                .unwrap();
        }
        1 => {
            PuzzleBuilder::builtin(&format!("circle:{cells}")).unwrap().totals(pick(&["primes", "odd", "4..8"], random))
        }
        2 => with_lines(bare, cells, 3, 2, random).operation(pick(&["product", "difference"], random)),
        _ => with_lines(bare, cells, 3, 3, random).sum(pick(&["any", "any", "9", "distinct", "consecutive"], random)),
    };
    puzzle = match random.below(8) {
        0 => puzzle.values("1..4").repeats(true).distinct("lines"),
        1 => puzzle.values("-2..4"),
        2 => puzzle.values("1, 2, 3, 4, 6, 70, 140"),
        3 => puzzle.values("1, 1, 2, 3, 3, 4, 5"),
        // Too far apart for sets.
        4 => puzzle.values("1, 2, 3, 4, 5, 9000, 9001"),
        _ => puzzle,
    };
    if random.below(2) == 0 {
        puzzle = puzzle.rule(pick(&RULES, random));
    }
    puzzle.build().unwrap()
}

#[test]
fn each_search_finds_only_solutions_and_says_none_only_where_there_is_none() {
    let mut verdicts = Vec::new();
    for seed in 0..PUZZLES {
        let analysis = Analysis::new(random_puzzle(&mut Random::new(seed)));
        let model = analysis.model(&Unwatched).unwrap();
        let expected = Walker::new(Engine::Naive, model).unwrap().start(&[]).tally(&Unwatched).count;
        let has_solution = expected > 0u32.into();
        let start = Start { analysis: &analysis, model, seed, monitor: &Unwatched };
        for member in searches::all(model) {
            let Some(mut walk) = (member.start)(start).unwrap() else { continue };
            let step = walk.advance(&mut if member.coverage == Coverage::Some { SLICE / 8 } else { 100 * SLICE });
            assert!(step != Step::Found || model.is_solution(walk.values()), "seed {seed}, {}", member.name);
            if member.coverage != Coverage::Some {
                assert_eq!(step, if has_solution { Step::Found } else { Step::Done }, "seed {seed}, {}", member.name);
            }
            if member.coverage == Coverage::Every && has_solution {
                assert_eq!(walk.tally(&Unwatched).count + 1u32, expected, "seed {seed}, {}", member.name);
            }
            verdicts.push((member.name, step == Step::Found));
        }
    }
    let verdicts = verdicts.into_iter().counts();
    for name in [
        "distances",
        "distances with restarts",
        "tour",
        "pairs by classes",
        "weighted",
        "learning",
        "learning by classes",
        "aimed anneal",
        "blind anneal",
        "batch",
        "batch from random roots",
    ] {
        assert!(
            [true, false].iter().all(|&is_found| verdicts.get(&(name, is_found)) >= Some(&3)),
            "{name}: {verdicts:?}"
        );
    }
}

#[test]
fn a_part_of_a_wide_pool_hides_no_solution_and_no_better_one() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let puzzle = with_lines(Puzzle::builder().cells("A B C D"), 4, 3, 2 + random.below(2), random)
            .rule(pick(&RULES, random));
        let puzzle = puzzle
            .values(pick(&["1..14", "primes to 43", "squares to 196"], random))
            .sum(pick(&["any", "20", "25..40"], random));
        let puzzle = puzzle.build().unwrap();
        let least = |engine: Option<Engine>| {
            puzzle.search().engine(engine).limit(1).minimize("2*sum - A").list(|_| true).unwrap()
        };
        let (own, naive) = (least(None), least(Some(Engine::Naive)));
        assert_eq!((own.best(), own.bound()), (naive.best(), naive.best()), "seed {seed}");
    }
}

#[test]
fn draws_reach_every_solution() {
    // A triangle of three a side has four classes, with the sums 9 to 12, and six symmetries.
    let puzzle = Puzzle::builtin("polygon:3x3").unwrap();
    let search = puzzle.search();
    let drawn = (1..=500).map(|seed| searches::draw(&search, seed).unwrap().unwrap());
    assert_eq!(drawn.unique().count(), 4 * 6);
}

#[test]
fn the_number_of_threads_changes_no_solution() {
    let puzzle = PuzzleBuilder::builtin("hexagon:4").unwrap().values("3..39").build().unwrap();
    let [one, four] = [1, 4].map(|threads| puzzle.search().threads(threads).solve().unwrap().unwrap());
    assert_eq!(one, four);
}
