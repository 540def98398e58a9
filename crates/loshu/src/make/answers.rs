//! Chooses the answers of a set, so that they differ and their sums vary.
//!
//! A class of solutions that is not used yet comes first, then another member of a class that is, and an answer comes
//! twice only when the figure has no other. Among equals, the sum that has been used least is taken.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::exercise::Exercise;
use crate::error::{ErrorKind, Result};
use crate::find::searches::draw;
use crate::monitor::Brief;
use crate::number::Number;
use crate::random::Random;
use crate::search::Search;
use crate::solution::Solution;
use crate::symmetry::{Chain, Complement, Symmetry};

/// A figure with no more classes than this, which are listed in about so many milliseconds, has them all to choose from.
/// Otherwise some are drawn.
const FEW: usize = 500;
const LOOKS_FOR_LISTING: usize = 40;
/// Where sums can vary, so many answers are drawn for each that is wanted.
const DRAWN_FOR_ONE: usize = 3;
/// A class that has failed so often counts as used once more, and likewise a sum.
const FAILURES_A_USE: usize = 3;
/// A class has no unused member if so many random ones are all used.
const IMAGES_TRIED: usize = 400;

/// A solution that is the smallest of its class.
type Class = Vec<Number>;

/// What puzzles that are the same up to symmetry have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Essence {
    conditions: usize,
    smallest_givens: Vec<Option<Number>>,
    sum: Option<Number>,
    sorted_totals: Vec<Number>,
}

/// What has been made on one figure.
#[derive(Default)]
pub(crate) struct History {
    /// A number for the conditions of the set at hand. Puzzles under others are different, whatever their givens.
    pub conditions: usize,
    answers: BTreeSet<Vec<Number>>,
    puzzles: BTreeSet<Essence>,
    classes: BTreeMap<Class, usize>,
    sums: BTreeMap<Option<Number>, usize>,
}

pub(super) struct Answers<'a> {
    /// Its solutions are the answers.
    search: Search<'a>,
    group: &'a Chain,
    complement: Option<&'a Complement>,
    /// One solution of each class, if they are few.
    all: Option<Vec<Solution>>,
    history: &'a mut History,
    /// The classes whose members are all used.
    spent: BTreeSet<Class>,
    /// How often no puzzle of the grade at hand came of a class, and of a sum.
    failed_classes: BTreeMap<Class, usize>,
    failed_sums: BTreeMap<Option<Number>, usize>,
}

fn count_of<Key: Ord>(counts: &BTreeMap<Key, usize>, key: &Key) -> usize {
    counts.get(key).copied().unwrap_or(0)
}

/// One solution of each class under `group`, if they are few. `up_to` has no larger classes.
fn few(search: &Search, up_to: Symmetry, group: &Chain) -> Result<Option<Vec<Solution>>> {
    let (brief, mut all) = (Brief::new(search.monitor, LOOKS_FOR_LISTING), Vec::new());
    let listing = search.clone().monitor(&brief).threads(1).up_to(up_to).sorted(false).limit(FEW + 1);
    let outcome = listing.list(|solution| {
        all.push(Solution { values: group.smallest(&solution.values), ..solution });
        true
    });
    search.monitor.check()?;
    match outcome {
        Ok(outcome) => Ok(outcome.is_complete().then(|| all.into_iter().sorted().dedup().collect())),
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(None),
        Err(error) => Err(error),
    }
}

impl<'a> Answers<'a> {
    /// Solutions of `search` that are the same under `up_to` are so under `group` too.
    pub fn new(
        search: Search<'a>,
        up_to: Symmetry,
        group: &'a Chain,
        complement: Option<&'a Complement>,
        history: &'a mut History,
    ) -> Result<Self> {
        let all = few(&search, up_to, group)?;
        Ok(Self {
            search,
            group,
            complement,
            all,
            history,
            spent: BTreeSet::new(),
            failed_classes: BTreeMap::new(),
            failed_sums: BTreeMap::new(),
        })
    }

    /// How many classes there are, if they are few.
    pub fn classes(&self) -> Option<usize> {
        self.all.as_ref().map(Vec::len)
    }

    /// Forgets the failures, for another grade.
    pub fn begin_grade(&mut self) {
        self.failed_classes.clear();
        self.failed_sums.clear();
    }

    /// The lower, the sooner a class is taken.
    fn wear(&self, class: &Class) -> (bool, usize) {
        let failures = count_of(&self.failed_classes, class) / FAILURES_A_USE;
        (self.spent.contains(class), count_of(&self.history.classes, class) + failures)
    }

    fn drawn(&self, wanted: usize, random: &mut Random) -> Result<Vec<Solution>> {
        let puzzle = self.search.puzzle();
        let is_free = puzzle.sums().is_some_and(|sums| sums.only().is_none());
        let varies = is_free && self.search.analysis.forced_sum(self.search.monitor)?.is_none();
        let mut drawn = Vec::new();
        for _ in 0..wanted * if varies { DRAWN_FOR_ONE } else { 1 } {
            let Some(solution) = draw(&self.search, random.bits())? else { break };
            drawn.push(Solution { values: self.group.smallest(&solution.values), ..solution });
        }
        Ok(drawn.into_iter().sorted().dedup().collect())
    }

    /// Up to `wanted` answers of different classes, the best first. There is none only if the figure has no solution.
    pub fn next(&mut self, wanted: usize, random: &mut Random) -> Result<Vec<Solution>> {
        let mut classes = self.all.clone().map_or_else(|| self.drawn(wanted, random), Ok)?;
        random.shuffle(&mut classes);
        let (mut chosen, mut sums) = (Vec::new(), self.history.sums.clone());
        while chosen.is_empty() && !classes.is_empty() {
            let least = classes.iter().map(|class| self.wear(&class.values)).min();
            let mut best = classes.iter().filter(|class| Some(self.wear(&class.values)) == least).collect_vec();
            while chosen.len() < wanted {
                let uses = |class: &&Solution| {
                    count_of(&sums, &class.sum) + count_of(&self.failed_sums, &class.sum) / FAILURES_A_USE
                };
                let Some(class) = best.iter().position_min_by_key(|class| uses(class)).map(|at| best.remove(at)) else {
                    break;
                };
                let mut images = (0..IMAGES_TRIED).map(|_| self.group.any_image(&class.values, random));
                let is_spent = self.spent.contains(&class.values);
                match images.find(|image| is_spent || !self.history.answers.contains(image)) {
                    Some(values) => {
                        *sums.entry(class.sum.clone()).or_default() += 1;
                        chosen.push(Solution { values, sum: class.sum.clone() });
                    }
                    None => _ = self.spent.insert(class.values.clone()),
                }
            }
        }
        Ok(chosen)
    }

    fn essence(&self, Exercise { given, solution, totals, .. }: &Exercise) -> Essence {
        let sorted_totals = totals.iter().cloned().sorted().collect();
        let conditions = self.history.conditions;
        let own = Essence {
            conditions,
            smallest_givens: self.group.smallest(given),
            sum: solution.sum.clone(),
            sorted_totals,
        };
        let Some(complement) = self.complement else { return own };
        let given = given.iter().map(|value| value.as_ref().map(|value| &complement.values - value)).collect_vec();
        let sum = solution.sum.as_ref().map(|sum| complement.of_sum(sum));
        own.min(Essence { conditions, smallest_givens: self.group.smallest(&given), sum, sorted_totals: Vec::new() })
    }

    /// Whether an exercise that was made from `answer` is a new puzzle, with an answer that is no more worn than that.
    pub fn is_new(&self, answer: &Solution, exercise: &Exercise) -> bool {
        let own = &exercise.solution.values;
        let uses = |values: &Class| {
            (self.history.answers.contains(values), count_of(&self.history.classes, &self.group.smallest(values)))
        };
        let is_as_fresh = *own == answer.values || uses(own) <= uses(&answer.values);
        is_as_fresh && !self.history.puzzles.contains(&self.essence(exercise))
    }

    pub fn note_use(&mut self, exercise: &Exercise) {
        let essence = self.essence(exercise);
        self.history.puzzles.insert(essence);
        self.history.answers.insert(exercise.solution.values.clone());
        *self.history.classes.entry(self.group.smallest(&exercise.solution.values)).or_default() += 1;
        *self.history.sums.entry(exercise.solution.sum.clone()).or_default() += 1;
    }

    pub fn note_failure(&mut self, answer: &Solution) {
        *self.failed_classes.entry(self.group.smallest(&answer.values)).or_default() += 1;
        *self.failed_sums.entry(answer.sum.clone()).or_default() += 1;
    }
}
