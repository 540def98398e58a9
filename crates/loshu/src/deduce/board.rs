//! A puzzle part solved in pencil: what is placed, and which values each other cell may still take.

use itertools::Itertools;

use super::deduction::{Conclusion, Deduction};
use crate::bits::members;
use crate::model::Var;
use crate::number::Number;
use crate::puzzle::{CellDomains, CellId, Linear, Puzzle, Values};

/// Some values of the pool, as bits by rank.
pub(crate) type Marks = u128;

/// The different values of a pool in order. Nobody pencils in more than 128, so a larger pool lists none.
pub(crate) fn listed(puzzle: &Puzzle) -> Vec<Number> {
    puzzle.pool.as_choices().list(Marks::BITS as usize).unwrap_or_default()
}

#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub puzzle: &'a Puzzle,
    pub values: &'a [Number],
    /// For each cell, then the sum.
    pub placed: Vec<Option<Number>>,
    pub marks: Vec<Marks>,
    /// How many more times each listed value may be used.
    pub supply: Vec<usize>,
    /// A given cell whose value the pool cannot supply.
    pub unsupplied: Option<Var>,
}

impl<'a> Board<'a> {
    /// The board with the givens and a stated sum written in. `values` is [`listed`].
    pub fn new(puzzle: &'a Puzzle, values: &'a [Number]) -> Self {
        let CellDomains { pool, repeats, given } = CellDomains::of(puzzle);
        let allowed = |given: &Option<Values>| -> Marks {
            let ranks = values.iter().positions(|value| given.as_ref().is_none_or(|given| given.contains(value)));
            ranks.map(|rank| 1 << rank).sum()
        };
        let marks = given.iter().map(allowed).collect();
        let supply = values.iter().map(|value| if repeats { usize::MAX } else { pool.copies(value) }).collect();
        let placed = vec![None; puzzle.cells.len()].into_iter().chain([puzzle.stated_sum().cloned()]).collect();
        let mut board = Self { puzzle, values, placed, marks, supply, unsupplied: None };
        for (cell, value) in puzzle.cell_ids().filter_map(|cell| Some((cell.index(), puzzle.given_value(cell)?))) {
            if board.unsupplied.is_none() && puzzle.cells.len() <= 4096 && !board.admits(cell, value) {
                board.unsupplied = Some(cell);
            }
            board.place(cell, value.clone());
        }
        board
    }

    /// The board with these entries and this sum written in, where nothing stands yet.
    pub fn filled(mut self, entries: &[Option<Number>], sum: Option<&Number>) -> Self {
        for (var, value) in entries.iter().map(Option::as_ref).chain([sum]).enumerate() {
            if let (Some(value), None) = (value, &self.placed[var]) {
                self.place(var, value.clone());
            }
        }
        self
    }

    pub fn sum(&self) -> Var {
        self.marks.len()
    }

    pub fn is_open(&self, cell: Var) -> bool {
        cell < self.sum() && self.placed[cell].is_none()
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Var> + Clone {
        (0..self.sum()).filter(|&cell| self.placed[cell].is_none())
    }

    pub fn is_full(&self) -> bool {
        self.open_cells().next().is_none()
    }

    /// Whether the pool is short enough for its values to be pencilled in.
    pub fn has_marks(&self) -> bool {
        !self.values.is_empty()
    }

    pub fn marks_of<'v>(&self, values: impl IntoIterator<Item = &'v Number>) -> Marks {
        values.into_iter().filter_map(|value| self.values.binary_search(value).ok()).map(|rank| 1 << rank).sum()
    }

    /// The values that are not used up.
    pub fn unused(&self) -> Marks {
        self.supply.iter().positions(|&supply| supply > 0).map(|rank| 1 << rank).sum()
    }

    /// The values that any of `cells` may take.
    pub fn marks_in(&self, cells: impl IntoIterator<Item = Var>) -> Marks {
        cells.into_iter().fold(0, |all, cell| all | self.marks[cell])
    }

    pub fn marked(&self, marks: Marks) -> impl Iterator<Item = &'a Number> + Clone + use<'a> {
        let values = self.values;
        members(marks).map(move |rank| &values[rank])
    }

    pub fn candidates(&self, cell: Var) -> impl Iterator<Item = &'a Number> + Clone + use<'a> {
        self.marked(self.marks[cell])
    }

    pub fn must_differ(&self, a: Var, b: Var) -> bool {
        self.puzzle.values_differ() || self.share_a_group(a, b)
    }

    pub fn share_a_group(&self, a: Var, b: Var) -> bool {
        self.puzzle.distinct.iter().any(|group| [a, b].iter().all(|&cell| group.contains(&CellId::new(cell))))
    }

    /// Whether the open variable `var` may take `value`.
    pub fn admits(&self, var: Var, value: &Number) -> bool {
        let puzzle = self.puzzle;
        if var == self.sum() {
            return puzzle.sums().is_some_and(|sums| sums.contains(value));
        }
        if self.has_marks() {
            return self.marks[var] & self.marks_of([value]) != 0;
        }
        let mut holders = self.placed[..self.sum()].iter().positions(|own| own.as_ref() == Some(value));
        puzzle.given[var].as_ref().is_none_or(|given| given.contains(value))
            && puzzle.pool.copies(value) > if puzzle.repeats { 0 } else { holders.clone().count() }
            && !holders.any(|other| self.share_a_group(var, other))
    }

    /// Writes a value in, and rubs it out wherever it can no longer stand.
    fn place(&mut self, var: Var, value: Number) {
        if let (Ok(rank), true) = (self.values.binary_search(&value), var < self.sum()) {
            self.supply[rank] = self.supply[rank].saturating_sub(1);
            for other in 0..self.sum() {
                if self.supply[rank] == 0 || self.share_a_group(var, other) {
                    self.marks[other] &= !(1 << rank);
                }
            }
        }
        self.placed[var] = Some(value);
    }

    /// A copy with one more value written in.
    pub fn with(&self, var: Var, value: &Number) -> Self {
        let mut board = self.clone();
        board.place(var, value.clone());
        board
    }

    pub fn apply(&mut self, conclusion: &Conclusion) {
        for (cell, values) in conclusion.ruled_out() {
            self.marks[*cell] &= !self.marks_of(values);
        }
        for (var, value) in conclusion.placed() {
            self.place(*var, value.clone());
        }
    }

    pub fn after<'s>(&self, conclusions: impl IntoIterator<Item = &'s Conclusion>) -> Self {
        let mut board = self.clone();
        conclusions.into_iter().for_each(|conclusion| board.apply(conclusion));
        board
    }

    /// Each of `steps`, with the board as it stands before it.
    pub fn before_each<'s>(&self, steps: &'s [Deduction]) -> impl Iterator<Item = (Self, &'s Deduction)> {
        steps
            .iter()
            .scan(self.clone(), |board, step| Some((std::mem::replace(board, board.after([&step.conclusion])), step)))
    }

    fn terms<'l>(&self, linear: &'l Linear) -> impl Iterator<Item = (Var, &'l Number)> + Clone + use<'l> {
        let cells = linear.terms.iter().map(|(cell, weight)| (cell.index(), weight));
        cells.chain((!linear.sum.is_zero()).then_some((self.sum(), &linear.sum)))
    }

    /// The unknown terms of `linear`, and what the rest comes to.
    pub fn split<'l>(&self, linear: &'l Linear) -> (Vec<(Var, &'l Number)>, Number) {
        let known =
            self.terms(linear).filter_map(|(var, weight)| Some(self.placed[var].as_ref()? * weight)).sum::<Number>();
        (self.terms(linear).filter(|&(var, _)| self.placed[var].is_none()).collect(), known + &linear.constant)
    }

    pub fn unknowns(&self, linear: &Linear) -> usize {
        self.terms(linear).filter(|&(var, _)| self.placed[var].is_none()).count()
    }
}
