//! Runs work without the interpreter lock, and stops it for Ctrl-C or a time limit.

use std::collections::BTreeSet;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use loshu::front::{self, Question, Stage, Whereabouts};
use loshu::{ErrorKind, Monitor, Puzzle, Search};
use loshu_cli::Backstop;
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::words::KEYWORDS;

/// As much as the main thread of a program has.
pub const STACK_BYTES: usize = 8 << 20;
/// A warning points past the package's own method, at the line that called it.
const CALLERS_FRAME: usize = 2;

/// The library's message, as an exception.
pub fn raised(error: loshu::Error) -> PyErr {
    let kind = error.kind();
    let message = error.worded(KEYWORDS).to_string().trim_start_matches("error: ").to_owned();
    match kind {
        ErrorKind::Device | ErrorKind::Miscount => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

#[derive(Default)]
pub struct Watch {
    backstop: Backstop,
    whereabouts: Whereabouts,
    notices: Mutex<Notices>,
}

/// Each is a warning once, though every case of a count may bring it.
#[derive(Default)]
struct Notices {
    all: BTreeSet<String>,
    new: Vec<String>,
}

impl Watch {
    fn notices(&self) -> MutexGuard<'_, Notices> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn warn(&self, py: Python) -> PyResult<()> {
        let new = std::mem::take(&mut self.notices().new);
        for words in new {
            py.import("warnings")?.call_method1("warn", (words, py.None(), CALLERS_FRAME))?;
        }
        Ok(())
    }
}

impl Monitor for Watch {
    fn should_stop(&self) -> bool {
        self.backstop.heed()
    }

    fn is_overdue(&self) -> bool {
        self.should_stop() && self.backstop.is_overdue()
    }

    fn progress(&self, done: f64) {
        self.whereabouts.progress(done);
    }

    fn notice(&self, words: &str) {
        let mut notices = self.notices();
        if notices.all.insert(words.to_owned()) {
            notices.new.push(words.to_owned());
        }
    }

    fn stage(&self, stage: Stage) {
        self.whereabouts.stage(stage);
    }
}

/// Does `work`, which only Ctrl-C stops.
pub fn interruptibly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Watch) -> loshu::Result<T> + Send + 'static,
) -> PyResult<T> {
    watched(py, || Ok(false), work)
}

/// Only the main thread hears of signals, so the work goes to another while this one listens.
fn watched<T: Send + 'static>(
    py: Python,
    is_late: impl Fn() -> PyResult<bool>,
    work: impl FnOnce(&Watch) -> loshu::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (watch, (sender, receiver)) = (Arc::new(Watch::default()), mpsc::channel());
    let (receiver, workers_watch) = (Mutex::new(receiver), watch.clone());
    let worker =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || _ = sender.send(work(&workers_watch)))?;
    let timed_out = || PyTimeoutError::new_err(format!("the time limit was reached {}", watch.whereabouts));
    loop {
        match py.detach(|| receiver.lock().expect("no other thread has it").recv_timeout(Backstop::TICK)) {
            Ok(Ok(answer)) => return watch.warn(py).map(|()| answer),
            Ok(Err(error)) if error.kind() == ErrorKind::Stopped => return Err(timed_out()),
            Ok(Err(error)) => return Err(raised(error)),
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(worker.join().expect_err("work that gives no answer has panicked"))
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        let is_late = py.check_signals().and_then(|()| watch.warn(py)).and_then(|()| is_late());
        if !matches!(is_late, Ok(false)) {
            watch.backstop.request();
        }
        // Work that is given up is left to end by itself.
        if is_late? && watch.backstop.is_ignored() {
            return Err(timed_out());
        }
    }
}

/// What to ask and how hard to try, as `options` in `_puzzle.py` writes it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    up_to: Option<String>,
    complement: bool,
    by: Option<String>,
    maximize: Option<String>,
    minimize: Option<String>,
    /// How many solutions to draw, and the seed.
    sample: Option<(usize, u64)>,
    unsorted: bool,
    engine: Option<String>,
    threads: Option<usize>,
    device: Option<String>,
    memory: Option<u64>,
    time_limit: Option<f64>,
    /// A function that is asked every moment whether the answer is no longer wanted.
    is_cancelled: Option<Py<PyAny>>,
}

impl Options {
    pub fn has_symmetry(&self) -> bool {
        self.up_to.is_some()
    }

    /// It opens the device, which can take a while.
    pub fn question(self) -> loshu::Result<Question> {
        let mut question = Question::default();
        let objective = self.maximize.map(|text| (text, true)).or(self.minimize.map(|text| (text, false)));
        let (limit, seed) = self.sample.unzip();
        question.options = front::Options {
            up_to: self.up_to.map(|name| name.parse()).transpose()?.unwrap_or_default(),
            complement: self.complement,
            by: self.by,
            limit,
            seed,
            unsorted: self.unsorted,
            objective,
            engine: self.engine.map(|name| name.parse()).transpose()?,
            threads: self.threads,
            device: None,
            memory: self.memory,
        };
        if let Some(device) = self.device {
            device.parse::<loshu_cli::Device>()?.serve(&mut question.options)?;
        }
        Ok(question)
    }

    /// Does `work` until it is cancelled or its time is up.
    pub fn watch<T: Send + 'static>(
        mut self,
        py: Python,
        work: impl FnOnce(Question, &Watch) -> loshu::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (start, time_limit, is_cancelled) = (Instant::now(), self.time_limit, self.is_cancelled.take());
        let is_late = || match &is_cancelled {
            Some(is_cancelled) if is_cancelled.call0(py)?.is_truthy(py)? => Ok(true),
            _ => Ok(time_limit.is_some_and(|limit| start.elapsed().as_secs_f64() >= limit)),
        };
        watched(py, is_late, move |watch| work(self.question()?, watch))
    }

    pub fn ask<T: Send + 'static>(
        self,
        py: Python,
        puzzle: &Arc<Puzzle>,
        ask: impl FnOnce(&Puzzle, Search) -> loshu::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let puzzle = puzzle.clone();
        self.watch(py, move |question, watch| ask(&puzzle, question.search(&puzzle, watch)))
    }
}
