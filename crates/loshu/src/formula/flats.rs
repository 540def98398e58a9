//! Counts the points of a cone at which some pairs of values differ, by inclusion and exclusion.
//!
//! A *flat* is the part of the cone where some of those pairs are equal. The answer is the sum over all flats of their
//! points times the Möbius function μ (Beck and Zaslavsky's inside-out polytopes). By Weisner's theorem, a flat X on
//! which n pairs are equal has n μ(X) = −Σ μ(Y), summed over each larger flat Y and each pair that cuts Y down to X. That
//! holds for the totals of whole classes under a symmetry too, so one flat of each class is visited.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cone::{Cone, Form, Support, divide_out, support_of};
use super::effort::{Effort, overflow, too_large};
use super::fractions::Fractions;
use super::partitions::{Name, Partitions};
use super::pulling::add_points;
use crate::error::{Error, Result};
use crate::monitor::Unwatched;
use crate::random::Random;
use crate::threads::{lock, share};

/// So many classes of regions take about half an hour, and their flats the usual memory.
const MOST_REGIONS: f64 = 1e8;
/// No class of regions has cost less.
const LEAST_STEPS_A_REGION: f64 = 3e3;
const PROBES: usize = 16;
const FLATS_A_TASK: usize = 16;
const STEPS_A_PAIR: u64 = 200;
const STEPS_A_DIFFERENCE: u64 = 8;
/// With its name and its place in a table.
const BYTES_A_FLAT: u64 = 256;

/// Two of the values that must differ.
pub(super) type Pair = (usize, usize);

pub(super) struct Arrangement<'a> {
    pub cone: &'a Cone,
    /// The coordinates that are above zero in a solution.
    pub strict: Support,
    pub values: &'a [Form],
    pub pairs: &'a [Pair],
}

/// One flat of a class.
struct Flat {
    /// Pairs that cut the cone down to it.
    cuts: Vec<Pair>,
    /// The sum in Weisner's theorem, for the whole class.
    above: i128,
}

/// A flat that one more pair leads to.
struct Cover {
    /// The pairs that do.
    cuts: Vec<Pair>,
    /// All that are equal on it.
    equal: Vec<Pair>,
}

/// The flats that are still to be visited, by how many pairs are equal on them, and the sum so far.
#[derive(Default)]
struct Ledger {
    waiting: BTreeMap<usize, FxHashMap<Name, Flat>>,
    sum: Fractions,
    /// The sum of |μ| so far, which is what the probes estimate.
    regions: f64,
    failure: Option<Error>,
}

impl Arrangement<'_> {
    /// Whether it plainly has no solution: a strict coordinate is zero, or a pair equal, all over the cone.
    pub fn is_empty(&self) -> bool {
        let never_differs = |&pair: &Pair| {
            let difference = self.difference(pair);
            self.cone.rays.iter().all(|ray| ray.value(&difference) == 0)
        };
        self.strict & !support_of(&self.cone.rays) != 0 || self.pairs.iter().any(never_differs)
    }

    /// The series of all the points, whatever the pairs.
    pub fn points(&self, effort: &Effort) -> Result<Fractions> {
        let mut sum = Fractions::default();
        add_points(&mut sum, self.cone, self.strict, 1, effort, effort.monitor)?;
        Ok(sum)
    }

    /// The series of those at which the pairs differ. It must not be [empty](Self::is_empty).
    pub fn points_apart(&self, partitions: &Partitions, effort: &Effort) -> Result<Fractions> {
        let (regions, mut ledger) = (self.regions(partitions.order, effort)?, Ledger::default());
        self.visit(&[], 1, partitions, &mut ledger, effort)?;
        let ledger = Mutex::new(ledger);
        loop {
            let Some((equal, flats)) = lock(&ledger).waiting.pop_first() else { break };
            let flats = flats.into_values().filter(|flat| flat.above != 0).collect_vec();
            let tasks = flats.chunks(FLATS_A_TASK).collect_vec();
            share(effort.threads, tasks.len() as u64, |task| {
                let mut own = Ledger::default();
                let visit =
                    |flat: &Flat| self.visit(&flat.cuts, -flat.above / equal as i128, partitions, &mut own, effort);
                let outcome = tasks[task as usize].iter().try_for_each(visit);
                let mut ledger = lock(&ledger);
                if let Err(error) = outcome.and_then(|()| ledger.take(own, effort)) {
                    ledger.failure.get_or_insert(error);
                }
                effort.monitor.progress((ledger.regions / regions).min(1.0));
                ledger.failure.is_none()
            });
            if let Some(error) = lock(&ledger).failure.take() {
                return Err(error);
            }
        }
        let sum = std::mem::take(&mut lock(&ledger).sum);
        Ok(sum)
    }

    /// About how many regions the pairs cut the cone into, which is the sum of |μ|. Each probe follows one chain of flats.
    /// It fails if they are too many, even with `symmetries` in a class.
    fn regions(&self, symmetries: f64, effort: &Effort) -> Result<f64> {
        let (mut random, mut regions) = (Random::new(0), 1.0);
        for _ in 0..PROBES {
            let (mut cone, mut weight) = (self.cone.clone(), 1.0);
            loop {
                let covers = self.covers(&cone, effort)?;
                let each = covers.iter().flat_map(|cover| cover.cuts.iter().map(move |_| cover)).collect_vec();
                if each.is_empty() {
                    break;
                }
                let cover = each[random.exactly_below(each.len() as u64) as usize];
                weight *= each.len() as f64 / cover.equal.len() as f64;
                regions += weight / PROBES as f64;
                let classes = regions / symmetries;
                if classes > MOST_REGIONS {
                    let why = format!("even up to symmetry, its values can stand in more than {MOST_REGIONS:e} orders");
                    return Err(too_large(&why));
                }
                if regions > i128::MAX as f64 {
                    return Err(overflow());
                }
                effort.foresee(classes * LEAST_STEPS_A_REGION)?;
                cone = cone.cut(&self.difference(cover.cuts[0]), effort)?;
            }
        }
        Ok(regions)
    }

    /// Adds the points of a flat, whose class has the total `mobius`, and hands that on to the flats below it.
    fn visit(
        &self,
        cuts: &[Pair],
        mobius: i128,
        partitions: &Partitions,
        ledger: &mut Ledger,
        effort: &Effort,
    ) -> Result<()> {
        let mut cone = self.cone.clone();
        for &pair in cuts {
            cone = cone.cut(&self.difference(pair), effort)?;
        }
        add_points(&mut ledger.sum, &cone, self.strict, mobius, effort, &Unwatched)?;
        ledger.regions += mobius.abs() as f64;
        for cover in self.covers(&cone, effort)? {
            let blocks = blocks(self.values.len(), &cover.equal);
            effort.spend(partitions.steps() * blocks.iter().flatten().count() as u64)?;
            let above = mobius.checked_mul(cover.cuts.len() as i128).ok_or_else(overflow)?;
            let flat = Flat { cuts: [cuts, &cover.cuts[..1]].concat(), above };
            ledger.reach(cover.equal.len(), partitions.name(&blocks), flat)?;
        }
        Ok(())
    }

    fn difference(&self, (a, b): Pair) -> Form {
        self.values[a].iter().zip(&self.values[b]).map(|(a, b)| a - b).collect()
    }

    /// The flats that one more pair cuts from the flat `cone`, but for those with a strict coordinate of zero.
    fn covers(&self, cone: &Cone, effort: &Effort) -> Result<Vec<Cover>> {
        effort.spend(self.pairs.len() as u64 * (STEPS_A_PAIR + STEPS_A_DIFFERENCE * cone.rays.len() as u64))?;
        let at_rays = |form: &Form| cone.rays.iter().map(|ray| ray.value(form)).collect_vec();
        let values = self.values.iter().map(at_rays).collect_vec();
        // Pairs whose differences are in proportion on all the rays are equal on the same part.
        let (mut equal, mut planes) = (Vec::new(), FxHashMap::<Vec<i64>, Vec<Pair>>::default());
        for &(a, b) in self.pairs {
            let differences = values[a].iter().zip(&values[b]).map(|(a, b)| a - b);
            let Some(first) = differences.clone().find(|&difference| difference != 0) else {
                equal.push((a, b));
                continue;
            };
            let mut plane = differences.map(|difference| difference * first.signum()).collect_vec();
            divide_out(&mut plane);
            planes.entry(plane).or_default().push((a, b));
        }
        let mut covers = Vec::new();
        for (plane, cuts) in planes.into_iter().sorted_by_key(|(_, cuts)| cuts[0]) {
            if plane.iter().any(|&difference| difference < 0) {
                covers.push(Cover { equal: [&equal[..], &cuts].concat(), cuts });
                continue;
            }
            // The plane only touches the flat, in a face on which more pairs may be equal.
            let touched = plane.iter().positions(|&difference| difference == 0).collect_vec();
            if self.strict & !support_of(touched.iter().map(|&ray| &cone.rays[ray])) == 0 {
                let is_equal = |&(a, b): &Pair| touched.iter().all(|&ray| values[a][ray] == values[b][ray]);
                covers.push(Cover { equal: self.pairs.iter().copied().filter(is_equal).collect(), cuts });
            }
        }
        Ok(covers)
    }
}

impl Ledger {
    fn reach(&mut self, equal: usize, name: Name, flat: Flat) -> Result<()> {
        let flats = self.waiting.entry(equal).or_default();
        let known = flats.entry(name).or_insert_with(|| Flat { cuts: flat.cuts.clone(), above: 0 });
        known.above = known.above.checked_add(flat.above).ok_or_else(overflow)?;
        // The flat that stands for a class does not depend on the threads, and so neither does the work.
        if flat.cuts < known.cuts {
            known.cuts = flat.cuts;
        }
        Ok(())
    }

    fn take(&mut self, other: Self, effort: &Effort) -> Result<()> {
        for (equal, flats) in other.waiting {
            flats.into_iter().try_for_each(|(name, flat)| self.reach(equal, name, flat))?;
        }
        self.regions += other.regions;
        let flats: usize = self.waiting.values().map(FxHashMap::len).sum();
        effort.require_room(flats as u64 * BYTES_A_FLAT, "the ways in which its values can be equal")?;
        self.sum.add_all(other.sum, 1, 0, effort)
    }
}

/// The sets of two or more values that some pairs join.
fn blocks(values: usize, pairs: &[Pair]) -> Vec<Vec<usize>> {
    let mut leaders = (0..values).collect_vec();
    for &(a, b) in pairs {
        let (kept, joined) = (leaders[a], leaders[b]);
        if kept != joined {
            leaders.iter_mut().filter(|leader| **leader == joined).for_each(|leader| *leader = kept);
        }
    }
    let block = |leader| leaders.iter().positions(|&own| own == leader).collect_vec();
    let is_joined =
        |&leader: &usize| leaders[leader] == leader && leaders.iter().filter(|&&own| own == leader).nth(1).is_some();
    (0..values).filter(is_joined).map(block).collect()
}
