//! Tells what is found on looking at one statement: a sentence or a few for each kind of insight.

use itertools::Itertools;

use super::combination::hub;
use super::naming::{Naming, opening};
use super::phrases::{MOST_NAMED, either, either_left, narrowing, numbers};
use super::statement::{demand, plain_line, what_is_left};
use crate::deduce::board::Board;
use crate::deduce::deduction::{Conclusion, Fillings, Insight};
use crate::deduce::recall::narrowed_for;
use crate::deduce::statement::Statement;
use crate::model::Var;
use crate::number::Number;
use crate::puzzle::Puzzle;
use crate::report::words::listed;

/// The demand of `statement`, and why `conclusion` follows from it.
pub(super) fn in_words(
    board: &Board,
    naming: Naming,
    statement: &Statement,
    insight: &Insight,
    conclusion: &Conclusion,
) -> String {
    let (open, known) = board.split(&statement.linear);
    let is_impossible = *conclusion == Conclusion::Impossible;
    let is_plain = plain_line(board, naming, statement).is_some();
    let finding =
        Finding { puzzle: board.puzzle, board, naming, statement, conclusion, is_impossible, is_plain, open, known };
    let mut sentences = vec![demand(board, naming, statement)];
    sentences.extend(what_is_left(board, naming, statement));
    match insight {
        // The demand has said what the line makes.
        Insight::False if is_plain => {}
        Insight::False => sentences.push(finding.falsehood()),
        Insight::Root(..) if !is_impossible => {}
        Insight::Root(var, value) => match finding.uneven_share(*var, value) {
            Some(uneven) => return format!("{} {uneven}", sentences[0]),
            None => {
                sentences.push(format!("So {} would be {}.", naming.cell(*var), refused(board, naming, *var, value)))
            }
        },
        Insight::Trial => sentences.push(finding.trial()),
        Insight::Equal => sentences.push("But these two cells must hold different values.".to_owned()),
        Insight::Divisibility => sentences.extend(finding.what_the_sum_is().into_iter().chain([finding.remainders()])),
        Insight::Bounds(least, most) => sentences.push(finding.bounds(least, most)),
        Insight::Fillings(fillings) => sentences.extend(finding.fillings(fillings)),
    }
    sentences.join(" ")
}

/// `5, but A already has it`.
pub(super) fn refused(board: &Board, naming: Naming, var: Var, value: &Number) -> String {
    let puzzle = board.puzzle;
    let holder = (0..board.sum()).find(|&other| other != var && board.placed[other].as_ref() == Some(value));
    let why = match holder {
        _ if var == board.sum() && board.admits(var, value) => "no values of the pool add up to that",
        _ if var == board.sum() => "that is not allowed",
        _ if !value.is_whole() && !puzzle.pool.any && puzzle.pool.written().all(Number::is_whole) => {
            "the values are whole numbers"
        }
        _ if !puzzle.pool.contains(value) => "that is not one of the values",
        Some(_) if naming.is_hint() => "that is used already",
        Some(other) => &format!("{} already has it", naming.cell(other)),
        None => "that is ruled out there",
    };
    format!("{}, but {why}", puzzle.spell(value))
}

struct Finding<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board<'a>,
    naming: Naming<'a>,
    statement: &'a Statement,
    conclusion: &'a Conclusion,
    is_impossible: bool,
    /// It is one [plain line](plain_line).
    is_plain: bool,
    /// The unknown terms of the statement, and what the rest comes to.
    open: Vec<(Var, &'a Number)>,
    known: Number,
}

impl Finding<'_> {
    fn falsehood(&self) -> String {
        let (puzzle, times) = (self.puzzle, &self.statement.linear.sum);
        match self.board.placed[self.board.sum()].as_ref().filter(|_| !times.is_zero()) {
            _ if self.statement.terms().len() < 2 => "It does not.".to_owned(),
            Some(sum) => {
                format!("That makes the sum {}, not {}.", puzzle.spell(&(sum - &self.known / times)), puzzle.spell(sum))
            }
            None => {
                format!("Every empty cell cancels, and what is left says that {} = 0.", puzzle.spell(&self.known.abs()))
            }
        }
    }

    /// Why the lines through a known cell cannot have equal totals, if `var` is the sum and would be a fraction.
    fn uneven_share(&self, var: Var, share: &Number) -> Option<String> {
        let (cell, lines) = hub(self.puzzle, self.statement)?;
        let (value, cell) = (self.board.placed[cell.index()].as_ref()?, self.naming.cell(cell.index()));
        let is_shared = var == self.board.sum() && -&self.statement.linear.sum == Number::whole(lines);
        let total = share * Number::whole(lines);
        (is_shared && !share.is_whole() && self.puzzle.pool.written().all(Number::is_whole)).then(|| {
            format!("With {value} in {cell} that is {total}, which cannot be shared equally among {lines} lines.")
        })
    }

    fn trial(&self) -> String {
        let left = self.board.candidates(self.open[0].0);
        match left.clone().count() {
            _ if self.is_impossible => "No value that is left can do that.".to_owned(),
            2..=MOST_NAMED => format!("Of {}, only one can do that.", numbers(self.puzzle, left)),
            _ => "Only one of the values that are left can do that.".to_owned(),
        }
    }

    /// Where the remainder of the sum comes from, if the sum is unknown.
    fn what_the_sum_is(&self) -> Option<String> {
        let definition = self.puzzle.sum_definition().filter(|_| self.is_open(self.board.sum()))?;
        Some(format!("The sum is {}.", self.naming.symbols().spell_expression(&definition)))
    }

    fn remainders(&self) -> String {
        if self.is_impossible {
            return "Whatever values go in, the two sides leave different remainders, as odd and even numbers do."
                .into();
        }
        "The two sides must leave the same remainder, as two even numbers do.".into()
    }

    fn bounds(&self, least: &Number, most: &Number) -> String {
        if !self.is_impossible {
            return "The other cells can make up only so much, even with the lowest or the highest values left.".into();
        }
        let (end, bound) = if -&self.known < *least { ("least", least) } else { ("most", most) };
        let end = if self.open.iter().all(|term| term.1.is_positive()) { end } else { "best" };
        let miss = self.puzzle.spell(&(bound + &self.known).abs());
        format!("The values that are left miss that by at least {miss}, even at the very {end}.")
    }

    fn fillings(&self, Fillings { sets, confined }: &Fillings) -> Vec<String> {
        let (puzzle, mut sentences) = (self.puzzle, Vec::new());
        if !confined.is_empty() {
            let values = numbers(puzzle, confined);
            sentences.push(format!("The {values} can go nowhere else, and so must be in these cells."));
        }
        sentences.extend(self.reminder(narrowed_for(self.board, self.statement, self.board.marks_of(confined))));
        sentences.extend(self.ceiling());
        let spelled = |set: &Vec<Number>| match &set[..] {
            [value] => puzzle.spell(value),
            _ if self.is_plain => {
                set.iter().map(|value| puzzle.spell(value)).join(if puzzle.adds() { " + " } else { " × " })
            }
            _ if self.naming.is_hint() => numbers(puzzle, set),
            _ => format!("{{{}}}", set.iter().map(|value| puzzle.spell(value)).join(", ")),
        };
        let choices = |sets: &[Vec<Number>]| match self.naming.is_hint() && !self.is_plain && sets[0].len() > 1 {
            true => sets.iter().map(spelled).join(", or "),
            false => listed(sets.iter().map(spelled), "or"),
        };
        match sets.as_deref() {
            Some([]) => sentences.push("No values that are left can do that.".to_owned()),
            Some(sets) => sentences.push(format!("Only {} can do that.", choices(sets))),
            None => sentences.extend(self.open.iter().filter_map(|&(cell, weight)| self.misfits(cell, weight))),
        }
        let others = self.conclusion.touched().into_iter().filter(|&cell| !self.is_open(cell));
        let used_up = numbers(puzzle, others.flat_map(|cell| self.lost(cell)).sorted().dedup());
        if !used_up.is_empty() {
            let which = match sets.as_deref() {
                Some([_]) => "That",
                Some(_) => "Each way",
                None => "Whatever fits",
            };
            sentences.push(format!("{which} uses up the {used_up}."));
        }
        for (cell, _) in self.conclusion.placed().iter().filter(|entry| !self.is_open(entry.0)) {
            let values = either_left(self.board, self.board.candidates(*cell));
            sentences.push(format!("{} could only be {values}.", opening(&self.naming.cell(*cell))));
        }
        sentences
    }

    /// The highest value, if one cell is the total of the others, and some value is lost for making it higher.
    fn ceiling(&self) -> Option<String> {
        let highest = self.board.values.last().filter(|_| self.statement.is_equation())?;
        let exceeds = |&(total, weight): &(Var, &Number)| {
            let parts = self.open.iter().filter(|term| term.0 != total).map(|&(cell, own)| (cell, -own / weight));
            let parts = parts.collect_vec();
            let least = |cell: Var| self.board.candidates(cell).next().cloned().unwrap_or_default();
            let base = parts.iter().map(|(cell, times)| times * least(*cell)).sum::<Number>() - &self.known / weight;
            let is_too_high = |(cell, times): &(Var, Number)| {
                self.lost(*cell).last().is_some_and(|&lost| &base + times * (lost - least(*cell)) > *highest)
            };
            // Where earlier steps have bounded the total, they are the reason.
            let is_unbounded = self.board.candidates(total).last() == self.board.marked(self.board.unused()).last();
            is_unbounded && parts.iter().all(|part| part.1.is_positive()) && parts.iter().any(is_too_high)
        };
        self.open.iter().any(exceeds).then(|| format!("No number is over {}.", self.puzzle.spell(highest)))
    }

    /// What earlier steps have left for some cells.
    fn reminder(&self, cells: Vec<Var>) -> Option<String> {
        let board = self.board;
        let mut left = cells.chunk_by(|&a, &b| board.marks[a] == board.marks[b]).map(|cells| {
            let (kept, lost): (Vec<_>, Vec<_>) =
                board.marked(board.unused()).partition(|value| board.admits(cells[0], value));
            format!("{} {}", self.naming.cells(cells.iter().copied()), narrowing(board, &kept, &lost))
        });
        (1..=MOST_NAMED).contains(&cells.len()).then(|| format!("We know that {}.", left.join("; ")))
    }

    /// Where too many sets of values fit to list them: why those that `cell` loses do not.
    fn misfits(&self, cell: Var, weight: &Number) -> Option<String> {
        let (puzzle, lost) = (self.puzzle, Some(self.lost(cell)).filter(|lost| !lost.is_empty())?);
        let others = self.open.iter().filter(|term| term.0 != cell).collect_vec();
        let outcome = if others.is_empty() {
            "that would fail".to_owned()
        } else if others.len() > MOST_NAMED {
            "the values left for the other cells could not do that".to_owned()
        } else if self.statement.is_equation()
            && lost.len() <= MOST_NAMED
            && others.iter().all(|term| *term.1 == Number::ONE)
        {
            let rests = lost.iter().map(|&value| -&self.known - weight * value).collect_vec();
            let total = match &others[..] {
                [_, _, ..] if self.is_plain => "the total of the others".to_owned(),
                _ => others.iter().map(|term| self.naming.cell(term.0)).join(if self.naming.is_hint() {
                    " plus "
                } else {
                    " + "
                }),
            };
            format!("{total} would have to be {}, which the values left do not allow", either(puzzle, &rests))
        } else {
            format!("no values left for {} could do that", self.naming.cells(others.iter().map(|term| term.0)))
        };
        Some(format!("If {} were {}, {outcome}.", self.naming.cell(cell), either_left(self.board, lost)))
    }

    fn is_open(&self, var: Var) -> bool {
        self.open.iter().any(|term| term.0 == var)
    }

    /// The values that the conclusion takes from `cell`.
    fn lost(&self, cell: Var) -> Vec<&Number> {
        self.board.candidates(cell).filter(|value| self.conclusion.excludes(cell, value)).collect()
    }
}
