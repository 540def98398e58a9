//! How many solutions a puzzle with a finite pool has: the engines, their selector, and the units of work.

pub(crate) mod as_text;
#[allow(missing_docs, reason = "what it shows to `loshu-gpu` is no part of the API")]
pub(crate) mod batch;
pub(crate) mod by_formula;
pub(crate) mod checkpoint;
pub(crate) mod counter;
pub(crate) mod estimate;
pub(crate) mod general;
pub(crate) mod interval;
pub(crate) mod learning;
pub(crate) mod line_sets;
pub(crate) mod merging;
pub(crate) mod naive;
pub(crate) mod neighbours;
pub(crate) mod offload;
pub(crate) mod parts;
pub(crate) mod price;
pub(crate) mod race;
pub(crate) mod rounds;
pub(crate) mod sampler;
pub(crate) mod select;
pub(crate) mod sets;
pub(crate) mod strategy;
pub(crate) mod stratified;
#[cfg(test)]
mod tests;
pub(crate) mod total;
pub(crate) mod trial;
pub(crate) mod units;
pub(crate) mod workers;
