//! Runs a question without the interpreter lock, and stops it for Ctrl-C or a time limit.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use loshu::{ErrorKind, Monitor, Puzzle, Search};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;

const BETWEEN_SIGNALS: Duration = Duration::from_millis(20);

/// The command line's message, as an exception.
pub fn raised(error: loshu::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Stopped => PyTimeoutError::new_err("the time limit was reached"),
        _ => PyValueError::new_err(error.to_string().trim_start_matches("error: ").to_owned()),
    }
}

/// What to ask and how hard to try. Each is named after its flag.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    #[pyo3(default)]
    up_to: Option<String>,
    complement: bool,
    #[pyo3(default)]
    by: Option<String>,
    #[pyo3(default)]
    maximize: Option<String>,
    #[pyo3(default)]
    minimize: Option<String>,
    #[pyo3(default)]
    engine: Option<String>,
    #[pyo3(default)]
    threads: Option<usize>,
    #[pyo3(default)]
    memory: Option<u64>,
    #[pyo3(default)]
    time_limit: Option<f64>,
}

struct Flag(AtomicBool);

impl Monitor for Flag {
    fn should_stop(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Options {
    fn search<'a>(&self, puzzle: &'a Puzzle) -> loshu::Result<Search<'a>> {
        let mut search = puzzle.search().complement(self.complement).threads(self.threads);
        search = search.engine(self.engine.as_deref().map(str::parse).transpose()?);
        search = self.up_to.as_deref().map(str::parse).transpose()?.into_iter().fold(search, Search::up_to);
        search = self.memory.into_iter().fold(search, Search::memory);
        search = self.by.as_deref().into_iter().fold(search, Search::by);
        search = self.maximize.as_deref().into_iter().fold(search, Search::maximize);
        Ok(self.minimize.as_deref().into_iter().fold(search, Search::minimize))
    }

    /// Only the main thread hears of signals, so the work goes to another while this one listens.
    pub fn ask<T: Send>(
        &self,
        py: Python,
        puzzle: &Puzzle,
        question: impl FnOnce(Search) -> loshu::Result<T> + Send,
    ) -> PyResult<T> {
        let (flag, start) = (Flag(AtomicBool::new(false)), Instant::now());
        let search = self.search(puzzle).map_err(raised)?.monitor(&flag);
        let (working, work_ended) = mpsc::channel::<()>();
        let work_ended = Mutex::new(work_ended);
        let is_working = || {
            let heard = work_ended.lock().map(|ended| ended.recv_timeout(BETWEEN_SIGNALS));
            matches!(heard, Ok(Err(mpsc::RecvTimeoutError::Timeout)))
        };
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, move || {
                let _working = working;
                question(search)
            })?;
            let mut signal = Ok(());
            while py.detach(is_working) {
                signal = signal.and_then(|()| py.check_signals());
                let is_late = self.time_limit.is_some_and(|limit| start.elapsed().as_secs_f64() >= limit);
                flag.0.store(signal.is_err() || is_late, Ordering::Relaxed);
            }
            let answer = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signal.and(answer.map_err(raised))
        })
    }
}
