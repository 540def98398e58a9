//! Holds each kind of state to brute force, in one pass and in many, and across stops.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::differences::Differences;
use super::method::{Method, Ready, Structure};
use super::sample::Survey;
use super::sweep::{Stepper, Sweep};
use super::tours::Tours;
use super::{Notebook, passes};
use crate::count::counter::Resources;
use crate::count::neighbours::{Neighbours, Watch};
use crate::count::strategy::Walker;
use crate::engine::Engine;
use crate::model::Model;
use crate::monitor::{Brief, Unwatched};
use crate::propagate::tightened;
use crate::puzzle::{Puzzle, PuzzleBuilder};
use crate::random::Random;
use crate::walk::Tally;

const METHODS: [Method; 5] = [Method::Series, Method::Differences, Method::Tours(2), Method::Dealing, Method::Frontier];
const PLENTY: Resources = Resources { threads: 2, memory: 1 << 30 };
/// So few bytes hold a handful of states.
const LITTLE_ROOM: usize = 256;
/// A method must count so many puzzles that have a solution, since a count of 0 shows little.
const FEWEST_COUNTED: usize = 5;

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}

fn model_of(puzzle: PuzzleBuilder) -> Model {
    Model::new(&puzzle.build().unwrap(), None, &Unwatched).unwrap()
}

fn chain(cells: usize, is_closed: bool) -> PuzzleBuilder {
    let links = 0..cells - usize::from(!is_closed);
    links.fold(Puzzle::builder(), |puzzle, cell| puzzle.line(&format!("c{cell} c{}", (cell + 1) % cells)))
}

fn graceful(puzzle: PuzzleBuilder, highest: usize) -> PuzzleBuilder {
    puzzle.operation("difference").sum("distinct").values(&format!("0..{highest}"))
}

fn sweep_of(puzzle: PuzzleBuilder, method: Method) -> Box<dyn Sweep> {
    let Ok(Ready::Sweep { sweep, .. }) = method.ready(&Structure::new(&model_of(puzzle), &Unwatched), &[]) else {
        panic!("it is no sweep")
    };
    sweep
}

fn with_givens(mut puzzle: PuzzleBuilder, cells: usize, random: &mut Random) -> PuzzleBuilder {
    for cell in [0, cells - 1, 1, cells / 2].into_iter().unique() {
        if random.below(if cell == 0 { 3 } else { 6 }) == 0 {
            puzzle = puzzle.given(&format!("c{cell}"), pick(&["1", "2", "3", "4", "1..3", "2..5", "1, 3, 5"], random));
        }
    }
    puzzle
}

/// Compares every method that takes a puzzle with brute force, and demands that each of `wanted` takes some.
fn agree(puzzles: u64, wanted: &[Method], random_model: impl Fn(&mut Random) -> Model) {
    let mut counted = Vec::new();
    for seed in 0..puzzles {
        let model = random_model(&mut Random::new(seed));
        let expected = Walker::new(Engine::Naive, &model).unwrap().start(&[]).tally(&Unwatched);
        let Some(model) = tightened(model) else { continue };
        let structure = Structure::new(&model, &Unwatched);
        for (method, ready) in
            METHODS.into_iter().filter_map(|method| Some((method, method.ready(&structure, &[]).ok()?)))
        {
            assert_eq!(ready.count(PLENTY, None, &Unwatched), expected, "seed {seed}, by {method}");
            if let Ready::Sweep { sweep, times } = &ready {
                let stepper = Stepper { sweep: &**sweep, threads: 1, room: LITTLE_ROOM, monitor: &Unwatched };
                assert_eq!(
                    passes::count(stepper, None).unwrap() * times,
                    expected.count,
                    "seed {seed}, by {method} in passes"
                );
            }
            counted.extend((expected.count > BigUint::ZERO).then_some(method));
        }
    }
    for method in wanted {
        let times = counted.iter().filter(|&own| own == method).count();
        assert!(times >= FEWEST_COUNTED, "only {times} puzzles were counted by {method}");
    }
}

fn random_tour(random: &mut Random) -> Model {
    let (cells, lowest) = (3 + random.below(5), random.below(2));
    let puzzle =
        chain(cells, random.below(2) == 0).values(&format!("{lowest}..{}", cells + lowest - 1 + random.below(6) / 5));
    let totals = pick(&["primes", "odd", "3..9", "1, 3, 4, 5, 7, 8, 11", "2, 4, 5, 6, 7, 9, 10, 12"], random);
    let puzzle = if random.below(4) == 0 { puzzle.operation("difference") } else { puzzle };
    model_of(with_givens(puzzle.totals(totals), cells, random))
}

#[test]
fn rows_and_circles_with_totals_in_a_set() {
    agree(300, &[Method::Tours(2), Method::Frontier, Method::Dealing], random_tour);
}

fn random_labelling(random: &mut Random) -> Model {
    let (cells, is_closed) = (3 + random.below(5), random.below(2) == 0);
    let puzzle = graceful(chain(cells, is_closed), (cells - usize::from(!is_closed) + random.below(3) / 2).max(5));
    let puzzle = if random.below(4) == 0 { puzzle.operation("sum") } else { puzzle };
    model_of(with_givens(puzzle, cells, random))
}

#[test]
fn rows_and_circles_with_different_labels() {
    agree(150, &[Method::Differences], random_labelling);
}

#[test]
fn lines_with_powers_rules_and_repeats() {
    const RULES: [&str; 10] = [
        "c0 < c3",
        "c1 = c4",
        "c0 + c2 = 5",
        "c1 + 2*c2 != 7",
        "c0 * c4 in 2..9",
        "|c1 - c3| > 1",
        "different(c0, c2, c4)",
        "c2 + c3 - c0 in odd",
        "(c3 + c1) mod 3 = 0",
        "c0*c0 + c1*c1 <= c4*c4 + 9",
    ];
    agree(400, &[Method::Dealing, Method::Frontier], |random| {
        let (cells, repeats) = (5 + random.below(2), random.below(2) == 0);
        let values =
            pick(if repeats { &["0..3", "1..4", "1, 2, 4, 5"] } else { &["1..6", "0..6", "1..5, 7, 9"] }, random);
        let mut names = (0..cells).map(|cell| format!("c{cell}")).collect_vec();
        let mut puzzle = Puzzle::builder().cells(&names.join(" ")).values(values).repeats(repeats);
        for _ in 0..2 + random.below(2) {
            random.shuffle(&mut names);
            puzzle = puzzle.line(&names[..2 + random.below(2)].join(" "));
        }
        puzzle = match random.below(8) {
            0 => puzzle.powers("1, 2"),
            1 => puzzle.sum("6..9"),
            2 | 3 => puzzle.sum("7"),
            _ => puzzle,
        };
        let puzzle = (0..random.below(3)).fold(puzzle, |puzzle, _| puzzle.rule(pick(&RULES, random)));
        model_of(if random.below(3) == 0 { puzzle.given("c1", pick(&["1", "2", "1..3"], random)) } else { puzzle })
    });
}

/// Their rows are alike, and so are their columns, so the amounts that are left get sorted.
#[test]
fn tables_with_given_totals() {
    agree(40, &[Method::Frontier], |random| {
        let (height, width) = pick(&[(2, 4), (4, 2), (3, 3)], random);
        let filling = (0..height * width).map(|_| random.below(3)).collect_vec();
        let rows = (0..height).map(|row| (0..width).map(|column| row * width + column).collect_vec());
        let columns = (0..width).map(|column| (0..height).map(|row| row * width + column).collect_vec());
        let line = |cells: Vec<usize>| {
            let total: usize = cells.iter().map(|&cell| filling[cell]).sum();
            format!("{} = {total}", cells.iter().map(|cell| format!("c{cell}")).join(" "))
        };
        model_of(
            rows.chain(columns)
                .map(line)
                .fold(Puzzle::builder().values("0..2").repeats(true), |puzzle, line| puzzle.line(&line)),
        )
    });
}

#[test]
fn single_lines() {
    agree(60, &[Method::Series, Method::Dealing], |random| {
        let puzzle = Puzzle::builder().cells("c0 c1 c2 c3 c4").values(pick(&["1..7", "1..5", "2..8"], random));
        let puzzle = puzzle.line(pick(&["c0 c1 c2", "c1 c2 c3 c4", "c0 c1 c2 c3 c4"], random));
        model_of(with_givens(puzzle.sum((9 + random.below(12)).to_string()), 5, random))
    });
}

/// Compares each part of a division with the solutions that have its digits by their definition.
fn parts_agree(method: Method, random_model: impl Fn(&mut Random) -> Model) {
    let mut divided = 0;
    for seed in 0..100 {
        let Some(model) = tightened(random_model(&mut Random::new(seed))) else { continue };
        let structure = Structure::new(&model, &Unwatched);
        let (Ok(chain), Ok(_)) = (structure.chain(), method.ready(&structure, &[])) else { continue };
        let digits = match method {
            Method::Tours(width) => Tours::digits(chain, width, 2),
            _ => Differences::digits(chain, 2, &Unwatched).unwrap(),
        };
        let (neighbours, mut solutions) = (Neighbours { lines: chain.lines(), digits }, Vec::new());
        Walker::new(Engine::Naive, &model).unwrap().start(&[]).each(&Unwatched, |values| {
            solutions.push(values.to_vec());
            true
        });
        let beside = |values: &[i128], (value, others): &Watch| {
            let pairs = neighbours.lines.iter().flat_map(|line| [(line[0], line[1]), (line[1], line[0])]);
            pairs.filter(|&(a, b)| values[a] == *value && others.contains(&values[b])).count() as u32
        };
        let mut filled = 0;
        for part in 0..neighbours.bases().product() {
            let demands = neighbours.of_part(part);
            let belongs = |values: &&Vec<i128>| {
                demands
                    .iter()
                    .all(|(watches, count)| watches.iter().map(|watch| beside(values, watch)).sum::<u32>() == *count)
            };
            let expected = solutions.iter().filter(belongs).count();
            let count = method.ready(&structure, &demands).unwrap().count(PLENTY, None, &Unwatched);
            assert_eq!(count, Tally::exactly(expected), "seed {seed}, part {part}");
            filled += usize::from(expected > 0);
        }
        divided += usize::from(filled > 1);
    }
    assert!(divided >= FEWEST_COUNTED, "only {divided} puzzles were divided by {method}");
}

#[test]
fn each_part_has_the_solutions_with_its_neighbours() {
    parts_agree(Method::Tours(2), random_tour);
    parts_agree(Method::Differences, random_labelling);
}

/// With no bound on a value, n cells have the total t in (t + n − 1 choose n − 1) ways.
#[test]
fn counts_grow_past_any_word() {
    let names = (0..150).map(|cell| format!("c{cell}")).join(" ");
    let model = model_of(Puzzle::builder().line(&names).values("0..120").repeats(true).sum("120"));
    let count =
        Method::Frontier.ready(&Structure::new(&model, &Unwatched), &[]).unwrap().count(PLENTY, None, &Unwatched);
    let expected = (1..=120u32).fold(BigUint::from(1u32), |ways, more| ways * (149 + more) / more);
    assert!(expected.bits() > 256);
    assert_eq!(count, Tally::exactly(expected));
}

/// OEIS A006967.
const GRACEFUL_PATHS: [(usize, u64); 2] = [(17, 143_192), (30, 533_318_630_936)];

#[test]
fn threads_share_layers_that_do_not_fit() {
    let (cells, expected) = GRACEFUL_PATHS[1];
    let sweep = sweep_of(graceful(chain(cells, false), cells - 1), Method::Differences);
    let stepper = Stepper { sweep: &*sweep, threads: 3, room: 400_000, monitor: &Unwatched };
    assert_eq!(passes::count(stepper, None).unwrap(), expected.into());
}

#[test]
fn a_sweep_that_is_stopped_again_and_again_goes_on_from_its_stored_bookmark() {
    let (cells, expected) = GRACEFUL_PATHS[0];
    let sweep = sweep_of(graceful(chain(cells, false), cells - 1), Method::Differences);
    // The first room holds every layer, and with the second only whole passes are kept.
    for (room, looks) in [(usize::MAX, 3), (3_000, 300)] {
        let (mut stored, mut sittings) = ("null".to_owned(), 0);
        let count = loop {
            let notebook: Notebook = serde_json::from_str(&stored).unwrap();
            let stepper = Stepper { sweep: &*sweep, threads: 1, room, monitor: &Brief::new(&Unwatched, looks) };
            if let Ok(count) = passes::count(stepper, Some((&notebook, 1))) {
                break count;
            }
            let stranger = Stepper { monitor: &Unwatched, ..stepper };
            stored = serde_json::to_string(&notebook).unwrap();
            assert_eq!(passes::count(stranger, Some((&notebook, 2))).unwrap(), expected.into(), "another identity");
            sittings += 1;
            assert!(sittings < 100, "it makes no progress");
        };
        assert_eq!((count, sittings > 1), (expected.into(), true), "in {room} bytes");
    }
}

#[test]
fn samples_foretell_the_count_and_the_price() {
    let (cells, expected) = GRACEFUL_PATHS[1];
    let model = model_of(graceful(chain(cells, false), cells - 1));
    let (ready, mut random) =
        (Method::Differences.ready(&Structure::new(&model, &Unwatched), &[]).unwrap(), Random::new(0));
    let mean = (0..20).map(|_| ready.guess(3e6, &mut random, &Unwatched).unwrap().solutions).sum::<f64>() / 20.0;
    assert!((0.85..1.15).contains(&(mean / expected.to_f64().unwrap())), "{mean}");

    let Ready::Sweep { sweep, .. } = ready else { panic!("it is no sweep") };
    let [sampled, exact] = [1_024, 1 << 30].map(|size| Survey::new(&*sweep, size, f64::MAX, &Unwatched).unwrap());
    assert!(sampled.effort < exact.effort / 2.0);
    assert!((0.5..2.0).contains(&(sampled.nanoseconds() / exact.nanoseconds())));
}
