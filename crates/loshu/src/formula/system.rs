//! A puzzle as equations in whole numbers that are not negative, and pairs of values that must differ.
//!
//! The coordinates are the sum, the level, each cell's place in the pool, and one more for each inequality and each
//! set. Every constant is a multiple of the level. Where there is none, the cone needs no level, and is much simpler.

use itertools::Itertools;

use super::cone::{Cone, Form, LARGEST_ENTRY, LEVEL, MOST_COORDINATES, SUM, Support, too_wide};
use super::effort::{Effort, too_large};
use super::flats::{Arrangement, Pair};
use super::fractions::{Fractions, MOST_TERMS, too_long};
use super::partitions::Partitions;
use super::series::Series;
use crate::algebra::echelon::Echelon;
use crate::algebra::{Budget, if_quick};
use crate::analysis::Analysis;
use crate::error::{Error, Result, quoted};
use crate::monitor::{Monitor, Quiet};
use crate::number::Number;
use crate::puzzle::{
    CellDomains, Condition, Expression, Linear, LinearIn, Origin, Puzzle, Relation, Run, Values, conditions,
};
use crate::symmetry::{Permutation, Symmetry};

/// The coordinate of the first cell.
const CELLS: usize = 2;
/// A set that is no single range is listed up to this length, to see whether it is evenly spaced.
const LONGEST_LISTED: usize = 10_000;
/// The work for solving the equations: a second or so.
const SOLVING_BUDGET: usize = 50_000_000;

/// Weighted coordinates and a constant.
type Affine = LinearIn<usize>;

pub(crate) struct System {
    cells: usize,
    coordinates: usize,
    equations: Vec<Form>,
    strict: Support,
    /// The cells, and then whatever else must differ from something.
    values: Vec<Form>,
    pairs: Vec<Pair>,
    /// By how much the sum is more than its coordinate.
    shift: usize,
}

/// The set as one evenly spaced range, if it is one.
pub(crate) fn progression(set: &Values) -> Option<Run> {
    if let ([], [run], []) = (&set.singles[..], &set.runs[..], &set.endless[..]) {
        return Some(run.clone());
    }
    let endless = set.runs.iter().find(|run| run.last.is_none()).filter(|_| set.endless.is_empty());
    let values = match endless {
        Some(run) => set.between(set.lowest()?, &run.first).ok()?.list(LONGEST_LISTED)?,
        None => set.list(LONGEST_LISTED)?,
    };
    let step = set.step().or_one();
    let is_even = values.iter().dedup().tuple_windows().all(|(a, b)| b - a == step);
    let run = Run { first: values.first()?.clone(), step, last: set.highest().cloned() };
    (is_even && endless.is_none_or(|endless| endless.step == run.step)).then_some(run)
}

fn has_none(why: &str) -> Error {
    Error::new(format!("loshu can find no formula here: {why}"))
}

fn too_many_coordinates() -> Error {
    too_large(&format!("it has more than the limit of {} cells and inequalities", MOST_COORDINATES - CELLS))
}

impl System {
    /// Fails with the reason unless the lines and the pool are of a kind that has a formula. It takes no time.
    pub fn admits(puzzle: &Puzzle) -> Result<Run> {
        let CellDomains { pool, repeats, given: _ } = CellDomains::of(puzzle);
        if !puzzle.adds() || puzzle.powers.len() > 1 {
            return Err(has_none("a formula needs linear lines, which add up their cells"));
        }
        if puzzle.sums().is_none() {
            return Err(has_none("it has no common sum, which a formula would count by"));
        }
        let run = progression(pool).filter(|run| run.last.is_none() && (repeats || puzzle.values_differ()));
        let Some(run) = run else {
            let error = has_none("a formula needs a pool that begins somewhere and goes on evenly without end");
            return Err(error.with_advice("use <values=1..> or <values=0..>"));
        };
        if puzzle.cells.len() + CELLS > MOST_COORDINATES { Err(too_many_coordinates()) } else { Ok(run) }
    }

    pub fn of(puzzle: &Puzzle, monitor: &dyn Monitor) -> Result<Self> {
        let mut writer = Writer::new(puzzle, Self::admits(puzzle)?);
        if let Some(sums) = puzzle.sums().filter(|sums| !sums.any) {
            let error = format!("a formula is for every sum, but the sum here is {}", puzzle.spell_values(sums));
            return Err(Error::new(error).with_advice("use <sum=any>"));
        }
        let CellDomains { pool: _, repeats, given } = CellDomains::of(puzzle);
        if !repeats {
            writer.pairs.extend((0..puzzle.cells.len()).tuple_combinations::<Pair>());
        }
        for (cell, given) in puzzle.cell_ids().zip(given) {
            if let Some(set) = given {
                let place = || format!("the given of {}", quoted(puzzle.name(cell)));
                writer.write(&Condition::In(cell.into(), set.clone()), &place)?;
            }
        }
        for (origin, condition) in conditions(puzzle) {
            let place = || match origin {
                Origin::Rule(index) => format!("the rule {}", quoted(&puzzle.spell_rule(&puzzle.rules[index]))),
                _ => quoted(&puzzle.spell_condition(&condition)),
            };
            writer.write(&condition, &place)?;
        }
        writer.finish(monitor)
    }

    /// The series of the solutions of `analysis`, whose system this is, and by how much the sums exceed its exponents.
    pub fn shifted_series(&self, analysis: &Analysis, effort: &Effort) -> Result<(Series, usize)> {
        let (fractions, shift) = self.fractions(analysis, effort)?;
        Ok((fractions.series(effort)?, shift))
    }

    /// The same, not yet added up.
    pub(super) fn fractions(&self, analysis: &Analysis, effort: &Effort) -> Result<(Fractions, usize)> {
        let cone = Cone::orthant(self.coordinates).cut_by_all(&self.equations, effort)?;
        let (values, pairs) = (&self.values[..], &self.pairs[..]);
        let arrangement = Arrangement { cone: &cone, strict: self.strict, values, pairs };
        if arrangement.is_empty() {
            return Ok((Fractions::default(), 0));
        }
        if let Some(ray) = cone.rays.iter().find(|ray| ray.point[SUM] == 0 && ray.point[LEVEL] == 0) {
            let cell = ray.point[CELLS..].iter().position(|&own| own > 0).expect("the cells fix the other coordinates");
            let error = has_none(&format!("the sum puts no bound on {}", quoted(&analysis.puzzle.cells[cell])));
            return Err(error.with_help("bound it by a rule, or by a line with no negative weight"));
        }
        if cone.rays.iter().any(|ray| ray.point[SUM] / ray.point[LEVEL].max(1) > MOST_TERMS as i64) {
            return Err(too_long());
        }
        if pairs.is_empty() {
            return Ok((arrangement.points(effort)?, self.shift));
        }
        let generators = &analysis.group(Symmetry::Structure, &Quiet(effort.monitor))?.generators;
        Ok((arrangement.points_apart(&self.partitions(&cone, generators), effort)?, self.shift))
    }

    /// A symmetry of the solutions may rest on their values being different, so each is tested on the cone itself.
    fn partitions(&self, cone: &Cone, generators: &[Permutation]) -> Partitions {
        let points = cone.rays.iter().map(|ray| &ray.point).sorted().collect_vec();
        let is_symmetry = |image: &Permutation| {
            let moved = |form: &Form| {
                let from =
                    |at: usize| at.checked_sub(CELLS).and_then(|cell| image.get(cell)).map_or(at, |to| CELLS + to);
                (0..form.len()).map(|at| form[from(at)]).collect_vec()
            };
            let to = |value: usize| image.get(value).copied().unwrap_or(value);
            points.iter().all(|point| points.binary_search(&&moved(point)).is_ok())
                && self.values[image.len()..].iter().all(|form| moved(form) == *form)
                && self
                    .pairs
                    .iter()
                    .all(|&(a, b)| self.pairs.binary_search(&(to(a).min(to(b)), to(a).max(to(b)))).is_ok())
        };
        Partitions::new(self.values.len(), self.cells, generators, is_symmetry)
    }
}

/// Collects a system.
struct Writer {
    cells: usize,
    /// The value of a cell whose coordinate is zero, and the step to the next.
    origin: Number,
    step: Number,
    shift: usize,
    coordinates: usize,
    equations: Vec<Affine>,
    strict: Support,
    values: Vec<Affine>,
    pairs: Vec<Pair>,
}

fn coordinate(at: usize) -> Affine {
    Affine { terms: vec![(at, Number::ONE)], ..Affine::default() }
}

impl Writer {
    fn new(puzzle: &Puzzle, Run { first, step, .. }: Run) -> Self {
        let (cells, is_strict) = (puzzle.cells.len(), first == step);
        // A pool such as `1..` needs no constant: it is the coordinates above zero.
        let origin = if is_strict { Number::ZERO } else { first };
        // Nor does any other pool if the lines are equally long, once the least sum is taken off.
        let line = puzzle.common_lines().find(|line| line.terms.iter().all(|(_, weight)| weight.is_positive()));
        let least = line.and_then(|line| usize::try_from((line.weight() * &origin).to_i64()?).ok());
        Self {
            cells,
            origin,
            step,
            shift: least.unwrap_or(0),
            coordinates: CELLS + cells,
            equations: Vec::new(),
            strict: (CELLS..CELLS + cells).map(|at| Support::from(is_strict) << at).sum(),
            values: (CELLS..CELLS + cells).map(coordinate).collect(),
            pairs: Vec::new(),
        }
    }

    fn affine(&self, linear: &Linear) -> Affine {
        let cells = linear.terms.iter().map(|(cell, weight)| (CELLS + cell.index(), weight * &self.step));
        let constant = &linear.constant + linear.weight() * &self.origin + &linear.sum * Number::whole(self.shift);
        Affine { terms: cells.chain([(SUM, linear.sum.clone())]).collect(), sum: Number::ZERO, constant }.tidied()
    }

    /// `place` names the condition, for the reason why it cannot be written.
    fn write(&mut self, condition: &Condition, place: &dyn Fn() -> String) -> Result<()> {
        let not_linear = || has_none(&format!("a formula needs linear conditions, and {} is not one", place()));
        let not_even = || has_none(&format!("the set in {} is not evenly spaced", place()));
        let linear =
            |expression: &Expression| expression.as_linear().map(|own| self.affine(own)).ok_or_else(not_linear);
        let sides: Vec<Affine> = condition.expressions().into_iter().map(linear).try_collect()?;
        match condition {
            Condition::Compare(_, relation, _) => match relation.ascending(&sides[0], &sides[1]) {
                (left, Relation::Equal, right) => self.equations.push(left.minus(right)),
                (left, Relation::Unequal, right) => self.keep_apart(left, right)?,
                (lesser, below, greater) => self.keep_above_zero(&greater.minus(lesser), below == Relation::Less)?,
            },
            Condition::In(_, set) if set.any => {}
            Condition::In(_, set) if set.is_empty() => self.equations.push(Affine::constant(Number::ONE)),
            Condition::In(_, set) => {
                let stated = progression(set).map(|run| (sides[0].clone(), run));
                let (affine, run) = stated.or_else(|| as_remainder(&sides[0], set)).ok_or_else(not_even)?;
                self.keep_within(&affine, run)?;
            }
            Condition::NotIn(_, set) => {
                let too_many = || has_none(&format!("{} rules out over {MOST_COORDINATES} values", place()));
                for value in set.list(MOST_COORDINATES).ok_or_else(too_many)? {
                    self.keep_apart(&sides[0], &Affine::constant(value))?;
                }
            }
            Condition::Equal(_) => self.equations.extend(sides.iter().tuple_windows().map(|(a, b)| a.minus(b))),
            Condition::Different(_) => {
                sides.iter().tuple_combinations().try_for_each(|(a, b)| self.keep_apart(a, b))?
            }
            Condition::Consecutive(_) => return Err(not_linear()),
        }
        Ok(())
    }

    fn fresh_coordinate(&mut self) -> Result<Affine> {
        if self.coordinates == MOST_COORDINATES {
            return Err(too_many_coordinates());
        }
        self.coordinates += 1;
        Ok(coordinate(self.coordinates - 1))
    }

    fn keep_above_zero(&mut self, affine: &Affine, is_strict: bool) -> Result<()> {
        let slack = self.fresh_coordinate()?;
        self.strict |= Support::from(is_strict) << (self.coordinates - 1);
        self.equations.push(in_whole_numbers(affine).minus(&slack));
        Ok(())
    }

    fn keep_within(&mut self, affine: &Affine, Run { first, step, last }: Run) -> Result<()> {
        let above = affine.minus(&Affine::constant(first.clone()));
        if last.as_ref() == Some(&first) {
            self.equations.push(above);
            return Ok(());
        }
        let steps = self.fresh_coordinate()?;
        self.equations.push(above.minus(&steps.times(&step)));
        last.map_or(Ok(()), |last| self.keep_above_zero(&Affine::constant(last).minus(affine), false))
    }

    /// Two cells are a pair as they are. Anything else is paired as its difference with zero.
    fn keep_apart(&mut self, left: &Affine, right: &Affine) -> Result<()> {
        let difference = in_whole_numbers(&left.minus(right));
        let pair = match &difference.terms[..] {
            [(a, x), (b, y)] if *a != SUM && (x + y).is_zero() && difference.constant.is_zero() => {
                (a - CELLS, b - CELLS)
            }
            _ => (self.value(difference.clone()), self.value(Affine::default())),
        };
        self.pairs.push((pair.0.min(pair.1), pair.0.max(pair.1)));
        if self.values.len() > MOST_COORDINATES { Err(too_many_coordinates()) } else { Ok(()) }
    }

    /// The place among the values of one that is no cell.
    fn value(&mut self, affine: Affine) -> usize {
        let known = self.values[self.cells..].iter().position(|own| *own == affine);
        known.map(|at| self.cells + at).unwrap_or_else(|| {
            self.values.push(affine);
            self.values.len() - 1
        })
    }

    fn finish(mut self, monitor: &dyn Monitor) -> Result<System> {
        if self.equations.iter().chain(&self.values).any(|affine| !affine.constant.is_zero()) {
            self.strict |= 1 << LEVEL;
        } else {
            self.equations.push(coordinate(LEVEL));
        }
        Ok(System {
            cells: self.cells,
            coordinates: self.coordinates,
            equations: self.solved(monitor)?.iter().map(|affine| self.form(affine)).try_collect()?,
            strict: self.strict,
            values: self.values.iter().map(|affine| self.form(affine)).try_collect()?,
            pairs: self.pairs.iter().copied().sorted().dedup().collect(),
            shift: self.shift,
        })
    }

    /// The equations, each solved for a coordinate that no other has. A cone is cut by those with far fewer rays on the way.
    fn solved(&self, monitor: &dyn Monitor) -> Result<Vec<Affine>> {
        // The last coordinates are the first to be solved for.
        let mirrored = |at: usize| self.coordinates - 1 - at;
        let solve = || {
            let mut echelon = Echelon::new(self.coordinates, Budget::new(SOLVING_BUDGET, monitor));
            for equation in &self.equations {
                let entries = equation.terms.iter().cloned().chain([(LEVEL, equation.constant.clone())]);
                let row =
                    Affine { terms: entries.map(|(at, weight)| (mirrored(at), weight)).collect(), ..Affine::default() };
                echelon.insert(row.tidied().terms)?;
            }
            echelon.solved()
        };
        let rows = if_quick(solve())?.ok_or_else(too_wide)?.into_values();
        let terms = rows.map(|row| row.into_iter().map(|(column, weight)| (mirrored(column), weight)).collect());
        Ok(terms.map(|terms| in_whole_numbers(&Affine { terms, ..Affine::default() })).collect())
    }

    /// The numbers must be whole.
    fn form(&self, affine: &Affine) -> Result<Form> {
        let mut form = vec![0; self.coordinates];
        for (at, weight) in affine.terms.iter().chain([&(LEVEL, affine.constant.clone())]) {
            form[*at] +=
                weight.to_i64().filter(|own| own.unsigned_abs() <= LARGEST_ENTRY as u64).ok_or_else(too_wide)?;
        }
        Ok(form)
    }
}

/// The positive multiple whose numbers are whole and have no common factor.
fn in_whole_numbers(affine: &Affine) -> Affine {
    affine.times(&(Number::ONE / affine.step().gcd(&affine.constant).or_one()))
}

/// A test against a set such as `even`, which has no least value, as one of something that only grows with the coordinates.
fn as_remainder(affine: &Affine, set: &Values) -> Option<(Affine, Run)> {
    let ([], [], [named]) = (&set.singles[..], &set.runs[..], &set.endless[..]) else { return None };
    let step = named.sequence.step()?;
    if let Some(first) = named.first.clone() {
        return Some((affine.clone(), Run { first, step, last: None }));
    }
    let reduced = affine.terms.iter().map(|(at, weight)| (*at, weight - (weight / &step).floor() * &step));
    let first = named.sequence.at_least(&affine.constant).ok()?;
    Some((Affine { terms: reduced.collect(), ..affine.clone() }, Run { first, step, last: None }))
}
