//! The GPU counts what the CPU counts.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use loshu::front::device::{Blueprint, Check, Device, Executor, Formula, Passing, Sieve};
use loshu::{Count, Engine, Error, Monitor, Puzzle, Result, Symmetry};
use wgpu::naga;

use super::puzzles::{advised, sample};
use crate::Gpu;
use crate::dispatches::Pace;
use crate::shader::{Shader, Worker};

const PUZZLES: usize = 80;
/// What the random puzzles must meet between them, so that no part of the shader goes untested.
const EVERY_KIND: &str = "\
    values-32 values-64 values-128 ranks-32 ranks-64 ranks-128 repeats divisor wide-field table reach claim distance \
    check-at-most check-not sieve-free sieve-at-most sieve-among between not among-singles among-runs \
    product absolute greatest floor";

type Kinds = Arc<Mutex<BTreeSet<String>>>;

fn kinds_in_formula<Leaf>(formula: &Formula<Leaf>) -> Vec<&'static str> {
    let (own, parts): (_, Vec<&Formula<Leaf>>) = match formula {
        Formula::Read(_) => ("read", Vec::new()),
        Formula::Total(terms, _) => ("total", terms.iter().map(|(term, _)| term).collect()),
        Formula::Product(factors) => ("product", factors.iter().map(|(factor, _)| factor).collect()),
        Formula::Absolute(inner) => ("absolute", vec![inner]),
        Formula::Greatest(items) => ("greatest", items.iter().collect()),
        Formula::Floor(top, bottom) => ("floor", vec![top, bottom]),
    };
    parts.into_iter().flat_map(kinds_in_formula).chain([own]).collect()
}

fn kinds_in(blueprint: &Blueprint) -> Vec<String> {
    let mut kinds = Vec::from_iter(blueprint.repeats.then_some("repeats"));
    for (depth, level) in blueprint.levels.iter().enumerate() {
        kinds.extend(level.forced.iter().filter(|forced| forced.divisor > 1).map(|_| "divisor"));
        kinds.extend(level.claims.iter().map(|claim| if claim.is_distance { "distance" } else { "claim" }));
        let fields = level.checks.iter().map(|check| check.0).chain(level.sieves.iter().map(|sieve| sieve.0));
        kinds.extend(fields.filter(|field| field.mask >> 28 > 0).map(|_| "wide-field"));
        kinds.extend(level.checks.iter().map(|(_, check)| match check {
            Check::AtMost(_) => "check-at-most",
            Check::Not(_) => "check-not",
        }));
        for (formula, passing) in &level.formulas {
            kinds.extend(kinds_in_formula(formula));
            kinds.push(match passing {
                Passing::Between(..) => "between",
                Passing::Not(_) => "not",
                Passing::Among(set) if set.runs.is_empty() => "among-singles",
                Passing::Among(_) => "among-runs",
            });
        }
        // The roots come sifted.
        if depth > 0 {
            kinds.extend(level.tables.iter().map(|_| "table").chain(level.reaches.iter().map(|_| "reach")));
            kinds.extend(level.sieves.iter().map(|(_, sieve)| match sieve {
                Sieve::Free { .. } => "sieve-free",
                Sieve::AtMost { .. } => "sieve-at-most",
                Sieve::Among { .. } => "sieve-among",
            }));
        }
    }
    let sets = format!("{}-{}", if blueprint.ranks.is_some() { "ranks" } else { "values" }, 32 * blueprint.widths.set);
    kinds.into_iter().map(str::to_owned).chain([sets]).collect()
}

/// Has the shader of each plan validated, and counts nothing.
#[derive(Debug)]
struct Validator(Kinds);

impl Device for Validator {
    fn roots_wanted(&self) -> usize {
        1
    }

    fn compile(&self, blueprint: &Blueprint, _: &dyn Monitor) -> Result<Box<dyn Executor + '_>> {
        self.0.lock().unwrap().extend(kinds_in(blueprint));
        let source = Shader::new(blueprint, Worker { lanes: 32, cached_words: 1_000, has_coherence: false }).source;
        let module =
            naga::front::wgsl::parse_str(&source).unwrap_or_else(|bad| panic!("{}", bad.emit_to_string(&source)));
        let mut validator = naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::all());
        validator.subgroup_stages(naga::valid::ShaderStages::COMPUTE);
        validator.subgroup_operations(naga::valid::SubgroupOperationSet::all());
        validator.validate(&module).unwrap_or_else(|bad| panic!("{}", bad.emit_to_string(&source)));
        Err(Error::new("it only validates"))
    }
}

#[test]
fn the_random_puzzles_meet_every_kind_of_pass_and_give_valid_shaders() {
    let met = Kinds::default();
    for (puzzle, advice) in sample(PUZZLES) {
        if let Some(plan) = advised(&puzzle.search(), &advice) {
            _ = puzzle.search().device(Validator(met.clone())).resume(&plan);
        }
    }
    let met = met.lock().unwrap();
    assert_eq!(EVERY_KIND.split_whitespace().filter(|&kind| !met.contains(kind)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs an adapter"]
fn random_puzzles_have_the_count_of_the_general_engine() {
    let usual = Gpu::best().unwrap();
    // This one has only the last stack or two in its cache, and must store them all after every round.
    let worker = Worker { cached_words: 16 * usual.worker.lanes, ..usual.worker };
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
