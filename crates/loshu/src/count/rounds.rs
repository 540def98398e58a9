//! Independent guesses at a whole count: as many as it takes for them to agree, or as there is time for.
//!
//! Each round sends a thinned-out search down the tree of every case, which gives an unbiased figure (Knuth's
//! estimator, with many nodes a level). Rounds that differ widely also have a long tail, which a few of them cannot
//! show. So they come in stages, until their interval is narrow.

use std::sync::Mutex;

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::interval::{Interval, ROUNDS};
use super::sampler::Sampler;
use super::select::PricedCase;
use super::strategy::Strategy;
use super::workers::Workers;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::random::Random;
use crate::threads;
use crate::walk::Probe;

/// An interval whose ends differ by this factor needs no more rounds. Those that agree so well are nearly normal.
const NARROW: f64 = 1.2;
/// All the stages together may take so many times the work that is planned for one.
const MOST_WORK: f64 = 3.0;
/// A sample's own count of its work leaves out the thinning, so a stage counts as at least this share of its plan.
const LEAST_WORK: f64 = 0.5;

pub(super) struct Rounds {
    /// What each suggests as the number of all solutions.
    pub counts: Vec<f64>,
    /// What each suggests as the price of the count in nanoseconds, or 0 if it was sampled by another engine.
    pub prices: Vec<f64>,
    at_stake: f64,
}

impl Rounds {
    pub fn interval(&self) -> Interval {
        Interval::new(&self.counts, self.at_stake)
    }

    /// A stage is planned to take `nanoseconds`. How many there are depends on their work and not on a clock.
    pub fn draw(workers: Workers, cases: &[PricedCase], seed: u64, nanoseconds: f64) -> Result<Self> {
        let samplers = cases.iter().map(|priced| Sampler::new(priced, workers.monitor)).collect_vec();
        let mut random = Random::new(seed);
        let (mut rounds, mut spent) = (Self { counts: Vec::new(), prices: Vec::new(), at_stake: 0.0 }, 0.0);
        loop {
            let seeds = (0..ROUNDS).map(|_| random.bits()).collect_vec();
            let stage = Mutex::new([Probe::default(); ROUNDS]);
            threads::share(workers.threads, ROUNDS as u64, |index| {
                let random = &mut Random::new(seeds[index as usize]);
                let own = round(cases, &samplers, nanoseconds / ROUNDS as f64, random, workers.monitor);
                threads::lock(&stage)[index as usize] = own;
                !workers.monitor.should_stop()
            });
            workers.monitor.check()?;
            let stage = *threads::lock(&stage);
            rounds.counts.extend(stage.iter().map(|round| round.solutions));
            rounds.prices.extend(stage.iter().map(|round| round.nanoseconds));
            rounds.at_stake = stage.iter().map(|round| round.at_stake).fold(rounds.at_stake, f64::max);

            let work = (stage.iter().map(|round| round.effort).sum::<f64>() / nanoseconds).max(LEAST_WORK);
            spent += work;
            let is_narrow = matches!(rounds.interval(), Interval::Between(low, high) if high < NARROW * low);
            if is_narrow || spent + work > MOST_WORK {
                return Ok(rounds);
            }
        }
    }
}

/// One guess at each case, added up. The cases share the `nanoseconds` by their prices.
fn round(
    cases: &[PricedCase],
    samplers: &[Sampler],
    nanoseconds: f64,
    random: &mut Random,
    monitor: &dyn Monitor,
) -> Probe {
    let (total, mut sum) = (PricedCase::cost(cases), Probe::default());
    for (priced, sampler) in cases.iter().zip(samplers) {
        let guess = sampler.guess(nanoseconds * priced.nanoseconds / total, random, monitor);
        let weight = priced.case.weight.to_f64().unwrap_or(f64::MAX);
        sum.solutions += weight * guess.solutions;
        sum.at_stake = sum.at_stake.max(weight * guess.at_stake);
        sum.effort += guess.effort;
        // The selector's price is from a far smaller sample, so this one is better if it is of the same engine.
        if matches!((sampler, &priced.strategy), (Sampler::Batch(..), Strategy::Batch(_)) | (Sampler::General(..), _)) {
            sum.nanoseconds += guess.nanoseconds;
        }
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PuzzleBuilder;
    use crate::count::select::Purpose;
    use crate::engine::Engine;

    /// The counts are OEIS A200720, A145692, A006052 and A342467, times the order of each group. The stages are so short
    /// that their rounds differ widely.
    #[test]
    fn intervals_hold_published_counts_and_noisy_rounds_get_more_stages() {
        let figures = [
            ("star:11", None, 22.0 * 53_528.0),
            ("polygon:11x3", None, 22.0 * 36_128.0),
            ("square:4", Some(Engine::General), 8.0 * 880.0),
            ("triangle:6", Some(Engine::Sets), 82_944.0 * 13_123.0),
        ];
        let (mut held, mut lengths) = (Vec::new(), Vec::new());
        for (name, engine, truth) in figures {
            let puzzle = PuzzleBuilder::builtin(name).unwrap().build().unwrap();
            let cases = puzzle.search().engine(engine).selector().count(Purpose::Count).unwrap().cases;
            for seed in 0..15 {
                let rounds = Rounds::draw(puzzle.search().workers(), &cases, seed, 1e7).unwrap();
                held.push(matches!(rounds.interval(), Interval::Between(low, high) if low < truth && truth < high));
                lengths.push(rounds.counts.len());
            }
        }
        // Of 60 intervals that hold 19 times in 20, over 7 miss about once in 100 tries.
        assert!(held.iter().filter(|&&holds| !holds).count() <= 7, "{held:?}");
        assert!(lengths.contains(&ROUNDS) && lengths.iter().any(|&length| length > ROUNDS), "{lengths:?}");
    }
}
