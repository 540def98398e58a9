//! A deduction as data: what it rests on, and what follows. It is found, checked and worded in three separate places.

use super::statement::Statement;
use crate::algebra::Premise;
use crate::choice::choice;
use crate::model::Var;
use crate::number::Number;

choice! {
    /// How hard a puzzle is: the lowest rung of deductions that solves it.
    Difficulty, "difficulty" {
        /// The last cell of a line, and the last value for a cell.
        Easy = "easy",
        /// Also which sets of values can fill a line, and the only place for a value.
        Medium = "medium",
        /// Also adding and subtracting lines, with parity and bounds on the result.
        Hard = "hard",
        /// Also supposing a value and reaching a contradiction.
        Expert = "expert",
        /// No grade, but a sheet on which nothing is given and every solution is to be found.
        Open = "open",
    }
}

/// What makes a statement bite, which decides the wording.
#[derive(Clone, Debug)]
pub(crate) enum Insight {
    /// It has no unknown left, and is false.
    False,
    /// It is an equation that gives its only unknown this value.
    Root(Var, Number),
    /// At most one of the values that are left for its only unknown satisfies it.
    Trial,
    /// It makes two cells equal that must differ.
    Equal,
    Divisibility,
    /// Its unknown side lies between these.
    Bounds(Number, Number),
    Fillings(Fillings),
}

/// The sets of values that satisfy a statement.
#[derive(Clone, Debug)]
pub(crate) struct Fillings {
    /// `None` if they are too many to list.
    pub sets: Option<Vec<Vec<Number>>>,
    /// Values that must be used and have no place left outside the statement. Only sets that hold them count.
    pub confined: Vec<Number>,
}

#[derive(Clone, Debug)]
pub(crate) enum Reason {
    Fit(Statement, Insight),
    /// The values that are left for one cell.
    ValuesLeft(Var),
    /// The places that are left for a value that must be used.
    PlacesLeft(Number),
    /// Putting a value in a cell leads by these steps to a contradiction.
    Suppose(Var, Number, Vec<Deduction>),
}

/// Variables are the cells, and after them the sum.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Conclusion {
    Narrow { place: Vec<(Var, Number)>, rule_out: Vec<(Var, Vec<Number>)> },
    Impossible,
}

#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub reason: Reason,
    pub conclusion: Conclusion,
}

impl Conclusion {
    pub fn place(var: Var, value: Number) -> Self {
        Self::Narrow { place: vec![(var, value)], rule_out: Vec::new() }
    }

    pub fn rule_out(cell: Var, value: Number) -> Self {
        Self::Narrow { place: Vec::new(), rule_out: vec![(cell, vec![value])] }
    }

    pub fn placed(&self) -> &[(Var, Number)] {
        if let Self::Narrow { place, .. } = self { place } else { &[] }
    }

    pub fn ruled_out(&self) -> &[(Var, Vec<Number>)] {
        if let Self::Narrow { rule_out, .. } = self { rule_out } else { &[] }
    }

    /// The variables that it fills or narrows.
    pub fn touched(&self) -> Vec<Var> {
        self.placed().iter().map(|entry| entry.0).chain(self.ruled_out().iter().map(|entry| entry.0)).collect()
    }

    /// Whether it rules `value` out of `cell`, or places another there.
    pub fn excludes(&self, cell: Var, value: &Number) -> bool {
        self.placed().iter().any(|(own, placed)| *own == cell && placed != value)
            || self.ruled_out().iter().any(|(own, values)| *own == cell && values.contains(value))
    }
}

/// The highest rung that `steps` use.
pub(crate) fn grade(steps: &[Deduction]) -> Difficulty {
    steps.iter().map(|step| step.technique().1).max().unwrap_or(Difficulty::Easy)
}

impl Deduction {
    pub fn is_contradiction(&self) -> bool {
        self.conclusion == Conclusion::Impossible
    }

    pub fn places(&self) -> bool {
        !self.conclusion.placed().is_empty()
    }

    /// Whether `cell` is in the statement that it rests on.
    pub fn cites(&self, cell: Var) -> bool {
        matches!(&self.reason, Reason::Fit(statement, _) if statement.linear.cells().any(|own| own.index() == cell))
    }

    pub fn lists_its_sets(&self) -> bool {
        matches!(self.reason, Reason::Fit(_, Insight::Fillings(Fillings { sets: Some(_), .. })))
    }

    /// The name of its technique, and the rung that this is on.
    pub fn technique(&self) -> (&'static str, Difficulty) {
        match &self.reason {
            Reason::Fit(statement, insight) => {
                let is_combined = matches!(statement.terms(), [_, _, ..] | [(Premise::WholePool, _)]);
                match insight {
                    Insight::Divisibility if is_combined => ("parity", Difficulty::Hard),
                    Insight::Bounds(..) if is_combined => ("bounds", Difficulty::Hard),
                    _ if is_combined => ("combine-lines", Difficulty::Hard),
                    Insight::False | Insight::Root(..) | Insight::Trial => ("last-in-line", Difficulty::Easy),
                    _ => ("sets-that-fit", Difficulty::Medium),
                }
            }
            Reason::ValuesLeft(_) => ("last-value", Difficulty::Easy),
            Reason::PlacesLeft(_) => ("only-place", Difficulty::Medium),
            Reason::Suppose(..) => ("suppose", Difficulty::Expert),
        }
    }
}
