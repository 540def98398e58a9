//! The count for every sum at once.
//!
//! With linear conditions on a pool such as `1..`, the solutions for all sums are the whole points of a cone, less those
//! on some planes. So their generating function is rational (Ehrhart; Beck and Zaslavsky), and here it is computed
//! exactly. Nothing is fitted to counts.

// Each module uses only those above it.
mod effort;

mod cone;
mod series;

mod fractions;
mod growth;
mod partitions;

mod pulling;

mod flats;
mod system;

mod mean;
mod polynomials;

pub(crate) use effort::{Effort, too_large};
pub(crate) use mean::Mean;
pub(crate) use polynomials::{Polynomial, polynomials};
pub(crate) use series::Series;
pub(crate) use system::{System, progression};
