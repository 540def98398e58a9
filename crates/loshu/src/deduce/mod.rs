//! Deductions that a person could make, the ladder that finds them, and their separate checker.
//! Nothing here runs an engine.

// Each module uses only those above it.
pub(crate) mod statement;

pub(crate) mod deduction;

pub(crate) mod board;

pub(crate) mod argument_checker;
pub(crate) mod by_cases;
pub(crate) mod checker;
pub(crate) mod combination;
pub(crate) mod fit;

pub(crate) mod ladder;
pub(crate) mod recall;

pub(crate) mod trim;

pub(crate) mod disproof;
pub(crate) mod shortcut;

pub use deduction::Difficulty;
