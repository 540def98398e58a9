//! What can be told from the text of a shader, with no adapter.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use loshu::front::device::{Blueprint, Check, Device, Executor, Field, Formula, Level, Passing, Sieve};
use loshu::{Error, Monitor, Puzzle, Result};
use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ShaderStages, SubgroupOperationSet, Validator};

use super::puzzles::{PUZZLES, advised, sample};
use crate::shader::{Shader, Worker};

/// What the docs promise for 32 lanes.
const MOST_WORKGROUP_BYTES: u32 = 4 << 10;
/// Early versions that have both subgroups and 64-bit integers.
const METAL: (u8, u8) = (2, 3);
const SHADER_MODEL: hlsl::ShaderModel = hlsl::ShaderModel::V6_0;
/// What the random puzzles must meet between them, so that no part of the shader goes untested.
const EVERY_KIND: &str = "\
    values-32 values-64 values-128 ranks-32 ranks-64 ranks-128 repeats divisor wide-field table reach claim distance \
    check-at-most check-not sieve-free sieve-at-most sieve-among between not among-singles among-runs \
    product absolute greatest floor";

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

/// Hands each plan to a function, and counts nothing.
struct Reader(Box<dyn Fn(&Blueprint) + Send + Sync>);

impl Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Reader")
    }
}

impl Device for Reader {
    fn roots_wanted(&self) -> usize {
        1
    }

    fn compile(&self, blueprint: &Blueprint, _: &dyn Monitor) -> Result<Box<dyn Executor + '_>> {
        self.0(blueprint);
        Err(Error::new("it only reads"))
    }
}

/// The shader for a card with 32 lanes.
fn source(blueprint: &Blueprint) -> String {
    Shader::new(blueprint, Worker::new(32, 1 << 14, false)).source
}

fn validated(source: &str) -> (naga::Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source).unwrap_or_else(|bad| panic!("{}", bad.emit_to_string(source)));
    let mut validator = Validator::new(Default::default(), Capabilities::all());
    validator.subgroup_stages(ShaderStages::COMPUTE).subgroup_operations(SubgroupOperationSet::all());
    let info = validator.validate(&module).unwrap_or_else(|bad| panic!("{}", bad.emit_to_string(source)));
    (module, info)
}

fn workgroup_bytes(module: &naga::Module) -> u32 {
    let shared = module.global_variables.iter().filter(|(_, own)| own.space == naga::AddressSpace::WorkGroup);
    shared.map(|(_, own)| module.types[own.ty].inner.size(module.to_ctx())).sum()
}

fn translate_for_metal_and_directx(module: &naga::Module, info: &ModuleInfo) {
    let options = msl::Options { lang_version: METAL, ..Default::default() };
    let (_, written) = msl::write_string(module, info, &options, &Default::default()).unwrap();
    assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{:?}", written.entry_point_names);

    let options = hlsl::Options { shader_model: SHADER_MODEL, ..Default::default() };
    let written = hlsl::Writer::new(String::new(), &options, &Default::default()).write(module, info, None).unwrap();
    assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{:?}", written.entry_point_names);
}

/// Changes the numbers in which the cases of a count differ.
fn renumber(level: &mut Level) {
    let shift = |field: &mut Field| {
        *field = Field { shift: field.shift ^ 1, mask: field.mask ^ 1, low: field.low + 1, ..*field }
    };
    level.cell += 1;
    for gain in &mut level.gains {
        *gain ^= 1;
    }
    for forced in &mut level.forced {
        shift(&mut forced.field);
        forced.cell += 1;
    }
    for (field, sieve) in &mut level.sieves {
        shift(field);
        match sieve {
            Sieve::Free { cell, .. } => *cell += 1,
            Sieve::AtMost { bound, .. } => *bound += 1,
            Sieve::Among { set, .. } => *set = !*set,
        }
    }
    for (field, table) in &mut level.tables {
        shift(field);
        table.push(1);
    }
    for (_, passing) in &mut level.formulas {
        if let Passing::Between(bound, _) | Passing::Not(bound) = passing {
            *bound ^= 1;
        }
    }
}

fn assert_other_numbers_give_the_same_text(blueprint: &Blueprint) {
    let mut levels = blueprint.levels.to_vec();
    levels.iter_mut().for_each(renumber);
    let [own, other] =
        [blueprint.levels, &levels].map(|levels| source(&Blueprint { levels, ranks: None, ..*blueprint }));
    assert_eq!(own, other);
}

#[test]
fn the_random_puzzles_meet_every_kind_of_pass_and_give_valid_shaders_without_their_numbers() {
    let met = Arc::new(Mutex::new(BTreeSet::new()));
    for (puzzle, advice) in sample(PUZZLES) {
        let Some(plan) = advised(&puzzle.search(), &advice) else { continue };
        let met = met.clone();
        let read = move |blueprint: &Blueprint| {
            let (module, info) = validated(&source(blueprint));
            assert!(workgroup_bytes(&module) <= MOST_WORKGROUP_BYTES);
            let (kinds, mut met) = (kinds_in(blueprint), met.lock().unwrap());
            // Once for each kind is enough, and keeps the test short.
            if kinds.iter().any(|kind| !met.contains(kind)) {
                translate_for_metal_and_directx(&module, &info);
                assert_other_numbers_give_the_same_text(blueprint);
            }
            met.extend(kinds);
        };
        _ = puzzle.search().device(Reader(Box::new(read))).resume(&plan);
    }
    let met = met.lock().unwrap();
    assert_eq!(EVERY_KIND.split_whitespace().filter(|&kind| !met.contains(kind)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_star_keeps_the_three_levels_above_its_last_in_the_workgroup_memory_of_a_worker() {
    let read = |blueprint: &Blueprint| {
        let (source, last) = (source(blueprint), blueprint.levels.len() - 1);
        assert!(workgroup_bytes(&validated(&source).0) <= MOST_WORKGROUP_BYTES);
        let is_cached = |depth: &usize| {
            let (_, step) = source.split_once(&format!("fn step{depth}()")).unwrap();
            step.lines().find(|line| line.starts_with("var tag")).unwrap().contains("cache[")
        };
        assert_eq!((0..=last).filter(is_cached).collect::<Vec<_>>(), [last - 3, last - 2, last - 1]);
    };
    let error = Puzzle::builtin("star:10").unwrap().search().device(Reader(Box::new(read))).count().unwrap_err();
    assert_eq!(error.message(), "it only reads");
}
