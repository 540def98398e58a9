//! A puzzle as it was written down, before it is checked. Every reader and every built-in figure makes one.

use std::fmt::Display;
use std::sync::Arc;

use super::geometry::Point;
use super::numerals;
use super::plain::GraphCells;
use super::text::{Text, is_separator};
use crate::advice::Advice;
use crate::error::{Error, Result};
use crate::number::Number;

/// Collects the parts of a puzzle, in the notation of the puzzle file. Nothing is checked until [`Self::build`].
///
/// ```
/// let cross = loshu::Puzzle::builder()
///     .line("A C E")
///     .line("B C D")
///     .values("1..5")
///     .given("C", 1)
///     .rule("A < E")
///     .build()?;
/// assert_eq!(cross.search().count()?.to_string(), "4");
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleBuilder {
    pub(crate) title: Option<String>,
    pub(crate) cells: Option<Text>,
    pub(crate) values: Option<Vec<Text>>,
    pub(crate) default_pool: DefaultPool,
    /// Why the figure takes no other operation and no powers, if it does not.
    pub(crate) why_only_sums: Option<&'static str>,
    pub(crate) repeats: Option<bool>,
    pub(crate) lines: Vec<Text>,
    /// The lines that have been replaced, each time. Their cells stay, and a family may be found from them.
    pub(crate) former_lines: Vec<Vec<Text>>,
    /// So many of the first rules stand for further lines, and are replaced with them.
    pub(crate) rules_for_lines: usize,
    pub(crate) combined: Option<Combined>,
    pub(crate) sum: Option<Vec<Text>>,
    pub(crate) operation: Option<Text>,
    pub(crate) totals: Option<Vec<Text>>,
    pub(crate) powers: Option<Vec<Text>>,
    pub(crate) rules: Vec<Text>,
    pub(crate) lets: Vec<(Text, Text)>,
    pub(crate) distinct: Vec<Text>,
    /// A later entry for a cell replaces an earlier one.
    pub(crate) given: Vec<(Text, Vec<Text>)>,
    pub(crate) placement: Option<Placement>,
    pub(crate) reading: Reading,
    pub(crate) rereading: Option<Rereading>,
    /// The place to blame for something that is missing.
    pub(crate) origin: Option<Text>,
}

#[derive(Clone, Debug)]
pub(crate) enum Placement {
    Picture(Text),
    Positions(Vec<(Text, Point)>),
}

/// Cells that are each made of two others, by whichever operation the puzzle comes to have.
#[derive(Clone, Debug)]
pub(crate) struct Combined {
    /// Each cell, and then its two.
    pub cells: Vec<[String; 3]>,
    /// A clause with `{}` for the name of the operation.
    pub words: &'static str,
}

/// The pool of a puzzle that names none.
#[derive(Clone, Debug, Default)]
pub(crate) enum DefaultPool {
    /// 1..n, as the puzzle file defines it.
    #[default]
    OneToN,
    /// The pool of a family of figures.
    Usual(&'static str),
    /// 1..n, as a reader's guess.
    Assumed,
    /// 1..n if the givens and the sum, which 1..n would force to this value, allow it; otherwise any numbers.
    Guess { forced_sum: Option<Number>, totals_fit: bool },
    /// Any numbers, with repeats.
    AnyNumbers,
    /// 0 and up, with repeats.
    WholeNumbers,
    /// The values for the letters of a code. Named or not, such a pool is not for the numbers that are given.
    Code(String),
    /// None can be guessed, since the input is in doubt. This says why.
    Unclear(Error),
}

/// Another way to read the same input, which is tried if the plain one has no solution.
#[derive(Clone, Debug)]
pub(crate) enum Rereading {
    /// These take the place of the first rules.
    LeftToRight(Vec<Text>),
    /// The line of this one cell is no line, and the name stands for the sum.
    LetterAsSum(String),
}

/// How the puzzle was written down. It changes the wording of answers, never their content.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    /// The user wrote fractions with a decimal point.
    pub decimals: bool,
    /// The lines were inferred, so an answer lists them.
    pub inferred: bool,
    /// What a reader took the input to be, in one sentence.
    pub summary: Option<String>,
    /// No pool was named, and a reader guessed one that may be too narrow.
    pub is_pool_guessed: bool,
    /// The puzzle as it was written, if it can be read in other ways.
    pub original: Option<Original>,
    /// What was assumed, in sentences.
    pub notes: Vec<String>,
    /// Other readings to suggest if there turns out to be no solution.
    pub doubts: Vec<Advice>,
    /// The same in the library's own words.
    pub plain_doubts: Vec<String>,
    /// What the first rules of a built-in figure ask.
    pub task: Option<Task>,
    /// What a built-in figure calls a line, such as "pair of neighbours".
    pub line_word: Option<String>,
    /// The lines are families, so that this word says which they are.
    pub names_lines: bool,
    /// What a group that must differ is called, such as "row or column", if they are all families.
    pub distinct_word: Option<String>,
    /// The title or the summary says which figure it is. That has so many entries of lines, and the rules of its task.
    pub usual: Option<usize>,
    /// The entries of `lines` and of `distinct`, where they name families of a grid.
    pub lines_as_written: Option<Vec<String>>,
    pub distinct_as_written: Option<Vec<String>>,
    /// The words ask for the greatest sum, or else the least.
    pub seeks_greatest: Option<bool>,
    /// Its title is the row of graph6 that it was read from.
    pub is_one_row: bool,
    /// The graph that it labels, as which it is drawn.
    pub graph: Option<Arc<GraphCells>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Original(pub Arc<PuzzleBuilder>);

/// It is no part of what a puzzle is.
impl PartialEq for Original {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Some rules in words, for a figure that has too many to list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Task {
    /// A clause, such as "each cell is the sum of the two beneath it".
    pub words: String,
    /// How many it stands for: in a builder as they are written, and in a puzzle as they are expanded.
    pub rules: usize,
}

/// The entries of a list such as `A B, C D`. In `A, B, C` and in `rows = 7, 2` the commas end none.
fn entries(list: &Text) -> Vec<Text> {
    let is_end = |&(at, _): &(usize, &str)| list[at + 1..].trim_start().starts_with(char::is_alphabetic);
    let ends = list.match_indices([',', ';']).filter(is_end).map(|(at, _)| at).chain([list.len()]);
    let entries: Vec<_> =
        ends.scan(0, |start, end| Some(list.slice(std::mem::replace(start, end + 1)..end).trimmed())).collect();
    if entries.iter().any(|entry| entry.words().nth(1).is_some()) { entries } else { vec![list.clone()] }
}

impl PuzzleBuilder {
    /// Sets the title.
    pub fn title(mut self, title: &str) -> Self {
        (self.title, self.reading.is_one_row, self.reading.usual) = (Some(title.to_owned()), false, None);
        self
    }

    /// Notes that its name says all that it has so far.
    pub(crate) fn into_usual(mut self) -> Self {
        self.reading.usual = Some(self.lines.len());
        self
    }

    /// Lists all the cells, as in `"A B C"`, in the order in which answers give their values.
    pub fn cells(mut self, names: &str) -> Self {
        self.cells = Some(Text::new("cells", names));
        self
    }

    /// Sets the pool, as in `"1..6, 8, 10"`, `"1.."` or `"any"`. The default is 1..n for n cells.
    pub fn values(mut self, values: &str) -> Self {
        self.values = Some(vec![Text::new("values", values)]);
        self
    }

    /// Sets whether a value may be used any number of times.
    pub fn repeats(mut self, repeats: bool) -> Self {
        self.repeats = Some(repeats);
        self
    }

    /// Replaces the lines by families such as `"rows, blocks 2x2"`, by `"none"`, or by lines such as `"A B; C D"`.
    ///
    /// ```
    /// let sujiko = loshu::PuzzleBuilder::builtin("grid:3x3")?.lines("blocks 2x2 = 17 19 21 25").build()?;
    /// assert_eq!(sujiko.search().count()?.to_string(), "19");
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn lines(self, families: &str) -> Self {
        self.replacing_lines(&Text::new("lines", families))
    }

    pub(crate) fn replacing_lines(self, list: &Text) -> Self {
        self.replacing_entries(entries(list))
    }

    pub(crate) fn replacing_entries(mut self, lines: Vec<Text>) -> Self {
        self.former_lines.push(std::mem::replace(&mut self.lines, lines));
        self.reading.line_word = None;
        if self.rules.drain(..std::mem::take(&mut self.rules_for_lines)).count() > 0 {
            (self.reading.task, self.why_only_sums) = (None, None);
        }
        self
    }

    /// Adds a line, as in `"A B C"`, `"2*A B"` or `"A B C = 16"`, or families of them, as in `"diagonals"`.
    pub fn line(mut self, line: &str) -> Self {
        self.lines.push(Text::new("line", line));
        self
    }

    /// Sets the common total: a number, a set such as `"11..41"`, `"any"`, `"distinct"` or `"consecutive"`.
    pub fn sum(mut self, sum: impl Display) -> Self {
        self.sum = Some(vec![Text::new("sum", sum.to_string())]);
        self
    }

    /// Sets a set that holds each line's total, such as `"primes"`. Without a [`Self::sum`] they need not agree.
    pub fn totals(mut self, totals: impl Display) -> Self {
        self.totals = Some(vec![Text::new("totals", totals.to_string())]);
        self
    }

    /// Sets the powers of their cells in which the lines agree, as in `"1, 2"`.
    pub fn powers(mut self, powers: &str) -> Self {
        self.powers = Some(vec![Text::new("powers", powers)]);
        self
    }

    /// Names an expression, as the key `let` does. Rules and objectives may use the name.
    pub fn define(mut self, name: &str, expression: &str) -> Self {
        self.lets.push((Text::new("let", name), Text::new("let", expression)));
        self
    }

    /// Sets how the cells of a line combine: `"sum"`, `"product"` or `"difference"`.
    pub fn operation(mut self, operation: &str) -> Self {
        self.operation = Some(Text::new("operation", operation));
        self
    }

    /// Adds a rule, as in `"A + B < C = sum"`, `"A*B in squares"` or `"all(|a - b| > 1 for a, b in neighbours)"`.
    pub fn rule(mut self, rule: &str) -> Self {
        self.rules.push(Text::new("rule", rule));
        self
    }

    /// Adds a group of cells whose values must differ even where values repeat; or families, as in `"rows, columns"`.
    pub fn distinct(mut self, cells: &str) -> Self {
        self.distinct.extend(entries(&Text::new("distinct", cells)));
        self
    }

    /// Gives a cell its value, or the values that it may take, in place of what was given for it before.
    pub fn given(mut self, cell: &str, values: impl Display) -> Self {
        self.given.push((Text::new("given", cell), vec![Text::new("given", values.to_string())]));
        self
    }

    /// Does [`Self::given`] for each entry of a list such as `"A=8,B=1..4,C=1,3,5"`.
    pub fn givens(self, list: &str) -> Result<Self> {
        self.listed_givens(Text::new("given", list))
    }

    pub(crate) fn listed_givens(mut self, list: Text) -> Result<Self> {
        let list = if list.contains(';') { numerals::field(&list, true)? } else { list };
        let list = list.reading_as(&list.replace(';', ","));
        let name_at = |part: &str| part.trim_end().rfind(is_separator).map_or(0, |at| part.ceil_char_boundary(at + 1));
        let mut parts = list.split('=').peekable();
        let mut name = parts.next().filter(|_| list.contains('=')).ok_or_else(|| {
            list.error("expected `=` between a cell and its value").with_help("write givens as in `A=8,B=1`")
        })?;
        while let Some(part) = parts.next() {
            let (values, next) = part.split_at(if parts.peek().is_some() { name_at(part) } else { part.len() });
            self.given.push((list.piece(name.trim()), vec![list.piece(values)]));
            name = next;
        }
        Ok(self)
    }

    /// Lays the cells out by a monospace picture of their names.
    pub fn picture(mut self, picture: &str) -> Self {
        self.placement = Some(Placement::Picture(Text::new("picture", picture)));
        self
    }

    /// Places one cell at `[x, y, z]`, with y downwards. A flat figure has z = 0 throughout.
    pub fn position(mut self, cell: &str, point: [f64; 3]) -> Self {
        let entry = (Text::new("positions", cell), point);
        match &mut self.placement {
            Some(Placement::Positions(positions)) => positions.push(entry),
            other => *other = Some(Placement::Positions(vec![entry])),
        }
        self
    }
}
