//! The GPU counts what the CPU counts.

use loshu::{Count, Engine, Puzzle, Symmetry};

use super::puzzles::{PUZZLES, advised, sample};
use crate::Gpu;
use crate::dispatches::Pace;
use crate::shader::Worker;

#[test]
#[ignore = "needs an adapter"]
fn random_puzzles_have_the_count_of_the_general_engine() {
    let usual = Gpu::best().unwrap();
    // This one has room for one small stack in its cache and for few constants, and stores its stacks after every round.
    let worker = Worker { cached_words: 12 * usual.worker.lanes, constant_words: 32, ..usual.worker };
    let cramped = Gpu { worker, pace: Pace { least: 1, most: 1 }, ..usual.clone() };
    let mut with_solutions = 0;
    for ((puzzle, advice), gpu) in sample(PUZZLES).into_iter().zip([usual, cramped].iter().cycle()) {
        let Some(plan) = advised(&puzzle.search(), &advice) else { continue };
        let search = puzzle.search().device(gpu.clone());
        search.resume(&plan).unwrap_or_else(|error| panic!("{error}\n{}{advice:?}", puzzle.to_toml()));
        let expected = puzzle.search().engine(Engine::General).count().unwrap();
        let counts = puzzle.search().counts_from(&plan).unwrap();
        assert_eq!(counts.up_to(Symmetry::None), Some(&expected), "{}{advice:?}", puzzle.to_toml());
        with_solutions += usize::from(expected != Count::Exact(Default::default()));
    }
    assert!(with_solutions > PUZZLES / 2);
}

#[test]
#[ignore = "needs an adapter"]
fn small_figures_have_the_count_of_the_naive_engine_under_every_symmetry() {
    let gpu = Gpu::best().unwrap();
    let ring = Puzzle::builder().values("1..3").repeats(true).line("A B C").line("C D E").line("E F A");
    for puzzle in [Puzzle::builtin("pinwheel").unwrap(), Puzzle::builtin("square:3").unwrap(), ring.build().unwrap()] {
        let counts = |search: loshu::Search| {
            let counts = search.counts().unwrap();
            Symmetry::ALL.iter().map(|&symmetry| counts.up_to(symmetry).cloned()).collect::<Vec<_>>()
        };
        assert_eq!(counts(puzzle.search().device(gpu.clone())), counts(puzzle.search().engine(Engine::Naive)));
    }
}

#[test]
#[ignore = "needs an adapter"]
fn the_star_of_ten_points_has_its_published_count() {
    // OEIS A200720. It is long enough for Mesa's software driver to cut a worker short, if the steps were not bounded.
    let star = Puzzle::builtin("star:10").unwrap();
    let count = star.search().up_to(Symmetry::Reflections).device(Gpu::best().unwrap()).count();
    assert_eq!(count, Ok(Count::Exact(10_882u32.into())));
}
