//! Finds one solution, some, all or the best, and says how the search ended.

use std::collections::BTreeSet;

use super::otherwise::Otherwise;
use crate::analysis::Analysis;
use crate::deduce::disproof::{Disproof, short_disproof};
use crate::error::{Error, ErrorKind, Result};
use crate::find::first::first;
use crate::find::{Finding, Witness};
use crate::list::classes::{Solutions, smallest, visit_sorted};
use crate::list::lister::{AsSolutions, Lister};
use crate::list::sample::sample;
use crate::list::some::some;
use crate::monitor::{Patient, Stage};
use crate::number::Number;
use crate::open::best::greatest;
use crate::open::{self, Scope, needs_bound};
use crate::puzzle::{Expression, Linear, Puzzle, Relation, Values};
use crate::search::Search;
use crate::solution::Solution;

/// The most members of an infinite family that are listed.
pub(crate) const MOST_EXAMPLES: usize = 10_000;

/// How a listing ended.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub(crate) listed: u64,
    pub(crate) complete: bool,
    pub(crate) stopped: bool,
    pub(crate) general_form: Option<Vec<String>>,
    pub(crate) best: Option<Number>,
    pub(crate) bound: Option<Number>,
    pub(crate) optimal: bool,
    /// A short argument, where there is no solution.
    pub(crate) reason: Option<Disproof>,
    pub(crate) otherwise: Option<Otherwise>,
}

impl Outcome {
    /// How many solutions were listed.
    pub fn listed(&self) -> u64 {
        self.listed
    }

    /// Whether the list is known to hold every solution, or one of every class.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether the monitor stopped the search before it had what was asked for.
    pub fn was_stopped(&self) -> bool {
        self.stopped
    }

    /// Where there are infinitely many solutions, equations that give some cells in terms of the others.
    pub fn general_form(&self) -> Option<&[String]> {
        self.general_form.as_deref()
    }

    /// Where there is no solution, another reading of the puzzle that has one.
    pub fn otherwise(&self) -> Option<&Otherwise> {
        self.otherwise.as_ref()
    }

    /// The best value of the objective that was found.
    pub fn best(&self) -> Option<&Number> {
        self.best.as_ref()
    }

    /// A value of the objective that no solution is better than, if one is known.
    pub fn bound(&self) -> Option<&Number> {
        self.bound.as_ref()
    }

    /// Whether no solution is better than [`Self::best`].
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

/// Takes the solutions of a list, and says after each whether it wants more.
pub(crate) trait Audience {
    fn take(&mut self, solution: Solution) -> bool;

    /// Takes a whole list, which it may do in a quicker form. True if it took all of it.
    fn take_all(&mut self, lister: &Lister, receipt: &mut Receipt) -> Result<bool> {
        one_by_one(self, lister, receipt)
    }
}

pub(crate) fn one_by_one(
    audience: &mut (impl Audience + ?Sized),
    lister: &Lister,
    receipt: &mut Receipt,
) -> Result<bool> {
    lister.all(&AsSolutions(lister.model), &mut |solutions: Vec<Solution>, _| {
        solutions.into_iter().all(|solution| receipt.note(1, audience.take(solution)))
    })
}

impl<F: FnMut(Solution) -> bool> Audience for F {
    fn take(&mut self, solution: Solution) -> bool {
        self(solution)
    }
}

/// What an audience has taken.
pub(crate) struct Receipt {
    listed: u64,
    wants_more: bool,
}

impl Receipt {
    /// Gives `wants_more` back.
    pub fn note(&mut self, solutions: u64, wants_more: bool) -> bool {
        (self.listed, self.wants_more) = (self.listed + solutions, wants_more);
        wants_more
    }
}

struct Listener<'a> {
    audience: &'a mut dyn Audience,
    receipt: Receipt,
}

impl Listener<'_> {
    fn take(&mut self, solution: Solution) -> bool {
        self.receipt.note(1, self.audience.take(solution))
    }

    fn take_sorted(&mut self, solutions: Vec<Solution>, search: &Search) -> bool {
        let cells = search.puzzle().cells.len();
        visit_sorted(solutions, cells, search.monitor, &mut |some| some.iter().all(|own| self.take(own.clone())))
    }
}

impl Search<'_> {
    /// One solution, the same on every run, or `None` if there is none. With an objective it is a best one.
    ///
    /// ```
    /// let puzzle = loshu::PuzzleBuilder::builtin("square:3")?.given("r1c1", 2).given("r1c2", 7).build()?;
    /// let solution = puzzle.search().solve()?.unwrap();
    /// assert_eq!(solution.values, [2, 7, 6, 9, 5, 1, 4, 3, 8].map(Into::into));
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn solve(&self) -> Result<Option<Solution>> {
        let (found, outcome) = self.solve_so_far()?;
        if outcome.stopped { Err(Error::stopped()) } else { Ok(found) }
    }

    /// As [`Self::solve`], but a stop is no error, so the best solution until then is not lost.
    #[doc(hidden)]
    pub fn solve_so_far(&self) -> Result<(Option<Solution>, Outcome)> {
        let mut found = None;
        let outcome = listed(&self.clone().limit(1), &mut |solution: Solution| found.replace(solution).is_none())?;
        Ok((found, outcome))
    }

    /// Hands `visit` the smallest member of each class, until it returns false or [`Self::limit`] is reached.
    /// With an objective, only the best solutions are listed. Of infinitely many, one is listed unless a limit is set.
    pub fn list(&self, mut visit: impl FnMut(Solution) -> bool) -> Result<Outcome> {
        self.list_to(&mut visit)
    }

    /// For a question that has found no solution on which `expression` has a value. Fails if the puzzle has others.
    pub(crate) fn blame_divisors(&self, expression: &Expression, what: &str) -> Result<()> {
        if expression.divisors().next().is_none()
            || self.about_analysed(self.analysis.clone(), self.monitor).engine(None).solve()?.is_none()
        {
            return Ok(());
        }
        Err(Error::new(format!("there are solutions, but {what} is undefined on them: it divides by zero in each")))
    }

    pub(crate) fn list_to(&self, audience: &mut dyn Audience) -> Result<Outcome> {
        let mut outcome = listed(self, audience)?;
        if outcome.complete && outcome.listed == 0 && !self.monitor.should_stop() {
            self.monitor.stage(Stage::Reasoning);
            outcome.reason = short_disproof(self.puzzle());
            outcome.otherwise = self.otherwise();
        }
        Ok(outcome)
    }
}

pub(super) fn listed(search: &Search, audience: &mut dyn Audience) -> Result<Outcome> {
    search.validate()?;
    let (mut visit, mut outcome) =
        (Listener { audience, receipt: Receipt { listed: 0, wants_more: true } }, Outcome::default());
    let ending = match search.objective()? {
        Some((objective, sign)) => list_best(search, &objective, &sign, &mut outcome, &mut visit),
        None => list_any(search, &mut outcome, &mut visit),
    };
    outcome.complete = match ending {
        Err(error) if error.kind() == ErrorKind::Stopped => false,
        ending => ending?,
    };
    let Receipt { listed, wants_more } = visit.receipt;
    let wants_more =
        wants_more && outcome.general_form.is_none() && search.options.limit.is_none_or(|limit| listed < limit as u64);
    outcome.stopped |= !outcome.complete && wants_more;
    Ok(Outcome { listed, ..outcome })
}

/// True if the list is complete.
fn list_any(search: &Search, outcome: &mut Outcome, visit: &mut Listener) -> Result<bool> {
    let wanted = search.options.limit.unwrap_or(1).min(MOST_EXAMPLES);
    // Some examples may turn out to be of one class.
    let search = match open::scope(search, if wanted > 1 || search.puzzle().pool.any { 4 * wanted } else { 1 })? {
        Scope::Empty => return Ok(true),
        Scope::Infinite(_) | Scope::Undecided(_) if search.options.seed.is_some() => {
            return Err(needs_bound("a uniform sample needs an end to the solutions"));
        }
        Scope::Infinite(endless) => {
            outcome.general_form = Some(open::general_form(search.puzzle(), &endless.form));
            return list_examples(search, endless.examples, outcome, visit).map(|()| false);
        }
        Scope::Undecided(examples) => {
            if search.options.limit.is_none_or(|limit| examples.len() < limit) && !search.monitor.should_stop() {
                return Err(Scope::undecided());
            }
            return list_examples(search, examples, outcome, visit).map(|()| false);
        }
        Scope::Finite(analysis) => search.within(analysis),
    };
    if let Some((count, seed)) = search.options.limit.zip(search.options.seed) {
        return sample(&search, count, seed, &mut |drawn| visit.take(drawn));
    }
    match search.options.limit {
        None => visit.audience.take_all(&Lister::new(&search)?, &mut visit.receipt),
        Some(1) => match first(&search, None)? {
            Finding::Found(Witness { solution, is_unique }) => {
                Ok(visit.take(smallest(&search, solution)?) && is_unique)
            }
            Finding::None => Ok(true),
            Finding::Unknown => unreachable!("a search without a budget ends in an answer or a stop"),
        },
        Some(limit) if !search.options.unsorted => list_some_sorted(&search, limit, visit),
        Some(limit) => some(&search, limit, &mut |solution| visit.take(solution)),
    }
}

/// Where they do not all fit in memory, the same solutions are found again in each pass, and the next few kept.
fn list_some_sorted(search: &Search, limit: usize, visit: &mut Listener) -> Result<bool> {
    // A list that doubles as it grows has up to twice the room that it needs.
    let bytes_each = 2 * size_of::<Solution>() + (search.puzzle().cells.len() + 1) * size_of::<Number>();
    let room = search.room_for(bytes_each).max(2);
    let mut last_listed = None;
    loop {
        let (mut kept, mut first_dropped) = (Vec::new(), None);
        let ending = some(search, limit, &mut |solution| {
            let is_due = last_listed.as_ref().is_none_or(|last| solution > *last)
                && first_dropped.as_ref().is_none_or(|first| solution < *first);
            if is_due {
                kept.push(solution);
            }
            if kept.len() > room {
                kept.select_nth_unstable(room / 2);
                first_dropped = kept.drain(room / 2..).next();
            }
            true
        });
        last_listed = kept.iter().max().cloned();
        let all_wanted = visit.take_sorted(kept, search);
        let is_complete = ending?;
        if !all_wanted || first_dropped.is_none() {
            return Ok(is_complete && all_wanted);
        }
    }
}

fn list_examples(
    search: &Search,
    candidates: Vec<Vec<Number>>,
    outcome: &mut Outcome,
    visit: &mut Listener,
) -> Result<()> {
    let (wanted, mut examples) = (search.options.limit.unwrap_or(1).min(MOST_EXAMPLES), BTreeSet::new());
    for values in candidates {
        if examples.len() == wanted || (!examples.is_empty() && search.monitor.should_stop()) {
            break;
        }
        match smallest(search, Solution::of(search.puzzle(), values)) {
            Err(error) if error.kind() == ErrorKind::Stopped => break,
            smallest => examples.insert(smallest?),
        };
    }
    let is_short = examples.len() < wanted;
    let all_seen = visit.take_sorted(examples.into_iter().collect(), search);
    outcome.stopped |= (is_short || !all_seen) && search.monitor.should_stop();
    Ok(())
}

fn list_best(
    search: &Search,
    objective: &Expression,
    sign: &Number,
    outcome: &mut Outcome,
    visit: &mut Listener,
) -> Result<bool> {
    let report = |record: &Number, bound: &Number| search.monitor.record(&(record * sign), &(bound * sign));
    let record = greatest(search, &objective.times(sign), &report)?;
    outcome.bound = record.bound.map(|bound| bound * sign);
    outcome.stopped = !record.is_proved;
    let Some(solution) = record.solution else {
        if record.is_proved {
            search.blame_divisors(objective, "the objective")?;
        }
        return Ok(record.is_proved);
    };
    let best = solution.value_of(objective);
    (outcome.best, outcome.optimal) = (Some(best.clone()), record.is_proved);
    // Only the symmetries that keep the objective map best solutions to best solutions.
    let as_good = search.puzzle().clone().with_rule(objective.clone(), Relation::Equal, best);
    let mut search = search.within(Analysis::new(as_good));
    search.options.objective = None;
    search.validate()?;
    if record.is_proved && search.options.limit != Some(1) {
        return list_any(&search, outcome, visit);
    }
    match smallest(&search.clone().monitor(&Patient(search.monitor)), solution.clone()) {
        // The best so far is worth more than its class's smallest member.
        Err(error) if error.kind() == ErrorKind::Stopped => {
            outcome.stopped = true;
            visit.take(solution)
        }
        smallest => visit.take(smallest?),
    };
    Ok(false)
}

impl Search<'_> {
    /// The smallest member of each class, lazily and on the caller's thread, in an order that is always the same.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::builtin("square:5")?;
    /// for solution in puzzle.search().solutions()?.take(3) {
    ///     assert_eq!(solution.sum, Some(65.into()));
    /// }
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn solutions(&self) -> Result<Solutions> {
        self.validate()?;
        let analysis = match open::scope(self, 1)? {
            Scope::Finite(analysis) => analysis,
            Scope::Infinite(_) => return Err(needs_bound("there are infinitely many solutions")),
            Scope::Undecided(_) => return Err(Scope::undecided()),
            Scope::Empty => {
                let never = Puzzle { pool: Values::one(Number::ONE), ..self.puzzle().clone() };
                Analysis::new(never.with_rule(Linear::default(), Relation::Less, Linear::default()))
            }
        };
        Solutions::new(self, analysis.model(self.monitor)?)
    }
}
