//! Counts loshu's figures on a graphics card, through Vulkan, Metal or DirectX.
//!
//! ```no_run
//! use loshu::{Puzzle, Symmetry};
//!
//! let (star, gpu) = (Puzzle::builtin("star:15")?, loshu_gpu::Gpu::best()?);
//! println!("{}", star.search().up_to(Symmetry::Reflections).device(gpu).count()?);
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! The library plans the count, makes the roots of the search, and checks what comes back. This crate turns a plan
//! into a shader, and runs it under those roots.

mod adapters;
mod dispatches;
mod faults;
mod gpu;
mod pipelines;
mod shader;
#[cfg(test)]
mod tests;

pub use adapters::{Adapter, adapters};
pub use gpu::Gpu;
