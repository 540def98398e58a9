//! The complement: replacing every value v by lowest + highest − v.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::graph::{Role, bonds};
use crate::error::{Error, Result};
use crate::number::Number;
use crate::puzzle::{Goal, Linear, Puzzle, Values};

/// Proof that the complement maps a puzzle to itself.
#[derive(Clone, Debug)]
pub(crate) struct Complement {
    /// A value and its complement add up to this.
    pub values: Number,
    /// A solution's sum and its complement's add up to this.
    pub sums: Number,
}

impl Complement {
    /// The complement of `puzzle`, or the reason why it has none.
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        let refuse = |why: String| {
            Error::new(format!("the complement does not map this puzzle to itself: {why}"))
                .with_help("leave out `--complement`")
        };
        let ends = puzzle.pool.lowest().zip(puzzle.pool.highest());
        let values =
            ends.map(|(low, high)| low + high).ok_or_else(|| refuse("the pool has no highest value".into()))?;
        let listed = |pool: &Values| {
            if puzzle.repeats { pool.as_choices() } else { pool.list(1 << 20).map_or(pool.clone(), Values::of) }
        };
        if puzzle.pool.mirrored(&values).is_none_or(|mirrored| listed(&mirrored) != listed(&puzzle.pool)) {
            return Err(refuse(format!(
                "the pool does not hold {} − v as often as each value v",
                puzzle.spell(&values)
            )));
        }
        if puzzle.product {
            return Err(refuse("it does not keep products equal".into()));
        }
        let keeps =
            |set: &Values, total| set.mirrored(total).is_some_and(|mirrored| mirrored.as_choices() == set.as_choices());
        if let Some(cell) = puzzle
            .cell_ids()
            .find(|cell| puzzle.given[cell.index()].as_ref().is_some_and(|given| !keeps(given, &values)))
        {
            return Err(refuse(format!("it changes what is given for {}", puzzle.name(cell))));
        }
        let Ok(of_lines) = puzzle.common_lines().map(|line| line.weight() * &values).dedup().at_most_one() else {
            return Err(refuse("the lines differ in length, so their totals would change by different amounts".into()));
        };
        let of_rule = || {
            let equation = puzzle.sum_equations().next()?;
            Some(-(equation.weight() * &values + &equation.constant + &equation.constant) / equation.sum)
        };
        let sums = of_lines.or_else(of_rule).or_else(|| puzzle.stated_sum().map(|sum| sum + sum)).unwrap_or_default();
        if puzzle.sums().is_some_and(|allowed| !keeps(allowed, &sums))
            || (puzzle.goal == Goal::Consecutive && !sums.is_whole())
        {
            return Err(refuse(format!(
                "it turns a sum s into {} − s, which the puzzle does not allow",
                puzzle.spell(&sums)
            )));
        }
        let complement = Self { values, sums };
        let bonds: BTreeSet<_> = bonds(puzzle).into_iter().collect();
        let broken = bonds.iter().find(|(role, linear)| match role {
            Role::Line(Some(total)) => linear.weight() * &complement.values != total + total,
            Role::Rule(_) => !bonds.contains(&(role.clone(), complement.of_expression(linear).primitive())),
            Role::Line(None) | Role::Distinct => false,
        });
        broken.map_or(Ok(complement.clone()), |(_, linear)| {
            Err(refuse(format!("it does not keep the line or rule on {}", puzzle.spell_cells(linear.cells()))))
        })
    }

    fn of_expression(&self, linear: &Linear) -> Linear {
        let constant = linear.weight() * &self.values + &linear.sum * &self.sums + &linear.constant;
        Linear { constant, ..linear.times(&-Number::ONE) }
    }
}
