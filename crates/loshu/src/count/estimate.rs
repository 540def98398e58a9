//! Estimates a count, and the time that it would take, from random samples of the search.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use num_traits::ToPrimitive;

use super::interval::{Interval, mean};
use super::rounds::Rounds;
use super::select::{Choice, PricedCase, Purpose, Selector};
use super::units::{Piece, Split};
use super::workers::Workers;
use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::monitor::{Monitor, Quiet};
use crate::random::Random;
use crate::symmetry::Symmetry;

/// On a larger figure a single sample takes too long.
const MOST_CELLS: usize = 400;
/// The nanoseconds of work for one stage of rounds. A count that takes no longer is simply made.
const SAMPLING: f64 = 4e8;
/// If that count has not ended by then, its price was wrong.
const PATIENCE: Duration = Duration::from_millis(1_200);
/// Real units of about this many nanoseconds are timed, for this long in all.
const TIMED_UNIT: f64 = 2e6;
const TIMING: Duration = Duration::from_millis(350);
/// A unit is divided further only if it is this many times as long, and while the units can still be numbered.
const LONG_UNIT: f64 = 5.0 * TIMED_UNIT;
const MOST_TIMED_UNITS: f64 = 1e15;
/// A unit with another price is passed over: a shorter one is mostly overhead, and a longer one might not end in time.
const TELLING_PRICES: Range<f64> = TIMED_UNIT / 10.0..5.0 * LONG_UNIT;
/// A few units may be far from typical, so timing moves a price by at most this factor.
const MOST_CORRECTION: f64 = 10.0;
/// A sampled price is held below this, so that it stays finite when it is corrected.
const DEAREST: f64 = 1e300;

/// About how many solutions a puzzle has. It prints itself through [`Answer`](crate::Answer).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of solutions, or of their classes under [`Search::up_to`](crate::Search::up_to). It may be infinite.
    pub count: f64,
    /// The lower end of a 95% interval.
    pub low: f64,
    /// Its upper end. Where the samples give no interval, it is the number of all arrangements.
    pub high: f64,
    /// About how long the real count would take, with the same threads on the same machine.
    pub seconds: f64,
    pub(crate) basis: Basis,
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) engine: Option<Engine>,
    pub(crate) threads: usize,
    pub(crate) up_to: Symmetry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Counted,
    /// Counted, with more digits than a float holds.
    Rounded,
    Sampled,
    TooFewHits,
    TooUneven,
}

type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// Stops at a time, or when `monitor` does.
struct Until<'a> {
    clock: Clock<'a>,
    end: Duration,
    monitor: &'a dyn Monitor,
}

impl Monitor for Until<'_> {
    fn should_stop(&self) -> bool {
        (self.clock)() > self.end || self.monitor.should_stop()
    }
}

impl Estimate {
    /// A count that is known exactly, as of now.
    pub(crate) fn exactly(count: f64, selector: Selector, workers: Workers, clock: Clock) -> Self {
        let (analysis, threads, seconds) = (selector.analysis.clone(), workers.threads, clock().as_secs_f64());
        let (basis, up_to) = (Basis::Counted, Symmetry::None);
        Self { count, low: count, high: count, seconds, basis, analysis, engine: None, threads, up_to }
    }
}

/// Of all the solutions, in a finite pool. `clock` tells the time since the question was put.
pub(crate) fn estimate(selector: Selector, workers: Workers, seed: u64, clock: Clock) -> Result<Estimate> {
    if selector.analysis.puzzle.cells.len() > MOST_CELLS {
        return Err(Error::new(format!("the limit for an estimate is a figure of {MOST_CELLS} cells"))
            .with_advice("a count with a <time_limit> gives a lower bound"));
    }
    let model = selector.analysis.model(selector.monitor)?;
    let Choice { engine, mut cases } = selector.count(Purpose::Count)?;
    let known = |count: f64| Estimate { engine: Some(engine), ..Estimate::exactly(count, selector, workers, clock) };
    let planned = known(0.0);
    if PricedCase::cost(&cases) < SAMPLING {
        let until = Until { clock, end: clock() + PATIENCE, monitor: workers.monitor };
        let tally = Workers { device: None, monitor: &until, ..workers }.count_cases(cases.clone())?;
        if let Some(count) = tally.count.to_f64().filter(|_| tally.complete) {
            return within_limit(count).map(known);
        }
    }
    let rounds = Rounds::draw(workers, &cases, seed, SAMPLING)?;
    let (count, nanoseconds) = (within_limit(mean(&rounds.counts))?, mean(&rounds.prices));
    if nanoseconds > 0.0 && matches!(engine, Engine::Batch | Engine::General) {
        let correction = nanoseconds.min(DEAREST) / PricedCase::cost(&cases);
        for priced in &mut cases {
            priced.nanoseconds *= correction;
        }
    }
    let (least, most) = (f64::from(count > 0.0), model.arrangements().max(count));
    let (basis, [low, high]) = match rounds.interval() {
        Interval::Between(low, high) => (Basis::Sampled, [low, high.min(most)]),
        Interval::TooFewHits => (Basis::TooFewHits, [least, most]),
        Interval::TooUneven => (Basis::TooUneven, [least, most]),
    };
    Ok(Estimate { count, low, high, basis, seconds: planned.seconds + timed(workers, cases, clock)?, ..planned })
}

/// Past the largest float a finite count would read as infinite.
fn within_limit(count: f64) -> Result<f64> {
    let error = || {
        Error::new("there are more solutions than the limit for an estimate, about 10^308")
            .with_advice("a count has no such limit, and with a <time_limit> gives a lower bound")
    };
    if count.is_finite() { Ok(count) } else { Err(error()) }
}

/// The seconds that counting would take: the planner's price, corrected by timing some real, small units.
fn timed(workers: Workers, cases: Vec<PricedCase>, clock: Clock) -> Result<f64> {
    let split = |priced: &PricedCase| {
        let is_long = |now: f64, then: f64| priced.nanoseconds / now > LONG_UNIT && then < MOST_TIMED_UNITS;
        Split::new(&priced.model, &priced.splits, is_long)
    };
    let (total, pieces) = (PricedCase::cost(&cases), Piece::all(cases, split, workers.resources())?);
    let pace = pace(&pieces, total, clock, workers.monitor);
    let units: f64 = pieces.iter().map(|piece| piece.units() as f64).sum();
    Ok(total * pace.clamp(1.0 / MOST_CORRECTION, MOST_CORRECTION) / 1e9 / units.min(workers.threads as f64))
}

/// The time that some units of `pieces` take, as a multiple of their price. All of them are priced at `total`.
fn pace(pieces: &[Piece], total: f64, clock: Clock, monitor: &dyn Monitor) -> f64 {
    let until = Until { clock, end: clock() + TIMING, monitor: &Quiet(monitor) };
    let (mut random, mut taken, mut priced) = (Random::new(0), Duration::ZERO, 0.0);
    // Whichever piece has had the least share of its units drawn is next, so that the sample is a fair one.
    let mut drawn = vec![0.0; pieces.len()];
    while !until.should_stop() && drawn.iter().sum::<f64>() < total {
        let share = |index: &usize| drawn[*index] / pieces[*index].priced.nanoseconds;
        let Some(index) = (0..pieces.len()).min_by(|a, b| share(a).total_cmp(&share(b))) else { break };
        let piece = &pieces[index];
        let (number, mean) = (random.bits() % piece.units(), piece.mean_price());
        drawn[index] += mean;
        // Deep in a large tree most units are dead and a few are long, so the mean says little about any one.
        let own = piece.price(number);
        if own.is_some_and(|own| !TELLING_PRICES.contains(&own)) {
            continue;
        }
        let start = clock();
        if piece.count(number, &until).complete {
            priced += own.unwrap_or(mean);
        }
        taken += clock().saturating_sub(start);
    }
    // Where no unit was timed to its end, the price is the better guide.
    if priced > 0.0 { taken.as_nanos() as f64 / priced } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::PuzzleBuilder;

    /// An engine looks at the clock after each millisecond's worth of work, so this clock runs as the prices assume.
    #[test]
    fn a_few_long_units_among_dead_ones_do_not_sway_the_time() {
        let looks = AtomicU64::new(0);
        let clock = || Duration::from_millis(looks.fetch_add(1, Ordering::Relaxed));
        let puzzle = PuzzleBuilder::builtin("polygon:19x3").unwrap().build().unwrap();
        let search = puzzle.search();
        let cases = search.selector().count(Purpose::Count).unwrap().cases;
        let price = PricedCase::cost(&cases) / 1e9 / search.thread_count() as f64;
        let ratio = timed(search.workers(), cases, &clock).unwrap() / price;
        assert!((0.33..3.0).contains(&ratio), "{ratio}");
    }
}
