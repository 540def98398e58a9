//! A question about a puzzle: its options, and what it may spend. `api` has the methods that answer it.

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::count::batch::Device;
use crate::count::by_formula::Formulas;
use crate::count::offload;
use crate::count::select::Selector;
use crate::count::total::{Total, total};
use crate::count::workers::Workers;
use crate::engine::Engine;
use crate::error::{Error, Result, printable};
use crate::monitor::{Monitor, Unwatched};
use crate::number::Number;
use crate::puzzle::{CellId, Expression, Lexicon, Puzzle, Text, expand};
use crate::symmetry::Symmetry;

const USUAL_MEMORY: u64 = 1 << 30;
const MOST_THREADS: usize = 1_024;

/// A question being put to a puzzle. Set its options, then ask.
///
/// ```
/// use loshu::{Count, Puzzle, Symmetry};
///
/// let puzzle = Puzzle::builtin("hexagram")?;
/// let classes = puzzle.search().up_to(Symmetry::Reflections).count()?;
/// assert_eq!(classes, Count::Exact(80u32.into()));
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search<'a> {
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) monitor: &'a dyn Monitor,
    pub(crate) options: Options,
    /// Shared with the questions that this one leads to, such as the rows of a table.
    pub(crate) formulas: Arc<Formulas>,
}

/// What is asked, and what it may spend. Each field is explained at the method of [`Search`] that sets it.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "the methods have them")]
pub struct Options {
    pub up_to: Symmetry,
    pub complement: bool,
    pub by: Option<String>,
    pub limit: Option<usize>,
    /// Set if the list is a sample, of as many solutions as the limit.
    pub seed: Option<u64>,
    pub unsorted: bool,
    /// An expression, and whether it is to be greatest.
    pub objective: Option<(String, bool)>,
    pub engine: Option<Engine>,
    pub threads: Option<usize>,
    pub device: Option<Arc<dyn Device>>,
    pub memory: Option<u64>,
}

impl Options {
    /// As many as were asked for, or else one for each core.
    pub fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(cores).clamp(1, MOST_THREADS)
    }
}

/// What a count is broken down by.
#[derive(Clone)]
pub(crate) enum By {
    Sum,
    Cell(CellId),
    Expression(Expression),
    /// Each cell and value, which gives no rows.
    Cells,
}

impl Puzzle {
    /// Starts a question about this puzzle.
    pub fn search(&self) -> Search<'_> {
        let analysis = Analysis::new(self.clone());
        Search { analysis, monitor: &Unwatched, options: Options::default(), formulas: Arc::default() }
    }
}

impl<'a> Search<'a> {
    fn with(mut self, set: impl FnOnce(&mut Options)) -> Self {
        set(&mut self.options);
        self
    }

    /// Sets which solutions are the same. A class is shown by its smallest member, comparing values in cell order.
    pub fn up_to(self, up_to: Symmetry) -> Self {
        self.with(|options| options.up_to = up_to)
    }

    /// Sets whether a solution is also the same as its complement, in which each v is lowest + highest − v.
    pub fn complement(self, complement: bool) -> Self {
        self.with(|options| options.complement = complement)
    }

    /// Forces an engine. One that cannot take the puzzle gives an error that says why.
    pub fn engine(self, engine: impl Into<Option<Engine>>) -> Self {
        self.with(|options| options.engine = engine.into())
    }

    /// Sets the number of threads; the default is one for each core. It changes no answer.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Self {
        self.with(|options| options.threads = threads.into())
    }

    /// Makes counts run on `device`, which is a `Gpu` of the crate `loshu-gpu`. It changes no answer, cut or checkpoint.
    /// What it cannot count stays on the CPU, and [`Monitor::notice`] says so.
    pub fn device(self, device: impl Device + 'static) -> Self {
        self.with(|options| options.device = Some(Arc::new(device)))
    }

    /// Sets how many bytes tables, sorting and sampling may take; the default is 1 GiB. With less, the work takes more passes.
    pub fn memory(self, bytes: u64) -> Self {
        // A formula that was too large may fit now.
        Self { formulas: Arc::default(), ..self }.with(|options| options.memory = Some(bytes))
    }

    /// Sets who hears of progress and can stop the work.
    pub fn monitor(self, monitor: &'a dyn Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Makes [`Self::counts`] add a row for each value of an expression, such as `"sum"` or `"A + B"`. With `"cells"`
    /// it counts how often each cell holds each value instead.
    pub fn by(self, expression: &str) -> Self {
        self.with(|options| options.by = Some(expression.to_owned()))
    }

    /// Makes [`Self::list`] stop after some `limit` solutions.
    pub fn limit(self, limit: impl Into<Option<usize>>) -> Self {
        self.with(|options| options.limit = limit.into())
    }

    /// Makes [`Self::list`] draw `count` classes independently, each with exactly the same chance. It fails where that
    /// would take too long. Within one release, the same seed gives the same sample on every machine.
    pub fn sample(self, count: usize, seed: u64) -> Self {
        self.limit(count).with(|options| options.seed = Some(seed))
    }

    /// Sets whether [`Self::list`] sorts, which is the default, or streams in constant memory.
    pub fn sorted(self, sorted: bool) -> Self {
        self.with(|options| options.unsorted = !sorted)
    }

    /// Makes [`Self::solve`] and [`Self::list`] seek the greatest value of an expression, such as `"A*B + sum"`.
    pub fn maximize(self, expression: &str) -> Self {
        self.with(|options| options.objective = Some((expression.to_owned(), true)))
    }

    /// Makes them seek its least value.
    pub fn minimize(self, expression: &str) -> Self {
        self.with(|options| options.objective = Some((expression.to_owned(), false)))
    }

    /// Makes them seek the greatest or the least sum if the puzzle's words ask for that, and nothing else is sought.
    pub fn with_worded_aim(self) -> Self {
        let sought = self.puzzle().reading.seeks_greatest.filter(|_| self.options.seed.is_none());
        self.with(|options| options.objective = options.objective.take().or(sought.map(|own| ("sum".to_owned(), own))))
    }

    /// Fails if the options make no sense for the puzzle. Every question does this first.
    pub fn validate(&self) -> Result<()> {
        self.puzzle().require_totals()?;
        self.options.up_to.require_for(self.puzzle())?;
        if self.options.complement && self.breakdown()?.is_some() {
            return Err(Error::new(
                "the complement moves solutions from one row of a count to another, so the two cannot be combined",
            )
            .with_advice("leave out <complement> or <by>"));
        }
        if self.options.seed.is_some() && self.options.objective.is_some() {
            return Err(Error::new("a sample is drawn from all the solutions, so it takes no objective")
                .with_advice("state the best value with <rules>"));
        }
        self.breakdown()?;
        if self.options.complement { self.analysis.complement().map(drop) } else { Ok(()) }
    }

    /// The objective, and the sign that makes it one to maximise.
    pub(crate) fn objective(&self) -> Result<Option<(Expression, Number)>> {
        let Some((text, greatest)) = &self.options.objective else { return Ok(None) };
        let text = Text::new(if *greatest { "maximize" } else { "minimize" }, text);
        let objective = expand::expression(&text, &mut Lexicon::of(self.puzzle()))?;
        if objective.mentions_sum() && self.puzzle().sums().is_none() {
            return Err(text.error("this puzzle has no common sum").with_help("name the cells in its place"));
        }
        Ok(Some((objective, Number::from(if *greatest { 1 } else { -1 }))))
    }

    pub(crate) fn breakdown(&self) -> Result<Option<By>> {
        let Some(by) = self.options.by.as_deref().map(|by| Text::new("by", by).trimmed()) else { return Ok(None) };
        if let Ok(cell) = self.puzzle().cell_named(&by) {
            return Ok(Some(By::Cell(cell)));
        }
        if by.is("cells") && self.puzzle().lets.iter().all(|named| named.name != *by) {
            return Ok(Some(By::Cells));
        }
        let no_sum = || by.error("this puzzle has no common sum").with_help("count by a cell instead");
        if by.is("sum") {
            return self.puzzle().sums().map(|_| Some(By::Sum)).ok_or_else(no_sum);
        }
        match expand::expression(&by, &mut Lexicon::of(self.puzzle()))? {
            expression if expression.mentions_sum() && self.puzzle().sums().is_none() => Err(no_sum()),
            expression => Ok(Some(By::Expression(expression))),
        }
    }

    /// What the rows of a count are headed, if it has rows.
    pub(crate) fn by_name(&self) -> Result<Option<String>> {
        Ok(self.breakdown()?.and_then(|by| match by {
            By::Sum => Some("sum".to_owned()),
            By::Cell(cell) => Some(self.puzzle().name(cell).to_owned()),
            By::Expression(_) => self.options.by.as_deref().map(|text| printable(text.trim())),
            By::Cells => None,
        }))
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.options.thread_count()
    }

    pub(crate) fn workers(&self) -> Workers<'_> {
        let (threads, device) = (self.thread_count(), self.options.device.as_deref());
        Workers { threads, device, memory: self.bytes(), monitor: self.monitor }
    }

    /// The number of all solutions. The pool must be finite.
    pub(crate) fn total(&self) -> Result<Total> {
        total(self.selector(), self.workers(), &self.formulas)
    }

    /// Tells one who asked for a device that it goes unused, since the solutions must be visited.
    pub(crate) fn visit_on_cpu(&self) {
        if self.options.device.is_some() {
            offload::stays_on_cpu(self.monitor, "this table needs each solution, and a GPU gives only their number");
        }
    }

    /// How much memory the work may take.
    pub(crate) fn bytes(&self) -> u64 {
        self.options.memory.unwrap_or(USUAL_MEMORY)
    }

    /// How many things of so many bytes fit in the memory; at least one.
    pub(crate) fn room_for(&self, bytes: usize) -> usize {
        usize::try_from(self.bytes() / bytes as u64).unwrap_or(usize::MAX).max(1)
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.analysis.puzzle
    }

    pub(crate) fn selector(&self) -> Selector<'_> {
        Selector::new(&self.analysis, self.options.engine, self.monitor)
    }

    /// The same question about the same solutions, which `analysis` has within a finite pool.
    pub(crate) fn within(&self, analysis: Arc<Analysis>) -> Self {
        Self { analysis, ..self.clone() }
    }

    /// A plain question about another puzzle, with the same engine and resources.
    pub(crate) fn about<'b>(&self, puzzle: Puzzle, monitor: &'b dyn Monitor) -> Search<'b> {
        self.about_analysed(Analysis::new(puzzle), monitor)
    }

    pub(crate) fn about_analysed<'b>(&self, analysis: Arc<Analysis>, monitor: &'b dyn Monitor) -> Search<'b> {
        let Options { engine, threads, memory, .. } = self.options;
        let options = Options { engine, threads, memory, device: self.options.device.clone(), ..Options::default() };
        Search { analysis, monitor, options, formulas: self.formulas.clone() }
    }
}
