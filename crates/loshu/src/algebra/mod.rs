//! Exact linear algebra on a puzzle, before any search.

mod budget;
pub(crate) mod echelon;
mod equations;
mod forced;
pub(crate) mod lightest;
pub(crate) mod relaxation;
pub(crate) mod simplex;
mod solved;
pub(crate) mod usable;

pub(crate) use budget::{Budget, Unfinished, if_quick};
pub(crate) use equations::{Premise, equation, equations};
pub(crate) use forced::forced_sum;
pub(crate) use solved::{Solved, solved};
pub(crate) use usable::{UsablePool, usable_pool};
