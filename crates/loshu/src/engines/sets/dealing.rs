//! Deals out the values, highest first, to *hands*: groups of cells that lie on just the same lines.
//!
//! All that matters about a part-way deal is how many values each hand holds and what each line still needs, so
//! deals that agree in those are counted together. The order within a hand is a factorial at the end.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::chance::Chance;
use crate::model::{Constraint, Int, Model, Var};
use crate::monitor::Monitor;

/// What the lines still need, each in a field of its own, and the number of deals that leave that.
type Deals = Vec<(u64, u128)>;
/// The deals by how much room each hand has left.
type Layer = BTreeMap<Vec<u8>, Deals>;

struct Hand {
    size: u8,
    weights: Vec<i64>,
    allowed: u64,
    /// The cells are real, not a place for unused values, so their order counts.
    is_ordered: bool,
}

pub(super) struct Dealing {
    hands: Vec<Hand>,
    /// Ascending.
    values: Vec<i64>,
    needs: Vec<i64>,
    /// For each line: where its field starts, its mask, and the need that a field of 0 stands for.
    fields: Vec<(u32, u64, i64)>,
}

/// The sum, if it may be anything and is simply the total of some line.
pub(super) fn free_sum(model: &Model) -> Option<Var> {
    let is_free = |&sum: &Var| {
        model.domains[sum].within.is_none() && model.domains[sum].only().is_none() && definition(model, sum).is_some()
    };
    model.sum.filter(is_free)
}

fn definition(model: &Model, sum: Var) -> Option<&Constraint> {
    model
        .equations()
        .find(|equation| equation.terms.last().is_some_and(|&(var, weight)| var == sum && weight.abs() == 1))
}

impl Dealing {
    /// Every variable but the cells and a free sum must be fixed. Fails if the needs do not fit one word.
    pub fn new(model: &Model) -> Option<Self> {
        let fixed = |var: Var| model.domains[var].only();
        let open = (0..model.cells).filter(|&cell| fixed(cell).is_none()).collect_vec();
        let dense = |equation: &Constraint| {
            let mut row = vec![0; model.domains.len()];
            equation.terms.iter().for_each(|&(var, weight)| row[var] = weight);
            let need = equation.bound
                - equation.terms.iter().filter_map(|&(var, weight)| Some(weight * fixed(var)?)).sum::<Int>();
            row.into_iter().chain([need]).collect_vec()
        };
        let sum = free_sum(model).and_then(|sum| Some((sum, dense(definition(model, sum)?))));
        let rows = model.equations().filter(|equation| !model.is_pool_total(equation)).map(dense).map(|row| {
            let at = |column: usize| {
                sum.as_ref().map_or(Some(row[column]), |(sum, own)| {
                    row[column].checked_sub((row[*sum] * own[*sum]).checked_mul(own[column])?)
                })
            };
            open.iter()
                .copied()
                .chain([row.len() - 1])
                .map(|column| i32::try_from(at(column)?).ok().map(i64::from))
                .collect::<Option<Vec<_>>>()
        });
        let rows = rows
            .filter(|row| row.as_ref().is_none_or(|row| row.iter().any(|&entry| entry != 0)))
            .unique()
            .collect::<Option<Vec<_>>>()?;
        let values = model
            .pool
            .iter()
            .filter(|&value| !(0..model.cells).any(|cell| fixed(cell) == Some(value)))
            .map(|value| value as i64)
            .collect_vec();
        let kinds = open.iter().enumerate().map(|(column, &cell)| {
            (rows.iter().map(|row| row[column]).collect_vec(), model.choices(cell).map(|value| 1u64 << value).sum())
        });
        let mut hands = kinds
            .sorted()
            .dedup_with_count()
            .map(|(size, (weights, allowed))| Hand { size: size as u8, weights, allowed, is_ordered: true })
            .collect_vec();
        hands.push(Hand {
            size: (values.len() - open.len()) as u8,
            weights: vec![0; rows.len()],
            allowed: u64::MAX,
            is_ordered: false,
        });

        let (mut fields, mut shift, highest) = (Vec::new(), 0, model.span() as i64 - 1);
        for row in &rows {
            let reach =
                |sign: i64| row[..open.len()].iter().map(|weight| (weight * sign).max(0) * highest).sum::<i64>();
            // A need that can be met lies within reach, and one more value moves it by no more than that again.
            let bits = 64 - (3 * (reach(1) + reach(-1)) + 1).leading_zeros();
            fields.push((shift, (1u64 << bits.min(63)) - 1, -2 * reach(-1) - reach(1)));
            shift = Some(shift + bits).filter(|&bits| bits < 64)?;
        }
        let dealing = Self { hands, values, needs: rows.iter().map(|row| row[open.len()]).collect(), fields };
        (arrangements(dealing.hands.iter().map(|hand| hand.size)) < 1e38).then_some(dealing)
    }

    /// The least and the most that hands with `room` can add to a line, out of `values`.
    fn reach(&self, line: usize, room: &[u8], values: &[i64]) -> (i64, i64) {
        let weights = self
            .hands
            .iter()
            .zip(room)
            .flat_map(|(hand, &room)| std::iter::repeat_n(hand.weights[line], room.into()))
            .sorted_unstable()
            .collect_vec();
        (
            weights.iter().rev().zip(values).map(|(a, b)| a * b).sum(),
            weights.iter().zip(values).map(|(a, b)| a * b).sum(),
        )
    }

    fn key(&self, needs: impl Iterator<Item = i64>) -> u64 {
        needs.zip(&self.fields).fold(0, |key, (need, field)| key.wrapping_add((need as u64) << field.0))
    }

    /// `None` if the monitor stopped it. Where a layer outgrows `memory`, its halves are carried on one by one.
    pub fn count(&self, memory: u64, monitor: &dyn Monitor) -> Option<BigUint> {
        let sizes = self.hands.iter().map(|hand| hand.size).collect_vec();
        let is_met = |(line, need): (usize, &i64)| {
            Some(self.reach(line, &sizes, &self.values)).is_some_and(|(least, most)| (least..=most).contains(need))
        };
        let start = self.key(self.needs.iter().zip(&self.fields).map(|(need, field)| need - field.2));
        let deals = if self.needs.iter().enumerate().all(is_met) { vec![(start, 1)] } else { Vec::new() };
        let room = (memory / 32 / (2 * self.hands.len() as u64 + 8)).max(16) as usize;
        let (mut count, mut waiting) = (0u128, vec![(self.values.len(), Layer::from([(sizes, deals)]))]);
        while let Some((left, mut layer)) = waiting.pop() {
            if left == 0 {
                count += layer.values().flatten().map(|deal| deal.1).sum::<u128>();
            } else if layer.values().map(Vec::len).sum::<usize>() > room {
                let other = match layer.keys().nth(layer.len() / 2).cloned() {
                    Some(middle) if layer.len() > 1 => layer.split_off(&middle),
                    _ => {
                        layer.iter_mut().map(|(room, deals)| (room.clone(), deals.split_off(deals.len() / 2))).collect()
                    }
                };
                waiting.extend([(left, layer), (left, other)]);
            } else {
                monitor.progress(if waiting.is_empty() { 1.0 - left as f64 / self.values.len() as f64 } else { 0.0 });
                waiting.push((left - 1, self.deal(&layer, &self.values[..left], monitor)?));
            }
        }
        let orders = self.hands.iter().filter(|hand| hand.is_ordered).flat_map(|hand| 1..=hand.size);
        Some(orders.fold(BigUint::from(count), |count, factor| count * factor))
    }

    /// Gives the last of `values` to each hand that can take it.
    fn deal(&self, layer: &Layer, values: &[i64], monitor: &dyn Monitor) -> Option<Layer> {
        let (&value, rest) = values.split_last()?;
        let mut sources: BTreeMap<Vec<u8>, Vec<(&Hand, &Deals)>> = BTreeMap::new();
        for ((room, deals), (index, hand)) in layer.iter().cartesian_product(self.hands.iter().enumerate()) {
            if room[index] > 0 && hand.allowed >> value & 1 == 1 {
                let mut room = room.clone();
                room[index] -= 1;
                sources.entry(room).or_default().push((hand, deals));
            }
        }
        let (mut next, mut merged) = (Layer::new(), Deals::new());
        for (index, (room, sources)) in sources.into_iter().enumerate() {
            if index % 16 == 0 && monitor.should_stop() {
                return None;
            }
            let windows = self.fields.iter().enumerate().map(|(line, &(shift, mask, low))| {
                let (least, most) = self.reach(line, &room, rest);
                (shift, mask, (least - low) as u64, (most - least) as u64)
            });
            let windows = windows.collect_vec();
            let can_be_met = |deal: &(u64, u128)| {
                windows.iter().all(|&(shift, mask, least, width)| (deal.0 >> shift & mask).wrapping_sub(least) <= width)
            };
            merged.clear();
            for (hand, deals) in sources {
                let taken = self.key(hand.weights.iter().map(|weight| weight * value));
                merged.extend(deals.iter().map(|&(needs, ways)| (needs.wrapping_sub(taken), ways)).filter(can_be_met));
            }
            // Each source is already in order, and a stable sort merges such runs.
            merged.sort_by_key(|deal| deal.0);
            let deals: Deals = merged
                .chunk_by(|a, b| a.0 == b.0)
                .map(|same| (same[0].0, same.iter().map(|deal| deal.1).sum()))
                .collect();
            next.extend((!deals.is_empty()).then_some((room, deals)));
        }
        Some(next)
    }

    /// Sizes up the deals that are kept for some ways for the hands to be part full.
    pub fn nanoseconds(&self, chance: &mut Chance) -> f64 {
        const SAMPLES: usize = 40;
        let mut sample = || {
            let room = self.hands.iter().map(|hand| chance.below(usize::from(hand.size) + 1) as u8).collect_vec();
            let held = self.hands.iter().zip(&room).map(|(hand, room)| hand.size - room).collect_vec();
            let (rest, dealt) = self.values.split_at(room.iter().map(|&room| usize::from(room)).sum());
            let widths = self.needs.iter().enumerate().map(|(line, need)| {
                let (behind, ahead) = (self.reach(line, &held, dealt), self.reach(line, &room, rest));
                let overlap = (behind.1.min(need - ahead.0) - behind.0.max(need - ahead.1) + 1).max(0) as f64;
                (overlap, overlap / (behind.1 - behind.0 + 1) as f64)
            });
            let (volume, share) = widths.fold((1.0, 1.0), |(volume, share), width| (volume * width.0, share * width.1));
            let deals = f64::min(volume / 2.0, share * arrangements(held.iter().copied()));
            deals.min(1.0) * 1_500.0 + deals * 8.0 * self.hands.len() as f64
        };
        2e4 + (0..SAMPLES).map(|_| sample() + 1.0).sum::<f64>() / SAMPLES as f64
            * self.hands.iter().map(|hand| f64::from(hand.size) + 1.0).product::<f64>()
    }
}

/// The number of ways to share out different things in groups of `sizes`.
fn arrangements(sizes: impl Iterator<Item = u8>) -> f64 {
    sizes.flat_map(|size| 1..=size).zip(1..).map(|(own, all): (u8, u32)| f64::from(all) / f64::from(own)).product()
}
