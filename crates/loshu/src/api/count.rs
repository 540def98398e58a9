//! Counts the solutions, under every symmetry and by the values of an expression.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::burnside::classified;
use super::counts::{Count, Counts};
use crate::analysis::Analysis;
use crate::count::total::Total;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_ROWS;
use crate::list::{expression_rows, frequencies};
use crate::model::{Int, Model, Var};
use crate::monitor::{Brief, Share};
use crate::number::{Number, grouped};
use crate::open::{self, Scope, needs_bound};
use crate::propagate::tightened;
use crate::puzzle::{Expression, Puzzle, Relation, Values};
use crate::search::{By, Search};
use crate::symmetry::Symmetry;
use crate::walk::{SLICE, Tally};

/// Past this many rows most tend to be empty, as with products, and a short search may show which are not.
const MANY_ROWS: usize = 256;
const SHORT_SEARCH_SLICES: usize = 300;
/// A count by an expression with many values is tried by listing for about so many milliseconds, and then row by row if
/// they are no more than this.
const LOOKS_FOR_LISTING: usize = 3_000;
const MOST_COUNTED_ROWS: usize = 4_096;
const ENDLESS_ROWS: &str = "there are infinitely many solutions to break down";

/// The values that `var` has in some solution, if a short search finds them all.
fn values_taken(search: &Search, model: &Model, var: Var) -> Result<Option<Vec<Int>>> {
    let (mut walk, mut taken) = (search.clone().engine(None).selector().list(model)?.start(&[]), BTreeSet::new());
    for _ in 0..SHORT_SEARCH_SLICES {
        search.monitor.check()?;
        if walk.each_within(&mut { SLICE }, 20, |values| taken.extend([values[var]])) {
            return Ok(Some(taken.into_iter().collect()));
        }
    }
    Ok(None)
}

/// Gives the total for the whole puzzle, or for the row with one value.
type Totals<'a> = &'a dyn Fn(&Search, Option<&Number>) -> Result<Total>;

impl Search<'_> {
    /// The number of solutions, or of their classes under [`Self::up_to`].
    pub fn count(&self) -> Result<Count> {
        let mut counts = counts_with(self, &[self.options.up_to], None, None)?;
        Ok(counts.counts.remove(&self.options.up_to).expect("the symmetry that was asked for is always counted"))
    }

    /// The count under each symmetry.
    ///
    /// ```
    /// use loshu::{Puzzle, Symmetry};
    ///
    /// let counts = Puzzle::builtin("pinwheel")?.search().by("sum").counts()?;
    /// assert_eq!(counts.up_to(Symmetry::Structure).unwrap().to_string(), "6");
    /// assert_eq!(counts.rows()[0].0, 12.into());
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn counts(&self) -> Result<Counts> {
        let counts = counts_with(self, Symmetry::ALL, self.breakdown()?, None)?;
        let has_none = counts.up_to(Symmetry::None) == Some(&Count::Exact(Default::default()));
        if has_none && let Some(By::Expression(expression)) = self.breakdown()? {
            self.blame_divisors(&expression, "the expression to count by")?;
        }
        Ok(Counts { otherwise: has_none.then(|| self.otherwise()).flatten(), ..counts })
    }

    /// The answer for a puzzle whose turn never came.
    #[doc(hidden)]
    pub fn not_begun(&self) -> Result<Counts> {
        Ok(Counts { by: self.by_name()?.map(|name| (name, Vec::new())), is_begun: false, ..Counts::blank(self) })
    }
}

/// The totals are counted afresh, unless they are `stored`.
pub(crate) fn counts_with(
    search: &Search,
    symmetries: &[Symmetry],
    by: Option<By>,
    stored: Option<Totals>,
) -> Result<Counts> {
    search.validate()?;
    let search = &match &by {
        Some(By::Expression(expression)) => without_zero_divisors(search, expression),
        _ => search.clone(),
    };
    let nothing = |complete| {
        let total = Total { tally: Tally { count: 0u32.into(), complete }, engine: None };
        let rows = search.by_name()?.filter(|_| by.is_some()).map(|name| (name, Vec::new()));
        Ok(Counts { by: rows, ..classified(search, total, symmetries)? })
    };
    let counts = open::scope(search, 1).and_then(|scope| match scope {
        Scope::Finite(finite) => finite_counts(&search.within(finite), symmetries, by.as_ref(), stored),
        Scope::Undecided(_) => Err(Scope::undecided()),
        Scope::Empty => nothing(true),
        Scope::Infinite(_) if matches!(by, Some(By::Sum)) && search.puzzle().sums().is_some_and(|sums| sums.any) => {
            Err(needs_bound(ENDLESS_ROWS)
                .with_advice("name the sums, as in <sum=1..100>, or give a bound, as in <values=1..100>"))
        }
        Scope::Infinite(_) if by.is_some() => Err(needs_bound(ENDLESS_ROWS)),
        Scope::Infinite(_) => {
            let mut counts = nothing(true)?;
            counts.counts.values_mut().for_each(|count| *count = Count::Infinite);
            Ok(counts)
        }
    });
    let counts = match counts {
        Err(error) if error.kind() == ErrorKind::Stopped => nothing(false)?,
        counts => counts?,
    };
    let no_values = || matches!(by, Some(By::Cells)).then(|| vec![Vec::new(); search.puzzle().cells.len()]);
    Ok(Counts { analysis: search.analysis.clone(), by_cell: counts.by_cell.or_else(no_values), ..counts })
}

fn finite_counts(search: &Search, symmetries: &[Symmetry], by: Option<&By>, stored: Option<Totals>) -> Result<Counts> {
    let total = stored.unwrap_or(&|search, _| search.total());
    match by {
        None => classified(search, total(search, None)?, symmetries),
        Some(By::Cells) => {
            search.visit_on_cpu();
            let (by_cell, total) = frequencies::by_cell(search)?;
            Ok(Counts { by_cell: Some(by_cell), ..classified(search, total, symmetries)? })
        }
        Some(by @ By::Expression(expression)) if stored.is_none() => by_expression(search, by, expression),
        Some(by) => broken_down(search, by, row_values(search, by)?, total),
    }
}

/// A filling in which the expression divides by zero is no solution.
fn without_zero_divisors<'a>(search: &Search<'a>, expression: &Expression) -> Search<'a> {
    if expression.divisors().all(|divisor| divisor.as_constant().is_some_and(|constant| !constant.is_zero())) {
        return search.clone();
    }
    let mut puzzle = search.puzzle().clone();
    for divisor in expression.divisors() {
        puzzle = puzzle.with_rule(divisor.clone(), Relation::Unequal, Number::ZERO);
    }
    puzzle.reading.notes.push("Fillings for which the rows would divide by zero are left out.".to_owned());
    search.within(Analysis::new(puzzle))
}

fn too_many_rows(search: &Search) -> Error {
    let name = search.options.by.as_deref().unwrap_or_default().trim();
    Error::new(format!("counting by {name} would take more than the limit of {} rows", grouped(MAX_ROWS)))
        .with_advice("narrow it with <sum> or <given>")
}

/// Few rows are counted one by one, and many are read off a list of the solutions unless that is too long.
fn by_expression(search: &Search, by: &By, expression: &Expression) -> Result<Counts> {
    let row_by_row = |values| broken_down(search, by, values, &|search, _| search.total());
    let model = search.analysis.model(search.monitor)?;
    if let Some(few) = expression.as_linear().and_then(|linear| model.steps_of(linear, MANY_ROWS)) {
        return row_by_row(few);
    }
    let brief = Brief::new(search.monitor, LOOKS_FOR_LISTING);
    let listed = expression_rows::by_listing(&search.clone().monitor(&brief), expression);
    let is_long = !matches!(listed, Ok((_, true))) && !search.monitor.should_stop();
    let candidates = if is_long { expression_rows::candidates(expression, model) } else { None };
    if let Some(values) = candidates.filter(|values| values.len() <= MOST_COUNTED_ROWS) {
        return row_by_row(values);
    }
    search.visit_on_cpu();
    let (counts, complete) = if is_long { expression_rows::by_listing(search, expression) } else { listed }?;
    if counts.len() > MAX_ROWS {
        return Err(too_many_rows(search));
    }
    if counts.is_empty() && !complete {
        return Err(Error::stopped());
    }
    broken_down(search, by, counts.keys().cloned().collect(), &|_, value| {
        let count = counts[value.expect("each row has a value")].into();
        Ok(Total { tally: Tally { count, complete }, engine: search.options.engine })
    })
}

/// The sums of a stated range, which have a row even if they have no solution.
fn asked<'a>(search: &'a Search, by: &By) -> Option<&'a Values> {
    search.puzzle().sums().filter(|sums| matches!(by, By::Sum) && sums.is_finite())
}

/// The values that may have a row.
pub(crate) fn row_values(search: &Search, by: &By) -> Result<Vec<Number>> {
    let model = search.analysis.model(search.monitor)?;
    let var = match by {
        By::Sum => model.sum.expect("a count by the sum has one"),
        By::Cell(cell) => cell.index(),
        By::Expression(expression) => {
            let values = expression_rows::candidates(expression, model).filter(|values| values.len() <= MAX_ROWS);
            return values.ok_or_else(|| too_many_rows(search));
        }
        By::Cells => {
            return Err(Error::new("a count by cells cannot be saved or shared out")
                .with_advice("count <by> one cell at a time"));
        }
    };
    let values = match asked(search, by) {
        Some(sums) => sums.iter().dedup().take(MAX_ROWS + 1).collect_vec(),
        None => {
            let Some(model) = tightened(model.clone()) else { return Ok(Vec::new()) };
            let choices = model.choices(var).take(MAX_ROWS + 1).collect_vec();
            let taken = if choices.len() > MANY_ROWS { values_taken(search, &model, var)? } else { None };
            taken.unwrap_or(choices).into_iter().map(|value| model.number(var, value)).collect()
        }
    };
    if values.len() > MAX_ROWS { Err(too_many_rows(search)) } else { Ok(values) }
}

/// The puzzle of the row with `value`, or else the whole.
pub(crate) fn row_puzzle(search: &Search, value: Option<&Number>) -> Result<Puzzle> {
    Ok(match search.breakdown()?.zip(value) {
        Some((By::Sum, value)) => search.puzzle().clone().with_sum(value),
        Some((By::Cell(cell), value)) => search.puzzle().clone().with_value(cell, value),
        Some((By::Expression(expression), value)) => {
            search.puzzle().clone().with_rule(expression, Relation::Equal, value.clone())
        }
        Some((By::Cells, _)) | None => search.puzzle().clone(),
    })
}

fn broken_down(search: &Search, by: &By, values: Vec<Number>, total: Totals) -> Result<Counts> {
    let (mut whole, mut rows) = (Total { tally: Tally::exactly(0u32), engine: None }, Vec::new());
    for (index, value) in values.iter().enumerate() {
        let (puzzle, part) = (row_puzzle(search, Some(value))?, Share::nth(search.monitor, index, values.len()));
        let own = search.about(puzzle, &part).up_to(search.options.up_to);
        let total = total(&own, Some(value))?;
        // After a stop, even the rows that are known would take long to sort into classes.
        let is_last = (!total.tally.complete && total.tally.count == Default::default()) || search.monitor.is_overdue();
        whole.tally.complete &= !is_last || index + 1 == values.len();
        whole.tally.add(&1u32.into(), &total.tally);
        whole.engine = total.engine.or(whole.engine);
        if asked(search, by).is_some() || total.tally != Tally::exactly(0u32) {
            // A row keeps the analysis of the whole, since its own would take much memory.
            let counts = Counts { analysis: search.analysis.clone(), ..classified(&own, total, Symmetry::ALL)? };
            rows.push((value.clone(), counts));
        }
        if is_last {
            break;
        }
    }
    Ok(Counts { by: search.by_name()?.map(|name| (name, rows)), ..classified(search, whole, Symmetry::ALL)? })
}
