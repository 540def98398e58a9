//! A device that fails or miscounts gives an error, and the checkpoint keeps only what is sound.

use std::sync::Arc;

use loshu::front::device::{Blueprint, Device, Executor, Load};
use loshu::{Checkpoint, Count, ErrorKind, Monitor, Puzzle, Result, Symmetry};

use crate::Gpu;
use crate::dispatches::Pace;

/// Counts small loads until a unit of `plan` is done, and then does `harm`.
#[derive(Debug)]
struct Failing {
    gpu: Gpu,
    plan: Arc<Checkpoint>,
    harm: Harm,
}

#[derive(Clone, Copy, Debug)]
enum Harm {
    Miscount,
    Loss,
}

struct FailingExecutor<'a>(&'a Failing, Box<dyn Executor + 'a>);

impl Device for Failing {
    fn roots_wanted(&self) -> usize {
        1
    }

    fn compile(&self, blueprint: &Blueprint, monitor: &dyn Monitor) -> Result<Box<dyn Executor + '_>> {
        Ok(Box::new(FailingExecutor(self, self.gpu.compile(blueprint, monitor)?)))
    }
}

impl Executor for FailingExecutor<'_> {
    fn count(&self, load: &Load, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        let Self(device, sound) = self;
        if device.plan.done() == 0.0 {
            return sound.count(load, monitor);
        }
        match device.harm {
            Harm::Miscount => Ok(sound.count(load, monitor)?.into_iter().map(|count| count + 1).collect()),
            Harm::Loss => {
                device.gpu.device.destroy();
                sound.count(load, monitor)
            }
        }
    }
}

fn classes(puzzle: &Puzzle, plan: &Checkpoint) -> Count {
    puzzle.search().counts_from(plan).unwrap().up_to(Symmetry::Reflections).unwrap().clone()
}

#[test]
#[ignore = "needs an adapter"]
fn after_a_miscount_or_a_lost_device_the_cpu_finishes_the_checkpoint_rightly() {
    let (star, gpu) = (Puzzle::builtin("star:11").unwrap(), Gpu::best().unwrap());
    for (harm, kind) in [(Harm::Miscount, ErrorKind::Miscount), (Harm::Loss, ErrorKind::Device)] {
        let plan = Arc::new(star.search().plan().unwrap());
        let device = Failing { gpu: gpu.clone(), plan: plan.clone(), harm };
        let error = star.search().threads(1).device(device).resume(&plan).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        // What a device counted before it was lost is kept, but nothing from one that miscounts.
        assert_eq!(plan.done() > 0.0, kind == ErrorKind::Device);
        assert!(matches!(classes(&star, &plan), Count::AtLeast(_)));

        star.search().resume(&plan).unwrap();
        assert_eq!(classes(&star, &plan), Count::Exact(53_528u32.into()), "OEIS A200720");
    }
}

#[test]
#[ignore = "needs Mesa's software driver"]
fn a_loop_that_the_driver_cuts_short_is_an_error() {
    let software = crate::adapters().into_iter().find(|adapter| adapter.is_software()).unwrap();
    // Each worker runs until it is cut short, so one makes the shortest test.
    let unbounded = Gpu { workers: 1, pace: Pace { least: 1 << 24, most: 1 << 24 }, ..Gpu::open(&software).unwrap() };
    let error = Puzzle::builtin("star:13").unwrap().search().device(unbounded).count().unwrap_err();
    assert!(error.message().contains("workers did not finish"), "{error}");
}

#[test]
#[ignore = "needs Mesa's software driver"]
fn lanes_that_are_not_one_subgroup_are_an_error() {
    let software = crate::adapters().into_iter().find(|adapter| adapter.is_software()).unwrap();
    let mut gpu = Gpu::open(&software).unwrap();
    gpu.worker.lanes *= 2;
    let error = Puzzle::builtin("hexagram").unwrap().search().device(gpu).count().unwrap_err();
    assert!(error.message().contains("workers did not finish"), "{error}");
}
