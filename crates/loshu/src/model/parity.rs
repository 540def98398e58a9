//! What a model demands of odd and even alone, as a far smaller model. If that has no solution, neither has the first.
//!
//! Bounds cannot see parity: they leave a search to try every way to put primes on lines whose totals must be odd.

use std::sync::Arc;

use itertools::Itertools;

use super::scale::Scale;
use super::{Constraint, Definition, Demands, Domain, Int, Ints, Model, Progression, Test, Var};
use crate::number::Number;

/// A variable with more values than this is taken to have both kinds, and plenty of each.
const MOST_COUNTED: usize = 10_000;

/// How many of some values are even, and how many odd, unless they are too many to go through.
fn even_and_odd(values: impl Iterator<Item = Int>) -> Option<[Int; 2]> {
    let mut counts = [0; 2];
    for (seen, value) in values.enumerate() {
        (seen < MOST_COUNTED).then_some(())?;
        counts[value.rem_euclid(2) as usize] += 1;
    }
    Some(counts)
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
        for (var, domain) in domains.iter().enumerate() {
            let is_plain = var >= self.cells && domain.within.is_none() && domain.low < domain.high;
            let [even, odd] =
                if is_plain { None } else { even_and_odd(self.choices(var).take(MOST_COUNTED + 1)) }.unwrap_or([1, 1]);
            own.domains.push(Domain { low: Int::from(even == 0), high: Int::from(odd > 0), within: None });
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
        if let Some(counts) = even_and_odd(self.pool.iter()).filter(|_| !self.repeats) {
            own.share(&(0..self.cells).collect_vec(), counts);
        }
        for group in different {
            let (low, high) =
                (group.iter().map(|&var| domains[var].low).min(), group.iter().map(|&var| domains[var].high).max());
            if let Some(counts) = low.zip(high).and_then(|(low, high)| even_and_odd(low..=high)) {
                own.share(group, counts);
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
