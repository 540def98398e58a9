//! The one selector: which engine counts or lists.
//!
//! Each engine says by itself whether it takes a model and at what price. The selector compares, and tells the
//! monitor its reasons. All sampling is seeded and all budgets count work, so every machine makes the same choice.

mod cases;
mod engines;
mod plans;
mod priced;

pub(crate) use engines::{Choice, Purpose, Selector, unless_refused};
pub(crate) use priced::PricedCase;
