//! Counts without visiting: partial solutions that have the same future are merged, and carry their number.
//!
//! [`sweep`] says what a state and a step are, [`passes`] counts by them and [`sample`] prices them. [`conditions`] reads
//! a model, as [`accounts`] or as a [`chain`], and [`method`] lists the states that can be made of those.

mod accounts;
mod bookmark;
mod chain;
mod conditions;
mod dealing;
mod differences;
mod division;
mod frontier;
mod gathering;
mod graph;
mod key;
mod layer;
mod method;
mod offer;
mod order;
mod passes;
mod pieces;
mod sample;
mod series;
mod sweep;
#[cfg(test)]
mod tests;
mod tours;
mod ways;

use itertools::Itertools;

use super::counter::{Counter, Resources};
use super::general::General;
use super::neighbours::Neighbours;
use crate::error::{Error, Result};
use crate::model::{Int, Model, Var};
use crate::monitor::{Monitor, Share, Unwatched};
use crate::propagate::Network;
use crate::random::Random;
use crate::walk::{Probe, Tally, Walk};
pub(crate) use bookmark::Notebook;
pub(crate) use method::Plan;
use method::{Method, Ready, Structure};
pub(crate) use offer::{Offer, offer};

/// Counts the units of one model.
struct Merging {
    model: Model,
    plan: Plan,
    resources: Resources,
    notebook: Option<Notebook>,
}

impl Plan {
    /// The same for a stored part that is divided by `neighbours`.
    pub fn divided_by(self, neighbours: Neighbours, model: &Model, monitor: &dyn Monitor) -> Result<Self> {
        let structure = Structure::new(model, monitor);
        let in_order =
            |lines: &[Vec<Var>]| lines.iter().map(|line| line.iter().copied().sorted().collect_vec()).sorted();
        if !in_order(&structure.chain()?.lines()).eq(in_order(&neighbours.lines)) {
            return Err(Error::new("a part is divided by neighbours that are not those of its row or circle"));
        }
        let method =
            if structure.chain()?.labels.is_some() { Method::Differences } else { Method::Tours(self.method.width()) };
        method.ready(&structure, &neighbours.of_part(0))?;
        Ok(Self { method, settled: Vec::new(), neighbours })
    }

    pub fn counter(&self, model: &Model, resources: Resources) -> Box<dyn Counter> {
        Box::new(Merging { model: model.clone(), plan: self.clone(), resources, notebook: None })
    }
}

impl Counter for Merging {
    fn neighbours(&self) -> Option<&Neighbours> {
        Some(&self.plan.neighbours).filter(|own| !own.digits.is_empty())
    }

    fn takes_all_threads(&self) -> bool {
        self.resources.threads > 1
    }

    fn keep_bookmarks(&mut self, notebook: Notebook) {
        self.notebook = Some(notebook);
    }

    fn count(&self, fixed: &[(Var, Int)], part: usize, monitor: &dyn Monitor) -> Tally {
        let settled = &self.plan.settled;
        if fixed.is_empty() && settled.is_empty() {
            return self.count_settled(&self.model, part, self.notebook.as_ref(), monitor);
        }
        let (model, mut sum, mut done) = (self.model.with(fixed), Tally::exactly(0u32), 0.0);
        let ways = ways::listed(&model, settled).1;
        // A notebook has room for one sweep.
        let notebook = self.notebook.as_ref().filter(|_| ways == 1.0);
        let saw_all = ways::walk(&model, settled).each(monitor, |values| {
            let share = Share { whole: monitor, start: done / ways, share: 1.0 / ways };
            if let Some(model) = ways::model_of(&model, settled, values) {
                sum.add(&1u32.into(), &self.count_settled(&model, part, notebook, &share));
            }
            done += 1.0;
            sum.complete
        });
        Tally { complete: saw_all && sum.complete, ..sum }
    }
}

impl Merging {
    fn count_settled(&self, model: &Model, part: usize, notebook: Option<&Notebook>, monitor: &dyn Monitor) -> Tally {
        let demands = self.plan.neighbours.of_part(part as u64);
        let bounds = model.domains.iter().flat_map(|domain| [domain.low as u64, domain.high as u64]);
        let unit = bounds.chain([part as u64]).collect_vec();
        match self.plan.method.ready(&Structure::new(model, monitor), &demands) {
            Ok(ready) => ready.count(self.resources, notebook.map(|own| (own, &unit[..])), monitor),
            Err(_) if monitor.should_stop() => Tally { count: 0u32.into(), complete: false },
            Err(why) => {
                assert!(demands.is_empty(), "the plan was tried on this model, and yet: {why}");
                // The values that a unit fixes may break up the structure that the whole has.
                let walk: &mut dyn Walk = &mut General::new(&Network::new(model.clone()), &[]);
                walk.tally(monitor)
            }
        }
    }
}

/// Makes unbiased guesses at the count of one model.
pub(crate) struct Guesser(Vec<Ready>);

/// A guess is the sum of one for each way to settle the variables, so there must be no more than this.
const MOST_GUESSED_WAYS: f64 = 256.0;

impl Guesser {
    /// There is none unless the plan is of a sweep.
    pub fn new(model: &Model, plan: &Plan) -> Option<Self> {
        let (ways, _) = Some(ways::listed(model, &plan.settled))
            .filter(|(ways, all)| *all <= MOST_GUESSED_WAYS && ways.len() as f64 == *all)?;
        let models = ways.iter().filter_map(|values| ways::model_of(model, &plan.settled, values));
        let ready = |model: Model| plan.method.ready(&Structure::new(&model, &Unwatched), &[]);
        let all: Vec<_> = models.map(ready).try_collect().ok()?;
        all.iter().all(|ready| matches!(ready, Ready::Sweep { .. })).then_some(Self(all))
    }

    /// After about `nanoseconds` of work.
    pub fn guess(&self, nanoseconds: f64, random: &mut Random, monitor: &dyn Monitor) -> Probe {
        self.0.iter().filter_map(|ready| ready.guess(nanoseconds / self.0.len() as f64, random, monitor)).sum()
    }
}
