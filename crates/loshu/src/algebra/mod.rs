//! Exact linear algebra on a puzzle, before any search.

pub(crate) mod bounds;
pub(crate) mod echelon;
mod equations;
mod forced;
pub(crate) mod simplex;
mod solved;

pub(crate) use equations::Premise;
pub(crate) use forced::forced_sum;
pub(crate) use solved::{Solved, solved};
