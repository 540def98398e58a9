//! Why a puzzle has no solution: a short argument, and the fewest givens and rules that clash.

use itertools::Itertools;

use super::board::{Board, listed};
use super::checker;
use super::deduction::{Conclusion, Deduction, Difficulty, Reason, Source};
use super::ladder::{Climb, Ladder};
use crate::engines::walk::SLICE;
use crate::error::Result;
use crate::puzzle::{CellId, Goal, Puzzle, Values};
use crate::search::Search;
use crate::search::first::First;
use crate::search::open::Scope;

/// The most steps that still make an argument for a person.
const LONGEST: usize = 30;
const MOST_SUSPECTS: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Suspect {
    Given(CellId),
    Rule(usize),
    Sum,
}

/// Givens and rules that no solution satisfies together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clash {
    pub parts: Vec<String>,
    pub cells: Vec<usize>,
    /// Leaving out any one is known to allow a solution.
    pub is_minimal: bool,
}

/// About how much there is to read. "Add up all the lines" is short, however many they are.
fn length(steps: &[Deduction]) -> usize {
    let length = |step: &Deduction| match &step.reason {
        Reason::Fit(Source::Equations(terms), _)
            if terms[..terms.len() - 1].iter().any(|term| term.1 != terms[0].1) =>
        {
            3 * terms.len()
        }
        Reason::Suppose(.., steps) => 5 + length(steps),
        _ => 5,
    };
    steps.iter().map(length).sum()
}

impl Puzzle {
    /// Verified steps that end in a contradiction, if few enough do, on the rungs up to `top`.
    pub(crate) fn disproof(&self, top: Difficulty) -> Option<Vec<Deduction>> {
        let (values, ladder) = (listed(self), Ladder::new(self));
        let board = Board::new(self, &values);
        let mut climb = Climb { ladder: &ladder, possible: &[], work: 0, budget: 600_000 };
        let walked = climb.walk(&mut board.clone(), top, LONGEST);
        let is_proof =
            |steps: &Vec<Deduction>| steps.last().is_some_and(|last| last.conclusion == Conclusion::Impossible);
        let proofs = ladder.refutation(&board).map(|step| vec![step]).into_iter().chain([walked]).filter(is_proof);
        proofs.sorted_by_key(|steps| length(steps)).find(|steps| checker::follows(&board, steps))
    }

    fn without(&self, suspects: &[Suspect]) -> Self {
        let mut puzzle = self.clone();
        puzzle.rules = self
            .rules
            .iter()
            .enumerate()
            .filter(|(index, _)| !suspects.contains(&Suspect::Rule(*index)))
            .map(|(_, rule)| rule.clone())
            .collect();
        self.cell_ids()
            .filter(|&cell| suspects.contains(&Suspect::Given(cell)))
            .for_each(|cell| puzzle.given[cell.index()] = None);
        if suspects.contains(&Suspect::Sum) {
            puzzle.goal = Goal::Equal(Values::any());
        }
        puzzle
    }
}

impl Search<'_> {
    /// Whether there is a solution, if a quick look can tell.
    fn glance(&self) -> Result<Option<bool>> {
        let found = self.scope(1).and_then(|scope| match scope {
            Scope::Finite(puzzle) => {
                self.about(&puzzle, self.monitor).engine(None).first(Some(50 * SLICE)).map(|first| match first {
                    First::Found(..) => Some(true),
                    First::None => Some(false),
                    First::Unknown => None,
                })
            }
            scope => Ok(Some(matches!(scope, Scope::Infinite(_)))),
        });
        self.monitor.check().map(|()| found.ok().flatten())
    }

    /// For a puzzle known to have no solution. Each suspect is let go if the rest still clash.
    pub(crate) fn clash(&self) -> Result<Clash> {
        let puzzle = self.puzzle;
        let has_lines = puzzle.common_lines().next().is_some();
        let rules = (0..puzzle.rules.len())
            .filter(|&index| has_lines || !puzzle.rules[index].mentions_sum())
            .map(Suspect::Rule);
        let givens = puzzle.cell_ids().filter(|cell| puzzle.given[cell.index()].is_some()).map(Suspect::Given);
        let suspects = rules
            .chain(givens)
            .chain(puzzle.sums().filter(|sums| !sums.any && has_lines).map(|_| Suspect::Sum))
            .collect_vec();
        let (mut cleared, mut clash) = (Vec::new(), Clash { is_minimal: true, ..Clash::default() });
        for (index, &suspect) in suspects.iter().enumerate() {
            cleared.push(suspect);
            let is_solvable = if index < MOST_SUSPECTS && puzzle.cells.len() <= 400 {
                self.about(&puzzle.without(&cleared), self.monitor).glance()?
            } else {
                None
            };
            if is_solvable == Some(false) {
                continue;
            }
            cleared.pop();
            clash.is_minimal &= is_solvable.is_some();
            let spelled =
                |values: Option<&Values>| values.map(|values| puzzle.spell_values(values)).unwrap_or_default();
            clash.parts.push(match suspect {
                Suspect::Rule(index) => puzzle.spell_rule(&puzzle.rules[index]),
                Suspect::Sum => format!("sum = {}", spelled(puzzle.sums())),
                Suspect::Given(cell) => {
                    clash.cells.push(cell.index());
                    format!("{} = {}", puzzle.name(cell), spelled(puzzle.given[cell.index()].as_ref()))
                }
            });
        }
        Ok(clash)
    }
}
