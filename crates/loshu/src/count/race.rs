//! Two complete walks through the same solutions, which take turns until one of them ends or gives many.
//!
//! A plain walk visits solutions fastest, but may spend all its time on dead ends that `learning` would meet once. So
//! that joins in whenever the first has gone a while without a solution.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::learning::{self, Learning};
use crate::model::{Int, Model, Var};
use crate::walk::{SLICE, Step, Walk, Work};

/// A walk that has visited this many solutions needs no rival, and they need no longer be remembered.
pub(crate) const FLOWING: usize = if cfg!(test) { 12 } else { 1_000 };
/// The work without a solution after which the plain walk gives way; the other has twice as much. Tests must reach
/// that on small puzzles.
const TURN: Work = if cfg!(test) { 300 } else { SLICE / 2 };

/// `learning` is the slower once solutions are many, so it is left alone only after so many values have been remembered.
const MOST_REMEMBERED: usize = FLOWING * FLOWING;

pub(super) struct Race {
    /// The one whose turn it is comes first.
    walks: Vec<Runner>,
    /// What the learning walk will start from, until it does.
    waiting: Option<Arc<Model>>,
    fixed: Vec<(Var, Int)>,
    cells: usize,
    seen: FxHashSet<Vec<Int>>,
    work_left: Work,
}

struct Runner {
    walk: Box<dyn Walk>,
    turn: Work,
    is_plain: bool,
    /// After so many more solutions it goes on alone.
    solutions_left: usize,
}

impl Race {
    /// `plain` must visit the solutions of `model` that have the values `fixed`.
    pub fn new(plain: Box<dyn Walk>, model: &Arc<Model>, fixed: &[(Var, Int)]) -> Self {
        let walks = vec![Runner { walk: plain, turn: TURN, is_plain: true, solutions_left: FLOWING }];
        let (waiting, fixed) = (Some(model.clone()), fixed.to_vec());
        Self { walks, waiting, fixed, cells: model.cells, seen: FxHashSet::default(), work_left: TURN }
    }

    fn pass_turn(&mut self) {
        if let Some(model) = self.waiting.take() {
            let walk = Box::new(Learning::new(&learning::network(model.with(&self.fixed)), &[], 0));
            let solutions_left = FLOWING.max(MOST_REMEMBERED / self.cells.max(1));
            self.walks.push(Runner { walk, turn: 2 * TURN, is_plain: false, solutions_left });
        }
        self.walks.rotate_left(1);
        self.work_left = self.walks[0].turn;
    }

    /// Whether the solution that was just found has not been given before.
    fn is_new(&mut self) -> bool {
        let runner = &mut self.walks[0];
        runner.solutions_left = runner.solutions_left.saturating_sub(1);
        let cells = &runner.walk.values()[..self.cells];
        if runner.solutions_left > 0 {
            return self.seen.insert(cells.to_vec());
        }
        let is_new = !self.seen.remove(cells);
        self.walks.truncate(1);
        if self.waiting.take().is_some() {
            self.seen = FxHashSet::default();
        }
        is_new
    }
}

impl Walk for Race {
    fn advance(&mut self, budget: &mut Work) -> Step {
        while *budget > 0 {
            if self.work_left <= 0 {
                self.pass_turn();
            }
            let given = self.work_left.min(*budget);
            let mut left = given;
            let step = self.walks[0].walk.advance(&mut left);
            let spent = if step == Step::Paused { given.max(given - left) } else { given - left };
            (*budget, self.work_left) = (*budget - spent, self.work_left - spent);
            match step {
                Step::Found if self.is_new() => {
                    if self.walks[0].is_plain {
                        self.work_left = TURN;
                    }
                    return step;
                }
                Step::Found | Step::Paused => {}
                Step::Done => return step,
            }
        }
        Step::Paused
    }

    fn values(&self) -> &[Int] {
        self.walks[0].walk.values()
    }
}
