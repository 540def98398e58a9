//! The answers that stay in Rust between calls.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use loshu::{Answer, Format, Monitor, PageSize, Puzzle};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::calls::{Watch, interruptibly, raised};

/// The values, the sum and each name of `let` with its value, as text.
pub type Solution = (Vec<String>, Option<String>, Vec<(String, String)>);

/// The best value of an objective when its search was stopped, and a bound if one is known, as text.
pub type Record = (String, Option<String>);

pub fn written(puzzle: &Puzzle, solution: loshu::Solution) -> Solution {
    let lets = puzzle.lets(&solution).into_iter().map(|(name, value)| (name.to_owned(), value.to_string())).collect();
    (solution.values.iter().map(ToString::to_string).collect(), solution.sum.map(|sum| sum.to_string()), lets)
}

#[pyclass(frozen, module = "loshu._core")]
pub struct Solutions(Mutex<loshu::Solutions>, Arc<Puzzle>);

impl Solutions {
    pub fn new(puzzle: Arc<Puzzle>, solutions: loshu::Solutions) -> Self {
        Self(Mutex::new(solutions), puzzle)
    }
}

/// Allows about a millisecond of work.
struct Moment;

impl Monitor for Moment {
    fn should_stop(&self) -> bool {
        true
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Solution>> {
        let step = || self.0.try_lock().ok().map(|mut own| (own.next_watched(&Moment), own.is_done()));
        loop {
            py.check_signals()?;
            match py.detach(step) {
                Some((None, false)) => {}
                Some((found, _)) => return Ok(found.map(|found| written(&self.1, found))),
                None => return Err(PyValueError::new_err("another thread is reading these solutions")),
            }
        }
    }
}

#[pyclass(frozen, module = "loshu._core")]
pub struct Sheet(pub loshu::Sheet);

#[pymethods]
impl Sheet {
    fn render(
        &self,
        py: Python,
        extension: String,
        paper: Option<String>,
        per_page: Option<usize>,
    ) -> PyResult<Cow<'static, [u8]>> {
        let sheet = self.0.clone();
        let render = move |watch: &Watch| {
            let sheet = paper
                .map(|paper| paper.parse::<PageSize>())
                .transpose()?
                .into_iter()
                .fold(sheet, loshu::Sheet::page_size);
            let sheet = if per_page.is_some() { sheet.per_page(per_page) } else { sheet };
            let format = Format::of_extension(&extension).map_or_else(|| extension.parse(), Ok)?;
            let drawn = sheet.render(format)?;
            if let Some(warning) = sheet.font_warning(format) {
                watch.notice(&warning);
            }
            Ok(drawn)
        };
        interruptibly(py, render).map(Cow::Owned)
    }
}

#[pyclass(frozen, module = "loshu._core")]
pub struct Checkpoint(pub Arc<loshu::Checkpoint>);

impl From<loshu::Checkpoint> for Checkpoint {
    fn from(checkpoint: loshu::Checkpoint) -> Self {
        Self(Arc::new(checkpoint))
    }
}

#[pymethods]
impl Checkpoint {
    #[new]
    fn new(name: &str, contents: &[u8]) -> PyResult<Self> {
        loshu::Checkpoint::read(name, contents).map(Self::from).map_err(raised)
    }

    fn shard(&self, py: Python, index: u64, of: u64) -> PyResult<Self> {
        let whole = self.0.clone();
        interruptibly(py, move |_| whole.shard(index, of).map(Self::from))
    }

    fn position(&self) -> (u64, u64) {
        self.0.position()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }
}
