//! Cuts a run of deductions down to what its last step needs.
//!
//! It works backwards. Each earlier step, and then each thing that it concludes, is left out on trial, and stays out if
//! the later steps can still be made. Those are already as modest as they can be, so little is kept for their sake.

use itertools::Itertools;

use super::board::Board;
use super::deduction::{Conclusion, Deduction, Reason};
use super::fit::{self, Supports};
use super::ladder;
use super::statement::Statement;
use crate::bits::members;
use crate::model::Var;
use crate::number::Number;

/// The work of setting up a statement and a board, beside that of going through the ways to fill it.
const SETUP_WORK: u64 = 30;
/// A few hundredths of a second.
const BUDGET: u64 = 300_000;

/// Trims chains, until its budget of work is spent. What it has not reached by then stays as it is.
#[derive(Default)]
pub(crate) struct Trimmer {
    pub work: u64,
}

impl Trimmer {
    /// The part of `steps` that leads from `start` to the conclusion of the last, each with its reason as it then reads.
    pub fn trimmed(&mut self, start: &Board, steps: &[Deduction]) -> Vec<Deduction> {
        let mut kept: Vec<Deduction> = Vec::new();
        for (board, step) in start.before_each(steps).collect_vec().into_iter().rev() {
            let mut step = step.clone();
            if !kept.is_empty() {
                if self.can_make(board.clone(), &kept) {
                    continue;
                }
                step.conclusion = self.needed(&board, &step.conclusion, &kept);
            }
            if let Reason::Suppose(cell, value, inner) = &mut step.reason {
                *inner = self.trimmed(&board.with(*cell, value), inner);
            }
            kept.insert(0, step);
        }
        self.restated(start.clone(), &kept).unwrap_or_else(|| steps.to_vec())
    }

    /// The trimmed `steps`, each with all that its reason shows, so that none cites a value that an earlier one has been
    /// seen to exclude. Those that are then idle go, and the chain ends at its first number.
    pub fn in_full(&mut self, start: &Board, steps: &[Deduction]) -> Option<Vec<Deduction>> {
        let (mut board, mut told) = (start.clone(), Vec::new());
        for step in steps {
            let Some(conclusion) = still_to_show(&board, &step.conclusion) else { continue };
            let mut whole = self.made_again(&board, &Deduction { reason: step.reason.clone(), conclusion })?;
            if whole.places() {
                // Beside a number, what is struck out matters only if the number follows from it.
                if whole.conclusion.placed().iter().all(|entry| whole.cites(entry.0)) {
                    whole.conclusion =
                        Conclusion::Narrow { place: whole.conclusion.placed().to_vec(), rule_out: Vec::new() };
                }
                told.push(whole);
                return Some(told);
            }
            board.apply(&whole.conclusion);
            told.push(whole);
        }
        None
    }

    /// The part of `whole` without which the `later` steps cannot be made.
    fn needed(&mut self, board: &Board, whole: &Conclusion, later: &[Deduction]) -> Conclusion {
        let mut needed = whole.clone();
        let values =
            whole.ruled_out().iter().flat_map(|(cell, values)| values.iter().map(|value| (*cell, Some(value))));
        for (cell, value) in whole.touched().into_iter().map(|cell| (cell, None)).chain(values) {
            let less = without(&needed, cell, value);
            if less != needed && self.can_make(board.after([&less]), later) {
                needed = less;
            }
        }
        needed
    }

    fn can_make(&mut self, board: Board, steps: &[Deduction]) -> bool {
        self.work <= BUDGET && self.restated(board, steps).is_some()
    }

    /// The same conclusions with their reasons found anew on `board`, if they all still follow.
    fn restated(&mut self, mut board: Board, steps: &[Deduction]) -> Option<Vec<Deduction>> {
        let mut restated = Vec::new();
        for step in steps {
            let reason = self.made_again(&board, step)?.reason;
            board.apply(&step.conclusion);
            restated.push(Deduction { reason, conclusion: step.conclusion.clone() });
        }
        Some(restated)
    }

    /// All that the reason of `step` shows on `board`, if that includes its conclusion.
    fn made_again(&mut self, board: &Board, step: &Deduction) -> Option<Deduction> {
        self.work += SETUP_WORK + board.sum() as u64;
        let found = match &step.reason {
            Reason::Fit(statement, _) => fit::arithmetic(board, statement)
                .or_else(|| fit::equality(board, statement))
                .or_else(|| self.by_fillings(board, statement, &step.conclusion)),
            Reason::ValuesLeft(cell) => ladder::only_value(board, *cell),
            Reason::PlacesLeft(value) => ladder::only_place(board, board.values.binary_search(value).ok()?),
            Reason::Suppose(cell, value, inner) => {
                let reason = Reason::Suppose(*cell, value.clone(), self.restated(board.with(*cell, value), inner)?);
                Some(Deduction { reason, conclusion: step.conclusion.clone() })
            }
        };
        found.filter(|found| includes(&found.conclusion, &step.conclusion))
    }

    /// A step to `wanted` by the ways to fill `statement`, which cites as few confined values as it can.
    fn by_fillings(&mut self, board: &Board, statement: &Statement, wanted: &Conclusion) -> Option<Deduction> {
        let confined = fit::confined(board, statement);
        for cited in [0].into_iter().chain(members(confined).map(|rank| 1 << rank)).chain([confined]).dedup() {
            let Some(supports) = Supports::new(board, statement, cited, &mut self.work) else {
                return fit::by_parity_or_bounds(board, statement, &mut self.work);
            };
            if let Some(step) = supports.step(board, statement).filter(|step| includes(&step.conclusion, wanted)) {
                return Some(step);
            }
        }
        None
    }
}

/// The part of `conclusion` that `board` does not have yet.
fn still_to_show(board: &Board, conclusion: &Conclusion) -> Option<Conclusion> {
    let (place, mut rule_out) = (conclusion.placed().to_vec(), conclusion.ruled_out().to_vec());
    rule_out.retain_mut(|(cell, values)| {
        values.retain(|value| board.admits(*cell, value));
        !values.is_empty()
    });
    (!place.is_empty() || !rule_out.is_empty()).then_some(Conclusion::Narrow { place, rule_out })
}

/// `conclusion` less what it says of `cell`, or only less its ruling out one `value` there.
fn without(conclusion: &Conclusion, cell: Var, value: Option<&Number>) -> Conclusion {
    let mut less = conclusion.clone();
    if let Conclusion::Narrow { place, rule_out } = &mut less {
        place.retain(|entry| entry.0 != cell);
        for (_, values) in rule_out.iter_mut().filter(|entry| entry.0 == cell) {
            values.retain(|own| value.is_some_and(|value| own != value));
        }
        rule_out.retain(|(_, values)| !values.is_empty());
    }
    less
}

/// Whether `found` says all that `wanted` does.
fn includes(found: &Conclusion, wanted: &Conclusion) -> bool {
    (*found == Conclusion::Impossible) == (*wanted == Conclusion::Impossible)
        && wanted.placed().iter().all(|entry| found.placed().contains(entry))
        && wanted.ruled_out().iter().all(|(cell, values)| values.iter().all(|value| found.excludes(*cell, value)))
}
