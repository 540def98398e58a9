//! `loshu._core`, the compiled part of the Python package. It is private: the package's own modules give it Python's
//! types and habits, and `_core.pyi` declares it.

mod answers;
mod batches;
mod books;
mod calls;
mod graphs;
mod puzzle;
mod settings;
mod words;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::answers::{Checkpoint, Sheet, Solutions};
    #[pymodule_export]
    use super::batches::Parcels;
    #[pymodule_export]
    use super::books::book;
    use super::calls::STACK_BYTES;
    #[pymodule_export]
    use super::graphs::Sweeper;
    #[pymodule_export]
    use super::puzzle::Puzzle;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_INPUT_BYTES: usize = loshu::MAX_INPUT_BYTES;
    #[pymodule_export]
    const ENDS: &[(&str, &str)] = &loshu::front::ENDS;

    /// Runs the `loshu` command, and gives its exit status. Python's own stack may be too shallow for it.
    #[pyfunction]
    fn run(py: Python, arguments: Vec<OsString>) -> PyResult<u8> {
        let command = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| loshu_cli::run(arguments))?;
        Ok(py.detach(|| command.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
