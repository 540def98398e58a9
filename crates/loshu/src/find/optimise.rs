//! Finds the solution that makes an expression greatest.
//!
//! Every step is a search for a solution that reaches some aim. One that succeeds raises the record, and one that is
//! refuted lowers the bound. Aims near the bound often succeed sooner than those in between, since they leave a search
//! so little choice; so several aims take turns.

use std::sync::Arc;

use super::Finding;
use super::descent::Descent;
use super::first::{Finder, first};
use crate::analysis::{Analysis, UsablePool};
use crate::count::learning;
use crate::error::Result;
use crate::model::Ceiling;
use crate::monitor::Quiet;
use crate::number::Number;
use crate::propagate::tightened;
use crate::puzzle::{Expression, Puzzle, Relation};
use crate::search::Search;
use crate::solution::Solution;
use crate::switches::uses;
use crate::walk::{SLICE, Work};

/// Where the aims stand on the way from the bound down to the record.
const SHARES_IN_EIGHTHS: [i64; 4] = [0, 8, 4, 1];
/// The descent's share of the work, in quarters. Nogoods gain less on a linear model, and the other searches more.
const DESCENT_IF_LINEAR: Work = 1;
const DESCENT_OTHERWISE: Work = 3;
/// There the descent also counts as having had this much already, so that an easy objective never pays for it.
const HEAD_START: Work = 30 * SLICE;
/// About the work of setting up a search, for each variable of its model.
const WORK_A_VARIABLE: Work = 3_000;

/// The best solution so far.
pub(crate) struct Best<'a> {
    pub solution: Option<Solution>,
    /// No solution is better than this.
    pub bound: Option<Number>,
    pub is_proved: bool,
    /// Hears of the record and the bound as they close in.
    pub report: &'a dyn Fn(&Number, &Number),
}

/// The puzzle whose solutions have a value of the objective, which stands in `relation` to `bound` if there is one.
pub(crate) fn demanding(puzzle: &Puzzle, objective: &Expression, relation: Relation, bound: Option<Number>) -> Puzzle {
    match bound {
        Some(bound) => puzzle.clone().with_rule(objective.clone(), relation, bound),
        None => objective
            .divisors()
            .fold(puzzle.clone(), |puzzle, divisor| puzzle.with_rule(divisor.clone(), Relation::Unequal, Number::ZERO)),
    }
}

/// A search for a solution whose objective is at least `aim`.
struct Attempt {
    aim: Number,
    finder: Finder,
}

/// Closes in on the best solution from both sides.
struct Closing<'a> {
    search: &'a Search<'a>,
    objective: &'a Expression,
    /// The objective's values are whole multiples of this apart.
    step: Number,
    /// No solution is better than this.
    bound: Number,
    /// For each of the shares: its attempt, and the work that all of its attempts have had.
    attempts: [Option<Attempt>; SHARES_IN_EIGHTHS.len()],
    work: [Work; SHARES_IN_EIGHTHS.len()],
    /// The search that set the record.
    winner: Option<&'static str>,
}

pub(crate) fn improve_finite(search: &Search, objective: &Expression, best: &mut Best) -> Result<()> {
    let (puzzle, monitor) = (search.puzzle(), search.monitor);
    // A quotient has no least step, so its solutions are only bettered one after the other.
    let is_stepped = !objective.divides();
    let mut record = None;
    while record.is_none() || !is_stepped {
        let better = search.about(demanding(puzzle, objective, Relation::Greater, record), monitor);
        let Finding::Found(witness) = first(&better, None)? else { return Ok(()) };
        record = Some(best.solution.insert(witness.solution).value_of(objective));
    }
    let model = tightened(search.analysis.model(monitor)?.clone()).expect("it has a solution");
    let Ceiling { most, step } = model.ceiling_of(objective)?;
    let mut record = record.expect("the loop has found one");
    let mut closing = Closing {
        search,
        objective,
        step,
        bound: most,
        attempts: Default::default(),
        work: Default::default(),
        winner: None,
    };
    closing.reason_down(&record)?;
    let may_descend = search.options.engine.is_none() && learning::suits(&model) && uses("descent");
    // An objective may be too large for a variable of its own.
    let mut descent =
        best.solution.as_ref().filter(|_| may_descend).and_then(|own| Descent::new(&model, objective, own).ok());
    let (quarters, mut descended) =
        if model.is_linear() { (DESCENT_IF_LINEAR, HEAD_START) } else { (DESCENT_OTHERWISE, 0) };
    while record < closing.bound {
        best.bound = Some(closing.bound.clone());
        (best.report)(&record, &closing.bound);
        monitor.check()?;
        let solution = best.solution.as_mut().expect("there is a record");
        let is_descents_turn = descended * (4 - quarters) < quarters * closing.work.iter().sum::<Work>();
        let better = if let Some(descent) = descent.as_mut().filter(|_| is_descents_turn) {
            descended += SLICE;
            match descent.advance(SLICE) {
                Finding::Found(better) => Some(better),
                Finding::None => return Ok(()),
                Finding::Unknown => None,
            }
        } else {
            closing.round(&record)?
        };
        if let Some(better) = better {
            (record, *solution) = (better.value_of(objective), better);
            if let Some(descent) = &mut descent {
                descent.outdo(solution);
            }
        }
    }
    Ok(())
}

impl Closing<'_> {
    fn aiming_at(&self, aim: &Number) -> Arc<Analysis> {
        let puzzle = self.search.puzzle().clone();
        if self.objective.as_linear().is_none() {
            return Analysis::new(puzzle.with_rule(self.objective.clone(), Relation::AtLeast, aim.clone()));
        }
        // What is known from above makes a linear objective an equation at the bound, which narrows far more.
        Analysis::new(match *aim == self.bound {
            true => puzzle.with_rule(self.objective.clone(), Relation::Equal, aim.clone()),
            false => puzzle.with_rule(self.objective.clone(), Relation::AtLeast, aim.clone()),
        })
    }

    /// The value `share` of the way from the bound down to `record`, but above that.
    fn aim(&self, record: &Number, share: &Number) -> Number {
        let steps = (&self.bound - record) / &self.step - Number::ONE;
        &self.bound - (steps * share).floor() * &self.step
    }

    /// Lowers the bound as far as reasoning alone shows, in ever longer and then ever shorter strides.
    fn reason_down(&mut self, record: &Number) -> Result<()> {
        let (mut stride, mut is_growing) = (Number::ONE, true);
        while stride >= Number::ONE && *record < self.bound {
            let aim = (&self.bound - (&stride - Number::ONE) * &self.step).max(record + &self.step);
            let (analysis, monitor) = (self.aiming_at(&aim), &Quiet(self.search.monitor));
            self.search.monitor.check()?;
            let is_refuted = tightened(analysis.model(monitor)?.clone()).is_none()
                || matches!(analysis.usable_pool(monitor)?, UsablePool::None);
            if is_refuted {
                self.bound = aim - &self.step;
            }
            is_growing &= is_refuted;
            stride = if is_growing { &stride + &stride } else { stride / Number::from(2) };
        }
        Ok(())
    }

    /// Keeps the attempts that still matter. One aims at the bound, one just above the record, and the others between.
    fn renew(&mut self, record: &Number) -> Result<()> {
        for attempt in &mut self.attempts {
            attempt.take_if(|own| own.aim <= *record || own.aim > self.bound);
        }
        let least_work = self.attempts.iter().zip(self.work).filter_map(|(own, work)| own.as_ref().map(|_| work)).min();
        for (place, eighths) in SHARES_IN_EIGHTHS.into_iter().enumerate() {
            let aim = self.aim(record, &(Number::from(eighths) / Number::from(8)));
            let is_end = eighths % 8 == 0;
            match self.attempts.iter().position(|own| own.as_ref().is_some_and(|own| own.aim == aim)) {
                Some(other) if is_end && other > place => self.attempts.swap(place, other),
                None if is_end || self.attempts[place].is_none() => {
                    let finder = Finder::new(self.search, self.aiming_at(&aim))?;
                    let variables = finder.whole.analysis.model(self.search.monitor)?.domains.len() as Work;
                    // A share that has stood empty has saved nothing up.
                    self.work[place] = self.work[place].max(least_work.unwrap_or(0)) + WORK_A_VARIABLE * variables;
                    self.attempts[place] = Some(Attempt { finder, aim });
                }
                Some(_) | None => {}
            }
        }
        Ok(())
    }

    /// Gives a round to the attempt whose share has had the least work.
    fn round(&mut self, record: &Number) -> Result<Option<Solution>> {
        self.renew(record)?;
        let running =
            self.attempts.iter_mut().zip(&mut self.work).filter_map(|(own, work)| Some((own.as_mut()?, work)));
        let (next, work) = running.min_by_key(|(_, work)| **work).expect("there is an aim");
        next.finder.whole.favourite = self.winner;
        let before = next.finder.work;
        let finding = next.finder.round(self.search)?;
        *work += next.finder.work - before;
        match finding {
            Finding::Found(witness) => {
                self.winner = next.finder.whole.winner;
                return Ok(Some(witness.solution));
            }
            Finding::None => self.bound = &next.aim - &self.step,
            Finding::Unknown => {}
        }
        Ok(None)
    }
}
