//! One search that goes from each solution to a better one, and keeps all that it has learnt.
//!
//! A nogood stays true when more is demanded. A search that is begun anew for each aim would have to learn it again,
//! and would not know that a better solution is likeliest near the best so far.

use super::Finding;
use crate::count::learning::{self, Learning};
use crate::error::Result;
use crate::model::{Model, Var};
use crate::puzzle::Expression;
use crate::solution::{Solution, solution};
use crate::walk::{Step, Walk, Work};

pub(super) struct Descent {
    /// It has a variable for the objective.
    model: Model,
    objective: Var,
    walk: Learning,
}

impl Descent {
    /// The objective must divide by nothing.
    pub fn new(model: &Model, objective: &Expression, record: &Solution) -> Result<Self> {
        let (model, objective) = model.with_variable_for(objective)?;
        let walk = Learning::new(&learning::network(model.clone()), &[], 0);
        let mut descent = Self { model, objective, walk };
        descent.outdo(record);
        Ok(descent)
    }

    /// It must be told of every new record, its own too.
    pub fn outdo(&mut self, record: &Solution) {
        let cells = record.values.iter().map(|number| self.model.value(0, number).expect("it is in the pool"));
        let values = self.model.solution_of(cells).expect("a record is a solution");
        self.walk.demand(self.objective, values[self.objective] + 1, values);
    }

    pub fn advance(&mut self, mut work: Work) -> Finding<Solution> {
        match self.walk.advance(&mut work) {
            Step::Found => Finding::Found(solution(&self.model, self.walk.values())),
            Step::Done => Finding::None,
            Step::Paused => Finding::Unknown,
        }
    }
}
