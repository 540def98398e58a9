//! The questions that a user asks. Each settles what the pool comes to, and hands the work to a room below.

pub(crate) mod arrays;
pub(crate) mod burnside;
pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod counts;
pub(crate) mod decision;
pub(crate) mod estimate;
pub(crate) mod formula;
pub(crate) mod otherwise;
pub(crate) mod question;
pub(crate) mod resume;
mod sensible;
pub(crate) mod shards;
pub(crate) mod solve;
