//! Exact linear algebra on a puzzle, before any search.

pub(crate) mod echelon;
mod equations;
mod forced;

pub(crate) use equations::Premise;
pub(crate) use forced::{forced_sum, solved};
