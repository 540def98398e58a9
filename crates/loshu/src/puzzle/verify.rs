//! Tests values against the puzzle's conditions, with none of the engines' preparation.

use itertools::Itertools;

use super::groups::Groups;
use super::{CellDomains, CellId, Condition, Expression, Filling, Linear, Origin, Puzzle, Rule, conditions};
use crate::number::Number;

/// Something wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The names of the cells concerned.
    pub cells: Vec<String>,
    /// What is wrong, as a sentence.
    pub text: String,
}

impl Problem {
    pub(crate) fn new(puzzle: &Puzzle, cells: impl IntoIterator<Item = CellId>, text: String) -> Self {
        Self { cells: cells.into_iter().unique().map(|cell| puzzle.name(cell).to_owned()).collect(), text }
    }
}

/// An answer that may have blanks.
pub(crate) type Entries = [Option<Number>];

/// The total of a line, if all its cells are filled.
pub(crate) fn total(puzzle: &Puzzle, line: &Linear, entries: &Entries) -> Option<Number> {
    puzzle.total_of(line).value(&Filling { entries, sum: None })
}

/// The common sum that the entries aim at: the stated one, or else the total that most full lines have.
pub(crate) fn sum_of(puzzle: &Puzzle, entries: &Entries) -> Option<Number> {
    let sums = puzzle.sums()?;
    let totals = || puzzle.common_lines().filter_map(|line| total(puzzle, line, entries)).sorted().dedup_with_count();
    let commonest = || totals().max_by_key(|(lines, total)| (sums.contains(total), *lines)).map(|(_, total)| total);
    let by_rule = || puzzle.sum_by_rules().find_map(|sum| sum.value(&Filling { entries, sum: None }));
    sums.only().cloned().or_else(commonest).or_else(by_rule)
}

/// What is wrong with a figure whose cells are all given. It says more than any argument that there is no solution.
pub(crate) fn fault_of_full_figure(puzzle: &Puzzle) -> Option<String> {
    let givens: Vec<_> = puzzle.cell_ids().map(|cell| puzzle.given_value(cell).cloned()).collect();
    if givens.contains(&None) {
        return None;
    }
    problems(puzzle, &givens).first().map(|problem| format!("Every cell is given, and {}.", problem.text))
}

pub(crate) fn accepts(puzzle: &Puzzle, values: &[Number]) -> bool {
    problems(puzzle, &values.iter().cloned().map(Some).collect_vec()).is_empty()
}

/// What is wrong with the entries as they stand. It does not look at whether the blanks can be filled.
pub(crate) fn problems(puzzle: &Puzzle, entries: &Entries) -> Vec<Problem> {
    let sum = sum_of(puzzle, entries);
    let (groups, filling) = (Groups::of(puzzle), Filling { entries, sum: sum.as_ref() });
    let mut found = Findings { puzzle, groups, filling, problems: Vec::new() };
    found.values();
    let broken = conditions(puzzle).into_iter().filter(|(_, condition)| condition.is_broken(&found.filling));
    let in_order = |(origin, _): &(Origin, Condition)| match *origin {
        Origin::Group(_) => 0,
        Origin::Line(index) => 1 + index,
        _ => usize::MAX,
    };
    for (origin, condition) in broken.sorted_by_key(in_order) {
        found.describe(origin, &condition);
    }
    // One case of a rule may come to several conditions.
    found.problems.dedup_by(|later, first| {
        let is_same = later.text == first.text;
        if is_same {
            first.cells = first.cells.iter().chain(&later.cells).unique().cloned().collect();
        }
        is_same
    });
    found.problems
}

struct Findings<'a> {
    puzzle: &'a Puzzle,
    groups: Groups<'a>,
    filling: Filling<'a>,
    problems: Vec<Problem>,
}

impl<'a> Findings<'a> {
    fn add(&mut self, cells: impl IntoIterator<Item = CellId>, text: String) {
        self.problems.push(Problem::new(self.puzzle, cells, text));
    }

    fn listed(&self, cells: &[CellId]) -> String {
        cells.iter().map(|&cell| self.puzzle.name(cell)).join(", ")
    }

    /// Each value among `cells` with the cells that hold it.
    fn holders(&self, cells: impl Iterator<Item = CellId>) -> Vec<(&'a Number, Vec<CellId>)> {
        let entries = self.filling.entries;
        let filled = cells.filter_map(|cell| Some((entries[cell.index()].as_ref()?, cell))).sorted().collect_vec();
        filled.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|entry| entry.1).collect())).collect()
    }

    fn values(&mut self) {
        let puzzle = self.puzzle;
        let CellDomains { pool, repeats, given } = CellDomains::of(puzzle);
        for (value, cells) in self.holders(puzzle.cell_ids()) {
            let (copies, shown) = (pool.copies(value), || puzzle.spell(value));
            if copies == 0 {
                self.add(cells.clone(), format!("{}, in {}, is not in the pool", shown(), self.listed(&cells)));
            } else if !repeats && cells.len() > copies {
                let often = if copies == 1 { "once".to_owned() } else { format!("{copies} times") };
                let text = format!("{} stands in {}, but may be used only {often}", shown(), self.listed(&cells));
                self.add(cells.clone(), text);
            }
            for &cell in &cells {
                if let Some(given) = given[cell.index()].as_ref().filter(|given| !given.contains(value)) {
                    let given = puzzle.spell_values(given);
                    self.add([cell], format!("{} is {}, but is given as {given}", puzzle.name(cell), shown()));
                }
            }
        }
    }

    fn shown(&self, expression: &Expression) -> Option<String> {
        expression.value(&self.filling).map(|value| self.puzzle.spell(&value))
    }

    /// The common lines that are full, by ascending total.
    fn full_lines(&self) -> Vec<(Number, &'a Linear)> {
        let total = |line| Some((total(self.puzzle, line, self.filling.entries)?, line));
        self.puzzle.common_lines().filter_map(total).sorted().collect()
    }

    /// Says how a condition is broken, in the terms in which it was written.
    fn describe(&mut self, origin: Origin, condition: &Condition) {
        let puzzle = self.puzzle;
        let sides = condition.expressions().into_iter().filter_map(|side| self.shown(side)).collect_vec();
        let line = |index: usize| puzzle.spell_total(&puzzle.lines[index].cells);
        let text = match (origin, condition) {
            (Origin::Group(index), _) => return self.repeats_in(&puzzle.distinct[index]),
            (Origin::Goal, Condition::In(_, sums)) => {
                let sum = self.filling.sum;
                let lines = self.full_lines().into_iter().filter(|(total, _)| Some(total) == sum);
                let (word, allowed) = (puzzle.total_word(), puzzle.spell_values(sums));
                let text = format!("the {word} is {}, which is not among {allowed}", sides[0]);
                return self.add(lines.flat_map(|(_, line)| line.cells()), text);
            }
            (Origin::Goal, _) => return self.totals_that_should_differ(condition),
            (Origin::Line(index), _) => format!("{} is {}", line(index), sides.join(", not ")),
            (Origin::LineTotal(index), _) => {
                let allowed = puzzle.totals.iter().map(|totals| puzzle.spell_values(totals)).join("");
                format!("{} is {}, which is not among {allowed}", line(index), sides[0])
            }
            (Origin::Power(power), _) => {
                format!("with each cell to the power {power}, the lines add up to {}", sides.iter().unique().join(", "))
            }
            (Origin::Divisor, _) => {
                format!("{} is 0, and cannot be divided by", puzzle.spell_expression(condition.expressions()[0]))
            }
            (Origin::Rule(index), _) => self.failure(&puzzle.rules[index], &sides),
        };
        self.add(condition.cells(), text);
    }

    /// `sides` are the values of those expressions of the rule that have one.
    fn failure(&self, rule: &Rule, sides: &[String]) -> String {
        let words = self.puzzle.spell_rules(std::slice::from_ref(rule)).concat();
        let case =
            rule.written.iter().filter(|own| !own.case.is_empty()).map(|own| format!(" for {}", own.case)).join("");
        let has_own_sides = rule.written.as_ref().is_none_or(|written| written.has_own_sides);
        match (&rule.condition, sides) {
            (Condition::Different(_), _) => {
                format!("{words} fails{case}: {} stands more than once", sides.iter().duplicates().join(" and "))
            }
            (Condition::In(value, set) | Condition::NotIn(value, set), [shown]) if has_own_sides => {
                let is_known = value.value(&self.filling).is_some_and(|value| set.holds(&value).is_some());
                let verdict = if is_known { "fails" } else { "is too large to test" };
                format!("{words} {verdict}{case}: the value is {shown}")
            }
            (_, [left, right]) if has_own_sides => format!("{words} fails{case}: the sides are {left} and {right}"),
            _ => format!("{words} fails{case}"),
        }
    }

    fn repeats_in(&mut self, group: &[CellId]) {
        let within = self.groups.name_of(group).map(|name| format!("in {name}, ")).unwrap_or_default();
        for (value, cells) in self.holders(group.iter().copied()).into_iter().filter(|(_, cells)| cells.len() > 1) {
            let text = format!("{within}{} must differ, but each is {}", self.listed(&cells), self.puzzle.spell(value));
            self.add(cells, text);
        }
    }

    fn totals_that_should_differ(&mut self, condition: &Condition) {
        let (puzzle, totals, before) = (self.puzzle, self.full_lines(), self.problems.len());
        for ((total, a), (_, b)) in totals.iter().tuple_windows().filter(|(a, b)| a.0 == b.0) {
            let text =
                format!("{} and {} are both {}", puzzle.spell_total(a), puzzle.spell_total(b), puzzle.spell(total));
            self.add(a.cells().chain(b.cells()), text);
        }
        if let (Some((_, a)), Some((_, b)), Condition::Consecutive(_)) = (totals.first(), totals.last(), condition)
            && self.problems.len() == before
        {
            let all = totals.iter().map(|(total, _)| puzzle.spell(total)).join(", ");
            self.add(a.cells().chain(b.cells()), format!("the totals {all} do not form a run of whole numbers"));
        }
    }
}
