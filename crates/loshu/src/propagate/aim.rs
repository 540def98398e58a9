//! Which value of a variable is likeliest to suit its equations.

use super::network::{Network, Propagator};
use super::store::Store;
use crate::model::{Int, Test, Var};
use crate::random::Random;
use crate::walk::Work;

/// A constraint on more variables than this says nothing about any one of them.
pub(crate) const LONGEST_TELLING: usize = 24;

/// The value that would leave the other variables of its equations in the middle of their ranges, if each of them
/// shared the gap.
pub(crate) fn of(net: &Network, store: &Store, var: Var) -> f64 {
    let twice_middle = |var: Var| store.low[var] + store.high[var];
    let (mut shift, mut equations) = (0.0, 0.0f64);
    for &index in net.watchers[var].iter().filter(|_| var < net.model.cells) {
        let Propagator::Linear(line) = &net.propagators[index] else { continue };
        if line.test != Test::Equal || line.terms.len() > LONGEST_TELLING {
            continue;
        }
        let gap = 2 * line.bound - line.terms.iter().map(|&(own, weight)| weight * twice_middle(own)).sum::<Int>();
        let open = line.terms.iter().filter(|&&(own, _)| store.is_open(own)).count();
        let &(_, weight) = line.terms.iter().find(|term| term.0 == var).expect("it watches its own terms");
        shift += gap as f64 / (weight * open as Int) as f64;
        equations += 1.0;
    }
    (twice_middle(var) as f64 + shift / equations.max(1.0)) / 2.0
}

/// The nearest to that of so many random values of an open variable with a set.
pub(crate) fn nearest_of_some(net: &Network, store: &mut Store, var: Var, tries: usize, random: &mut Random) -> Int {
    let (aim, size) = (of(net, store, var).round() as Int, store.size(var) as usize);
    store.work += (20 + tries * size / 2) as Work;
    let picks = (0..tries).filter_map(|_| store.values(var).nth(random.below(size)));
    picks.min_by_key(|value| value.abs_diff(aim)).expect("an open variable has values")
}
