//! Makes puzzles, and puts questions to them.

use std::sync::Arc;
use std::time::Instant;

use loshu::front::Question;
use loshu::{Answer, Count, Error, ErrorKind, Order, PuzzleBuilder, Result, Symmetry};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::answers::{Checkpoint, Record, Sheet, Solution, Solutions, written};
use crate::batches::Parcels;
use crate::calls::{Options, interruptibly, raised};
use crate::graphs::WrittenGraph;
use crate::settings::{Setting, question};
use crate::words::style;

/// An answer as JSON and as text.
pub type Both = (String, String);

pub fn both(answer: impl Answer) -> Both {
    (answer.to_json(), answer.to_text(style()))
}

/// What `generate` is asked for.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Wanted {
    difficulty: String,
    number: Option<usize>,
    seed: u64,
    givens: Option<usize>,
    symmetric: bool,
    worked: bool,
    bank: bool,
}

#[pyclass(frozen, module = "loshu._core")]
pub struct Puzzle(Arc<loshu::Puzzle>);

impl Puzzle {
    fn built(
        py: Python,
        settings: Vec<Setting>,
        build: impl FnOnce(Question) -> Result<loshu::Puzzle> + Send + 'static,
    ) -> PyResult<Self> {
        interruptibly(py, move |_| build(question(settings)?)).map(Arc::new).map(Self)
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(py: Python, settings: Vec<Setting>) -> PyResult<Self> {
        Self::built(py, settings, |question| question.changed(PuzzleBuilder::default()))
    }

    #[staticmethod]
    fn builtin(py: Python, name: String, settings: Vec<Setting>) -> PyResult<Self> {
        Self::built(py, settings, move |question| question.builtin(&name))
    }

    #[staticmethod]
    fn read(py: Python, name: String, contents: Vec<u8>, settings: Vec<Setting>) -> PyResult<Self> {
        Self::built(py, settings, move |question| question.read(&name, &contents))
    }

    #[staticmethod]
    fn of_graph(py: Python, graph: WrittenGraph, settings: Vec<Setting>) -> PyResult<Self> {
        Self::built(py, settings, move |question| question.labelled(&graph.read()?))
    }

    fn cells(&self) -> Vec<String> {
        self.0.cells().to_vec()
    }

    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    fn notes(&self) -> Vec<&str> {
        self.0.notes()
    }

    fn otherwise(&self, py: Python, options: Options) -> PyResult<Option<Both>> {
        options.ask(py, &self.0, |_, search| Ok(search.otherwise().map(both)))
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    fn to_text(&self, py: Python) -> PyResult<String> {
        let puzzle = self.0.clone();
        interruptibly(py, move |_| Ok(puzzle.to_text(style())))
    }

    fn sheet(&self, py: Python, solutions: Vec<String>) -> PyResult<Sheet> {
        let puzzle = self.0.clone();
        interruptibly(py, move |watch| {
            let checked = |values: &String| {
                let verdict = puzzle.search().monitor(watch).check(&puzzle.entries(values)?)?;
                verdict.smallest().cloned().ok_or_else(|| Error::new(format!("{values} is no solution of this puzzle")))
            };
            Ok(Sheet(puzzle.sheet(&solutions.iter().map(checked).collect::<Result<Vec<_>>>()?)))
        })
    }

    /// Its digits, or `None` if there is no end to the solutions.
    fn count(&self, py: Python, options: Options) -> PyResult<Option<String>> {
        match options.ask(py, &self.0, |_, search| search.count())? {
            Count::Exact(count) => Ok(Some(count.to_string())),
            Count::Infinite => Ok(None),
            so_far => Err(PyTimeoutError::new_err(format!("the time limit was reached; the count is {so_far}"))),
        }
    }

    fn counts(&self, py: Python, options: Options) -> PyResult<Both> {
        options.ask(py, &self.0, |_, search| search.counts().map(both))
    }

    fn formula(&self, py: Python, options: Options) -> PyResult<Both> {
        options.ask(py, &self.0, |_, search| search.formula().map(both))
    }

    fn estimate(&self, py: Python, options: Options, seed: u64) -> PyResult<Both> {
        let start = Instant::now();
        options.ask(py, &self.0, move |_, search| search.estimate(seed, || start.elapsed()).map(both))
    }

    fn solve(&self, py: Python, options: Options) -> PyResult<(Option<Solution>, Option<Record>)> {
        options.ask(py, &self.0, |puzzle, search| {
            let (found, outcome) = search.with_worded_aim().solve_so_far()?;
            let unproved = outcome.best().filter(|_| !outcome.is_optimal());
            if outcome.was_stopped() && unproved.is_none() {
                return Err(Error::new("stopped").of_kind(ErrorKind::Stopped));
            }
            let record = unproved.map(|best| (best.to_string(), outcome.bound().map(ToString::to_string)));
            Ok((found.map(|found| written(puzzle, found)), record))
        })
    }

    fn solutions(&self, py: Python, options: Options) -> PyResult<Solutions> {
        let puzzle = self.0.clone();
        options.ask(py, &self.0, |_, search| Ok(Solutions::new(puzzle, search.solutions()?)))
    }

    fn sample(&self, py: Python, options: Options) -> PyResult<Vec<Solution>> {
        options.ask(py, &self.0, |puzzle, search| {
            let mut drawn = Vec::new();
            let outcome = search.list(|solution| {
                drawn.push(written(puzzle, solution));
                true
            })?;
            if outcome.was_stopped() { Err(Error::new("stopped").of_kind(ErrorKind::Stopped)) } else { Ok(drawn) }
        })
    }

    fn parcels(&self, options: Options) -> PyResult<Parcels> {
        Parcels::new(self.0.clone(), options.question().map_err(raised)?)
    }

    fn has_sum(&self) -> bool {
        loshu::front::has_sum(&self.0)
    }

    fn heat_map(&self, py: Python, options: Options) -> PyResult<Sheet> {
        options.ask(py, &self.0, |_, search| {
            let counts = search.by("cells").counts()?;
            if counts.is_complete() {
                counts.heat_map().map(Sheet)
            } else {
                Err(Error::new("stopped").of_kind(ErrorKind::Stopped))
            }
        })
    }

    fn check(&self, py: Python, options: Options, answer: String) -> PyResult<Both> {
        options.ask(py, &self.0, move |puzzle, search| search.check(&puzzle.entries(&answer)?).map(both))
    }

    fn explain(&self, py: Python, options: Options, funnel: Option<String>) -> PyResult<Both> {
        options.ask(py, &self.0, move |_, search| search.explain(funnel.as_deref()).map(both))
    }

    fn hint(&self, py: Python, options: Options, all: bool) -> PyResult<Both> {
        options.ask(py, &self.0, move |_, search| if all { search.walk_through() } else { search.hint() }.map(both))
    }

    fn grade(&self, py: Python, options: Options) -> PyResult<Both> {
        options.ask(py, &self.0, |_, search| search.grade().map(both))
    }

    fn generate(&self, py: Python, options: Options, wanted: Wanted) -> PyResult<(Both, Sheet)> {
        let has_symmetry = options.has_symmetry();
        options.ask(py, &self.0, move |puzzle, search| {
            let search = if has_symmetry { search } else { search.up_to(Symmetry::visible_in(puzzle)) };
            let Wanted { difficulty, number, seed, givens, symmetric, worked, bank } = wanted;
            let order = Order::graded(&difficulty)?.number(number).seed(seed).givens(givens);
            let book = search.make(&order.symmetric(symmetric).worked(worked).bank(bank))?;
            let sheet = Sheet(book.sheet());
            Ok((both(book), sheet))
        })
    }

    fn plan(&self, py: Python, options: Options) -> PyResult<Checkpoint> {
        options.ask(py, &self.0, |_, search| search.plan().map(Checkpoint::from))
    }

    fn resume(&self, py: Python, options: Options, checkpoint: &Checkpoint) -> PyResult<()> {
        let checkpoint = checkpoint.0.clone();
        options.ask(py, &self.0, move |_, search| search.resume(&checkpoint))
    }

    /// Adds up `shards`, each a file's name and its contents.
    fn merge(&self, py: Python, options: Options, shards: Vec<(String, String)>) -> PyResult<Both> {
        options.ask(py, &self.0, move |_, search| {
            let shards = shards.iter().map(|(name, text)| loshu::Checkpoint::read(name, text.as_bytes()));
            search.counts_from(&loshu::Checkpoint::merge(&shards.collect::<Result<Vec<_>>>()?)?).map(both)
        })
    }
}
