//! Counts the units of one piece on a device, and trusts nothing that comes back.
//!
//! A device needs far more work at once than a unit has, so the roots of many units travel together as a load. The
//! processor counts a seeded sample of each load's roots again, and a unit is reported only once its loads have passed.

use std::sync::{Arc, Mutex, OnceLock};

use super::batch::{self, BatchWalk, Blueprint, Device, Executor, Load, Program};
use super::units::Piece;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::model::{Int, Var};
use crate::monitor::Monitor;
use crate::random::Random;
use crate::threads::lock;
use crate::walk::{SLICE, Step, Tally};

/// The mean price of a root, in nanoseconds, is at most a figure between these, at which its piece fills half a load. Dearer
/// roots would leave most of a device idle while the last of them are finished, and making far cheaper ones would keep it
/// waiting for the processor.
const CHEAPEST_ROOT: f64 = 5e4;
const DEAREST_ROOT: f64 = 5e5;
/// The depth of the roots is chosen on so many units, most of which may be empty, and on at most so many roots.
const SAMPLED_UNITS: u64 = 256;
const MOST_SAMPLED_ROOTS: f64 = 4e6;
/// So many roots of each load are counted again. One thread does that for a whole device, so
/// they must be a very small share of a full load.
const RECOUNTED_ROOTS: usize = 32;

/// A unit with roots in the load.
struct LoadedUnit {
    number: u64,
    fixed: Vec<(Var, Int)>,
    /// Those under its roots in earlier loads.
    solutions: u128,
}

/// One piece on its way to a device. Several threads may feed it, and the first of them compiles it.
pub(crate) struct Offload<'a> {
    device: &'a dyn Device,
    piece: &'a Piece,
    compiled: OnceLock<Result<Compiled<'a>>>,
    numbers: Mutex<Box<dyn Iterator<Item = u64> + Send + 'a>>,
}

struct Compiled<'a> {
    /// That of the roots.
    depth: usize,
    executor: Box<dyn Executor + 'a>,
}

/// Fills a load with the roots of one piece, again and again.
struct Feeder<'a> {
    program: &'a Arc<Program>,
    depth: usize,
    executor: &'a dyn Executor,
    load: Load,
    units: Vec<LoadedUnit>,
    random: Random,
    monitor: &'a dyn Monitor,
    counted: &'a dyn Fn(u64, &Tally),
}

/// Whether a device can count `piece`. If not, and there is anything to search, the monitor is told why.
pub(crate) fn takes(piece: &Piece, monitor: &dyn Monitor) -> bool {
    if let Some(program) = piece.counter.program() {
        return !program.branches().is_empty();
    }
    let why = match (piece.priced.strategy.engine(), batch::refusal(&piece.priced.model)) {
        (_, Some(refusal)) => format!("a GPU runs only the engine `batch`, which refuses it ({refusal})"),
        (Engine::Batch, None) => "it was cut into units for an engine that no GPU runs".to_owned(),
        (engine, None) => format!("it runs on the engine `{engine}`, and a GPU runs only the engine `batch`"),
    };
    stays_on_cpu(monitor, &why);
    false
}

pub(crate) fn stays_on_cpu(monitor: &dyn Monitor, why: &str) {
    monitor.notice(&format!("this count stays on the CPU: {why}"));
}

impl<'a> Offload<'a> {
    pub fn new(device: &'a dyn Device, piece: &'a Piece) -> Self {
        let numbers = Mutex::new(Box::new(piece.wanted.iter().cloned().flatten()) as _);
        Self { device, piece, compiled: OnceLock::new(), numbers }
    }

    /// Counts units until none is left, and hands `counted` each tally with its number. A stop is an error.
    pub fn feed(&self, monitor: &dyn Monitor, counted: &dyn Fn(u64, &Tally)) -> Result<()> {
        let next = || lock(&self.numbers).next();
        let Some(first) = next() else { return Ok(()) };
        let program = self.piece.counter.program().expect("only a piece with a program is sent to a device");
        let mut walk = batch::start(program, &self.piece.fixed(first));
        let compiled = self.compiled.get_or_init(|| self.compile(program, &mut *walk, monitor));
        let Compiled { depth, executor } = compiled.as_ref().map_err(Error::clone)?;
        let mut feeder = Feeder {
            program,
            depth: *depth,
            executor: &**executor,
            load: Load::new(&Blueprint::new(program, *depth)),
            units: Vec::new(),
            random: Random::new(first),
            monitor,
            counted,
        };
        for number in std::iter::once(first).chain(std::iter::from_fn(next)) {
            let unit = LoadedUnit { number, fixed: self.piece.fixed(number), solutions: 0 };
            feeder.take(unit, &mut *walk, self.device.roots_wanted())?;
        }
        feeder.send()?;
        feeder.report();
        Ok(())
    }

    fn compile(&self, program: &Program, walk: &mut dyn BatchWalk, monitor: &dyn Monitor) -> Result<Compiled<'a>> {
        let half_a_load = self.device.roots_wanted().div_ceil(2) as f64;
        let root_price = (self.piece.price_of_wanted() / half_a_load).clamp(CHEAPEST_ROOT, DEAREST_ROOT);
        let levels = program.branches().len();
        let depth = depth_of_roots(self.piece, levels, root_price, walk, monitor)?;
        monitor.note(&|| format!("the GPU takes a case from branch {} of {levels} on", depth + 1));
        Ok(Compiled { depth, executor: self.device.compile(&Blueprint::new(program, depth), monitor)? })
    }
}

/// The least depth at which the mean root costs no more than `root_price`, or else that with the most roots.
fn depth_of_roots(
    piece: &Piece,
    levels: usize,
    root_price: f64,
    walk: &mut dyn BatchWalk,
    monitor: &dyn Monitor,
) -> Result<usize> {
    let units = piece.units().min(SAMPLED_UNITS);
    let price = piece.mean_price() * units as f64;
    let wanted = (price / root_price).min(MOST_SAMPLED_ROOTS) as usize;
    // A device takes only so many levels.
    let shallowest = levels.saturating_sub(Blueprint::MOST_LEVELS);
    let (mut widest, mut most) = (shallowest, 0);
    for depth in shallowest..levels {
        let mut roots = 0;
        for number in 0..units {
            walk.restart(&piece.fixed(number));
            while roots < wanted && walk.nodes_at(depth, &mut { SLICE }, &mut |_| roots += 1) != Step::Done {
                monitor.check()?;
            }
            if roots >= wanted {
                return Ok(depth);
            }
        }
        if roots > most {
            (widest, most) = (depth, roots);
        }
    }
    Ok(widest)
}

impl Feeder<'_> {
    /// Loads the roots of `unit`, and sends the load whenever it is full.
    fn take(&mut self, unit: LoadedUnit, walk: &mut dyn BatchWalk, roots_wanted: usize) -> Result<()> {
        if self.load.is_full(roots_wanted) {
            self.send()?;
            self.report();
        }
        walk.restart(&unit.fixed);
        self.load.begin_unit(&walk.allowed());
        self.units.push(unit);
        loop {
            self.monitor.check()?;
            if walk.nodes_at(self.depth, &mut { SLICE }, &mut |rows| self.load.push(rows)) == Step::Done {
                return Ok(());
            }
            if self.load.is_full(roots_wanted) {
                self.send()?;
                // This unit has more roots to come, so it alone is not reported, and it opens the next load.
                let unfinished = self.units.pop();
                self.report();
                self.load.begin_unit(&walk.allowed());
                self.units.extend(unfinished);
            }
        }
    }

    /// Has the device count the load, checks it, and credits each unit with its solutions.
    fn send(&mut self) -> Result<()> {
        if self.load.roots() > 0 {
            let counts = self.executor.count(&self.load, self.monitor)?;
            assert_eq!(counts.len(), self.load.roots(), "a device gives a count for each root");
            self.check(&counts)?;
            for (root, &count) in counts.iter().enumerate() {
                self.units[self.load.unit(root)].solutions += u128::from(count);
            }
        }
        self.load.clear();
        Ok(())
    }

    /// Reports every unit as counted.
    fn report(&mut self) {
        for LoadedUnit { number, solutions, .. } in self.units.drain(..) {
            (self.counted)(number, &Tally::exactly(solutions));
        }
    }

    /// Counts again one root from each of some equal stretches of the load.
    fn check(&mut self, counts: &[u32]) -> Result<()> {
        let stretch = counts.len().div_ceil(RECOUNTED_ROOTS);
        let mut walk = batch::start(self.program, &self.units[0].fixed);
        for first in (0..counts.len()).step_by(stretch) {
            let root = first + self.random.below(stretch.min(counts.len() - first));
            walk.restart(&self.units[self.load.unit(root)].fixed);
            walk.narrow_to(self.depth, &self.load.rows(root));
            let mut own = 0;
            while !walk.count(&mut { SLICE }, &mut own) {
                self.monitor.check()?;
            }
            if own != u64::from(counts[root]) {
                let why = format!("the GPU counted {} solutions where the CPU counts {own}", counts[root]);
                let advice = "its driver or its hardware is at fault, so nothing of this run is kept; count with \
                              <device=cpu>, and begin anew any checkpoint that an earlier run on this GPU added to";
                return Err(Error::new(why).of_kind(ErrorKind::Miscount).with_advice(advice));
            }
        }
        Ok(())
    }
}
