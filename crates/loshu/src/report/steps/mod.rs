//! Puts deductions and proofs into words.

// Each module uses only those above it.
mod phrases;

pub(super) mod naming;

mod combination;

mod statement;

mod finding;

pub(crate) mod argument;
mod by_cases;
pub(super) mod deduction;
pub(super) mod mentions;

pub(super) use combination::recipe;

use crate::deduce::disproof::Disproof;
use crate::puzzle::Puzzle;

/// A paragraph for each step, after the number of cases that it stands within.
pub(super) fn disproof_in_words(puzzle: &Puzzle, disproof: &Disproof) -> Vec<(usize, String)> {
    match disproof {
        Disproof::Deductions(steps) => {
            deduction::steps_in_words(puzzle, steps, None).into_iter().map(|text| (0, text)).collect()
        }
        Disproof::AboutThePool(steps) => steps.iter().map(|step| (0, argument::paragraph(puzzle, step))).collect(),
        Disproof::ByCases(proof) => by_cases::cases_in_words(puzzle, proof),
    }
}
