//! Random small puzzles, and their solutions and classes by brute force. It shares no code with the library.

#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::BTreeSet;

use itertools::Itertools;
use loshu::{Puzzle, Solution};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub type Terms = Vec<(usize, i64)>;

#[derive(Clone, Debug)]
pub struct Figure {
    pub cells: usize,
    pub pool: Vec<i64>,
    pub repeats: bool,
    pub product: bool,
    pub lines: Vec<Terms>,
    /// "any", "distinct", "consecutive" or a number.
    pub sum: String,
    pub rules: Vec<(Terms, &'static str, i64)>,
    pub given: Vec<(usize, Vec<i64>)>,
    pub distinct: Vec<Vec<usize>>,
}

pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

fn terms(
    cells: usize,
    length: std::ops::RangeInclusive<usize>,
    weights: &'static [i64],
) -> impl Strategy<Value = Terms> + use<> {
    let chosen = prop::sample::subsequence((0..cells).collect_vec(), length);
    (chosen, prop::collection::vec(prop::sample::select(weights), cells))
        .prop_map(|(cells, weights)| cells.into_iter().zip(weights).collect())
}

/// Figures with distinct values. Most have symmetry, because their lines are closed under a random permutation.
pub fn plain() -> impl Strategy<Value = Figure> {
    (4..=7usize, 2..=3usize).prop_flat_map(|(cells, length)| {
        let weights = &[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3];
        let line = prop_oneof![4 => terms(cells, length..=length, weights), 1 => terms(cells, 1..=4, weights)];
        let rule =
            (terms(cells, 1..=3, &[1, 1, -1, -1, 2]), prop::sample::select(&["<", "<=", ">", "!=", "="][..]), -1..8i64);
        let given = (0..cells, prop::collection::vec(0..9i64, 1..4));
        let pool = (
            -3..3i64,
            1..3i64,
            prop::sample::select(&[0, 0, 0, 0, 1][..]),
            prop::option::weighted(0.2, prop::sample::select(&[1, 2, 40, 90][..])),
        );
        (
            prop::collection::vec(line, 1..=3),
            (Just((0..cells).collect_vec()).prop_shuffle(), 0..3usize),
            pool,
            prop::option::weighted(0.2, 3..14i64),
            prop::option::weighted(0.3, rule),
            prop::option::weighted(0.2, given),
        )
            .prop_map(move |(mut lines, (turn, times), (first, step, spare, gap), sum, rule, given)| {
                for _ in 0..times {
                    lines.push(
                        lines.last().unwrap().iter().map(|&(cell, weight)| (turn[cell], weight)).sorted().collect(),
                    );
                }
                let mut pool = (0..(cells + spare).min(7) as i64).map(|index| first + step * index).collect_vec();
                *pool.last_mut().unwrap() += gap.unwrap_or(0);
                let sum = sum.map_or("any".to_owned(), |sum| sum.to_string());
                let (rules, given) = (rule.into_iter().collect(), given.into_iter().collect());
                Figure {
                    cells,
                    pool,
                    repeats: false,
                    product: false,
                    lines: lines.into_iter().unique().collect(),
                    sum,
                    rules,
                    given,
                    distinct: vec![],
                }
            })
    })
}

/// Figures with repeats, values listed twice, products, or totals that differ.
pub fn exotic() -> impl Strategy<Value = Figure> {
    (plain(), 0..4, 0..5, any::<bool>(), any::<bool>()).prop_map(|(mut figure, pool, goal, grouped, product)| {
        match pool {
            0 | 1 => (figure.repeats, figure.pool) = (true, figure.pool[..3 + pool as usize].to_vec()),
            2 => figure.pool[2] = figure.pool[1],
            _ => {}
        }
        figure.sum = ["distinct", "consecutive"].get(goal as usize).map_or(figure.sum, |goal| goal.to_string());
        figure.distinct = figure
            .lines
            .iter()
            .take(usize::from(grouped && pool < 3))
            .map(|line| line.iter().map(|term| term.0).collect())
            .collect();
        figure.product = product && goal % 2 == 0;
        figure
    })
}

pub fn whole(solution: &Solution) -> Vec<i64> {
    solution.values.iter().map(|value| value.to_i64().unwrap()).collect()
}

impl Figure {
    pub fn puzzle(&self) -> Puzzle {
        self.named(&(0..self.cells).collect_vec())
    }

    /// The puzzle with cell `i` called `c{names[i]}`.
    pub fn named(&self, names: &[usize]) -> Puzzle {
        let spell =
            |terms: &Terms, glue| terms.iter().map(|&(cell, weight)| format!("{weight}*c{}", names[cell])).join(glue);
        let mut puzzle = Puzzle::builder()
            .cells(&(0..self.cells).map(|cell| format!("c{cell}")).join(" "))
            .values(&self.pool.iter().join(", "))
            .repeats(self.repeats)
            .operation(if self.product { "product" } else { "sum" })
            .sum(&self.sum);
        puzzle = self.lines.iter().fold(puzzle, |puzzle, line| puzzle.line(&spell(line, " ")));
        puzzle = self.rules.iter().fold(puzzle, |puzzle, (terms, sign, bound)| {
            puzzle.rule(&format!("{} {sign} {bound}", spell(terms, " + ")))
        });
        puzzle = self.given.iter().fold(puzzle, |puzzle, (cell, values)| {
            puzzle.given(&format!("c{}", names[*cell]), values.iter().join(","))
        });
        puzzle = self.distinct.iter().fold(puzzle, |puzzle, group| {
            puzzle.distinct(&group.iter().map(|&cell| format!("c{}", names[cell])).join(" "))
        });
        puzzle.build().unwrap()
    }

    pub fn total(&self, line: &Terms, values: &[i64]) -> i128 {
        let terms = line.iter().map(|&(cell, weight)| (i128::from(values[cell]), weight));
        if self.product {
            terms.map(|(value, power)| value.pow(power as u32)).product()
        } else {
            terms.map(|(value, weight)| value * i128::from(weight)).sum()
        }
    }

    pub fn accepts(&self, values: &[i64]) -> bool {
        let totals = self.lines.iter().map(|line| self.total(line, values)).sorted().collect_vec();
        let goal = match &*self.sum {
            "any" => totals.iter().all_equal(),
            "distinct" => totals.iter().all_unique(),
            "consecutive" => totals.windows(2).all(|pair| pair[1] == pair[0] + 1),
            sum => totals.iter().all(|total| *total == sum.parse::<i128>().unwrap()),
        };
        goal && self.given.iter().all(|(cell, allowed)| allowed.contains(&values[*cell]))
            && self.distinct.iter().all(|group| group.iter().map(|&cell| values[cell]).all_unique())
            && self.rules.iter().all(|(terms, sign, bound)| {
                let order = terms.iter().map(|&(cell, weight)| weight * values[cell]).sum::<i64>().cmp(bound);
                [
                    ("<", order.is_lt()),
                    ("<=", order.is_le()),
                    (">", order.is_gt()),
                    ("!=", order.is_ne()),
                    ("=", order.is_eq()),
                ]
                .contains(&(sign, true))
            })
    }

    pub fn solutions(&self) -> BTreeSet<Vec<i64>> {
        let pool = self.pool.iter().copied();
        if self.repeats {
            std::iter::repeat_n(pool, self.cells)
                .multi_cartesian_product()
                .filter(|values| self.accepts(values))
                .collect()
        } else {
            pool.permutations(self.cells).filter(|values| self.accepts(values)).collect()
        }
    }

    /// Every permutation of the cells that keeps the lines, rules, groups and givens.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let shape = |image: &[usize]| {
            let moved = |terms: &Terms, sign: i64| {
                terms.iter().map(|&(cell, weight)| (image[cell], sign * weight)).sorted().collect_vec()
            };
            let rules = self.rules.iter().flat_map(|(terms, sign, bound)| {
                let ways: &[i64] = if ["=", "!="].contains(sign) { &[1, -1] } else { &[1] };
                ways.iter().map(move |&way| (moved(terms, way), *sign, way * bound))
            });
            (
                self.lines.iter().map(|line| moved(line, 1)).collect::<BTreeSet<_>>(),
                rules.collect::<BTreeSet<_>>(),
                self.distinct
                    .iter()
                    .map(|group| group.iter().map(|&cell| image[cell]).sorted().collect_vec())
                    .collect::<BTreeSet<_>>(),
                self.given.iter().map(|(cell, _)| image[*cell]).collect_vec(),
            )
        };
        let own = shape(&(0..self.cells).collect_vec());
        (0..self.cells).permutations(self.cells).filter(|image| shape(image) == own).collect()
    }

    /// The smallest member of each class.
    pub fn classes(&self, symmetries: &[Vec<usize>], complement: bool) -> Vec<Vec<i64>> {
        let ends = self.pool.iter().min().unwrap() + self.pool.iter().max().unwrap();
        let mut left = self.solutions();
        let mut smallest = Vec::new();
        while let Some(first) = left.pop_first() {
            for image in symmetries {
                left.remove(&image.iter().map(|&cell| first[cell]).collect_vec());
                if complement {
                    left.remove(&image.iter().map(|&cell| ends - first[cell]).collect_vec());
                }
            }
            smallest.push(first);
        }
        smallest
    }
}
