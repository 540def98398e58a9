//! Narrows a quantity that is not linear by its operands, and them by it. Once they are known, so is it.

use itertools::Itertools;
use num_integer::Roots;

use super::store::{Narrowed, NoValue, Store};
use crate::model::{Definition, Int, Ints, Var};
use crate::walk::Work;

const WORK_A_QUANTITY: Work = 20;
const WORK_A_FACTOR: Work = 20;
const WORK_A_TRIAL: Work = 15;

/// Every quantity is bounded by its operands, and is exact once they are. Some kinds also narrow them in return.
pub(super) fn propagate(store: &mut Store, var: Var, definition: &Definition) -> Narrowed {
    store.work += WORK_A_QUANTITY;
    let (low, high) = definition.range(|operand| (store.low[operand], store.high[operand]));
    store.narrow(var, low, high)?;
    match definition {
        Definition::Shared(_) | Definition::Total(_) => unreachable!("a total is narrowed by its equation"),
        Definition::Product(factors) => match factors.iter().all_equal_value() {
            Ok(&base) => power(store, base, factors.len() as u32, var),
            Err(_) => product(store, factors, var),
        },
        Definition::Absolute(inner) => absolute(store, *inner, var),
        Definition::Greatest(items) => greatest(store, items, var),
        Definition::Floor(top, bottom) => floor(store, *top, *bottom, var),
        Definition::Within(inner, set) => within(store, *inner, set, var),
        Definition::Applied(..) => Ok(()),
    }?;
    match definition {
        Definition::Product(operands) | Definition::Applied(_, operands) => by_values(store, definition, operands, var),
        _ => Ok(()),
    }
}

fn within(store: &mut Store, inner: Var, set: &Ints, result: Var) -> Narrowed {
    let (low, high) = (store.low[inner], store.high[inner]);
    let is_member = |value: Int| set.at_least(value) == Some(value);
    let stretch = set.as_stretch();
    match (store.only(result), stretch) {
        _ if low == high => Ok(()),
        (None, _) if !store.has_set(inner) => Ok(()),
        (None, Some((first, last))) if first == last => store.narrow(result, 0, store.contains(inner, first).into()),
        (None, _) => {
            let agreed = store.values(inner).map(is_member).all_equal_value();
            agreed.map_or(Ok(()), |is_inside| store.narrow(result, is_inside.into(), is_inside.into()))
        }
        (Some(0), Some((first, last))) if first == last => store.remove(inner, first),
        (Some(0), Some((first, last))) if first <= low => store.narrow(inner, last + 1, high),
        (Some(0), Some((first, last))) if last >= high => store.narrow(inner, low, first - 1),
        (Some(truth), _) if store.has_set(inner) && (truth == 0 || stretch.is_none()) => {
            store.keep_where(inner, |_, value| Int::from(is_member(value)) == truth)
        }
        (Some(0), _) => store.narrow(inner, low + Int::from(is_member(low)), high - Int::from(is_member(high))),
        (Some(_), _) => store.narrow(inner, set.at_least(low).ok_or(NoValue)?, set.at_most(high).ok_or(NoValue)?),
    }
}

/// Tries each value of the one operand that is still open. That is all that is known of some operators, and it lets a
/// power skip the gaps of a pool.
fn by_values(store: &mut Store, definition: &Definition, operands: &[Var], result: Var) -> Narrowed {
    let Ok(&open) = operands.iter().filter(|&&var| store.is_open(var)).all_equal_value() else { return Ok(()) };
    if !store.has_set(open) {
        return Ok(());
    }
    let mut reached = (Int::MAX, Int::MIN);
    store.work +=
        store.size(open) as Work * if matches!(definition, Definition::Applied(..)) { WORK_A_TRIAL } else { 2 };
    store.keep_where(open, |store, own| {
        let value = definition.value_by(|var| if var == open { own } else { store.low[var] });
        let value = value.filter(|&value| {
            (store.low[result]..=store.high[result]).contains(&value)
                && (!store.has_set(result) || store.contains(result, value))
        });
        if let Some(value) = value {
            reached = (reached.0.min(value), reached.1.max(value));
        }
        value.is_some()
    })?;
    store.narrow(result, reached.0, reached.1)
}

/// Bounds the base of a power by roots. Dividing by the other factors would take a turn for each value.
fn power(store: &mut Store, base: Var, exponent: u32, result: Var) -> Narrowed {
    let (low, high) = (store.low[result], store.high[result]);
    let below = |value: Int| {
        let root = value.nth_root(exponent);
        root - Int::from(root.pow(exponent) > value)
    };
    if exponent % 2 == 1 {
        return store.narrow(base, -below(-low), below(high));
    }
    store.narrow(result, 0, high)?;
    let (near, far) = (if low > 0 { below(low - 1) + 1 } else { 0 }, below(high));
    let (low, high) = (store.low[base], store.high[base]);
    store.narrow(base, if low > -near { near } else { -far }, if high < near { -near } else { far })
}

fn product(store: &mut Store, factors: &[Var], result: Var) -> Narrowed {
    store.work += WORK_A_FACTOR * factors.len() as Work;
    let known: Int = factors.iter().filter_map(|&var| store.only(var)).product();
    let open = factors.iter().copied().filter(|&var| store.is_open(var)).collect_vec();
    if open.is_empty() || known == 0 {
        return Ok(());
    }
    if let Some(wanted) = store.only(result) {
        let rest = wanted / known;
        if rest * known != wanted {
            return Err(NoValue);
        } else if let [last] = open[..] {
            return store.narrow(last, rest, rest);
        }
        let may_be_zero = open.iter().filter(|&&var| (store.low[var]..=store.high[var]).contains(&0));
        if let (0, Ok(&only)) = (rest, may_be_zero.exactly_one()) {
            return store.narrow(only, 0, 0);
        }
        for var in open {
            if rest != 0 && store.has_set(var) {
                store.keep_where(var, |_, value| value != 0 && rest % value == 0)?;
            }
        }
    }
    if factors.iter().any(|&var| store.low[var] < 1) {
        return Ok(());
    }
    let ends = factors.iter().map(|&var| (store.low[var], store.high[var])).collect_vec();
    let least: Int = ends.iter().map(|&(low, _)| low).product();
    let most: Int = ends.iter().map(|&(_, high)| high).product();
    for (&var, &(low, high)) in factors.iter().zip(&ends) {
        store.narrow(var, -(-store.low[result]).div_euclid(most / high), store.high[result] / (least / low))?;
    }
    Ok(())
}

fn absolute(store: &mut Store, inner: Var, result: Var) -> Narrowed {
    if store.has_set(result) && store.has_set(inner) {
        for (own, other) in [(result, inner), (inner, result)] {
            store.keep_words(own, |store, first| {
                store.window_from(other, first) | store.window_down_from(other, -first)
            })?;
        }
    }
    let (low, high) = (store.low[inner], store.high[inner]);
    let (near, far) = (store.low[result], store.high[result]);
    // An end that is too near to zero jumps to the other side.
    store.narrow(inner, if low > -near { near } else { -far }, if high < near { -near } else { far })
}

fn greatest(store: &mut Store, items: &[Var], result: Var) -> Narrowed {
    store.work += 2 * items.len() as Work;
    let (low, high) = (store.low[result], store.high[result]);
    for &item in items {
        store.narrow(item, store.low[item], high)?;
    }
    match items.iter().filter(|&&item| store.high[item] >= low).exactly_one() {
        Ok(&only) => store.narrow(only, low, high),
        Err(_) => Ok(()),
    }
}

fn floor(store: &mut Store, top: Var, bottom: Var, result: Var) -> Narrowed {
    store.narrow(bottom, 1, store.high[bottom])?;
    let Some(divisor) = store.only(bottom) else { return Ok(()) };
    store.narrow(top, store.low[result] * divisor, (store.high[result] + 1) * divisor - 1)
}
