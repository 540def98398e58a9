//! Places the labels of a chain whose neighbours must all have different ones, as a graceful labelling has differences.
//!
//! Each step gives one label to a pair of values, from the scarce end on. A state is the [`Pieces`] made so far.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::chain::{Chain, Ranks, unfit_neighbours};
use super::conditions::refusal;
use super::gathering::Children;
use super::key::Key;
use super::pieces::{MOST_VERTICES, Packing, Pieces};
use super::sample::{Survey, guess};
use super::sweep::Sweep;
use crate::bits::members;
use crate::count::neighbours::Watch;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::random::Random;

/// In nanoseconds, as measured on layers that outgrow the cache.
const PER_STATE: f64 = 60.0;
const PER_CHILD: f64 = 55.0;
/// The size of the samples by which digits are chosen.
const SAMPLE: usize = 1_024;
/// A digit is read once this share of the work is left, and watches values that then have about so many neighbours each.
/// With fewer they were all but unused until then, and with more they are nearly always inner.
const LEFT_AT_DIGITS: f64 = 0.6;
const WATCHED_NEIGHBOURS: f64 = 1.2;

/// The pairs that make one label: their lower ranks, and for each rank the higher ones.
struct Step {
    lows: u64,
    highs: Vec<u64>,
    /// Sets of ranks, each with how many neighbours they may have in all after this step.
    watched: Vec<(u64, RangeInclusive<u32>)>,
}

pub(super) struct Differences {
    steps: Vec<Step>,
    packing: Packing,
    cells: usize,
    links: usize,
    is_closed: bool,
    firsts: u64,
    lasts: u64,
    /// Reversing the order of the values changes no label.
    has_mirror: bool,
}

impl Step {
    fn new(pairs: &[(usize, usize)], ranks: usize) -> Self {
        let mut step = Self { lows: 0, highs: vec![0; ranks], watched: Vec::new() };
        for &(low, high) in pairs {
            step.lows |= 1 << low;
            step.highs[low] |= 1 << high;
        }
        step
    }

    /// The ranks that it may put next to `rank`.
    fn partners(&self, rank: usize) -> Ranks {
        let lows = members(self.lows).filter(|&low| self.highs[low] >> rank & 1 == 1);
        lows.fold(self.highs[rank].into(), |all, low| all | 1 << low)
    }
}

fn neighbours(pieces: &Pieces, ranks: u64) -> u32 {
    (pieces.ends & ranks).count_ones() + 2 * (pieces.inner & ranks).count_ones()
}

impl Differences {
    pub fn new(chain: &Chain, demands: &[(&[Watch], u32)]) -> Result<Self> {
        let ranks = chain.values.len();
        let labels = chain.labels.as_ref().ok_or_else(|| refusal("its neighbours need no different labels"))?;
        if !(1..=MOST_VERTICES).contains(&ranks) {
            return Err(refusal("it places different labels among at most 64 values"));
        }
        let mut labels = labels.values().collect_vec();
        if labels.first().map(|pairs| pairs.len()) > labels.last().map(|pairs| pairs.len()) {
            labels.reverse();
        }
        let (firsts, lasts, top) = (chain.firsts as u64, chain.lasts as u64, ranks - 1);
        let keeps_labels = labels.iter().all(|pairs| pairs.iter().all(|&(a, b)| pairs.contains(&(top - b, top - a))));
        let keeps_ends = [firsts, lasts].iter().all(|&end| members(end).all(|rank| end >> (top - rank) & 1 == 1));
        let mut sweep = Self {
            steps: labels.iter().map(|pairs| Step::new(pairs, ranks)).collect(),
            packing: Packing::new(ranks),
            cells: chain.cells.len(),
            links: chain.cells.len() - usize::from(!chain.is_closed),
            is_closed: chain.is_closed,
            firsts,
            lasts,
            has_mirror: keeps_labels && keeps_ends,
        };
        for &(watches, count) in demands {
            sweep.watch(&watches.iter().map(|watch| chain.watched(watch)).collect::<Result<Vec<_>>>()?, count, top)?;
        }
        Ok(sweep)
    }

    /// The ranks that the first `steps` may put next to `rank`.
    fn partners(&self, rank: usize, steps: usize) -> Ranks {
        self.steps[..steps].iter().fold(0, |all, step| all | step.partners(rank))
    }

    /// Demands that some ranks have `count` neighbours among their others, which must be their partners in the first steps.
    fn watch(&mut self, watches: &[(usize, Ranks)], count: u32, top: usize) -> Result<()> {
        let fits = |&steps: &usize| watches.iter().all(|&(rank, others)| self.partners(rank, steps) == others);
        let steps = (1..=self.steps.len()).find(fits).ok_or_else(unfit_neighbours)?;
        let ranks = watches.iter().fold(0u64, |all, (rank, _)| all | 1 << rank);
        self.has_mirror &= members(ranks).all(|rank| ranks >> (top - rank) & 1 == 1);
        for (at, step) in self.steps[..steps].iter_mut().enumerate() {
            step.watched.push((ranks, if at + 1 == steps { count } else { 0 }..=count));
        }
        Ok(())
    }

    /// Up to so many digits that divide the largest layers evenly. Each watches a value and its mirror image.
    pub fn digits(chain: &Chain, wanted: usize, monitor: &dyn Monitor) -> Result<Vec<Vec<Watch>>> {
        let (sweep, ranks) = (Self::new(chain, &[])?, chain.values.len());
        let survey = Survey::new(&sweep, SAMPLE, f64::MAX, monitor)?;
        let steps =
            (1..sweep.steps.len()).find(|&at| survey.share_from(at) < LEFT_AT_DIGITS).unwrap_or(sweep.steps.len());
        let (mut sample, mut done) = (Vec::new(), 0);
        guess(&sweep, SAMPLE, &mut Random::new(0), monitor, |layer| {
            done += 1;
            sample.extend(layer.records().filter(|_| done == steps).map(|(state, _)| sweep.packing.read(state)));
        })?;
        let unevenness = |rank: &usize| {
            let all: u32 = sample.iter().map(|pieces| neighbours(pieces, 1 << rank | 1 << (ranks - 1 - rank))).sum();
            (f64::from(all) - 2.0 * WATCHED_NEIGHBOURS * sample.len() as f64).abs()
        };
        let watched = (0..ranks / 2).sorted_by(|a, b| unevenness(a).total_cmp(&unevenness(b))).take(wanted);
        Ok(watched
            .map(|rank| [rank, ranks - 1 - rank].map(|own| chain.watch(own, sweep.partners(own, steps))).to_vec())
            .collect())
    }

    #[inline]
    fn push(&self, step: &Step, pieces: &Pieces, children: &mut Children) {
        if !step.watched.iter().all(|(ranks, allowed)| allowed.contains(&neighbours(pieces, *ranks))) {
            return;
        }
        let key = children.next_key(&Key::default());
        if self.has_mirror {
            self.packing.write_up_to_mirror(pieces, key);
        } else {
            self.packing.write(pieces, key);
        }
        children.keep();
    }

    /// The links that are still to be made, and the cells that are still without a value.
    fn missing(&self, pieces: &Pieces) -> (usize, usize) {
        let (inner, ends) = (pieces.inner.count_ones() as usize, pieces.ends.count_ones() as usize);
        (self.links - inner - ends / 2, self.cells - inner - ends)
    }
}

impl Sweep for Differences {
    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn bits(&self, _: usize, before: usize) -> usize {
        self.packing.bits(before)
    }

    fn branching(&self, at: usize) -> usize {
        self.steps[at].highs.iter().map(|highs| highs.count_ones() as usize).sum::<usize>() + 1
    }

    fn step(&self, at: usize, state: &[u64], children: &mut Children) {
        let (step, mut pieces) = (&self.steps[at], self.packing.read(state));
        let ((links, cells), unused) = (self.missing(&pieces), !(pieces.ends | pieces.inner));
        let can_spare_label = links < self.steps.len() - at;
        if can_spare_label {
            self.push(step, &pieces, children);
        }
        if links == 0 {
            return;
        }
        for low in members(step.lows & !pieces.inner) {
            for high in members(step.highs[low] & !pieces.inner) {
                let may_close = self.is_closed && links == 1 && pieces.ends == 1 << low | 1 << high;
                let new_cells = (unused >> low & 1) + (unused >> high & 1);
                if (pieces.mate(low) != high || may_close) && new_cells as usize <= cells {
                    pieces.with_edge(low, high, |joined| self.push(step, joined, children));
                }
            }
        }
    }

    fn worth(&self, state: &[u64]) -> u64 {
        let pieces = self.packing.read(state);
        if self.is_closed {
            return if pieces.is_closed { 2 * u64::from((pieces.inner & self.firsts).count_ones()) } else { 0 };
        }
        let Some((a, b)) = members(pieces.ends).collect_tuple().filter(|_| self.missing(&pieces).0 == 0) else {
            return 0;
        };
        (self.firsts >> a & self.lasts >> b & 1) + (self.firsts >> b & self.lasts >> a & 1)
    }

    fn prices(&self) -> (f64, f64) {
        (PER_STATE, PER_CHILD)
    }
}
