//! Reasoning that a person can follow: deductions, proofs, the funnel, and puzzles graded by them.

pub(crate) mod board;
mod checker;
pub(crate) mod clash;
pub(crate) mod combination;
pub(crate) mod deduction;
pub(crate) mod explain;
pub(crate) mod fit;
pub(crate) mod funnel;
mod generate;
pub(crate) mod hint;
mod ladder;
mod possible;
#[cfg(test)]
mod tests;

pub use deduction::Difficulty;
pub use explain::Explanation;
pub use generate::{Book, Exercise};
pub use hint::Hints;
