//! One solution of a puzzle with a finite pool, or a best one, or a proof that there is none.

mod finding;

mod complete;
mod local;

mod construct;

mod descent;
mod imposed_symmetry;
mod narrow_pool;
mod portfolio;
pub(crate) mod searches;

pub(crate) mod first;
pub(crate) mod optimise;
pub(crate) mod quick;

#[cfg(test)]
mod technique_tests;
#[cfg(test)]
mod tests;

pub(crate) use finding::Finding;
pub(crate) use portfolio::Witness;
