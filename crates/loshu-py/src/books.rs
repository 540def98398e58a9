//! Makes a worksheet or a book from its plan.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use loshu::{BookPlan, Error, MAX_INPUT_BYTES, Result};
use pyo3::prelude::*;

use crate::answers::Sheet;
use crate::calls::Options;
use crate::puzzle::{Both, both};

/// The contents of the file that a section names, up to one byte more than the library takes.
fn section(folder: &Path, name: &str) -> Result<Option<Vec<u8>>> {
    let (Some(path), mut bytes) = (loshu_cli::section_file(folder, name), Vec::new()) else { return Ok(None) };
    let read = File::open(&path).and_then(|file| file.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| Some(bytes)).map_err(|cause| Error::new(format!("cannot read `{}`: {cause}", path.display())))
}

/// `plan` is a file's name and its contents. The seed is the one that is asked for, or else the plan's, or else `chance`.
#[pyfunction]
pub fn book(
    py: Python,
    options: Options,
    plan: (String, Vec<u8>),
    folder: PathBuf,
    seed: Option<u64>,
    chance: u64,
) -> PyResult<(Both, Sheet)> {
    options.watch(py, move |question, watch| {
        let plan = BookPlan::read(&plan.0, &plan.1, &|name| section(&folder, name))?;
        let edition = plan.make_watched(seed.or(plan.seed()).unwrap_or(chance), question.options.threads, watch)?;
        let sheet = Sheet(edition.sheet());
        Ok((both(edition), sheet))
    })
}
