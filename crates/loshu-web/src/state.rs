//! The puzzle that the page's state describes. The fields are those of `page/requests.js`; an empty one is unset.

use std::str::FromStr;

use loshu::front::Question;
use loshu::{Error, Monitor, Number, Puzzle, PuzzleBuilder, Reader, Result, Search};
use serde::Deserialize;

/// A larger figure would make the page itself slow.
const MOST_CELLS: usize = 1_024;

/// Given to a cell, this takes away the given that the figure has there.
pub const NO_GIVEN: &str = "any";

/// A text for some cells. Each goes by its name or, as in older links, by its number from 0.
pub type ByCell = Vec<(String, String)>;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct State {
    source: String,
    figure: String,
    text: String,
    extension: String,
    from: String,
    left_to_right: String,
    labelling: String,
    margins: String,
    blank: String,
    pub size: String,
    pub skip_text: String,
    /// The puzzle file that the page makes of a drawing.
    drawn: String,
    /// The cells of each line of it that was drawn as a region.
    pub regions: Vec<Vec<String>>,
    families: String,
    distinct: String,
    values: String,
    sum: String,
    totals: String,
    operation: String,
    rules: String,
    repeats: String,
    /// What was set on the page, by hand or by `New puzzle`.
    pub givens: ByCell,
    pub puzzle_totals: String,
    pub puzzle_sum: String,
    pub puzzle_values: String,
    pub puzzle_repeats: String,
    pub entries: ByCell,
    /// The givens to add, or with no value to take away; and whether one that clashes is refused.
    pub wanted: ByCell,
    pub is_strict: bool,
    up_to: String,
    pub difficulty: String,
    pub seed: String,
    pub number: String,
    pub paper: String,
    pub symmetric: String,
    pub sheet_title: String,
    pub per_page: String,
    pub name_and_date: String,
    pub bank: String,
    pub worked: String,
    /// Which solution or shard is wanted, from 0, and of how many shards.
    pub index: usize,
    pub of: u64,
    /// The counted shards.
    pub shards: Vec<String>,
    /// A file to open.
    pub name: String,
    pub bytes: Vec<u8>,
    /// How many characters fit a row.
    pub width: usize,
}

pub fn set(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|field| !field.is_empty())
}

pub fn chosen<T: FromStr<Err = Error>>(field: &str) -> Result<Option<T>> {
    set(field).map(str::parse).transpose()
}

pub fn whole<T: FromStr>(field: &str, what: &str) -> Result<Option<T>> {
    let error = |_| Error::new(format!("{what} must be a whole number, not `{field}`"));
    set(field).map(|field| field.parse().map_err(error)).transpose()
}

/// Whether a cell is yet to be filled in. It is so too if it is given only some choices.
pub fn is_open(given: Option<&str>) -> bool {
    given.is_none_or(|given| given.parse::<Number>().is_err())
}

impl State {
    /// What the fields ask of the figure.
    fn question(&self) -> Result<Question> {
        let mut question = Question::default();
        question.dialect = Some(crate::words::LABELS);
        if self.source == "paste" {
            question.reader = Reader::default()
                .notation(chosen(&self.from)?)
                .labelling(chosen(&self.labelling)?)
                .left_to_right(set(&self.left_to_right).is_some())
                .margins(set(&self.margins).is_some())
                .skip_text(set(&self.skip_text).is_some());
            question.read_with(Reader::blank, set(&self.blank));
            question.read_with(Reader::size, set(&self.size));
        }
        question.set_lines(self.families.split(';').filter_map(set));
        for groups in self.distinct.split(';') {
            question.set(PuzzleBuilder::distinct, set(groups));
        }
        question.set(PuzzleBuilder::values, set(&self.values));
        question.set(|puzzle, sum| puzzle.sum(sum), set(&self.sum));
        question.set(|puzzle, totals| puzzle.totals(totals), set(&self.totals));
        question.set_operation(set(&self.operation));
        question.set(|puzzle, _| puzzle.repeats(true), set(&self.repeats));
        for rule in self.rules.split([';', '\n']) {
            question.set(PuzzleBuilder::rule, set(rule));
        }
        Ok(question)
    }

    /// What Solve and Count ask of `puzzle`.
    pub fn search<'a>(&self, puzzle: &'a Puzzle, monitor: &'a dyn Monitor) -> Result<Search<'a>> {
        Ok(puzzle.search().monitor(monitor).up_to(chosen(&self.up_to)?.unwrap_or_default()))
    }

    fn built(&self, question: &Question) -> Result<Puzzle> {
        let puzzle = match &*self.source {
            "paste" => {
                question.read(format!("input.{}", self.extension).trim_end_matches('.'), self.text.as_bytes())?
            }
            "draw" | "trace" => question.read("drawing", self.drawn.as_bytes())?,
            _ => question.builtin(&self.figure)?,
        };
        if puzzle.cells().len() > MOST_CELLS {
            return Err(Error::new(format!("this page draws figures of up to {MOST_CELLS} cells"))
                .with_help("the `loshu` command takes larger ones"));
        }
        Ok(puzzle)
    }

    /// The figure that new puzzles are made on.
    pub fn figure(&self) -> Result<Puzzle> {
        self.built(&self.question()?)
    }

    /// The question with the sum and the pool of a new puzzle. Those give way to a field that says otherwise, and are
    /// back when it no longer does.
    fn question_as_made(&self) -> Result<Question> {
        let (mut sum, mut values) = (set(&self.puzzle_sum), set(&self.puzzle_values));
        if let Some(made) = sum.filter(|_| set(&self.sum).or(set(&self.totals)).is_some()) {
            sum = self.figure()?.page_allows_sum(&made.parse()?).then_some(made);
        }
        if values.is_some() && set(&self.values).is_some() && self.figure()?.page_has_finite_pool() {
            values = None;
        }
        let mut question = self.question()?;
        question.set(|puzzle, sum| puzzle.sum(sum), sum);
        question.set(PuzzleBuilder::values, values);
        question.set(|puzzle, _| puzzle.repeats(true), set(&self.puzzle_repeats));
        Ok(question)
    }

    fn given(&self, givens: ByCell) -> Result<Puzzle> {
        let mut question = self.question_as_made()?;
        for (cell, value) in givens {
            question.change(move |puzzle| Ok(puzzle.given(&cell, &value)));
        }
        self.built(&question)
    }

    /// A given whose cell is gone waits for it to come back.
    pub fn puzzle(&self) -> Result<Puzzle> {
        let puzzle = self.given(self.givens.clone()).or_else(|_| {
            let figure = self.figure()?;
            self.given(self.givens.iter().filter(|(cell, _)| figure.cells().contains(cell)).cloned().collect())
        })?;
        puzzle.page_with_totals(&self.puzzle_totals)
    }

    /// What has been typed in each cell of `puzzle`. What lies under a given does not count.
    pub fn typed(&self, puzzle: &Puzzle) -> Vec<Result<Option<Number>>> {
        let mut typed = Vec::new();
        for (index, (name, given)) in puzzle.cells().iter().zip(puzzle.page_givens()).enumerate() {
            let entry = self.entries.iter().find(|(cell, _)| cell == name || cell.parse() == Ok(index));
            let entry = entry.filter(|_| is_open(given.as_deref())).map_or("", |(_, entry)| entry);
            typed.push(chosen(entry).map_err(|_| Error::new(format!("{name} holds “{entry}”, which is not a number"))));
        }
        typed
    }

    /// The same, if all of it is numbers.
    pub fn numbers(&self, puzzle: &Puzzle) -> Result<Vec<Option<Number>>> {
        self.typed(puzzle).into_iter().collect()
    }

    /// The puzzle with what has been typed as further givens.
    pub fn filled(&self) -> Result<Puzzle> {
        let puzzle = self.puzzle()?;
        Ok(puzzle.page_filled(&self.numbers(&puzzle)?))
    }
}
