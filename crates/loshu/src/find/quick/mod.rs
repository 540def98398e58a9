//! Searches that start in microseconds, for plain puzzles that come by the million.
//!
//! Most such puzzles are easy, and building a model would cost many times the search. These give up after a little
//! work, and the puzzle then gets the algebra, the symmetries and the whole portfolio.

mod equal_sums;
#[cfg(test)]
mod tests;

use super::Finding;
use super::complete::distances::Graph;
use crate::puzzle::{Aim, Plain};
use crate::random::Random;
use crate::walk::{Step, Work};

/// Nothing in the portfolio does better than `distances` on a small puzzle of its kind, so it has some milliseconds.
const TURNS_AT_DISTANCES: usize = 300;
/// The work of one turn of the search that runs to its end, and of the one that restarts.
const STEADY_TURN: Work = 6_000;
const RESTARTING_TURN: Work = 3_000;
/// Each swap looks at every line, which is too slow beyond this many.
const MOST_LINES_FOR_SWAPS: usize = 200;
const SWAPS_A_LINE: usize = 40;
/// One swap in so many is kept although it does harm, which leads out of a dead end.
const HARMFUL_SWAPS: usize = 16;

pub(crate) fn attempt(plain: &Plain) -> Finding<Vec<usize>> {
    // They say "none" without a model, so they must have a view on every field.
    let Plain { pool, choices, lines, aim } = plain;
    let is_free = choices.iter().all(|own| own == pool);
    let attempt = match aim {
        _ if choices.len() > pool.clone().count() => Finding::None,
        _ if choices.is_empty() && plain.is_solution(&[]) => Finding::Found(Vec::new()),
        _ if choices.is_empty() => Finding::None,
        Aim::EqualSums => equal_sums::attempt(plain),
        Aim::DifferentSums if is_free && lines.len() <= MOST_LINES_FOR_SWAPS => by_swaps(plain),
        Aim::DifferentDistances if is_free => by_distances(plain),
        Aim::DifferentSums | Aim::DifferentDistances => Finding::Unknown,
    };
    if let Finding::Found(values) = &attempt {
        assert!(plain.is_solution(values), "a quick search gave {values:?}, which is no solution");
    }
    attempt
}

fn by_distances(plain: &Plain) -> Finding<Vec<usize>> {
    let pairs = plain.lines.iter().map(|line| (line[0], line[1]));
    let Some(graph) = Graph::new(plain.choices.len(), pairs.collect(), plain.pool.end() - plain.pool.start()) else {
        return Finding::Unknown;
    };
    let mut walks = vec![(graph.search(None), STEADY_TURN)];
    for turn in 0..TURNS_AT_DISTANCES {
        if turn == 1 {
            walks.push((graph.search(Some(0)), RESTARTING_TURN));
        }
        let (walk, work) = &mut walks[turn % 2];
        match walk.advance(&mut { *work }) {
            Step::Found => {
                return Finding::Found(walk.values().iter().map(|&rank| plain.pool.start() + rank as usize).collect());
            }
            Step::Done => return Finding::None,
            Step::Paused => {}
        }
    }
    Finding::Unknown
}

/// The lines whose sum an earlier one has too.
fn clashes(plain: &Plain, values: &[usize]) -> Vec<usize> {
    let sums: Vec<usize> = plain.lines.iter().map(|line| line.iter().map(|&cell| values[cell]).sum()).collect();
    (0..sums.len()).filter(|&line| sums[..line].contains(&sums[line])).collect()
}

/// Sums seldom clash by chance, so a shuffle and a few swaps on the lines that do are enough.
fn by_swaps(plain: &Plain) -> Finding<Vec<usize>> {
    let mut random = Random::new(0);
    let mut values: Vec<usize> = plain.pool.clone().take(plain.choices.len()).collect();
    random.shuffle(&mut values);
    let mut clashing = clashes(plain, &values);
    for _ in 0..SWAPS_A_LINE * plain.lines.len() {
        if clashing.is_empty() {
            break;
        }
        let line = &plain.lines[clashing[random.below(clashing.len())]];
        let Some(&own) = line.get(random.below(line.len())) else { break };
        let other = random.below(values.len());
        values.swap(own, other);
        let after = clashes(plain, &values);
        if after.len() <= clashing.len() || random.below(HARMFUL_SWAPS) == 0 {
            clashing = after;
        } else {
            values.swap(own, other);
        }
    }
    if clashing.is_empty() {
        Finding::Found(values)
    } else if plain.lines.iter().filter(|line| line.is_empty()).count() > 1 {
        Finding::None
    } else {
        Finding::Unknown
    }
}
