//! What a linear constraint rules out.
//!
//! A long one narrows only bounds, though by the lightest and heaviest *different* values that its cells have left.
//! Once few cells are open, or few values, every value must be part of some way to make the total.

use itertools::Itertools;

use super::places::{places, places_down};
use super::store::{Narrowed, NoValue, Store};
use crate::algebra::lightest::first_few;
use crate::bits::members;
use crate::model::{Constraint, Int, Test, Var};
use crate::walk::Work;

/// With at most this many values left for a line, the sets of them that make its total are listed.
const MOST_TABLED_VALUES: u32 = 12;
/// Two open variables are matched value by value if neither has more than this many.
const MOST_MATCHED_VALUES: u64 = 256;

type Term = (Var, Int);

pub(crate) struct Linear {
    pub terms: Vec<Term>,
    pub test: Test,
    pub bound: Int,
    /// The first so many terms are cells with sets that all differ and have the same weight, which is 1 or −1.
    differing: usize,
}

/// Room that is kept from one constraint to the next.
#[derive(Default)]
pub(super) struct Scratch {
    open: Vec<Term>,
    union: Vec<u64>,
}

/// How far a total may rise above its least, and fall below its most.
#[derive(Clone, Copy)]
struct Slack {
    rise: Int,
    fall: Int,
}

/// The model has made sure that a term cannot overflow, and checking a product this wide would take longer than the rest.
pub(super) fn times(weight: Int, value: Int) -> Int {
    weight.wrapping_mul(value)
}

/// `total` over `weight`, rounded towards 0. Most weights need no division.
fn over(total: Int, weight: Int) -> Int {
    if weight.abs() == 1 { times(weight, total) } else { total / weight }
}

impl Linear {
    /// For each variable, `groups_of` numbers the groups that it is in, of cells with sets that must differ.
    pub(super) fn new(constraint: &Constraint, groups_of: &[Vec<usize>]) -> Self {
        let mut terms = constraint.terms.clone();
        let plain = terms.iter().filter(|(_, weight)| weight.abs() == 1);
        let kinds = plain.flat_map(|&(var, sign)| groups_of[var].iter().map(move |&group| (group, sign)));
        let largest = kinds.sorted_unstable().dedup_with_count().max();
        if let Some((_, (group, sign))) = largest {
            terms.sort_by_key(|&(var, weight)| weight != sign || !groups_of[var].contains(&group));
        }
        Self { terms, test: constraint.test, bound: constraint.bound, differing: largest.map_or(0, |(size, _)| size) }
    }

    pub(super) fn propagate(&self, store: &mut Store, Scratch { open, union }: &mut Scratch) -> Narrowed {
        store.work += 3 + 2 * self.terms.len() as Work;
        open.clear();
        let (mut rest, mut differing) = (self.bound, 0);
        for (place, &(var, weight)) in self.terms.iter().enumerate() {
            if store.is_open(var) {
                open.push((var, weight));
                differing += usize::from(place < self.differing);
            } else {
                rest -= times(weight, store.low[var]);
            }
        }
        let is_plain = |store: &Store, (var, weight): Term| store.has_set(var) && weight.abs() == 1;
        let is_matched = |store: &Store, (var, _): Term| store.has_set(var) && store.size(var) <= MOST_MATCHED_VALUES;
        match (self.test, &open[..]) {
            (Test::Unequal, []) if rest == 0 => Err(NoValue),
            (Test::Unequal, &[(var, weight)]) if times(weight, over(rest, weight)) == rest => {
                store.remove(var, over(rest, weight))
            }
            (Test::Unequal, _) => Ok(()),
            (Test::Equal, &[a, b]) if is_plain(store, a) && is_plain(store, b) => {
                if differing == 2 && rest % 2 == 0 {
                    store.remove(a.0, times(a.1, rest / 2))?;
                }
                match_words(store, a, b, rest)?;
                match_words(store, b, a, rest)
            }
            (Test::Equal, &[a, b]) if is_matched(store, a) && is_matched(store, b) => {
                match_values(store, a, b, rest)?;
                match_values(store, b, a, rest)
            }
            (Test::Equal | Test::AtMost, _) => {
                if differing > 1 {
                    self.by_different_values(store, open.split_at(differing), union, rest)?;
                } else {
                    let slack = self.slack(rest, reach(store, open), (0, 0))?;
                    keep_within(store, open, slack)?;
                }
                match open[..] {
                    [a, b, c] if self.test == Test::Equal => keep_supported(store, [a, b, c], rest),
                    _ => Ok(()),
                }
            }
        }
    }

    /// For open terms in two parts, each with the least and the most that it makes, which must come to `rest`.
    fn slack(&self, rest: Int, some: (Int, Int), others: (Int, Int)) -> Result<Slack, NoValue> {
        let (least, most) = (some.0 + others.0, some.1 + others.1);
        let slack = Slack { rise: rest - least, fall: most - if self.test == Test::Equal { rest } else { least } };
        if slack.rise < 0 || slack.fall < 0 { Err(NoValue) } else { Ok(slack) }
    }

    fn by_different_values(
        &self,
        store: &mut Store,
        (cells, others): (&[Term], &[Term]),
        union: &mut Vec<u64>,
        rest: Int,
    ) -> Narrowed {
        let ((first, sign), count) = (cells[0], cells.len());
        union.clear();
        union.resize(store.set(first).len(), 0);
        for &(cell, _) in cells {
            for (all, own) in union.iter_mut().zip(store.set(cell)) {
                *all |= own;
            }
        }
        store.work += (count * (2 + union.len())) as Work;
        if let (Test::Equal, [], &[values]) = (self.test, others, &union[..])
            && values.count_ones() <= MOST_TABLED_VALUES
        {
            return keep_tabled(store, cells, values, rest);
        }

        let (of_cells, of_others) = (reach(store, cells), reach(store, others));
        keep_within(store, cells, self.slack(rest, of_cells, of_others)?)?;
        let base = store.base(first);
        let in_values = |(total, last): (usize, usize)| (times(count as Int, base) + total as Int, base + last as Int);
        let (lightest, last_light) = in_values(first_few(places(union), count).ok_or(NoValue)?);
        let (heaviest, last_heavy) = in_values(first_few(places_down(union), count).ok_or(NoValue)?);
        let (least, most) = if sign > 0 { (lightest, heaviest) } else { (-heaviest, -lightest) };
        let (up, down) = self.slack(rest, (least, most), of_others)?.of(sign);
        for &(cell, _) in cells {
            store.narrow(cell, last_heavy - down, last_light + up)?;
        }
        keep_within(store, others, self.slack(rest, (least.max(of_cells.0), most.min(of_cells.1)), of_others)?)
    }
}

impl Slack {
    /// How much of the total a variable with this weight may use by going up, and by going down.
    fn of(self, weight: Int) -> (Int, Int) {
        if weight > 0 { (self.rise, self.fall) } else { (self.fall, self.rise) }
    }
}

/// The least and the most that some terms make.
fn reach(store: &Store, terms: &[Term]) -> (Int, Int) {
    let (mut least, mut most) = (0, 0);
    for &(var, weight) in terms {
        let (at_low, at_high) = (times(weight, store.low[var]), times(weight, store.high[var]));
        least += at_low.min(at_high);
        most += at_low.max(at_high);
    }
    (least, most)
}

fn keep_within(store: &mut Store, terms: &[Term], slack: Slack) -> Narrowed {
    for &(var, weight) in terms {
        let ((up, down), low, high) = (slack.of(weight), store.low[var], store.high[var]);
        if times(weight.abs(), high - low) > up.min(down) {
            store.narrow(var, high - over(down, weight.abs()), low + over(up, weight.abs()))?;
        }
    }
    Ok(())
}

/// Keeps the values of `own` for which `other` can make up the rest.
fn match_values(store: &mut Store, own: Term, (other, weight): Term, rest: Int) -> Narrowed {
    store.keep_where(own.0, |store, value| {
        let needed = rest - times(own.1, value);
        let partner = over(needed, weight);
        times(weight, partner) == needed && store.contains(other, partner)
    })
}

/// The same for weights of ±1, where the other's set need only be shifted, or mirrored too.
fn match_words(store: &mut Store, (own, own_weight): Term, (other, weight): Term, rest: Int) -> Narrowed {
    store.keep_words(own, |store, first| {
        let partner = times(weight, rest - times(own_weight, first));
        if own_weight == weight { store.window_down_from(other, partner) } else { store.window_from(other, partner) }
    })
}

/// For three terms of weight ±1 with short sets, keeps the values that the other two can complete.
fn keep_supported(store: &mut Store, terms: [Term; 3], rest: Int) -> Narrowed {
    let is_short =
        |&(var, weight): &Term| store.has_set(var) && weight.abs() == 1 && store.high[var] - store.low[var] < 64;
    if !terms.iter().all(is_short) {
        return Ok(());
    }
    // What each term can be, as its least and a set from there.
    let term = |store: &Store, (var, weight): Term| match store.window_from(var, store.low[var]) {
        window if weight > 0 => (store.low[var], window),
        window => (-store.high[var], window.reverse_bits() >> window.leading_zeros()),
    };
    for turn in 0..3 {
        let ((a, of_a), (b, of_b)) = (term(store, terms[(turn + 1) % 3]), term(store, terms[(turn + 2) % 3]));
        let (fewer, more) = if of_a.count_ones() < of_b.count_ones() { (of_a, of_b) } else { (of_b, of_a) };
        let totals = members(fewer).fold(0u128, |totals, bit| totals | u128::from(more) << bit);
        let (var, weight) = terms[turn];
        // Bit k of the variable's window needs bit `at − weight × k` of the totals.
        let at = rest - times(weight, store.low[var]) - a - b;
        let (totals, at) = if weight > 0 { (totals.reverse_bits(), 127 - at) } else { (totals, at) };
        let shift = at.abs().min(128) as u32;
        let kept = if at >= 0 { totals.unbounded_shr(shift) } else { totals.unbounded_shl(shift) };
        store.work += 4 + Work::from(fewer.count_ones());
        store.keep_window(var, kept as u64)?;
    }
    Ok(())
}

/// Keeps the values of the subsets of `union` that make the total and leave each cell something.
fn keep_tabled(store: &mut Store, cells: &[Term], union: u64, rest: Int) -> Narrowed {
    let (first, sign) = cells[0];
    let total = i64::try_from(times(sign, rest) - times(cells.len() as Int, store.base(first))).map_err(|_| NoValue)?;
    let (mut usable, mut work) = (0, 8 * Work::from(union.count_ones()));
    each_subset(union, cells.len(), total, 0, &mut |set| {
        work += 4 + cells.len() as Work;
        if cells.iter().all(|&(cell, _)| store.set(cell)[0] & set != 0) {
            usable |= set;
        }
    });
    store.work += work;
    cells.iter().try_for_each(|&(cell, _)| store.remove_words(cell, |_, _| !usable))
}

/// Visits `chosen` with each `count` further members of `free` that add up to `total`.
fn each_subset(mut free: u64, count: usize, total: i64, chosen: u64, visit: &mut impl FnMut(u64)) {
    if count == 1 {
        if (0..64).contains(&total) && free >> total & 1 == 1 {
            visit(chosen | 1 << total);
        }
        return;
    }
    while free != 0 && i64::from(free.trailing_zeros()) * (count as i64) < total {
        let lowest = free.trailing_zeros();
        free ^= 1 << lowest;
        each_subset(free, count - 1, total - i64::from(lowest), chosen | 1 << lowest, visit);
    }
}
