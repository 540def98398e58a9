//! Cuts a count into numbered units of work that depend on the puzzle alone, never on the machine or the clock.
//!
//! A unit is a smaller puzzle with a weight: one case, with a value for each of a few variables. Any engine can
//! count it. Threads, progress, checkpoints and shards all work from this one list.

use std::sync::Mutex;

use itertools::Itertools;
use num_integer::Integer;

use super::threads;
use crate::engines::Offer;
use crate::engines::walk::{Counter, Tally};
use crate::error::Result;
use crate::model::{Int, Model, Var};
use crate::monitor::{Monitor, Quiet};
use crate::symmetry::cases::Case;

/// Below this many nanoseconds a unit spends a noticeable share of its time on half-empty batches.
const SHORTEST_UNIT: f64 = 2e5;
/// Past `ENOUGH_UNITS`, units are divided only while they take longer than this.
const LONGEST_UNIT: f64 = 1e9;
const ENOUGH_UNITS: f64 = 8_000.0;
const MOST_UNITS: f64 = 3e7;
const MOST_CHOICES: usize = 2_000;

/// Some variables, each with the values that it is given in turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Split(pub Vec<(Var, Vec<Int>)>);

impl Split {
    /// Divides by `vars` in turn for as long as `wanted` says so of the units there are and would be.
    pub fn new(model: &Model, vars: &[Var], mut wanted: impl FnMut(f64, f64) -> bool) -> Self {
        let mut split = Self::default();
        for &var in vars {
            let choices = model.choices(var).take(MOST_CHOICES + 1).collect_vec();
            if (2..=MOST_CHOICES).contains(&choices.len()) {
                if !wanted(split.units() as f64, (split.units() * choices.len() as u64) as f64) {
                    break;
                }
                split.0.push((var, choices));
            }
        }
        split
    }

    pub fn units(&self) -> u64 {
        self.0.iter().map(|(_, choices)| choices.len() as u64).product()
    }

    pub fn vars(&self) -> Vec<Var> {
        self.0.iter().map(|(var, _)| *var).collect()
    }

    /// The values of unit `index`. Neighbouring numbers are far apart in the tree, so progress is steady.
    pub fn unit(&self, index: u64) -> Vec<(Var, Int)> {
        let units = self.units();
        let stride = (units * 618 / 1000..).find(|stride| stride.gcd(&units) == 1).unwrap_or(1);
        let mut rest = (u128::from(index) * u128::from(stride) % u128::from(units)) as usize;
        let digit = |(var, choices): &(Var, Vec<Int>)| {
            let value = choices[rest % choices.len()];
            rest /= choices.len();
            (*var, value)
        };
        self.0.iter().map(digit).collect()
    }
}

pub(crate) struct Piece {
    pub case: Case,
    pub split: Split,
    pub counter: Box<dyn Counter>,
    pub nanoseconds: f64,
}

pub(crate) struct Cut {
    pub pieces: Vec<Piece>,
}

impl Cut {
    pub fn new(offers: Vec<Offer>, memory: u64) -> Result<Self> {
        let total: f64 = offers.iter().map(|offer| offer.nanoseconds).sum();
        let piece = |Offer { case, model, recipe, splits, nanoseconds }| {
            let whole: f64 = total / nanoseconds;
            let split = Split::new(&model, &splits, |now, then| {
                let is_coarse = now * whole < ENOUGH_UNITS || nanoseconds / now > LONGEST_UNIT;
                is_coarse && nanoseconds / then > SHORTEST_UNIT && then * whole < MOST_UNITS
            });
            Ok(Piece { counter: recipe.counter(&model, &split.vars(), memory)?, case, split, nanoseconds })
        };
        Ok(Self { pieces: offers.into_iter().map(piece).collect::<Result<_>>()? })
    }

    pub fn nanoseconds(&self) -> f64 {
        self.pieces.iter().map(|piece| piece.nanoseconds).sum()
    }

    /// Counts every unit.
    pub fn count(&self, threads: usize, monitor: &dyn Monitor) -> Tally {
        let tasks = self.pieces.iter().map(|piece| piece.split.units() * piece.counter.parts() as u64).collect_vec();
        let (all, whole) = (tasks.iter().sum(), self.nanoseconds().max(1.0));
        let ledger = Mutex::new((Tally::exactly(0u32), 0.0));
        let complete = threads::share(if whole < 1e6 { 1 } else { threads }, all, |task| {
            if monitor.should_stop() {
                return false;
            }
            let (index, task) = locate(&tasks, task);
            let (piece, parts) = (&self.pieces[index], self.pieces[index].counter.parts() as u64);
            let quiet = Quiet(monitor);
            let tally = piece.counter.count(
                &piece.split.unit(task / parts),
                (task % parts) as usize,
                if all == 1 { monitor } else { &quiet },
            );
            let mut ledger = ledger.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            ledger.0.add(&piece.case.weight, &tally);
            ledger.1 += piece.nanoseconds / tasks[index] as f64 / whole;
            monitor.progress(ledger.1);
            tally.complete
        });
        let (tally, _) = ledger.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
        Tally { complete, ..tally }
    }
}

/// The group that `index` falls in when groups of `sizes` are numbered through, and its number there.
fn locate(sizes: &[u64], mut index: u64) -> (usize, u64) {
    let mut group = 0;
    while index >= sizes[group] {
        (index, group) = (index - sizes[group], group + 1);
    }
    (group, index)
}
