//! Sends thinned-out layers through a sweep, to foretell its price and its count.
//!
//! One thinned layer cannot tell how many states the whole has, since it misses most merges. So several are thinned
//! independently, and the states that they have in common tell it, as animals caught twice tell the size of a
//! population. This is Chao's estimator. It errs low, since some states are far more easily reached than others.

use itertools::Itertools;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::gathering::{Keys, hash};
use super::key::trimmed;
use super::layer::{Layer, Shape};
use super::sweep::{Stepped, Stepper, Sweep, solutions};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::random::Random;
use crate::walk::Probe;

const SAMPLES: usize = 4;
/// However many children they have, a sample keeps so many states.
const FEWEST_STATES: usize = 16;
/// Fewer states than this that are caught twice may be chance. With the second number, the estimate is a firm one.
const FEWEST_RECAUGHT: usize = 3;
const ENOUGH_RECAUGHT: usize = 20;
/// The most that one survey may take: as a share of the price to beat, and in nanoseconds.
const MOST_SHARE: f64 = 0.25;
const MOST_EFFORT: f64 = 2e8;
/// A step takes at least so many nanoseconds.
const PER_STEP: f64 = 3_000.0;
/// The states a layer from which the identity of a sweep is made.
const STATES_FOR_IDENTITY: usize = 256;

/// What samples suggest about a sweep.
pub(super) struct Survey {
    /// The nanoseconds of each step, as far as it got.
    steps: Vec<f64>,
    /// The states of the largest layer.
    pub peak: f64,
    /// The nanoseconds that the survey itself took.
    pub effort: f64,
    /// Larger samples would say much the same.
    pub is_firm: bool,
}

fn step(sweep: &dyn Sweep, at: usize, layer: Layer, monitor: &dyn Monitor) -> Result<Stepped> {
    Stepper { sweep, threads: 1, room: usize::MAX, monitor }.step(at, layer, Keys::default())
}

/// A layer of `size` evenly spaced draws from `layer`, in which each state is as likely as `weight` says of its count.
/// Beside it stands the weight that one draw stands for.
fn drawn(layer: &Layer, size: usize, weight: impl Fn(&[u64]) -> f64, random: &mut Random) -> (Layer, f64) {
    let spacing = layer.records().map(|(_, ways)| weight(ways)).sum::<f64>() / size as f64;
    let (mut records, mut reached) = (Vec::new(), random.fraction());
    for (state, ways) in layer.records() {
        reached += weight(ways) / spacing;
        if reached >= 1.0 {
            records.extend(state.iter().copied().chain([reached as u64]));
            reached = reached.fract();
        }
    }
    (Layer { shape: Shape { limbs: 1, ..layer.shape }, buckets: vec![records] }, spacing)
}

/// The same states in another order, so that evenly spaced draws from it are independent.
fn shuffled(layer: &Layer, random: &mut Random) -> Layer {
    let mut records = layer.records().collect_vec();
    random.shuffle(&mut records);
    let words = records.into_iter().flat_map(|(state, ways)| state.iter().chain(ways)).copied();
    Layer { shape: layer.shape, buckets: vec![words.collect()] }
}

/// How many states there are in all, if `samples` can tell, and whether that is firm.
fn population(samples: &[Layer]) -> (f64, bool) {
    let mut catches = FxHashMap::<u64, usize>::default();
    for (state, _) in samples.iter().flat_map(Layer::records) {
        *catches.entry(hash(trimmed(state))).or_default() += 1;
    }
    let [once, twice] = [1, 2].map(|times| catches.values().filter(|&&own| own == times).count());
    let is_firm = twice >= ENOUGH_RECAUGHT || once <= catches.len() / 2;
    if twice < FEWEST_RECAUGHT && !is_firm {
        return (f64::INFINITY, false);
    }
    let (seen, unseen) = (catches.len() as f64, once as f64 * once as f64 / (2 * twice.max(1)) as f64);
    // The less is seen, the more it errs. This root fits what was measured on each kind of state.
    (seen + unseen * (1.0 + unseen / seen).sqrt().sqrt(), is_firm)
}

impl Survey {
    /// With samples that have about `size` children a step. It ends early once the price is past `limit`, and guesses at the
    /// later steps once it has itself taken a share of that.
    pub fn new(sweep: &dyn Sweep, size: usize, limit: f64, monitor: &dyn Monitor) -> Result<Self> {
        let (mut random, (per_state, per_child)) = (Random::new(0), sweep.prices());
        let mut survey = Self { steps: Vec::new(), peak: 1.0, effort: 0.0, is_firm: true };
        let (mut samples, mut states, mut fertility, mut total) = (vec![Layer::start()], 1.0, 1f64, 0.0);
        for at in 0..sweep.steps() {
            let size = ((size as f64 / fertility.max(1.0)) as usize).max(FEWEST_STATES);
            if let [whole] = &samples[..]
                && whole.len() > SAMPLES * size
            {
                samples = (0..SAMPLES).map(|_| shuffled(whole, &mut random)).collect();
            }
            let (is_whole, mut parents, mut unmerged, mut merged) = (samples.len() == 1, 0.0, 0.0, 0.0);
            for sample in &mut samples {
                let mut layer = std::mem::replace(sample, Layer::start());
                if !is_whole && layer.len() > size {
                    layer = drawn(&layer, size, |_| 1.0, &mut random).0;
                }
                parents += layer.len() as f64;
                let made = step(sweep, at, layer, monitor)?;
                (unmerged, merged) = (unmerged + made.unmerged as f64, merged + made.children.len() as f64);
                *sample = made.children;
            }
            fertility = unmerged / parents;
            let effort = per_state * parents + per_child * unmerged;
            survey.effort += PER_STEP * samples.len() as f64 + effort;
            survey.steps.push(PER_STEP + states * effort / parents);
            if merged == 0.0 {
                // The few states that live on may have been missed.
                survey.is_firm &= is_whole;
                break;
            }
            total += survey.steps[at];
            if total > limit {
                break;
            }
            if survey.effort > MOST_EFFORT.min(MOST_SHARE * limit) {
                // Layers are taken to grow evenly up to the middle, and to shrink as evenly.
                let (latest, size) = (survey.steps[at], |step: usize| (step + 1).min(sweep.steps() - step) as f64);
                survey.steps.extend((at + 1..sweep.steps()).map(|later| latest * size(later) / size(at)));
                survey.is_firm = false;
                break;
            }
            let (estimate, is_firm) = if is_whole { (merged, true) } else { population(&samples) };
            // A whole layer merges at least as well as a part of it does.
            states = estimate.min(states * merged / parents);
            survey.peak = survey.peak.max(states);
            survey.is_firm &= is_firm;
        }
        Ok(survey)
    }

    pub fn nanoseconds(&self) -> f64 {
        self.steps.iter().sum()
    }

    /// The share of the work that the steps from `at` on have.
    pub fn share_from(&self, at: usize) -> f64 {
        self.steps.iter().skip(at).sum::<f64>() / self.nanoseconds()
    }
}

/// Takes layers of at most `size` states through the sweep, each of which it shows to `look`. Gives an
/// unbiased guess at the count, and none at its price.
pub(super) fn guess(
    sweep: &dyn Sweep,
    size: usize,
    random: &mut Random,
    monitor: &dyn Monitor,
    mut look: impl FnMut(&Layer),
) -> Result<Probe> {
    let rounded = |ways: &[u64]| ways.iter().rev().fold(0.0, |high, &limb| high * u64::MAX as f64 + limb as f64);
    let (per_state, per_child) = sweep.prices();
    let (mut layer, mut scale, mut effort) = (Layer::start(), 1.0, 0.0);
    for at in 0..sweep.steps() {
        if layer.len() > size {
            let (thinned, spacing) = drawn(&layer, size, rounded, random);
            (layer, scale) = (thinned, scale * spacing);
        }
        let parents = layer.len();
        let made = step(sweep, at, layer, monitor)?;
        effort += PER_STEP + per_state * parents as f64 + per_child * made.unmerged as f64;
        layer = made.children;
        look(&layer);
    }
    let solutions = scale * solutions(sweep, &layer).to_f64().unwrap_or(f64::MAX);
    Ok(Probe { solutions, effort, is_unbiased: true, ..Probe::default() })
}

/// A hash of `words` and of a sample of the keys that the sweep gives.
pub(super) fn identity(sweep: &dyn Sweep, words: &[u64], monitor: &dyn Monitor) -> Result<u64> {
    let mut identity = hash(words);
    guess(sweep, STATES_FOR_IDENTITY, &mut Random::new(0), monitor, |layer| {
        identity = layer.buckets.iter().fold(identity, |all, bucket| hash(&[all, hash(bucket)]));
    })?;
    Ok(identity)
}
