//! What a model demands of odd and even alone, as a far smaller model. If that has no solution, neither has the first.
//!
//! Bounds cannot see parity: they leave a search to try every way to put primes on lines whose totals must be odd.

use std::sync::Arc;

use itertools::Itertools;

use super::scale::Scale;
use super::{Constraint, Definition, Demands, Domain, Int, Ints, Model, Progression, Test, Var};
use crate::number::Number;

/// A longer list of values is not gone through, and is taken to have plenty of both kinds.
const LONGEST_LIST: usize = 10_000;

/// At least as many as the even members of `set`, and as its odd ones.
fn even_and_odd(set: &Ints) -> [Int; 2] {
    if set.singles.len() + set.runs.len() > LONGEST_LIST {
        return [set.size(); 2];
    }
    let mut counts = [0; 2];
    let singles = set.singles.iter().map(|&value| Progression { first: value, step: 1, last: value });
    for Progression { first, step, last } in singles.chain(set.runs.iter().copied()) {
        let members = (last - first) / step + 1;
        let others = if step % 2 == 0 { 0 } else { members / 2 };
        counts[first.rem_euclid(2) as usize] += members - others;
        counts[(first + 1).rem_euclid(2) as usize] += others;
    }
    counts
}

/// The same for the numbers from `low` to `high`.
fn even_and_odd_between(low: Int, high: Int) -> [Int; 2] {
    let runs = Vec::from_iter((low <= high).then_some(Progression { first: low, step: 1, last: high }));
    even_and_odd(&Ints { singles: Vec::new(), runs })
}

#[derive(Default)]
struct Parities {
    domains: Vec<Domain>,
    constraints: Vec<Constraint>,
}

impl Parities {
    fn require(&mut self, terms: impl IntoIterator<Item = (Var, Int)>, test: Test, bound: Int) {
        self.constraints.push(Constraint { terms: terms.into_iter().sorted().collect(), test, bound });
    }

    /// The number of odd ones among `vars` has the parity of `total`.
    fn add_up(&mut self, vars: Vec<Var>, total: Int) {
        let pairs = (self.domains.len(), -2);
        self.domains.push(Domain { low: 0, high: vars.len() as Int / 2, within: None });
        self.require(vars.into_iter().map(|var| (var, 1)).chain([pairs]), Test::Equal, total.rem_euclid(2));
    }

    /// No more of `vars` are even, or odd, than there are such values.
    fn share(&mut self, vars: &[Var], [even, odd]: [Int; 2]) {
        self.require(vars.iter().map(|&var| (var, 1)), Test::AtMost, odd);
        self.require(vars.iter().map(|&var| (var, -1)), Test::AtMost, even - vars.len() as Int);
    }
}

impl Model {
    /// Each variable becomes a cell that is 1 if it is odd, and each equation gets one more for its pairs of odd terms.
    pub fn parities(&self) -> Self {
        // To leave a demand out only lets more through.
        let Demands { domains, definitions: _, constraints: _, different } = self.demands();
        let mut own = Parities::default();
        for domain in domains {
            let of_range = even_and_odd_between(domain.low, domain.high);
            let of_set = domain.within.as_deref().map_or(of_range, even_and_odd);
            let [may_be_even, may_be_odd] = [0, 1].map(|kind| of_range[kind] > 0 && of_set[kind] > 0);
            own.domains.push(Domain { low: Int::from(!may_be_even), high: Int::from(may_be_odd), within: None });
        }
        for Constraint { terms, bound, .. } in self.equations() {
            own.add_up(terms.iter().filter(|(_, weight)| weight % 2 != 0).map(|&(var, _)| var).collect(), *bound);
        }
        for (var, definition) in self.quantities() {
            match definition {
                &Definition::Absolute(inner) => own.add_up(vec![inner, var], 0),
                Definition::Product(factors) => {
                    let factors = factors.iter().copied().unique().collect_vec();
                    for &factor in &factors {
                        own.require([(var, 1), (factor, -1)], Test::AtMost, 0);
                    }
                    let terms = factors.iter().map(|&factor| (factor, 1)).chain([(var, -1)]);
                    own.require(terms, Test::AtMost, factors.len() as Int - 1);
                }
                _ => {}
            }
        }
        let copies = if self.repeats { self.cells as Int } else { 1 };
        own.share(
            &(0..self.cells).collect_vec(),
            even_and_odd(&self.pool).map(|values| values.min(self.cells as Int) * copies),
        );
        for group in different {
            let ends = group.iter().map(|&var| (domains[var].low, domains[var].high));
            if let Some((low, high)) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
                own.share(group, even_and_odd_between(low, high));
            }
        }

        let Parities { domains, constraints } = own;
        let last = domains.iter().map(|domain| domain.high).fold(1, Int::max);
        Self {
            cells: domains.len(),
            scales: Arc::new(vec![Scale::of_multiples(Number::ONE); domains.len()]),
            domains,
            pool: Arc::new(Ints { singles: Vec::new(), runs: vec![Progression { first: 0, step: 1, last }] }),
            repeats: true,
            values_differ: false,
            whole_pool: false,
            constraints,
            implied: Vec::new(),
            definitions: Arc::default(),
            different: Vec::new(),
            sum: None,
        }
    }
}
