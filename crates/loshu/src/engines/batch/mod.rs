//! The main engine, for up to 64 values: a planned order, bit sets, and hundreds of nodes a step.
//!
//! A plan is an order of cells to branch on, each followed by the cells that the equations then force. If
//! choosing x forces y = k + x, the candidates for x are the free values ANDed with a shift of themselves, so
//! whole ranges of failures cost one instruction. Interpreting such a plan node by node loses to compiled code;
//! a batch at a time, the interpreter's cost is shared out and the work runs in vectors.

mod fields;
mod forms;
mod kernel;
mod passes;
mod planner;
mod program;
mod reach;
mod run;
#[cfg(test)]
mod twin;
mod word;

use std::sync::{Arc, Mutex};

pub(crate) use forms::Forms;
pub(crate) use planner::Planner;
pub(crate) use program::{Options, Program};
pub(crate) use reach::bounds;
pub(crate) use run::{Run, start};

use super::walk::{Counter, SLICE, Tally};
use crate::chance::Chance;
use crate::model::{Int, Model, Var};
use crate::monitor::Monitor;

/// Why the engine cannot take a model, as far as shows without compiling it.
pub(crate) fn objection(model: &Model) -> Option<&'static str> {
    let totals_are_free =
        model.domains[model.cells..].iter().filter(|domain| domain.high - domain.low > 4096).count() > 0;
    match () {
        () if !model.products.is_empty() => Some("it adds, and these lines multiply"),
        () if model.span() > 64 || model.cells > 64 => {
            Some("it takes at most 64 cells, and a pool that spans at most 64 steps")
        }
        () if !model.repeats && !model.values_differ => Some("it takes no pool that lists a value twice"),
        () if totals_are_free || model.domains.len() > 128 => Some("the totals can vary too widely"),
        () => None,
    }
}

pub(crate) const TOO_INTRICATE: &str = "the weights or the rules do not fit its packed columns";

/// Counts with one program, reusing its stacks from unit to unit.
pub(crate) struct Batch {
    program: Arc<Program>,
    idle: Mutex<Vec<Box<dyn Run>>>,
}

impl Batch {
    pub fn new(program: Program) -> Self {
        Self { program: Arc::new(program), idle: Mutex::default() }
    }

    /// Hands `leaves` the free values of every solution. False if the monitor cut that short.
    pub fn each_leaf(&self, fixed: &[(Var, Int)], monitor: &dyn Monitor, leaves: &mut dyn FnMut(&[u64])) -> bool {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut run = idle.map_or_else(
            || start(&self.program, fixed),
            |mut run| {
                run.restart(fixed);
                run
            },
        );
        let mut complete = false;
        while !complete && !monitor.should_stop() {
            complete = run.drain(&mut { SLICE }, leaves);
        }
        self.idle.lock().iter_mut().zip([run]).for_each(|(idle, run)| idle.push(run));
        complete
    }
}

impl Counter for Batch {
    fn price(&self, fixed: &[(Var, Int)]) -> Option<f64> {
        Some(start(&self.program, fixed).probe(128, &mut Chance::new(0)).nanoseconds)
    }

    fn count(&self, fixed: &[(Var, Int)], _part: usize, monitor: &dyn Monitor) -> Tally {
        let mut count = 0u64;
        let complete = self.each_leaf(fixed, monitor, &mut |leaves| count += leaves.len() as u64);
        Tally { count: count.into(), complete }
    }
}
