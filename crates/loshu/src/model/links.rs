//! Links the conditions that speak of the same total.
//!
//! Each condition is lowered by itself, so one line may have a variable for `totals`, another for `max(totals)`, and
//! stand written out in a rule. What narrows one of these would reach the others only once the line is full.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_integer::Integer;

use super::{Affine, Constraint, Definition, Int, Model, Test, Var};

/// Constraints are compared in pairs, which for so many takes about a millisecond.
const MOST_COMPARED: usize = 150;

/// Two or more weighted cells in lowest terms with the first weight positive, and what they were divided by.
fn in_lowest_terms(cells: &[(Var, Int)]) -> Option<(Vec<(Var, Int)>, Int)> {
    let [(_, first), _, ..] = cells else { return None };
    let factor = first.signum() * cells.iter().fold(0, |step, (_, weight)| weight.gcd(&step));
    Some((cells.iter().map(|&(cell, weight)| (cell, weight / factor)).collect(), factor))
}

impl Model {
    /// The same model, in which each constraint on cells that have a variable for their total is implied of that too.
    pub fn with_links(mut self) -> Self {
        let mut totals = BTreeMap::new();
        for (var, definition) in self.quantities() {
            if let Definition::Total(Affine { terms, constant, divisor: 1 }) = definition
                && terms.iter().all(|&(own, _)| own < self.cells)
                && let Some((cells, factor)) = in_lowest_terms(terms)
            {
                totals.entry(cells).or_insert((var, factor, *constant));
            }
        }
        let linked = |constraint: &Constraint| {
            let (cells, rest) = constraint.terms.split_at(constraint.terms.partition_point(|term| term.0 < self.cells));
            let (cells, own_factor) = in_lowest_terms(cells)?;
            let &(total, factor, constant) = totals.get(&cells)?;
            if own_factor % factor != 0 || rest.iter().any(|term| term.0 == total) {
                return None;
            }
            let weight = own_factor / factor;
            let mut terms = [rest, &[(total, weight)]].concat();
            terms.sort_unstable();
            let reach = self.reach(&terms).ok()?;
            let bound = constraint.bound.checked_add(weight.checked_mul(constant)?)?;
            Some(Constraint { terms, test: constraint.test, bound: bound.clamp(-reach - 1, reach + 1) })
        };
        // That two cells differ is a constraint on their difference too.
        let are_apart = |a: Var, b: Var| {
            self.values_differ || self.different.iter().any(|group| group.contains(&a) && group.contains(&b))
        };
        let differences = totals.keys().filter(|cells| matches!(cells[..], [(a, 1), (b, -1)] if are_apart(a, b)));
        let apart =
            differences.map(|cells| Constraint { terms: cells.clone(), test: Test::Unequal, bound: 0 }).collect_vec();
        let links: Vec<_> = self.constraints.iter().chain(&apart).filter_map(linked).collect();
        let spreads: Vec<_> = self.constraints.iter().filter_map(|constraint| self.spread(constraint)).collect();
        self.implied.extend(links.into_iter().chain(spreads));
        self.implied.extend(self.cancellations());
        self
    }

    /// What is left of a constraint when an equation is taken from it or added, where that is shorter than either.
    fn cancellations(&self) -> Vec<Constraint> {
        let long = self.constraints.iter().filter(|own| own.terms.len() > 2).collect_vec();
        if long.len() > MOST_COMPARED {
            return Vec::new();
        }
        let mut shorter = Vec::new();
        for (index, equation) in long.iter().enumerate().filter(|(_, own)| own.test == Test::Equal) {
            let others = long.iter().enumerate().filter(|(at, own)| *at < index || own.test != Test::Equal);
            for ((_, own), sign) in others.cartesian_product([1, -1]) {
                let added = equation.terms.iter().map(|&(var, weight)| (var, sign * weight));
                let merged = own
                    .terms
                    .iter()
                    .copied()
                    .merge(added)
                    .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
                let shortest = own.terms.len().min(equation.terms.len());
                let terms = merged.filter(|&(_, weight)| weight != 0).take(shortest).collect_vec();
                if terms.len() < shortest && self.reach(&terms).is_ok() && shorter.len() < long.len() {
                    shorter.push(Constraint { terms, test: own.test, bound: own.bound + sign * equation.bound });
                }
            }
        }
        shorter
    }

    /// A variable as weighted earlier ones and a constant, if it is a plain total, and otherwise as itself.
    fn written_out(&self, var: Var) -> (Vec<(Var, Int)>, Int) {
        match (var >= self.cells).then(|| self.definition(var)) {
            Some(Definition::Total(Affine { terms, constant, divisor: 1 })) => (terms.clone(), *constant),
            _ => (vec![(var, 1)], 0),
        }
    }

    /// The greatest of k different numbers is at least k − 1 above the least. This says so, if `constraint` speaks of a
    /// greatest, and of that of the same things negated.
    fn spread(&self, constraint: &Constraint) -> Option<Constraint> {
        let greatests =
            constraint.vars().filter(|&var| var >= self.cells).filter_map(|var| match self.definition(var) {
                Definition::Greatest(items) => {
                    Some((var, items.iter().map(|&item| self.written_out(item)).collect::<BTreeMap<_, _>>()))
                }
                _ => None,
            });
        let ((first, items), (second, opposites)) = greatests.collect_tuple()?;
        let of_pool = self.values_differ.then(|| (0..self.cells).collect_vec());
        let mut most: Option<Int> = None;
        for group in of_pool.iter().chain(&self.different) {
            // For each member that is an item of both, up to a constant: what those two items add to it and to its negative.
            let mut shifts = Vec::new();
            for (terms, constant) in group.iter().map(|&var| self.written_out(var)) {
                let negated = terms.iter().map(|&(var, weight)| (var, -weight)).collect_vec();
                for (side, (own, other)) in [(&items, &opposites), (&opposites, &items)].into_iter().enumerate() {
                    let both = own.get(&terms).zip(other.get(&negated));
                    shifts.extend(both.map(|(up, down)| (side, up - constant, down + constant)));
                }
            }
            let spreads =
                shifts.into_iter().counts().into_iter().map(|((_, up, down), members)| up + down + members as Int - 1);
            most = most.max(spreads.max());
        }
        Some(Constraint { terms: vec![(first, -1), (second, -1)], test: Test::AtMost, bound: -most? })
    }
}
