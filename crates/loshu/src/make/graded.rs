//! Makes a set of puzzles with exactly one solution each and an honest grade, or says what the figure can give instead.
//!
//! Answers are chosen a round at a time, and each has a seed of its own, so a set does not depend on the threads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use itertools::Itertools;

use super::answers::{Answers, History};
use super::exercise::Exercise;
use super::order::Order;
use super::thinning::{Thinner, Wanted};
use crate::analysis::Analysis;
use crate::deduce::deduction::Difficulty;
use crate::error::{Error, ErrorKind, Result};
use crate::monitor::Stage;
use crate::puzzle::Line;
use crate::random::Random;
use crate::search::Search;
use crate::solution::Solution;
use crate::symmetry::{Permutation, Symmetry};
use crate::threads;

/// After this many attempts in a row without a new puzzle, there are taken to be no more. An attempt on a template
/// whose givens are counted stands for several, since it takes far longer.
const PATIENCE: usize = 400;
/// After this many without a plain one, any puzzle of the grade will do.
const PATIENCE_FOR_PLAIN: usize = PATIENCE / 3;
/// The attempts on one answer before another is taken: where the classes are few, and where there are plenty.
const ATTEMPTS_ON_RARE_ANSWER: usize = 12;
const ATTEMPTS_ON_ANSWER: usize = 2;
/// Once a puzzle is found, up to so many classes that give none are waited out, so that the others can come again.
const MOST_BARREN_CLASSES: usize = 100;
const ATTEMPTS_ON_BARREN_CLASS: usize = 3 * ATTEMPTS_ON_RARE_ANSWER;
/// The answers of one round. With a single one, a second thread would have nothing to do.
const ROUND: std::ops::RangeInclusive<usize> = 2..=16;
/// So many puzzles show how many givens a grade takes.
const SURVEYED: usize = 12;

pub(super) fn unattainable(message: String, help: String) -> Error {
    Error::new(message).with_advice(help).of_kind(ErrorKind::Unattainable)
}

pub(super) fn no_solution() -> Error {
    unattainable(
        "the figure has no solution to make puzzles from".to_owned(),
        "check <sum>, <values> and the givens; <?explain> says why".to_owned(),
    )
}

/// The turns and mirror images that may keep the places of the givens. Those that pair the cells off leave most freedom.
fn motions(analysis: &Analysis, order: &Order, search: &Search) -> Result<Vec<Permutation>> {
    let identity: Permutation = (0..analysis.puzzle.cells.len()).collect();
    if !order.symmetric {
        return Ok(vec![identity]);
    }
    let group =
        analysis.puzzle.layout.as_ref().map(|_| analysis.group(Symmetry::Reflections, search.monitor)).transpose()?;
    let all = group.map(|group| group.elements().split_off(1)).unwrap_or_default();
    let pairs_off = |image: &&Permutation| image.iter().enumerate().all(|(cell, &other)| image[other] == cell);
    match all.iter().filter(pairs_off).cloned().collect_vec() {
        _ if all.is_empty() => Err(unattainable(
            "no turn or mirror image keeps this figure, so its givens cannot be symmetric".to_owned(),
            "leave out <symmetric>".to_owned(),
        )),
        pairing if pairing.is_empty() => Ok(all),
        pairing => Ok(pairing),
    }
}

/// What came of the attempts on one answer.
#[derive(Default)]
struct Harvest {
    exercise: Option<Exercise>,
    other_grades: BTreeSet<Difficulty>,
}

struct Maker<'a> {
    search: &'a Search<'a>,
    order: &'a Order,
    thinner: Thinner<'a>,
    answers: Answers<'a>,
    random: Random,
    exercises: Vec<Exercise>,
    /// The grades that came instead of the one at hand.
    other_grades: BTreeSet<Difficulty>,
}

/// The exercises, the easiest first. The pool must be finite.
pub(super) fn graded(search: &Search, order: &Order, history: &mut History) -> Result<Vec<Exercise>> {
    let puzzle = search.puzzle();
    // The symmetries of a template are those of its lines, whatever their totals.
    let (shape, free, up_to) = if puzzle.is_template() {
        let alike = puzzle.with_totals(&vec![Line::UNCHOSEN; puzzle.lines.len()]);
        (Analysis::new(alike), search.about(puzzle.without_clues(), search.monitor), Symmetry::None)
    } else {
        (search.analysis.clone(), search.about_analysed(search.analysis.clone(), search.monitor), Symmetry::Structure)
    };
    free.analysis.model(search.monitor)?;
    let group = shape.group(Symmetry::Structure, search.monitor)?;
    let complement = if search.options.complement { Some(shape.complement()?) } else { None };
    let thinner = Thinner::new(&search.analysis, motions(&shape, order, search)?, search.monitor)?;
    let answers = Answers::new(free.engine(None), up_to, group, complement, history)?;
    search.monitor.stage(Stage::Generating);
    let mut maker = Maker {
        search,
        order,
        thinner,
        answers,
        random: Random::new(order.seed),
        exercises: Vec::new(),
        other_grades: BTreeSet::new(),
    };
    // Fewer answers make a hard puzzle than an easy one, so the hard ones choose first. What a grade falls short of its
    // share goes to the next, and at last to any that had enough.
    let (mut owed, mut plentiful) = (0, Vec::new());
    for (grade, share) in order.shares().into_iter().rev() {
        let found = maker.add(grade, share + owed)?;
        if found == 0 {
            return Err(maker.lack_of(grade)?);
        }
        owed = share + owed - found;
        plentiful.extend((owed == 0).then_some(grade));
    }
    for grade in plentiful {
        owed -= maker.add(grade, owed)?;
    }
    if owed > 0 {
        return Err(maker.shortfall());
    }
    maker.exercises.sort_by_key(|exercise| exercise.difficulty);
    Ok(maker.exercises)
}

impl Maker<'_> {
    fn harvest(&self, answer: &Solution, wanted: Wanted, attempts: usize, mut random: Random) -> Result<Harvest> {
        let mut harvest = Harvest::default();
        for _ in 0..attempts {
            match self.thinner.attempt(answer, wanted, &mut random)? {
                Some(exercise) if exercise.difficulty != wanted.grade => {
                    _ = harvest.other_grades.insert(exercise.difficulty)
                }
                Some(exercise) if self.answers.is_new(answer, &exercise) => {
                    return Ok(Harvest { exercise: Some(exercise), ..harvest });
                }
                _ => {}
            }
        }
        Ok(harvest)
    }

    /// Adds up to so many exercises of one grade, and says how many.
    fn add(&mut self, grade: Difficulty, number: usize) -> Result<usize> {
        let (puzzle, classes) = (self.search.puzzle(), self.answers.classes());
        let attempts = if classes.is_some() { ATTEMPTS_ON_RARE_ANSWER } else { ATTEMPTS_ON_ANSWER };
        let cost =
            attempts * if puzzle.is_template() && self.order.givens.is_some() { puzzle.lines.len().isqrt() } else { 1 };
        let for_barren = ATTEMPTS_ON_BARREN_CLASS * classes.unwrap_or(0).min(MOST_BARREN_CLASSES);
        let (mut found, mut idle) = (0, 0);
        let is_plain = self.thinner.has_wide_pool() && grade > Difficulty::Easy;
        let mut wanted = Wanted { grade, givens: self.order.givens, is_plain };
        self.other_grades.clear();
        self.answers.begin_grade();
        while found < number && idle < PATIENCE + if found > 0 { for_barren } else { 0 } {
            wanted.is_plain &= idle < PATIENCE_FOR_PLAIN;
            let answers = self.answers.next((number - found).clamp(*ROUND.start(), *ROUND.end()), &mut self.random)?;
            if answers.is_empty() {
                return Err(no_solution());
            }
            let (seeds, harvests) =
                (answers.iter().map(|_| self.random.bits()).collect_vec(), Mutex::new(BTreeMap::new()));
            threads::share(self.search.thread_count(), answers.len() as u64, |at| {
                let harvest = self.harvest(&answers[at as usize], wanted, attempts, Random::new(seeds[at as usize]));
                threads::lock(&harvests).insert(at, harvest).is_none()
            });
            for (answer, harvest) in answers.iter().zip(std::mem::take(&mut *threads::lock(&harvests)).into_values()) {
                let Harvest { exercise, other_grades } = harvest?;
                self.other_grades.extend(other_grades);
                match exercise.filter(|exercise| self.answers.is_new(answer, exercise)) {
                    _ if found == number => break,
                    Some(exercise) => {
                        self.answers.note_use(&exercise);
                        self.exercises.push(exercise);
                        (found, idle) = (found + 1, 0);
                    }
                    None => {
                        self.answers.note_failure(answer);
                        idle += cost;
                    }
                }
            }
            let all: usize = self.order.shares().iter().map(|share| share.1).sum();
            self.search.monitor.progress(self.exercises.len() as f64 / all as f64);
        }
        Ok(found)
    }

    /// What is asked of the givens, as words to follow "puzzle".
    fn with_givens(&self) -> String {
        let kind = if self.order.symmetric { "symmetric " } else { "" };
        match self.order.givens {
            Some(count) => format!(" with {count} {kind}given{}", if count == 1 { "" } else { "s" }),
            None if self.order.symmetric => format!(" with {kind}givens"),
            None => String::new(),
        }
    }

    fn shortfall(&self) -> Error {
        let (found, with) = (self.exercises.len(), self.with_givens());
        let grades = [self.order.easiest, self.order.hardest].iter().dedup().join(" to ");
        let message = match found {
            1 => format!("only one {grades} puzzle{with} was found on this figure"),
            _ => format!("only {found} different {grades} puzzles{with} were found on this figure"),
        };
        let has_totals = self.search.puzzle().lines.iter().any(|line| line.total.is_some() && !line.is_clue);
        let or_else = if has_totals { ", or write `?` for a total to have it chosen for each puzzle" } else { "" };
        unattainable(message, format!("try <number={found}>{or_else}"))
    }

    /// The error for a grade of which there is no puzzle, with what the figure can give.
    fn lack_of(&mut self, grade: Difficulty) -> Result<Error> {
        let Order { easiest, givens, symmetric, .. } = *self.order;
        let with = self.with_givens();
        let mut advice = Vec::new();
        if let Some(asked) = givens {
            let mut counts = BTreeSet::new();
            for answer in self.answers.next(SURVEYED, &mut self.random)?.iter().cycle().take(SURVEYED) {
                let exercise =
                    self.thinner.attempt(answer, Wanted { grade, givens: None, is_plain: false }, &mut self.random)?;
                counts.extend(
                    exercise.filter(|own| own.difficulty == grade).map(|own| own.given.iter().flatten().count()),
                );
            }
            let nearest = counts.into_iter().filter(|&count| count != asked).min_by_key(|count| count.abs_diff(asked));
            advice.extend(nearest.map(|count| format!("<givens={count}>")));
        }
        advice.extend(self.other_grades.last().map(|&hardest| match hardest > easiest && easiest < grade {
            true => format!("<difficulty={easiest}..{hardest}>"),
            false => format!("<difficulty={hardest}>"),
        }));
        let advice = match advice.is_empty() {
            true if givens.is_some() || symmetric => {
                format!("leave out <{}>", if symmetric { "symmetric" } else { "givens" })
            }
            true => "try <difficulty=open>".to_owned(),
            false => format!("try {}", advice.join(" or ")),
        };
        Ok(unattainable(format!("no {grade} puzzle{with} was found on this figure"), advice))
    }
}
