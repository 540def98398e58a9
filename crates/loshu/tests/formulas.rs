//! Formulas against the count of each sum by a search, against Normaliz, and against those that were published.

mod oracle;

use std::process::Command;

use itertools::Itertools;
use loshu::{Answer, Count, Engine, Formula, Natural, Puzzle, PuzzleBuilder, Symmetry};
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;
use serde_json::Value;

/// The weight of each cell on each line. Every cell is on one, and most figures have some symmetry.
fn lines(cells: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Vec<Vec<u32>>> {
    cells.prop_flat_map(|cells| {
        let line = prop::collection::vec(prop::sample::select(&[0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 3][..]), cells);
        let turn = Just((0..cells).collect_vec()).prop_shuffle();
        (prop::collection::vec(line, 1..=2), turn, 0..3).prop_map(move |(mut lines, turn, times)| {
            for _ in 0..times {
                lines.push(turn.iter().map(|&cell| lines[lines.len() - 1][cell]).collect());
            }
            lines.push((0..cells).map(|cell| u32::from(lines.iter().all(|line| line[cell] == 0))).collect());
            lines.into_iter().filter(|line| line.iter().any(|&weight| weight > 0)).unique().collect()
        })
    })
}

fn figure(lines: &[Vec<u32>]) -> PuzzleBuilder {
    let term = |(cell, weight): (usize, &u32)| (*weight > 0).then(|| format!("{weight}*c{cell}"));
    let cells = (0..lines[0].len()).map(|cell| format!("c{cell}")).join(" ");
    let spelled = lines.iter().map(|line| line.iter().enumerate().filter_map(term).join(" + "));
    spelled.fold(Puzzle::builder().cells(&cells), |puzzle, line| puzzle.line(&line))
}

const POOLS: &[&str] =
    &["0..", "0..", "1..", "1..", "1..", "2..", "-1..", "1.. step 2", "2.. step 2", "1/2.. step 1/2", "0, 1.."];
const RULES: &[&str] = &[
    "c0 < c1",
    "c0 <= c2",
    "c1 + c2 >= 2*c3",
    "c0 != c3",
    "c0 != 2*c1",
    "c0 + c1 != c2 + c3",
    "c2 != 3",
    "c0 = c1 + 1",
    "c1 = 4",
    "3*c3 <= sum",
    "c3 > 2",
    "c0 in 2..5",
    "c1 in even",
    "c0 - c3 in odd",
    "2*c1 - c2 in multiples of 3",
    "c2 not in 1..3",
    "different(c0, c1, c2)",
    "different(c0 + c1, c2, c3)",
];

fn agrees_with_searches(puzzle: PuzzleBuilder, symmetries: &[Symmetry], threads: usize) {
    let open = puzzle.clone().build().unwrap();
    for &up_to in symmetries {
        let formula = open.search().up_to(up_to).threads(threads).formula().unwrap();
        for sum in 0..16u32 {
            let one = puzzle.clone().sum(sum).build().unwrap();
            let searched = one.search().up_to(up_to).engine(Engine::General).count().unwrap();
            assert_eq!(Count::Exact(formula.count(sum)), searched, "sum {sum} up to {up_to} of\n{}", open.to_toml());
        }
        its_polynomials_give_its_counts(&formula);
    }
}

fn rational(number: &Value) -> BigRational {
    number.to_string().trim_matches('"').parse().unwrap()
}

fn its_polynomials_give_its_counts(formula: &Formula) {
    let answer: Value = serde_json::from_str(&formula.to_json()).unwrap();
    let Some(polynomials) = answer["polynomials"].as_array() else { return };
    let (from, period) = (answer["polynomials_from"].as_u64().unwrap(), answer["formula"]["period"].as_u64().unwrap());
    let of = |sum: u64| {
        let own = polynomials.iter().find(|own| own["remainders"].as_array().unwrap().contains(&(sum % period).into()));
        own.unwrap()["coefficients"].as_array().unwrap().iter().map(rational).collect_vec()
    };
    for sum in (from..from + period).chain([1_000_000_007]) {
        let value = of(sum).iter().rev().fold(BigRational::default(), |value, own| value * BigInt::from(sum) + own);
        assert_eq!(value.to_string(), formula.count(sum).to_string());
    }
    assert_eq!((0..period).map(|sum| of(sum).len()).max().unwrap().checked_sub(1), formula.degree());
    assert!((1..period).all(|shorter| (0..period).any(|sum| of(sum) != of(sum + shorter))), "a shorter period will do");
}

proptest! {
    #![proptest_config(oracle::seeded(60))]

    #[test]
    fn under_each_symmetry_the_series_is_the_count_of_each_sum(
        lines in lines(3..=6),
        pool in prop::sample::select(&POOLS[..6]),
        repeats in any::<bool>(),
        threads in 1..3usize,
    ) {
        agrees_with_searches(figure(&lines).values(pool).repeats(repeats), &[Symmetry::None, Symmetry::Structure], threads);
    }

    #[test]
    fn with_rules_and_any_even_pool_the_series_is_the_count_of_each_sum(
        lines in lines(4..=5),
        pool in prop::sample::select(POOLS),
        repeats in any::<bool>(),
        rules in prop::sample::subsequence(RULES, 1..=3),
    ) {
        let puzzle = rules.iter().fold(figure(&lines), |puzzle, rule| puzzle.rule(rule));
        agrees_with_searches(puzzle.values(pool).repeats(repeats), &[Symmetry::None], 1);
    }

    /// The top of the pool is sometimes within reach of the sum, and the formula must then stand aside.
    #[test]
    fn a_count_that_is_read_off_a_formula_is_that_of_a_search(
        lines in lines(3..=5),
        (lowest, highest, sum) in (0..2u32, 34..60u32, 30..70u32),
        repeats in any::<bool>(),
    ) {
        let puzzle = figure(&lines).values(&format!("{lowest}..{highest}")).repeats(repeats).sum(sum);
        let puzzle = puzzle.build().unwrap();
        let search = puzzle.search().up_to(Symmetry::Structure);
        prop_assert_eq!(search.count().unwrap(), search.engine(Engine::General).count().unwrap());
    }

    #[test]
    #[ignore = "needs Normaliz"]
    fn with_repeats_the_series_is_that_of_normaliz(lines in lines(4..=11)) {
        let formula = figure(&lines).values("0..").repeats(true).build().unwrap().search().formula().unwrap();
        let (numerator, denominator) = by_normaliz(&lines);
        prop_assert!(is_equal(&formula, &numerator, &denominator), "{formula:?}");
    }
}

/// The numerator and the factors of the Hilbert series.
fn by_normaliz(lines: &[Vec<u32>]) -> (Vec<BigInt>, Vec<usize>) {
    let project = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("normaliz");
    let (cells, equations) = (lines[0].len(), lines.iter().map(|line| line.iter().join(" ") + " -1\n").join(""));
    let (space, count, zeros) = (cells + 1, lines.len(), "0 ".repeat(cells));
    let input =
        format!("amb_space {space}\nequations {count}\n{equations}grading\n{zeros}1\nNoGradingDenom\nHilbertSeries\n");
    std::fs::write(project.with_extension("in"), input).unwrap();
    assert!(Command::new("normaliz").args(["-x=1", "--inv"]).arg(&project).status().unwrap().success());
    let invariants = std::fs::read_to_string(project.with_extension("inv")).unwrap();
    let vector = |name: &str| {
        let row = invariants.lines().find_map(|row| Some(row.split_once(&format!(" {name} = "))?.1));
        row.unwrap_or_default().split_whitespace()
    };
    let numerator = vector("hilbert_series_num").map(|own| own.parse().unwrap()).collect();
    (numerator, vector("hilbert_series_denom").map(|own| own.parse().unwrap()).collect())
}

/// Whether a formula is `numerator` over the product of 1 − x^d, by multiplying crosswise.
fn is_equal(formula: &Formula, numerator: &[BigInt], denominator: &[usize]) -> bool {
    let times = |mut polynomial: Vec<BigInt>, factors: &[usize]| {
        for &factor in factors {
            let shifted = std::iter::repeat_n(BigInt::ZERO, factor).chain(polynomial.clone()).collect_vec();
            polynomial.resize(shifted.len(), BigInt::ZERO);
            polynomial.iter_mut().zip(shifted).for_each(|(own, shifted)| *own -= shifted);
        }
        polynomial.into_iter().enumerate().filter(|(_, own)| *own != BigInt::ZERO).collect_vec()
    };
    let own = formula.numerator().iter().map(|own| own.to_string().parse().unwrap()).collect();
    times(own, denominator) == times(numerator.to_vec(), formula.denominator())
}

fn formula_of(name: &str, values: &str, repeats: bool, up_to: Symmetry) -> Formula {
    let puzzle = PuzzleBuilder::builtin(name).unwrap().values(values).repeats(repeats).build().unwrap();
    puzzle.search().up_to(up_to).formula().unwrap()
}

fn polynomial(lowest: usize, coefficients: &[i64]) -> Vec<BigInt> {
    std::iter::repeat_n(0, lowest).chain(coefficients.iter().copied()).map(BigInt::from).collect()
}

#[test]
fn published_generating_functions_are_reproduced() {
    let square = formula_of("square:4", "0..", true, Symmetry::None);
    assert!(is_equal(&square, &polynomial(0, &[1, 4, 18, 36, 50, 36, 18, 4, 1]), &[1, 1, 1, 1, 2, 2, 2, 2]), "A093199");
    let half = [1, 103, 4306, 63110, 388615, 1115068];
    let numerator = half.iter().chain(&[1575669]).chain(half.iter().rev()).copied().collect_vec();
    let semi = formula_of("square:5:semi", "0..", true, Symmetry::None);
    assert!(is_equal(&semi, &polynomial(0, &numerator), &[1; 17]), "A003438");
    let lo_shu = formula_of("square:3", "1..", false, Symmetry::None);
    assert!(is_equal(&lo_shu, &polynomial(15, &[8, 0, 0, 16]), &[3, 6, 9]), "A108578, whose n is a third of the sum");
}

#[test]
fn published_closed_forms_hold_for_a_huge_sum() {
    let n = 1_000_000_007i128;
    // Hoang Xuan Thanh's formula in A380853, times 120.
    let periodic = 15 * (n % 2) * (20 - 3 * n) + 40 * ((2 * n * n + 1) % 3) * (2 * n - 14) + 24 * (3 * n % 5);
    let expected = (5 * n.pow(3) - 80 * n * n + 388 * n - 520 + periodic - 60 * ((n * n + 3 * n + 2) % 4)) / 120;
    let triangle = formula_of("triangle:3", "1..", false, Symmetry::Reflections);
    assert_eq!(triangle.count(n as u128), Natural::from(expected as u128));
}

#[test]
fn with_repeats_the_classes_under_turns_and_mirrors_are_those_of_a_search() {
    for name in ["pinwheel", "square:3:semi", "triangle:3", "star:5"] {
        let puzzle = PuzzleBuilder::builtin(name).unwrap().values("1..").repeats(true);
        agrees_with_searches(puzzle, &[Symmetry::Rotations, Symmetry::Reflections], 1);
    }
}

#[test]
fn one_long_line_of_different_values_counts_partitions() {
    let line = (0..12).map(|cell| format!("c{cell}")).join(" ");
    let puzzle = Puzzle::builder().line(&line).values("1..").build().unwrap();
    let formula = puzzle.search().up_to(Symmetry::Structure).formula().unwrap();
    // Euler: x^(1 + … + 12) / ((1 − x) … (1 − x^12)).
    assert!(is_equal(&formula, &polynomial(78, &[1]), &(1..=12).collect_vec()));
}

#[test]
fn a_table_by_sum_finds_the_formula_once_for_all_its_rows() {
    let puzzle = PuzzleBuilder::builtin("triangle:3").unwrap().values("1..").sum("50..55").build().unwrap();
    let counts = puzzle.search().by("sum").counts().unwrap();
    let rows = counts.rows().iter().map(|(_, row)| row.up_to(Symmetry::Reflections).unwrap().to_string());
    assert_eq!(rows.collect_vec(), ["3699", "3967", "4219", "4480", "4819", "5071"], "A380853");
    assert!(counts.to_json().contains(r#""engine":"formula""#));
}
