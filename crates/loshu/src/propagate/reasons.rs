//! Why a propagator took some values away, or failed.
//!
//! Reasons are sought only when a dead end is traced back, so propagators know nothing of them. Each reason here is an
//! argument of its own, which is checked against the domains of that time. If none holds, all those domains are blamed.

use itertools::Itertools;

use super::clause::Claim;
use super::different::Different;
use super::facts::{Facts, Loss};
use super::history::Snapshot;
use super::linear::{Linear, times};
use super::network::{Network, Propagator};
use super::places::{WORD, places, places_from};
use crate::model::{Definition, Int, Ints, Model, Test, Var};

/// Below every value, yet safe to negate.
const FAR_BELOW: Int = Int::MIN / 4;

/// Adds the facts from which the propagator with this index concluded `loss`, or with none, failed.
pub(super) fn explain(net: &Network, index: usize, loss: Option<Loss>, facts: &mut Facts) {
    let (model, propagator) = (&net.model, &net.propagators[index]);
    let is_explained = match propagator {
        Propagator::Linear(line) => by_bounds(model, line, loss, facts) || by_partners(line, loss, facts),
        Propagator::Different(group) if group.has_sets => {
            by_holders(group, loss, facts) || by_count(group, loss, facts)
        }
        Propagator::Different(group) => by_holders_in_range(group, loss, facts),
        &Propagator::Quantity(result) => loss.is_some_and(|loss| match model.definition(result) {
            Definition::Within(inner, set) => of_test(*inner, set, result, loss, facts),
            Definition::Greatest(items) => of_greatest(items, result, loss, facts),
            _ => false,
        }),
    };
    if !is_explained {
        facts.all_of(net.scopes[index].iter().copied(), loss);
    }
}

/// The other terms make too much, or too little, even at their bounds.
fn by_bounds(model: &Model, line: &Linear, loss: Option<Loss>, facts: &mut Facts) -> bool {
    if line.test == Test::Unequal {
        return false;
    }
    let (mut least, mut most, mut own_weight) = (0, 0, 0);
    for &(var, weight) in &line.terms {
        if loss.is_some_and(|loss| loss.var == var) {
            own_weight = weight;
            continue;
        }
        let Snapshot { low, high, .. } = facts.domain(var);
        let (a, b) = (times(weight, low), times(weight, high));
        (least, most) = (least + a.min(b), most + a.max(b));
    }
    let is_equation = line.test == Test::Equal;
    let others = || line.terms.iter().copied().filter(|&(var, _)| loss.is_none_or(|loss| loss.var != var));
    // Shows that the line cannot hold if its own term is `own`, or further out.
    let refute = |own: Int, facts: &mut Facts| {
        let (excess, lack) = (least + own - line.bound, line.bound - most - own);
        if excess > 0 {
            blame_bounds(model, others(), excess - 1, facts);
        } else if lack > 0 && is_equation {
            blame_bounds(model, others().map(|(var, weight)| (var, -weight)), lack - 1, facts);
        }
        excess > 0 || (lack > 0 && is_equation)
    };
    let Some(loss) = loss else { return refute(0, facts) };

    // The values of the variable that the bounds of the others leave. An inequality leaves one side open.
    let size = own_weight.abs();
    let highest = (line.bound - least).div_euclid(size);
    let lowest = if is_equation { -(most - line.bound).div_euclid(size) } else { FAR_BELOW };
    let (low, high) = if own_weight > 0 { (lowest, highest) } else { (-highest, -lowest) };
    let Some((below, above)) = facts.outside(loss, low, high) else { return false };
    [below, above].into_iter().flatten().all(|value| refute(times(own_weight, value), facts))
}

/// Adds bounds that keep the total of `terms` within `slack` of its least. Each is as weak as the slack allows.
fn blame_bounds(model: &Model, terms: impl Iterator<Item = (Var, Int)>, mut slack: Int, facts: &mut Facts) {
    for (var, weight) in terms {
        let (now, at_first) = (facts.domain(var), &model.domains[var]);
        let gain = if weight > 0 { now.low - at_first.low } else { at_first.high - now.high };
        if times(weight.abs(), gain) <= slack {
            slack -= times(weight.abs(), gain);
        } else if weight > 0 {
            facts.at_least(var, now.low);
        } else {
            facts.at_most(var, now.high);
        }
    }
}

/// Only one other variable of an equation is open, and it lacks what would go with the lost values.
fn by_partners(line: &Linear, loss: Option<Loss>, facts: &mut Facts) -> bool {
    let (Test::Equal, Some(Loss { var: own, values: Claim::Among(lost) })) = (line.test, loss) else { return false };
    let (mut rest, mut own_weight, mut open) = (line.bound, 0, None);
    for &(var, weight) in &line.terms {
        let Snapshot { low, high, set } = facts.domain(var);
        if var == own {
            own_weight = weight;
        } else if low == high {
            rest -= times(weight, low);
        } else if set.is_empty() || weight.abs() != 1 || open.replace((var, weight, set)).is_some() {
            return false;
        }
    }
    let Some((other, weight, set)) = open else { return false };
    let mut partners = vec![0u64; set.len()];
    for value in places(lost).map(|place| facts.store.base(own) + place as Int) {
        let place = times(weight, rest - times(own_weight, value)) - facts.store.base(other);
        if let Some(word) = usize::try_from(place).ok().and_then(|place| partners.get_mut(place / WORD)) {
            *word |= 1 << (place as usize % WORD);
        }
    }
    if partners.iter().zip(set).any(|(partners, own)| partners & own != 0) {
        return false;
    }
    facts.lacks(other, partners.into_iter());
    facts.all_of(line.terms.iter().map(|&(var, _)| var).filter(|&var| var != other), loss);
    true
}

/// The members that are down to one value, with that value.
fn holders<'a>(group: &'a Different, facts: &'a Facts) -> impl Iterator<Item = (Var, Int)> {
    let fixed = group.vars.iter().filter(|&&var| !facts.store.is_open(var)).map(|&var| (var, facts.domain(var)));
    fixed.filter(|(_, own)| own.low == own.high).map(|(var, own)| (var, own.low))
}

/// Two members that hold the same value.
fn by_clash(group: &Different, facts: &mut Facts) -> bool {
    let by_value = holders(group, facts).sorted_unstable_by_key(|&(var, value)| (value, var));
    match by_value.tuple_windows().find(|(a, b)| a.1 == b.1) {
        Some(((a, _), (b, _))) if group.copies.is_none() => facts.all_of([a, b].into_iter(), None),
        _ => return false,
    }
    true
}

/// Each lost value is held by another member.
fn by_holders(group: &Different, loss: Option<Loss>, facts: &mut Facts) -> bool {
    let Some(Loss { var: own, values: Claim::Among(lost) }) = loss else { return by_clash(group, facts) };
    let (mut unheld, mut blamed) = (lost.to_vec(), Vec::new());
    for (var, value) in holders(group, facts).filter(|&(var, _)| var != own) {
        let place = (value - facts.store.base(var)) as usize;
        if unheld[place / WORD] >> (place % WORD) & 1 == 1 {
            unheld[place / WORD] ^= 1 << (place % WORD);
            blamed.push(var);
        }
    }
    let are_held = unheld.iter().all(|&word| word == 0);
    if are_held {
        facts.all_of(blamed.into_iter(), None);
    }
    are_held
}

/// With the lost values in place of the variable's own, the members would have too few among them.
fn by_count(group: &Different, loss: Option<Loss>, facts: &mut Facts) -> bool {
    let mut union = match loss {
        Some(Loss { values: Claim::Among(lost), .. }) => lost.to_vec(),
        _ => vec![0; facts.store.set(group.vars[0]).len()],
    };
    let others = || group.vars.iter().copied().filter(|&var| loss.is_none_or(|loss| loss.var != var));
    for var in others() {
        for (all, own) in union.iter_mut().zip(facts.domain(var).set) {
            *all |= own;
        }
    }
    let are_too_few = places(&union).count() < group.vars.len();
    if are_too_few {
        for var in others() {
            facts.lacks(var, union.iter().map(|word| !word));
        }
    }
    are_too_few
}

/// Without sets, a bound moves only over values that are used up.
fn by_holders_in_range(group: &Different, loss: Option<Loss>, facts: &mut Facts) -> bool {
    let Some(Loss { var: own, values }) = loss else { return by_clash(group, facts) };
    let before = facts.domain(own);
    let is_lost = |value: Int| match values {
        Claim::AtMost(bound) => (before.low..=bound).contains(&value),
        Claim::AtLeast(bound) => (bound..=before.high).contains(&value),
        Claim::Among(lost) => places(lost).any(|place| facts.store.base(own) + place as Int == value),
    };
    let blamed = holders(group, facts).filter(|&(var, value)| var != own && is_lost(value)).collect_vec();
    facts.all_of(blamed.into_iter().map(|(var, _)| var), loss);
    true
}

/// A test has one outcome left because its variable has no value for the other.
fn of_test(inner: Var, set: &Ints, result: Var, loss: Loss, facts: &mut Facts) -> bool {
    let (Snapshot { low, high, set: values }, base) = (facts.domain(inner), facts.store.base(inner));
    if loss.var != result {
        return false;
    }
    let is_member = |value: Int| set.at_least(value) == Some(value);
    let is_true = is_member(low);
    // The outcome that was lost must be the other one.
    if facts.outside(loss, is_true.into(), is_true.into()).is_none() {
        return false;
    }
    match set.as_stretch() {
        // Its bounds lie within the stretch.
        Some((first, last)) if first <= low && high <= last => {
            facts.at_least(inner, first);
            facts.at_most(inner, last);
        }
        // Its set has nothing of the stretch.
        Some((first, last)) if !values.is_empty() => {
            let from = |value: Int| places_from(value - base, values.len());
            let stretch = || from(first).zip(from(last + 1)).map(|(from_first, past_last)| from_first & !past_last);
            if is_true || stretch().zip(values).any(|(stretch, own)| stretch & own != 0) {
                return false;
            }
            facts.lacks(inner, stretch());
        }
        // Its set has nothing that would give the other outcome.
        _ if !values.is_empty() => {
            let mut contrary = vec![0u64; values.len()];
            for place in places(facts.store.as_of(inner, 0).set) {
                contrary[place / WORD] |= u64::from(is_member(base + place as Int) != is_true) << (place % WORD);
            }
            if contrary.iter().zip(values).any(|(contrary, own)| contrary & own != 0) {
                return false;
            }
            facts.lacks(inner, contrary.into_iter());
        }
        // Its bounds lie between two members.
        _ if set.at_least(low).is_none_or(|next| next > high) => {
            if let Some(last) = set.at_most(low) {
                facts.at_least(inner, last + 1);
            }
            if let Some(next) = set.at_least(high) {
                facts.at_most(inner, next - 1);
            }
        }
        _ => return false,
    }
    true
}

/// The greatest is at least each item, and at most one of them.
fn of_greatest(items: &[Var], result: Var, loss: Loss, facts: &mut Facts) -> bool {
    let others = || items.iter().copied().filter(|&item| item != loss.var);
    let highest = others().map(|item| facts.domain(item).high).max();
    let (leader, low, high) = if loss.var == result {
        let leader = others().max_by_key(|&item| facts.domain(item).low).expect("a greatest has items");
        (leader, facts.domain(leader).low, highest.expect("a greatest has items"))
    } else {
        let Snapshot { low, high, .. } = facts.domain(result);
        (result, if highest < Some(low) { low } else { FAR_BELOW }, high)
    };
    let Some((below, above)) = facts.outside(loss, low, high) else { return false };
    match below {
        Some(lost) if loss.var == result => facts.at_least(leader, lost + 1),
        Some(_) => {
            facts.at_least(result, low);
            others().for_each(|item| facts.at_most(item, low - 1));
        }
        None => {}
    }
    match above {
        Some(lost) if loss.var == result => others().for_each(|item| facts.at_most(item, lost - 1)),
        Some(lost) => facts.at_most(result, lost - 1),
        None => {}
    }
    true
}
