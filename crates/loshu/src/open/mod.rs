//! Pools without end. Such a puzzle is either bounded, and then searched like any other, or proved infinite.
//! Where neither can be shown, solutions can be given but not counted. There is never a search without end.

// Each module uses only those above it.
mod branches;
mod letters;
mod verdicts;

mod integers;
mod rationals;

mod products;
mod supremum;

mod scope;

pub(crate) mod best;

pub(crate) use letters::general_form;
pub(crate) use scope::{ceiling, scope};
pub(crate) use verdicts::Scope;
pub(crate) use verdicts::needs_bound;
