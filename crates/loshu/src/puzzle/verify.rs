//! Tests values against the puzzle as it was written, with none of the engines' preparation.

use itertools::Itertools;

use super::{CellId, Goal, Linear, Puzzle};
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

/// An answer that may have blanks.
pub(crate) type Entries = [Option<Number>];

impl Puzzle {
    /// The total of a line, if all its cells are filled.
    pub(crate) fn total(&self, line: &Linear, entries: &Entries) -> Option<Number> {
        let terms = line.terms.iter().map(|(cell, weight)| Some((entries[cell.index()].as_ref()?, weight)));
        if self.product {
            terms.map(|term| term.map(|(value, exponent)| value.pow(exponent.to_i64().unwrap_or(1) as u32))).product()
        } else {
            terms.map(|term| term.map(|(value, weight)| value * weight)).sum()
        }
    }

    /// The common sum that the entries aim at: the stated one, or else the total that most full lines have.
    pub(crate) fn sum_of(&self, entries: &Entries) -> Option<Number> {
        let sums = self.sums()?;
        let totals = || self.common_lines().filter_map(|line| self.total(line, entries)).sorted().dedup_with_count();
        let by_rule =
            || self.sum_equations().find_map(|zero| Some(-evaluate(&zero, entries, Some(&Number::ZERO))? / zero.sum));
        let commonest = || totals().max_by_key(|(lines, total)| (sums.contains(total), *lines)).map(|(_, total)| total);
        sums.only().cloned().or_else(commonest).or_else(by_rule)
    }

    pub(crate) fn accepts(&self, values: &[Number]) -> bool {
        self.problems(&values.iter().cloned().map(Some).collect_vec()).is_empty()
    }

    /// What is wrong with the entries as they stand. It does not look at whether the blanks can be filled.
    pub(crate) fn problems(&self, entries: &Entries) -> Vec<Problem> {
        let mut found = Findings { puzzle: self, entries, sum: self.sum_of(entries), problems: Vec::new() };
        found.values();
        found.lines();
        found.rules();
        found.problems
    }

    pub(crate) fn problem(&self, cells: impl IntoIterator<Item = CellId>, text: String) -> Problem {
        Problem { cells: cells.into_iter().unique().map(|cell| self.name(cell).to_owned()).collect(), text }
    }
}

fn evaluate(linear: &Linear, entries: &Entries, sum: Option<&Number>) -> Option<Number> {
    let cells: Option<Number> =
        linear.terms.iter().map(|(cell, weight)| Some(entries[cell.index()].as_ref()? * weight)).sum();
    let sum = if linear.sum.is_zero() { Number::ZERO } else { sum? * &linear.sum };
    Some(cells? + sum + &linear.constant)
}

struct Findings<'a> {
    puzzle: &'a Puzzle,
    entries: &'a Entries,
    sum: Option<Number>,
    problems: Vec<Problem>,
}

impl<'a> Findings<'a> {
    fn add(&mut self, cells: impl IntoIterator<Item = CellId>, text: String) {
        self.problems.push(self.puzzle.problem(cells, text));
    }

    /// Each value among `cells` with the cells that hold it.
    fn holders(&self, cells: impl Iterator<Item = CellId>) -> Vec<(&'a Number, Vec<CellId>)> {
        let filled = cells.filter_map(|cell| Some((self.entries[cell.index()].as_ref()?, cell))).sorted().collect_vec();
        filled.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|entry| entry.1).collect())).collect()
    }

    fn values(&mut self) {
        let puzzle = self.puzzle;
        let listed = |cells: &[CellId]| cells.iter().map(|&cell| puzzle.name(cell)).join(", ");
        for (value, cells) in self.holders(puzzle.cell_ids()) {
            let (copies, shown) = (puzzle.pool.copies(value), puzzle.spell(value));
            if copies == 0 {
                self.add(cells.clone(), format!("{shown}, in {}, is not in the pool", listed(&cells)));
            } else if !puzzle.repeats && cells.len() > copies {
                let often = if copies == 1 { "once".to_owned() } else { format!("{copies} times") };
                self.add(cells.clone(), format!("{shown} stands in {}, but may be used only {often}", listed(&cells)));
            }
            for &cell in &cells {
                if let Some(given) = puzzle.given[cell.index()].as_ref().filter(|given| !given.contains(value)) {
                    self.add(
                        [cell],
                        format!("{} is {shown}, but is given as {}", puzzle.name(cell), puzzle.spell_values(given)),
                    );
                }
            }
        }
        for group in &puzzle.distinct {
            for (value, cells) in self.holders(group.iter().copied()).into_iter().filter(|(_, cells)| cells.len() > 1) {
                self.add(cells.clone(), format!("{} must differ, but each is {}", listed(&cells), puzzle.spell(value)));
            }
        }
    }

    fn lines(&mut self) {
        let puzzle = self.puzzle;
        let mut common = Vec::new();
        for line in &puzzle.lines {
            let Some(total) = puzzle.total(&line.cells, self.entries) else { continue };
            if let Some(wanted) = line.total.as_ref().or(self.sum.as_ref()).filter(|wanted| **wanted != total) {
                let text = format!(
                    "{} is {}, not {}",
                    puzzle.spell_total(&line.cells),
                    puzzle.spell(&total),
                    puzzle.spell(wanted)
                );
                self.add(line.cells.cells(), text);
            }
            common.extend(line.total.is_none().then_some((total, &line.cells)));
        }
        common.sort();
        match (&puzzle.goal, self.sum.clone()) {
            (Goal::Equal(sums), Some(sum)) if !sums.contains(&sum) => {
                let cells = common.iter().filter(|(total, _)| *total == sum).flat_map(|(_, line)| line.cells());
                let allowed = puzzle.spell_values(sums);
                self.add(
                    cells,
                    format!("the {} is {}, which is not among {allowed}", puzzle.total_word(), puzzle.spell(&sum)),
                );
            }
            (Goal::Equal(_), _) => {}
            (goal, _) => self.different_totals(&common, *goal == Goal::Consecutive),
        }
    }

    fn different_totals(&mut self, totals: &[(Number, &Linear)], consecutive: bool) {
        let puzzle = self.puzzle;
        for ((total, a), (_, b)) in totals.iter().tuple_windows().filter(|(a, b)| a.0 == b.0) {
            let text =
                format!("{} and {} are both {}", puzzle.spell_total(a), puzzle.spell_total(b), puzzle.spell(total));
            self.add(a.cells().chain(b.cells()), text);
        }
        let (Some((least, a)), Some((most, b))) = (totals.first(), totals.last()) else { return };
        let too_wide = most - least >= Number::whole(puzzle.common_lines().count());
        if consecutive && (too_wide || totals.iter().any(|(total, _)| !total.is_whole())) {
            let all = totals.iter().map(|(total, _)| puzzle.spell(total)).join(", ");
            self.add(a.cells().chain(b.cells()), format!("the totals {all} do not form a run of whole numbers"));
        }
    }

    fn rules(&mut self) {
        let puzzle = self.puzzle;
        for rule in &puzzle.rules {
            let side = |linear| evaluate(linear, self.entries, self.sum.as_ref());
            let difference = rule.left.minus(&rule.right);
            if side(&difference).is_some_and(|value| !rule.relation.holds(value.cmp(&Number::ZERO))) {
                let sides = side(&rule.left).zip(side(&rule.right));
                let sides = sides.map(|(left, right)| {
                    format!(": the sides are {} and {}", puzzle.spell(&left), puzzle.spell(&right))
                });
                self.add(difference.cells(), format!("{} fails{}", puzzle.spell_rule(rule), sides.unwrap_or_default()));
            }
        }
    }
}
